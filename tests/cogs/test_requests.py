"""Checks that a referee asks for: their terms, who is waited for, and the ways of answering."""

import pytest


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", skills={"Pilot": 2}, attributes={"Endurance": 5})
    await table.bob.bring("Jo")
    return table


@pytest.mark.parametrize(
    ("ruleset", "asked", "goal", "passes", "fails"),
    [
        ("traveller", {"attribute": "End", "target": 8}, "2d6 for 8 or less, whatever your Endurance", [5, 5], [5, 6]),
        ("traveller", {"attribute": "End"}, "2d6 for your Endurance or less", [4, 5], [5, 5]),
        ("traveller", {"skill": "Pilot"}, "2d6 for 8+", [3, 3], [2, 3]),
        ("cepheus", {"attribute": "End"}, "2d6 for 8+", [3, 3], [2, 3]),
        ("roadworld", {"skill": "Leadership"}, "2d6 for 7 or less, or 4 or less if untrained", [3, 3], [3, 4]),
    ],
)
async def test_a_positive_modifier_helps_and_the_card_says_which_way(table, ruleset, asked, goal, passes, fails):
    await table.play(ruleset)
    await table.alice.bring("Mara")
    await table.bob.bring("Jo")
    request = await table.referee.slash("referee request", modifier=2, **asked)
    assert f"Throw {goal} · DM +2 in your favour" in request.messages[0].text
    button = next(iter(request.card.buttons))
    assert "✅" in (await table.alice.click(request, button, dice=passes)).text
    assert "❌" in (await table.bob.click(request, button, dice=fails)).text


@pytest.mark.parametrize(("modifier", "working"), [(2, "3, 3 -2 bonus = 4"), (-2, "3, 3 +2 penalty = 8")])
async def test_where_low_rolls_win_a_typed_modifier_is_named_for_what_it_does(party, modifier, working):
    assert working in (await party.alice.slash("check", attribute="End", modifier=modifier, dice=[3, 3])).text


@pytest.mark.parametrize("how", ["typed", "from the sheet", "by the referee"])
async def test_a_check_that_fits_a_request_answers_it_on_its_terms(party, how):
    alice = party.alice
    request = await party.referee.slash("referee request", skill="Pilot", modifier=-1, target=9, reason="Asteroids")
    if how == "typed":
        rolled = await alice.slash("check", skill="pilot", dice=[4, 4])
    elif how == "from the sheet":
        rolled = await alice.pick(await alice.slash("sheet"), "Pilot", dice=[4, 4])
    else:
        rolled = await party.referee.slash("check", skill="Pilot", character="Mara", dice=[4, 4])
    assert "Pilot 9+ · 🎲 4, 4 +2 Pilot -1 DM = 9" in rolled.text
    assert "answers the referee's request" in rolled.text
    assert "✅ Mara" in request.messages[0].text
    assert "already made" in (await alice.click(request, "Pilot")).text
    assert "#1 Pilot" in (await party.bob.slash("history", search="asteroids")).text
    assert "Pilot 8+" in (await alice.slash("check", skill="Pilot", dice=[4, 4])).text


async def test_a_check_of_something_else_or_by_someone_else_answers_nothing(party):
    request = await party.referee.slash("referee request", skill="Pilot", who="Mara")
    await party.alice.slash("check", skill="Rifle", dice=[4, 4])
    await party.bob.slash("check", skill="Pilot", dice=[4, 4])
    assert "Yet to roll: Mara" in request.messages[0].text
    await party.referee.click(request, "Withdraw")
    assert "answers" not in (await party.alice.slash("check", skill="Pilot", dice=[4, 4])).text


@pytest.mark.parametrize("own_terms", [{"modifier": 3}, {"target": 4}, {"secret": True}])
async def test_a_check_on_other_terms_asks_which_was_meant(party, own_terms):
    alice = party.alice
    request = await party.referee.slash("referee request", skill="Pilot", who="Mara")
    await alice.click(await alice.slash("check", skill="Pilot", **own_terms), "Roll mine separately", dice=[1, 1])
    assert "Yet to roll: Mara" in request.messages[0].text
    await alice.click(await alice.slash("check", skill="Pilot", **own_terms), "Answer", dice=[1, 1])
    assert "Pilot 8+ · 🎲 1, 1 +2 Pilot = 4" in request.messages[0].text
    assert "Everyone asked has answered" in request.messages[0].text


async def test_two_requests_for_one_skill_are_told_apart_by_their_reasons(party):
    alice = party.alice
    rocks, dock, _ = [
        await party.referee.slash("referee request", skill="Pilot", reason=reason)
        for reason in ("Asteroids", "Docking", "Docking")
    ]
    asked = await alice.slash("check", skill="Pilot")
    assert "Answer: Pilot check: Docking (2)" in asked.card.buttons
    await alice.click(asked, "Answer: Pilot check: Docking", dice=[4, 4])
    assert ("✅ Mara" in dock.card.text, "✅ Mara" in rocks.card.text) == (True, False)
    await alice.slash("check", skill="Pilot", label="asteroids", dice=[4, 4])
    assert "✅ Mara" in rocks.card.text


async def test_a_typed_answer_that_needs_a_level_chosen_still_answers(party):
    await party.cara.bring("Cy", skills={"Pilot (Spacecraft)": 3, "Pilot (Small Craft)": 1})
    request = await party.referee.slash("referee request", skill="Pilot", reason="Docking")
    asked = await party.cara.slash("check", skill="Pilot", label="gently")
    assert "Cy · Docking · gently\n" in (await party.cara.click(asked, "Pilot (Spacecraft)", dice=[3, 3])).text
    assert "✅ Cy" in request.messages[0].text


async def test_a_request_to_everyone_says_who_has_yet_to_roll(party):
    request = await party.referee.slash("referee request", skill="Pilot")
    assert "Yet to roll: Mara and Jo" in request.messages[0].text
    await party.alice.click(request, "Pilot", dice=[4, 4])
    assert "Yet to roll: Jo" in request.messages[0].text
    await party.cara.bring("Cy")
    assert "Pilot check" not in (await party.cara.slash("next")).text
    await party.bob.click(request, "Pilot", dice=[4, 4])
    assert "Everyone asked has answered" in request.messages[0].text


@pytest.mark.parametrize("who", [{}, {"who": "Mara, Jo"}])
async def test_someone_who_dies_unrolled_is_not_said_to_have_answered(party, who):
    request = await party.referee.slash("referee request", skill="Pilot", **who)
    await party.alice.click(request, "Pilot", dice=[4, 4])
    await party.edit("Jo", "Status", "dead")
    assert "Left the party without rolling: Jo" in request.messages[0].text
    assert "Everyone asked" not in request.messages[0].text
    await party.undo("Jo")
    assert "Yet to roll: Jo" in request.messages[0].text


async def test_a_hireling_does_not_spend_their_players_one_roll(party):
    await party.cara.bring("Porter")
    await party.referee.slash("referee assign", character="Porter", player=party.alice.actor, hireling=True)
    await party.alice.slash("character switch", character="Porter")
    request = await party.referee.slash("referee request", skill="Pilot")
    await party.alice.slash("check", skill="Pilot", dice=[4, 4])
    assert "Yet to roll: Mara and Jo" in request.messages[0].text
    assert "Mara" in (await party.alice.click(request, "Pilot", dice=[4, 4])).text


@pytest.mark.parametrize("who", [{}, {"who": "Mara, Jo"}])
async def test_a_character_who_is_handed_over_answers_once_and_leaves_their_new_players_roll(party, who):
    request = await party.referee.slash("referee request", skill="Pilot", **who)
    await party.alice.click(request, "Pilot", dice=[4, 4])
    await party.referee.slash("referee assign", character="Mara", player=party.cara.actor)
    assert "Mara has already made this check" in (await party.cara.click(request, "Pilot")).text
    await party.referee.slash("referee assign", character="Mara", player=party.bob.actor)
    await party.bob.slash("character switch", character="Mara")
    await party.bob.click(request, "Pilot", dice=[4, 4])
    assert "Everyone asked has answered" in request.messages[0].text


async def test_someone_handed_to_a_player_who_has_rolled_is_not_said_to_have_answered(party):
    request = await party.referee.slash("referee request", skill="Pilot")
    await party.alice.click(request, "Pilot", dice=[4, 4])
    await party.referee.slash("referee assign", character="Jo", player=party.alice.actor)
    assert "Handed to a player who has already rolled: Jo" in request.messages[0].text
    assert "Everyone asked" not in request.messages[0].text
    await party.undo("Jo")
    assert "Yet to roll: Jo" in request.messages[0].text


async def test_nor_is_one_of_two_whom_a_player_held_before_rolling(party):
    request = await party.referee.slash("referee request", skill="Pilot")
    await party.referee.slash("referee assign", character="Jo", player=party.alice.actor)
    await party.alice.slash("character switch", character="Mara")
    await party.alice.click(request, "Pilot", dice=[4, 4])
    assert "Handed to a player who has already rolled: Jo" in request.messages[0].text
