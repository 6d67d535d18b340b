"""How a month stands: who has made their check, what came of it, and who has yet to."""

from msgspec import Struct, structs

from data.actions import recap
from data.actions.recap import Recap, Year
from data.models import Entry, Listed, Month, Subject
from data.scope import deadlines
from data.scope.transaction import CampaignTransaction, Stale
from data.store.sql import characters, months, privacy, record
from engine.campaign import month as rules
from engine.core.character import MONTH, Chapter
from engine.core.game import Game
from engine.core.pack import Pack
from engine.errors import Refusal
from engine.words.keys import stamp


class ChecksMade(Struct):
    """How one character's checks have gone."""

    name: str
    entries: list[Entry]
    waiting: bool
    """Whether the player still has something to choose."""


class Board(Struct):
    campaign_name: str
    """For what a deadline posts, since its channel may play another campaign by then."""
    game: Game[Pack]
    month: Month
    months: range
    """The one month, or all those of the downtime that it ended."""
    results: list[ChecksMade]
    outstanding: list[Listed] = []
    away: list[Listed] = []
    """They have a check to make too, but nobody waits for it."""
    recap: Recap | None = None
    years: list[Year] = []
    services: dict[int, list[str]] = {}
    """Once it is closed, those that were open in each of its months."""
    closes_at: int | None = None
    """When it closes by itself, if it is open and has a deadline."""

    @property
    def stamp(self) -> int:
        """Stands for whom a referee's roll for the rest would be made, and at what odds."""
        return stamp(rules.stamp(self.game), sorted(listed.id for listed in self.outstanding + self.away))


def current(tx: CampaignTransaction) -> Month | None:
    return months.numbered(tx.db, tx.campaign.id, tx.campaign.state.month)


def require_open(tx: CampaignTransaction, month_id: int | None = None) -> Month:
    month = current(tx)
    if month_id and (month is None or month.id != month_id):
        raise Refusal("That month is over, so nothing was rolled or changed. /next shows what waits for you.")
    if month is None:
        raise Refusal("No month is open. A referee opens one with /month open.")
    return month


def out_of_date(found: Board) -> Stale:
    return Stale("That button is out of date, so nothing was rolled. This is how the month stands:", found)


def outstanding(tx: CampaignTransaction, month: Month) -> list[Listed]:
    """The characters who may still make this month's check."""
    every_character = tx.game.settings.every_character
    waiting = characters.monthly_rollers(tx.db, tx.campaign.id, month.id, every_character)
    if every_character:
        return waiting
    players = (listed.user_id for listed in waiting if listed.user_id)
    spent = privacy.spent_before_forgetting(tx.db, tx.campaign.id, Subject("month", month.number), players)
    spent.update(listed.user_id for listed in months.checks(tx.db, month.id) if listed.user_id)
    return [listed for listed in waiting if listed.user_id not in spent]


def owing(tx: CampaignTransaction, month: Month) -> list[Listed]:
    """Of those outstanding. Under a deadline, a standing goal has said all that its player has to say."""
    due = outstanding(tx, month)
    if not deadlines.closes_at(tx, month):
        return due
    sheets = characters.these(tx.db, [listed.id for listed in due])
    with_a_goal = {stored.id for stored in sheets if stored.standing_goal}
    return [listed for listed in due if listed.id not in with_a_goal]


def players_of(listed_characters: list[Listed]) -> list[int]:
    return list(dict.fromkeys(listed.user_id for listed in listed_characters if listed.user_id))


def players_to_remind(tx: CampaignTransaction, month: Month) -> list[int]:
    return [user_id for user_id in players_of(owing(tx, month)) if user_id not in tx.campaign.state.away]


def present_and_away(tx: CampaignTransaction, month: Month) -> tuple[list[Listed], list[Listed]]:
    """Of those outstanding."""
    due, away = outstanding(tx, month), set(tx.campaign.state.away)
    present = [listed for listed in due if listed.user_id not in away]
    return present, [listed for listed in due if listed.user_id in away]


def of_month(tx: CampaignTransaction, month: Month) -> Board:
    first, last = month.first_and_last
    span = range(first if last == month.number and not month.is_open else month.number, month.number + 1)
    results = _checks_made(tx, span)
    found = Board(campaign_name=tx.campaign.name, game=tx.game, month=month, months=span, results=results)
    if month.is_open:
        present, away = present_and_away(tx, month)
        return structs.replace(found, outstanding=present, away=away, closes_at=deadlines.closes_at(tx, month))
    services = {one.number: one.state.services for one in months.between(tx.db, tx.campaign.id, span[0], span[-1])}
    told, years = recap.of_months(tx, span), recap.years_ending_in(tx, span)
    return structs.replace(found, recap=told, years=years, services=services)


def _checks_made(tx: CampaignTransaction, span: range) -> list[ChecksMade]:
    made = months.checkers(tx.db, tx.campaign.id, span[0], span[-1], recap.MOST_CHARACTERS)
    ids, chapters = [listed.id for listed in made], [Chapter(MONTH, number) for number in span]
    by_character: dict[int | None, ChecksMade] = {
        listed.id: ChecksMade(listed.name, entries=[], waiting=False) for listed in made
    }
    for entry in record.in_chapters(tx.db, ids, chapters):
        by_character[entry.character_id].entries.append(entry)
    for stored in characters.waiting_among(tx.db, ids):
        by_character[stored.id].waiting = any(step.occasion in chapters for step in stored.character.agenda)
    return list(by_character.values())


def numbered(tx: CampaignTransaction, number: int) -> Board | None:
    month = months.numbered(tx.db, tx.campaign.id, number)
    return of_month(tx, month) if month else None


def status(tx: CampaignTransaction, number: int | None = None) -> Board:
    """That month, or else the open one, or else the last."""
    now = tx.campaign.state.month
    if number is None:
        return numbered(tx, now) or numbered(tx, now - 1) or of_month(tx, require_open(tx))
    if board := numbered(tx, number):
        return board
    raise Refusal(f"Month {number} has not been played. Leave out the number to see the latest.")
