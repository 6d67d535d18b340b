"""A referee putting things right, always on record."""

from data.actions import careers
from data.actions.careers import INVENTED_NAME, Progress
from data.models import Entry, Secrecy
from data.sql import characters, record
from data.visit import Visit
from engine import edits
from engine.dice import Roll
from engine.errors import Refusal
from engine.names import listing, tidy
from engine.play import Outcome
from engine.turn import Page
from engine.validation import can_continue

REASON_LIMIT = 200
EDITS = "Edits"


def edit(visit: Visit, name: str, field: str, value: str, reason: str) -> Entry:
    visit.require_referee("edit a sheet")
    seat, reason = visit.find(name), tidy(reason, "reason", REASON_LIMIT)
    changed, what = edits.edit(visit.game_for(seat.character), seat.character, field, value)
    page = Page(EDITS, 0, [Roll("referee", "Edit", (), outcome=what)])
    visit.commit(seat, Outcome(changed, [page]), f"the edit of {what}", reason)
    entry = visit.written[-1]
    entry.character_name = changed.name
    return entry


def fields(visit: Visit, name: str | None, typed: str) -> list[str]:
    return edits.fields(visit.game, visit.find(name).character).suggest(typed) if visit.is_referee else []


def undo(visit: Visit, name: str, reason: str) -> tuple[Entry, Progress]:
    visit.require_referee("undo a step")
    seat, reason = visit.find(name), tidy(reason, "reason", REASON_LIMIT)
    step = characters.pop_step(visit.db, seat.id)
    if step is None:
        raise Refusal(f"{seat.character.name} has no step left to undo. /referee edit can change the sheet.")
    step_id, description, renamed, earlier = step
    if not renamed:
        earlier.name = seat.character.name
        if INVENTED_NAME not in seat.character.counters:
            earlier.counters.pop(INVENTED_NAME, None)
    if not can_continue(visit.game_for(earlier), earlier):
        raise Refusal("The rules have changed, and that step could not be taken again. Use /referee edit instead.")
    entries = record.void_step(visit.db, seat.id, step_id, visit.caller.user_id, reason)
    voided = sorted(number for number, _ in entries if number)
    visit.boards.update(month for _, month in entries)
    visit.replace_sheet(seat, earlier)
    numbers = listing(f"#{number}" for number in voided) if len(voided) <= 6 else f"#{voided[0]} to #{voided[-1]}"
    entry = visit.note("Undo", f"Took back {description}" + (f"; {numbers} void" if voided else ""), seat, reason)
    return entry, careers.progress(visit, seat)


def reveal(visit: Visit, number: int) -> Entry:
    visit.require_referee("reveal a roll")
    entry = record.by_number(visit.db, visit.campaign.id, number, visit.viewer)
    if entry is None or not entry.secrecy:
        raise Refusal(f"There is no secret roll #{number} in this campaign. /history marks those that are secret.")
    record.reveal(visit.db, entry.id)
    visit.note("Revealed", f"#{number}")
    entry.secrecy = Secrecy.PUBLIC
    return entry
