"""The one-way marks that are all that stays of a forgotten member. Each can confirm a guess, and names nobody."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from data.models import Id, MonthNumber, Subject
from data.store.sql import Db, months

# Tries that stay spent


class SpentTry(Struct, forbid_unknown_fields=True):
    """A monthly check that a forgotten member had made, as an export holds it."""

    subject_kind: Literal["month"]
    subject_number: MonthNumber
    mark: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    salt: Id


def _try_mark(salt: int, subject: Subject, user_id: int) -> str:
    return hashlib.blake2b(f"{salt} {subject.kind} {subject.number} {user_id}".encode(), digest_size=8).hexdigest()


def tries_of(db: Db, campaign_id: int, user_id: int) -> list[Subject]:
    """The months whose check the member has made, and the requests that they have answered."""
    rows = db.execute(
        f"""SELECT 'month', months.number FROM months JOIN month_checks ON month_id = months.id
            WHERE months.campaign_id = ?1 AND {months.SPENDER} = ?2
        UNION SELECT 'request', id FROM requests JOIN request_answers ON request_id = id
            WHERE campaign_id = ?1 AND request_answers.user_id = ?2""",
        (campaign_id, user_id),
    )
    return [Subject(*row) for row in rows]


def keep_spent(db: Db, campaign_id: int, user_id: int, tries: Iterable[Subject]) -> None:
    rows = [(campaign_id, spent.kind, spent.number, _try_mark(campaign_id, spent, user_id)) for spent in tries]
    db.executemany("INSERT OR IGNORE INTO spent_tries VALUES (?1, ?2, ?3, ?4, ?1)", rows)


def spent_before_forgetting(db: Db, campaign_id: int, subject: Subject, user_ids: Iterable[int]) -> set[int]:
    """Those of these members who used this try, and were then forgotten."""
    query = "SELECT mark, salt FROM spent_tries WHERE campaign_id = ? AND subject_kind = ? AND subject_number = ?"
    salt_of = dict(db.execute(query, (campaign_id, subject.kind, subject.number)))
    salts = set(salt_of.values())
    return {user_id for user_id in user_ids for salt in salts if _try_mark(salt, subject, user_id) in salt_of}


# Forgettings, which a restore repeats

Forgettings = Mapping[bytes, bytes]
"""The mark of each /privacy forget, by its salt."""


def _forgetting_mark(salt: bytes, user_id: int) -> bytes:
    return hashlib.blake2b(str(user_id).encode(), digest_size=16, salt=salt).digest()


def note_forgetting(db: Db, user_id: int) -> None:
    salt = secrets.token_bytes(16)
    add_forgettings(db, {salt: _forgetting_mark(salt, user_id)})


def add_forgettings(db: Db, more: Forgettings) -> None:
    db.executemany("INSERT INTO forgettings VALUES (?, ?)", more.items())


def forgettings(db: Db) -> Forgettings:
    return dict(db.execute("SELECT salt, mark FROM forgettings"))


def is_among(marks: Forgettings, user_id: int) -> bool:
    return any(_forgetting_mark(salt, user_id) == mark for salt, mark in marks.items())
