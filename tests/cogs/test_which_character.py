"""Which character a command acts on."""

import pytest

from tests.harness import AVERAGE


async def recruit(member, name):
    """In Business, and waiting on the first survival throw."""
    await member.slash("character new", name=name, dice=AVERAGE)
    return await member.slash("enlist", career="Business", dice=[6, 6])


async def kinds(member, name):
    return [roll["kind"] for roll in (await member.sheet(name))["rolls"]]


@pytest.fixture
async def one_of_each(table):
    """Alice has Mara in play, and has since started Novice."""
    await table.alice.bring("Mara", skills={"Law": 2})
    started = await table.alice.slash("character new", name="Novice", dice=AVERAGE)
    assert "Novice is now the active character" in started.text
    assert "still use Mara" in started.text
    return table


async def test_survive_throws_for_the_character_whose_card_was_last_used(table):
    alice = table.alice
    first = await recruit(alice, "First")
    await recruit(alice, "Second")
    assert "First is now the active character" in (await alice.click(await alice.slash("next"), "Play First")).text
    await alice.slash("survive", dice=[3, 3])
    assert "survival" in await kinds(alice, "First")
    assert "survival" not in await kinds(alice, "Second")
    assert "out of date" in (await alice.click(first, "Survive")).text


async def test_a_click_on_an_unfinished_characters_card_makes_them_active_and_says_so(table):
    first = await recruit(table.alice, "First")
    await recruit(table.alice, "Second")
    assert "First is now the active character" in (await table.alice.click(first, "Survive", dice=[3, 3])).text


@pytest.mark.parametrize(
    ("command", "options"),
    [("character auto", {}), ("survive", {}), ("enlist", {"career": "Army"}), ("next", {"choice": "Army"})],
)
async def test_a_career_command_only_shows_a_character_that_was_switched_away_from(one_of_each, command, options):
    alice = one_of_each.alice
    await alice.slash("character switch", character="Mara")
    for _ in range(2):
        shown = await alice.slash(command, **options)
        assert "nothing was rolled" in shown.text
    assert "Novice is now the active" in (await alice.click(shown, "Army", dice=[6, 6])).text


async def test_survive_after_a_death_says_so_and_spares_the_next_character(table):
    await table.play("traveller")
    for name in ("Spare", "Doomed"):
        await table.alice.slash("character new", name=name, dice=AVERAGE)
        await table.alice.slash("enlist", career="Scouts", dice=[6, 6])
    assert "Spare is now the active character" in (await table.alice.slash("survive", dice=[1, 1])).text
    assert "Doomed, who is dead" in (await table.alice.slash("survive")).text
    await table.bob.slash("enlist", career="Scouts", name="Only", dice=[*AVERAGE, 6, 6])
    await table.bob.slash("survive", dice=[1, 1])
    assert "Only is dead" in (await table.bob.slash("survive")).text


async def test_retiring_asks_first_and_names_who_is_active(table):
    alice = table.alice
    await alice.bring("Healthy")
    await alice.bring("Tired")
    asked = await alice.slash("character retire")
    confirm = asked.card.buttons["Retire Tired"]
    assert "Healthy is now the active character" in (await alice.click(asked, "Retire Tired")).text
    assert "already retired" in (await alice.press(asked.messages[0], confirm)).text
    again = await alice.slash("character retire")
    assert again.private
    assert "Your active character is Healthy" in again.text
    assert (await alice.sheet("Healthy"))["status"] == "in_play"
    assert await alice.suggestions("character switch", "character") == ["Healthy"]


async def test_play_uses_the_character_in_play_while_another_is_in_the_making(one_of_each):
    alice, referee = one_of_each.alice, one_of_each.referee
    request = await referee.slash("referee request", skill="Law")
    board = await referee.slash("month open", services="Army")
    replies = [
        await alice.click(request, "Law check", dice=[3, 3]),
        await alice.slash("check", skill="Law", dice=[3, 3]),
        await alice.slash("roll", expression="1D", dice=[3]),
        await alice.slash("reaction", dice=[3, 3]),
        await alice.click(board, "Make my check", dice=[4, 4]),
        await alice.slash("next", choice="Table", dice=[1, 2]),
    ]
    assert all("Mara" in reply.text and "Novice" not in reply.text for reply in replies)
    assert await kinds(alice, "Novice") == ["attribute"] * 6


async def test_an_unfinished_character_cannot_use_up_a_request(table):
    await table.alice.slash("character new", name="Novice", dice=AVERAGE)
    request = await table.referee.slash("referee request", skill="Law")
    assert "not in play yet" in (await table.alice.click(request, "Law check")).text


async def test_the_month_counts_and_rolls_for_the_character_in_play(one_of_each):
    referee = one_of_each.referee
    await one_of_each.bob.bring("Jo")
    assert "Mara and Jo" in (await referee.slash("month open", services="Army")).text
    assert f"<@{one_of_each.alice.id}>" in (await referee.slash("month remind")).text
    closed = await referee.click(await referee.slash("month close"), "Roll for them", dice=[1, 1, 1, 1])
    assert "Month 1 is closed" in closed.text
    assert await kinds(one_of_each.alice, "Mara") == ["month_check"]


async def test_a_name_given_in_mid_career_is_a_question(table):
    alice = table.alice
    await alice.slash("enlist", career="Business", dice=[*AVERAGE, 6, 6])
    invented = (await alice.sheet())["name"]
    asked = await alice.slash("enlist", name="Other")
    assert (await alice.sheet())["name"] == invented
    await alice.click(asked, "Start Other", dice=AVERAGE)
    assert [(await alice.sheet(name))["career"] for name in (invented, "Other")] == ["Business", None]
    assert "Other is now Third" in (await alice.click(await alice.slash("enlist", name="Third"), "Rename Other")).text


async def test_a_referees_change_that_moves_the_active_character_says_so(table):
    await table.alice.bring("Old")
    await table.alice.bring("New")
    assert "Old is now the active character" in (await table.edit("New", "Status", "dead")).text
    assert "New is now the active character" in (await table.undo("New")).text


async def test_a_name_in_dice_is_read_from_the_character_in_play(one_of_each):
    assert "3, 4 +2 Law = 9" in (await one_of_each.alice.slash("roll", expression="2D+Law", dice=[3, 4])).text
