"""A referee putting things right, always on record."""

from msgspec import Struct

from data.actions import payday, purses
from data.models import EVERYONE, Entry, StoredCharacter, StoredPurse
from data.reversals import HideAgain
from data.scope import accounts, lookup, naming, portraying, saving
from data.scope.transaction import CampaignTransaction
from data.store.sql import characters, record
from engine.campaign import edits
from engine.core.character import EDITS, Chapter
from engine.core.differences import differences
from engine.core.turn import ChapterResults, Outcome
from engine.dice.rolls import Result
from engine.errors import Refusal
from engine.words.typed import LABEL_LIMIT, tidy


class Edited(Struct):
    entry: Entry
    made_up: list[Entry]
    """The birthdays and pensions missed by someone whom the edit has brought back into play."""


def edit(tx: CampaignTransaction, name: str, field: str, value: str, reason: str) -> Edited:
    tx.require_referee("edit a sheet")
    stored, reason = accounts.by_name(tx, name), tidy(reason, "reason", LABEL_LIMIT)
    if isinstance(stored, StoredPurse):
        return Edited(purses.edit(tx, stored, field, value, reason), [])
    before = stored.character
    changed, what = edits.edit(tx.game_for(before), before, field, value)
    result = Result("referee", "Edit", outcome=what, effects=differences(tx.game.pack, before, changed))
    # A change's description is out of forgetting's reach.
    if changed.name != before.name:
        what = "the name"
    elif changed.portrait != before.portrait:
        what = "the portrait"
        result = portraying.for_the_record(changed.portrait)
    outcome = Outcome(changed, [ChapterResults(Chapter(EDITS), [result])])
    saving.commit(tx, stored, outcome, f"the edit of {what}", text=reason)
    naming.require_still_apart(tx, stored, was=before)
    return Edited(tx.written[-1], payday.make_up_for_absence(tx, stored, before))


def fields(tx: CampaignTransaction, name: str | None, typed: str) -> list[str]:
    if not tx.is_referee:
        return []
    stored = lookup.active(tx) if name is None else accounts.by_name(tx, name)
    if isinstance(stored, StoredPurse):
        return edits.purse_fields(stored.holder).suggest(typed)
    return edits.fields(tx.game, stored.character).suggest(typed)


def reveal(tx: CampaignTransaction, number: int) -> Entry:
    tx.require_referee("reveal a roll")
    entry = record.by_number(tx.db, tx.campaign.id, number, tx.viewer)
    if entry is None or not entry.secrecy:
        raise Refusal(f"There is no secret roll #{number} in this campaign. /history marks those that are secret.")
    record.reveal(tx.db, entry.id)
    saving.note(tx, "referee", "Revealed", f"#{number}")
    (revealed,) = record.by_ids(tx.db, [entry.id], EVERYONE)
    return revealed


def show(tx: CampaignTransaction, character_id: int) -> StoredCharacter:
    """Let the players see a non-player character, and all that is on record of them."""
    tx.require_referee("show a non-player character")
    stored = lookup.by_id(tx, character_id)
    if stored.hidden:
        stored.hidden = False
        characters.save(tx.db, stored)
        record.show_character(tx.db, stored.id)
        made = saving.entry(tx, Result("referee", "Shown", outcome="To the players"), stored)
        saving.undoable(tx, made, "showing the character", HideAgain(stored.id))
        saving.touch_cards_naming(tx, stored)
    return stored


def hide_again(tx: CampaignTransaction, character_id: int) -> StoredCharacter:
    """With all that is on record of them. What was posted in the channel meanwhile stays there."""
    stored = lookup.by_id(tx, character_id)
    if stored.user_id:
        raise Refusal("A player has them now, so the hand-over has to be taken back first.")
    stored.hidden = True
    characters.save(tx.db, stored)
    record.hide_character(tx.db, stored.id)
    saving.touch_cards_naming(tx, stored)
    return stored
