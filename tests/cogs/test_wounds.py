import pytest


@pytest.fixture
async def mara(table):
    await table.play("traveller")
    await table.alice.bring("Mara", attributes={"Strength": 5, "Dexterity": 11, "Endurance": 8})
    return table.alice


async def test_damage_that_overflows_is_asked_about_and_the_scores_stay_whole(mara):
    shown = await mara.slash("wound", amount="2D", attribute="str", dice=[4, 3])
    assert list(shown.card.buttons) == ["Dexterity", "Endurance"]
    assert "now 11 of 11" in shown.text
    assert "unconscious" in (await mara.click(shown, "Endurance")).text
    sheet = await mara.sheet()
    assert sheet["wounds"] == {"Strength": 5, "Endurance": 2}
    assert (sheet["attributes"]["Strength"], sheet["attributes"]["Endurance"]) == (5, 8)
    assert "5B8777" in (await mara.slash("sheet")).text


async def test_a_check_uses_what_is_left_and_the_monthly_limit_the_whole(table, mara):
    await mara.slash("wound", amount="4", attribute="Dexterity")
    assert "Failure by 1" in (await mara.slash("check", attribute="Dexterity", dice=[4, 4])).text
    await table.referee.slash("month open", services="none")
    assert "is above 10" in await mara.refused("advance", goal="Dexterity")


async def test_the_bot_kills_nobody_by_itself(table, mara):
    fatal = await mara.slash("wound", amount="24")
    assert "wounds are fatal" in fatal.text
    assert (await mara.sheet())["status"] == "in_play"
    assert "not your character" in (await table.bob.click(fatal, "Mara dies")).text
    await mara.slash("heal", amount="1", attribute="End")
    assert "is not dying now" in (await mara.click(fatal, "Mara dies")).text
    await table.referee.slash("wound", amount="1", character="Mara")
    assert "died of wounds at 22" in (await table.referee.click(fatal, "Mara dies")).text
    assert (await mara.sheet("Mara"))["status"] == "dead"
    await table.undo("Mara")
    assert (await mara.sheet())["status"] == "in_play"


async def test_healing_gives_back_some_or_all(mara):
    await mara.click(await mara.slash("wound", amount="9", attribute="Strength"), "Dexterity")
    await mara.click(await mara.slash("heal", amount="1D", dice=[3]), "Dexterity")
    assert (await mara.sheet())["wounds"] == {"Strength": 5, "Dexterity": 1}
    assert "Mara is unhurt" in (await mara.slash("heal")).text
    assert "no wounds to heal" in await mara.refused("heal")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"amount": "-3"}, "is no amount"),
        ({"amount": "5000"}, "is no amount"),
        ({"amount": "2D 8+"}, "no target"),
        ({"amount": "2", "attribute": "Edu"}, "Education takes no wounds"),
    ],
)
async def test_bad_input_rolls_nothing(mara, options, words):
    assert words in await mara.refused("wound", **options)


async def test_a_wound_does_not_disturb_a_won_attempt_that_waits(table, mara):
    await table.referee.slash("month open", services="none")
    await mara.slash("advance", dice=[4, 4])
    assert not (await mara.slash("wound", amount="2", attribute="End")).card.buttons
    assert "The check passed" in (await mara.slash("next")).text


async def test_in_roadworld_any_ability_but_luck_is_hurt_and_nothing_is_fatal(table):
    await table.play("roadworld")
    await table.alice.bring("Mara")
    assert "Luck takes no wounds" in await table.alice.refused("wound", amount="1", attribute="Luck")
    assert "fatal" not in (await table.alice.slash("wound", amount="99")).text


@pytest.mark.parametrize("form", ["text", "json"])
async def test_wounds_come_back_with_an_imported_sheet(table, mara, form):
    await mara.slash("wound", amount="3", attribute="End")
    file = await (await mara.slash("sheet", format=form)).file()
    assert "Endurance 5 of 8" in (await table.bob.slash("character import", file=("a.txt", file))).text
