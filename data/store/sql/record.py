"""The shared record, and the running totals that the database keeps from it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec

from data.models import EVERYONE, Entry, Secrecy, Viewer
from data.models.record import UNNAMED_PAYMENT
from data.store.sql import Db, insert, marks, to_json
from data.store.sql.bulk import Shape
from engine.campaign.calendar import Date
from engine.core.character import Chapter
from engine.dice.rolls import Result
from engine.text import search

LAST_ID = 2**63 - 1
_ENTRY = (
    "roll, at, user_id, character_id, month, chapter, secrecy, text, skill, void_reason, void_by, link, other_id, "
    "date, payment_id"
)
_COLUMNS = f"campaign_id, change_id, number, kind, shape, natural_total, amount, words, {_ENTRY}"
SHAPE = Shape(
    "record",
    _COLUMNS.split(", "),
    {"campaign_id": "campaigns", "character_id": "characters", "other_id": "characters", "payment_id": "payments"},
)
_ADD = f"INSERT INTO record ({_COLUMNS}) VALUES ({marks(len(SHAPE.columns))})"
NAMES_A_SECRET_PAYMENT = f"""(CASE
    WHEN kind = 'unpaid' THEN EXISTS (
        SELECT 1 FROM payments JOIN characters AS side ON side.id IN (payer_id, payee_id)
        WHERE payments.campaign_id = record.campaign_id AND payments.name = json_extract(roll, '$.label')
        AND character_id IN (payer_id, payee_id) AND side.hidden)
    WHEN kind = 'payday' OR payment_id IS NOT NULL THEN EXISTS (SELECT 1 FROM characters WHERE id = other_id AND hidden)
    ELSE FALSE END AND secrecy = 0 AND json_extract(roll, '$.label') != '{UNNAMED_PAYMENT}')"""
"""An entry can have been written by format 2, or before its other side was hidden again."""
# A public entry never names a hidden character, not even a roll of theirs that has been revealed.
_SELECT = f"""SELECT {_ENTRY}, id, (SELECT name FROM characters WHERE id = character_id AND (secrecy OR NOT hidden)),
    (SELECT name FROM characters WHERE id = other_id AND NOT hidden), {NAMES_A_SECRET_PAYMENT} FROM record"""
_SECRECY = tuple(Secrecy)
_decode = msgspec.json.Decoder(Result).decode
_chapter = lru_cache(maxsize=1024)(msgspec.json.Decoder(Chapter).decode)
_date = lru_cache(maxsize=1024)(msgspec.json.Decoder(Date).decode)


def _entries(db: Db, where: str, values: Sequence[object], viewer: Viewer) -> Iterator[Entry]:
    for columns in db.execute(f"{_SELECT} {where}", values):
        entry = Entry(_decode(columns[0]), *columns[1:-1])
        if columns[-1]:
            entry.result.label = UNNAMED_PAYMENT
        entry.chapter = columns[5] and _chapter(columns[5])
        entry.secrecy = _SECRECY[entry.secrecy]
        entry.date = columns[13] and _date(columns[13])
        yield entry.seen_by(viewer.user_id, viewer.referee) if entry.secrecy else entry


@lru_cache(maxsize=1024)
def _stored(value: Chapter | Date | None) -> str | None:
    return to_json(value) if value else None


def _words(result: Result, text: str | None) -> str | None:
    keys = search.keys_of(result, text)
    return to_json(keys) if keys else None


def words_of_stored(result: str, text: str | None) -> str | None:
    return _words(_decode(result), text)


def row(entry: Entry, campaign_id: int = 0, change_id: int | None = None) -> tuple[Any, ...]:
    result = entry.result
    tallied = 1 <= len(result.dice) <= 3 and 2 <= result.sides <= 100
    shape = f"{len(result.dice)}d{result.sides}" if tallied else None
    money = entry.money if result.effects else None
    return (
        campaign_id, change_id, result.number or None, result.kind, shape,
        sum(result.dice), money and money.amount, _words(result, entry.text), to_json(result), entry.at, entry.user_id,
        entry.character_id, entry.month, _stored(entry.chapter), int(entry.secrecy), entry.text, entry.skill,
        entry.void_reason, entry.void_by, entry.link, entry.other_id, _stored(entry.date), entry.payment_id,
    )  # fmt: skip


def last_number(db: Db, campaign_id: int) -> int:
    return db.execute("SELECT max(number) FROM record WHERE campaign_id = ?", (campaign_id,)).fetchone()[0] or 0


def add(db: Db, campaign_id: int, entries: Sequence[Entry], change_id: int | None = None) -> None:
    """Append entries, giving each its id, and each roll the campaign's next number."""
    number = last_number(db, campaign_id)
    for entry in entries:
        if entry.result.dice:
            number += 1
            entry.result.number = number
        entry.id = insert(db, _ADD, row(entry, campaign_id, change_id))


def add_to_change(db: Db, entry_id: int, change_id: int) -> None:
    db.execute("UPDATE record SET change_id = ? WHERE id = ?", (change_id, entry_id))


def set_links(db: Db, links: Sequence[tuple[str, int, int, int]]) -> None:
    """Each is a link, a campaign, and the first and last id of the entries that its message showed."""
    db.executemany("UPDATE record SET link = ? WHERE +campaign_id = ? AND id BETWEEN ? AND ?", links)


def whole_story(db: Db, character_id: int, viewer: Viewer) -> list[Entry]:
    """Every chapter, void entries included."""
    where = "INDEXED BY record_by_chapter WHERE character_id = ? AND chapter IS NOT NULL ORDER BY +id"
    return list(_entries(db, where, (character_id,), viewer))


def latest_chapter(db: Db, character_id: int) -> Chapter | None:
    row = db.execute(
        """SELECT chapter FROM record INDEXED BY record_by_chapter
        WHERE character_id = ? AND chapter IS NOT NULL AND void_reason IS NULL AND kind != 'referee'
        ORDER BY +id DESC LIMIT 1""",
        (character_id,),
    ).fetchone()
    return _chapter(row[0]) if row else None


def by_number(db: Db, campaign_id: int, number: int, viewer: Viewer) -> Entry | None:
    return next(_entries(db, "WHERE campaign_id = ? AND number = ?", (campaign_id, number), viewer), None)


def by_numbers(db: Db, campaign_id: int, numbers: Sequence[int]) -> list[Entry]:
    where = "WHERE campaign_id = ? AND number IN (SELECT value FROM json_each(?)) ORDER BY number"
    return list(_entries(db, where, (campaign_id, to_json(numbers)), EVERYONE))


def by_ids(db: Db, ids: Sequence[int], viewer: Viewer) -> list[Entry]:
    return list(_entries(db, "WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id", (to_json(ids),), viewer))


def in_chapters(
    db: Db, character_ids: Sequence[int], chapters: Sequence[Chapter], viewer: Viewer = EVERYONE
) -> list[Entry]:
    """What stands in these chapters, for each of these characters."""
    if not chapters:
        return []
    where = f"""INDEXED BY record_by_chapter WHERE character_id IN (SELECT value FROM json_each(?))
        AND chapter IN ({marks(len(chapters))}) AND void_reason IS NULL ORDER BY +id"""
    return list(_entries(db, where, (to_json(character_ids), *map(_stored, chapters)), viewer))


def in_months(db: Db, campaign_id: int, months: range, kind: str, limit: int) -> list[Entry]:
    """The latest public entries of a kind that stand in these months, oldest first."""
    where = """INDEXED BY record_by_month WHERE campaign_id = ? AND month IN (SELECT value FROM json_each(?))
        AND kind = ? AND void_reason IS NULL AND secrecy = 0 ORDER BY id DESC LIMIT ?"""
    return list(_entries(db, where, (campaign_id, to_json(list(months)), kind, limit), EVERYONE))[::-1]


def latest_deeds(db: Db, campaign_id: int, limit: int) -> list[Entry]:
    """The public entries that stand and have a `Deed` among their effects, oldest first."""
    where = """INDEXED BY record_deeds WHERE campaign_id = ? AND instr(roll, '"type":"deed"')
        AND void_reason IS NULL AND secrecy = 0 ORDER BY id DESC LIMIT ?"""
    return list(_entries(db, where, (campaign_id, limit), EVERYONE))[::-1]


def ledger(db: Db, holder_id: int, viewer: Viewer, limit: int = -1, before: int = 0, after: int = 0) -> list[Entry]:
    """The entries in which a holder's money moved, oldest first: those just before one id, or just after one."""
    where = f"""INDEXED BY ledger WHERE character_id = ? AND amount IS NOT NULL AND id BETWEEN ? AND ?
        ORDER BY id {"ASC" if after else "DESC"} LIMIT ?"""
    found = list(_entries(db, where, (holder_id, after + 1, before - 1 if before else LAST_ID, limit), viewer))
    return found if after else found[::-1]


def of_change(db: Db, change_id: int, viewer: Viewer) -> list[Entry]:
    return list(_entries(db, "WHERE change_id = ? ORDER BY id", (change_id,), viewer))


def of_same_change(db: Db, campaign_id: int, entry_id: int) -> list[Entry]:
    """What stands of the change that made this entry."""
    where = """WHERE change_id = (SELECT change_id FROM record WHERE id = ? AND +campaign_id = ?)
        AND void_reason IS NULL ORDER BY id"""
    return list(_entries(db, where, (entry_id, campaign_id), EVERYONE))


def void(db: Db, entry_ids: Sequence[int], user_id: int | None, reason: str) -> None:
    query = "UPDATE record SET void_by = ?, void_reason = ? WHERE id IN (SELECT value FROM json_each(?))"
    db.execute(query, (user_id, reason, to_json(entry_ids)))


def has_standing(db: Db, character_id: int, month: int, kind: str) -> bool:
    """Apart from regular payments."""
    query = """SELECT 1 FROM record WHERE character_id = ? AND month = ? AND kind = ? AND void_reason IS NULL
        AND +payment_id IS NULL"""
    return db.execute(query, (character_id, month, kind)).fetchone() is not None


def has_had(db: Db, character_id: int, month: int, kind: str) -> bool:
    """Whether there is such an entry, void or not."""
    query = "SELECT 1 FROM record WHERE character_id = ? AND month = ? AND kind = ?"
    return db.execute(query, (character_id, month, kind)).fetchone() is not None


def count_unshown(db: Db, character_id: int) -> int:
    """The rolls and changes that showing a character would make public, besides their arrival."""
    query = """SELECT count(*) FROM record
        WHERE character_id = ? AND secrecy = ? AND (number IS NOT NULL OR change_id IS NOT NULL)"""
    count: int = db.execute(query, (character_id, int(Secrecy.UNSHOWN))).fetchone()[0]
    return count


def standing_in_month(db: Db, campaign_id: int, month: int, *kinds: str) -> list[Entry]:
    """All of these kinds, secret or not."""
    where = f"""INDEXED BY record_by_month WHERE campaign_id = ? AND month = ? AND kind IN ({marks(len(kinds))})
        AND void_reason IS NULL ORDER BY +id"""
    return list(_entries(db, where, (campaign_id, month, *kinds), Viewer(referee=True)))


def reveal(db: Db, entry_id: int) -> None:
    db.execute("UPDATE record SET secrecy = 0 WHERE id = ?", (entry_id,))


def show_character(db: Db, character_id: int) -> None:
    db.execute("UPDATE record SET secrecy = 0 WHERE character_id = ? AND secrecy = ?", (character_id, Secrecy.UNSHOWN))


def hide_character(db: Db, character_id: int) -> None:
    db.execute("UPDATE record SET secrecy = ? WHERE character_id = ? AND secrecy = 0", (Secrecy.UNSHOWN, character_id))


def tallies(db: Db, campaign_id: int, user_id: int | None) -> dict[str, dict[int, int]]:
    """For each shape of public roll, how often each natural total has come up."""
    where, values = ("", ()) if user_id is None else (" AND user_id = ?", (user_id,))
    found: dict[str, dict[int, int]] = {}
    for shape, total, times in db.execute(
        f"SELECT shape, natural_total, sum(times) FROM tallies WHERE campaign_id = ?{where} GROUP BY 1, 2",
        (campaign_id, *values),
    ):
        found.setdefault(shape, {})[total] = times
    return found


def latest_checks(db: Db, campaign_id: int, first_number: int) -> list[Entry]:
    """The latest public check with each skill that has been used from that number on."""
    query = "SELECT max(number) FROM skill_uses WHERE campaign_id = ? AND number >= ? GROUP BY skill"
    return by_numbers(db, campaign_id, [number for (number,) in db.execute(query, (campaign_id, first_number))])
