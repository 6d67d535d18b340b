"""Each limit lets the last one in and refuses the next. Those that are slow to reach are lowered."""

import pytest

from data.actions import fights, money, purses, regular_payments
from data.scope import saving

MOST_MONEY = 10**12


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.bob.bring("Jo")
    return table


async def test_a_balance_either_way(party):
    referee = party.referee
    for command, name in (("money add", "Mara"), ("money spend", "Jo")):
        await referee.slash(command, amount=str(MOST_MONEY), who=name)
        refusal = await referee.refused(command, amount="1", who=name)
        assert f"That would take {name} past the limit of Cr1,000,000,000,000." in refusal
    assert [await referee.ledger(name) for name in ("Mara", "Jo")] == [MOST_MONEY, -MOST_MONEY]


async def test_a_sum_that_is_paid_several_times(party):
    options = {"item": "Ship", "count": 2, "who": "Mara"}
    refusal = await party.referee.refused("gear add", cost=f"{MOST_MONEY // 2 + 1} each", **options)
    assert "2 times that is too large: the limit for a sum is Cr1,000,000,000,000." in refusal
    await party.referee.slash("gear add", cost=f"{MOST_MONEY // 2} each", **options)
    assert await party.referee.ledger("Mara") == -MOST_MONEY
    refusal = await party.referee.refused("money add", amount=f"{MOST_MONEY} + 1", who="Mara")
    assert "is too large: the limit for a sum is Cr1,000,000,000,000." in refusal


async def test_a_regular_payment_that_would_pass_the_limit_is_missed_and_the_month_still_closes(party):
    await party.referee.slash("money add", amount=str(MOST_MONEY), who="Jo")
    await party.referee.slash("money regular", name="Wages", amount="1", who="Mara", to="Jo")
    await party.referee.slash("month downtime", dice=[1, 1, 1, 1])
    missed = (await party.bob.slash("history", kind="Missed payments", character="Mara")).text
    assert "Wages: not paid, since a balance would pass its limit" in missed
    assert (await party.referee.ledger("Mara"), await party.date()) == (0, "029-1105")


async def test_the_count_of_an_item_and_the_number_of_items(party):
    cara, words = party.cara, "The limits are 300 different items, and 1,000,000 of each."
    await cara.bring("Cy", possessions={f"Part {number}": 1 for number in range(299)})
    await cara.slash("gear add", item="Rope", count=999_999)
    assert words in await cara.refused("gear add", item="Lamp")
    await cara.slash("gear add", item="Rope")
    assert words in await cara.refused("gear add", item="Rope")
    assert (await cara.sheet())["possessions"]["Rope"] == 1_000_000


async def test_purses_count_even_once_removed_and_a_removed_one_can_be_made_again(party, monkeypatch):
    monkeypatch.setattr(purses, "MOST_PURSES", 2)
    for name in ("Ship", "Bank"):
        await party.referee.slash("money purse", name=name)
    await party.referee.slash("money purse", name="Bank", remove=True)
    assert "can have had 2 purses" in await party.referee.refused("money purse", name="Shop")
    assert "Purse made" in (await party.referee.slash("money purse", name="bank")).text


async def test_regular_payments_at_once_and_ever(party, monkeypatch):
    monkeypatch.setattr(regular_payments, "MOST_PAYMENTS", 2)
    monkeypatch.setattr(regular_payments, "MOST_PAYMENTS_EVER", 3)
    referee, terms = party.referee, {"amount": "5", "who": "Mara"}
    for name in ("Rent", "Food"):
        await referee.slash("money regular", name=name, **terms)
    assert "can have 2 regular payments" in await referee.refused("money regular", name="Fuel", **terms)
    await referee.slash("money regular", name="Rent", amount="0")
    await referee.slash("money regular", name="Fuel", **terms)
    await referee.slash("money regular", name="Fuel", amount="0")
    assert "can have had 3 regular payments" in await referee.refused("money regular", name="Tax", **terms)


async def test_regular_payments_of_one_name_to_choose_among(party, monkeypatch):
    monkeypatch.setattr(regular_payments, "MOST_ASKED_ABOUT", 2)
    referee = party.referee
    for payee in ("Mara", "Jo"):
        await referee.slash("money regular", name="Wages", amount="5", to=payee)
    assert (await referee.slash("money regular", name="Wages", amount="6")).card.parts
    await referee.slash("money regular", name="Wages", amount="5", to="Party")
    assert "3 regular payments match that" in await referee.refused("money regular", name="Wages", amount="6")


async def test_those_who_are_paid_or_share(party, monkeypatch):
    monkeypatch.setattr(money, "MOST_PAYEES", 2)
    monkeypatch.setattr(money, "MOST_SHARERS", 2)
    referee = party.referee
    await referee.slash("money share", amount="10")
    await party.cara.bring("Cy")
    assert "has 3 characters, and a share needs 1 to 2" in await referee.refused("money share", amount="10")
    await referee.slash("money pay", amount="1", who="Party", to="Mara, Jo")
    for names in ("Mara, Jo, Cy", ","):
        assert "Name 1 to 2 characters" in await referee.refused("money pay", amount="1", who="Party", to=names)
    assert [await referee.ledger(name) for name in ("Mara", "Jo", "Cy")] == [6, 6, 0]


async def test_those_in_a_fight_at_once_and_ever(party, monkeypatch):
    monkeypatch.setattr(fights, "MOST_CHARACTERS", 2)
    monkeypatch.setattr(fights, "MOST_ENTERED", 4)
    party.roll_freely()
    board = await party.referee.slash("fight", foes="Thug")
    await party.cara.bring("Cy")
    assert "room for 2 of the players' characters" in (await party.cara.click(board, "Join")).text
    await party.bob.click(board, "Leave")
    await party.cara.click(board, "Join")
    assert "Cy" in board.text
    assert "can have had 4 people in it" in await party.referee.refused("fight", foes="Boss")
    await party.cara.click(board, "Leave")
    await party.bob.click(board, "Join")
    assert "Jo" in board.text


async def test_characters_of_a_player_and_of_a_campaign(party, monkeypatch):
    monkeypatch.setattr(saving, "CHARACTERS_PER_PLAYER", 2)
    monkeypatch.setattr(saving, "CHARACTERS_PER_CAMPAIGN", 4)
    await party.alice.bring("Second")
    assert "A player can have 2 characters" in await party.alice.refused("character new")
    await party.bob.bring("Third")
    assert "A campaign can have 4 characters" in await party.cara.refused("character new")


async def test_a_party_too_large_for_a_fight_starts_outside_it(party, monkeypatch):
    monkeypatch.setattr(fights, "MOST_CHARACTERS", 1)
    board = await party.referee.slash("fight", foes="Thug", dice=[1, 1])
    await party.bob.click(board, "Join", dice=[1, 1])
    assert ("Jo" in board.text, "Mara" in board.text) == (True, False)


async def test_the_least_share_out_goes_whole_to_the_party_purse(party):
    await party.referee.slash("money share", amount="1")
    assert [await party.referee.ledger(name) for name in ("Mara", "Jo", "Party")] == [0, 0, 1]
    assert "at least Cr2" in await party.referee.refused("money share", amount="1", who="Party")


async def test_the_name_of_an_item(party):
    await party.alice.slash("gear add", item="a" * 120)
    assert "The item has 121 characters and the limit is 120." in await party.alice.refused("gear add", item="b" * 121)


async def test_a_price_can_be_nothing_but_no_less(party):
    await party.alice.slash("gear add", item="Rope", cost="0")
    assert "a sum must be nothing or more" in await party.alice.refused("gear add", item="Lamp", cost="-1")
    assert (await party.alice.sheet())["possessions"] == {"Rope": 1}
