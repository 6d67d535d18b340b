import json
import struct

from data.store.sql.upkeep import DAY
from tests.harness import AVERAGE
from tests.traces import file_bytes


def traces(user_id):
    return [str(user_id).encode(), struct.pack(">q", user_id)]


async def busy_member(table):
    """Alice leaves her id and her words in every place that holds them."""
    alice, referee = table.alice, table.referee
    await referee.slash("campaign referee", member=alice.actor)
    await alice.bring("Quillfeather", skills={"Glassblowing": 1}, notes=["zebra crossing"])
    await alice.slash("character rename", name="Marzipan")
    await alice.slash("roll", expression="2D", label="xylophone", dice=[1, 2])
    await alice.slash("check", skill="Glassblowing", dice=[3, 4])
    await alice.click(await alice.slash("referee request", skill="Glassblowing"), "Glass", dice=[1, 1])
    await referee.slash("month open", services="Army")
    await alice.slash("advance", goal="Glassblowing", standing=True, dice=[4, 4, 6, 6])
    await table.bob.slash("enlist", career="Army", name="Jo", dice=[*AVERAGE, 1, 1])
    await alice.slash("referee undo", character="Jo", reason="kumquat")
    await alice.slash("character import", file=("a.json", await (await alice.slash("sheet", format="json")).file()))


async def test_show_and_export_give_a_members_own_data_and_nobody_elses(table):
    await busy_member(table)
    assert "Main · 1 character" in (await table.alice.slash("privacy show")).text
    content = await (await table.alice.slash("privacy export")).file()
    assert json.loads(content)["campaigns"][0]["characters"][0]["name"] == "Marzipan"
    assert b"xylophone" in content
    assert str(table.bob.id).encode() not in content
    assert "Nothing of yours" in (await table.cara.slash("privacy show")).text


async def test_the_export_has_the_shared_pasts_that_a_member_has_proposed(table):
    await table.alice.bring("Mara")
    await table.bob.bring("Jo")
    await table.alice.slash("character connect", to="Jo", how="ocarina")
    await table.bob.slash("character connect", to="Mara", how="kumquat")
    content = await (await table.alice.slash("privacy export")).file()
    assert (b"ocarina" in content, b"kumquat" in content) == (True, False)


async def test_forgetting_removes_the_id_and_words_from_the_file_and_keeps_the_numbering(table):
    await busy_member(table)
    other = table.another_server()
    elsewhere = type(table.alice)(other, other.guild.add_member(table.alice.actor.user))
    await elsewhere.slash("roll", expression="1D", label="ocarina", dice=[1])
    words = [b"Quillfeather", b"Marzipan", b"marzipan", b"zebra", b"xylophone", b"kumquat", b"ocarina"]
    assert all(word in file_bytes(table.database) for word in words + traces(table.alice.id))
    luck = (await table.bob.slash("luck")).text

    await table.alice.click(await table.alice.slash("privacy forget"), "Forget me")
    assert [word for word in words + traces(table.alice.id) if word in file_bytes(table.database)] == []
    assert "Nothing of yours" in (await table.alice.slash("privacy show")).text
    assert "#1 2d6 · 🎲 1, 2 = 3" in (await table.bob.slash("history", kind="free")).text
    assert (await table.bob.slash("luck")).text == luck
    assert "#13 " in (await table.bob.slash("roll", expression="1D", dice=[1])).text
    assert "Marzipan" not in (await table.bob.slash("month status")).text
    exported = await (await table.referee.slash("campaign export")).file()
    assert "Main 2" in (await table.referee.slash("campaign import", file=("a.gz", exported))).text


async def days_later(table, days):
    await table.env.bot.housekeeping.keep_up(int(table.env.now().timestamp()) + days * DAY, 1, ())
    return b"Quillfeather" in file_bytes(table.database)


async def tell(table, event):
    bot = table.env.bot
    bot.dispatch(event, bot.get_guild(table.guild.id))
    await table.env.settle()


async def test_a_servers_data_goes_30_days_after_the_bots_removal(table):
    other = table.another_server()
    await other.alice.bring("Safe")
    await table.alice.bring("Quillfeather")
    await tell(table, "guild_remove")
    assert await days_later(table, 29)
    assert not await days_later(table, 31)
    assert (await other.alice.sheet())["name"] == "Safe"


async def test_rejoining_calls_the_deletion_off(table):
    await table.alice.bring("Quillfeather")
    await tell(table, "guild_remove")
    await tell(table, "guild_join")
    assert await days_later(table, 400)


async def test_an_outage_or_a_missing_server_never_starts_a_deletion(table):
    await table.alice.bring("Quillfeather")
    await tell(table, "guild_unavailable")
    assert await days_later(table, 400)


async def test_forgetting_removes_what_a_member_wrote_in_the_books(table):
    alice = table.alice
    await alice.bring("Quillfeather", cash=500)
    await table.bob.bring("Jo")
    await alice.slash("money pay", to="Jo", amount="5", note="xylophone")
    await alice.slash("gear add", item="Ocarina")
    await alice.slash("wound", amount="1", attribute="Stamina")
    await alice.slash("log", text="zebra crossing")
    words = [b"Quillfeather", b"xylophone", b"Ocarina", b"zebra", *traces(alice.id)[1:]]
    assert all(word in file_bytes(table.database) for word in words)
    await alice.click(await alice.slash("privacy forget"), "Forget me")
    assert [word for word in words if word in file_bytes(table.database)] == []
    assert await table.bob.ledger("Jo") == 5
