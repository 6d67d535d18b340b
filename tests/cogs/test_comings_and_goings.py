"""A table by post, when a player leaves or is forgotten, or a channel takes up another campaign."""

import pytest

from data import restoring
from data.store import files
from tests.traces import traces_of

FAIL = [1, 1]
PORTRAIT = "https://example.org/gunner.png"


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.bob.bring("Jo")
    return table


async def open_month(table, **options):
    return (await table.referee.slash("month open", services="none", **options)).messages[0]


def mentioned(table, reply):
    return [member for member in (table.alice, table.bob) if f"<@{member.id}>" in reply.text]


async def test_a_nudge_marks_whoever_has_left_the_server_as_away_and_pings_the_rest(party):
    board = await open_month(party)
    waiting = await party.referee.slash("next")
    party.guild.remove_member(party.alice.actor)
    assert mentioned(party, await party.referee.click(waiting, "Nudge")) == [party.bob]
    assert "Away: Mara" in board.text


async def test_a_nudge_pings_nobody_if_they_have_all_left(party):
    await party.referee.slash("referee request", skill="Pilot", who="Mara")
    party.guild.remove_member(party.alice.actor)
    refused = await party.referee.click(await party.referee.slash("next"), "Nudge")
    assert (refused.private, "have left the server" in refused.text) == (True, True)
    assert "Mara · away" in (await party.referee.slash("next")).text


async def test_a_referees_reminder_skips_a_standing_goal_only_under_a_deadline(party):
    referee = party.referee
    await party.alice.slash("advance", goal="Admin", standing=True)
    await open_month(party)
    assert mentioned(party, await referee.slash("month remind")) == [party.alice, party.bob]
    await referee.slash("month open", closes="2 days")
    assert mentioned(party, await referee.slash("month remind")) == [party.bob]
    await party.bob.slash("advance", dice=FAIL)
    assert "have standing goals" in await referee.refused("month remind")


async def test_the_board_does_not_say_that_everyone_has_rolled_when_all_are_away(party):
    for member in (party.alice, party.bob):
        await party.referee.slash("referee away", player=member.actor)
    assert "Only players who are away have a check to make" in (await open_month(party, closes="2 days")).text


@pytest.mark.parametrize("others_have_rolled", [True, False])
async def test_a_month_closes_when_the_last_player_that_it_waited_for_is_forgotten(party, others_have_rolled):
    await open_month(party, closes="2 days")
    if others_have_rolled:
        await party.alice.slash("advance", dice=FAIL)
    copy = party.database.with_name("copy.db")
    files.backup(party.database, copy)
    await party.bob.be_forgotten()
    assert party.text_seen_by(party.cara).count("Month 1 is closed") == others_have_rolled

    await party.env.bot.close()
    restoring.restore(party.database, copy)
    await party.restart()
    assert await party.date() == ("029-1105" if others_have_rolled else "001-1105")
    assert "still to be made" not in party.text_seen_by(party.cara)


async def test_a_hireling_keeps_the_portrait_that_they_came_with_when_their_player_is_forgotten(party):
    await party.keep_npc("traveller", "Gunner", portrait=PORTRAIT)
    await party.referee.slash("referee assign", character="Gunner", player=party.alice.actor)
    await party.alice.be_forgotten()
    assert (await party.referee.sheet("Gunner"))["portrait"] == PORTRAIT


@pytest.mark.parametrize(("forgotten", "left"), [("cara", ""), ("bob", PORTRAIT)])
async def test_an_imported_portrait_is_forgotten_with_whoever_brought_it(party, forgotten, left):
    await party.cara.bring("Gunner", portrait=PORTRAIT)
    await party.referee.slash("referee assign", character="Gunner", player=party.bob.actor)
    await getattr(party, forgotten).be_forgotten()
    assert (await party.referee.sheet("Gunner"))["portrait"] == left


async def test_a_channel_that_takes_up_another_campaign_is_told_of_the_deadline_left_in_it(party):
    referee, warning = party.referee, "A traveller game still closes its month"
    elsewhere = party.guild.create_text_channel("elsewhere")
    await open_month(party, closes="2 days")
    export = await (await referee.slash("campaign export")).file()
    assert "still closes" not in (await referee.slash("campaign show")).text
    assert warning in (await referee.slash("campaign import", file=("a.gz", export))).text
    assert warning in (await referee.slash("campaign show")).text
    await referee.slash("month open", closes="3 days", channel=elsewhere)
    assert warning not in (await referee.slash("campaign show")).text


@pytest.mark.parametrize("last_edit", ["theirs", "another's", "another's, undone", "theirs, undone"])
async def test_a_portrait_set_by_an_edit_is_forgotten_with_that_referee_and_no_other(party, last_edit):
    referee, cara = party.referee, party.cara
    await referee.slash("campaign referee", member=cara.actor)
    edits = [(referee, PORTRAIT), (cara, "https://example.org/xylophone.png")]
    if last_edit.startswith("another's"):
        edits.reverse()
    for editor, address in edits:
        await editor.slash("referee edit", character="Mara", field="Portrait", value=address, reason="a likeness")
    if last_edit.endswith("undone"):
        await party.undo("Mara")
    await cara.be_forgotten()
    assert await traces_of(party, cara, ["xylophone"]) == []
    stays = last_edit in ("another's", "theirs, undone")
    assert (await party.alice.sheet())["portrait"] == (PORTRAIT if stays else "")


@pytest.mark.parametrize("asked", [{}, {"who": "Mara, Jo"}])
async def test_a_request_marks_whoever_has_left_the_server_as_away_and_pings_the_rest(party, asked):
    party.guild.remove_member(party.alice.actor)
    assert mentioned(party, await party.referee.slash("referee request", skill="Pilot", **asked)) == [party.bob]
    assert "Mara · away" in (await party.referee.slash("next")).text


@pytest.mark.parametrize("others_have_rolled", [True, False])
async def test_after_its_reminder_a_month_does_not_wait_for_someone_who_has_left(party, others_have_rolled):
    board = await open_month(party, closes="2 hours")
    party.guild.remove_member(party.alice.actor)
    if others_have_rolled:
        await party.bob.slash("advance", dice=FAIL)
    party.roll_freely()
    await party.env.advance_time(3610)
    assert party.text_seen_by(party.cara).count("Month 1 is closed") == others_have_rolled
    assert ("replaced" if others_have_rolled else "Away: Mara") in board.text


async def test_a_player_whose_only_character_was_handed_on_is_still_told_what_they_missed(party):
    await party.referee.slash("referee assign", character="Mara", player=party.cara.actor)
    await party.referee.slash("log", text="We reach Regina")
    await party.bob.slash("log", text="We refuel")
    assert "We reach Regina" in (await party.alice.slash("next")).text
    assert "We refuel" not in (await party.referee.slash("next")).text
