"""Copying the database, putting a copy back, and the copy that an upgrade makes."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from cli.main import app
from data import restoring
from data.store import files, migrating
from data.store.sql import upkeep
from tests.new_database import make_a_database
from tests.support import dump


def write(path, value):
    with closing(files.open_writer(path)) as db:
        upkeep.set_fact(db, "mark", value)


def read(path):
    with closing(files.open_reader(path)) as db:
        return upkeep.fact(db, "mark")


def beside(database, why):
    return sorted(database.parent.glob(f"{database.name}.{why}-*"))


@pytest.fixture
def lifepath(database):
    make_a_database(database)
    write(database, "first")
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), env={"LIFEPATH_DATABASE": str(database)})


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copies" / "monday.db"


def refusal(result):
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    return line


@pytest.mark.linux
def test_a_backup_is_one_private_file_with_what_is_committed(lifepath, database, copy):
    with files.exclusive(database), closing(files.open_writer(database)) as running:
        upkeep.set_fact(running, "mark", "only in the log so far")
        running.execute("BEGIN IMMEDIATE")
        upkeep.set_fact(running, "mark", "not committed")
        assert lifepath("backup", copy).exit_code == 0
    with closing(files.open_reader(copy)) as db:
        assert upkeep.fact(db, "mark") == "only in the log so far"
        assert list(copy.parent.iterdir()) == [copy], "reading it needs no files beside it"
    assert copy.stat().st_mode & 0o077 == 0


def test_a_backup_overwrites_nothing(lifepath, database, copy):
    lifepath("backup", copy)
    write(database, "second")
    for target in (copy, database):
        assert "already exists" in refusal(lifepath("backup", target))
    assert (read(copy), read(database)) == ("first", "second")


def test_a_backup_that_fails_leaves_nothing_behind(lifepath, database, copy):
    assert "Cannot copy" in refusal(lifepath("backup", database / "under a file.db"))
    database.write_text("Not a database. " * 100)
    assert "Cannot copy" in refusal(lifepath("backup", copy))
    database.unlink()
    assert "There is no database" in refusal(lifepath("backup", copy))
    assert not list(copy.parent.iterdir())
    assert not database.exists()


def test_a_restore_keeps_the_file_that_it_replaces(lifepath, database, copy):
    lifepath("backup", copy)
    write(database, "second")
    result = lifepath("restore", copy)
    (kept,) = beside(database, "replaced")
    assert str(kept) in result.output
    assert (read(database), read(copy), read(kept)) == ("first", "first", "second")


def test_the_log_that_a_crash_left_stays_with_the_replaced_file(lifepath, database, copy, tmp_path):
    lifepath("backup", copy)
    crashed = tmp_path / "crashed.db"
    with closing(files.open_writer(database)) as running:
        upkeep.set_fact(running, "mark", "second")
        for suffix in ("", "-wal"):
            shutil.copy(f"{database}{suffix}", f"{crashed}{suffix}")
    kept = restoring.restore(crashed, copy).replaced
    assert (read(crashed), read(kept)) == ("first", "second")


@pytest.mark.parametrize("missing", [True, False], ids=["missing", "damaged"])
def test_a_restore_does_not_need_the_old_database(lifepath, database, copy, missing):
    lifepath("backup", copy)
    database.write_text("Overwritten by mistake")
    if missing:
        database.unlink()
    result = lifepath("restore", copy)
    assert read(database) == "first"
    assert ("that it replaced" in result.output) is not missing


@pytest.mark.linux
def test_a_restore_follows_a_link_to_the_database(lifepath, database, copy, tmp_path):
    lifepath("backup", copy)
    write(database, "second")
    link = tmp_path / "link.db"
    link.symlink_to(database)
    lifepath("restore", copy, "--database", link)
    assert link.is_symlink()
    assert read(database) == "first"


def setting(pragma):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db:
            db.execute(f"PRAGMA {pragma}")

    return spoil


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        pytest.param(lambda path: path.unlink(), "There is no database", id="missing"),
        pytest.param(lambda path: path.write_bytes(b""), "empty or damaged", id="empty"),
        pytest.param(lambda path: path.write_bytes(b"Notes. " * 999), "not a database", id="text"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:20_000]), "malformed", id="cut short"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:-4096] + bytes(4096)), "", id="a page zeroed"),
        pytest.param(setting("user_version=9999"), "newer version", id="newer"),
        pytest.param(setting("application_id=1"), "not a Lifepath database", id="foreign"),
    ],
)
def test_a_restore_refuses_a_bad_copy(lifepath, database, copy, spoil, words):
    lifepath("backup", copy)
    write(database, "second")
    spoil(copy)
    line = refusal(lifepath("restore", copy))
    assert str(copy) in line
    assert words in line
    assert read(database) == "second"
    assert not beside(database, "*")


def test_a_restore_refuses_while_the_bot_runs(lifepath, database, copy):
    lifepath("backup", copy)
    write(database, "second")
    with files.exclusive(database):
        assert "Another Lifepath process" in refusal(lifepath("restore", copy))
    assert read(database) == "second"


@pytest.fixture
def upgrade(database, monkeypatch):
    """Opens a database that has a campaign in it, as a later version with these migrations would."""
    with closing(files.open_writer(database)) as db:
        db.execute("INSERT INTO campaigns (id, guild_id, name, ruleset, state) VALUES (1, 5, 'Main', 'any', '{}')")
        db.execute("INSERT INTO bindings VALUES (5, 0, 1)")
    known = migrating.scripts()

    def open_with(*scripts):
        monkeypatch.setattr(migrating, "scripts", lambda: [*known, *scripts])
        return closing(files.open_writer(database))

    return open_with


def test_only_an_upgrade_makes_a_copy_first(database, upgrade):
    before = dump(database)
    assert not beside(database, "*")
    for _ in range(2):
        with upgrade("CREATE TABLE ships (name); -- No line break ends this.", "DROP TABLE departures;") as db:
            assert db.execute("SELECT * FROM ships").fetchall() == []
            assert db.execute("PRAGMA user_version").fetchone() == (len(migrating.scripts()),)
    (kept,) = beside(database, f"before-v{len(migrating.scripts())}")
    assert dump(kept) == before


@pytest.mark.parametrize("mistake", ["ALTER TABLE nowhere ADD x;", "DELETE FROM campaigns;"])
def test_a_failed_upgrade_leaves_everything_as_it_was(database, upgrade, mistake):
    before = dump(database)
    with pytest.raises(files.UnusableDatabase, match="Cannot use the database"):
        upgrade("CREATE TABLE ships (name);", mistake)
    assert dump(database) == before
    assert not beside(database, "*"), "restarts must not pile up copies"


def test_an_upgrade_can_rebuild_a_table_without_losing_the_rows_that_refer_to_it(upgrade):
    rebuild = """CREATE TABLE rebuilt (id INTEGER PRIMARY KEY); INSERT INTO rebuilt SELECT id FROM campaigns;
        PRAGMA legacy_alter_table=ON;  -- Or a trigger that reads the table would stop the renaming.
        DROP TABLE campaigns; ALTER TABLE rebuilt RENAME TO campaigns;"""
    with upgrade(rebuild) as db:
        assert db.execute("SELECT campaign_id FROM bindings").fetchall() == [(1,)]
        assert db.execute("PRAGMA foreign_keys").fetchone() == (1,)


def test_key_columns_come_first_in_every_table_without_a_rowid(database):
    """Otherwise the integrity check of SQLite 3.40 finds nulls that are not there, and no backup passes."""
    with closing(files.open_writer(database)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE sql LIKE '%WITHOUT ROWID%'").fetchall()
        assert len(tables) > 10
        for (table,) in tables:
            in_key = [bool(place) for (place,) in db.execute("SELECT pk FROM pragma_table_info(?)", (table,))]
            assert in_key == sorted(in_key, reverse=True), table
