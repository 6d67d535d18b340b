"""Characters."""

from collections.abc import Sequence

import msgspec

from data.models import Lineup, Listed, StoredCharacter
from data.store.sql import Db, insert, marks, to_json
from data.store.sql.bulk import Shape
from engine.core.character import ANY_STATUS, IN_PLAY, LIVING, Character, Holder, Status
from engine.words.matching import fold

_INDEXED = "user_id, used, hidden, name, folded_name, status"
_COLUMNS = f"id, campaign_id, version, standing_goal, maker_id, hireling, sheet, {_INDEXED}"
SHAPE = Shape("characters", _COLUMNS.split(", "), {"id": "characters", "campaign_id": "campaigns"})
# An empty agenda is left out of the stored sheet.
_HAS_AGENDA = """instr(sheet, '"agenda":')"""
_MAIN_FIRST = "hireling, used DESC"
_decode = msgspec.json.Decoder(Character).decode


def _select(db: Db, where: str, *values: object) -> list[StoredCharacter]:
    columns = "id, campaign_id, user_id, used, version, standing_goal, sheet, hidden, maker_id, hireling"
    rows = db.execute(f"SELECT {columns} FROM characters WHERE +status != 'purse' AND {where}", values)
    return [
        StoredCharacter(
            id=character_id,
            campaign_id=campaign_id,
            user_id=user_id,
            used=used,
            version=version,
            standing_goal=goal,
            character=_decode(sheet),
            hidden=bool(hidden),
            maker_id=maker_id,
            hireling=bool(hireling),
        )
        for character_id, campaign_id, user_id, used, version, goal, sheet, hidden, maker_id, hireling in rows
    ]


def _one(db: Db, where: str, *values: object) -> StoredCharacter | None:
    return next(iter(_select(db, where, *values)), None)


def get(db: Db, campaign_id: int, character_id: int) -> StoredCharacter | None:
    return _one(db, "campaign_id = ? AND id = ?", campaign_id, character_id)


# One player's


def _latest(statuses: Sequence[Status]) -> str:
    # The plus keeps SQLite on the index that is in order of use.
    return f"user_id = ? AND campaign_id = ? AND +status IN ({marks(len(statuses))}) ORDER BY used DESC LIMIT 1"


def last_used(db: Db, campaign_id: int, user_id: int, statuses: Sequence[Status]) -> StoredCharacter | None:
    return _one(db, _latest(statuses), user_id, campaign_id, *statuses)


def last_used_listed(db: Db, campaign_id: int, user_id: int, statuses: Sequence[Status]) -> Listed | None:
    query = f"SELECT id, user_id, name FROM characters WHERE {_latest(statuses)}"
    row = db.execute(query, (user_id, campaign_id, *statuses)).fetchone()
    return Listed(*row) if row else None


def playing_or_active(db: Db, campaign_id: int, user_id: int) -> Listed | None:
    query = """SELECT id, user_id, name FROM characters WHERE user_id = ? AND campaign_id = ?
        AND +status IN ('in_career', 'in_play') ORDER BY status = 'in_play' DESC, used DESC LIMIT 1"""
    row = db.execute(query, (user_id, campaign_id)).fetchone()
    return Listed(*row) if row else None


def main_of(db: Db, campaign_id: int, user_id: int) -> Listed | None:
    query = f"""SELECT id, user_id, name FROM characters WHERE user_id = ? AND campaign_id = ?
        AND +status = 'in_play' ORDER BY {_MAIN_FIRST} LIMIT 1"""
    row = db.execute(query, (user_id, campaign_id)).fetchone()
    return Listed(*row) if row else None


def lineup(db: Db, campaign_id: int, user_id: int) -> Lineup:
    return Lineup(
        active=last_used_listed(db, campaign_id, user_id, LIVING),
        playing=last_used_listed(db, campaign_id, user_id, IN_PLAY),
        main=main_of(db, campaign_id, user_id),
    )


def latest_use(db: Db, campaign_id: int, user_id: int) -> int:
    query = "SELECT max(used) FROM characters WHERE user_id = ? AND campaign_id = ?"
    return db.execute(query, (user_id, campaign_id)).fetchone()[0] or 0


def earliest_use(db: Db, campaign_id: int, user_id: int) -> int:
    query = "SELECT min(used) FROM characters WHERE user_id = ? AND campaign_id = ?"
    return db.execute(query, (user_id, campaign_id)).fetchone()[0] or 0


def of_player(db: Db, campaign_id: int, user_id: int, statuses: Sequence[Status] = ANY_STATUS) -> list[StoredCharacter]:
    """The one used last comes first."""
    where = f"user_id = ? AND campaign_id = ? AND +status IN ({marks(len(statuses))}) ORDER BY used DESC"
    return _select(db, where, user_id, campaign_id, *statuses)


# The whole campaign's


def played(db: Db, campaign_id: int, with_hirelings: bool) -> list[Listed]:
    """Those in play who have a player, with any hirelings last."""
    query = """SELECT id, user_id, name FROM characters
        WHERE campaign_id = ? AND status = 'in_play' AND user_id > 0 AND hireling <= ? ORDER BY hireling, id"""
    return [Listed(*row) for row in db.execute(query, (campaign_id, with_hirelings))]


def monthly_rollers(db: Db, campaign_id: int, month_id: int, every_character: bool) -> list[Listed]:
    """Of those in play who have not made the month's check: each player's main one, or with `every_character` all."""
    query = f"""SELECT id, user_id, name FROM (
            SELECT id, user_id, name, row_number() OVER (PARTITION BY user_id ORDER BY {_MAIN_FIRST}) AS place
            FROM characters WHERE campaign_id = ? AND status = 'in_play' AND user_id > 0
                AND id NOT IN (SELECT character_id FROM month_checks WHERE month_id = ?)
        ) WHERE place = 1 OR ? ORDER BY id"""
    return [Listed(*row) for row in db.execute(query, (campaign_id, month_id, every_character))]


def these(db: Db, ids: Sequence[int]) -> list[StoredCharacter]:
    return _select(db, "id IN (SELECT value FROM json_each(?)) ORDER BY id", to_json(ids))


def waiting_among(db: Db, ids: Sequence[int]) -> list[StoredCharacter]:
    return _select(db, f"id IN (SELECT value FROM json_each(?)) AND {_HAS_AGENDA}", to_json(ids))


def born_in(db: Db, campaign_id: int, month: int, months_a_year: int) -> list[int]:
    """Those in play whose birthday falls at the start of this month, in one year or another."""
    query = """SELECT id FROM characters WHERE campaign_id = ? AND status = 'in_play'
        AND (json_extract(sheet, '$.birthday') - ?) % ? = 0 ORDER BY id"""
    return [character_id for (character_id,) in db.execute(query, (campaign_id, month, months_a_year))]


def everyone(db: Db, campaign_id: int) -> list[StoredCharacter]:
    return _select(db, "campaign_id = ? ORDER BY id", campaign_id)


def waiting_ids(db: Db, campaign_id: int) -> list[int]:
    """Those with steps still to take."""
    rows = db.execute(f"SELECT id FROM characters WHERE campaign_id = ? AND {_HAS_AGENDA} ORDER BY id", (campaign_id,))
    return [character_id for (character_id,) in rows]


def may_be_waiting(db: Db, campaign_id: int, month: int) -> list[StoredCharacter]:
    """Players' living characters with steps to take, or with a birthday that their stored sheet has yet to see."""
    where = f"""campaign_id = ? AND status IN ('in_career', 'in_play') AND user_id > 0
        AND ({_HAS_AGENDA} OR json_extract(sheet, '$.birthday') <= ?) ORDER BY id"""
    return _select(db, where, campaign_id, month)


def any_living(db: Db, campaign_id: int) -> bool:
    return bool(_one(db, "campaign_id = ? AND status IN ('in_career', 'in_play') LIMIT 1", campaign_id))


def named(db: Db, campaign_id: int, name: str, with_hidden: bool) -> list[StoredCharacter]:
    return _select(
        db, "campaign_id = ? AND folded_name = ? AND hidden <= ? LIMIT 50", campaign_id, fold(name), with_hidden
    )


def names(
    db: Db, campaign_id: int, with_hidden: bool, containing: str = "", *, user_id: int | None = None,
    statuses: Sequence[Status] = ANY_STATUS, limit: int = -1,
) -> list[Listed]:  # fmt: skip
    owner, values = ("", ()) if user_id is None else ("AND user_id = ?", (user_id,))
    rows = db.execute(
        f"""SELECT id, user_id, name FROM characters WHERE campaign_id = ? AND instr(folded_name, ?) AND hidden <= ?
        AND +status IN ({marks(len(statuses))}) {owner} ORDER BY folded_name LIMIT ?""",
        (campaign_id, fold(containing), with_hidden, *statuses, *values, limit),
    )
    return [Listed(*row) for row in rows]


def page(db: Db, campaign_id: int, hidden: bool, offset: int, limit: int) -> list[StoredCharacter]:
    """Players' characters in play, then those in the making, then non-player characters, then the rest."""
    ids = db.execute(
        """SELECT id FROM characters WHERE campaign_id = ? AND hidden = ? AND +status != 'purse'
        ORDER BY status IN ('dead', 'retired'), user_id IS NULL, status DESC, id LIMIT ? OFFSET ?""",
        (campaign_id, hidden, limit, offset),
    ).fetchall()
    return [stored for (character_id,) in ids for stored in _select(db, "id = ?", character_id)]


def count(db: Db, campaign_id: int, *, user_id: int | None = None, hidden: bool | None = None) -> int:
    narrowed = {column: value for column, value in (("user_id", user_id), ("hidden", hidden)) if value is not None}
    where = "".join(f" AND {column} = ?" for column in narrowed)
    query = f"SELECT count(*) FROM characters WHERE campaign_id = ? AND +status != 'purse'{where}"
    total: int = db.execute(query, (campaign_id, *narrowed.values())).fetchone()[0]
    return total


# Saving


def _indexed(stored: StoredCharacter) -> tuple[object, ...]:
    character = stored.character
    return stored.user_id, stored.used, stored.hidden, character.name, fold(character.name), character.status


def row(stored: StoredCharacter) -> tuple[object, ...]:
    unindexed = (stored.version, stored.standing_goal, stored.maker_id, stored.hireling, to_json(stored.character))
    return stored.id, stored.campaign_id, *unindexed, *_indexed(stored)


def add(db: Db, stored: StoredCharacter) -> None:
    query = f"INSERT INTO characters ({_COLUMNS}) VALUES ({marks(len(SHAPE.columns))})"
    stored.id = insert(db, query, (None, *row(stored)[1:]))


def save(db: Db, stored: StoredCharacter) -> None:
    db.execute(
        "UPDATE characters SET version = ?, standing_goal = ?, hireling = ?, sheet = ? WHERE id = ?",
        (stored.version, stored.standing_goal, stored.hireling, to_json(stored.character), stored.id),
    )
    # Setting an indexed column rewrites a page of each of its indexes, even if the value is the same.
    db.execute(
        f"""UPDATE characters SET ({_INDEXED}) = (?1, ?2, ?3, ?4, ?5, ?6)
        WHERE id = ?7 AND ({_INDEXED}) IS NOT (?1, ?2, ?3, ?4, ?5, ?6)""",
        (*_indexed(stored), stored.id),
    )


def save_holdings(db: Db, holder_id: int, holder: Holder) -> None:
    """Nothing else on the sheet is touched, and its waiting buttons stay good."""
    db.execute(
        """UPDATE characters SET sheet = json_set(
            sheet, '$.cash', ?, '$.possessions', json(?), '$.remarks', json(?), '$.bought', json(?))
        WHERE id = ?""",
        (holder.cash, to_json(holder.possessions), to_json(holder.remarks), to_json(holder.bought), holder_id),
    )
