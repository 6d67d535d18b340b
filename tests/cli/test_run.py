"""A start that cannot work ends with one line. Each is the real process, pointed at a Discord on 127.0.0.1."""

import logging
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cogs.runtime.serving import Redacting
from data.store import files
from tests.loopback import server
from tests.loopback.process import ROOT, Bot, running


async def the_one_line(bot):
    async with bot:
        await bot.spawn()
        assert await bot.ended() == 1
    (line,) = bot.log
    assert line.startswith("lifepath: ")
    return line


async def refusal(database, token=server.TOKEN):
    async with server.serving() as discord:
        line = await the_one_line(Bot(discord, database, token=token, forked=True))
        assert not discord.logins
        return line


@pytest.mark.parametrize(
    ("token", "words"),
    [("", "is not set"), ("not.the.one", "Discord rejected"), ("two\nlines", "characters that no token has")],
)
@pytest.mark.linux
async def test_a_token_that_cannot_work(database, token, words):
    line = await refusal(database, token)
    assert words in line
    assert not token or token not in line


@pytest.mark.linux
async def test_a_token_pasted_with_quotes_and_a_prefix_works(database):
    async with (
        server.serving() as discord,
        Bot(discord, database, token=f' "Bot {server.TOKEN}"\n', forked=True) as bot,
    ):
        await bot.start()


@pytest.mark.linux
async def test_a_token_that_is_reset_while_the_bot_runs():
    async with running(forked=True) as bot:
        await bot.discord.close_gateway(4004)
        assert await bot.ended() == 1
        assert bot.log[-1].startswith("lifepath: Discord rejected DISCORD_TOKEN.")


@pytest.mark.linux
async def test_discord_out_of_reach(database):
    async with server.serving() as discord:
        pass
    assert "Cannot reach Discord" in await the_one_line(Bot(discord, database))


@pytest.mark.linux
async def test_a_database_that_cannot_be_written(tmp_path):
    # Permissions do not stop root, so a file stands where a folder is needed, and then the reverse.
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    for path in (tmp_path / "file" / "lifepath.db", tmp_path / "folder"):
        assert f"Cannot use the database {path}" in await refusal(path)


@pytest.mark.linux
async def test_a_file_that_is_no_database_is_left_alone(database):
    database.write_text("My campaign notes\n" * 100)
    assert "not a database" in await refusal(database)
    assert database.read_text() == "My campaign notes\n" * 100


@pytest.mark.parametrize(
    ("connect", "change", "words"),
    [
        (sqlite3.connect, "CREATE TABLE recipes (name)", "is not a Lifepath database"),
        (files.open_writer, "PRAGMA user_version=9999", "newer version of Lifepath"),
    ],
    ids=["another program's", "a newer version's"],
)
@pytest.mark.linux
async def test_a_database_that_is_not_for_this_version_is_left_alone(database, connect, change, words):
    with closing(connect(database)) as db:
        db.execute(change)
    before = database.read_bytes()
    assert words in await refusal(database)
    assert database.read_bytes() == before


def test_tokens_are_taken_out_of_messages_and_tracebacks():
    error = OSError("POST /interactions/1/aW50.ZX-J_h/callback, then /webhooks/2/aW50.ZX-J_h?wait=1")
    record = logging.LogRecord("any", logging.ERROR, "", 0, "Bot %s", ("s3cret",), (OSError, error, None))
    written = Redacting("s3cret").format(record)
    assert "Bot [token]" in written
    assert "/interactions/1/[token]/callback, then /webhooks/2/[token]?wait=1" in written


def test_asking_the_script_for_help_starts_nothing(tmp_path):
    environment = os.environ | {"LIFEPATH_DATABASE": str(tmp_path / "a.db"), "DISCORD_TOKEN": ""}
    assert b"--database" in subprocess.check_output([sys.executable, "bot.py", "--help"], cwd=ROOT, env=environment)
    assert not list(tmp_path.iterdir())


def test_an_old_sqlite_is_named(database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 0))
    with pytest.raises(files.UnusableDatabase, match=r"needs SQLite 3\.35"):
        files.open_writer(database)
