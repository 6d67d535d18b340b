"""What a preview shows of a sheet that is easily misread, or a form that does not agree with itself."""

import json

import pytest

from tests.cogs.test_imports import boxes
from tests.cogs.test_imports_from_other_games import preview_of

HEAD = "Oda Venn 786A95 Age 26\nNavy, 2 terms\nComms-1\n"
RIFLE = {"name": "Rifle", "damage": "3D", "tl": 5}


@pytest.fixture
async def table(table):
    await table.play("cepheus")
    return table


async def typed_in(member, **typed):
    form = await member.slash("character import", form=True)
    return await member.submit(form, **boxes(form) | {"details": "Name: Bo", "attributes": "787776"} | typed)


async def test_each_sheet_is_read_right_or_says_what_was_not(table):
    samples = {
        HEAD + "Gear: Tent, 3 years supply of soap": "Tent, 3 years supply of soap",
        HEAD + "Money 500": "Money Cr500",
        "Manfred UPP: 7A6894": "No label says that it is “Manfred”",
        "Current UPP 7A6894": "No name was found",
        "Raw Characteristics: 7A6894": "No name was found",
        "Jo Venn\nStr 7 (9) Dex 10 (A) End 6 (0) Int 7 Edu 7 Soc 7": "“Str 7 (9)” has two scores",
        "name: Reach\nage: imperial\ndata:\n  pcs:\n  - name: Juno\n    upp: 787996": "Left out Reach · imperial · pcs",
        json.dumps({"name": "Jo", "upp": "787996", "gear": [RIFLE]}): "Left out damage: 3D · tl: 5",
        "Name,UPP,Psi\nJo,787996,0": "Left out Psi · 0",
    }
    for text, shown in samples.items():
        preview = await preview_of(table.alice, text)
        assert shown in preview.text
        assert "“Dex 10 (A)”" not in preview.text


async def test_a_status_in_a_spreadsheet_is_read_as_generate_writes_it(table):
    rows = "name,status,age,upp\nJo,{},22,787996".format
    for in_play in ("in_play", "In play"):
        assert "Status" not in (await preview_of(table.alice, rows(in_play))).text
    assert "Status: on_leave" in (await preview_of(table.alice, rows("on_leave"))).text
    assert "this one is in the making" in (await preview_of(table.alice, rows("in_career"))).text
    assert "this one is abandoned" in (await preview_of(table.alice, rows("Abandoned"))).text


async def test_two_names_before_the_attributes_are_put_to_the_user(table):
    question = await preview_of(table.alice, "Night Shift / Hesper Quill, Navy, 2 terms, 786A95")
    assert [option.partition(",")[0] for option in question.card.options] == ["Night Shift", "Hesper Quill"]


async def test_the_form_says_what_does_not_agree(table):
    samples = {
        "Career: Navy, 2 terms, rank 1\nRank title: Colonel": "Colonel is not a rank in Navy",
        "Career: Army, 2 terms, rank 1, Colonel\nCareer: Navy, 1 term": "“Colonel”: Give each value once",
        "Career: Scout\nCareer: Navy\nTerms: 3": "Check the terms in each career",
    }
    for details, shown in samples.items():
        assert shown in (await typed_in(table.alice, details=details)).text
    agreeing = await typed_in(
        table.alice, details="Name: Bo\nAge: 26\nCareer: Navy, 2 terms, rank 1\nRank title: Skipper"
    )
    assert "⚠️" not in agreeing.text


async def test_the_form_lists_what_it_left_out(table):
    preview = await typed_in(table.alice, possessions="Unknown\nRope -> Chain")
    assert "Left out Unknown · Rope" in preview.text


@pytest.mark.parametrize("cash", [1200, 0])
async def test_a_pasted_sheet_card_keeps_its_money_and_a_sentence_about_money_is_a_note(table, cash):
    await table.alice.bring("Kit", cash=cash, pension=4000)
    copied = (await table.alice.slash("sheet")).text.replace("Kit", "Oda Venn") + "\nMoney Lender wants Cr500 back"
    await table.referee.click(await preview_of(table.referee, copied), "Save")
    sheet = await table.referee.sheet()
    assert (sheet["cash"], sheet["pension"]) == (cash, 4000)
    assert "Money Lender wants Cr500 back" in sheet["notes"]
