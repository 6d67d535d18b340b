"""The short recap, and the odds that a board shows at each pace."""

from fractions import Fraction
from itertools import product

import pytest

FAIL = [1, 1]
PACES = {"published": (8, 11, 12), "steady": (8, 9, 11), "quick": (6, 8, 10)}


@pytest.fixture
async def party(table):
    await table.play("traveller")
    for player, name in ((table.alice, "Mara"), (table.bob, "Jo"), (table.cara, "Cy")):
        await player.bring(name, cash=500)
    return table


@pytest.fixture
async def recap(party):
    referee = party.referee
    await referee.slash("money regular", name="Wages", amount="100", who="Party", to="Mara")
    await referee.slash("money regular", name="Wages", amount="200", who="Party", to="Jo")
    await referee.slash("money regular", name="Rent", amount="30", who="Party")
    await party.cara.slash("advance", goal="Admin", standing=True)
    return await referee.slash("month downtime", dice=[*FAIL, 3, 4, 4, 4, 6, 6])


async def test_gains_come_first_then_the_rest_the_payroll_one_warning_and_the_balances(recap):
    lines = recap.text.splitlines()
    assert lines[1] == "🎉 Cy · Admin-1"
    assert lines[4:13] == [
        "Nothing gained: Mara and Jo",
        "",
        "💰 Money",
        "Payday: Wages Cr300 and Rent Cr30",
        "⚠️ Overdrawn: Party",
        "Closing balances",
        "Party: -Cr330",
        "Jo: Cr700",
        "Mara: Cr600",
    ]


async def test_the_dice_and_each_payment_are_behind_a_button(party, recap):
    assert "3, 4" not in recap.text
    await party.restart()
    details = await party.alice.click(recap, "Dice and payments")
    assert details.private
    assert "3, 4 = 7" in details.text
    assert "Party · Wages to Jo · -Cr200" in details.text
    assert "Party is down Cr330\nJo is up Cr200" in details.text


async def test_an_old_recap_keeps_the_balances_that_its_month_closed_at(party, recap):
    await party.bob.slash("money spend", amount="650")
    assert "Jo: Cr700" in (await party.bob.slash("month status", month=1)).text


@pytest.mark.parametrize("pace", PACES)
async def test_the_board_shows_the_exact_odds_of_the_pace(party, pace):
    check, table, named = PACES[pace]
    throws = list(product(range(1, 7), repeat=4))
    by_table, by_name = (
        Fraction(sum(a + b >= check and c + d >= target for a, b, c, d in throws), len(throws))
        for target in (table, named)
    )
    assert f"{float(by_table):.1%}" == {"published": "3.5%", "steady": "11.6%", "quick": "30.1%"}[pace]
    board = await party.referee.slash("month open", services="none")
    settings = await party.referee.slash("campaign settings", pace=pace)
    assert f"{float(by_table):.1%} a month by table" in board.text
    assert f"{float(by_name):.1%} by name" in board.text
    rules = await party.bob.slash("rules", topic="Month")
    for shown, mark in ((board, "a house rule"), (settings, "(house)"), (rules, "a house rule")):
        assert (mark in shown.text) == (pace != "published")


def dice_for(total):
    return [total // 2, total - total // 2]


@pytest.mark.parametrize("pace", PACES)
async def test_each_pace_is_rolled_at_its_own_targets(party, pace):
    check, table, named = PACES[pace]
    await party.referee.slash("campaign settings", pace=pace)
    for short in (1, 0):
        await party.referee.slash("month open", services="none")
        checked = await party.alice.slash("advance", dice=dice_for(check - short))
        tabled = await party.bob.slash("advance", goal="Table", dice=dice_for(check) + dice_for(table - short))
        gained = await party.cara.slash("advance", goal="Admin", dice=dice_for(check) + dice_for(named - short))
        wins = ["The check passed" in checked.text, "A table roll is won" in tabled.text, "Admin-1" in gained.text]
        assert wins == [not short] * 3
        await party.close_month()


async def test_a_button_from_before_a_change_of_pace_rolls_nothing(party):
    board = (await party.referee.slash("month open", services="none")).card
    button = board.buttons["Make my check"]
    await party.referee.slash("campaign settings", pace="quick")
    assert "out of date" in (await party.alice.press(board, button)).text


async def test_of_two_birthdays_only_the_one_that_brings_aging_says_so(table):
    await table.play("traveller")
    await table.alice.bring("Mara", age=33)
    recap = await table.referee.slash("month downtime", months=26, dice=[1, 2] * 26)
    assert "Mara turns 34, and aging waits in /next.\nMara turns 35.\n" in recap.text


async def test_someone_with_an_older_wound_is_not_called_healed(party):
    for attribute in ("Strength", "Endurance"):
        await party.alice.slash("wound", amount="3", attribute=attribute)
    await party.referee.slash("month downtime", dice=FAIL * 3)
    await party.alice.slash("heal", attribute="Strength")
    assert "Mara: Strength healed\n" in (await party.referee.slash("month downtime", dice=FAIL * 3)).text


async def test_only_those_who_stayed_dead_are_said_to_have_died(party):
    for name in ("Mara", "Jo"):
        await party.referee.click(await party.referee.slash("wound", amount="21", character=name), f"{name} dies")
    await party.edit("Mara", "Status", "in play")
    await party.alice.slash("heal")
    await party.bob.bring("Jo")
    await party.bob.slash("wound", amount="2", attribute="Strength")
    recap = await party.referee.slash("month downtime", dice=FAIL * 3)
    assert "Mara: Strength, Dexterity and Endurance healed\n💀 Jo died of wounds\nJo: Strength 5 of 7\n" in recap.text
