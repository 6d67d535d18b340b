"""The messages that show shared state."""

from collections.abc import Iterable

from data.models import PostedCard, Subject
from data.store.sql import Db

KEPT = 5
"""Cards for one subject. An older one that could never be reached is given up."""
_OF_SUBJECT = "campaign_id = ? AND subject_kind = ? AND subject_number = ?"


def add(db: Db, campaign_id: int, subject: Subject, channel_id: int, message_id: int) -> None:
    """Note the subject's new card. Only its newest message counts, in whatever order they are noted."""
    key = (campaign_id, subject.kind, subject.number)
    db.execute("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?, ?, 0)", (message_id, *key, channel_id))
    newest_first = [card.message_id for card in showing(db, campaign_id, subject)]
    db.execute(f"UPDATE cards SET replaced = message_id != ? WHERE {_OF_SUBJECT}", (newest_first[0], *key))
    delete(db, newest_first[KEPT:])


def showing(db: Db, campaign_id: int, subject: Subject) -> list[PostedCard]:
    query = f"SELECT message_id, channel_id, replaced FROM cards WHERE {_OF_SUBJECT} ORDER BY message_id DESC"
    rows = db.execute(query, (campaign_id, subject.kind, subject.number))
    return [PostedCard(message_id, channel_id, bool(replaced)) for message_id, channel_id, replaced in rows]


def subject_of(db: Db, campaign_id: int, message_id: int) -> Subject | None:
    query = "SELECT subject_kind, subject_number FROM cards WHERE campaign_id = ? AND message_id = ?"
    row = db.execute(query, (campaign_id, message_id)).fetchone()
    return Subject(*row) if row else None


def naming(db: Db, campaign_id: int, character_id: int) -> list[Subject]:
    """The months in which a character is on record, and the requests, connections and fight that name them."""
    rows = db.execute(
        """SELECT subject_kind, subject_number FROM cards WHERE campaign_id = ?1 AND CASE subject_kind
            WHEN 'month' THEN EXISTS (SELECT 1 FROM record WHERE character_id = ?2 AND month = subject_number)
            WHEN 'gain' THEN EXISTS (SELECT 1 FROM record WHERE id = subject_number AND character_id = ?2)
            WHEN 'request' THEN EXISTS (
                SELECT 1 FROM request_answers JOIN record USING (number)
                WHERE request_id = subject_number AND record.campaign_id = ?1 AND +character_id = ?2
            ) OR EXISTS (SELECT 1 FROM awaited_answers WHERE request_id = subject_number AND character_id = ?2)
            WHEN 'connection' THEN EXISTS (
                SELECT 1 FROM connections WHERE id = subject_number AND ?2 IN (from_id, to_id))
            WHEN 'fight' THEN EXISTS (SELECT 1 FROM fighters JOIN fights ON fights.id = fight_id
                WHERE character_id = ?2 AND fight_id = subject_number AND NOT is_over)
        END""",
        (campaign_id, character_id),
    )
    return [Subject(*row) for row in rows]


def delete(db: Db, message_ids: Iterable[int]) -> None:
    db.executemany("DELETE FROM cards WHERE message_id = ?", [(message_id,) for message_id in message_ids])
