"""The copies that the bot keeps unasked, and what a restore must not bring back."""

import logging
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from data import restoring
from data.store import backups, files
from data.store.files import UnusableDatabase

START = datetime(2027, 1, 1, tzinfo=UTC)


def make(database, days):
    return backups.make_if_due(database, backups.default_folder(database), START + timedelta(days), lambda: False)


def kept(database):
    return list(backups.copies(database, backups.default_folder(database)).values())


def zero_a_page_of_the_record(database):
    with closing(sqlite3.connect(database)) as db:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'record'"
        page, size = db.execute(query).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


async def test_a_copy_is_made_at_start_once_there_is_data_and_then_daily(table):
    await table.restart()
    assert kept(table.database) == []
    await table.alice.slash("roll", expression="1D", dice=[1])
    for _ in range(2):
        await table.restart()
        assert len(kept(table.database)) == 1
    await table.env.advance_time(25 * 3600)
    assert len(kept(table.database)) == 2


@pytest.mark.parametrize(("setting", "copies"), [("off", 0), ("elsewhere", 1)])
async def test_a_variable_moves_or_turns_off_the_folder(table, monkeypatch, tmp_path, setting, copies):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIFEPATH_BACKUPS", setting)
    await table.alice.slash("roll", expression="1D", dice=[1])
    await table.restart()
    assert (kept(table.database), len(list((tmp_path / setting).glob("*.db")))) == ([], copies)


async def test_the_last_seven_are_kept_and_damage_rotates_none_out(table):
    await table.alice.slash("roll", expression="1D", dice=[1])
    await table.env.bot.close()
    made = [make(table.database, day) for day in range(10)]
    assert make(table.database, 9.5) is None
    zero_a_page_of_the_record(table.database)
    with pytest.raises(UnusableDatabase, match="is damaged"):
        make(table.database, 11)
    assert sorted(backups.default_folder(table.database).iterdir()) == made[3:]


async def test_damage_is_reported_at_start(table, logged_errors, monkeypatch, caplog):
    monkeypatch.setenv("LIFEPATH_BACKUPS", "off")
    await table.alice.slash("roll", expression="1D", dice=[1])
    await table.env.bot.close()
    zero_a_page_of_the_record(table.database)
    await table.restart()
    assert "is damaged" in logged_errors.pop()
    assert caplog.records[-1].levelno == logging.ERROR


def test_a_copy_that_is_stopped_leaves_no_litter(database):
    files.open_writer(database).close()
    with pytest.raises(UnusableDatabase, match="stopped"):
        files.backup(database, database.with_name("copy.db"), lambda: True)
    assert list(database.parent.glob("copy*")) == []


async def test_a_restore_forgets_again_and_reuses_no_id(table):
    alice, bob, copy = table.alice, table.bob, table.database.with_name("copy.db")
    for member in (alice, bob):
        await member.bring("Quillfeather")
    await bob.click(await bob.slash("privacy forget"), "Forget me")
    await bob.bring("Came Back")
    files.backup(table.database, copy)
    await alice.click(await alice.slash("privacy forget"), "Forget me")
    table.roll_freely()
    old_card = await table.cara.slash("enlist")
    await table.env.bot.close()
    assert restoring.restore(table.database, copy).forgotten_again == 1
    assert b"Quillfeather" not in table.database.read_bytes()
    await table.restart()
    assert (await bob.sheet())["name"] == "Came Back"
    await table.cara.slash("enlist")
    assert "not in this campaign" in (await table.cara.click(old_card, "Army")).text


async def test_a_restore_forgets_again_someone_who_was_only_marked_as_away(table):
    bob, copy = table.bob, table.database.with_name("copy.db")
    await table.referee.slash("referee away", player=bob.actor)
    files.backup(table.database, copy)
    await bob.click(await bob.slash("privacy forget"), "Forget me")
    await table.env.bot.close()
    assert str(bob.id).encode() in copy.read_bytes()
    assert restoring.restore(table.database, copy).forgotten_again == 1
    assert str(bob.id).encode() not in table.database.read_bytes()
    await table.restart()
