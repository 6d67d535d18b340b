"""Switching to a hireling for a scene costs a player's own character nothing."""

import pytest


@pytest.fixture
async def crew(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.keep_npc("traveller", "Gunner")
    await table.referee.slash("referee assign", character="Gunner", player=table.alice.actor)
    switched = await table.alice.slash("character switch", character="Gunner")
    assert "Checks and money now use Gunner" in switched.text
    return table


@pytest.mark.parametrize("way", ["button", "command", "referee"])
async def test_the_monthly_check_stays_with_the_players_own_character(crew, way):
    board = await crew.referee.slash("month open", services="none")
    assert "Yet to roll: Mara" in board.text
    if way == "button":
        await crew.alice.click(board, "Make my check", dice=[1, 2])
    elif way == "command":
        await crew.alice.slash("advance", dice=[1, 2])
    else:
        await crew.referee.slash("month roll", dice=[1, 2])
    assert [roll["total"] for roll in (await crew.alice.sheet("Mara"))["rolls"]] == [3]


async def test_a_player_may_spend_their_one_check_on_a_hireling_by_name(crew):
    await crew.referee.slash("month open", services="none")
    assert "Gunner" in (await crew.alice.slash("advance", character="Gunner", dice=[1, 2])).text
    assert "already made" in await crew.alice.refused("advance")


async def test_a_hireling_has_a_check_of_their_own_where_every_character_has(crew):
    await crew.referee.slash("campaign settings", every_character=True)
    await crew.referee.slash("month open", services="none")
    assert "Gunner" in (await crew.alice.slash("advance", dice=[1, 2])).text
    assert "already made" in await crew.alice.refused("advance")
    assert "Mara" in (await crew.alice.slash("advance", character="Mara", dice=[1, 2])).text


async def test_a_hireling_has_the_check_of_a_player_with_nobody_else(crew):
    await crew.edit("Mara", "Status", "dead")
    assert "Yet to roll: Gunner" in (await crew.referee.slash("month open", services="none")).text
    assert "Gunner" in (await crew.alice.slash("advance", dice=[1, 2])).text


async def test_a_request_that_mentions_a_player_asks_their_own_character(crew):
    request = await crew.referee.slash("referee request", skill="Pilot", who=f"<@{crew.alice.id}>")
    assert "Yet to roll: Mara" in request.text


async def test_a_goal_can_be_typed_without_switching_back(crew):
    await crew.referee.slash("month open", services="none")
    await crew.alice.slash("advance", dice=[6, 6])
    assert "Mara" in (await crew.alice.choose("Table", 1, 2)).text


async def test_a_hirelings_standing_goal_does_not_promise_them_the_check(crew):
    for_gunner = await crew.alice.slash("advance", character="Gunner", goal="Pilot", standing=True)
    assert "Your check still goes to Mara, unless you name Gunner" in for_gunner.text
    for_mara = await crew.alice.slash("advance", goal="Pilot", standing=True)
    assert "still goes to" not in for_mara.text


async def test_switching_back_does_not_say_that_the_hireling_had_the_month(crew):
    switched = await crew.alice.slash("character switch", character="Mara")
    assert "Checks and money now use Mara, not Gunner" in switched.text
