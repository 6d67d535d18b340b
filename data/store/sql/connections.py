"""Connections between characters."""

from typing import Annotated

from msgspec import Meta, Struct

from data.models import Id
from data.store.sql import Db, insert
from engine.campaign.connections import Connection
from engine.words.matching import NAME_LIMIT
from engine.words.typed import LABEL_LIMIT


class ConnectionRow(Struct, forbid_unknown_fields=True):
    id: Id
    from_id: Id
    to_id: Id
    user_id: Id | None
    how: Annotated[str, Meta(max_length=LABEL_LIMIT, pattern=r"^[^\n\r]+\Z")] | None
    career: Annotated[str, Meta(max_length=NAME_LIMIT, pattern=r"^[^\n\r]+\Z")] | None

    def __post_init__(self) -> None:
        if self.from_id == self.to_id:
            raise ValueError("a character is connected to themselves")


def add(db: Db, campaign_id: int, row: ConnectionRow) -> int:
    query = "INSERT INTO connections (campaign_id, from_id, to_id, user_id, how, career) VALUES (?, ?, ?, ?, ?, ?)"
    return insert(db, query, (campaign_id, row.from_id, row.to_id, row.user_id, row.how, row.career))


def delete(db: Db, connection_id: int) -> None:
    db.execute("DELETE FROM connections WHERE id = ?", (connection_id,))


def sides(db: Db, campaign_id: int, connection_id: int) -> tuple[int, int] | None:
    query = "SELECT from_id, to_id FROM connections WHERE campaign_id = ? AND id = ?"
    found: tuple[int, int] | None = db.execute(query, (campaign_id, connection_id)).fetchone()
    return found


def of(db: Db, character_id: int) -> dict[int, Connection]:
    """By the other character's id, the oldest first. One who is hidden from the players is left out.

    So is a shared career that an undo or an edit has since taken off either sheet.
    """
    rows = db.execute(
        """SELECT other.id, other.name, how, (
            SELECT served.key FROM characters AS side, json_each(side.sheet, '$.served') AS served
            WHERE side.id IN (from_id, to_id) AND served.key = career GROUP BY served.key HAVING count(*) = 2
        )
        FROM connections JOIN characters AS other ON other.id = iif(from_id = ?1, to_id, from_id)
        WHERE (from_id = ?1 OR to_id = ?1) AND NOT other.hidden ORDER BY connections.id""",
        (character_id,),
    )
    return {other_id: Connection(name, how, career) for other_id, name, how, career in rows}


def latest_at_the_table(db: Db, campaign_id: int, limit: int) -> list[int]:
    """The living characters of players, the newest first."""
    query = """SELECT id FROM characters
        WHERE campaign_id = ? AND status IN ('in_career', 'in_play') AND user_id > 0 ORDER BY id DESC LIMIT ?"""
    return [character_id for (character_id,) in db.execute(query, (campaign_id, limit))]
