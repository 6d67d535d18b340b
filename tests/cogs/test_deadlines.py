"""A month with a deadline reminds once and closes by itself, exactly once."""

import asyncio
import gzip
import json
import re

import discord
import pytest

from cogs.runtime.deadlines import Deadlines
from data.actions import months
from engine.errors import Refusal

FAIL = [1, 1]
HOUR, DAY = 3600, 86_400


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.bob.bring("Jo")
    await table.referee.slash("money regular", name="Wages", amount="10", to="Mara")
    return table


async def open_month(table, closes="48h"):
    return (await table.referee.slash("month open", services="none", closes=closes)).messages[0]


async def wait(table, seconds, dice=()):
    table.dice.queue(*dice)
    await table.env.advance_time(seconds)
    assert not table.dice.faces


def posts(table, words):
    return [message for message in table.seen_by(table.cara) if words in message.text]


def pinged(table):
    sent = (request.json or {} for request in table.env.http_requests if request.method == "POST")
    return [users for body in sent if (users := body.get("allowed_mentions", {}).get("users"))]


def shut_out(table):
    """Move the table to a channel in which its members may post, and the bot may not."""
    overwrites = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    for member in (table.referee, table.alice, table.bob, table.cara):
        overwrites[member.actor] = discord.PermissionOverwrite(send_messages=True)
    table.channel = table.guild.create_text_channel("members-only", overwrites=overwrites)


@pytest.mark.parametrize(
    ("closes", "seconds"),
    [("48h", 2 * DAY), ("2 days", 2 * DAY), ("A week", 7 * DAY), ("1 minute", 60), ("4 weeks", 28 * DAY),
     ("in an hour and 30m", 5400)],
)  # fmt: skip
async def test_the_board_shows_the_deadline_as_a_timestamp(party, closes, seconds):
    now = party.env.now().timestamp()
    shown = re.search(r"Closes: <t:(\d+):f> \(<t:\1:R>\)", (await open_month(party, closes)).text)
    assert int(shown[1]) - now == pytest.approx(seconds, abs=5)


@pytest.mark.parametrize("closes", ["soon", "48", "59s", "0h", "29 days", "1 month", "-2 days", "1.5h"])
async def test_a_deadline_that_cannot_be_read_or_is_out_of_range_opens_nothing(party, closes):
    assert "48h, 2 days or a week" in await party.referee.refused("month open", services="none", closes=closes)


async def test_it_reminds_those_who_owe_once_then_rolls_for_them_and_closes_once(party):
    await party.cara.bring("Cy")
    await party.referee.slash("referee away", player=party.cara.actor)
    await party.alice.slash("advance", goal="Admin", standing=True)
    board = await open_month(party)
    await wait(party, DAY - 10)
    assert not pinged(party)
    await wait(party, 20)
    await party.restart()
    await wait(party, DAY - 20)
    assert pinged(party) == [[party.bob.id]]
    assert "is open" in board.text

    await wait(party, 20, dice=[4, 4, 6, 6, *FAIL, *FAIL])
    await party.restart()
    await wait(party, 2 * DAY)
    (recap,) = posts(party, "Month 1 is closed")
    assert "Mara · Admin-1" in recap.text
    assert "closed at the deadline" in recap.text
    assert "replaced" in board.text
    assert (await party.referee.ledger("Mara"), len(pinged(party))) == (10, 1)


@pytest.mark.parametrize("kind", ["close", "payday"])
async def test_the_record_names_no_person_for_what_the_bot_did(party, kind):
    await open_month(party)
    await wait(party, 2 * DAY + 1, dice=FAIL * 2)
    assert "referee" not in (await party.bob.slash("history", kind=kind)).text
    checks = (await party.bob.slash("history", search="deadline")).text
    assert "rolled at the deadline" in checks
    assert "closed at the deadline" in checks


async def test_it_closes_as_soon_as_everyone_has_rolled(party):
    board = await open_month(party)
    await party.alice.click(board, "Make my check", dice=FAIL)
    assert "Yet to roll: Jo" in board.text
    await party.bob.click(board, "Make my check", dice=[4, 4])
    await wait(party, 2 * DAY)
    (recap,) = posts(party, "Month 1 is closed")
    assert "once everyone had rolled" in recap.text
    assert "Jo · has a choice to make" in recap.text
    assert (await party.referee.ledger("Mara"), pinged(party)) == (10, [])


async def test_it_does_not_wait_for_someone_who_is_away_but_rolls_for_them(party):
    await open_month(party)
    await party.alice.slash("advance", dice=FAIL)
    await party.referee.slash("referee away", player=party.bob.actor, dice=FAIL)
    assert "Nothing gained: Mara and Jo" in posts(party, "Month 1 is closed")[0].text


async def test_with_nobody_to_roll_it_waits_for_the_deadline(table):
    board = await open_month(table, "1h")
    await wait(table, HOUR - 10)
    assert "is open" in board.text
    await wait(table, 20)
    assert (len(posts(table, "Month 1 is closed")), pinged(table)) == (1, [])


async def test_without_a_deadline_a_month_waits_for_its_referee(party):
    board = await party.referee.slash("month open", services="none")
    await party.referee.slash("month roll", dice=FAIL * 2)
    await wait(party, DAY)
    assert "is open" in (await party.bob.slash("month status")).text
    assert "Closes" not in board.text


@pytest.mark.parametrize("way", ["cancel", "close", "reopen", "undo"])
async def test_a_referee_settles_the_deadline(party, way):
    referee = party.referee
    await open_month(party)
    if way == "undo":
        await referee.click(await referee.slash("referee undo", reason="r"), "Undo it")
    elif way == "cancel":
        await referee.slash("month cancel")
    else:
        await party.close_month()
    if way == "reopen":
        await referee.slash("month reopen")
    elif way != "undo":
        await referee.slash("month open", services="none")
    await wait(party, 2 * DAY + 1)
    status = (await party.bob.slash("month status")).text
    assert ("is open" in status, "Closes" in status, pinged(party)) == (True, False, [])
    assert not await referee.suggestions("referee undo", "change", "deadline")


async def test_a_referee_who_answers_too_late_closes_nothing_more(party):
    await open_month(party, "5 minutes")
    asked = await party.referee.slash("month close")
    await wait(party, 301, dice=FAIL * 2)
    await party.referee.slash("month open", services="none")
    assert "That month is over" in (await party.referee.click(asked, "Roll for them")).text
    assert await party.referee.ledger("Mara") == 10


async def test_a_month_that_the_bot_closed_can_be_reopened_and_then_waits(party):
    await open_month(party, "1h")
    await wait(party, HOUR + 1, dice=FAIL * 2)
    await party.referee.slash("month reopen")
    await wait(party, DAY)
    assert "is open" in (await party.bob.slash("month status")).text
    assert await party.referee.ledger("Mara") == 0


async def test_an_open_month_can_be_given_another_deadline_by_a_referee(party):
    await open_month(party, "1h")
    assert "Only a referee" in await party.alice.refused("month open", closes="1 minute")
    await party.referee.slash("month open", closes="3h")
    await wait(party, 3 * HOUR - 10)
    assert not posts(party, "is closed")
    await wait(party, 20, dice=FAIL * 2)
    assert len(posts(party, "is closed")) == 1


async def test_the_picker_keeps_the_deadline(party):
    picker = await party.referee.slash("month open", closes="2 days")
    await party.referee.pick(picker, "Navy", menu="Services")
    await party.referee.pick(picker, picker.card.menus[-1]["options"][0]["label"])
    assert "Will close: after 2 days" in picker.text
    assert "Closes: <t:" in (await party.referee.click(picker, "Open month 1")).text


async def test_a_deadline_missed_while_the_bot_was_down_is_met_at_the_start_with_no_reminder(party):
    await open_month(party)
    await party.env.bot.deadlines.stop()
    await wait(party, 2 * DAY + 1)
    party.dice.queue(*FAIL * 2)
    await party.restart()
    await party.restart()
    assert (len(posts(party, "Month 1 is closed")), pinged(party), await party.date()) == (1, [], "029-1105")


async def test_where_it_cannot_post_it_says_so_closes_on_time_and_shows_the_recap_at_the_next_command(party):
    shut_out(party)
    elsewhere = party.guild.create_text_channel("elsewhere")
    opened = await party.referee.slash("month open", services="none", closes="1h")
    assert "I cannot post in this channel" in opened.text
    await wait(party, HOUR + 1, dice=FAIL * 2)
    await party.restart()
    assert "is closed" not in (await party.bob.slash("time", channel=elsewhere)).text
    shown = await party.bob.slash("time")
    assert "029-1105" in shown.messages[0].text
    assert "Month 1 is closed" in shown.messages[1].text
    await party.restart()
    assert "is closed" not in (await party.bob.slash("time")).text


async def test_where_it_can_post_it_gives_no_warning(party):
    assert "cannot post" not in (await party.referee.slash("month open", services="none", closes="1h")).text


@pytest.mark.parametrize("command", ["month reopen", "campaign delete"])
async def test_a_recap_that_waited_is_dropped_once_it_is_no_longer_true(party, command):
    shut_out(party)
    await open_month(party, "1h")
    elsewhere = party.guild.create_text_channel("elsewhere")
    await wait(party, HOUR + 1, dice=FAIL * 2)
    done = await party.referee.slash(command, channel=elsewhere)
    if command == "campaign delete":
        await party.referee.click(done, "Delete for good")
    assert len((await party.bob.slash("time")).messages) == 1


async def test_a_close_that_fails_is_tried_again_and_holds_up_no_other_server(party, monkeypatch):
    other = party.another_server()
    await open_month(party, "1h")
    await open_month(other, "1h")
    roll_and_close = months.roll_and_close

    def failing_here(tx, *arguments):
        if tx.caller.guild_id == party.guild.id:
            raise Refusal("No rules.")
        return roll_and_close(tx, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(months, "roll_and_close", failing_here)
        await wait(party, HOUR + 10)
    assert (len(posts(party, "is closed")), len(posts(other, "is closed"))) == (0, 1)
    await wait(party, 60, dice=FAIL * 2)
    assert len(posts(party, "is closed")) == 1


async def test_nothing_hidden_or_secret_is_in_what_it_posts(party):
    referee = party.referee
    file = ("a.json", party.sheet_file("traveller", "Omar", cash=900))
    await referee.click(await referee.slash("character import", file=file), "Keep")
    await referee.slash("money regular", name="Bribe", amount="5", who="Omar", to="Jo")
    await referee.slash("log", text="The butler did it", secret=True)
    await open_month(party, "1h")
    await wait(party, HOUR + 1, dice=FAIL * 2)
    (recap,) = posts(party, "is closed")
    seen = party.text_seen_by(party.cara) + (await party.cara.click(recap, "Dice")).text
    assert not re.search("Omar|Bribe|butler", seen)
    assert await referee.ledger("Jo") == 5


@pytest.mark.parametrize("has_passed", [False, True])
async def test_a_deadline_travels_in_an_export_unless_it_has_passed(party, has_passed):
    await open_month(party, "1h")
    export = await (await party.referee.slash("campaign export")).file()
    await party.referee.slash("month cancel")
    await wait(party, 2 * HOUR if has_passed else 1)
    other = party.another_server()
    imported = await other.referee.slash("campaign import", file=("a.gz", export))
    assert ("had passed, and is dropped" if has_passed else "Closes: <t:") in imported.text
    await wait(party, HOUR, dice=() if has_passed else FAIL * 2)
    assert (len(posts(other, "is closed")), len(posts(party, "is closed"))) == (not has_passed, 0)


@pytest.mark.parametrize(
    "damage",
    [lambda row: [row, row], lambda row: [row | {"month_id": 99}], lambda row: [row | {"closes_at": -1}]],
    ids=["twice", "of no month", "out of range"],
)
async def test_an_export_with_a_damaged_deadline_is_refused(party, damage):
    await open_month(party, "1h")
    archive = json.loads(gzip.decompress(await (await party.referee.slash("campaign export")).file()))
    archive["tables"]["deadlines"] = damage(archive["tables"]["deadlines"][0])
    reply = await party.referee.slash("campaign import", file=("a.gz", gzip.compress(json.dumps(archive).encode())))
    assert "That export is damaged" in reply.text


async def undo_the_last_change(table):
    return await table.referee.click(await table.referee.slash("referee undo", reason="r"), "Undo it")


@pytest.mark.parametrize(("hours_later", "comes_back"), [(1, True), (3, False)])
async def test_undoing_a_new_deadline_brings_back_the_old_one_unless_it_has_passed(party, hours_later, comes_back):
    await open_month(party, "2h")
    await party.referee.slash("month open", closes="3 weeks")
    await wait(party, hours_later * HOUR)
    await undo_the_last_change(party)
    assert ("Closes" in (await party.bob.slash("month status")).text) == comes_back
    await wait(party, HOUR + 1, dice=FAIL * 2 if comes_back else ())
    assert len(posts(party, "Month 1 is closed")) == comes_back


async def test_deadlines_are_undone_latest_first(party):
    await open_month(party, "2h")
    await party.referee.slash("month open", closes="3 weeks")
    _, first = await party.referee.suggestions("referee undo", "change", "deadline")
    assert "set since" in await party.referee.refused("referee undo", change=first, reason="r")
    await undo_the_last_change(party)
    await party.referee.slash("referee undo", change=first, reason="r")
    assert "Closes" not in (await party.bob.slash("month status")).text


async def test_opening_twice_with_a_deadline_says_how_to_move_it(party):
    await open_month(party)
    assert "only closes" in await party.referee.refused("month open", services="none", closes="1h")


async def test_undoing_a_check_says_when_the_month_has_closed_on_it(party):
    await open_month(party)
    await party.alice.slash("advance", dice=FAIL)
    assert "is closed" not in (await party.undo("Mara")).text
    await party.alice.slash("advance", dice=FAIL)
    await party.bob.slash("advance", dice=FAIL)
    assert "Month 1 is closed. To have its check made again, use /month reopen" in (await party.undo("Jo")).text


async def test_next_shows_the_deadline_to_the_referee_and_to_those_who_owe_a_check(party):
    moment = re.search(r"<t:\d+:R>", (await open_month(party)).text)[0]
    await party.alice.slash("advance", dice=[4, 4])
    assert f"The month closes {moment}" in (await party.bob.slash("next")).text
    shown = await party.referee.slash("next")
    assert f"Month 1 closes by itself {moment}" in shown.text
    assert "alice · Mara\n- A choice after a passed monthly check" in shown.text
    assert (len(shown.messages), shown.private) == (1, True)


async def test_next_tells_a_referee_when_the_month_waits_on_them(party):
    referee = party.referee
    assert "month" not in (await referee.slash("next")).text.lower()
    await referee.slash("time", advance="2 months")
    assert "2 months ahead of the monthly checks" in (await referee.slash("next")).text
    await referee.slash("month open", services="none")
    await referee.slash("month roll", dice=FAIL * 2)
    assert "Month 1 is open until you use /month close" in (await referee.slash("next")).text
    assert "/month close" not in (await party.bob.slash("next")).text


@pytest.mark.parametrize("dropped", [False, True])
async def test_a_reminder_that_waits_its_turn_goes_out_only_if_the_deadline_still_stands(party, monkeypatch, dropped):
    monkeypatch.setattr(Deadlines, "_take_turn", lambda _: asyncio.sleep(HOUR))
    await open_month(party)
    await wait(party, DAY + 10)
    if dropped:
        await party.referee.click(await party.referee.slash("referee undo", reason="no hurry"), "Undo it")
    await wait(party, HOUR)
    assert pinged(party) == ([] if dropped else [[party.alice.id, party.bob.id]])


async def test_a_standing_goal_is_not_nudged_but_keeps_the_month_open_until_the_deadline(party):
    await party.bob.slash("advance", goal="Admin", standing=True)
    board = await open_month(party)
    await party.alice.slash("advance", dice=FAIL)
    assert "waiting on nobody" in (await party.referee.slash("next")).text
    await wait(party, 2 * DAY - 10)
    assert ("Yet to roll: Jo" in board.text, pinged(party)) == (True, [])
    await wait(party, 20, dice=FAIL)
    await party.referee.slash("month open", services="none")
    assert "The monthly check" in (await party.referee.slash("next")).text


async def test_no_reminder_goes_to_a_member_who_has_left_the_server(party):
    await open_month(party)
    party.guild.remove_member(party.alice.actor)
    await wait(party, DAY + 10)
    assert pinged(party) == [[party.bob.id]]
    reminder = (await party.referee.slash("month remind")).text
    assert (str(party.bob.id) in reminder, str(party.alice.id) in reminder) == (True, False)


async def test_the_reminder_and_recap_name_their_campaign_in_a_channel_that_now_plays_another(party):
    await open_month(party)
    await party.referee.slash("campaign new", name="Second", ruleset="cepheus")
    await wait(party, DAY + 10)
    await wait(party, DAY, dice=FAIL * 2)
    (reminder,), (recap,) = posts(party, "still to be made"), posts(party, "is closed")
    assert all("A traveller game" in post.text for post in (reminder, recap))
