"""A month that closes by itself. What is due is read and marked in one change, so nothing is done twice."""

from typing import Literal

from data.actions import board, months
from data.actions.board import Board
from data.models import Entry, Errand
from data.scope import deadlines, saving
from data.scope.transaction import CampaignTransaction
from data.store.connections import Pieces
from data.store.sql import deadlines as rows
from data.store.sql import months as month_rows
from engine.errors import Refusal

Done = Literal["nothing", "reminder", "close"]


def open_month(tx: CampaignTransaction, services: str | list[str], number: int | None, wait: int) -> Board:
    tx.require_referee("open a month")
    if month := board.current(tx):
        raise Refusal(f"Month {month.number} is already open. To set its deadline, give /month open only closes.")
    months.open_month(tx, services, number)
    return set_for_open_month(tx, wait)


def set_for_open_month(tx: CampaignTransaction, wait: int) -> Board:
    tx.require_referee("set a deadline")
    month = board.require_open(tx)
    deadlines.start(tx, month, wait)
    return board.of_month(tx, month)


def pending(tx: CampaignTransaction) -> Errand | None:
    return rows.pending(tx.db, tx.campaign.id)


def attend(tx: CampaignTransaction, month_id: int) -> Pieces[Done]:
    """Close the month if its time is up or everyone has rolled. Otherwise see whether the reminder is due."""
    deadline, now = rows.of_month(tx.db, month_id), tx.caller.now
    if deadline is None or deadline.due_at is None:
        return "nothing"
    month = board.require_open(tx, month_id)
    present, _ = board.present_and_away(tx, month)
    everyone_has_rolled = not present and bool(month_rows.checks(tx.db, month_id))
    done: Done
    if now >= deadline.closes_at or everyone_has_rolled:
        cause = "at the deadline" if now >= deadline.closes_at else "ahead of the deadline, once everyone had rolled"
        yield from months.roll_and_close(tx, month, cause)
        deadline.due_at, done = None, "close"
    elif now >= deadline.due_at:
        deadline.due_at, done = deadline.closes_at, "reminder"
    else:
        return "nothing"
    rows.save(tx.db, tx.campaign.id, deadline)
    return done


def to_remind(tx: CampaignTransaction, month_id: int) -> tuple[Board, list[int]] | None:
    """The board and the players who owe a check, unless the deadline has been settled by now."""
    month = board.current(tx)
    if month is None or month.id != month_id or not rows.of_month(tx.db, month_id):
        return None
    return board.of_month(tx, month), board.players_to_remind(tx, month)


def recap_to_show(tx: CampaignTransaction, month_id: int) -> Board | None:
    number = rows.month_of_recap(tx.db, month_id)
    return board.numbered(tx, number) if number else None


def adopt(tx: CampaignTransaction) -> Entry | None:
    """An imported deadline moves to the caller's channel. One that has passed must not roll for everyone at once."""
    month = board.current(tx)
    deadline = rows.of_month(tx.db, month.id) if month else None
    rows.delete_all(tx.db, tx.campaign.id)
    if month is None or deadline is None:
        return None
    if deadline.closes_at <= tx.caller.now:
        return saving.note(
            tx, "referee", "Deadline", f"The deadline for month {month.number} had passed, and is dropped"
        )
    deadline.channel_id = tx.caller.channel_id
    deadline.due_at = min(deadline.due_at or deadline.closes_at, deadline.closes_at)
    rows.save(tx.db, tx.campaign.id, deadline)
    return None
