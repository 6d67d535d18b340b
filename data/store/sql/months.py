"""Months, and who has made their check in each."""

import msgspec

from data.models import Listed, Month, MonthState
from data.store.sql import Db, insert, to_json
from data.store.sql.bulk import Shape

SHAPE = Shape(
    "months", ("id", "campaign_id", "number", "is_open", "state"), {"id": "months", "campaign_id": "campaigns"}
)
CHECKS_SHAPE = Shape(
    "month_checks", ("month_id", "character_id", "user_id"), {"month_id": "months", "character_id": "characters"}
)
_decode = msgspec.json.Decoder(MonthState).decode
SPENDER = """coalesce(month_checks.user_id, (
    SELECT record.user_id FROM record INDEXED BY record_by_character_month
    WHERE record.character_id = month_checks.character_id AND record.month = months.number
    AND record.kind = 'month_check' AND record.void_reason IS NULL
))"""
"""Who played the character when the check was made, unless they have been forgotten."""


def between(db: Db, campaign_id: int, first: int, last: int) -> list[Month]:
    rows = db.execute(
        """SELECT id, number, is_open, state FROM months
        WHERE campaign_id = ? AND number BETWEEN ? AND ? ORDER BY number""",
        (campaign_id, first, last),
    )
    return [Month(row[0], campaign_id, row[1], bool(row[2]), _decode(row[3])) for row in rows]


def numbered(db: Db, campaign_id: int, number: int) -> Month | None:
    return next(iter(between(db, campaign_id, number, number)), None)


def add(db: Db, month: Month) -> None:
    month.id = insert(
        db,
        "INSERT INTO months (campaign_id, number, is_open, state) VALUES (?, ?, ?, ?)",
        (month.campaign_id, month.number, month.is_open, to_json(month.state)),
    )


def save(db: Db, month: Month) -> None:
    db.execute("UPDATE months SET is_open = ?, state = ? WHERE id = ?", (month.is_open, to_json(month.state), month.id))


def delete(db: Db, month_id: int) -> None:
    db.execute("DELETE FROM months WHERE id = ?", (month_id,))


def add_check(db: Db, month_id: int, character_id: int, user_id: int | None, change_id: int | None) -> None:
    db.execute("INSERT INTO month_checks VALUES (?, ?, ?, ?)", (month_id, character_id, user_id, change_id))


def checks(db: Db, month_id: int) -> list[Listed]:
    """The characters who have made the month's check, each with the player who spent it."""
    rows = db.execute(
        f"""SELECT characters.id, {SPENDER}, name
        FROM month_checks JOIN months ON months.id = month_id JOIN characters ON characters.id = character_id
        WHERE month_id = ? ORDER BY month_checks.rowid""",
        (month_id,),
    )
    return [Listed(*row) for row in rows]


def spenders(db: Db, month_id: int) -> dict[int, int]:
    """By character, where a player has only one check."""
    return dict(
        db.execute("SELECT character_id, user_id FROM month_checks WHERE month_id = ? AND user_id", (month_id,))
    )


def checkers(db: Db, campaign_id: int, first: int, last: int, limit: int) -> list[Listed]:
    """The characters who made a check in any of these months, in the order of their first."""
    rows = db.execute(
        """SELECT characters.id, characters.user_id, name FROM characters JOIN (
            SELECT character_id, min(made.rowid) AS place FROM months JOIN month_checks AS made ON month_id = months.id
            WHERE campaign_id = ? AND number BETWEEN ? AND ? GROUP BY character_id
        ) ON characters.id = character_id ORDER BY place LIMIT ?""",
        (campaign_id, first, last, limit),
    )
    return [Listed(*row) for row in rows]
