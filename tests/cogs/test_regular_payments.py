"""Regular payments, and who the party is. Every balance here is worked out by hand."""

import pytest


@pytest.fixture
async def crew(table):
    await table.play("traveller")
    await table.alice.bring("Pia")
    await table.bob.bring("Kit")
    await table.referee.slash("money purse", name="Ship")
    table.roll_freely()
    return table


async def regular(table, name="Wages", **options):
    return await table.referee.slash("money regular", name=name, **options)


async def months(table, count=1):
    return await table.referee.slash("month downtime", months=count)


async def test_a_second_wage_leaves_the_first(crew):
    await regular(crew, amount="6000", who="Ship", to="Pia")
    assert "Regular payment set" in (await regular(crew, amount="2000", who="Ship", to="Kit")).text
    await regular(crew, "Wages+", amount="1", who="Ship", to="Kit")
    await regular(crew, amount="5", who="outside", to="Kit")
    await months(crew)
    assert await crew.balances("Pia", "Kit", "Ship") == [6000, 2006, -8001]


async def test_a_raise_keeps_the_payer_and_shows_the_old_terms(crew):
    await regular(crew, amount="1000", who="Ship", to="Kit")
    changed = await regular(crew, "wages", amount="1500", to="Kit")
    assert "Wages · Cr1,500 a month · from Ship to Kit\nWas Wages · Cr1,000 a month" in changed.text
    assert (
        "Wages, Cr1,000 → Cr1,500 a month · from Ship to Kit"
        in (await crew.alice.slash("history", search="wages")).text
    )
    assert "already the terms" in await crew.referee.refused("money regular", name="Wages", amount="1.5k")
    await crew.undo("Ship")
    await months(crew)
    assert await crew.balances("Kit", "Ship") == [1000, -1000]


async def test_where_several_match_it_asks_and_changes_only_the_one_chosen(crew):
    await regular(crew, amount="6000", who="Ship", to="Pia")
    await regular(crew, amount="2000", who="Ship", to="Kit")
    asked, again = await regular(crew, amount="0", who="Ship"), await regular(crew, amount="9")
    assert asked.private
    assert "ended" in (await crew.referee.click(asked, "From Ship to Kit")).text
    assert "has ended since" in (await crew.referee.click(again, "From Ship to Kit")).text
    await months(crew)
    assert await crew.balances("Pia", "Kit") == [6000, 0]


async def test_only_the_latest_change_to_a_payment_is_undone(crew):
    await regular(crew, amount="10", to="Kit")
    await regular(crew, amount="0")
    (start,) = await crew.referee.suggestions("referee undo", "change", "starting")
    assert "later change" in await crew.referee.refused("referee undo", change=start, reason="r")
    await crew.undo("Kit")
    assert "Cr10 a month" in (await crew.bob.slash("money regular")).text
    await crew.undo("Kit")
    assert "There are none" in (await crew.bob.slash("money regular")).text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"name": "Wagse", "amount": "0"}, "Did you mean Wages?"),
        ({"name": "Wages", "amount": "0", "to": "Pia"}, "has those sides"),
        ({"name": "Rent", "times": 3, "who": "Ship"}, "a new one needs an amount"),
        ({"name": "Rent", "amount": "5"}, "Say whose it is"),
        ({"name": "Rent", "amount": "5", "who": "Ship", "to": "Ship"}, "both sides"),
        ({"name": "Rent", "amount": "5", "who": "Ship", "times": -1}, "from 0 to 10,000"),
        ({"amount": "5", "who": "Ship"}, "needs a name"),
    ],
)
async def test_bad_terms_change_nothing(crew, options, words):
    await regular(crew, amount="10", to="Kit")
    assert words in await crew.referee.refused("money regular", **options)


async def test_players_list_what_they_may_see_and_a_hidden_payment_is_never_named(crew):
    await crew.keep_npc("traveller", "Omar")
    await regular(crew, amount="10", who="Ship", to="Kit")
    assert (await regular(crew, "Bribe from Omar", amount="70", who="Omar", to="Kit")).private
    assert (await regular(crew, "Hush money for Omar", amount="1", who="Kit", to="Omar")).private
    assert "Wages · Cr10" in (await crew.bob.slash("money regular")).text
    assert await crew.bob.suggestions("money regular", "name") == ["Wages"]
    assert "Only a referee" in await crew.bob.refused("money regular", name="Wages", amount="99")
    await months(crew)
    assert await crew.balances("Kit") == [79]
    await crew.undo("Omar")
    await crew.edit("Kit", "Status", "retired")
    await months(crew)
    for command in ("history", "money ledger", "next", "money regular"):
        await crew.bob.slash(command)
    assert "Omar" not in crew.text_seen_by(crew.bob)


async def test_times_counts_down_and_is_given_back_by_undo_and_reopening(crew):
    async def listed():
        return (await crew.bob.slash("money regular")).text

    await regular(crew, "Loan", amount="100", who="Ship", to="Kit", times=2)
    await months(crew)
    assert "1 payment left" in await listed()
    await crew.undo("Kit")
    assert "2 payments left" in await listed()
    await months(crew, 2)
    assert "There are none" in await listed()
    await crew.referee.slash("month reopen")
    assert "1 payment left" in await listed()
    await regular(crew, "Loan", amount="150")
    await crew.close_month()
    await months(crew, 2)
    assert await crew.balances("Kit") == [250]


async def test_times_can_be_changed_or_lifted_midway(crew):
    await regular(crew, amount="1", to="Kit")
    await months(crew, 2)
    assert "3 payments left" in (await regular(crew, times=3)).text
    await months(crew)
    await regular(crew, times=0)
    await months(crew, 4)
    assert await crew.balances("Kit") == [7]


async def test_a_yearly_payment_comes_every_thirteenth_month_from_when_it_was_set(crew):
    await months(crew, 2)
    assert "when month 15 closes" in (await regular(crew, "Overhaul", amount="500", who="Ship", every="year")).text
    await regular(crew, "Fuel", amount="1", who="Ship", every="jump")
    for count, balance in ((12, 0), (1, -500), (12, -500), (1, -1000)):
        await months(crew, count)
        assert await crew.balances("Ship") == [balance]


async def test_the_dead_are_paid_neither_by_hand_nor_on_payday(crew):
    await regular(crew, amount="10", who="Ship", to="Kit", times=2)
    await regular(crew, "Dues", amount="3", who="Kit")
    await crew.edit("Kit", "Status", "dead")
    assert "not in play" in await crew.referee.refused("money pay", who="Ship", to="Kit", amount="1")
    assert "not in play" in await crew.referee.refused("money share", to="Kit, Pia", amount="2")
    await months(crew)
    assert await crew.balances("Kit", "Ship") == [0, 0]
    assert "2 payments left\n⚠️ Skipped while Kit is not in play" in (await crew.alice.slash("money regular")).text
    assert "ended" in (await regular(crew, amount="0", to="Kit")).text


async def test_an_exact_balance_can_be_spent_and_undone_but_not_one_more(crew):
    await crew.alice.slash("money add", amount="50")
    assert "does not cover Cr51" in await crew.alice.refused("money spend", amount="51")
    assert "balance Cr0" in (await crew.alice.slash("money pay", to="Kit", amount="50")).text
    await crew.undo("Kit")
    assert await crew.balances("Pia", "Kit") == [50, 0]


# The party


async def test_a_share_goes_to_the_party_whoever_is_active(crew):
    await crew.keep_npc("traveller", "Gunner")
    handed = await crew.referee.slash("referee assign", character="Gunner", player=crew.bob.actor)
    assert "as a hireling" in handed.text
    await crew.bob.slash("character switch", character="Gunner")
    await crew.alice.bring("Second")
    shared = await crew.bob.slash("money share", amount="300")
    assert "No share for Gunner (hireling)" in shared.text
    assert await crew.balances("Pia", "Kit", "Second", "Gunner") == [100, 100, 100, 0]
    assert "Gunner · hireling · Cr0\nPlayed by bob" in (await crew.cara.slash("party")).text


async def test_who_is_a_hireling_through_hand_overs_and_their_undo(crew):
    async def assign(name, player, **options):
        await crew.referee.slash("referee assign", character=name, player=player.actor, **options)

    async def hirelings():
        lines = (await crew.cara.slash("party")).text.splitlines()
        return [line.partition(" · ")[0] for line in lines if "hireling" in line]

    await crew.keep_npc("traveller", "Gunner")
    await assign("Gunner", crew.cara)
    await assign("Kit", crew.alice)
    assert await hirelings() == []
    await crew.referee.slash("referee assign", character="Gunner")
    await assign("Gunner", crew.alice)
    assert await hirelings() == ["Gunner"]
    await assign("Gunner", crew.alice, hireling=False)
    assert await hirelings() == []
    await crew.undo("Gunner")
    assert await hirelings() == ["Gunner"]


async def test_a_player_keeps_a_character_when_only_hireling_is_given(crew):
    await crew.keep_npc("traveller", "Gunner")
    assert "needs a player" in await crew.referee.refused("referee assign", character="Gunner", hireling=True)
    await crew.referee.slash("referee assign", character="Gunner", player=crew.bob.actor)
    await crew.referee.slash("referee assign", character="Gunner", hireling=False)
    assert "Gunner · Cr0\nPlayed by bob" in (await crew.cara.slash("party")).text
    await crew.referee.slash("referee assign", character="Gunner", hireling=True)
    assert "Gunner · hireling · Cr0\nPlayed by bob" in (await crew.cara.slash("party")).text


async def test_taking_a_hireling_back_says_that_the_wage_goes_on(crew):
    await crew.keep_npc("traveller", "Gunner")
    await crew.referee.slash("referee assign", character="Gunner", player=crew.bob.actor)
    await regular(crew, amount="2000", who="Ship", to="Gunner")
    await regular(crew, amount="1", who="Ship", to="Kit")
    back = (await crew.referee.slash("referee assign", character="Gunner")).text
    assert "Wages is still paid: Cr2,000 a month from Ship to Gunner" in back
    assert "Kit" not in back


async def test_the_recap_and_the_ledger_say_when_a_loan_is_paid_off(crew):
    await regular(crew, "Mortgage", amount="100", who="Ship", times=3)
    assert "last payment" not in (await crew.referee.slash("month downtime", months=2)).text
    assert "Mortgage · the last payment" in (await crew.referee.slash("month downtime", months=2)).text
    assert (await crew.alice.slash("money ledger", who="Ship")).text.count("the last payment") == 1
    assert await crew.balances("Ship") == [-300]


async def test_a_referee_without_a_character_is_told_to_name_one(crew):
    assert "Name whom you mean" in await crew.referee.refused("money add", amount="5")
    assert "Name whom you mean" not in await crew.cara.refused("money add", amount="5")


async def test_a_change_says_when_it_counts_for_months_that_are_already_past(table):
    await table.play("traveller")

    async def set_terms(name, **terms):
        return (await table.referee.slash("money regular", name=name, who="Party", **terms)).text

    await table.referee.slash("time", advance="27 days")
    assert "also counts" not in await set_terms("Rent", amount="10")
    await table.referee.slash("time", advance="5 weeks")
    assert "also counts for months 1 to 2" in await set_terms("Wages", amount="100")
    assert "also counts for months 1 to 2" in await set_terms("Rent", amount="0")
    assert "also counts" not in await set_terms("Fuel", amount="5", every="jump")
    assert "also counts" not in await set_terms("Overhaul", amount="5", every="year")
    await table.referee.slash("month downtime", months=2)
    assert await table.balances("Party") == [-200]


@pytest.mark.parametrize("every", ["jump", "month"])
async def test_going_back_says_that_a_finished_payment_runs_beside_its_successor(crew, every):
    await crew.keep_npc("traveller", "Spy")
    await regular(crew, "Bribe", amount="7", who="Ship", to="Spy", every=every, times=1)
    await regular(crew, "Fuel", amount="100", who="Pia", every=every, times=1)
    await regular(crew, "Fuel", amount="5", who="Kit", every=every)
    await (crew.referee.slash("time", advance="jump") if every == "jump" else months(crew))
    await regular(crew, "fuel", amount="200", who="Pia", every=every)
    back = await (crew.undo("Kit") if every == "jump" else crew.referee.slash("month reopen"))
    assert (
        f"Runs again: Fuel · Cr100 a {every} · from Pia to outside · 1 payment left\n"
        f"⚠️ Paid as well: fuel · Cr200 a {every} · from Pia to outside\nTo end one"
    ) in back.text
    assert "from Kit to outside" not in back.text
    assert "Runs again: Bribe" in back.text
    assert "Bribe" not in crew.text_seen_by(crew.alice)
    await crew.referee.click(await regular(crew, "Fuel", amount="0", who="Pia"), "Cr100")
    assert "Cr100" not in (await crew.referee.slash("money regular")).text
    assert "Paid as well: fuel" in (await crew.undo("Pia")).text


async def test_an_undone_share_out_says_whose_each_share_was(crew):
    await crew.referee.slash("money share", amount="301", to="Pia x2, Kit")
    lines = "Pia · 💰 Share · +Cr200\nKit · 💰 Share · +Cr100\nParty · 💰 Left over · +Cr1"
    assert lines in (await crew.undo("Kit")).text


@pytest.mark.parametrize(("times", "is_over"), [(1, True), (2, False)])
async def test_undoing_an_extension_says_if_nothing_is_left_to_pay(crew, times, is_over):
    await regular(crew, "Loan", amount="100", who="Pia", times=times)
    await regular(crew, "Loan", times=5)
    await months(crew)
    [change] = await crew.referee.suggestions("referee undo", "change", "change to Loan")
    undone = await crew.referee.slash("referee undo", change=change, reason="a slip")
    assert ("Loan has made all of its payments, and is now over." in undone.text) == is_over
    assert ("Loan" in (await crew.referee.slash("money regular")).text) != is_over


async def test_a_plus_sign_is_refused_where_it_could_mean_a_raise(crew):
    await regular(crew, amount="+2000", who="Ship", to="Kit")
    await regular(crew, amount="1000", who="Ship", to="Pia")
    for options in ({"amount": "+500", "to": "Kit"}, {"amount": " +0", "to": "Kit"}, {"amount": "Cr+500"}):
        assert "could mean a raise" in await crew.referee.refused("money regular", name="Wages", **options)
    await regular(crew, amount="1000+500", to="Pia")
    await months(crew)
    assert await crew.balances("Kit", "Pia") == [2000, 1500]
