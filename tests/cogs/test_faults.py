import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from cogs.runtime import sending
from data.actions import rolls as table_actions
from data.store import files
from data.store.sql import record
from tests.harness import AVERAGE, Reply


@asynccontextmanager
async def at_once(table, monkeypatch):
    """Hold every change back until the block ends, then let them all go together."""
    store, gate, results = table.env.bot.runner, asyncio.Event(), []

    def holding(change):
        async def held(*args, **kwargs):
            await table.env.external_wait(gate.wait(), reason="race")
            return await change(*args, **kwargs)

        return held

    with monkeypatch.context() as patch:
        patch.setattr(sending, "DEFER_AFTER", 3600)
        for name in ("change", "change_in_pieces"):
            patch.setattr(store, name, holding(getattr(store, name)))
        yield results
        gate.set()
        await table.env.settle()
    results[:] = [Reply(table.env, result) for result in results]
    assert not table.dice.faces


async def recruit(table):
    return (await table.alice.slash("enlist", career="Business", name="Mara", dice=[*AVERAGE, 6, 6])).card


async def test_two_simultaneous_clicks_make_one_roll_and_the_loser_sees_it(table, monkeypatch):
    card = await recruit(table)
    (survive,) = card.buttons.values()
    table.dice.queue(3, 4)
    async with at_once(table, monkeypatch) as replies:
        replies += [await table.alice.actor.click(card.handle, custom_id=survive) for _ in range(2)]
    assert [reply.private for reply in replies] == [False, True]
    assert "#8 Survival" in replies[1].text


@pytest.mark.parametrize(("command", "loser"), [("month open", "already open"), ("month close", "No month is open")])
async def test_two_referees_open_or_close_one_month(table, monkeypatch, command, loser):
    await table.referee.slash("campaign referee", member=table.bob.actor)
    options = {"services": "Army"} if command == "month open" else {}
    if not options:
        await table.referee.slash("month open", services="Army")
    async with at_once(table, monkeypatch) as replies:
        replies += [
            await member.actor.slash(table.channel, command, **options) for member in (table.referee, table.bob)
        ]
    assert loser in replies[1].text
    assert ("month 1 is open" if options else "month 2 opens next") in (await table.alice.slash("campaign show")).text


async def test_a_player_and_the_referee_rolling_together_make_one_check(table, monkeypatch):
    await table.alice.bring("Mara")
    await table.referee.slash("month open", services="Army")
    table.dice.queue(1, 2)
    async with at_once(table, monkeypatch) as replies:
        replies.append(await table.referee.actor.slash(table.channel, "month roll"))
        replies.append(await table.alice.actor.slash(table.channel, "advance"))
    assert "1, 2 = 3" in replies[1].text
    assert len((await table.alice.sheet())["rolls"]) == 1


async def test_an_undo_racing_a_click_leaves_the_click_stale(table, monkeypatch):
    card = await recruit(table)
    async with at_once(table, monkeypatch) as replies:
        replies.append(await table.referee.actor.slash(table.channel, "referee undo", character="Mara", reason="r"))
        replies.append(await table.alice.actor.click(card.handle, custom_id=next(iter(card.buttons.values()))))
    assert "out of date" in replies[1].text
    assert (await table.alice.sheet())["career"] is None


@pytest.fixture
def slow_database(table, monkeypatch):
    """Writes wait until the bot has had to defer."""
    monkeypatch.setattr(sending, "DEFER_AFTER", 0.01)
    database = table.env.bot.runner.connections
    write = database.write

    async def slow(*work):
        await asyncio.sleep(0.1)
        return await write(*work)

    monkeypatch.setattr(database, "write", slow)


@pytest.mark.usefixtures("slow_database")
async def test_slow_work_is_deferred_privately_and_each_result_keeps_its_audience(table):
    public = await table.alice.slash("enlist", career="Business", dice=[*AVERAGE, 6, 6])
    assert [message.private for message in public.messages] == [True, False]
    clicked = await table.alice.click(public, "Survive", dice=[3, 4])
    assert clicked.result.deferred
    assert "#8 Survival" in public.card.text
    await table.alice.slash("roll", expression="d100", secret=True, dice=[73])
    assert (await table.alice.slash("survive")).private
    assert not any("🎲 73" in message.text for message in table.seen_by(table.bob))


async def test_a_four_second_wait_is_acknowledged_inside_three(table, monkeypatch):
    await table.env.advance_time(1)  # So that the upkeep has made its own writes.
    write = table.env.bot.runner.connections.write

    async def slow(*work):
        await table.env.external_wait(asyncio.sleep(4), reason="a slow disk")
        return await write(*work)

    table.dice.queue(5)
    with monkeypatch.context() as patch:
        patch.setattr(table.env.bot.runner.connections, "write", slow)
        result = await table.alice.actor.slash(table.channel, "roll", expression="1D")
        await table.env.advance_time(2.5)
        assert result.acknowledged
        await table.env.advance_time(2)
    assert "🎲 5" in Reply(table.env, result).text


async def test_a_locked_database_gives_a_clear_message_and_service_resumes(table, monkeypatch):
    monkeypatch.setattr(files, "BUSY_SECONDS", 0.05)
    await table.restart()
    with closing(sqlite3.connect(table.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        refusal = await table.alice.slash("roll", expression="1D")
        assert "database is locked" in refusal.text
        assert "Nothing was rolled" in refusal.text
    assert "#1 " in (await table.alice.slash("roll", expression="1D", dice=[1])).text


async def test_a_roll_whose_reply_fails_stands_and_a_retry_shows_it(table):
    card = await recruit(table)
    table.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    explanation = await table.alice.click(card, "Survive", dice=[3, 4])
    assert explanation.private
    assert "is saved" in explanation.text
    assert "3, 4 = 7" in (await table.alice.click(card, "Survive")).text


@pytest.mark.parametrize("trouble", ["deleted", "forbidden"])
async def test_a_board_that_cannot_be_edited_costs_nobody_their_check(table, trouble):
    await table.alice.bring("Mara")
    board = (await table.referee.slash("month open", services="Army")).card
    if trouble == "deleted":
        await board.handle.message.delete()
    else:
        table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    assert len((await table.alice.slash("advance", dice=[1, 2])).messages) == 1
    assert "1, 2 = 3" in (await table.bob.slash("month status")).text


async def test_a_deleted_card_is_brought_back_by_next(table):
    await (await recruit(table)).handle.message.delete()
    assert "#8 " in (await table.alice.click(await table.alice.slash("next"), "Survive", dice=[3, 4])).text


async def test_a_surprise_saves_nothing_and_gives_the_user_the_id_in_the_log(table, monkeypatch, logged_errors):
    card = await recruit(table)
    before = await table.alice.sheet()
    with monkeypatch.context() as patch:
        patch.setattr(record, "add", lambda *_: 1 / 0)
        shown = await table.alice.click(card, "Survive", dice=[3, 4])
    assert shown.private
    assert "ZeroDivision" not in shown.text
    assert shown.text.split()[-1] in logged_errors.pop()
    assert await table.alice.sheet() == before


async def test_a_surprise_in_autocomplete_is_logged_and_answered(table, monkeypatch, logged_errors):
    monkeypatch.setattr(table_actions.levels, "skill_names", lambda *_: 1 / 0)
    assert await table.alice.suggestions("check", "skill") == []
    assert "ZeroDivisionError" in logged_errors.pop()


async def test_the_upkeep_outlives_an_error_and_logs_none_of_its_words(table, logged_errors, monkeypatch):
    name = "Quillfeather"

    async def quoting_a_sheet(*arguments):
        raise ValueError(name)

    bot = table.env.bot
    monkeypatch.setattr(bot.housekeeping, "keep_up", quoting_a_sheet)
    await bot.get_cog("Upkeep").keep_up()
    logged = logged_errors.pop()
    assert "the daily upkeep" in logged
    assert name not in logged
