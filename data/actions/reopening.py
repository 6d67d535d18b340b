"""Undoing the close of a month: its payday, its birthdays, its lapses and the date that it moved."""

from collections import Counter

from msgspec import Struct

from data.actions import board, dates, months
from data.actions.board import Board
from data.actions.payday import PAID, UNPAID
from data.actions.recap import CLOSE, LAPSE
from data.models import Entry, Month, SettledPayment, Subject
from data.scope import accounts, deadlines, regulars, saving
from data.scope.regulars import Revived
from data.scope.transaction import CampaignTransaction
from data.store.connections import Pieces, for_each
from data.store.sql import cards, characters, payments, record
from data.store.sql import months as month_rows
from engine.campaign import holdings
from engine.campaign.calendar import Date
from engine.core.character import BIRTHDAY, Chapter
from engine.dice.rolls import Result
from engine.errors import Refusal

REASON = "Month reopened"


class Reopened(Struct):
    board: Board
    date_was: Date
    date: Date
    refunds: list[Entry]
    """One for each side of each payment."""
    birthdays: list[Entry]
    """Those that are to come again."""
    aged: list[Entry]
    """Birthdays that stay, since their aging has been thrown."""
    some_paid_for_good: bool
    revived: list[Revived]


def reopen(tx: CampaignTransaction, reason: str = REASON, number: int | None = None) -> Pieces[Reopened]:
    """The month opens only with the last piece, so that a reopening which stops part-way can be made again."""
    tx.require_referee("reopen a month")
    db, campaign_id, before = tx.db, tx.campaign.id, tx.campaign.state.time
    month = _last_closed(tx, number)
    settled = payments.settled(db, campaign_id, month.number, month.number)
    ran_before = payments.running(db, campaign_id)
    refunds = yield from _take_back_payday(tx, month, settled, reason)

    closing = record.standing_in_month(db, campaign_id, month.number, CLOSE, LAPSE, UNPAID, BIRTHDAY)
    saving.void(tx, closing, reason)
    _leave_a_summary_of_downtime(tx, month)
    deadlines.settle(tx, month)
    month.is_open = True
    months.set_services(tx, month, month.state.picked)
    dates.move_to(tx, before.reopened(month.time_at_close))
    saving.note(tx, "referee", REASON, f"Month {month.number}", reason=None if reason == REASON else reason)

    older = [entry.character_id for entry in closing if entry.result.kind == BIRTHDAY and entry.character_id]
    thrown = {entry.character_id for entry in record.in_chapters(db, older, [Chapter(BIRTHDAY, month.number + 1)])}
    public = [entry for entry in closing if entry.result.kind == BIRTHDAY and not entry.secrecy]
    return Reopened(
        board=board.status(tx),
        date_was=before.date,
        date=tx.campaign.state.date,
        refunds=refunds,
        birthdays=[entry for entry in public if entry.character_id not in thrown],
        aged=[entry for entry in public if entry.character_id in thrown],
        some_paid_for_good=bool(settled),
        revived=regulars.revived(tx, ran_before),
    )


def _last_closed(tx: CampaignTransaction, number: int | None) -> Month:
    if now_open := board.current(tx):
        raise Refusal(
            f"Month {now_open.number} is already open. To go back to the one before, use /month cancel first."
        )
    month = month_rows.numbered(tx.db, tx.campaign.id, tx.campaign.state.month - 1)
    if month is None:
        raise Refusal("No month has been closed yet. /month open starts the first.")
    if number not in (None, month.number):
        raise Refusal(f"Month {month.number} has been closed since, and has to be reopened first, with /month reopen.")
    return month


def _take_back_payday(
    tx: CampaignTransaction, month: Month, settled: list[SettledPayment], reason: str
) -> Pieces[list[Entry]]:
    """Both sides of every transfer go back in the first piece. It may overdraw, as payday may."""
    paid = _without(record.standing_in_month(tx.db, tx.campaign.id, month.number, PAID), settled)
    first_at_once = [entry for entry in paid if entry.other_id or entry.payment_id]
    pensions = [entry for entry in paid if not (entry.other_id or entry.payment_id)]
    refunds = [_refund(tx, entry, reason) for entry in first_at_once]

    def how_far(done: int) -> str:
        return (
            f"Month {month.number} is still closed: its regular payments and {done:,} of its {len(pensions):,} "
            "pensions were taken back. /month reopen finishes it."
        )

    yield from for_each(pensions, lambda entry: refunds.append(_refund(tx, entry, reason)), how_far)
    return refunds


def _without(paid: list[Entry], settled: list[SettledPayment]) -> list[Entry]:
    staying = Counter((payment.holder_id, payment.amount) for payment in settled)
    others = []
    for entry in paid:
        side = (entry.character_id, entry.money.amount if entry.money else 0)
        if entry.other_id is None and staying[side]:
            staying[side] -= 1
        else:
            others.append(entry)
    return others


def _refund(tx: CampaignTransaction, paid: Entry, reason: str) -> Entry:
    assert paid.character_id is not None
    assert paid.money is not None
    account = accounts.by_id(tx, paid.character_id)
    accounts.require_open(account)
    moved = holdings.move_money(tx.game.pack, account.holder, -paid.money.amount, may_overdraw=True)
    characters.save_holdings(tx.db, account.id, account.holder)
    saving.void(tx, [paid], reason)
    said = f"Took back “{paid.result.label} for month {paid.month}”"
    refund = saving.entry(tx, Result("referee", f"Undo: {paid.result.label}", outcome=said, effects=(moved,)), account)
    refund.text, refund.month, refund.secrecy = reason, paid.month, paid.secrecy
    saving.log(tx, [refund])
    return refund


def _leave_a_summary_of_downtime(tx: CampaignTransaction, month: Month) -> None:
    """If this month ended a downtime, the cards that summed it up go on to sum up the months that stay closed."""
    first, last = month.first_and_last
    previous = month_rows.numbered(tx.db, tx.campaign.id, month.number - 1)
    if previous is None or not first < month.number == last:
        return
    previous.state.downtime = (first, previous.number)
    month_rows.save(tx.db, previous)
    for card in cards.showing(tx.db, tx.campaign.id, Subject("month", month.number)):
        cards.add(tx.db, tx.campaign.id, Subject("month", previous.number), card.channel_id, card.message_id)
    tx.touch_month(previous.number)
