"""A referee running a month: opening it, rolling for the absent, and closing it."""

from functools import partial
from itertools import chain

from msgspec import Struct

from data.actions import advancement, board, dates, payday, suggestions
from data.actions.board import Board
from data.actions.payday import UNPAID
from data.actions.recap import CLOSE, LAPSE
from data.models import Listed, Month, MonthState
from data.scope import deadlines, lookup, questions, saving
from data.scope.questions import Asked
from data.scope.transaction import CampaignTransaction
from data.store.connections import Pieces, for_each
from data.store.sql import months, record
from engine.campaign import month as rules
from engine.campaign import services as service_rules
from engine.campaign.calendar import Date
from engine.core.game import Game
from engine.core.pack import Pack
from engine.dice.rolls import Result
from engine.errors import Refusal
from engine.words.grammar import first_to_last, plural

MOST_DOWNTIME = 26


class Picker(Struct):
    """What a referee needs in order to choose a month's services."""

    game: Game[Pack]
    campaign_id: int
    number: int
    date: Date
    evidence: dict[str, list[str]]
    amending: Month | None


class AskedToClose(Struct):
    """What the question showed, so that its answer does no more than that."""

    month_id: int
    character_ids: list[int]
    stamp: int


class WouldLapse(Struct):
    """Closing would cost these characters their check."""

    number: int
    present: list[Listed]
    away: list[Listed]


# Opening


def picker(tx: CampaignTransaction, amending: bool, number: int | None = None) -> Picker:
    tx.require_referee("choose a month's services")
    state = tx.campaign.state
    _require_number(tx, number)
    if not amending:
        _require_none_open(tx)
    evidence = suggestions.for_this_month(tx)
    amended = board.require_open(tx) if amending else None
    return Picker(
        game=tx.game,
        campaign_id=tx.campaign.id,
        number=state.month,
        date=state.time.month_began,
        evidence=evidence,
        amending=amended,
    )


def _require_number(tx: CampaignTransaction, number: int | None) -> None:
    if number not in (None, tx.campaign.state.month):
        raise Refusal(f"That was for month {number}, which is over. Use /month open for the next one.")


def _require_none_open(tx: CampaignTransaction) -> None:
    if month := board.current(tx):
        raise Refusal(f"Month {month.number} is already open. /month status shows it, and /month close ends it.")


def set_services(tx: CampaignTransaction, month: Month, picked: list[str]) -> None:
    pack, first = tx.game.pack, month.number - tx.game.settings.window + 1
    earlier = months.between(tx.db, month.campaign_id, first, month.number - 1)
    kept = [service for other in earlier for service in other.state.picked]
    month.state.picked = picked
    month.state.services = service_rules.in_order(pack, [*picked, *kept, *pack.month.always_open])
    months.save(tx.db, month)
    tx.touch_month(month.number)


def follow_the_rules(tx: CampaignTransaction) -> None:
    """Bring the open month into line with a change of rules or settings."""
    if month := board.current(tx):
        set_services(tx, month, month.state.picked)


def open_month(tx: CampaignTransaction, services: str | list[str], number: int | None = None) -> Board:
    tx.require_referee("open a month")
    _require_number(tx, number)
    _begin(tx)
    return amend(tx, services)


def _begin(tx: CampaignTransaction) -> Month:
    _require_none_open(tx)
    campaign = tx.campaign
    first_roll = record.last_number(tx.db, campaign.id) + 1
    state = MonthState(date=campaign.state.time.month_began, picked=[], services=[], first_roll=first_roll)
    month = Month(id=0, campaign_id=campaign.id, number=campaign.state.month, is_open=True, state=state)
    months.add(tx.db, month)
    return month


def amend(tx: CampaignTransaction, services: str | list[str], number: int | None = None) -> Board:
    tx.require_referee("change a month's services")
    _require_number(tx, number)
    month, pack = board.require_open(tx), tx.game.pack
    set_services(tx, month, service_rules.find_services(pack, services) if isinstance(services, str) else services)
    return board.of_month(tx, month)


# Those who have not rolled


def _require_outstanding(tx: CampaignTransaction, month: Month) -> Board:
    found = board.of_month(tx, month)
    if not (found.outstanding or found.away):
        why = "Everyone has made this month's check" if found.results else "Nobody has a check to make"
        raise Refusal(f"{why}. /month close ends the month.")
    return found


def to_remind(tx: CampaignTransaction) -> tuple[Board, list[int]]:
    """The board, and the players to ping."""
    tx.require_referee("send a reminder")
    found = _require_outstanding(tx, board.require_open(tx))
    if not found.outstanding:
        raise Refusal("Only players who are away have yet to roll. Nobody was pinged.")
    players = board.players_to_remind(tx, found.month)
    if not players:
        raise Refusal("Those who have yet to roll have standing goals, so nobody was pinged. /month roll rolls now.")
    return found, players


def roll_for_all(tx: CampaignTransaction, month_id: int | None = None, stamp: int | None = None) -> Pieces[Board]:
    tx.require_referee("roll for the party")
    month = board.require_open(tx, month_id)
    found = _require_outstanding(tx, month)
    if stamp not in (None, found.stamp):
        raise board.out_of_date(found)
    yield from _roll_for(tx, month, board.outstanding(tx, month))
    return board.of_month(tx, month)


def _roll_for(
    tx: CampaignTransaction, month: Month, outstanding: list[Listed], cause: str = "by a referee"
) -> Pieces[None]:
    def roll(listed: Listed) -> None:
        advancement.make_check(tx, month, lookup.by_id(tx, listed.id), None, f"rolled {cause}")

    def how_far(done: int) -> str:
        return _still_open(month, f"{done:,} of {len(outstanding):,} checks were made")

    return for_each(outstanding, roll, how_far)


def _still_open(month: Month, done: str) -> str:
    return f"Month {month.number} is still open: {done}. /month close finishes it."


# Closing


def close(tx: CampaignTransaction, number: int | None = None) -> Pieces[Board | Asked[WouldLapse]]:
    tx.require_referee("close a month")
    _require_number(tx, number)
    month = board.require_open(tx)
    present, away = board.present_and_away(tx, month)
    if present:
        named = [listed.id for listed in present + away]
        asked = questions.ask(tx, AskedToClose(month.id, named, rules.stamp(tx.game)))
        return Asked(asked.campaign_id, asked.id, WouldLapse(month.number, present, away))
    yield from _close(tx, month)
    return board.of_month(tx, month)


def close_as_asked(tx: CampaignTransaction, question_id: int, roll_first: bool) -> Pieces[Board | Asked[WouldLapse]]:
    """The referee is asked again if there is now someone whom the question did not name, or other odds."""
    tx.require_referee("close a month")
    asked = questions.take(tx, AskedToClose, question_id)
    month = board.require_open(tx, asked.month_id)
    due = board.outstanding(tx, month)
    as_asked = asked.stamp == rules.stamp(tx.game) and {listed.id for listed in due} <= set(asked.character_ids)
    if due and not as_asked:
        return (yield from close(tx))
    if roll_first:
        yield from _roll_for(tx, month, due)
    yield from _close(tx, month)
    return board.of_month(tx, month)


def roll_and_close(tx: CampaignTransaction, month: Month, cause: str) -> Pieces[None]:
    """What a referee does with "Roll for them, then close", with a cause for the record in their place."""
    yield from _roll_for(tx, month, board.outstanding(tx, month), cause)
    yield from _close(tx, month, f"closed {cause}")


def _close(tx: CampaignTransaction, month: Month, cause: str | None = None) -> Pieces[None]:
    """The month ends only with the last piece, so that a close which stops part-way can be made again."""
    time, lapsed = tx.campaign.state.time, board.outstanding(tx, month)
    saving.void(tx, record.standing_in_month(tx.db, tx.campaign.id, month.number, LAPSE, UNPAID), "Closed again")
    yield from payday.pay_what_is_due(tx, partial(_still_open, month))

    def note_lapse(listed: Listed) -> None:
        lapse = Result(LAPSE, f"Check for month {month.number}", outcome="Lapsed")
        payday.note_at_close(tx, lapse, lookup.by_id(tx, listed.id), month.number, time.month_ends)

    yield from for_each(lapsed, note_lapse, lambda _: _still_open(month, "all that was due is paid"))
    closed = saving.entry(tx, Result(CLOSE, f"Month {month.number}", outcome="Closed"), text=cause)
    closed.date = time.month_ends
    saving.undoable(tx, closed, f"the close of month {month.number}")
    deadlines.settle(tx, month)
    month.is_open, month.state.date_at_close, month.state.days_at_close = False, time.date, time.days_gone
    months.save(tx.db, month)
    tx.touch_month()
    dates.move_to(tx, time.closed())


def downtime(tx: CampaignTransaction, count: int, services: str | None) -> Pieces[Board]:
    """So many months, with these services open in each, or else with those that are suggested for it."""
    tx.require_referee("run downtime")
    if not 1 <= count <= MOST_DOWNTIME:
        raise Refusal(f"Downtime runs 1 to {MOST_DOWNTIME} months at once. For more, run it again afterwards.")
    if services is None:
        return _run_as_suggested(tx, count)
    return _run(tx, [service_rules.find_services(tx.game.pack, services)] * count)


def run_those_due(tx: CampaignTransaction, count: int, stamp: int) -> Pieces[Board]:
    tx.require_referee("run downtime")
    if stamp != tx.campaign.state.time_stamp:
        raise Refusal("The date or the month has moved since then, so nothing was rolled. /time shows what is due now.")
    return _run_as_suggested(tx, count)


def _run_as_suggested(tx: CampaignTransaction, count: int) -> Pieces[Board]:
    """Each month has the services that are suggested by what happened in it."""
    return _run(tx, [list(suggested) for suggested in suggestions.for_months_due(tx, count)])


def _run(tx: CampaignTransaction, services_by_month: list[list[str]]) -> Pieces[Board]:
    """Open each month, roll for everyone, and close it."""
    count, first = len(services_by_month), tx.campaign.state.month
    for picked in services_by_month:
        month = _begin(tx)
        month.state.downtime = (first, first + count - 1)
        set_services(tx, month, picked)
        for how_far in chain(_roll_for(tx, month, board.outstanding(tx, month)), _close(tx, month)):
            yield f"{_downtime_so_far(first, month.number - 1, count)} {how_far}"
        yield _downtime_so_far(first, month.number, count)
    return board.of_month(tx, month)


def _downtime_so_far(first: int, last_closed: int, count: int) -> str:
    done = last_closed - first + 1
    if not done:
        return f"None of the {plural(count, 'month')} was closed."
    which = first_to_last("month", first, last_closed)
    return f"{done} of the {plural(count, 'month')} ran: I closed and paid {which}, which leaves {count - done} to run."


def cancel(tx: CampaignTransaction) -> Month:
    tx.require_referee("cancel a month")
    month = board.require_open(tx)
    if made := months.checks(tx.db, month.id):
        raise Refusal(
            f"{made[0].name} has rolled this month, so it cannot be cancelled. Close it, or undo the checks first."
        )
    deadlines.withdraw(tx, month, "Month cancelled")
    months.delete(tx.db, month.id)
    tx.touch_month(month.number)
    return month
