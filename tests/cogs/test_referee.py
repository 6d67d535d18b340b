import pytest

from tests.harness import AVERAGE


def without_rolls(sheet):
    return {key: value for key, value in sheet.items() if key != "rolls"}


@pytest.fixture
async def mara(table):
    await table.alice.bring("Mara", career="Army", terms=1, skills={"Pilot": 1}, cash=100, notes=["Owes a favour"])
    return table


@pytest.mark.parametrize(
    ("field", "value", "key", "expected"),
    [
        ("pilot", "3", "skills", {"Pilot": 3}),
        ("Pilot", "+1", "skills", {"Pilot": 2}),
        ("pilot", "None", "skills", {}),
        ("JOT", "0", "skills", {"Pilot": 1, "Jack-of-all-Trades": 0}),
        ("skill: Xenology", "1", "skills", {"Pilot": 1, "Xenology": 1}),
        ("item: Old van", "2", "possessions", {"Old van": 2}),
        ("item: Old van", "rusty", "remarks", {"Old van": "rusty"}),
        ("cash", "$12,500", "cash", 12500),
        ("cash", "−30", "cash", 70),
        ("age", "31", "age", 31),
        ("name", "Mara Voss", "name", "Mara Voss"),
        ("career", "air force", "served", {"Airforce": 1}),
        ("terms", "3", "served", {"Army": 3}),
        ("rank", "3", "rank_title", "Major"),
        ("rank", "major", "rank", 3),
        ("money", "5", "cash", 5),
        ("status", "Dead", "status", "dead"),
        ("note", "Afraid of dogs", "notes", ["Owes a favour", "Afraid of dogs"]),
        ("note", "-owes", "notes", []),
    ],
)
async def test_anything_on_a_sheet_can_be_edited_and_the_edit_undone(mara, field, value, key, expected):
    before = await mara.alice.sheet()
    await mara.referee.slash("referee edit", character="Mara", field=field, value=value, reason="a ruling")
    after = await mara.alice.sheet()
    assert after[key] == expected
    record = (await mara.bob.slash("history", kind="referee")).text
    assert "a ruling" in record
    assert f"<@{mara.referee.id}>" in record
    await mara.referee.slash("referee undo", character=after["name"], reason="second thoughts")
    assert await mara.alice.sheet() == before


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("Pilt", "2", "Did you mean Pilot?"),
        ("Pilot", "lots", "whole number"),
        ("Pilot", "-2", "from 0 to 99"),
        ("Pilot", "1", "already 1"),
        ("Stamina", "16", "from 1 to 15"),
        ("Age", "-40", "from 0 to"),
        ("Status", "in career", "no status called"),
    ],
)
async def test_a_faulty_edit_names_the_cause_and_changes_nothing(mara, field, value, words):
    before = await mara.alice.sheet()
    assert (
        words in (await mara.referee.slash("referee edit", character="Mara", field=field, value=value, reason="r")).text
    )
    assert await mara.alice.sheet() == before


async def test_an_attribute_can_be_given_as_its_digit(mara):
    assert "Stamina" in await mara.referee.suggestions("referee edit", "field", "sta", character="Mara")
    await mara.referee.slash("referee edit", character="Mara", field="sta", value="b", reason="r")
    assert (await mara.alice.sheet())["attributes"]["Stamina"] == 11


async def test_undoing_a_month_restores_the_sheet_voids_the_rolls_and_gives_a_second_try(mara):
    board = await mara.referee.slash("month open", services="Army")
    before = await mara.alice.sheet()
    await mara.alice.slash("advance", goal="Law", dice=[4, 4, 6, 6])
    assert "Only a referee" in (await mara.alice.slash("referee undo", character="Mara", reason="please")).text
    await mara.referee.slash("referee undo", character="Mara", reason="wrong goal")
    after = await mara.alice.sheet()
    assert without_rolls(after) == without_rolls(before)
    assert [roll["void"] for roll in after["rolls"]] == [True, True]
    assert f"Law-1 · Void by referee (<@{mara.referee.id}>) · wrong goal" in (await mara.bob.slash("history")).text
    assert "Yet to roll: Mara" in board.text
    assert "#3 Monthly check" in (await mara.alice.slash("advance", dice=[1, 1])).text


async def test_undo_repeats_back_to_the_attributes_keeps_a_new_name_and_revives_no_old_button(table):
    alice, undo = table.alice, {"character": "Vera", "reason": "misclick"}
    first = await alice.slash("enlist", name="Mara", dice=AVERAGE)
    before = await alice.sheet()
    await alice.slash("enlist", career="Business", dice=[6, 6])
    await alice.slash("survive", dice=[6, 6])
    await alice.slash("character rename", name="Vera")
    asked = await table.referee.slash("referee undo", **undo)
    assert "Survive" in "".join((await table.referee.click(asked, "Undo it")).card.buttons)
    await table.referee.slash("referee undo", **undo)
    assert without_rolls(await alice.sheet()) == without_rolls(before) | {"name": "Vera"}
    assert "no change left" in (await table.referee.slash("referee undo", **undo)).text
    assert "out of date" in (await alice.click(first, "Army")).text


async def test_an_undo_takes_back_no_birthday(mara):
    await mara.referee.slash("referee edit", character="Mara", field="cash", value="5", reason="r")
    for _ in range(13):
        await mara.referee.slash("month open", services="none")
        await mara.referee.click(await mara.referee.slash("month close"), "Close anyway")
    await mara.referee.slash("referee undo", character="Mara", reason="r")
    sheet = await mara.alice.sheet()
    assert (sheet["cash"], sheet["age"]) == (100, 23)
