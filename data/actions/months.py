"""Running a month: opening it, the checks, the board, and closing it."""

from msgspec import Struct

from data.actions import careers
from data.actions.careers import Progress, Stale
from data.models import Entry, Month, MonthState, Seat
from data.sql import characters, months, record
from data.visit import Visit
from engine import month as rules
from engine import play
from engine.calendar import MONTHS_A_YEAR, Date
from engine.character import month_chapter
from engine.errors import Refusal
from engine.game import Game
from engine.pack import Pack


class Result(Struct):
    name: str
    entries: list[Entry]
    waiting: bool
    """Whether the player still has something to choose for this month."""


class Board(Struct):
    game: Game[Pack]
    month: Month
    results: list[Result]
    outstanding: list[Seat]
    sidelined: list[Seat]
    """In play, but with no check until their player switches back from an unfinished character."""
    next_date: Date
    birthdays: list[Seat] = []
    """Those who grow older with the month's close. This is known only as it closes."""


class Picker(Struct):
    """What a referee needs in order to choose a month's services."""

    game: Game[Pack]
    campaign_id: int
    number: int
    date: Date
    evidence: dict[str, list[str]]
    amending: Month | None


class WouldLapse(Exception):
    """Closing would cost someone their check, and the referee has not yet agreed to that."""

    def __init__(self, board: Board) -> None:
        self.board = board


def current(visit: Visit) -> Month | None:
    return months.numbered(visit.db, visit.campaign.id, visit.campaign.state.month)


def _open_month(visit: Visit, month_id: int | None = None) -> Month:
    month = current(visit)
    if month_id and (month is None or month.id != month_id):
        raise Refusal("That month is over, so nothing was rolled or changed. /month status shows where things stand.")
    if month is None:
        raise Refusal("No month is open. A referee opens one with /month open.")
    return month


def outstanding(visit: Visit, month: Month) -> list[Seat]:
    """The characters who may still make this month's check."""
    every = visit.game.settings.every_character
    made = months.checks(visit.db, month.id)
    done, players = {check[0] for check in made}, set() if every else {check[1] for check in made}
    party = characters.party(visit.db, visit.campaign.id, only_active=not every)
    return [visit.aged(seat) for seat in party if seat.id not in done and seat.user_id not in players]


def sidelined(visit: Visit, month: Month) -> list[Seat]:
    if visit.game.settings.every_character:
        return []
    rolled = {check[1] for check in months.checks(visit.db, month.id)}
    return [seat for seat in characters.behind_unfinished(visit.db, visit.campaign.id) if seat.user_id not in rolled]


def _board(visit: Visit, month: Month) -> Board:
    results = []
    for character_id, _, name in months.checks(visit.db, month.id):
        story = record.story(visit.db, character_id, [month_chapter(month.number)])
        # Aging that falls due in the month is in the same chapter.
        entries = [entry for entry in story if not entry.roll.label.startswith("Aging") and entry.roll.kind != "aging"]
        agenda = visit.seat(character_id).character.agenda
        results.append(Result(name, entries, any(step.month == month.number for step in agenda)))
    due = (outstanding(visit, month), sidelined(visit, month)) if month.is_open else ([], [])
    return Board(visit.game, month, results, *due, month.state.date.next_month())


def board(visit: Visit, number: int) -> Board | None:
    month = months.numbered(visit.db, visit.campaign.id, number)
    return _board(visit, month) if month else None


def status(visit: Visit) -> Board:
    """The open month, or else the last one."""
    number = visit.campaign.state.month
    return board(visit, number) or board(visit, number - 1) or _board(visit, _open_month(visit))


def remember_board(visit: Visit, number: int, channel_id: int, message_id: int) -> None:
    if month := months.numbered(visit.db, visit.campaign.id, number):
        month.state.board = (channel_id, message_id)
        months.save(visit.db, month)


# The referee's part


def picker(visit: Visit, amending: bool, number: int | None = None) -> Picker:
    visit.require_referee("choose a month's services")
    state = visit.campaign.state
    _require_number(visit, number)
    if not amending:
        _require_none_open(visit)
    previous = months.numbered(visit.db, visit.campaign.id, state.month - 1)
    checks = record.latest_checks(visit.db, visit.campaign.id, previous.state.first_roll if previous else 0)
    used = {entry.skill or "": f"{entry.character_name} used {entry.skill} #{entry.roll.number}" for entry in checks}
    evidence = rules.suggest_services(visit.game.pack, used)
    return Picker(
        visit.game, visit.campaign.id, state.month, state.date, evidence, _open_month(visit) if amending else None
    )


def _require_number(visit: Visit, number: int | None) -> None:
    if number not in (None, visit.campaign.state.month):
        raise Refusal(f"That was for month {number}, which is over. Use /month open for the next one.")


def _require_none_open(visit: Visit) -> None:
    if month := current(visit):
        raise Refusal(f"Month {month.number} is already open. /month status shows it, and /month close ends it.")


def set_services(visit: Visit, month: Month, picked: list[str]) -> None:
    earlier = months.between(
        visit.db, month.campaign_id, month.number - visit.game.settings.window + 1, month.number - 1
    )
    kept = [service for other in earlier for service in other.state.picked]
    month.state.picked = picked
    month.state.services = rules.in_order(visit.game.pack, [*picked, *kept, *visit.game.pack.month.always_open])
    months.save(visit.db, month)


def open_month(visit: Visit, services: str | list[str], number: int | None = None) -> Board:
    visit.require_referee("open a month")
    _require_number(visit, number)
    _require_none_open(visit)
    campaign = visit.campaign
    state = MonthState(campaign.state.date, [], [], record.last_number(visit.db, campaign.id) + 1)
    month = Month(0, campaign.id, campaign.state.month, True, state)
    months.add(visit.db, month)
    return amend(visit, services)


def amend(visit: Visit, services: str | list[str], number: int | None = None) -> Board:
    visit.require_referee("change a month's services")
    _require_number(visit, number)
    month, pack = _open_month(visit), visit.game.pack
    set_services(visit, month, rules.find_services(pack, services) if isinstance(services, str) else services)
    return _board(visit, month)


def roll_for_all(visit: Visit, month_id: int | None = None) -> Board:
    visit.require_referee("roll for the party")
    month = _open_month(visit, month_id)
    if not _roll_outstanding(visit, month):
        raise Refusal("Everyone has made this month's check. /month close ends the month.")
    return _board(visit, month)


def _roll_outstanding(visit: Visit, month: Month) -> list[Seat]:
    seats = outstanding(visit, month)
    for seat in seats:
        _check(visit, month, seat, seat.standing_goal, "rolled by a referee")
    return seats


def to_remind(visit: Visit) -> Board:
    visit.require_referee("send a reminder")
    found = _board(visit, _open_month(visit))
    if not found.outstanding:
        raise Refusal(
            "Everyone has made this month's check, so there is nobody to remind. /month close ends the month."
        )
    return found


def close(visit: Visit, month_id: int | None = None, let_lapse: bool = False) -> Board:
    """Returns the board of the closed month, on which those outstanding are those who lost their check."""
    visit.require_referee("close a month")
    month = _open_month(visit, month_id)
    found = _board(visit, month)
    if (found.outstanding or found.sidelined) and not let_lapse:
        raise WouldLapse(found)
    month.is_open = False
    months.save(visit.db, month)
    visit.campaign.state.month += 1
    visit.campaign.state.date = found.next_date
    visit.save_campaign()
    party = map(visit.aged, characters.party(visit.db, visit.campaign.id, only_active=False))
    found.birthdays = [seat for seat in party if seat.character.birthday == month.number + 1 + MONTHS_A_YEAR]
    return found


def roll_and_close(visit: Visit, month_id: int) -> Board:
    visit.require_referee("close a month")
    _roll_outstanding(visit, _open_month(visit, month_id))
    return close(visit)


def cancel(visit: Visit) -> Month:
    visit.require_referee("cancel a month")
    month = _open_month(visit)
    if months.checks(visit.db, month.id):
        raise Refusal("Someone has rolled this month, so it cannot be cancelled. Close it, or undo their checks first.")
    months.delete(visit.db, month.id)
    return month


def reopen(visit: Visit) -> Board:
    visit.require_referee("reopen a month")
    _require_none_open(visit)
    state = visit.campaign.state
    month = months.numbered(visit.db, visit.campaign.id, state.month - 1)
    if month is None:
        raise Refusal("No month has been closed yet. /month open starts the first.")
    month.is_open = True
    months.save(visit.db, month)
    state.month, state.date = month.number, month.state.date
    visit.save_campaign()
    visit.note("Month reopened", month_chapter(month.number))
    return _board(visit, month)


# The player's part


def _check(visit: Visit, month: Month, seat: Seat, goal: str | None, text: str | None = None) -> None:
    game = visit.game_for(seat.character, month.number)
    outcome = rules.check(game, seat.character, month.number, goal, visit.roll_die)
    step_id = visit.commit(seat, outcome, f"the check for month {month.number}", text)
    months.add_check(visit.db, month.id, seat.id, None if game.settings.every_character else seat.user_id, step_id)


def own_outstanding(visit: Visit, month: Month | None) -> list[Seat]:
    seats = [seat for seat in outstanding(visit, month) if seat.user_id == visit.caller.user_id] if month else []
    return sorted(seats, key=lambda seat: not seat.active)


def check_by_button(visit: Visit, month_id: int) -> Progress:
    due = own_outstanding(visit, _open_month(visit, month_id))
    return _advance(visit, due[0] if due else visit.find(), None)


def advance(visit: Visit, goal: str | None, standing: bool | None, name: str | None) -> Progress:
    seat = visit.find_own(name)
    goal = None if goal is None else rules.find_goal(visit.game, seat.character, goal)
    if standing is None:
        return _advance(visit, seat, goal)
    if standing and goal is None:
        raise Refusal("A standing goal needs a goal. Give one too: table, a skill or an attribute.")
    seat.standing_goal = goal if standing else None
    characters.save(visit.db, seat)
    notice = f"Standing goal for later months: {goal}." if standing else "No standing goal is set now."
    try:
        shown = _advance(visit, seat, goal)
    except Refusal as refusal:
        shown, notice = careers.progress(visit, seat), f"{notice} {refusal}"
    shown.notice = notice
    return shown


def _advance(visit: Visit, seat: Seat, goal: str | None) -> Progress:
    character, month = seat.character, current(visit)
    if character.status != "in_play":
        way = "Finish the career with /next" if character.active else "Start another with /enlist"
        raise Refusal(f"{character.name} is not in play, so has no monthly check. {way}, or use /character switch.")
    if month and any(due.id == seat.id for due in own_outstanding(visit, month)):
        _check(visit, month, seat, goal or seat.standing_goal)
        shown = careers.progress(visit, seat, character)
        if character.agenda:
            shown.notice = f"This is from {character.waiting_chapter}, and has waited for you."
        return shown
    prompt = play.ask(visit.game_for(character), character)
    if prompt and prompt.topic == "goal" and goal:
        return careers.answer(visit, seat, goal)
    if month is None and prompt:
        return careers.progress(visit, seat)
    month = _open_month(visit)
    made = [check[0] for check in months.checks(visit.db, month.id) if check[1] == seat.user_id]
    if not made:
        raise Refusal(
            f"The monthly check is for your active character. Use /character switch to make that {character.name}."
        )
    rolled = seat if seat.id in made else visit.seat(made[0])
    raise Stale(
        "This month's check is already made:", careers.progress(visit, rolled, None, month_chapter(month.number))
    )


def goals(visit: Visit, typed: str) -> list[str]:
    seat = visit.active()
    return visit.game.pack.names("goal", rules.open_goals(visit.game, seat.character) if seat else []).suggest(typed)
