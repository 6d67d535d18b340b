"""Each dealing as the campaign's spreadsheet has it, and as the list of changes to undo names it."""

import csv
import io
import json
import re

import pytest

from tests.support import two_dice


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", cash=100)
    await table.bob.bring("Jo")
    return table


async def spreadsheet(reply):
    return list(csv.DictReader(io.StringIO((await reply.file()).decode("utf-8-sig"))))


async def rows(table):
    """Those after Mara's opening balance and the two approvals."""
    return (await spreadsheet(await table.referee.slash("history", export=True)))[3:]


async def record(table, *more):
    columns = ("character", "kind", "roll", "outcome", "text", *more)
    return [" | ".join(row[column] for column in columns if row[column]) for row in await rows(table)]


async def changes(table):
    """Oldest first, without the note, date and number that follow each."""
    listed = await table.referee.suggestions("referee undo", "change")
    return [re.sub(r"( · .*)? \(change \d+\)$", "", label) for label in reversed(listed)]


async def test_money(party):
    await party.alice.slash("money add", amount="50", note="A bet")
    await party.alice.slash("money spend", amount="10", note="Lunch")
    await party.alice.slash("money pay", amount="20", to="Jo", note="A debt")
    await party.alice.slash("money share", amount="11", who="Mara", note="Loot")
    await party.alice.slash("money spend", amount="1D", dice=[2])
    await party.undo("Mara")
    assert await record(party, "other") == [
        "Mara | money | Income | Cr50 | A bet",
        "Mara | money | Expense | '-Cr10 | Lunch",
        "Mara | money | Paid | '-Cr20 | A debt | Jo",
        "Jo | money | Received | Cr20 | A debt | Mara",
        "Mara | money | Shared out | '-Cr11 | Loot",
        "Mara | money | Share | Cr5 | Loot",
        "Jo | money | Share | Cr5 | Loot | Mara",
        "Party | money | Left over | Cr1 | Loot | Mara",
        "Mara | free | 1d6 | For a sum of money",
        "Mara | money | Expense | '-Cr2",
        "Mara | referee | Undo: Expense | Took back “Expense of Cr2”; #1 void | a slip",
    ]
    assert await changes(party) == [
        "Mara: “Income of Cr50”",
        "Mara: “Expense of Cr10”",
        "Mara: “Payment of Cr20”",
        "Mara: “Share-out of Cr11”",
    ]


async def test_an_undone_payment_is_named_on_each_side_as_that_side_had_it(party):
    await party.alice.slash("money pay", amount="20", to="Jo", note="A debt")
    await party.undo("Jo")
    assert (await (await party.bob.slash("money ledger")).file()).decode("utf-8-sig").splitlines() == [
        "date,month,what,other,amount,balance,note",
        "001-1105,1,Received,Mara,20,20,A debt",
        "001-1105,1,Undo: Received,,-20,0,a slip",
    ]
    assert "Undo: Paid" in (await party.alice.slash("money ledger")).text


async def test_gear(party):
    await party.alice.slash("gear add", item="Rifle", count=3, cost="10 each")
    await party.alice.slash("gear give", item="Rifle", to="Jo")
    await party.alice.slash("gear drop", item="Rifle", price="15")
    await party.alice.slash("gear drop", item="Rifle")
    await party.alice.slash("gear add", item="Rope")
    assert await record(party, "other") == [
        "Mara | gear | Bought | Rifle ×3, -Cr30",
        "Mara | gear | Gave | Rifle gone | Jo",
        "Jo | gear | Received | Rifle | Mara",
        "Mara | gear | Sold | Rifle gone, Cr15, Profit of Cr5",
        "Mara | gear | Dropped | Rifle gone",
        "Mara | gear | Gained | Rope",
    ]
    doings = ["Bought Rifle ×3", "Handed over Rifle", "Sold Rifle", "Dropped Rifle", "Gained Rope"]
    assert await changes(party) == [f"Mara: “{doing}”" for doing in doings]


async def test_purses_and_regular_payments(party):
    referee = party.referee
    await referee.slash("money purse", name="Ship")
    await referee.slash("money purse", name="Ship", remove=True)
    await referee.slash("money regular", name="Wages", amount="5", who="Party", to="Jo", times=3)
    for amount in ("6", "0"):
        await referee.slash("money regular", name="Wages", amount=amount)
    assert (await record(party, "other"))[:3] == [
        "Ship | money | Purse made | For the whole party",
        "Ship | money | Purse removed | Its entries stay on record",
        "Party | money | Regular payment | Wages, Cr5 a month, 3 payments left | Jo",
    ]
    assert await changes(party) == [
        "Ship: “Purse made”",
        "Ship: “Purse removed”",
        "Party: starting Wages",
        "Party: the change to Wages",
        "Party: ending Wages",
    ]


async def test_time(party):
    referee = party.referee
    await referee.slash("time", advance="3 days", note="Rest")
    await referee.slash("time", advance="jump", note="To Regina")
    await referee.slash("time", advance="2 jumps")
    await referee.slash("campaign settings", date="026-1105")
    assert await record(party, "date") == [
        "time | Time passes | 3 days | Rest | 004-1105",
        "time | Jump | 1 week | To Regina | 011-1105",
        "time | 2 jumps | 2 weeks | 025-1105",
        "referee | Settings | Date: 025-1105 → 026-1105 | 026-1105",
    ]
    assert await changes(party) == ["the passing of 3 days", "1 jump", "2 jumps", "setting the date to 026-1105"]


async def test_a_month_that_is_closed_and_reopened(party):
    referee = party.referee
    await referee.slash("money regular", name="Wages", amount="5", to="Jo")
    await referee.slash("month open", services="none", closes="2 days")
    await party.alice.slash("advance", dice=[1, 1])
    assert (await changes(party))[1:] == ["the deadline for month 1", "Mara: the check for month 1"]
    await party.close_month()
    assert (await changes(party))[2:] == ["Jo: “Wages for month 1”", "the close of month 1"]
    await referee.slash("month reopen")
    assert (await record(party, "month", "date", "void_reason"))[1:] == [
        "deadline | Deadline for month 1 | In 2 days | 1 | 001-1105",
        "Mara | month_check | Monthly check | No attempt this month | 1 | 001-1105",
        "Jo | payday | Wages | Cr5 | 1 | 029-1105 | Month reopened",
        "Jo | lapse | Check for month 1 | Lapsed | 1 | 029-1105 | Month reopened",
        "close | Month 1 | Closed | 1 | 029-1105 | Month reopened",
        "Jo | referee | Undo: Wages | Took back “Wages for month 1” | Month reopened | 1 | 029-1105",
        "referee | Month reopened | Month 1 | 1 | 001-1105",
    ]


async def test_wounds(party):
    await party.alice.slash("wound", amount="1D", attribute="Str", dice=[3])
    await party.bob.slash("heal", amount="1D", character="Mara", dice=[5])
    assert await record(party) == [
        "Mara | wound | Damage, 1d6",
        "Mara | wound | Wounded | Strength -3, now 4 of 7",
        "Mara | wound | Healing, 1d6",
        "Mara | wound | Healed | Strength +3, now 7 of 7",
        "Mara | wound | Left over | 2 points, with nothing left to heal",
    ]
    assert await changes(party) == ["Mara: the wound", "Mara: the healing"]


async def test_a_fight(party):
    referee = party.referee
    board = await referee.slash("fight", foes="Thug", dice=two_dice(9, 8, 7))
    await party.alice.slash("wound", amount="3", attribute="Str", character="Thug")
    await party.alice.slash("wound", amount="1", attribute="Dex", character="Thug")
    await referee.slash("heal", amount="1", attribute="Dex", character="Thug")
    await referee.slash("check", skill="Rifle", label="A shot", character="Thug", dice=[1, 2])
    await party.alice.click(board, "Next turn")
    await party.bob.click(board, "Leave")
    await party.bob.click(board, "Join")
    await referee.click(board, "End")
    assert await record(party, "total") == [
        "fight | A fight begins | against Thug",
        "Mara | fight | Order | 9",
        "Jo | fight | Order | 8",
        "fight | Order | Thug | 7",
        "fight | Wounded | Strength -3, now 4 of 7 | Thug",
        "fight | Wounded | Dexterity -1, now 6 of 7 | Thug",
        "fight | Healed | Dexterity +1, now 7 of 7 | Thug",
        "check | Rifle | Failure by 5 | Thug · A shot | 3",
        "Jo | fight | Leaves the fight",
        "Jo | fight | Comes back to the fight",
        "log | Log | A fight against Thug ended in round 1, with 0 of 1 down.",
    ]
    assert await changes(party) == [
        "the start of the fight",
        "the wounding of Thug",
        "the wounding of Thug",
        "the healing of Thug",
        "passing the turn in round 1",
        "leaving the fight",
        "joining the fight",
        "the end of the fight",
    ]


async def test_a_twelve_that_gains_twice_names_the_optional_rule(party):
    await party.referee.slash("campaign settings", two_skills_on_12=True)
    await party.referee.slash("month open", services="none")
    await party.alice.slash("advance", goal="Pilot", dice=[4, 4, 6, 6])
    await party.bob.slash("advance", goal="Table", dice=[4, 4, 6, 5])
    attempts = [row["outcome"] for row in await rows(party) if row["kind"] == "month_attempt"]
    assert ["a 12 gains twice" in outcome for outcome in attempts] == [True, False]


async def test_every_column_of_the_spreadsheet(party):
    await party.alice.slash("roll", expression="2D+1 8+", label="Luck", secret=True, dice=[3, 4])
    paid = await party.alice.slash("money pay", amount="20", to="Jo")
    await party.undo("Mara")
    roll, payment, *_ = await rows(party)
    assert roll.pop("time").startswith(party.env.now().date().isoformat())
    del roll["link"]
    assert roll == {
        "number": "1", "month": "1", "player_id": str(party.alice.id), "character": "Mara", "kind": "free",
        "roll": "2d6+1", "dice": "3, 4 +1 DM", "total": "8", "target": "8+", "success": "True", "outcome": "",
        "text": "Luck", "secret": "True", "void": "False", "void_by": "", "void_reason": "", "date": "001-1105",
        "amount": "", "other": "",
    }  # fmt: skip
    assert payment["link"].endswith(f"/{paid.card.id}")
    assert [payment[column] for column in ("number", "total", "secret", "amount")] == ["", "", "False", "-20"]
    assert (payment["void"], payment["void_by"], payment["void_reason"]) == ("True", str(party.referee.id), "a slip")


async def test_a_members_own_export_has_their_entries_and_their_secret_dice(party):
    await party.referee.slash("campaign referee", member=party.alice.actor)
    await party.alice.slash("advance", goal="Pilot", standing=True)
    await party.alice.slash("roll", expression="2D", secret=True, dice=[3, 4])
    await party.bob.slash("roll", expression="1D", dice=[6])
    export = json.loads(await (await party.alice.slash("privacy export")).file())
    (campaign,) = export["campaigns"]
    assert export["user_id"] == str(party.alice.id)
    assert (campaign["campaign"], campaign["named_referee"]) == ("A traveller game", True)
    assert "Mara" in campaign["drafts"][0]
    assert [(sheet["name"], sheet["standing_goal"]) for sheet in campaign["characters"]] == [("Mara", "Pilot")]
    assert [entry["roll"]["dice"] for entry in campaign["record"]] == [[3, 4]]


async def test_a_close_that_is_undone_keeps_the_referees_reason(party):
    await party.referee.slash("month downtime", dice=[1, 1, 1, 1])
    await party.referee.click(await party.referee.slash("referee undo", reason="too soon"), "Undo it")
    assert (await record(party, "void_reason"))[-2:] == [
        "close | Month 1 | Closed | too soon",
        "referee | Month reopened | Month 1 | too soon",
    ]


async def test_only_a_named_referee_is_told_that_they_are_kept_as_one(party):
    await party.referee.slash("campaign referee", member=party.alice.actor)
    assert "named referee" in (await party.alice.slash("privacy show")).text
    assert "named referee" not in (await party.bob.slash("privacy show")).text


async def test_luck_names_the_other_dice_on_record(party):
    await party.alice.slash("roll", expression="2D", dice=[3, 4])
    await party.alice.slash("roll", expression="d20", dice=[9])
    assert "also on record: 1d20" in (await party.bob.slash("luck")).text


async def test_a_wound_to_a_foe_with_a_sheet_is_filed_under_them(party):
    await party.referee.slash("referee assign", character="Jo")
    await party.referee.slash("fight", foes="Jo", dice=two_dice(7, 7))
    await party.alice.slash("wound", amount="3", attribute="Str", character="Jo")
    assert (await record(party))[-1] == "Jo | fight | Wounded | Strength -3, now 4 of 7"


async def test_someone_without_a_character_is_shown_the_ledger_of_the_party_purse(party):
    assert "Party: Cr0" in (await party.cara.slash("money ledger")).text
