"""Finding and removing one member's traces, in every place that `tables.py` declares.

A function named `..._some_...` deals with a few rows, and is called until it finds none.
"""

from collections.abc import Iterable, Iterator
from typing import assert_never

import msgspec

from data.models import Subject
from data.models.record import PORTRAIT_SET
from data.store.sql import FEW, Db, record, to_json
from data.store.sql.duties import ByHand, Clear, DeleteRow, Duties
from data.store.sql.tables import TABLES
from engine.dice.rolls import Modifier, Result
from engine.words.grammar import joined

LINK_REACH = 2000
"""How far apart the ids of two entries can be, if one message showed both."""
CHECKS_AT_ONCE = 25


# Finding


def _places() -> Iterator[tuple[str, str, str]]:
    """Each place for a member's id, as SQL: the rows, the id in a row, and the row's campaign."""
    for name, table in TABLES.items():
        campaign = table.campaign or "NULL"
        for column in table.members:
            yield name, column, campaign
        for column, keys in table.member_lists.items():
            for key in keys:
                lists = f"(SELECT {campaign} AS campaign, {column} AS lists FROM {name})"
                yield f"{lists}, json_each(lists, '$.{key}')", "value", "campaign"


def campaigns_of(db: Db, user_id: int) -> list[tuple[int, int]]:
    """The server and id of each campaign that holds anything of this member's."""
    held = " UNION ".join(f"SELECT {campaign} FROM {rows} WHERE {member} = ?1" for rows, member, campaign in _places())
    query = f"SELECT guild_id, id FROM campaigns WHERE guild_id IS NOT NULL AND id IN ({held}) ORDER BY id"
    return db.execute(query, (user_id,)).fetchall()


def every_member(db: Db) -> list[int]:
    query = " UNION ".join(f"SELECT {member} FROM {rows} WHERE {member} > 0" for rows, member, _ in _places())
    return [user_id for (user_id,) in db.execute(query)]


def count_entries(db: Db, campaign_id: int, user_id: int) -> int:
    query = "SELECT count(*) FROM record WHERE user_id = ? AND campaign_id = ?"
    total: int = db.execute(query, (user_id, campaign_id)).fetchone()[0]
    return total


def subjects_by(db: Db, campaign_id: int, user_id: int) -> list[Subject]:
    """The requests and connections that the member worded, and their imports that were put up for approval."""
    rows = db.execute(
        """SELECT 'request', id FROM requests WHERE campaign_id = ?1 AND user_id = ?2
        UNION SELECT 'connection', id FROM connections WHERE campaign_id = ?1 AND user_id = ?2
        UNION SELECT 'approval', id FROM drafts WHERE campaign_id = ?1 AND user_id = ?2""",
        (campaign_id, user_id),
    )
    return [Subject(*row) for row in rows]


def characters_to_erase(db: Db, campaign_id: int, user_id: int) -> list[int]:
    """Those that the member made and still has. One that went to the referees or another player is theirs."""
    query = "SELECT id FROM characters WHERE user_id = ?2 AND campaign_id = ?1 AND maker_id = ?2"
    return [character_id for (character_id,) in db.execute(query, (campaign_id, user_id))]


# The record


def anonymous(stored_result: str) -> str:
    """A roll with only its dice and arithmetic left: nothing of what it was for, or of what came of it."""
    result = msgspec.json.decode(stored_result, type=Result)
    label = f"{len(result.dice)}d{result.sides}" if result.sides else "Dice"
    modifiers = tuple(Modifier("DM", modifier.value) for modifier in result.modifiers)
    dice_alone = Result(
        kind=result.kind,
        label=label,
        dice=result.dice,
        sides=result.sides,
        total=result.total,
        modifiers=modifiers,
        working=result.working,
        number=result.number,
    )
    return to_json(dice_alone)


def _unlink(db: Db, entry_ids: Iterable[int]) -> None:
    """Drop the link to each entry's message from every entry that it showed. Those lie side by side."""
    another_message = "SELECT id FROM record WHERE +campaign_id = :campaign AND link IS NOT :link"
    statement = f"""UPDATE record SET link = NULL WHERE link = :link AND id BETWEEN
        coalesce(({another_message} AND id BETWEEN :first AND :id ORDER BY id DESC LIMIT 1), :first) AND
        coalesce(({another_message} AND id BETWEEN :id AND :last ORDER BY id LIMIT 1), :last)"""
    for entry_id in entry_ids:
        campaign_id, link = db.execute("SELECT campaign_id, link FROM record WHERE id = ?", (entry_id,)).fetchone()
        if link:
            reach = {"first": entry_id - LINK_REACH, "last": entry_id + LINK_REACH}
            db.execute(statement, {"campaign": campaign_id, "link": link, "id": entry_id, **reach})


def forget_some_as_the_other_side(db: Db, character_id: int) -> set[int]:
    """Take a character off other people's entries, and return the months that those were in."""
    month_of = dict(db.execute("SELECT id, month FROM record WHERE other_id = ? LIMIT ?", (character_id, FEW)))
    _unlink(db, month_of)
    db.executemany("UPDATE record SET other_id = NULL WHERE id = ?", [(entry_id,) for entry_id in month_of])
    return set(month_of.values())


def forget_some_of_character(db: Db, character_id: int) -> set[int]:
    """Cut entries loose from a character, and return the months that they were in."""
    query = "SELECT id, number, month, roll FROM record WHERE character_id = ? LIMIT ?"
    rows = db.execute(query, (character_id, FEW)).fetchall()
    _unlink(db, [entry_id for entry_id, _, _, _ in rows])
    for entry_id, number, _, result in rows:
        if number:
            db.execute(
                """UPDATE record SET roll = ?, character_id = NULL, change_id = NULL, chapter = NULL, skill = NULL,
                text = NULL, words = NULL, other_id = NULL, amount = NULL,
                void_reason = iif(void_reason IS NULL, NULL, '') WHERE id = ?""",
                (anonymous(result), entry_id),
            )
        else:
            db.execute("DELETE FROM record WHERE id = ?", (entry_id,))
    return {month for _, _, month, _ in rows}


def forget_some_entries(db: Db, campaign_id: int, user_id: int) -> set[int]:
    """Take the member's id and words off entries, and return the months that they were in."""
    query = "SELECT id, kind, change_id, month, roll FROM record WHERE user_id = ? AND campaign_id = ? LIMIT ?"
    rows = db.execute(query, (user_id, campaign_id, FEW)).fetchall()
    _unlink(db, [entry_id for entry_id, _, _, _, _ in rows])
    for entry_id, kind, change_id, _, result in rows:
        if kind == "log":  # It is nothing but their words.
            db.execute("DELETE FROM record WHERE id = ?", (entry_id,))
            db.execute("DELETE FROM changes WHERE id = ?", (change_id,))
        else:
            change = "UPDATE record SET user_id = NULL, text = NULL, words = ? WHERE id = ?"
            db.execute(change, (record.words_of_stored(result, None), entry_id))
    return {month for _, _, _, month, _ in rows}


def reasons_for_requests(db: Db, campaign_id: int, user_id: int) -> set[str]:
    """They are read from the record, which unlike the requests themselves travels in an export."""
    query = """SELECT text FROM record WHERE user_id = ? AND campaign_id = ? AND kind = 'referee'
        AND text IS NOT NULL AND json_extract(roll, '$.label') = 'Requested'"""
    return {reason for (reason,) in db.execute(query, (user_id, campaign_id))}


def forget_reasons_on_some_checks(db: Db, campaign_id: int, reasons: set[str], after: int) -> int:
    """The label of a requested roll starts with the words of the referee who asked for it.

    Returns the id to go on after, or 0 at the end.
    """
    query = """SELECT id, text, roll FROM record INDEXED BY record_by_kind
        WHERE campaign_id = ? AND kind = 'check' AND id > ? ORDER BY id LIMIT ?"""
    rows = db.execute(query, (campaign_id, after, CHECKS_AT_ONCE)).fetchall()
    beginnings = tuple(f"{reason} · " for reason in reasons)
    for entry_id, label, result in rows:
        if label and (label in reasons or label.startswith(beginnings)):
            _unlink(db, [entry_id])
            change = "UPDATE record SET text = NULL, words = ? WHERE id = ?"
            db.execute(change, (record.words_of_stored(result, None), entry_id))
    return rows[-1][0] if rows else 0


def forget_some_undoings(db: Db, campaign_id: int, user_id: int) -> set[int]:
    """Take the member and their reason off entries that they made void, and return the months that those were in."""
    query = """UPDATE record SET void_by = NULL, void_reason = '' WHERE id IN (
        SELECT id FROM record WHERE void_by = ? AND +campaign_id = ? LIMIT ?) RETURNING month"""
    return {month for (month,) in db.execute(query, (user_id, campaign_id, FEW))}


def unlink_some_referees_acts(db: Db, campaign_id: int, after: int) -> int:
    """The card of a hand-over, a reveal or an undo can show a member whom its entry does not name.

    Returns the id to go on after, or 0 at the end.
    """
    query = """UPDATE record SET link = NULL WHERE id IN (
        SELECT id FROM record INDEXED BY record_by_kind
        WHERE campaign_id = ? AND kind = 'referee' AND id > ? ORDER BY id LIMIT ?) RETURNING id"""
    return max((entry_id for (entry_id,) in db.execute(query, (campaign_id, after, FEW))), default=0)


# Characters


def delete_character(db: Db, campaign_id: int, character_id: int) -> None:
    """With any unanswered question that names them."""
    for name, table in TABLES.items():
        for column in table.characters:
            db.execute(f"DELETE FROM {name} WHERE {table.campaign} = ? AND {column} = ?", (campaign_id, character_id))
    db.execute(
        """DELETE FROM drafts WHERE campaign_id = ? AND is_question
        AND EXISTS (SELECT 1 FROM json_tree(content), characters WHERE characters.id = ? AND instr(atom, name))""",
        (campaign_id, character_id),
    )
    db.execute("DELETE FROM characters WHERE id = ?", (character_id,))


def characters_touched(db: Db, campaign_id: int, user_id: int) -> list[int]:
    """Those that the member has, made, renamed or gave a portrait."""
    rows = db.execute(
        """SELECT id FROM characters WHERE campaign_id = ?1 AND ?2 IN (user_id, maker_id)
        UNION SELECT character_id FROM record
            WHERE user_id = ?2 AND campaign_id = ?1 AND kind = 'character' AND character_id IS NOT NULL""",
        (campaign_id, user_id),
    )
    return [character_id for (character_id,) in rows]


def forget_portrait(db: Db, character_id: int, user_id: int) -> None:
    """An address can hold a member's id or name. It is from whoever set it last, or else from the sheet's maker."""
    db.execute(
        """UPDATE characters SET sheet = json_remove(sheet, '$.portrait') WHERE id = ?1 AND ?2 IS coalesce((
            SELECT coalesce(user_id, 0) FROM record WHERE character_id = ?1 AND kind = 'character'
            AND json_extract(roll, '$.label') = ?3 AND void_reason IS NULL ORDER BY id DESC LIMIT 1), maker_id)""",
        (character_id, user_id, PORTRAIT_SET),
    )
    db.execute("UPDATE reversals SET old_portrait = '' WHERE character_id = ? AND old_portrait != ''", (character_id,))


# Everything else


def forget_in_campaign(db: Db, campaign_id: int, user_id: int) -> None:
    """What is left once the characters and the entries are dealt with."""
    by_hand = (
        "DELETE FROM changes WHERE id IN (SELECT change_id FROM reversals WHERE user_id = :member)"
        " AND +campaign_id = :campaign",
        "DELETE FROM drafts WHERE campaign_id = :campaign AND is_question AND instr(content, :member)",
        """INSERT INTO tallies SELECT campaign_id, 0, shape, natural_total, times FROM tallies
        WHERE campaign_id = :campaign AND user_id = :member ON CONFLICT DO UPDATE SET times = times + excluded.times""",
        "DELETE FROM tallies WHERE campaign_id = :campaign AND user_id = :member",
    )
    values = {"campaign": campaign_id, "member": user_id}
    for statement in by_hand:
        db.execute(statement, values)
    for name, table in TABLES.items():
        if table.campaign:
            for statement in _declared(name, table):
                db.execute(f"{statement} AND {table.campaign} = :campaign", values)


def forget_outside_campaigns(db: Db, user_id: int) -> None:
    for name, table in TABLES.items():
        if not table.campaign:
            for statement in _declared(name, table):
                db.execute(statement, {"member": user_id})


def _declared(name: str, table: Duties) -> Iterator[str]:
    """The statements that take `:member` out of a table. Each ends in a WHERE clause."""
    for column, fate in table.members.items():
        match fate:
            case DeleteRow():
                yield f"DELETE FROM {name} WHERE {column} = :member"
            case Clear(also=also):
                assignments = joined(", ", f"{column} = NULL", also)
                yield f"UPDATE {name} SET {assignments} WHERE {column} = :member"
            case ByHand():
                pass
            case _:
                assert_never(fate)
    for column, keys in table.member_lists.items():
        for key in keys:
            listed = f"FROM json_each({column}, '$.{key}')"
            others = f"json((SELECT json_group_array(value) {listed} WHERE value != :member))"
            yield f"""UPDATE {name} SET {column} = json_set({column}, '$.{key}', {others})
                WHERE :member IN (SELECT value {listed})"""
