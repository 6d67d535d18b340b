"""The real process beside one server that is at the limits, or whose disk or database gives out."""

import asyncio
import re
import resource
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import limits
from benchmarks.waiting import answered
from data.store import backups
from tests import at_the_limits
from tests.loopback.member import Member
from tests.loopback.process import memory_mib

SLOW_MACHINE_SECONDS = 1
"""Tests share their cores. `make bench` holds the wait to its real target."""


@pytest.mark.new_interpreter
async def test_two_years_with_the_largest_sheets_fit_in_memory_and_hold_up_nobody(bot):
    results = await limits.put_through(bot, at_the_limits.largest_sheets, months=26)
    assert max(worst for _, worst in results.values()) < SLOW_MACHINE_SECONDS, results
    assert memory_mib(bot.process.pid, "VmHWM") < limits.MEMORY_LIMIT_MIB
    assert bot.database.stat().st_size < 20 * 2**20, "the sheets alone are 9 MiB"


async def test_downtime_on_a_disk_that_fills_says_how_many_months_are_saved(bot):
    referee = Member(bot.discord, referee=True)
    file = at_the_limits.most_characters(referee.id, count=100)
    await answered(referee.slash("campaign import", file=file), at_the_limits.NAME)
    await bot.settle()
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    written = (await asyncio.to_thread(Path(f"{bot.database}-wal").stat)).st_size
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (written + 2**21, before[1]))

    stopped = await answered(referee.slash("month downtime", months=26), "unavailable")
    ran = int(re.search(r"(\d+) of the 26 months ran", stopped.text)[1])
    assert "Nothing was" not in stopped.text
    with closing(sqlite3.connect(bot.database)) as db:
        assert db.execute("SELECT count(*) FROM months WHERE NOT is_open").fetchone() == (ran,)
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)
    assert "🎲" in (await referee.slash("roll", expression="2D")).text


async def test_an_emptied_database_stops_the_bot_in_one_line_before_it_logs_in(bot, player):
    await player.roll()
    await bot.stop()
    copy = backups.default_folder(bot.database) / "lifepath-20270101-000000.db"
    copy.parent.mkdir()
    bot.database.rename(copy)
    bot.database.touch()
    await bot.spawn()
    assert await bot.ended() == 1
    (line,) = bot.log
    assert f'lifepath restore "{copy}"' in line
    assert (bot.discord.logins, bot.database.stat().st_size) == (1, 0)
