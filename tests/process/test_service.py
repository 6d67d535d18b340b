"""Starting, stopping and staying connected."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.loopback import audit, payloads, server
from tests.loopback.process import Bot


@pytest.mark.new_interpreter
async def test_sigterm_answers_what_is_under_way_and_turns_away_the_rest(bot, player):
    await player.roll()
    await bot.settle()
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as holding_up:
        holding_up.execute("BEGIN IMMEDIATE")
        under_way = await player.begin("roll", expression="2D")
        await player.slash("help")  # Interactions start in order, so the roll has started.
        bot.send_signal(signal.SIGTERM)
        for _ in range(1000):
            if "restarting" in (late := await player.slash("help")).text:
                break
        assert "restarting" in late.text
        assert "nothing was rolled or changed" in late.text.lower()
    await under_way.until(lambda exchange: "`#2`" in exchange.text)
    assert await bot.ended() == 0
    assert bot.log[-1].endswith("Stopped cleanly.")
    assert not list(bot.database.parent.glob("*-wal")), "everything is in the one file"
    assert audit.rolls_shown(under_way) < audit.stored_rolls(bot.database)


@pytest.mark.new_interpreter
async def test_ctrl_c_is_a_clean_stop_that_takes_the_workers_along(bot, player):
    await player.slash("npc")
    assert await bot.stop(signal.SIGINT) == 0
    assert bot.log[-1].endswith("Stopped cleanly.")


async def test_play_resumes_after_a_dropped_gateway(bot, player):
    for number, (resumable, logins) in enumerate([(True, 1), (False, 2)], 1):
        bot.discord.drop(resumable)
        await asyncio.wait_for(bot.discord.connected.wait(), 60)
        assert f"`#{number}`" in (await player.roll()).text
        assert bot.discord.logins == logins


async def test_a_repeated_interaction_has_one_effect_even_across_a_crash(bot, player):
    rolled = await player.begin("roll", expression="2D")
    await bot.discord.deliver(rolled)
    await rolled
    await bot.logs("arrived twice")
    await bot.stop(signal.SIGKILL)
    await bot.start()
    await bot.discord.deliver(rolled)
    await bot.logs("arrived twice")
    assert len(rolled.messages) == 1
    assert audit.stored_rolls(bot.database) == audit.rolls_shown(rolled)


async def test_a_second_process_on_the_file_stops_with_one_line(bot, player, tmp_path):
    other_name = tmp_path / "link.db"
    other_name.symlink_to(bot.database)
    for path in (bot.database, other_name):
        async with Bot(bot.discord, path, forked=True) as second:
            await second.spawn()
            assert await second.ended() == 1
            assert second.log == [f"lifepath: Another Lifepath process is using {path}. Stop it first."]
    assert "`#1`" in (await player.roll()).text


async def test_commands_are_sent_only_when_they_have_changed(bot):
    async def syncs_after_a_restart():
        await bot.stop()
        await bot.start()
        return bot.discord.syncs

    assert await syncs_after_a_restart() == 1
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        db.execute("UPDATE facts SET value = 'those of an older version' WHERE name = 'commands'")
    assert await syncs_after_a_restart() == 2
    bot.discord.commands.clear()
    assert await syncs_after_a_restart() == 3


async def test_the_log_has_the_invite_link_and_no_token_or_secret_roll(bot, player):
    secret = {"expression": "10d1000+7777", "label": "the hidden door", "secret": True}
    rolled = await player.slash("roll", **secret)
    await bot.discord.deliver(rolled)
    await bot.logs("arrived twice")
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        db.execute("CREATE TRIGGER broken BEFORE INSERT ON record BEGIN SELECT raise(ABORT, 'broken'); END")
    failed = await player.slash("roll", **secret)
    await bot.stop()
    log, bot.log = "\n".join(bot.log), []

    assert f"https://discord.com/oauth2/authorize?client_id={payloads.APPLICATION_ID}" in log
    assert f"Incident {failed.text.split()[-1]}" in log
    assert "Traceback" in log
    tokens = (server.TOKEN, rolled.interaction["token"], failed.interaction["token"])
    assert not [words for words in (*tokens, "hidden door", "d1000", "🎲") if words in log]
