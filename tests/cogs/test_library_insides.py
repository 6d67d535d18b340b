"""The private names that we lean on. If one of these fails, look at the library's changes before raising its pin."""

import sqlite3
import threading

import discord

from cogs.runtime.internals import LaidOut, role_ids
from data.store.connections import ThreadedConnection


async def test_aiosqlite_runs_a_whole_function_on_its_own_thread():
    async with ThreadedConnection(lambda: sqlite3.connect(":memory:")) as connection:
        thread, row = await connection.run(lambda db: (threading.current_thread(), db.execute("SELECT 7").fetchone()))
    assert row == (7,)
    assert thread is not threading.current_thread()
    assert thread.daemon


async def test_discord_py_sends_components_as_we_laid_them_out():
    components = [{"type": 10, "content": "text"}]
    payload = discord.http.handle_message_parameters(view=LaidOut(components)).payload
    assert (payload["components"], payload["flags"]) == (components, discord.MessageFlags(components_v2=True).value)


async def test_discord_py_keeps_role_ids_that_its_cache_does_not_know(table):
    guild = table.env.bot.get_guild(table.guild.id)
    user = {"id": "1", "username": "a", "discriminator": "0", "avatar": None}
    member = discord.Member(data={"user": user, "roles": ["77"], "flags": 0}, guild=guild, state=guild._state)
    assert role_ids(member) == {77}


async def test_discord_pys_adapter_takes_a_first_response_and_tells_its_id(table):
    rolled = await table.alice.slash("roll", expression="1d6", dice=[4])
    history = await table.bob.slash("history")
    assert f"/{table.channel.id}/{rolled.card.id})" in history.card.markdown
