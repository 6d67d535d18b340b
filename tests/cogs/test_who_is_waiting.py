"""/next: what a player missed, and whom a referee's table is waiting on."""

import pytest

FAIL = [1, 1]
HOUR = 3600


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", skills={"Pilot": 1}, cash=100)
    await table.bob.bring("Jo")
    await table.alice.slash("next")
    await table.bob.slash("next")
    return table


def pinged(table):
    body = table.env.http_requests[-1].json
    return body.get("data", body)["allowed_mentions"]["users"]


# Catching up


async def test_a_player_is_told_the_date_the_log_the_purses_and_their_own_characters(party):
    referee = party.referee
    await referee.slash("money add", amount="900", who="Party")
    await party.alice.slash("roll", expression="1D", dice=[3])
    await party.bob.slash("log", text="We left Efate.")
    await referee.slash("log", text="The baron lies.", secret=True)
    await referee.slash("time", advance="1 week")
    await referee.slash("money pay", who="Party", to="Mara", amount="250")
    await referee.slash("money add", who="Jo", amount="77")

    news = await party.alice.slash("next")
    assert news.private
    assert news.messages[0].text.startswith("While you were away\nThe date is now 008-1105. It was 001-1105.")
    assert "001-1105: We left Efate." in news.text
    assert "Party: Cr650, down Cr250" in news.text
    assert "Cash: Cr350, up Cr250" in news.text
    assert "baron" not in news.text
    assert "77" not in news.text
    assert "While you were away" not in (await party.alice.slash("next")).text


async def test_a_date_that_has_moved_is_news_by_itself(party):
    await party.referee.slash("time", advance="3 days")
    assert "It was 001-1105" in (await party.alice.slash("next")).text


async def test_what_a_player_was_there_for_is_not_told_again(party):
    await party.referee.slash("money regular", name="Wages", amount="7", to="Jo")
    await party.referee.slash("month downtime", months=2, dice=FAIL * 4)
    await party.bob.slash("roll", expression="1D", dice=[3])
    assert "While you were away" not in (await party.bob.slash("next")).text
    await party.referee.slash("month downtime", months=3, dice=FAIL * 6)
    assert "Wages · +Cr7 · 3 times" in (await party.bob.slash("next")).text


async def test_a_long_absence_is_counted_whole_and_its_first_gain_leads(party):
    await party.bob.slash("advance", goal="Admin", standing=True)
    for number in range(9):
        await party.referee.slash("money regular", name=f"Wage {number}", amount="10", to="Jo")
    await party.referee.slash("month downtime", months=26, services="Navy", dice=[*FAIL, 4, 4, 6, 6, *FAIL * 50])
    news = (await party.bob.slash("next")).messages[0].text
    assert "Admin-1" in news.partition("\nJo\n")[2].splitlines()[0]
    assert "Wage 8 · +Cr10 · 26 times" in news
    assert "Passed 1 of 26 monthly checks" in news
    assert "Cash: Cr2,340, up Cr2,340" in news


async def test_what_is_left_out_is_said_to_be(party):
    for number in range(12):
        await party.referee.slash("log", text=f"Day {number}.")
        await party.referee.slash("money add", who="Jo", amount=str(number + 1))
    news = (await party.bob.slash("next")).text
    assert "Earlier lines are in /history" in news
    assert ("Day 1." in news, "Day 2." in news) == (False, True)
    assert "2 earlier lines are left out" in news


async def test_what_was_undone_meanwhile_is_not_told_as_standing(party):
    await party.referee.slash("money add", who="Jo", amount="500", note="A bounty")
    await party.undo("Jo")
    news = (await party.bob.slash("next")).text
    assert "A bounty" not in news
    assert "Cash:" not in news


async def test_an_imported_campaign_tells_only_what_followed_the_import(party):
    await party.referee.slash("log", text="Before.")
    file = await (await party.referee.slash("campaign export")).file()
    await party.referee.slash("campaign import", file=("a.json.gz", file))
    await party.referee.slash("log", text="After.")
    news = (await party.bob.slash("next")).text
    assert ("Before." in news, "After." in news) == (False, True)


async def test_someone_who_is_handed_a_character_follows_from_then_on(party):
    await party.referee.slash("log", text="Before.")
    await party.referee.slash("referee assign", character="Jo", player=party.cara.actor)
    await party.referee.slash("log", text="After.")
    news = (await party.cara.slash("next")).text
    assert ("Before." in news, "Handed over" in news, "After." in news) == (False, True, True)


async def test_a_newcomer_is_offered_a_character_and_no_news(party):
    await party.referee.slash("log", text="We left Efate.")
    assert (await party.cara.slash("next")).text == "You have no living character in this campaign."


async def test_fatal_wounds_lead_with_their_button(party):
    await party.referee.slash("wound", character="Jo", amount="21")
    shown = await party.bob.slash("next")
    assert shown.messages[0].text.startswith("💀 Jo's wounds are fatal")
    await party.bob.click(shown.messages[0], "Jo dies")
    assert (await party.bob.sheet("Jo"))["status"] == "dead"


async def test_every_open_request_is_listed_or_counted_and_each_can_be_told_apart(party):
    for number in range(22):
        await party.referee.slash("referee request", skill="Pilot", who="Mara", reason=f"Storm {number}")
    shown = await party.alice.slash("next")
    assert list(shown.card.buttons) == [f"Pilot check: Storm {number}" for number in range(20)]
    assert "And 2 more" in shown.text
    assert "Storm 21" in (await party.alice.slash("next", choice="pilot check: storm 21", dice=[4, 4])).text
    assert "And 1 more" in (await party.alice.slash("next")).text


# The referee's


async def test_a_referee_sees_what_each_player_owes(party):
    referee = party.referee
    assert "waiting on nobody" in (await referee.slash("next")).text
    await referee.slash("month open", services="none")
    await party.alice.slash("advance", dice=FAIL)
    await referee.slash("referee request", skill="Pilot", who="Mara", reason="Docking")
    await referee.slash("wound", character="Jo", amount="3")
    await party.cara.slash("character new", name="Cy", dice=[3] * 12)
    preview = await party.cara.slash("character import", file=("a.json", party.sheet_file("traveller", "Di")))
    await party.cara.click(preview, "Save")

    shown = await referee.slash("next")
    assert shown.private
    assert "cara's import of Di waits" in shown.text
    assert shown.messages[-1].text.splitlines()[1:-2] == [
        "", "bob · Jo", "- The monthly check", "- Damage to place",
        "", "alice · Mara", "- Pilot check · Docking",
        "", "cara · Cy", "- An unfinished career",
    ]  # fmt: skip
    assert "waiting on" not in (await party.alice.slash("next")).text


async def test_aging_that_nobody_has_looked_at_is_owed_too(party):
    await party.edit("Jo", "Age", "33")
    await party.referee.slash("month downtime", months=13, dice=FAIL * 26)
    text = (await party.referee.slash("next")).text
    assert "bob · Jo\n- A decision to make" in text
    assert "Mara" not in text


async def test_a_nudge_pings_each_once_and_its_button_shows_them_what_waits(party):
    await party.referee.slash("month open", services="none")
    await party.referee.slash("referee request", skill="Pilot")
    nudge = await party.referee.click(await party.referee.slash("next"), "Nudge them")
    assert pinged(party) == [party.alice.id, party.bob.id]
    assert not nudge.private
    assert "Your check for month 1" in (await party.bob.click(nudge, "What is waiting?")).text


async def test_a_nudge_cannot_pester(party):
    referee = party.referee
    await referee.slash("month open", services="none")
    await referee.slash("referee away", player=party.bob.actor)
    listed = await referee.slash("next")
    await referee.click(listed, "Nudge them")
    assert pinged(party) == [party.alice.id]

    await party.restart()
    await party.env.advance_time(11 * HOUR)
    again = await referee.click(listed, "Nudge them")
    assert again.private
    assert "Nobody was pinged" in again.text
    assert not (await referee.slash("next")).card.buttons

    await party.env.advance_time(2 * HOUR)
    await referee.click(listed, "Nudge them")
    assert pinged(party) == [party.alice.id]


async def test_an_old_nudge_button_pings_only_those_who_still_owe(party):
    await party.referee.slash("month open", services="none")
    listed = await party.referee.slash("next")
    await party.alice.slash("advance", dice=FAIL)
    await party.referee.click(listed, "Nudge them")
    assert pinged(party) == [party.bob.id]
    await party.bob.slash("advance", dice=FAIL)
    assert "waiting on nobody" in (await party.referee.click(listed, "Nudge them")).text


async def test_only_a_referee_nudges(party):
    board = await party.referee.slash("month open", services="none")
    custom_id = (await party.referee.slash("next")).card.buttons["Nudge them"]
    assert "Only a referee can nudge" in (await party.alice.press(board.card, custom_id)).text


async def test_someone_who_dies_in_their_own_turn_is_not_waited_on(table):
    await table.play("traveller")
    await table.bob.bring("Jo")
    board = (await table.referee.slash("fight", foes="Thug 777", dice=[5, 5, 2, 2])).card
    for _ in range(2):
        await table.referee.click(board, "Next turn")
    hit = await table.referee.slash("wound", amount="21", character="Jo")
    assert "Their turn in the fight" in (await table.referee.slash("next")).text
    await table.referee.click(hit, "Jo dies")
    assert "Their turn in the fight" not in (await table.referee.slash("next")).text
    await table.referee.click(board, "Next turn")
    assert "Round 2 · Thug's turn" in board.text
