"""Deadlines of months."""

from msgspec.structs import astuple

from data.models import Deadline, Errand
from data.store.sql import Db

_IN_SIGHT = "deadlines CROSS JOIN campaigns ON campaigns.id = campaign_id WHERE guild_id IS NOT NULL"
_ERRANDS = f"SELECT guild_id, campaign_id, channel_id, month_id, closes_at FROM {_IN_SIGHT}"


def of_month(db: Db, month_id: int) -> Deadline | None:
    query = "SELECT month_id, channel_id, closes_at, due_at FROM deadlines WHERE month_id = ?"
    row = db.execute(query, (month_id,)).fetchone()
    return Deadline(*row) if row else None


def save(db: Db, campaign_id: int, deadline: Deadline) -> None:
    query = "INSERT OR REPLACE INTO deadlines (campaign_id, month_id, channel_id, closes_at, due_at) VALUES (?,?,?,?,?)"
    db.execute(query, (campaign_id, *astuple(deadline)))


def delete(db: Db, month_id: int) -> None:
    db.execute("DELETE FROM deadlines WHERE month_id = ?", (month_id,))


def pending(db: Db, campaign_id: int) -> Errand | None:
    """That of the campaign's open month."""
    row = db.execute(f"{_ERRANDS} AND campaign_id = ? AND +due_at IS NOT NULL", (campaign_id,)).fetchone()
    return Errand(*row) if row else None


def all_pending(db: Db) -> list[Errand]:
    return [Errand(*row) for row in db.execute(f"{_ERRANDS} AND due_at IS NOT NULL")]


def due(db: Db, now: int, limit: int) -> list[Errand]:
    return [Errand(*row) for row in db.execute(f"{_ERRANDS} AND due_at <= ? ORDER BY due_at LIMIT ?", (now, limit))]


def next_due(db: Db) -> int | None:
    row = db.execute(f"SELECT due_at FROM {_IN_SIGHT} AND due_at IS NOT NULL ORDER BY due_at LIMIT 1").fetchone()
    return row[0] if row else None


def put_off(db: Db, month_id: int, until: int) -> None:
    db.execute("UPDATE deadlines SET due_at = ? WHERE month_id = ? AND due_at IS NOT NULL", (until, month_id))


def with_recaps_to_show(db: Db) -> list[Errand]:
    return [Errand(*row) for row in db.execute(f"{_ERRANDS} AND due_at IS NULL")]


def month_of_recap(db: Db, month_id: int) -> int | None:
    """The month's number, if its recap has yet to be shown."""
    query = "SELECT number FROM deadlines JOIN months ON id = month_id WHERE month_id = ? AND due_at IS NULL"
    row = db.execute(query, (month_id,)).fetchone()
    return row[0] if row else None


def note_recap_shown(db: Db, month_id: int) -> None:
    db.execute("DELETE FROM deadlines WHERE month_id = ? AND due_at IS NULL", (month_id,))


def delete_all(db: Db, campaign_id: int) -> None:
    db.execute("DELETE FROM deadlines WHERE campaign_id = ?", (campaign_id,))
