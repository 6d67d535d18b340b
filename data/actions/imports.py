"""Characters that were not rolled here: imports, which a referee approves, and generated non-player characters."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from data.models import Draft, Seat
from data.sql import pending, to_json
from data.visit import Visit
from engine.character import Character
from engine.errors import Refusal
from engine.game import Game
from engine.names import listing
from engine.pack import Pack
from engine.play import Outcome
from engine.statblock import Reading
from engine.validation import check_sheet

PREVIEW, APPROVAL, NPC = "preview", "approval", "npc"
APPROVALS_PER_PLAYER = 10


class _Content(Struct):
    character: Character
    label: str = ""
    findings: list[str] = []


class Import(Struct):
    """A character that is on offer, and not yet in the campaign."""

    game: Game[Pack]
    campaign_id: int
    draft_id: int
    user_id: int
    character: Character
    label: str
    findings: list[str]
    """What the reader wants the user to check."""
    for_referee: bool


def _offer(visit: Visit, draft: Draft) -> Import:
    content = msgspec.json.decode(draft.content, type=_Content)
    where = (draft.campaign_id, draft.id, draft.user_id)
    return Import(visit.game, *where, content.character, content.label, content.findings, visit.is_referee)


def _hold(visit: Visit, purpose: str, content: _Content) -> Import:
    campaign_id, caller, text = visit.campaign.id, visit.caller, to_json(content)
    draft_id = pending.add_draft(visit.db, campaign_id, caller, purpose, text)
    return _offer(visit, Draft(draft_id, campaign_id, caller.user_id, purpose, text))


def _findings(reading: Reading) -> list[str]:
    lines = list(reading.warnings)
    if reading.unknown_skills:
        lines.append(f"Skills that these rules do not know, kept as written: {listing(reading.unknown_skills)}")
    if reading.unread:
        lines.append(f"Not understood, and kept in the notes: {' / '.join(reading.unread)}")
    return lines


def hold_readings(visit: Visit, readings: Sequence[Reading]) -> list[Import]:
    return [_hold(visit, PREVIEW, _Content(r.character, r.label, _findings(r))) for r in readings]


def hold_npcs(visit: Visit, found: Sequence[Character]) -> list[Import]:
    return [_hold(visit, NPC, _Content(character)) for character in found]


def held(visit: Visit, purpose: str, draft_id: int) -> Import:
    draft = pending.draft(visit.db, visit.campaign.id, purpose, draft_id)
    if draft is None:
        raise Refusal(
            "That character has been dealt with already, or the offer has expired. /character list shows who is here."
        )
    return _offer(visit, draft)


def own(visit: Visit, purpose: str, draft_id: int) -> Import:
    offer = held(visit, purpose, draft_id)
    if offer.user_id != visit.caller.user_id:
        raise Refusal("That button is for someone else. Use /character import or /npc for your own.")
    return offer


def _admit(visit: Visit, offer: Import, user_id: int | None, how: str) -> Seat:
    check_sheet(visit.game, offer.character)
    visit.require_room(user_id)
    pending.delete_draft(visit.db, offer.draft_id)
    seat = visit.add_character(Outcome(offer.character, []), user_id)
    visit.note(how, seat.character.name, seat)
    return seat


def save(visit: Visit, draft_id: int) -> tuple[Import, Seat | None]:
    """A referee's import joins the campaign at once. A player's waits for approval, and has no seat yet."""
    offer = own(visit, PREVIEW, draft_id)
    if visit.is_referee:
        return offer, _admit(visit, offer, offer.user_id, "Imported")
    if sum(other.user_id == offer.user_id for other in awaiting_approval(visit)) >= APPROVALS_PER_PLAYER:
        raise Refusal(f"You have {APPROVALS_PER_PLAYER} imports waiting. Ask a referee to look at them with /next.")
    pending.delete_draft(visit.db, draft_id)
    return _hold(visit, APPROVAL, _Content(offer.character, findings=offer.findings)), None


def awaiting_approval(visit: Visit) -> list[Import]:
    return [_offer(visit, draft) for draft in pending.drafts(visit.db, visit.campaign.id, APPROVAL)]


def decide(visit: Visit, draft_id: int, approve: bool) -> tuple[Import, Seat | None]:
    visit.require_referee("approve or reject an import")
    offer = held(visit, APPROVAL, draft_id)
    if approve:
        return offer, _admit(visit, offer, offer.user_id, "Import approved")
    pending.delete_draft(visit.db, draft_id)
    return offer, None


def keep_as_npc(visit: Visit, purpose: str, draft_id: int) -> Seat:
    visit.require_referee("keep a non-player character")
    offer = own(visit, purpose, draft_id)
    return _admit(visit, offer, None, "Kept as a non-player character")
