"""Regular payments, those that cannot be taken back, and each month's totals."""

from msgspec import Struct
from msgspec.structs import astuple

from data.models import Payment, SettledPayment
from data.store.sql import Db, insert, marks, to_json
from data.store.sql.bulk import Shape

_TERMS = "name, amount, payer_id, payee_id, first_month, every, ends_after, ended"
SHAPE = Shape(
    "payments",
    ("id", "campaign_id", *_TERMS.split(", ")),
    {"id": "payments", "campaign_id": "campaigns", "payer_id": "characters", "payee_id": "characters"},
)


class Net(Struct):
    """What a holder gained or lost in some months."""

    holder_id: int
    name: str
    amount: int


def _select(db: Db, where: str, *values: object) -> list[Payment]:
    rows = db.execute(f"SELECT {_TERMS}, id, paid FROM payments WHERE {where} ORDER BY id", values)
    found = [Payment(*columns) for columns in rows]
    for payment in found:
        payment.ended = bool(payment.ended)
    return found


def of_campaign(db: Db, campaign_id: int) -> list[Payment]:
    """Those that are over too."""
    return _select(db, "campaign_id = ?", campaign_id)


def running(db: Db, campaign_id: int) -> list[Payment]:
    return _select(db, "campaign_id = ? AND ended = 0 AND (ends_after IS NULL OR paid < ends_after)", campaign_id)


def get(db: Db, campaign_id: int, payment_id: int) -> Payment | None:
    return next(iter(_select(db, "campaign_id = ? AND id = ?", campaign_id, payment_id)), None)


def count_ever(db: Db, campaign_id: int) -> int:
    total: int = db.execute("SELECT count(*) FROM payments WHERE campaign_id = ?", (campaign_id,)).fetchone()[0]
    return total


def _terms(payment: Payment) -> tuple[object, ...]:
    *terms, _id, _paid = astuple(payment)
    return tuple(terms)


def row(payment: Payment) -> tuple[object, ...]:
    return payment.id, 0, *_terms(payment)


def add(db: Db, campaign_id: int, payment: Payment) -> None:
    values = (campaign_id, *_terms(payment))
    payment.id = insert(db, f"INSERT INTO payments (campaign_id, {_TERMS}) VALUES ({marks(len(values))})", values)


def save(db: Db, payment: Payment) -> None:
    terms = _terms(payment)
    db.execute(f"UPDATE payments SET ({_TERMS}) = ({marks(len(terms))}) WHERE id = ?", (*terms, payment.id))


def settled(db: Db, campaign_id: int, first: int, last: int) -> list[SettledPayment]:
    query = """SELECT month, payment_id, holder_id, amount FROM settled_payments
        WHERE campaign_id = ? AND month BETWEEN ? AND ?"""
    return [SettledPayment(*row) for row in db.execute(query, (campaign_id, first, last))]


def nets(db: Db, campaign_id: int, first: int, last: int, limit: int) -> list[Net]:
    """Of each holder whom the players can see, the largest first."""
    rows = db.execute(
        """SELECT character_id, name, sum(net) AS total
        FROM monthly_money JOIN characters ON characters.id = character_id
        WHERE monthly_money.campaign_id = ? AND month BETWEEN ? AND ? AND NOT hidden
        GROUP BY character_id HAVING total ORDER BY abs(total) DESC, character_id LIMIT ?""",
        (campaign_id, first, last, limit),
    )
    return [Net(*row) for row in rows]


def last_moved(db: Db, holder_id: int, months: range, close_id: int) -> int:
    """The id of the entry that left a holder's balance as these months ended it.

    After a reopening, the last before the close can be of another month. A pension that is made up comes after it.
    """
    standing = "character_id = ? AND amount IS NOT NULL AND void_reason IS NULL"
    query = (
        f"SELECT max(id) FROM record INDEXED BY record_by_character_month WHERE {standing} AND month BETWEEN ? AND ?"
    )
    in_the_months = db.execute(query, (holder_id, months[0], months[-1])).fetchone()[0]
    query = f"SELECT max(id) FROM record INDEXED BY ledger WHERE {standing} AND id < ?"
    before_the_close = db.execute(query, (holder_id, close_id)).fetchone()[0]
    return max(in_the_months or 0, before_the_close or 0)


def totals(db: Db, campaign_id: int, months: range, kind: str, limit: int) -> dict[int, tuple[int, int]]:
    """The sum and the number of each public payment in these months, by the id of its latest entry.

    A transfer counts on the payer's side alone, unless the players cannot see the payer. Each pension is by itself.
    """
    rows = db.execute(
        """SELECT max(id), sum(amount), count(*) FROM record INDEXED BY record_by_month
        WHERE campaign_id = ? AND month IN (SELECT value FROM json_each(?)) AND kind = ? AND void_reason IS NULL
        AND secrecy = 0 AND (amount < 0 OR NOT EXISTS (
            SELECT 1 FROM characters WHERE id = other_id AND NOT hidden))
        GROUP BY coalesce(payment_id, -id) LIMIT ?""",
        (campaign_id, to_json(list(months)), kind, limit),
    )
    return {entry_id: (total, times) for entry_id, total, times in rows}
