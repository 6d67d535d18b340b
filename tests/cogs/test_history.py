import csv
import io
import re
from itertools import product

from bot import create_bot


def numbers(reply):
    return [int(number) for number in re.findall(r"^#(\d+) ", reply.text, re.MULTILINE)]


async def test_one_characters_last_ten_are_there_after_a_restart_and_every_page_can_be_reached(table):
    players = [table.alice, table.bob, table.cara]
    for player, name in zip(players, ("Mara", "Jo", "Cy"), strict=True):
        await player.bring(name)
    for index in range(33):
        await players[index % 3].slash("roll", expression="2D+1 8+", dice=[index % 6 + 1, 2])
    await table.restart()
    newcomer = table.join("newcomer")
    theirs = await newcomer.slash("history", character="jo")
    assert numbers(theirs) == list(range(32, 2, -3))
    assert "#32 2d6+1 8+ · 🎲 2, 2 +1 DM = 5 · ❌ Failure" in theirs.text
    assert "<t:" in theirs.text

    page = await newcomer.slash("history", kind="free")
    seen = numbers(page)
    while "Older" in page.card.buttons:
        seen += numbers(await newcomer.click(page, "Older"))
    assert seen == list(range(33, 0, -1))
    assert numbers(await newcomer.click(page, "Newer")) == list(range(13, 3, -1))


async def test_filters_combine(table):
    await table.alice.bring("Mara")
    for _ in range(2):
        await table.alice.slash("roll", expression="1D", dice=[1])
        await table.bob.slash("roll", expression="1D", dice=[1])
        await table.referee.slash("month open", services="Army")
        await table.alice.slash("advance", dice=[1, 1])
        await table.referee.slash("month close")
    history = table.cara.slash
    assert numbers(await history("history", month=2)) == [6, 5, 4]
    assert numbers(await history("history", player=table.bob.actor)) == [5, 2]
    assert numbers(await history("history", kind="Monthly check")) == [6, 3]
    assert numbers(await history("history", character="Mara", month=1)) == [3, 1]
    assert numbers(await history("history", player=table.alice.actor, kind="free", month=2)) == [4]
    assert "Nothing on record" in (await history("history", character="Mara", month=9)).text


async def test_an_entry_links_to_its_message(table):
    shown = await table.alice.slash("roll", expression="1D", dice=[1])
    assert f"/{table.guild.id}/{table.channel.id}/{shown.card.id})" in (await table.bob.slash("history")).text


async def test_the_csv_has_every_roll_and_no_formula(table):
    await table.alice.bring("=cmd|' /C calc'!A0")
    await table.alice.slash("roll", expression="2D", label='@SUM(1,"2")', dice=[3, 4])
    await table.bob.slash("roll", expression="1D", label="Åsa, again", dice=[6])
    content = await (await table.bob.click(await table.bob.slash("history"), "Export as CSV")).file()
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(row["number"], row["total"], row["text"]) for row in rows[1:]] == [
        ("1", "7", '\'@SUM(1,"2")'),
        ("2", "6", "Åsa, again"),
    ]
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row.values())
    assert all(row["time"].endswith("+00:00") for row in rows)


async def test_luck_finds_all_36_outcomes_exactly_as_expected(table):
    pairs = [face for pair in product(range(1, 7), repeat=2) for face in pair]
    for half in (pairs[:36], pairs[36:]):
        await table.alice.slash("roll", expression="18x 2D+3", dice=half)
    shown = await table.bob.slash("luck")
    assert "36 rolls average 7.00 against an expected 7.00" in shown.text
    assert "2 1 1.0 3 2 2.0" in " ".join(shown.text.split())
    assert (await shown.file()).startswith(b"\x89PNG")
    assert "no public rolls" in (await table.bob.slash("luck", player=table.bob.actor)).text


def test_two_fresh_bots_roll_different_dice(database):
    first, second = (list(map(create_bot(database).runner.roll_die, [6] * 40)) for _ in range(2))
    assert first != second


async def test_a_number_shows_its_roll_with_those_around_it(table):
    for _ in range(30):
        await table.alice.slash("roll", expression="1D", dice=[1])
    page = await table.bob.slash("history", number=12)
    assert numbers(page) == [16, 15, 14, 13, 11, 10, 9, 8, 7]
    assert "👉 #12" in page.text
    assert numbers(await table.bob.click(page, "Newer"))[-1] == 17
    assert "The latest is #30" in await table.bob.refused("history", number=31)


async def test_a_search_finds_labels_skills_notes_and_the_log_but_no_secret(table):
    await table.alice.bring("Mara", skills={"Law": 1})
    await table.alice.slash("roll", expression="1D", label="Bribe the ÉCLAIR baron", dice=[1])
    await table.alice.slash("check", skill="Law", dice=[1, 1])
    await table.alice.slash("money add", amount="5", note="From the Baron")
    await table.alice.slash("log", text="The baron's ball.")
    assert (await table.referee.slash("log", text="The baron is a spy.", secret=True)).private
    assert numbers(await table.bob.slash("history", search="éclair")) == [1]
    assert numbers(await table.bob.slash("history", search="LAW")) == [2]
    found = (await table.bob.slash("history", search="baron")).text
    assert all(words in found for words in ("#1", "+$5", "The baron's ball."))
    assert "Nothing on record" in (await table.bob.slash("history", search="spy")).text
    assert "is a spy" in (await table.referee.slash("history", search="spy")).text


async def test_a_shared_page_is_public_and_has_nobodys_secrets(table):
    await table.referee.slash("roll", expression="d100", label="the ambush", secret=True, dice=[77])
    await table.referee.slash("log", text="The baron is a spy.", secret=True)
    private = await table.referee.slash("history")
    assert "ambush" in private.text
    for shared in (await table.referee.click(private, "Share"), await table.referee.slash("history", share=True)):
        assert not shared.private
        assert "#1 Secret roll" in shared.text
    shared_file = await (await table.referee.slash("history", share=True, export=True)).file()
    assert not re.search("ambush|spy", table.text_seen_by(table.bob) + shared_file.decode())


async def test_dice_are_the_players_whoever_throws_them_and_a_ruling_is_the_referees(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.referee.slash("month open", services="none")
    await table.referee.slash("month roll", dice=[1, 1])
    await table.edit("Mara", "Pilot", "2")
    await table.edit("Mara", "Portrait", "https://example.org/mara.png")
    await table.referee.slash("wound", character="Mara", amount="1", attribute="Str")
    content = await (await table.bob.slash("history", export=True)).file()
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [int(row["player_id"]) for row in rows[-4:]] == [table.alice.id, *[table.referee.id] * 3]


async def test_luck_judges_the_dice_most_rolled_where_nobody_has_rolled_two(table):
    for expression in ("1d8", "1d20", "1d20"):
        await table.alice.slash("roll", expression=expression, dice=[5])
    assert "The luck of 1d20" in (await table.alice.slash("luck")).text
