"""Money and gear, through commands. Every balance here is worked out by hand."""

import pytest

from data.rules import rulesets


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", cash=1000, possessions={"Rifle": 2})
    await table.bob.bring("Jo", cash=50)
    await table.cara.bring("Cy")
    return table


@pytest.mark.parametrize(("typed", "amount"), [("500", 500), ("Cr1,200", 1200), ("10k", 10_000), ("MCr1.5", 1_500_000)])
async def test_income_is_public_and_on_record_with_its_date(party, typed, amount):
    reply = await party.alice.slash("money add", amount=typed, note="a bet")
    assert not reply.private
    assert f"Mara +Cr{amount:,}" in reply.text
    assert await party.balances("Mara") == [1000 + amount]
    record = (await party.bob.slash("history", search="BET")).text
    assert f"Income · +Cr{amount:,}" in record
    assert "001-1105" in record


@pytest.mark.parametrize("ruleset", rulesets.rulesets())
async def test_every_ruleset_keeps_books_in_its_own_currency(table, ruleset):
    await table.play(ruleset)
    await table.alice.bring("Mara", cash=100)
    reply = await table.alice.slash("gear add", item="Armour", cost="40")
    assert f"balance {rulesets.load(ruleset).pack.currency}60" in reply.text


async def test_a_payment_moves_money_and_its_undo_moves_it_back_whatever_came_between(party):
    await party.alice.slash("money pay", to="jo", amount="300")
    await party.bob.slash("money add", amount="7")
    await party.edit("Jo", "Age", "+1")
    assert await party.balances("Mara", "Jo") == [700, 357]
    await party.undo("Mara")
    assert await party.balances("Mara", "Jo") == [1000, 57]


async def test_an_undo_that_cannot_put_both_sides_back_is_refused(party):
    await party.alice.slash("money pay", to="Jo", amount="300")
    await party.bob.slash("money spend", amount="200")
    refusal = await party.referee.refused("referee undo", character="Mara", reason="a slip")
    assert "Jo has Cr150, which does not cover Cr300" in refusal


async def test_an_earlier_change_is_undone_from_the_list(party):
    await party.alice.slash("money spend", amount="10")
    await party.alice.slash("money spend", amount="200")
    (change,) = await party.referee.suggestions("referee undo", "change", "Cr10")
    await party.referee.slash("referee undo", change=change, reason="a slip")
    assert await party.balances("Mara") == [800]


async def test_an_undo_of_nobodys_change_asks_first(party):
    await party.referee.slash("time", advance="1w")
    asked = await party.referee.slash("referee undo", reason="a slip")
    assert "the passing of 1 week" in asked.text
    await party.referee.click(asked, "Undo it")
    assert "001-1105" in (await party.bob.slash("time")).text


async def test_a_share_is_even_and_the_rest_goes_to_the_party_purse(party):
    await party.referee.slash("money share", amount="1000")
    assert await party.balances("Mara", "Jo", "Cy", "Party") == [1333, 383, 333, 1]
    await party.alice.slash("money share", amount="101", who="Mara")
    assert await party.balances("Mara", "Jo", "Cy", "Party") == [1265, 416, 366, 3]
    await party.undo("Cy")
    assert await party.balances("Mara", "Jo", "Cy", "Party") == [1333, 383, 333, 1]


async def test_only_a_referee_overdraws_and_the_card_says_so(party):
    assert "Jo has Cr50, which does not cover Cr51" in await party.bob.refused("money spend", amount="51")
    assert "overdrawn: -Cr1" in (await party.referee.slash("money spend", amount="51", who="Jo")).text


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("money add", {"amount": "-5"}, "must be more than nothing"),
        ("money spend", {"amount": "0"}, "must be more than nothing"),
        ("money add", {"amount": "lots"}, "not a sum of money"),
        ("money add", {"amount": "9" * 30}, "too large"),
        ("money add", {"amount": "1.5"}, "not a whole sum"),
        ("money pay", {"amount": "5", "to": "Mara"}, "on both sides"),
        ("money pay", {"amount": "5", "to": "Joe"}, "Did you mean Jo"),
        ("money pay", {"amount": "5", "to": "Mara", "who": "Jo"}, "not your character"),
        ("money spend", {"amount": "5", "who": "Party"}, "Party has Cr0"),
        ("gear drop", {"item": "Rifel"}, "Did you mean Rifle"),
        ("gear drop", {"item": "Rifle", "count": 3}, "cannot part with 3"),
        ("gear add", {"item": "Rope", "count": -1}, "The count must be from 1"),
        ("gear add", {"item": "Yacht", "cost": "2k"}, "does not cover"),
        ("gear give", {"item": "Rifle", "to": "Nobody"}, "no character or purse called “Nobody”. Choose from Party,"),
    ],
)
async def test_bad_input_is_explained_and_changes_nothing(party, command, options, words):
    assert words in await party.alice.refused(command, **options)


async def test_the_party_purse_is_for_those_with_a_character_in_play(party):
    await party.alice.slash("money pay", to="the party", amount="100")
    assert "in play" in await party.join("visitor").refused("money spend", amount="5", who="Party")
    await party.cara.slash("money pay", to="Cy", amount="30", who="party")
    assert await party.balances("Party", "Cy") == [70, 30]


async def test_gear_is_bought_handed_over_and_sold(party):
    await party.alice.slash("gear add", item="cloth  armour", count=2, cost="500")
    assert await party.alice.suggestions("gear give", "item", "clo") == ["cloth armour"]
    await party.alice.slash("gear give", item="Cloth Armour", to="Jo")
    await party.bob.slash("gear drop", item="CLOTH ARMOUR", price="100")
    mara, jo = await party.alice.sheet(), await party.bob.sheet()
    assert (mara["cash"], mara["possessions"]) == (500, {"Rifle": 2, "cloth armour": 1})
    assert (jo["cash"], jo["possessions"]) == (150, {})
    assert "has no cloth armour" in await party.referee.refused("referee undo", character="Mara", reason="r")
    await party.undo("Jo")
    await party.undo("Jo")
    assert (await party.alice.sheet())["possessions"]["cloth armour"] == 2


async def test_a_purse_is_removed_only_when_it_is_empty_and_unused(party):
    referee = party.referee
    await referee.slash("money purse", name="Ship")
    assert "already" in await referee.refused("money purse", name="mara")
    await party.alice.slash("gear give", item="Rifle", to="ship")
    assert "Rifle" in (await party.bob.slash("party")).text
    assert "not empty" in await referee.refused("money purse", name="Ship", remove=True)
    await party.bob.slash("gear give", item="Rifle", to="Jo", who="Ship")
    await referee.slash("money purse", name="Ship", remove=True)
    assert "cannot be removed" in await referee.refused("money purse", name="Party", remove=True)
    assert await party.alice.suggestions("money pay", "to", "Sh") == []


async def test_a_month_pays_exactly_once_however_often_it_is_reopened(party):
    referee = party.referee
    await referee.slash("money regular", name="Wages", amount="100", who="Party", to="Cy")
    await referee.slash("money regular", name="Rent", amount="30", who="Mara")
    await referee.slash("money regular", name="Stipend", amount="5", to="Jo")
    assert "Wages · Cr100 a month · from Party to Cy" in (await referee.slash("money regular")).text
    await referee.slash("month open", services="none")
    summary = await party.close_month()
    assert "Overdrawn: Party" in summary.text
    await referee.slash("month reopen")
    await party.close_month()
    assert await party.balances("Party", "Cy", "Mara", "Jo") == [-100, 100, 970, 55]
    await referee.slash("money regular", name="wages", amount="0")
    await referee.slash("month downtime", months=2, dice=[1, 1] * 6)
    assert await party.balances("Party", "Cy", "Mara", "Jo") == [-100, 100, 910, 65]


async def test_a_pension_is_paid_on_each_anniversary_of_entering_play(party):
    party.roll_freely()
    await party.referee.slash("month downtime", months=3)
    await party.join("late").bring("Vet", pension=4000)
    await party.referee.slash("month downtime", months=12)
    assert await party.balances("Vet") == [0]
    assert "Payday: Pension Cr4,000" in (await party.referee.slash("month downtime")).text
    await party.referee.slash("month downtime", months=13)
    assert await party.balances("Vet") == [8000]


async def test_a_long_ledger_is_paged_and_its_file_is_whole(party):
    for amount in range(1, 102):
        await party.alice.slash("money add", amount=str(amount), note="=1+1")
    page = await party.bob.slash("money ledger", who="Mara")
    assert page.text.splitlines()[1].startswith("+Cr101")
    assert (await party.bob.click(page, "Older")).text.splitlines()[1].startswith("+Cr91")
    assert (await party.bob.click(page, "Newer")).text.splitlines()[1].startswith("+Cr101")
    assert b"'=1+1" in await (await party.bob.click(page, "Export as CSV")).file()
    assert await party.balances("Mara") == [1000 + 101 * 102 // 2]


async def test_a_hidden_npc_is_not_given_away_by_money(party):
    referee = party.referee
    file = ("a.json", party.sheet_file("traveller", "Spider", cash=900))
    await referee.click(await referee.slash("character import", file=file), "Keep")
    await referee.slash("money pay", who="Spider", to="Jo", amount="400")
    await referee.slash("money regular", name="Retainer", amount="10", who="Spider", to="Jo")
    await referee.slash("month downtime", dice=[1, 1] * 3)
    await party.undo("Spider")
    for command in ("history", "money ledger", "party", "next"):
        await party.bob.slash(command)
    seen = party.text_seen_by(party.bob)
    assert "Received from someone" in seen
    assert "Spider" not in seen
    assert "Spider" not in str(await party.bob.suggestions("money pay", "to"))


async def test_a_purse_is_found_with_or_without_the_words_around_its_name(party):
    await party.referee.slash("money purse", name="The Far Trader")
    for typed in ("far trader", "The Far Trader purse", "the party", "party purse"):
        await party.alice.slash("money pay", to=typed, amount="10")
    assert await party.balances("The Far Trader", "Party") == [20, 20]


async def test_dice_can_give_the_party_purse_its_first_sum(party):
    await party.referee.slash("money add", who="Party", amount="1D x 100", dice=[4])
    assert await party.balances("Party") == [400]


async def test_not_even_a_referee_spends_more_than_all_of_a_balance_in_parts(party):
    options = {"item": "Rope", "count": 2, "who": "Jo"}
    assert "Jo has Cr50, which does not cover Cr60" in await party.referee.refused(
        "gear add", cost="60% each", **options
    )
    await party.referee.slash("gear add", cost="50% each", **options)
    assert await party.balances("Jo") == [0]


async def test_what_is_handed_to_a_hidden_character_goes_to_someone(party):
    await party.keep_npc("traveller", "Baron Vex")
    await party.referee.slash("gear give", item="Rifle", who="Mara", to="Baron Vex")
    await party.referee.slash("money pay", amount="10", who="Mara", to="Baron Vex")
    seen = party.text_seen_by(party.bob)
    assert seen.count("to someone") == 2
    assert "Vex" not in seen
    assert "have not been shown" in await party.referee.refused("history", character="Baron Vex", share=True)


async def test_an_items_remark_goes_with_it(party):
    await party.edit("Mara", "item: Rifle", "engraved")
    await party.alice.slash("gear give", item="Rifle", count=2, to="Jo")
    assert (await party.bob.sheet())["remarks"] == {"Rifle": "engraved"}
