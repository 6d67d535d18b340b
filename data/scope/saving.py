"""The one path for a change: the sheet, what undoes it, and the entries on the record."""

from collections.abc import Sequence

from data.models import Account, Entry, Secrecy, StoredCharacter, Subject
from data.reversals import RestoreOwner, RestoreSheet, Reversal
from data.scope import lookup
from data.scope.transaction import CampaignTransaction
from data.store.sql import attendance, cards, changes, characters, fights, record
from data.store.sql.attendance import Bookmark
from engine.campaign.holdings import moved_between, opening_balance
from engine.core import patches
from engine.core.character import BIRTHDAY, MONTH, Chapter, Character
from engine.core.turn import Outcome
from engine.dice.rolls import Result
from engine.errors import Refusal

CHARACTERS_PER_PLAYER = 200
CHARACTERS_PER_CAMPAIGN = 5000


# Characters


def require_room_with(tx: CampaignTransaction, user_id: int | None) -> None:
    if user_id and characters.count(tx.db, tx.campaign.id, user_id=user_id) >= CHARACTERS_PER_PLAYER:
        raise Refusal(f"A player can have {CHARACTERS_PER_PLAYER} characters in a campaign. Start a new campaign.")


def require_room(tx: CampaignTransaction, user_id: int | None) -> None:
    require_room_with(tx, user_id)
    if characters.count(tx.db, tx.campaign.id) >= CHARACTERS_PER_CAMPAIGN:
        raise Refusal(f"A campaign can have {CHARACTERS_PER_CAMPAIGN:,} characters. Start a new campaign.")


def add_character(tx: CampaignTransaction, outcome: Outcome, user_id: int | None) -> StoredCharacter:
    """A player's new character becomes their active one. A non-player character starts hidden."""
    new = StoredCharacter(
        id=0,
        campaign_id=tx.campaign.id,
        user_id=user_id,
        used=0,
        version=1,
        standing_goal=None,
        character=outcome.character,
        hidden=not user_id,
        maker_id=user_id,
    )
    stored = lookup.aged(tx, new)
    if user_id:
        watch_lineup(tx, user_id)
        stored.used = characters.latest_use(tx.db, tx.campaign.id, user_id) + 1
    characters.add(tx.db, stored)
    _file_outcome(tx, stored, outcome)
    if stored.character.cash and not outcome.chapters:
        log(tx, [entry(tx, opening_balance(stored.character.cash, tx.game.pack.currency), stored)])
    return stored


def use(tx: CampaignTransaction, stored: StoredCharacter) -> None:
    """Make this the character that its player used last."""
    assert stored.user_id is not None
    latest = characters.latest_use(tx.db, tx.campaign.id, stored.user_id)
    if stored.used < latest:
        watch_lineup(tx, stored.user_id)
        stored.used = latest + 1
        characters.save(tx.db, stored)


def hand_over(tx: CampaignTransaction, stored: StoredCharacter, owner: RestoreOwner) -> None:
    watch_lineup(tx, stored.user_id)
    watch_lineup(tx, owner.user_id)
    _touch_cards_awaiting(tx, stored)
    stored.user_id, stored.used, stored.standing_goal = owner.user_id, owner.used, owner.standing_goal
    stored.hireling = owner.hireling
    stored.version += 1
    characters.save(tx.db, stored)


def watch_lineup(tx: CampaignTransaction, user_id: int | None) -> None:
    """Call this before anything that could change whom a player's commands act on."""
    if user_id and user_id not in tx.lineups:
        tx.lineups[user_id] = characters.lineup(tx.db, tx.campaign.id, user_id)
        tx.touch_month()


def commit(
    tx: CampaignTransaction, stored: StoredCharacter, outcome: Outcome, description: str, *, text: str | None = None,
    asks_first: bool = False,
) -> int:  # fmt: skip
    """Save the new sheet and its rolls as one change that a referee can undo, and return the change's id."""
    reversal = way_back(stored, outcome.character)
    change_id = changes.add(tx.db, tx.campaign.id, description, [reversal], asks_first)
    replace_sheet(tx, stored, outcome.character)
    _file_outcome(tx, stored, outcome, change_id, text)
    return change_id


def way_back(stored: StoredCharacter, after: Character) -> RestoreSheet:
    """From a sheet that is about to replace the stored one."""
    before = stored.character
    return RestoreSheet(
        stored.id,
        patches.between(after, before),
        moved_between(before, after),
        old_name=None if after.name == before.name else before.name,
        old_portrait=None if after.portrait == before.portrait else before.portrait,
    )


def replace_sheet(tx: CampaignTransaction, stored: StoredCharacter, character: Character) -> None:
    before = stored.character
    if character.status != before.status:
        watch_lineup(tx, stored.user_id)
    leaves_or_returns = character.status != before.status and before.status != "in_career"
    if leaves_or_returns or character.name != before.name:
        touch_cards_naming(tx, stored)
    is_in_the_making = before.status == character.status == "in_career"
    if not is_in_the_making and (fight_id := fights.under_way_with(tx.db, tx.campaign.id, stored.id)):
        tx.touched.add(Subject("fight", fight_id))
    for occasion in {step.occasion for step in before.agenda} ^ {step.occasion for step in character.agenda}:
        if occasion:
            _touch_month_of(tx, occasion)
    stored.character = character
    stored.version += 1
    characters.save(tx.db, lookup.aged(tx, stored))


def _touch_month_of(tx: CampaignTransaction, chapter: Chapter) -> None:
    """A birthday opens its month, so it is the summary of the one before that tells of it."""
    tx.touch_month(chapter.month - 1 if chapter.kind == BIRTHDAY else chapter.month)


def _touch_cards_awaiting(tx: CampaignTransaction, stored: StoredCharacter) -> None:
    """Recaps do not say who plays whom, and a long campaign has a great many of them."""
    tx.touch_month()
    naming = cards.naming(tx.db, tx.campaign.id, stored.id)
    tx.touched.update(subject for subject in naming if subject.kind in ("request", "fight"))


def touch_cards_naming(tx: CampaignTransaction, stored: StoredCharacter) -> None:
    tx.touch_month()
    tx.touched.update(cards.naming(tx.db, tx.campaign.id, stored.id))


# The record


def entry(tx: CampaignTransaction, result: Result, about: Account | None = None, text: str | None = None) -> Entry:
    """An entry by the caller. Whatever is about a hidden character is hidden too."""
    state = tx.campaign.state
    made = Entry(result, tx.caller.now, tx.caller.member_id, month=state.month, text=text, date=state.date)
    if about:
        made.character_id, made.character_name = about.id, about.holder.name
        made.secrecy = Secrecy.UNSHOWN if about.hidden else Secrecy.PUBLIC
    return made


def log(tx: CampaignTransaction, entries: Sequence[Entry], change_id: int | None = None) -> None:
    """Put entries on the record."""
    record.add(tx.db, tx.campaign.id, entries, change_id)
    tx.written += entries
    for made in entries:
        if made.month < tx.campaign.state.month:  # That month's recap may tell of it.
            tx.touch_month(made.month)
    come_back(tx)


def note_attendance(tx: CampaignTransaction) -> None:
    """Whoever has just acted has followed the campaign this far. Whoever was given a character follows it from here."""
    if not tx.written:
        return
    campaign_id, date = tx.campaign.id, tx.campaign.state.date
    if tx.lineups:
        attendance.start_following(tx.db, campaign_id, tx.lineups, Bookmark(tx.written[0].id - 1, date))
    if tx.caller.member_id:
        attendance.move_bookmark(tx.db, campaign_id, tx.caller.member_id, Bookmark(tx.written[-1].id, date))


def come_back(tx: CampaignTransaction) -> None:
    """Whoever plays is no longer away."""
    if tx.caller.user_id in tx.campaign.state.away:
        tx.campaign.state.away.remove(tx.caller.user_id)
        tx.save_campaign()
        tx.touch_month()


def void(tx: CampaignTransaction, entries: Sequence[Entry], reason: str) -> None:
    """The entries stay on record, marked void, and the changes that made them are gone."""
    entry_ids = [made.id for made in entries]
    record.void(tx.db, entry_ids, tx.caller.member_id, reason)
    changes.delete_those_of(tx.db, entry_ids)
    for made in entries:
        tx.touch_month(made.month)


def note(
    tx: CampaignTransaction, kind: str, label: str, outcome: str, about: Account | None = None,
    reason: str | None = None,
) -> Entry:  # fmt: skip
    """Put something that was done without dice on record."""
    made = entry(tx, Result(kind, label, (), outcome=outcome), about, reason)
    log(tx, [made])
    return made


def log_change(
    tx: CampaignTransaction, entries: Sequence[Entry], description: str, reversals: Sequence[Reversal]
) -> int:
    """Put entries on record as one change that a referee can take back, and return the change's id."""
    change_id = changes.add(tx.db, tx.campaign.id, description, reversals)
    log(tx, entries, change_id)
    return change_id


def undoable(tx: CampaignTransaction, made: Entry, description: str, *reversals: Reversal) -> Entry:
    """The same for one entry, which is returned."""
    log_change(tx, [made], description, reversals)
    return made


def _file_outcome(
    tx: CampaignTransaction, stored: StoredCharacter, outcome: Outcome, change_id: int | None = None,
    text: str | None = None,
) -> None:  # fmt: skip
    entries = []
    for part in outcome.chapters:
        chapter = part.chapter
        if chapter.month:
            _touch_month_of(tx, chapter)
        for result in part.results:
            made = entry(tx, result, stored, text)
            made.chapter, made.month = chapter, chapter.month or made.month
            if chapter == Chapter(MONTH, tx.campaign.state.month):
                made.date = tx.campaign.state.time.date_in_month
            if result.kind not in ("referee", "wound", "character"):
                made.user_id = stored.user_id  # The dice are the player's, whoever threw them.
            entries.append(made)
    log(tx, entries, change_id)
