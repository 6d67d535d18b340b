"""A referee taking back a change. Its entries stay on record, marked void."""

from typing import assert_never

from msgspec import Struct, structs

from data.actions import dates, foes, payday, referee, reopening, settings, undo_list
from data.actions.dates import Today
from data.actions.progress import Progress, progress
from data.actions.purses import require_no_namesake, require_unused, restore_notes
from data.actions.recap import CLOSE
from data.actions.reopening import Reopened
from data.models import Account, Entry, Filter, Secrecy, StoredCharacter, Subject
from data.models.record import UNNAMED_PAYMENT
from data.reversals import (
    Disconnect,
    HideAgain,
    MoveBack,
    RestoreDeadline,
    RestoreFighter,
    RestoreMoment,
    RestoreNotes,
    RestoreOwner,
    RestorePayment,
    RestorePurse,
    RestoreSettings,
    RestoreSheet,
    Reversal,
    TimeBack,
    Undoable,
)
from data.scope import accounts, announcements, deadlines, fighting, lookup, naming, questions, regulars, saving
from data.scope.questions import Asked
from data.scope.regulars import Regular, Revived
from data.scope.transaction import CampaignTransaction
from data.store.connections import Pieces
from data.store.sql import changes, characters, connections, history, payments, purses, record
from data.store.sql.changes import ListedChange
from engine.campaign import fight, holdings
from engine.campaign.month import CHECK
from engine.core import patches
from engine.core.character import Character
from engine.core.differences import differences
from engine.core.pack import Pack
from engine.core.validation import can_continue
from engine.dice.rolls import Result
from engine.effects import Effect
from engine.errors import Refusal
from engine.words.grammar import listing, some_of
from engine.words.typed import LABEL_LIMIT, tidy

LATER_CHANGE = "A later change rests on it, and has to be taken back first"
_PASSED_OVER = ("character", "check", "reaction", "free", fight.KIND)
"""The kinds of entry that are about a character, but are no change of theirs: a rename, a throw, a part in a fight."""


class Undone(Struct):
    pack: Pack
    notes: list[Entry]
    """One for each character or purse that it touched, and one for the date. There is always at least one."""
    voided: list[Entry]
    made_up: list[Entry]
    """The birthdays and pensions missed by someone whom it has brought back into play."""
    revived: list[Revived]
    finished: list[Regular]
    """Those whose earlier terms leave nothing more to pay."""
    progress: Progress | None = None
    today: Today | None = None
    """If the date has moved."""
    closed_months: range = range(0)
    """For a monthly check, those that have closed since it was made, from its own on."""
    uncosted: dict[int | None, tuple[str, ...]] = {}
    """The items whose cost is no longer known, by their holder's id."""


class AskedToUndo(Struct):
    change_id: int
    reason: str


class Averaged(Struct):
    """An item of which some have gone at an average cost, which counted the change that is to be undone."""

    holder: str
    item: str
    gone_in: ListedChange


class UndoThis(Struct):
    what: str
    name: str | None
    rolls: int
    whole_career: bool
    passed_over: Entry | None
    """The last thing that the named character did, if that is not this change."""
    averaged: list[Averaged]


class _TakenBack(Struct):
    """What one reversal did."""

    account: Account | None = None
    effects: tuple[Effect, ...] = ()
    replaced: Character | None = None
    """The sheet that it replaced."""
    moved_the_date: bool = False
    uncosted: tuple[str, ...] = ()


def undo(
    tx: CampaignTransaction, name: str | None, picked: str | None, reason: str
) -> Pieces[Undone | Reopened | Asked[UndoThis]]:
    """It asks first about a whole career, a change that the referee may not mean, and one that loses a cost."""
    tx.require_referee("undo a change")
    reason = tidy(reason, "reason", LABEL_LIMIT)
    if picked is None and (of_a_foe := foes.last_change(tx, name)):
        return (yield from _undo(tx, of_a_foe, reason))
    account = None if name is None else accounts.by_name(tx, name)
    change = undo_list.picked(tx, picked) if picked is not None else _latest(tx, account)
    passed_over = _passed_over(tx, account) if account and picked is None else None
    moves_back = [reversal for reversal in change.reversals if isinstance(reversal, MoveBack)]
    averaged = [found for reversal in moves_back for found in _averaged(tx, change, reversal)]
    if (account or picked) and not (change.asks_first or passed_over or averaged):
        return (yield from _undo(tx, change, reason))
    entries = record.of_change(tx.db, change.id, tx.viewer)
    whose = next((entry.character_name for entry in entries), None)
    rolls = sum(bool(entry.result.number) for entry in entries)
    asked = questions.ask(tx, AskedToUndo(change.id, reason))
    undoing = UndoThis(
        change.description, whose, rolls, whole_career=change.asks_first, passed_over=passed_over, averaged=averaged
    )
    return Asked(asked.campaign_id, asked.id, undoing)


def _passed_over(tx: CampaignTransaction, account: Account) -> Entry | None:
    """An undo leaves an entry of its own, so a referee who goes further back is not asked again."""
    theirs = Filter(character_id=account.id)
    for latest in history.page(tx.db, tx.campaign.id, theirs, tx.viewer, history.IdRange(), limit=1).entries:
        if latest.result.kind in _PASSED_OVER and latest.void_reason is None and not latest.chapter:
            return latest
    return None


def _averaged(tx: CampaignTransaction, change: Undoable, reversal: MoveBack) -> list[Averaged]:
    account = accounts.by_id(tx, reversal.character_id)
    return [
        Averaged(account.holder.name, item, later)
        for item in holdings.averaged_in(account.holder, reversal.moved)
        if (later := changes.later_parting_with(tx.db, account.id, change.id, item))
    ]


def _latest(tx: CampaignTransaction, account: Account | None) -> Undoable:
    for change_id in changes.latest(tx.db, tx.campaign.id, account.id if account else None, 1):
        if change := changes.get(tx.db, tx.campaign.id, change_id):
            return change
    whose = account.holder.name if account else "This campaign"
    raise Refusal(f"{whose} has no change left to undo. /referee edit can change a sheet.")


def undo_as_asked(tx: CampaignTransaction, question_id: int) -> Pieces[Undone | Reopened]:
    tx.require_referee("undo a change")
    asked = questions.take(tx, AskedToUndo, question_id)
    change = changes.get(tx.db, tx.campaign.id, asked.change_id)
    if change is None:
        raise Refusal("That has been taken back already, so nothing was undone.")
    return (yield from _undo(tx, change, asked.reason))


def _undo(tx: CampaignTransaction, change: Undoable, reason: str) -> Pieces[Undone | Reopened]:
    voided = record.of_change(tx.db, change.id, tx.viewer)
    if voided and voided[0].result.kind == CLOSE:
        return (yield from reopening.reopen(tx, reason, voided[0].month))
    if any(entry.secrecy and entry.result.kind == payday.PAID for entry in voided):
        change.description = f"“{UNNAMED_PAYMENT} for month {voided[0].month}”"
    ran_before = payments.running(tx.db, tx.campaign.id)
    saving.void(tx, voided, reason)
    changes.delete(tx.db, change.id)
    tx.touched.update(Subject("gain", entry.id) for entry in voided if announcements.is_gain(entry))
    try:
        if change.one_sided and any(isinstance(reversal, MoveBack) for reversal in change.reversals):
            raise Refusal("Its other side has been forgotten.")
        taken_back = [_reverse(tx, change, reversal) for reversal in change.reversals]
    except Refusal as refusal:
        way = "The change option of /referee undo picks another, and /referee edit changes a sheet."
        raise Refusal(f"I cannot take back {change.description}, so nothing was undone. {refusal} {way}") from None
    touched = [taken for taken in taken_back if taken.account or taken.moved_the_date] or [_TakenBack()]
    notes = [_note(tx, change, taken, voided, reason) for taken in touched]
    saving.log(tx, notes)
    revived, finished = regulars.revived(tx, ran_before), regulars.finished(tx, ran_before)
    undone = Undone(tx.game.pack, notes, voided, made_up=[], revived=revived, finished=finished)
    for entry in voided:
        if entry.result.kind == CHECK:
            undone.closed_months = range(entry.month, tx.campaign.state.month)
    for taken in touched:
        if taken.account and taken.uncosted:
            undone.uncosted[taken.account.id] = taken.uncosted
        if taken.moved_the_date:
            undone.today = dates.today(tx)
        if taken.replaced and isinstance(taken.account, StoredCharacter):
            undone.made_up += payday.make_up_for_absence(tx, taken.account, taken.replaced)
            undone.progress = undone.progress or progress(tx, taken.account)
    return undone


def _note(tx: CampaignTransaction, change: Undoable, taken: _TakenBack, voided: list[Entry], reason: str) -> Entry:
    """In a ledger, the label is all that says what was undone."""
    account_id = taken.account.id if taken.account else None
    theirs = [entry for entry in voided if entry.character_id == account_id]
    booked = [entry for entry in theirs if entry.money or not (entry.chapter or entry.result.dice)]
    labels = list(dict.fromkeys(entry.result.label for entry in booked))
    label = f"Undo: {some_of(labels, 3)}" if labels and taken.effects else "Undo"
    said = f"Took back {change.description}{_numbers(voided)}"
    note = saving.entry(tx, Result("referee", label, outcome=said, effects=taken.effects), taken.account, reason)
    if not taken.account and voided and voided[0].secrecy:
        note.secrecy = Secrecy.BLIND
    return note


def _numbers(voided: list[Entry]) -> str:
    numbers = [f"#{entry.result.number}" for entry in voided if entry.result.number]
    if not numbers:
        return ""
    if len(numbers) <= 6:
        return f"; {listing(numbers)} void"
    return f"; {numbers[0]} to {numbers[-1]} void"


def _reverse(tx: CampaignTransaction, change: Undoable, reversal: Reversal) -> _TakenBack:
    match reversal:
        case RestoreSheet():
            return _restore_sheet(tx, change, reversal)
        case MoveBack():
            return _move_back(tx, change, reversal)
        case RestoreOwner():
            _require_latest(tx, change, reversal.character_id, "owner")
            stored = lookup.by_id(tx, reversal.character_id)
            saving.hand_over(tx, stored, reversal)
            naming.require_apart(tx, stored)
            return _TakenBack(stored)
        case RestorePurse():
            purse = accounts.by_id(tx, reversal.character_id)
            require_unused(tx, purse)
            if not reversal.removed:
                require_no_namesake(tx, purse.holder.name)
            purses.set_removed(tx.db, purse.id, reversal.removed)
            return _TakenBack(purse)
        case RestoreNotes():
            return _TakenBack(restore_notes(tx, reversal))
        case RestorePayment():
            _restore_payment(tx, reversal)
            return _TakenBack(accounts.by_id(tx, reversal.character_id))
        case Disconnect():
            return _disconnect(tx, change, reversal)
        case RestoreSettings():
            settings.restore_settings(tx, reversal)
            return _TakenBack()
        case RestoreDeadline():
            deadlines.restore(tx, reversal)
            return _TakenBack()
        case TimeBack():
            dates.turn_back(tx, change.id, reversal)
            return _TakenBack(moved_the_date=True)
        case HideAgain():
            return _TakenBack(referee.hide_again(tx, reversal.character_id))
        case RestoreMoment():
            fighting.restore_moment(tx, reversal)
            return _TakenBack()
        case RestoreFighter():
            fighting.restore_fighter(tx, reversal)
            return _TakenBack()
        case _:
            assert_never(reversal)


def _require_latest(tx: CampaignTransaction, change: Undoable, character_id: int, tag: str) -> None:
    if later := changes.later_of_kind(tx.db, character_id, change.id, tag):
        raise Refusal(f"{LATER_CHANGE}: {later.description} ({later.holder}, change {later.id}).")


def _restore_payment(tx: CampaignTransaction, reversal: RestorePayment) -> None:
    before, payment = reversal.before, payments.get(tx.db, tx.campaign.id, reversal.payment_id)
    if payment is None or payment.terms != reversal.after:
        raise Refusal(f"{LATER_CHANGE}.")
    if before is None:
        payments.save(tx.db, structs.replace(payment, ended=True))
        return
    for side in regulars.with_sides(tx, before).sides:
        accounts.require_open(side)
    payments.save(tx.db, structs.replace(before, id=payment.id))


def _disconnect(tx: CampaignTransaction, change: Undoable, reversal: Disconnect) -> _TakenBack:
    """A character whose sheet the change also touched is noted there, and not twice."""
    connections.delete(tx.db, reversal.connection_id)
    tx.touched.add(Subject("connection", reversal.connection_id))
    restored = [other.character_id for other in change.reversals if isinstance(other, RestoreSheet)]
    return _TakenBack(None if reversal.character_id in restored else lookup.by_id(tx, reversal.character_id))


def _move_back(tx: CampaignTransaction, change: Undoable, reversal: MoveBack) -> _TakenBack:
    account = accounts.by_id(tx, reversal.character_id)
    accounts.require_open(account)
    uncosted = tuple(averaged.item for averaged in _averaged(tx, change, reversal))
    effects = holdings.move_back(tx.game.pack, account.holder, reversal.moved)
    for item in uncosted:
        holdings.forget_cost(account.holder, item)
        changes.forget_cost_since(tx.db, account.id, change.id, item)
    characters.save_holdings(tx.db, account.id, account.holder)
    return _TakenBack(account, effects, uncosted=uncosted)


def _restore_sheet(tx: CampaignTransaction, change: Undoable, reversal: RestoreSheet) -> _TakenBack:
    _require_latest(tx, change, reversal.character_id, "sheet")
    stored = lookup.by_id(tx, reversal.character_id)
    now = stored.character
    earlier = patches.apply(reversal.patch, now)
    if earlier.status == "in_career" and stored.user_id is None:
        raise Refusal("It would put a non-player character back in the making. Hand them to a player first.")
    if reversal.old_name is not None:
        earlier.name = reversal.old_name
    if reversal.old_portrait is not None:
        earlier.portrait = reversal.old_portrait
    holdings.move_back(tx.game.pack, earlier, reversal.moved)
    if not can_continue(tx.game_for(earlier), earlier):
        raise Refusal("The rules have changed, and that step could not be taken again.")
    saving.replace_sheet(tx, stored, earlier)
    naming.require_still_apart(tx, stored, was=now)
    return _TakenBack(stored, differences(tx.game.pack, now, earlier), replaced=now)
