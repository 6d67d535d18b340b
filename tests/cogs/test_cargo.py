"""A ship's business: sums, cargo, jumps and the ship's sheet. Every figure here is worked out by hand."""

import pytest

from data.rules import rulesets


@pytest.fixture
async def crew(table):
    await table.play("traveller")
    await table.alice.bring("Mara", cash=1000)
    await table.bob.bring("Jo", cash=50)
    await table.referee.slash("money purse", name="Ship")
    await table.referee.slash("money add", amount="100k", who="Ship")
    return table


@pytest.mark.parametrize("ruleset", rulesets.rulesets())
async def test_a_port_call_takes_five_commands(table, ruleset):
    referee, alice, sign = table.referee, table.alice, rulesets.load(ruleset).pack.currency
    await table.play(ruleset)
    await alice.bring("Mara")
    await referee.slash("money purse", name="Ship")
    await alice.slash("money add", amount="100k", who="Ship")
    await referee.slash("money regular", name="Fuel", amount="30*500", who="Ship", every="jump")
    await referee.slash("money regular", name="Berth", amount="100", who="Ship", every="jump")
    await alice.slash("gear add", item="20 Textiles", cost="3000 each", who="Ship")

    arrived = await referee.slash("time", advance="jump", note="To Regina")
    sold = await alice.slash("gear drop", item="Textiles x20", price="3600 each", who="Ship")
    await alice.slash("money add", amount="43*1000", note="Freight", who="Ship")
    await alice.slash("money add", amount="2x10k + 8000x3", note="Fares", who="Ship")
    bought = await alice.slash("gear add", item="12 Crystals", cost="5k each", who="Ship")

    assert f"Ship -{sign}15,100\nbalance {sign}24,900" in arrived.text
    assert f"Profit of {sign}12,000\nBought for {sign}60,000" in sold.text
    assert f"{sign}5,000 each, {sign}60,000 in all" in bought.text
    assert await table.balances("Ship") == [100_000 - 60_000 - 15_100 + 72_000 + 43_000 + 44_000 - 60_000]


# Sums


async def test_the_card_shows_the_working(crew):
    assert "43 × 1,000" in (await crew.alice.slash("money add", amount="43*1000")).text
    assert "40% of Cr44,000" in (await crew.alice.slash("money pay", to="Jo", amount="40%")).text
    assert "All of Cr26,400" in (await crew.alice.slash("money spend", amount="all")).text
    assert await crew.balances("Mara", "Jo") == [0, 17_650]
    assert "their balance is Cr0" in await crew.alice.refused("money spend", amount="all")
    await crew.edit("Jo", "Cash", "+2*25")
    await crew.edit("Mara", "Cash", "100+50")
    assert await crew.balances("Mara", "Jo") == [150, 17_700]


async def test_dice_in_a_sum_are_a_numbered_roll_on_record(crew):
    reply = await crew.alice.slash("money add", amount="1Dx1000", dice=[4])
    assert "Income of Cr4,000" in reply.text
    assert "#1 1d6×1000 · 🎲 (4) × 1,000" in reply.text
    assert "1d6×1000" in (await crew.bob.slash("history", number=1)).text


async def test_nothing_is_rolled_for_a_sum_that_the_payer_might_not_cover(crew):
    assert "the Cr1,200 that it could come to" in await crew.alice.refused("money spend", amount="1Dx200")
    assert "the Cr1,200" in await crew.alice.refused("gear add", item="2 Flares", cost="1Dx100 each")
    assert "has no gear" in await crew.alice.refused("gear drop", item="Gem", price="1Dx100")
    await crew.alice.slash("money spend", amount="1Dx100+400", dice=[6])
    assert await crew.balances("Mara") == [0]


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("money add", {"amount": "100-200"}, "comes to -Cr100"),
        ("money add", {"amount": "1D-3"}, "could come to -Cr2"),
        ("money add", {"amount": "1000/3"}, "not a whole sum"),
        ("money add", {"amount": "all"}, "comes from outside"),
        ("money spend", {"amount": "150%"}, "more than the payer has"),
        ("money pay", {"amount": "1D", "to": "Jo, Nobody"}, "no character or purse called “Nobody”"),
        ("money pay", {"amount": "5", "to": "Jo, jo"}, "Jo is named twice"),
        ("money pay", {"amount": "501", "to": "Jo and Ship"}, "does not cover Cr1,002"),
        ("money pay", {"amount": "5", "to": ", "}, "Name 1 to 25"),
        ("money share", {"amount": "90", "to": "Jo x0"}, "A weight must be from 1"),
        ("money share", {"amount": "90", "to": "Jo x1.5, Mara"}, "whole number"),
        ("money share", {"amount": "1", "who": "Party"}, "at least Cr2"),
        ("gear add", {"item": "12 Flares", "count": 2}, "says 12, and the count says 2"),
        ("gear add", {"item": "0 Flares"}, "The count must be from 1"),
        ("gear add", {"item": "1000 Flares", "cost": "MCr2000 each"}, "too large"),
    ],
)
async def test_a_bad_sum_or_list_changes_and_rolls_nothing(crew, command, options, words):
    assert words in await crew.alice.refused(command, **options)


async def test_each_of_several_payees_gets_the_sum_and_one_undo_takes_all_back(crew):
    await crew.cara.bring("Smith, John")
    paid = await crew.alice.slash("money pay", to="Jo & Ship", amount="500")
    assert "Mara -Cr1,000\nbalance Cr0" in paid.text
    await crew.bob.slash("money pay", to="smith, john", amount="7")
    await crew.undo("Smith, John")
    assert await crew.balances("Mara", "Jo", "Ship") == [0, 550, 100_500]
    await crew.undo("Ship")
    assert await crew.balances("Mara", "Jo", "Ship") == [1000, 50, 100_000]
    assert await crew.alice.suggestions("money pay", "to", "Jo, sh") == ["Jo, Ship"]


async def test_a_name_with_a_comma_is_one_name_in_a_longer_list_unless_its_parts_are_names(crew):
    await crew.cara.bring("Smith, John")
    await crew.keep_npc("traveller", "Mara Jo")
    await crew.referee.slash("money share", amount="400", to="Mara, Jo, Smith, John x2")
    assert await crew.balances("Mara", "Jo", "Smith, John", "Mara Jo") == [1100, 150, 200, 0]


async def test_a_share_follows_its_weights(crew):
    reply = await crew.alice.slash("money share", amount="1003", who="Ship", to="Mara x2, Jo, Party")
    assert "4 shares of Cr250, and Cr3 left over" in reply.text
    assert await crew.balances("Mara", "Jo", "Party", "Ship") == [1500, 300, 253, 98_997]
    reply = await crew.alice.slash("money share", amount="all", who="Party", to="2x Jo")
    assert "No share for Mara" in reply.text
    assert "Left over" not in (await crew.alice.slash("money ledger", who="Party")).text.splitlines()[1]
    assert await crew.balances("Jo", "Party") == [552, 1]


async def test_the_working_does_not_tell_what_a_hidden_payer_has(crew):
    await crew.keep_npc("traveller", "Spider", cash=7770)
    await crew.referee.slash("money pay", who="Spider", to="Jo", amount="10%")
    seen = crew.text_seen_by(crew.bob)
    assert "Jo +Cr777\nfrom someone" in seen
    assert "7,770" not in seen


# Gear


async def test_a_count_in_the_name_is_read_but_a_measure_is_not(crew):
    for item in ("12 Flares", "Flare x3", "50 ft rope", '"7 League Boots"', "7 league boots"):
        await crew.alice.slash("gear add", item=item)
    await crew.alice.slash("gear give", item="2 flares", to="Jo")
    await crew.alice.slash("gear drop", item="3 flares", count=3)
    assert (await crew.alice.sheet())["possessions"] == {"Flares": 10, "50 ft rope": 1, "7 League Boots": 2}


async def test_a_plain_sum_is_the_total_and_nothing_is_said_twice(crew):
    bought = await crew.alice.slash("gear add", item="Flare", count=3, cost="100")
    assert "About Cr33.33 each, Cr100 in all" in bought.text
    assert (await crew.alice.slash("gear add", item="Rope")).text.count("Gained") == 1


async def test_profit_is_against_the_average_cost_whoever_sells_and_through_undo(crew):
    async def sell(item, price, who="Ship"):
        return (await crew.referee.slash("gear drop", item=item, price=price, who=who)).text

    await crew.alice.slash("gear add", item="10 Steel", cost="100 each", who="Ship")
    await crew.alice.slash("gear add", item="10 Steel", cost="300 each", who="Ship")
    assert "Loss of Cr250\nBought for Cr1,000" in await sell("5 Steel", "150 each")
    await crew.undo("Ship")
    await crew.undo("Ship")
    await crew.alice.slash("gear give", item="4 Steel", to="Jo", who="Ship")
    assert "Profit of Cr100\nBought for Cr400" in await sell("4 Steel", "500", who="Jo")
    await crew.alice.slash("gear drop", item="2 Steel", who="Ship")
    await crew.alice.slash("gear add", item="6 Steel", who="Ship")
    assert "Sold at cost\nOn the 4 bought for Cr400" in await sell("10 Steel", "100 each")
    await crew.alice.slash("gear add", item="Steel", who="Ship")
    assert "Bought" not in await sell("Steel", "100")


async def test_what_an_edit_takes_away_leaves_no_cost_behind(crew):
    await crew.alice.slash("gear add", item="4 Gems", cost="400")
    await crew.edit("Mara", "Gems", "1")
    assert (await crew.alice.sheet())["bought"] == {"Gems": {"count": 1, "cost": 100}}
    await crew.undo("Mara")
    assert (await crew.alice.sheet())["bought"] == {"Gems": {"count": 4, "cost": 400}}


async def test_the_ledger_says_where_mustering_out_money_came_from(table):
    await table.play("traveller")
    table.roll_freely(3)
    for _ in range(20):  # Until someone lives to take cash.
        await table.alice.slash("character auto", terms=4)
        if (await table.alice.sheet())["cash"]:
            break
    assert "Mustering out: Cash" in (await table.alice.slash("money ledger")).text


# The ship's sheet


async def test_a_purse_has_a_sheet_with_its_cargo_and_notes(crew):
    await crew.alice.slash("gear add", item="10 Steel", cost="1000", who="Ship")
    await crew.edit("Ship", "Note", "Fuel: 30 tons")
    await crew.edit("Ship", "Note", "The turret is jammed")
    assert "Fuel: 30 tons → fuel: 10 tons" in (await crew.edit("Ship", "Note", "fuel: 10 tons")).text
    await crew.edit("Ship", "item: Air/Raft", "dented")
    await crew.restart()
    assert (await crew.bob.slash("sheet", character="ship")).text.splitlines()[:8] == [
        "💰 Ship: Cr99,000", "Gear and cargo", "Steel ×10", "Bought for Cr1,000", "Air/Raft (dented)",
        "Notes", "fuel: 10 tons", "The turret is jammed",
    ]  # fmt: skip
    (first,) = await crew.referee.suggestions("referee undo", "change", "added: Fuel")
    assert "changed since" in await crew.referee.refused("referee undo", change=first, reason="r")
    await crew.undo("Ship")
    await crew.undo("Ship")
    await crew.edit("Ship", "Note", "-the turret")
    shown = (await crew.bob.slash("sheet", character="Ship")).text
    assert "Fuel: 30 tons" in shown
    assert not any(words in shown for words in ("10 tons", "Raft", "turret"))
    assert "only a card" in await crew.bob.refused("sheet", character="Ship", format="pdf")
    assert "Only a referee" in await crew.bob.refused(
        "referee edit", character="Ship", field="Note", value="x", reason="r"
    )


async def test_an_edit_of_a_purses_cash_is_in_its_ledger(crew):
    await crew.edit("Party", "Cash", "500")
    assert await crew.balances("Party") == [500]
    await crew.undo("Party")
    assert await crew.balances("Party") == [0]


# Jumps


async def test_a_jump_moves_the_date_and_pays_as_one_change(crew):
    referee = crew.referee
    await referee.slash("money regular", name="Fuel", amount="1000", who="Ship", every="jump")
    await referee.slash("money regular", name="Bonus", amount="10", who="Ship", to="Jo", every="jump", times=3)
    await referee.slash("money regular", name="Mortgage", amount="7", who="Ship")
    assert (
        "Bonus · 2 × Cr10 · from Ship to Jo · 1 payment left" in (await referee.slash("time", advance="2 jumps")).text
    )
    assert (
        "Bonus · Cr10 · from Ship to Jo · the last payment" in (await referee.slash("time", advance="Two Trips")).text
    )
    assert (await crew.date(), await crew.balances("Ship", "Jo")) == ("029-1105", [95_970, 80])
    await crew.undo("Ship")
    assert (await crew.date(), await crew.balances("Ship", "Jo")) == ("015-1105", [97_980, 70])
    assert "+Cr2,010 · Undo: Fuel and Bonus" in (await referee.slash("money ledger", who="Ship")).text
    assert "1 payment left" in (await referee.slash("money regular", name="Bonus")).text
    assert "Bonus to Jo · -Cr10 a jump" in (await referee.slash("sheet", character="Ship")).text
    await referee.slash("time", advance="1 week")
    await referee.slash("month open", services="none")
    await crew.close_month()
    await referee.slash("month reopen")
    assert await crew.balances("Ship", "Jo") == [97_980, 70]


async def test_a_jump_is_the_referees_and_its_length_is_the_packs(crew):
    assert "Only a referee" in await crew.alice.refused("time", advance="jump")
    assert "1 to 12 jumps" in await crew.referee.refused("time", advance="13 jumps")
    assert "not a span" in await crew.referee.refused("time", advance="jump-2")
    await crew.adopt('extends = "traveller"\n[calendar]\njump_days = 10\n')
    assert "Nothing was paid" in (await crew.referee.slash("time", advance="jump and 3 days")).text
    assert await crew.date() == "014-1105"


async def test_a_jump_skips_the_dead_and_keeps_hidden_payers_hidden(crew):
    referee = crew.referee
    await crew.keep_npc("traveller", "Omar", cash=500)
    await referee.slash("money regular", name="Bribe from Omar", amount="20", who="Omar", to="Mara", every="jump")
    await referee.slash("money regular", name="Bonus", amount="10", who="Ship", to="Jo", every="jump")
    await crew.edit("Jo", "Status", "dead")
    jumped = await referee.slash("time", advance="jump")
    assert "Bonus was not paid, since Jo is not in play" in jumped.text
    assert "Bribe from Omar · Cr20" in jumped.text
    assert await crew.balances("Mara", "Jo", "Omar") == [1020, 50, 480]
    await crew.undo("Omar")
    await crew.alice.slash("history")
    assert "Omar" not in crew.text_seen_by(crew.alice)


async def test_cargo_notes_and_counts_travel_in_an_export(crew):
    await crew.alice.slash("gear add", item="10 Steel", cost="1000", who="Ship")
    await crew.edit("Ship", "Note", "Fuel: 30 tons")
    await crew.referee.slash("money regular", name="Toll", amount="5", who="Ship", to="Jo", every="jump", times=3)
    await crew.referee.slash("time", advance="jump")
    exported = await (await crew.referee.slash("campaign export")).file()
    there = crew.another_server().referee
    await there.slash("campaign import", file=("campaign.json.gz", exported))
    assert "Fuel: 30 tons" in (await there.slash("sheet", character="Ship")).text
    assert "Toll · Cr5 a jump · from Ship to Jo · 2 payments left" in (await there.slash("money regular")).text
    assert "Profit of Cr1\n" in (await there.slash("gear drop", item="10 Steel", price="1001", who="Ship")).text
    await there.slash("time", advance="3 jumps")
    assert await there.ledger("Jo") == 65


async def test_a_jump_after_a_payee_is_forgotten_pays_the_rest(crew):
    referee = crew.referee
    await referee.slash("money regular", name="Fuel", amount="1Dx100", who="Ship", every="jump", dice=[3])
    await referee.slash("money regular", name="Bonus", amount="10", who="Ship", to="Jo", every="jump")
    await referee.slash("time", advance="jump")
    await crew.bob.click(await crew.bob.slash("privacy forget"), "Forget")
    assert "has been forgotten" in await referee.refused("referee undo", character="Ship", reason="r")
    assert "Bonus" not in (await referee.slash("time", advance="jump")).text
    assert await crew.balances("Ship") == [100_000 - 310 - 300]
    assert "Jo" not in (await referee.slash("history", search="bonus")).text


async def test_the_party_purse_can_be_on_both_sides_of_its_first_use(crew):
    await crew.referee.slash("money share", amount="1Dx10", who="Party", to="Party, Jo x2", dice=[1])
    assert await crew.balances("Party", "Jo") == [-6, 56]
    assert (await crew.bob.slash("party")).text.count("💰 Party") == 1
    await crew.undo("Jo")
    assert await crew.balances("Party", "Jo") == [0, 50]


# How many


@pytest.mark.parametrize("item", ["20 tons of Grain", "20t Grain", "Grain (20 tons)", "1Dx5 Grain"])
async def test_a_price_for_each_is_not_charged_once_for_a_name_that_holds_a_measure(crew, item):
    assert "needs a count" in await crew.alice.refused("gear add", item=item, cost="3Dx100 per ton", who="Ship")
    await crew.alice.slash("gear add", item=item, cost="6000", who="Ship")
    assert "needs a count" in await crew.alice.refused("gear drop", item=item, price="400 per ton", who="Ship")
    await crew.alice.slash("gear drop", item=item, count=1, price="8000 each", who="Ship")
    assert await crew.balances("Ship") == [102_000]


async def test_a_price_for_each_needs_a_count_only_where_there_are_several(crew):
    await crew.alice.slash("gear add", item="Ore", cost="100 each")
    await crew.alice.slash("gear add", item="Ore", cost="100 each")
    assert "“1 Ore” or “all Ore”" in await crew.alice.refused("gear drop", item="Ore", price="150 each")
    await crew.alice.slash("gear drop", item="Ore", price="150")
    await crew.alice.slash("gear drop", item="Ore", price="150 each")
    assert await crew.balances("Mara") == [1100]


@pytest.mark.parametrize("typed", ["all Textiles", "ALL of the textiles", " all our  Textiles"])
async def test_all_of_a_cargo_is_handed_over_and_sold(crew, typed):
    await crew.alice.slash("gear add", item="20 Textiles", cost="3000 each", who="Ship")
    await crew.alice.slash("gear give", item=typed, to="Mara", who="Ship")
    assert "Profit of Cr12,000" in (await crew.alice.slash("gear drop", item=typed, price="3600 each")).text
    assert (await crew.alice.sheet())["possessions"] == {}


async def test_all_can_begin_a_name(crew):
    await crew.alice.slash("gear add", item="2 All Terrain Vehicles")
    await crew.alice.slash("gear drop", item="all terrain vehicle")
    assert (await crew.alice.sheet())["possessions"] == {"All Terrain Vehicles": 1}


async def test_a_suggested_item_keeps_the_count_that_was_typed(crew):
    await crew.alice.slash("gear add", item="20 Textiles")
    await crew.alice.slash("gear add", item="50 ft rope")
    assert await crew.alice.suggestions("gear drop", "item", "12 Textil") == ["Textiles x12"]
    assert await crew.alice.suggestions("gear drop", "item", "50 f") == ["50 ft rope"]
    assert (await crew.alice.suggestions("gear add", "item", "2 Dagger"))[0] == "Dagger x2"


@pytest.mark.parametrize(
    ("typed", "spent"),
    [
        ("1/240*100001 round up", 417),
        ("1/240*100001 round down", 416),
        ("1000/3*2 round up", 667),
        ("333*90% round up", 300),
        ("1001*1.5, rounded down", 1501),
        ("10% round up", 10_001),
        ("10% round down", 10_000),
        ("Cr500 round up", 500),
    ],
)
async def test_a_sum_without_dice_is_rounded_once_at_the_end(crew, typed, spent):
    await crew.alice.slash("money add", amount="1", who="Ship")
    await crew.alice.slash("money spend", amount=typed, who="Ship")
    assert await crew.balances("Ship") == [100_001 - spent]


async def test_only_the_referee_is_told_which_hidden_character_was_given_gear(crew):
    await crew.keep_npc("traveller", "Orsk")
    await crew.alice.slash("gear add", item="Steel", who="Ship")
    public, private = (await crew.referee.slash("gear give", item="Steel", who="Ship", to="Orsk")).messages
    assert "Ship to someone" in public.text
    assert private.private
    assert "Orsk from Ship" in private.text


async def test_undoing_several_jumps_tells_each_payment_once(crew):
    await crew.referee.slash("money regular", name="Fuel", amount="500", who="Ship", every="jump")
    await crew.referee.slash("time", advance="3 jumps")
    undone = await crew.undo("Ship")
    assert undone.text.count("Fuel") == 1
    assert "Fuel · -Cr500 · 3 times" in undone.text


@pytest.mark.parametrize("price", ["333*90% each round up", "333*90% round up each"])
async def test_a_price_for_each_is_rounded_before_it_is_multiplied(crew, price):
    await crew.alice.slash("gear add", item="7 Ore", cost=price, who="Ship")
    assert await crew.balances("Ship") == [100_000 - 7 * 300]


async def test_part_of_a_purses_name_will_do_if_nobody_else_has_it(crew):
    for name in ("The Wandering Star", "Star Fund", "Mara Memorial"):
        await crew.referee.slash("money purse", name=name)
    for who in ("wandering star", "Wandering", "Mara"):
        await crew.alice.slash("money add", amount="5", who=who)
    assert await crew.balances("The Wandering Star", "Mara", "Mara Memorial") == [10, 1005, 0]
    assert "Star Fund" in await crew.alice.refused("money add", amount="5", who="Star")
