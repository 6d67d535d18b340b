"""The date, downtime, and who the month waits for."""

import gzip
import json

import pytest

from data.rules import rulesets

FAIL = [1, 1]


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", skills={"Pilot": 1})
    await table.bob.bring("Jo")
    return table


async def test_a_week_in_jump_is_part_of_the_month_and_does_not_count_twice(party):
    await party.referee.slash("month open", services="none")
    assert "In jump" in (await party.referee.slash("time", advance="1 week", note="In jump")).text
    assert await party.date() == "008-1105"
    await party.close_month()
    assert await party.date() == "029-1105"
    await party.referee.slash("month reopen")
    assert await party.date() == "008-1105"


async def test_months_that_fall_due_are_offered_and_leave_the_date_alone(party):
    shown = await party.referee.slash("time", advance="9w")
    assert "2 months are due" in shown.text
    assert "Only a referee" in (await party.alice.click(shown, "Run 2 months")).text
    assert "Months 1 to 2 have passed" in (await party.referee.click(shown, "Run 2 months", dice=FAIL * 4)).text
    assert await party.date() == "064-1105"
    assert "nothing was rolled" in (await party.referee.click(shown, "Run 2 months")).text
    await party.referee.slash("month downtime", dice=FAIL * 2)
    assert await party.date() == "085-1105"


async def test_an_open_month_that_is_due_is_closed_first(party):
    await party.referee.slash("month open", services="none")
    shown = await party.referee.slash("time", advance="30 days")
    await party.referee.click(await party.referee.click(shown, "Close month 1"), "Close anyway")
    assert await party.date() == "031-1105"
    assert "which is over" in (await party.referee.click(shown, "Close month 1")).text


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("time", {"advance": "soon"}, "not a span of time"),
        ("time", {"advance": "-3 days"}, "not a span of time"),
        ("time", {"advance": "99 years"}, "10 years at once"),
        ("time", {"note": "a rest"}, "/log"),
        ("month downtime", {"months": 27}, "1 to 26 months"),
        ("month downtime", {"months": 0}, "1 to 26 months"),
        ("month downtime", {"services": "Navvy"}, "Did you mean Navy"),
    ],
)
async def test_bad_input_moves_and_rolls_nothing(party, command, options, words):
    assert words in await party.referee.refused(command, **options)


async def test_only_a_referee_moves_the_date_and_downtime_needs_no_month_open(party):
    assert "Only a referee" in await party.alice.refused("time", advance="1d")
    await party.referee.slash("month open", services="none")
    assert "/month close ends it" in await party.referee.refused("month downtime")


async def test_downtime_is_one_summary_that_leads_with_gains_and_a_win_waits_for_its_player(party):
    await party.alice.slash("advance", goal="Table", standing=True)
    await party.bob.slash("advance", goal="Admin", standing=True)
    await party.alice.slash("log", text="We lie low.")
    dice = [4, 4, 5, 6, *FAIL, *FAIL, 4, 4, 6, 6, *FAIL, 4, 4, 5, 6]
    (summary,) = (await party.referee.slash("month downtime", months=3, services="Navy", dice=dice)).messages
    lines = summary.text.splitlines()
    assert lines[1:3] == ["🎉 Jo · Admin-1 · month 2", "Passed 2 of 3 monthly checks · one attempt missed by 1"]
    assert lines[3].startswith("🎉 Mara · won a table roll")
    assert "We lie low." in summary.text
    news = (await party.bob.slash("next")).text
    assert news.startswith("While you were away")
    assert "🎉 Admin-1" in news
    waiting = await party.alice.slash("next")
    assert "Mara has improved" in (await party.alice.pick(waiting, "Navy Service Skills", dice=[2])).text
    assert "🎉 Mara · Vacc Suit-1 · month 1" in summary.text


@pytest.mark.parametrize(("seed", "ruleset"), list(enumerate(rulesets.rulesets() * 2)))
async def test_downtime_equals_the_same_months_played_one_at_a_time(table, seed, ruleset):
    count, results = 5 + 2 * seed, []
    for at_once, here in ((True, table), (False, table.another_server())):
        referee = here.referee
        await here.play(ruleset)
        await here.adopt(f'extends = "{ruleset}"\nmonth = {{ check = 5, table = 8, named = 9 }}')
        await referee.slash("campaign settings", lose_skill_on_2=True, two_skills_on_12=bool(seed % 2), window=2)
        skills = rulesets.load(ruleset).pack.all_skills
        for player, goal in ((here.alice, "Table"), (here.bob, skills[0]), (here.cara, None)):
            await player.bring(player.actor.name, age=33, pension=100, skills={skills[1]: 2})
            await player.slash("advance", **({"goal": goal, "standing": True} if goal else {"standing": False}))
        await referee.slash("money regular", name="Wages", amount="9", who="Party", to="bob")
        await referee.slash("time", advance=f"{9 * seed + 1} days")
        here.roll_freely(seed)
        if at_once:
            await referee.slash("month downtime", months=count, services="all")
        for _ in range(0 if at_once else count):
            for command, options in (("month open", {"services": "all"}), ("month roll", {}), ("month close", {})):
                await referee.slash(command, **options)
        archive = json.loads(gzip.decompress(await (await referee.slash("campaign export")).file()))
        record = [[entry.get(key) for key in ("roll", "month", "date", "text")] for entry in archive["record"]]
        sheets = [stored["character"] for stored in archive["characters"]]
        results.append((sheets, record, archive["state"]["date"], await referee.ledger("Party")))
    assert results[0] == results[1]
    assert results[0][-1] == -9 * count


async def test_a_gain_has_a_card_of_its_own_and_a_near_miss_says_how_near(party):
    await party.referee.slash("month open", services="none")
    won = await party.alice.slash("advance", goal="Pilot", dice=[4, 4, 6, 6])
    assert won.messages[-1].text.startswith("🎉 Mara has improved!\nPilot-2, up from 1.")
    missed = await party.bob.slash("advance", goal="Pilot", dice=[4, 4, 6, 5])
    assert "Nothing gained, missed by 1" in missed.text
    assert "🎉" not in missed.text


async def test_the_thirteenth_month_closes_with_the_year_in_review(party):
    await party.alice.slash("advance", goal="Pilot", standing=True)
    await party.alice.slash("money add", amount="70")
    first = await party.referee.slash("month downtime", months=12, dice=[4, 4, 6, 6, *FAIL * 23])
    assert "in review" not in first.text
    await party.referee.slash("month open", services="none")
    review = (await party.close_month()).text.partition("Year 1 in review")[2]
    assert "24 checks, of which 1 passed, brought 1 gain." in review
    assert "Mara · Pilot-2 · month 1" in review
    assert "Mara: +Cr70" in review


async def test_the_month_does_not_wait_for_someone_who_is_away_until_they_come_back(party):
    referee = party.referee
    await referee.slash("referee away", player=party.bob.actor)
    board = await referee.slash("month open", services="none")
    assert "Away: Jo" in board.text
    await party.alice.slash("advance", dice=FAIL)
    assert "Month 1 is closed" in (await referee.slash("month close")).text
    await referee.slash("month open", services="none")
    await party.bob.slash("advance", dice=FAIL)
    await party.close_month()
    assert "Yet to roll: Mara and Jo" in (await referee.slash("month open", services="none")).text


async def test_nor_for_someone_who_has_left_the_server(party):
    await party.referee.slash("month open", services="none")
    await party.alice.slash("advance", dice=FAIL)
    party.guild.remove_member(party.bob.actor)
    assert "Month 1 is closed" in (await party.referee.slash("month close")).text
