"""What the recaps, the cargo and the undo list say once something older has been put right."""

import pytest


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", cash=1000)
    await table.bob.bring("Jo", cash=1000)
    return table


async def listed(table, words):
    return await table.referee.suggestions("referee undo", "change", words)


async def undo(table, words):
    (change,) = await listed(table, words)
    return await table.referee.slash("referee undo", change=change, reason="a slip")


async def run_a_month(table):
    await table.referee.slash("month open", services="none")
    return await table.close_month()


async def test_a_month_closed_again_has_the_balance_that_an_undo_left(party):
    await party.bob.slash("money add", amount="9000", note="Mistyped")
    await party.bob.slash("money spend", amount="5")
    assert "Jo: Cr9,995" in (await run_a_month(party)).text
    await undo(party, "Mistyped")
    await party.referee.slash("month reopen")
    assert "Jo: Cr995" in (await party.close_month()).text


async def test_the_month_after_a_reopened_one_has_the_balance_that_the_correction_left(party):
    await run_a_month(party)
    await party.bob.slash("money spend", amount="10")
    await party.referee.slash("month reopen")
    await party.bob.slash("money add", amount="500")
    await party.close_month()
    assert "Jo: Cr1,490" in (await run_a_month(party)).text
    await party.bob.slash("money spend", amount="90")
    assert "Jo: Cr1,490" in (await party.bob.slash("month status", month=2)).text


async def test_reopening_names_those_who_have_a_check_to_make_now(party):
    await party.referee.slash("month open", services="none")
    await party.alice.slash("advance", dice=(1, 1))
    await party.close_month()
    await party.undo("Mara")
    await party.edit("Jo", "Status", "dead")
    assert "\nMara can still make the check" in (await party.referee.slash("month reopen")).text


async def test_one_reopening_is_not_advised_for_a_check_of_an_earlier_month(party):
    await party.referee.slash("month open", services="none")
    await party.alice.slash("advance", dice=(1, 1))
    await party.close_month()
    await run_a_month(party)
    undone = await party.undo("Mara")
    assert "Months 1 to 2 are closed" in undone.text
    assert "/month reopen" not in undone.text


async def test_a_purchase_keeps_its_cost_if_the_sale_that_was_costed_with_it_is_undone_first(party):
    await party.bob.slash("gear add", item="10 Gems", cost="10 each")
    await party.bob.slash("gear add", item="8 Gems", cost="100 each")
    await party.bob.slash("gear drop", item="9 Gems", price="20 each")
    assert "first undo “Sold Gems ×9”" in (await undo(party, "gems cr800")).text
    await party.undo("Jo")
    await undo(party, "gems cr800")
    assert "Profit of Cr90" in (await party.bob.slash("gear drop", item="9 Gems", price="20 each")).text


async def test_a_purchase_is_taken_back_though_the_hand_over_costed_with_it_cannot_be(party):
    await party.bob.slash("gear add", item="10 Gems", cost="10 each")
    await party.bob.slash("gear add", item="8 Gems", cost="100 each")
    await party.bob.slash("gear give", item="2 Gems", to="Mara")
    await party.alice.be_forgotten()
    asked = await undo(party, "gems cr800")
    assert await party.balances("Jo") == [100]
    assert "The cost of Jo's Gems is no longer known" in (await party.referee.click(asked, "Undo it")).text
    sheet = await party.bob.sheet()
    assert (sheet["cash"], sheet["possessions"], sheet.get("bought", {})) == (900, {"Gems": 8}, {})


@pytest.mark.parametrize("sold", [2, 10])
async def test_undoing_the_sale_does_not_bring_back_the_cost_of_an_undone_purchase(party, sold):
    await party.bob.slash("gear add", item="10 Gems", cost="10 each")
    await party.bob.slash("gear add", item="8 Gems", cost="100 each")
    await party.bob.slash("gear drop", item="Gems", count=sold, price="20")
    await party.referee.click(await undo(party, "gems cr800"), "Undo it")
    await party.undo("Jo")
    sheet = await party.bob.sheet()
    assert (sheet["cash"], sheet["possessions"], sheet.get("bought", {})) == (900, {"Gems": 10}, {})


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("character rename", {"name": "Jo Harrow"}, "Jo is now Jo Harrow"),
        ("check", {"skill": "Pilot", "dice": (3, 4)}, "Pilot"),
    ],
)
async def test_an_undo_asks_once_before_it_passes_over_the_last_thing_done(party, command, options, shown):
    await party.bob.slash("money add", amount="1")
    await party.bob.slash("money add", amount="20")
    await party.bob.slash(command, **options)
    asked = await party.undo("Jo")
    assert "would take back “Income of Cr20”" in asked.text
    assert shown in asked.text
    assert await party.balances("Jo") == [1021]
    await party.referee.click(asked, "Undo it")
    await party.undo("Jo")
    assert await party.balances("Jo") == [1000]


@pytest.mark.parametrize(
    ("command", "options", "label"),
    [
        ("money add", {"amount": "1Dx10", "who": "Jo"}, "Undo: Income ·"),
        ("gear add", {"item": "Rope", "cost": "1Dx10", "who": "Jo"}, "Undo: Bought ·"),
        ("money regular", {"name": "Rent", "amount": "1Dx10", "who": "Jo"}, "Undo: Took back starting Rent"),
    ],
)
async def test_the_dice_of_an_undone_sum_are_void(party, command, options, label):
    await party.referee.slash(command, dice=(4,), **options)
    (change,) = await listed(party, "")
    assert "For a sum" not in change
    assert "#1 void" in (await party.undo("Jo")).text
    assert [roll.get("void") for roll in (await party.bob.sheet())["rolls"] if roll.get("number")] == [True]
    assert label in (await party.bob.slash("history")).text


@pytest.mark.parametrize(("cost", "used"), [("10 each", "Gems"), ("100 each", "Rope")])
async def test_a_purchase_on_which_no_later_cost_rests_is_taken_back(party, cost, used):
    await party.bob.slash("gear add", item="Rope", cost="1")
    await party.bob.slash("gear add", item="10 Gems", cost="10 each")
    await party.bob.slash("gear add", item="8 Gems", cost=cost)
    await party.bob.slash("gear drop", item=used)
    await undo(party, "Gems ×8")
    assert "Profit of Cr10" in (await party.bob.slash("gear drop", item="Gems", price="20")).text


async def test_a_remark_is_taken_back_only_while_its_item_is_held(party):
    await party.alice.slash("gear add", item="Watch")
    await party.edit("Mara", "Watch", "engraved")
    await party.alice.slash("gear give", item="Watch", to="Jo")
    (remark,) = await listed(party, "engraved")
    assert "Mara has no Watch" in await party.referee.refused("referee undo", change=remark, reason="a slip")
    await party.undo("Jo")
    await undo(party, "engraved")
    assert "engraved" not in (await party.alice.slash("sheet")).text


async def test_the_list_tells_like_changes_apart_and_a_refusal_names_the_one_in_the_way(party):
    await party.alice.slash("wound", amount="2", attribute="Strength")
    await party.alice.slash("wound", amount="3", attribute="Dexterity")
    for wage in ("200", "250", "350"):
        await party.referee.slash("money regular", name="Wages", amount=wage, to="Jo")
    assert "Cr250 → Cr350" in (await listed(party, "wages"))[0]
    (first,) = await listed(party, "strength wound")
    (second,) = await listed(party, "dexterity wound")
    refusal = await party.referee.refused("referee undo", change=first, reason="a slip")
    assert f"taken back first: the wound (Mara, {second[second.index('change ') :]}" in refusal


async def test_the_list_says_whose_wage_it_was_and_what_the_dice_gave(party):
    for name in ("Mara", "Jo"):
        await party.referee.slash("money regular", name="Wages", amount="20", who="Party", to=name)
    await run_a_month(party)
    await undo(party, "wages for month 1 Mara")
    assert await party.balances("Mara", "Jo") == [1000, 1020]
    await party.bob.slash("wound", amount="2D", attribute="Strength", dice=(2, 3))
    assert "Damage, 2d6: 5" in (await listed(party, "the wound"))[0]


async def test_removing_a_possession_that_is_named_like_a_skill_says_how(party):
    await party.alice.slash("gear add", item="Rifle")
    edit = {"field": "Rifle", "value": "none", "reason": "lost"}
    assert "“item: Rifle”" in await party.referee.refused("referee edit", character="Mara", **edit)
    assert "item:" not in await party.referee.refused("referee edit", character="Jo", **edit)
