"""What goes wrong on a host's machine: lost and damaged files, a wrong clock, and work that is cut short."""

import shutil
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from cli.main import app
from data import restoring
from data.store import backups, files, forgotten
from data.store.errors import UnusableDatabase
from tests.harness import AVERAGE
from tests.new_database import make_a_database
from tests.traces import file_bytes

ROOT = Path(__file__).parents[2]
START = datetime(2027, 1, 1, tzinfo=UTC)
SIGNALLED_WHILE_COPYING = """
import os, pathlib, signal, sys
from cli.main import app
from data.store import files
number, verb, *words = sys.argv[1:]
create = files._create
def create_and_signal(path):
    create(path)
    if ".partial-" in path.name:
        os.kill(os.getpid(), getattr(signal, number))
files._create = create_and_signal
app([verb, *words]) if verb == "backup" else files.open_writer(pathlib.Path(*words))
"""


def signalled_while_copying(*words):
    command = [sys.executable, "-c", SIGNALLED_WHILE_COPYING, *words]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


def lifepath(database, *words):
    return CliRunner().invoke(app, [*map(str, words), "--database", str(database)])


def daily_copy(database, day):
    return backups.make_if_due(database, backups.default_folder(database), START + timedelta(day), lambda: False)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def played(database):
    make_a_database(database)
    with closing(files.open_writer(database)) as db:
        db.execute("INSERT INTO campaigns (guild_id, name, ruleset, state) VALUES (5, 'Main', 'any', '{}')")
    return database


def truncate(database):
    database.write_bytes(b"")


def make_anew(database):
    database.unlink()
    files.open_writer(database).close()


def overwrite(database):
    database.write_bytes(b"Not a database. " * 1000)


def cut_short(database):
    database.write_bytes(database.read_bytes()[:20_000])


# A database that is lost


@pytest.mark.parametrize("lose", [truncate, Path.unlink, make_anew])
def test_a_lost_database_is_refused_while_its_copies_hold_campaigns(played, lose):
    folder = backups.default_folder(played)
    older, newest = daily_copy(played, 0), daily_copy(played, 1)
    restoring.make_ready(played, folder)
    overwrite(newest)
    lose(played)
    with pytest.raises(UnusableDatabase, match=f'lifepath restore "{older}".*To start afresh, move the folder'):
        restoring.make_ready(played, folder)
    assert daily_copy(played, 9) is None

    assert lifepath(played, "restore", older).exit_code == 0
    restoring.make_ready(played, folder)


def test_a_host_can_start_afresh_and_copies_without_campaigns_are_no_bar(played):
    folder = backups.default_folder(played)
    daily_copy(played, 0)
    folder.rename(folder.with_name("old"))
    with closing(files.open_writer(played)) as db:
        db.execute("DELETE FROM campaigns")
    assert daily_copy(played, 1)
    truncate(played)
    restoring.make_ready(played, folder)


def test_deleting_every_campaign_is_not_taken_for_a_loss(played):
    daily_copy(played, 0)
    with closing(files.open_writer(played)) as db:
        db.execute("DELETE FROM campaigns")
    restoring.make_ready(played, backups.default_folder(played))


# A wrong clock


@pytest.mark.parametrize("wrong_by", [3650, -3650], ids=["ahead", "behind"])
def test_copies_made_under_a_wrong_clock_rotate_out(played, wrong_by):
    for day in range(6):
        daily_copy(played, day + wrong_by)
    made = [daily_copy(played, day) for day in range(7)]
    assert sorted(backups.default_folder(played).iterdir()) == made


def test_a_clock_that_is_set_back_costs_one_good_copy_a_day_the_oldest(played):
    made = [daily_copy(played, day) for day in range(7)]
    wrongly_dated = daily_copy(played, -3650)
    assert sorted(backups.default_folder(played).iterdir()) == [wrongly_dated, *made[1:]]


# Copying


@pytest.mark.linux
def test_a_stop_during_a_backup_leaves_nothing_and_a_kill_is_cleared_up_by_the_next(played, tmp_path):
    copy = tmp_path / "copies" / "monday.db"
    stopped = signalled_while_copying("SIGTERM", "backup", copy, "--database", played)
    assert (stopped.returncode, stopped.stderr) == (1, f"lifepath: The copy of {played} was stopped.\n")
    assert names_in(copy.parent) == []
    assert signalled_while_copying("SIGKILL", "backup", copy, "--database", played).returncode == -9
    assert not copy.exists()
    assert lifepath(played, "backup", copy).exit_code == 0
    assert names_in(copy.parent) == [copy.name]


def test_a_stop_during_the_daily_copy_rotates_none_out(played):
    made = [daily_copy(played, day) for day in range(7)]
    with pytest.raises(UnusableDatabase, match="stopped"):
        backups.make_if_due(played, made[0].parent, START + timedelta(7), lambda: True)
    assert sorted(made[0].parent.iterdir()) == made


def zero_the_second_page(database):
    content = database.read_bytes()
    database.write_bytes(content[:4096] + bytes(4096) + content[8192:])


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (zero_the_second_page, "is damaged"),
        (cut_short, "malformed"),
        (overwrite, "not a database"),
        (truncate, "empty"),
    ],
)
def test_a_backup_of_a_damaged_file_fails_in_one_line_and_leaves_no_copy(played, tmp_path, damage, words):
    damage(played)
    before, copy = played.read_bytes(), tmp_path / "copies" / "monday.db"
    result = lifepath(played, "backup", copy)
    (line,) = result.output.splitlines()
    assert result.exit_code == 1
    assert words in line
    assert names_in(copy.parent) == []
    assert played.read_bytes() == before


@pytest.mark.linux
def test_interrupted_upgrades_leave_one_copy(database):
    shutil.copy(ROOT / "tests" / "data" / "released" / "2" / "lifepath.sqlite3", database)
    shutil.copy(database, files.beside(database, "before-v3"))  # As one that was killed after its copy leaves it.
    earlier_upgrade = shutil.copy(database, files.beside(database, "before-v2"))
    assert signalled_while_copying("SIGKILL", "open", database).returncode == -9
    assert list(database.parent.glob("*.partial-*"))
    files.open_writer(database).close()
    (copy,) = database.parent.glob("*before-v3*")
    files.require_sound(copy)
    assert earlier_upgrade.exists()


# Restoring


@pytest.fixture
async def copy_before_forgetting(table):
    await table.alice.bring("Quillfeather")
    await table.bob.bring("Jo")
    copy = daily_copy(table.database, 0)
    await table.alice.click(await table.alice.slash("privacy forget"), "Forget me")
    await table.env.bot.close()
    return copy


async def assert_only_bob_is_back(table):
    await table.restart()
    assert b"Quillfeather" not in file_bytes(table.database)
    assert "Nothing of yours" in (await table.alice.slash("privacy show")).text
    assert (await table.bob.sheet())["name"] == "Jo"


@pytest.mark.parametrize("lose", [overwrite, cut_short, truncate, Path.unlink])
async def test_a_restore_over_an_unreadable_file_forgets_again(table, copy_before_forgetting, lose):
    lose(table.database)
    restored = restoring.restore(table.database, copy_before_forgetting)
    assert (restored.forgotten_again, restored.knows_the_forgotten) == (1, True)
    assert b"Quillfeather" not in file_bytes(table.database)
    await assert_only_bob_is_back(table)


async def test_the_backups_folder_alone_is_enough_on_a_new_machine(table, copy_before_forgetting, tmp_path_factory):
    carried = shutil.move(copy_before_forgetting.parent, tmp_path_factory.mktemp("carried") / "backups")
    shutil.rmtree(table.database.parent)
    assert restoring.restore(table.database, carried / copy_before_forgetting.name).forgotten_again == 1
    await assert_only_bob_is_back(table)


async def test_a_copy_put_back_by_hand_forgets_again_at_the_start_and_only_once(table, copy_before_forgetting):
    shutil.copy(copy_before_forgetting, table.database)
    await assert_only_bob_is_back(table)
    await table.alice.bring("Afresh")
    await table.restart()
    assert (await table.alice.sheet())["name"] == "Afresh"


def test_a_restore_says_when_nothing_knows_who_was_forgotten(played):
    copy = daily_copy(played, 0)
    overwrite(played)
    assert "would have to again" in lifepath(played, "restore", copy).output


@pytest.mark.linux
def test_a_line_of_the_list_that_was_cut_short_hides_no_other(tmp_path):
    path, first, second = tmp_path / "list.txt", {b"a" * 16: b"b" * 16}, {b"c" * 16: b"d" * 16}
    forgotten.add(path, first)
    with path.open("a") as file:
        file.write(f"\n{'e' * 32} {'f' * 7}")
    forgotten.add(path, first | second)
    assert forgotten.read([path]) == first | second
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("damage", [overwrite, cut_short])
@pytest.mark.parametrize("has_backups", [True, False])
def test_a_damaged_database_stops_the_start_with_the_way_back(played, damage, has_backups):
    def start():
        restoring.make_ready(played, backups.default_folder(played) if has_backups else None)
        files.open_writer(played).close()

    damage(played)
    with pytest.raises(UnusableDatabase, match="put a good copy back with lifepath restore"):
        start()


# The buttons that were posted after the copy was made


def restore_by_hand(database, copy):
    shutil.copy(copy, database)


def restore_over_damage(database, copy):
    overwrite(database)
    restoring.restore(database, copy)


def restore_over_a_fresh_start(database, copy):
    make_anew(database)
    restoring.restore(database, copy)


@pytest.mark.parametrize(
    "put_back", [restoring.restore, restore_by_hand, restore_over_damage, restore_over_a_fresh_start]
)
async def test_a_button_for_a_character_that_a_restore_lost_meets_no_new_one(table, put_back, monkeypatch):
    await table.bob.bring("Jo")
    copy = daily_copy(table.database, 0)
    old_cards = [await table.alice.slash("enlist", name="Lost", dice=AVERAGE)]
    for day in (1, 2):
        monkeypatch.setattr(restoring, "time", Mock(time=(START + timedelta(day)).timestamp))
        await table.env.bot.close()
        put_back(table.database, copy)
        await table.restart()
        new_card = await table.alice.slash("enlist", name="New", dice=AVERAGE)
        for old in old_cards:
            assert set(old.card.buttons.values()).isdisjoint(new_card.card.buttons.values())
        old_cards.append(new_card)
    assert (await table.alice.click(old_cards[0], "Army")).private
    assert (await table.alice.sheet())["career"] is None


def test_an_ordinary_start_skips_no_ids(played):
    restoring.make_ready(played, None)
    with closing(files.open_reader(played)) as db:
        assert db.execute("SELECT name, seq FROM sqlite_sequence WHERE seq").fetchall() == [("campaigns", 1)]
