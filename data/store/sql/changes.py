"""The changes that a referee can undo."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from data.reversals import Reversal, Undoable
from data.store.sql import Db, insert, to_json

_IN_COLUMNS = ("character_id", "user_id", "old_name", "old_portrait")
_COLUMNS = ", ".join(["reversal", *_IN_COLUMNS])
_MADE_THEM = "SELECT change_id FROM record WHERE id IN (SELECT value FROM json_each(?))"


class ListedChange(msgspec.Struct):
    id: int
    description: str
    holder: str | None
    """The name of the character or purse that it is mainly about."""
    first_entry_id: int | None
    """Apart from the dice of a sum."""


def add(db: Db, campaign_id: int, description: str, reversals: Sequence[Reversal], asks_first: bool = False) -> int:
    query = "INSERT INTO changes (campaign_id, description, asks_first) VALUES (?, ?, ?)"
    change_id = insert(db, query, (campaign_id, description, asks_first))
    rows = [(change_id, *_row(reversal)) for reversal in reversals]
    db.executemany(f"INSERT INTO reversals (change_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", rows)
    return change_id


def _row(reversal: Reversal) -> tuple[object, ...]:
    fields = msgspec.to_builtins(reversal)
    columns = [fields.pop(name, None) for name in _IN_COLUMNS]
    return to_json(fields), *columns


def _reversal(stored: str, *columns: object) -> Reversal:
    fields = msgspec.json.decode(stored) | dict(zip(_IN_COLUMNS, columns, strict=True))
    reversal: Reversal = msgspec.convert(fields, Reversal)
    return reversal


def get(db: Db, campaign_id: int, change_id: int) -> Undoable | None:
    query = "SELECT description, asks_first, one_sided FROM changes WHERE campaign_id = ? AND id = ?"
    row = db.execute(query, (campaign_id, change_id)).fetchone()
    if row is None:
        return None
    rows = db.execute(f"SELECT {_COLUMNS} FROM reversals WHERE change_id = ? ORDER BY rowid", (change_id,))
    description, asks_first, one_sided = row
    reversals = [_reversal(*columns) for columns in rows]
    return Undoable(change_id, description, asks_first=bool(asks_first), one_sided=bool(one_sided), reversals=reversals)


def latest(db: Db, campaign_id: int, character_id: int | None, limit: int) -> list[int]:
    """Newest first."""
    if character_id is None:
        rows = db.execute("SELECT id FROM changes WHERE campaign_id = ? ORDER BY id DESC LIMIT ?", (campaign_id, limit))
    else:
        query = "SELECT change_id FROM reversals WHERE character_id = ? ORDER BY change_id DESC LIMIT ?"
        rows = db.execute(query, (character_id, limit))
    return [change_id for (change_id,) in rows]


def that_made(db: Db, entry_ids: Sequence[int]) -> list[int]:
    return [change_id for (change_id,) in db.execute(_MADE_THEM, (to_json(entry_ids),)) if change_id]


def listed(db: Db, ids: Sequence[int]) -> list[ListedChange]:
    """Those that can still be undone, newest first."""
    rows = db.execute(
        """SELECT id, description,
            (SELECT name FROM characters WHERE id = (
                SELECT character_id FROM reversals WHERE change_id = changes.id ORDER BY rowid LIMIT 1)),
            (SELECT min(id) FROM record WHERE change_id = changes.id AND +kind != 'free')
        FROM changes WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id DESC""",
        (to_json(ids),),
    )
    return [ListedChange(*row) for row in rows]


def later_of_kind(db: Db, character_id: int, change_id: int, tag: str) -> ListedChange | None:
    """The latest change since this one that has a reversal of this kind for the holder."""
    return _later(db, character_id, change_id, "json_extract(reversal, '$.type') = ?", tag)


def later_parting_with(db: Db, holder_id: int, change_id: int, item: str) -> ListedChange | None:
    """The latest change since this one in which the holder parted with some of an item that was paid for."""
    parted = """EXISTS (SELECT 1 FROM json_each(reversal, '$.moved.bought')
        WHERE key = ? AND json_extract(value, '$.count') < 0)"""
    return _later(db, holder_id, change_id, parted, item)


def forget_cost_since(db: Db, holder_id: int, change_id: int, item: str) -> None:
    """So that undoing one of the holder's later changes does not bring back a cost that has been forgotten."""
    query = """UPDATE reversals SET reversal = json_patch(reversal, ?)
        WHERE character_id = ? AND change_id > ? AND json_type(reversal, '$.moved.bought') IS NOT NULL"""
    db.execute(query, (to_json({"moved": {"bought": {item: None}}}), holder_id, change_id))


def _later(db: Db, holder_id: int, change_id: int, condition: str, value: str) -> ListedChange | None:
    query = f"""SELECT change_id FROM reversals WHERE character_id = ? AND change_id > ? AND {condition}
        ORDER BY change_id DESC LIMIT 1"""
    row = db.execute(query, (holder_id, change_id, value)).fetchone()
    return listed(db, row)[0] if row else None


def date_was_set_since(db: Db, campaign_id: int, change_id: int) -> bool:
    query = """SELECT 1 FROM changes JOIN reversals ON change_id = id
        WHERE campaign_id = ? AND id > ? AND +character_id IS NULL AND json_extract(reversal, '$.was_set')"""
    return db.execute(query, (campaign_id, change_id)).fetchone() is not None


def delete(db: Db, change_id: int) -> None:
    db.execute("DELETE FROM changes WHERE id = ?", (change_id,))


def delete_those_of(db: Db, entry_ids: Sequence[int]) -> None:
    """The changes that made these entries."""
    db.execute(f"DELETE FROM changes WHERE id IN ({_MADE_THEM})", (to_json(entry_ids),))


def delete_edits(db: Db, character_id: int, kept_in: Literal["old_name", "old_portrait"]) -> None:
    """A referee's edits of a name or a portrait, once it has been set afresh. Undoing one would overwrite that."""
    edits = f"SELECT change_id FROM reversals WHERE character_id = ? AND {kept_in} IS NOT NULL"
    db.execute(f"DELETE FROM changes WHERE id IN ({edits})", (character_id,))


def forget_some_of(db: Db, character_id: int, limit: int) -> bool:
    """Take a character out of a piece of their changes, and say whether there may be more."""
    query = """DELETE FROM reversals
        WHERE rowid IN (SELECT rowid FROM reversals WHERE character_id = ? LIMIT ?) RETURNING change_id"""
    ids = db.execute(query, (character_id, limit)).fetchall()
    db.executemany(
        "DELETE FROM changes WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM reversals WHERE change_id = ?1)", ids
    )
    db.executemany("UPDATE changes SET one_sided = 1 WHERE id = ?", ids)
    return bool(ids)
