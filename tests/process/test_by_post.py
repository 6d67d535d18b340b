"""A campaign by post on the real process: the referee only opens each month, and one player never answers."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.loopback.exchange import text_of
from tests.loopback.member import Member
from tests.process.scenes import move_to_a_post, query, seat, showing, until

HOUR, DAY = 3600, 86_400
GUILDS_SECONDS = 2.5
"""discord.py waits two seconds for more servers before it says that it is ready."""


@pytest.fixture
def discord(bot):
    bot.discord.messages = {}
    return bot.discord


def closed_months(bot):
    return query(bot, "SELECT count(*) FROM months WHERE NOT is_open")[0][0]


async def hours_pass(discord, hours):
    """By Discord's clock, which the host's does not follow. The bot hears of it from another server."""
    discord.clock_ahead += hours * HOUR
    await discord.expire_tokens()
    await Member(discord, server=1).slash("help")


@pytest.mark.parametrize("has_access", [True, False], ids=["with access", "without access"])
async def test_three_months_run_themselves_through_a_kill(bot, discord, has_access):
    referee = Member(discord, number=9, referee=True)
    ann, silent = await seat(discord, "Ann", "Bo")
    await referee.slash("money regular", name="Wages", amount="10", to="Bo")
    if not has_access:
        discord.closed_channels.add(int(ann.origin["channel_id"]))
        for member in (referee, ann):
            member.origin["app_permissions"] = "0"

    for month in (1, 2, 3):
        opened = await referee.slash("month open", services="Army", closes="48h")
        if not has_access:
            await opened.until(lambda exchange: "I cannot post in this channel" in exchange.text)
        await ann.slash("advance", goal="table")
        await bot.settle()
        await hours_pass(discord, 25)
        await until(lambda: query(bot, "SELECT 1 FROM deadlines WHERE due_at = closes_at"))
        await bot.settle()
        assert closed_months(bot) == month - 1
        if month == 2:
            await bot.stop(signal.SIGKILL)
            discord.clock_ahead += 3 * DAY
            await bot.spawn()  # And nobody types anything.
        else:
            await hours_pass(discord, 24)
        await until(lambda: closed_months(bot) == month)  # noqa: B023
        await bot.settle()
        if not has_access:
            assert not showing(discord, f"Month {month} is closed")
            await ann.slash("party")
        await until(lambda: showing(discord, f"Month {month} is closed"))  # noqa: B023
        await until(lambda: not query(bot, "SELECT 1 FROM deadlines"))

    assert [len(showing(discord, f"Month {month} is closed")) for month in (1, 2, 3)] == [1, 1, 1]
    reminders = [text_of(message) for message in showing(discord, "is still to be made")]
    assert len(reminders) == (3 if has_access else 0)
    assert all(f"<@{silent.id}>" in text and f"<@{ann.id}>" not in text for text in reminders)
    counts = "SELECT kind, count(*) FROM record WHERE kind IN ('month_check', 'payday', 'close', 'lapse') GROUP BY 1"
    assert dict(query(bot, counts)) == {"month_check": 6, "payday": 3, "close": 3}
    assert query(bot, "SELECT DISTINCT user_id, text FROM record WHERE kind = 'close'") == [
        (None, "closed at the deadline")
    ]


async def test_a_host_whose_clock_has_jumped_ahead_closes_nothing_early(bot, discord):
    discord.clock_ahead = -30 * DAY
    (ann,) = await seat(discord, "Ann")
    await ann.slash("month open", services="Army", closes="48h")
    await bot.stop()
    await bot.spawn()
    await discord.connected.wait()
    await asyncio.sleep(GUILDS_SECONDS)
    await bot.settle()
    assert query(bot, "SELECT due_at < closes_at FROM deadlines") == [(1,)]
    await hours_pass(discord, 49)
    await until(lambda: showing(discord, "Month 1 is closed"))


async def test_a_deadline_that_passed_while_the_host_slept_is_met_on_waking_and_told_once(bot, discord):
    (ann,) = await seat(discord, "Ann")
    await ann.slash("month open", services="Army", closes="48h")
    await asyncio.sleep(GUILDS_SECONDS)
    ((*deadline,),) = query(bot, "SELECT month_id, campaign_id, channel_id, closes_at FROM deadlines")
    discord.clock_ahead += 3 * DAY
    discord.drop()  # And nobody types anything.
    await until(lambda: showing(discord, "Month 1 is closed"))
    await until(lambda: not query(bot, "SELECT 1 FROM deadlines"))

    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as db, db:  # As if it had crashed before it noted the post.
        db.execute("INSERT INTO deadlines VALUES (?, ?, ?, ?, NULL)", deadline)
    await bot.spawn()
    await until(lambda: not query(bot, "SELECT 1 FROM deadlines"))
    await bot.settle()
    assert (len(showing(discord, "Month 1 is closed")), len(showing(discord, "replaced"))) == (1, 1)


@pytest.mark.parametrize("is_locked", [False, True], ids=["archived", "locked"])
async def test_a_deadline_is_met_in_a_thread_that_has_gone_quiet(bot, discord, is_locked):
    (ann,) = await seat(discord, "Ann")
    post = move_to_a_post(discord, ann)
    await ann.slash("month open", services="Army", closes="2 weeks")
    await bot.settle()
    post |= {"archived": True, "locked": is_locked}
    await hours_pass(discord, 15 * 24)
    await until(lambda: closed_months(bot))
    if is_locked:
        await bot.logs("Could not post")
        post["archived"] = False
        assert "locked" in (await ann.slash("party")).text
        await bot.settle()
        assert not showing(discord, "Month 1 is closed")
        post["locked"] = False
        await ann.slash("party")
    await until(lambda: not query(bot, "SELECT 1 FROM deadlines"))
    await bot.settle()
    assert len(showing(discord, "Month 1 is closed")) == 1
    await until(lambda: not showing(discord, "Month 1 is open"))


async def test_a_refused_press_puts_right_a_board_that_the_bot_could_not_reach(bot, discord):
    (ann,) = await seat(discord, "Ann")
    discord.closed_channels.add(int(ann.origin["channel_id"]))
    await ann.slash("month open", services="Army", closes="48h")
    await bot.settle()
    await hours_pass(discord, 49)
    await bot.logs("Could not edit")
    (board,) = showing(discord, "Month 1 is open")
    pressed = await ann.begin_press(board, "Make my check")
    await pressed.until(lambda exchange: "That month is over" in exchange.text)
    await until(lambda: showing(discord, "replaced"))
    assert (len(showing(discord, "Month 1 is open")), len(showing(discord, "Month 1 is closed"))) == (0, 1)
