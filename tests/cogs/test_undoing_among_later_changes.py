"""Finding a change long afterwards, and taking it back without spoiling what has happened since."""

import pytest

from data.actions import undo_list
from tests.traces import traces_of


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", cash=100, pension=4000)
    await table.bob.bring("Jo", cash=100)
    return table


async def listed(table, words, **filled):
    return await table.referee.suggestions("referee undo", "change", words, **filled)


async def test_equal_sums_are_told_apart_by_their_notes_and_dates(party):
    await party.alice.slash("money spend", amount="10", note="Lunch")
    await party.referee.slash("time", advance="3 days")
    await party.alice.slash("money spend", amount="10", note="Taxi " * 40)
    taxi, lunch = await listed(party, "Cr10")
    assert "Lunch · 001-1105" in lunch
    assert "Taxi" in taxi
    assert "004-1105" in taxi


async def test_changes_of_settings_are_told_apart(party):
    await party.referee.slash("campaign settings", pace="quick")
    await party.referee.slash("campaign settings", window=3)
    (pace,) = await listed(party, "pace")
    assert "quick" in pace


async def test_an_old_change_is_found_by_a_word_of_its_note(party, monkeypatch):
    monkeypatch.setattr(undo_list, "RECENT", 2)
    await party.alice.slash("money pay", to="Jo", amount="30", note="A loan")
    for _ in range(3):
        await party.alice.slash("money spend", amount="1")
    assert not await listed(party, "loan", character="Party")
    (loan,) = await listed(party, "LOAN")
    assert await listed(party, "loan", character="Jo") == [loan]
    await party.referee.slash("referee undo", change=loan, reason="r")
    assert await party.balances("Mara", "Jo") == [97, 100]
    assert not await listed(party, "loan")


async def test_a_name_or_portrait_set_since_is_not_overwritten(party):
    await party.edit("Jo", "Pilot", "2")
    await party.edit("Jo", "Name", "Joe")
    await party.edit("Joe", "Portrait", "https://example.com/old.png")
    await party.bob.slash("character rename", name="Joseph")
    await party.bob.slash("character portrait", address="https://example.com/new.png")
    assert "Pilot" in (await party.referee.click(await party.undo("Joseph"), "Undo it")).text
    sheet = await party.bob.sheet()
    assert (sheet["name"], sheet["portrait"], sheet["skills"]) == ("Joseph", "https://example.com/new.png", {})


async def test_an_undo_gives_no_character_the_name_of_a_purse(party):
    await party.edit("Mara", "Name", "Zed")
    await party.referee.slash("money purse", name="Mara")
    assert "purse called Mara" in await party.referee.refused("referee undo", character="Zed", reason="r")
    await party.referee.slash("money purse", name="Mara", remove=True)
    await party.undo("Zed")
    (removal,) = await listed(party, "removed")
    assert "character called Mara" in await party.referee.refused("referee undo", change=removal, reason="r")


async def test_nobody_comes_back_or_is_handed_over_beside_a_namesake(party):
    referee, clash = party.referee, "already has a character called Jo"
    await party.edit("Jo", "Status", "dead")
    await party.bob.bring("Jo")
    dead, living = await referee.suggestions("referee undo", "character", "Jo")
    assert clash in await referee.refused("referee undo", character=dead, reason="r")
    assert clash in await referee.refused("referee edit", character=dead, field="Status", value="in play", reason="r")
    await referee.slash("referee assign", character=living)
    await party.undo(dead)
    assert clash in await referee.refused("referee undo", character=living, reason="r")
    assert clash in await referee.refused("referee assign", character=living, player=party.bob.actor)


async def test_undoing_time_gives_the_date_in_public_whoever_paid_for_the_jump(party):
    await party.keep_npc("traveller", "Omar")
    await party.referee.slash("money regular", name="Fuel", amount="5", who="Omar", every="jump")
    await party.referee.slash("time", advance="jump")
    await party.referee.slash("time", advance="2 days")
    (jump,) = await listed(party, "1 jump")
    public, whole = (await party.referee.slash("referee undo", change=jump, reason="r")).messages
    assert "The date is now 003-1105." in public.text
    assert whole.private
    assert "Omar" not in party.text_seen_by(party.alice)


async def test_a_missed_pension_is_made_up_again_if_the_return_was_undone(party):
    party.roll_freely()
    await party.edit("Mara", "Status", "dead")
    await party.referee.slash("month downtime", months=13)
    await party.edit("Mara", "Status", "in play")
    await party.undo("Mara")
    await party.undo("Mara")
    assert await party.balances("Mara") == [100]
    await party.edit("Mara", "Status", "in play")
    await party.edit("Mara", "Status", "retired")
    await party.undo("Mara")
    sheet = await party.alice.sheet()
    assert (sheet["cash"], sheet["age"]) == (4100, 23)


async def test_a_career_undone_and_played_again_shows_on_the_board(party):
    party.dice.fallback = lambda sides: min(sides, 5)  # Whatever auto-play chooses, Kit lives and may leave.
    await party.cara.slash("enlist", career="Other", name="Kit")
    await party.cara.slash("character auto", terms=1)
    board = (await party.referee.slash("fight", foes="Thug")).card
    await party.referee.click(await party.undo("Kit"), "Undo the whole career")
    assert "Kit · in the making" in board.text
    await party.cara.slash("character auto", terms=1)
    assert "in the making" not in board.text


async def test_a_connection_with_a_forgotten_member_does_not_bar_the_way_back(party):
    await party.edit("Jo", "Pilot", "2")
    await party.bob.click((await party.alice.slash("character connect", to="Jo")).messages[0], "Accept")
    await party.alice.click(await party.alice.slash("privacy forget"), "Forget me")
    assert "Took back a connection" in (await party.undo("Jo")).text
    await party.undo("Jo")
    assert (await party.bob.sheet())["skills"] == {}


async def test_aging_switched_off_by_mistake_loses_no_throw_and_spares_no_more_than_before(table):
    await table.play("traveller")
    await table.alice.bring("Mara", age=33)
    for _ in range(13):
        await table.referee.slash("month open", services="none")
        await table.close_month()

    async def aging_waits():
        return bool((await table.alice.sheet()).get("agenda"))

    await table.referee.slash("campaign settings", aging=False)
    await table.referee.slash("campaign settings", aging=True)
    assert not await aging_waits()
    for change in await listed(table, "settings"):
        await table.referee.slash("referee undo", change=change, reason="r")
    assert await aging_waits()


async def test_a_revealed_roll_names_its_character_only_once_they_are_shown(party):
    await party.keep_npc("traveller", "Omar")
    await party.referee.slash("check", character="Omar", skill="Pilot", dice=[4, 5])
    assert "4, 5 = 9" in (await party.referee.slash("referee reveal", number=1)).text
    assert "4, 5 = 9" in (await party.alice.slash("history")).text
    assert "Omar" not in party.text_seen_by(party.alice)
    await party.referee.click(await party.referee.slash("sheet", character="Omar"), "Show")
    assert "Omar" in (await party.alice.slash("history", kind="check")).text


@pytest.mark.parametrize("side", ["Mara", "Jo"])
async def test_a_regular_payment_is_the_last_change_of_either_side(party, side):
    await party.edit("Jo", "Pilot", "2")
    await party.referee.slash("money regular", name="Wages", amount="10", who="Mara", to="Jo")
    assert "Took back starting Wages" in (await party.undo(side)).text
    assert "Wages" not in (await party.referee.slash("money regular")).text
    assert (await party.bob.sheet())["skills"] == {"Pilot": 2}
    assert await party.balances("Mara", "Jo") == [100, 100]


async def test_a_portrait_that_a_referee_replaced_is_forgotten_with_whoever_set_it(party):
    await party.keep_npc("traveller", "Omar")
    await party.referee.slash("referee assign", character="Omar", player=party.alice.actor)
    await party.alice.slash("character portrait", character="Omar", address="https://example.com/xylophone.png")
    assert "Portrait · Omar\nRemoved" in (await party.edit("Omar", "Portrait", "none")).text
    await party.alice.click(await party.alice.slash("privacy forget"), "Forget me")
    assert await traces_of(party, party.alice, ["xylophone"]) == []
