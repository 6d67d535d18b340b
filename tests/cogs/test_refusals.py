"""A command that cannot be done says why, and changes nothing."""

import pytest

FAIL = [1, 1]


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", cash=100)
    await table.bob.bring("Jo")
    return table


async def test_a_player_is_told_what_it_is_that_only_a_referee_can_do(party):
    async def assert_refused(doing, command, /, **options):
        assert f"Only a referee can {doing}." in await party.alice.refused(command, **options)

    await assert_refused("choose a month's services", "month open")
    await assert_refused("open a month", "month open", services="Navy")
    await assert_refused("change a month's services", "month services", services="Navy")
    await assert_refused("roll for the party", "month roll")
    await assert_refused("send a reminder", "month remind")
    await assert_refused("close a month", "month close")
    await assert_refused("cancel a month", "month cancel")
    await assert_refused("reopen a month", "month reopen")
    await assert_refused("run downtime", "month downtime")
    await assert_refused("move the date", "time", advance="1 day")
    await assert_refused("undo a change", "referee undo", reason="please")
    await assert_refused("make or remove a purse", "money purse", name="Ship")
    await assert_refused("set regular payments", "money regular", name="Wages", amount="5", to="Mara")
    await assert_refused("start a fight", "fight", foes="Thug")
    await party.referee.slash("fight", foes="Thug", dice=FAIL * 3)
    await assert_refused("add foes to a fight", "fight", foes="Boss")
    await assert_refused("heal a foe", "heal", character="Thug")
    await assert_refused("throw for a foe", "check", skill="Rifle", character="Thug")


async def test_nobody_is_reminded_or_rolled_for_without_a_check_to_make(party):
    referee = party.referee
    await referee.slash("month open", services="none")
    await referee.slash("referee away", player=party.bob.actor)
    await party.alice.slash("advance", dice=FAIL)
    assert "Only players who are away have yet to roll." in await referee.refused("month remind")
    await referee.slash("month roll", dice=FAIL)
    for command in ("month remind", "month roll"):
        assert "Everyone has made this month's check. /month close" in await referee.refused(command)


async def test_a_month_without_characters_has_no_check_to_make(table):
    await table.referee.slash("month open", services="none")
    assert "Nobody has a check to make. /month close" in await table.referee.refused("month roll")


async def test_the_dead_do_nothing_but_a_referee_can_move_what_they_had(party):
    await party.edit("Mara", "Status", "dead")
    alice = party.alice
    assert "Mara is dead. /enlist starts a new character." in await alice.refused("wound", amount="1")
    assert "Mara is not in play, so has no monthly check. Start another" in await alice.refused("advance")
    for named in ({}, {"who": "Mara"}):
        assert "Mara is dead. A referee can name them" in await alice.refused("money spend", amount="1", **named)
    assert "Mara is dead. Only living characters" in await party.bob.refused("character connect", to="Mara")
    await party.referee.slash("money pay", who="Mara", to="Jo", amount="all")
    assert await party.bob.ledger("Jo") == 100


async def test_a_purse_that_a_regular_payment_uses_is_not_removed(party):
    await party.referee.slash("money purse", name="Ship")
    for side in ("who", "to"):
        await party.referee.slash("money regular", name="Berth", amount="5", **{side: "Ship"})
        refusal = await party.referee.refused("money purse", name="Ship", remove=True)
        assert "The regular payment Berth uses Ship." in refusal
        await party.referee.slash("money regular", name="Berth", amount="0")


async def test_what_is_not_there_is_said_not_to_be(party):
    referee, alice = party.referee, party.alice
    assert "Month 3 has not been played." in await alice.refused("month status", month=3)
    assert "A search needs a word" in await alice.refused("history", search="?!")
    assert "not a change that can be undone" in await referee.refused("referee undo", change="the last", reason="r")
    await alice.slash("roll", expression="2D", dice=FAIL)
    assert "No public 1d20 rolls are on record. Choose from 2d6." in await alice.refused("luck", of="d20")
    await alice.slash("wound", amount="1", attribute="Str")
    assert "Mara's Dexterity is whole. The wounds are to Strength." in await alice.refused("heal", attribute="Dex")


async def test_only_a_sum_below_nothing_is_told_that_the_command_says_which_way_it_goes(party):
    assert (await party.alice.refused("money add", amount="0")).endswith("must be more than nothing.")
    assert (await party.alice.refused("money add", amount="-5")).endswith("The command says which way it goes.")
    assert "Mara has Cr100, which does not cover Cr101." in await party.alice.refused("money spend", amount="101")


async def test_a_player_is_offered_only_their_own_living_characters_to_switch_to(party):
    await party.alice.bring("Gone")
    await party.edit("Gone", "Status", "dead")
    assert await party.alice.suggestions("character switch", "character") == ["Mara"]


async def test_a_standing_goal_needs_a_goal_and_names_the_one_that_it_replaces(party):
    async def notice(**options):
        return (await party.alice.slash("advance", **options)).text

    assert "A standing goal needs a goal." in await party.alice.refused("advance", standing=True)
    for _ in range(2):
        assert "It was" not in await notice(goal="Pilot", standing=True)
    assert "Standing goal for later months: Admin. It was Pilot." in await notice(goal="Admin", standing=True)
    assert "No standing goal is set now. It was Admin." in await notice(standing=False)


async def test_a_second_check_is_refused_with_the_players_own_first_one(party):
    await party.referee.slash("month open", services="none")
    await party.bob.slash("advance", dice=[1, 2])
    await party.alice.slash("advance", dice=[3, 3])
    refusal = await party.alice.refused("advance")
    assert ("3, 3 = 6" in refusal, "1, 2 = 3" in refusal) == (True, False)


async def test_a_group_of_skills_is_no_goal_and_a_career_comes_before_the_check(party):
    await party.referee.slash("month open", services="all")
    refusal = await party.alice.refused("advance", goal="Gun Combat")
    assert "Gun Combat is a group. Name one of Body Pistol, Automatic Pistol, Revolver," in refusal
    await party.cara.bring("Cy", skills={"Gun Combat": 1})
    assert not (await party.cara.slash("advance", goal="Gun Combat", dice=FAIL)).private
    await party.alice.slash("character new", name="Di", dice=[3] * 12)
    refusal = await party.alice.refused("advance", character="Di")
    assert "Di is not in play, so has no monthly check. Finish the career with /next" in refusal
