"""Looking at characters."""

from collections import Counter
from typing import Any

from msgspec import Struct

from data.models import EVERYONE, Entry, Filter, Seat
from data.rulesets import Rules
from data.sql import characters, record
from data.visit import Visit
from engine import sheet
from engine.character import Character
from engine.game import Game
from engine.pack import Pack

PAGE = 15
PLAY_ROLLS = 1000
"""How many checks and free rolls a sheet's file carries. The history's export has them all."""


class Sheet(Struct):
    game: Game[Pack]
    rules: Rules
    seat: Seat
    story: list[Entry] = []


class Roster(Struct):
    game: Game[Pack]
    campaign_id: int
    seats: list[Seat]
    page: int
    pages: int


def look(visit: Visit, name: str | None) -> Sheet:
    return Sheet(visit.game, visit.rules, visit.find(name))


def with_story(visit: Visit, name: str | None) -> Sheet:
    seat = visit.find(name)
    return Sheet(visit.game, visit.rules, seat, record.whole_story(visit.db, seat.id))


def entry_as_json(entry: Entry) -> dict[str, Any]:
    marks = {"secret": entry.hidden, "void": entry.void_reason is not None, "text": entry.text}
    return sheet.roll_as_json(entry.roll) | {key: value for key, value in marks.items() if value}


def as_json(visit: Visit, character_id: int) -> dict[str, Any]:
    seat, story = visit.seat(character_id), record.whole_story(visit.db, character_id)
    wanted, kinds = Filter(character_id=seat.id), ("check", "reaction", "free")
    played = record.page(visit.db, visit.campaign.id, wanted, EVERYONE, PLAY_ROLLS, kinds=kinds)
    entries = sorted((entry for entry in story + played if entry.roll.number), key=lambda entry: entry.id)
    return sheet.as_json(seat.character, [entry_as_json(entry) for entry in entries])


def to_forecast(visit: Visit, career: str | None) -> tuple[Rules, Character | None]:
    if career is not None:
        visit.game.pack.career_names.find(career)
    seat = visit.active()
    return visit.rules, seat.character if seat and seat.character.active else None


def roster(visit: Visit, page: int) -> Roster:
    campaign_id = visit.campaign.id
    pages = max(1, -(-characters.count(visit.db, campaign_id) // PAGE))
    page = min(page, pages - 1)
    seats = [visit.aged(seat) for seat in characters.page(visit.db, campaign_id, page * PAGE, PAGE)]
    return Roster(visit.game, campaign_id, seats, page, pages)


def names(visit: Visit, typed: str, own: bool) -> list[str]:
    """Names for autocomplete, with an id after any that two characters share."""
    found = characters.names(visit.db, visit.campaign.id, typed, visit.caller.user_id if own else None, 26)
    uses = Counter(name.casefold() for _, name in found)
    return [f"{name} (#{number})" if uses[name.casefold()] > 1 else name for number, name in found[:25]]
