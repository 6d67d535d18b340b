"""What an undo refuses, what it says, and what it keeps."""

import json

import pytest


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", cash=100, skills={"Pilot": 1}, notes=["Tall", "Kind", "Late"])
    await table.bob.bring("Jo", cash=100)
    return table


async def stored(table, query):
    return await table.env.bot.runner.connections.read(lambda db: db.execute(query).fetchall())


async def test_an_older_edit_is_not_undone_under_a_later_one(party):
    await party.edit("Mara", "Pilot", "2")
    await party.edit("Mara", "Strength", "9")
    await party.edit("Jo", "Strength", "9")
    (older,) = await party.referee.suggestions("referee undo", "change", "Pilot")
    assert "A later change rests on it" in await party.referee.refused("referee undo", change=older, reason="r")
    await party.undo("Mara")
    await party.alice.slash("money spend", amount="5")
    await party.referee.slash("referee undo", change=older, reason="r")
    sheet = await party.alice.sheet()
    assert (sheet["skills"], sheet["attributes"]["Strength"], sheet["cash"]) == ({"Pilot": 1}, 7, 95)


async def test_a_transfer_with_a_forgotten_member_is_not_undone_on_one_side(party):
    await party.alice.slash("money pay", to="Jo", amount="30")
    await party.alice.click(await party.alice.slash("privacy forget"), "Forget me")
    assert "other side has been forgotten" in await party.referee.refused("referee undo", character="Jo", reason="r")


async def test_the_exact_balance_can_be_spent_or_taken_back_and_no_more(party):
    assert "does not cover" in await party.alice.refused("money spend", amount="101")
    await party.alice.slash("money pay", to="Jo", amount="100")
    await party.bob.slash("money spend", amount="100")
    (payment,) = await party.referee.suggestions("referee undo", "change", "Payment")
    await party.bob.slash("money spend", amount="1")
    assert "does not cover" in await party.referee.refused("referee undo", change=payment, reason="r")
    await party.undo("Jo")
    await party.referee.slash("referee undo", change=payment, reason="r")
    assert [await party.referee.ledger(name) for name in ("Mara", "Jo")] == [100, 0]


async def test_an_undone_sale_says_that_the_item_came_back(party):
    await party.alice.slash("gear add", item="Rifle")
    await party.alice.slash("gear drop", item="Rifle", price="40")
    assert "Mara has Rifle back." in (await party.undo("Mara")).text
    assert "Undo: Sold Rifle" in (await party.alice.slash("money ledger")).text
    assert "Mara gives up Rifle." in (await party.undo("Mara")).text


@pytest.mark.parametrize("way", ["undo", "forget"])
async def test_the_card_of_a_gain_stands_only_as_long_as_the_gain(party, way):
    await party.referee.slash("month open", services="none")
    card = (await party.alice.slash("advance", goal="Pilot", dice=[4, 4, 6, 6])).messages[-1]
    other = (await party.bob.slash("advance", goal="Pilot", dice=[4, 4, 6, 6])).messages[-1]
    await party.restart()
    await party.alice.slash("character rename", name="Vera")
    assert "Vera has improved!" in card.text
    if way == "undo":
        await party.referee.click(await party.undo("Vera"), "Undo it")
    else:
        await party.alice.click(await party.alice.slash("privacy forget"), "Forget me")
    assert card.text == "This gain no longer stands."
    assert "Jo has improved!" in other.text


async def test_a_change_keeps_only_what_it_changed(party):
    await party.edit("Mara", "Note", "-Kind")
    await party.referee.slash("month downtime", dice=[1, 1, 1, 1])
    kept = json.dumps(await stored(party, "SELECT reversal FROM reversals"))
    assert [word for word in ("Kind", "Tall", "Late", "Pilot", "Mara") if word in kept] == ["Kind"]
    for _ in range(2):
        await party.undo("Mara")
    assert (await party.alice.sheet())["notes"] == ["Tall", "Kind", "Late"]


async def test_names_portraits_and_members_are_kept_in_columns_and_come_back(party):
    await party.alice.slash("character portrait", address="https://example.org/mara.png")
    await party.edit("Mara", "Portrait", "https://example.org/vera.png")
    await party.edit("Mara", "Name", "Vera")
    await party.referee.slash("referee assign", character="Vera", player=party.cara.actor)
    await party.referee.slash("referee undo", reason="left unanswered")
    texts = """SELECT reversal FROM reversals UNION SELECT description FROM changes
        UNION SELECT content FROM drafts WHERE is_question"""
    kept = json.dumps(await stored(party, texts))
    assert not [word for word in ("Mara", "Vera", "example.org", str(party.alice.id)) if word in kept]
    for name in ("Vera", "Vera", "Mara"):
        await party.undo(name)
    sheet = await party.alice.sheet()
    assert (sheet["name"], sheet["portrait"]) == ("Mara", "https://example.org/mara.png")


async def test_a_ledger_says_where_a_careers_money_came_from(table):
    await table.play("traveller")
    table.roll_freely(3)
    await table.referee.slash("campaign settings", injury=True)
    shown = await table.alice.slash("enlist", career="Other", name="Mara")
    for _ in range(60):
        if any(label.startswith("Cash") for label in shown.card.buttons):
            break
        leave = [label for label in shown.card.buttons if label.startswith("Leave")]
        if shown.card.buttons:
            shown = await table.alice.click(shown, next(iter(leave or shown.card.buttons)))
        else:
            shown = await table.alice.pick(shown, shown.card.options[0])
    await table.alice.click(shown, "Cash")
    assert "Mustering out: Cash" in (await table.alice.slash("money ledger")).text
