"""Text that tells of more than the one character."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text import statblock
from tests.engine.statblocks import HEAD, LAYOUTS, TRAVELLER, only, upp

# Other people and things

facts_of_another = st.lists(
    st.sampled_from(["age 62", "Army", "2 terms", "Cr9,000", "Rifle-3", "Foil", "888888", "Major", "killed in action"]),
    min_size=1,
    max_size=4,
).map(", ".join)
openings = ["Family: Anna, ", "Ship: Beowulf, ", "Nemesis: Tom ", "Her brother Tom, ", "She once met a man with "]
LINE_BY_LINE = ["generator", "forum", "squeezed", "markdown", "labels in a row", "backwards"]


@settings(max_examples=400)
@given(st.sampled_from(LINE_BY_LINE), st.sampled_from(openings), facts_of_another, st.integers(0, 20))
def test_a_line_about_someone_or_something_else_changes_only_the_notes(layout, opening, facts, place):
    lines = LAYOUTS[layout].splitlines()
    alone = only("\n".join(lines)).character
    lines.insert(place, opening + facts)
    character = only("\n".join(lines)).character
    assert msgspec.structs.replace(character, notes=[]) == alone
    assert character.notes == [opening + facts]


@pytest.mark.parametrize(
    "other",
    [
        "Family: Mother (Anna, age 62), brother (Tom, Army, 2 terms)",
        "Tom Smith, age 50, Marines",
        "Contacts:\nName: Bob\nAge: 40\nUPP: 777777",
        "Ship: Beowulf\n  Age: 40\n  Cash: 100",
        "Wants:\n- Free Trader\n- Pilot-3",
    ],
)
def test_a_passage_about_someone_or_something_else_is_kept_as_notes(other):
    reading = only(f"{HEAD}Pilot-2\n{other}")
    assert msgspec.structs.replace(reading.character, notes=[]) == only(HEAD + "Pilot-2").character
    assert other.splitlines()[-1].strip(" -") in reading.unread[-1]


@pytest.mark.parametrize("other", ["Father died in service", "Rolled with the 1981 rules", "Rent Cr300/month"])
@pytest.mark.parametrize("listed", ["Gear:\n- Rifle\n- Old coat", "Skills:\n* Rifle-1\n* Juggling-2"])
def test_a_list_ends_with_its_last_bullet(listed, other):
    character = only(f"{HEAD}{listed}\n{other}").character
    assert character == msgspec.structs.replace(only(HEAD + listed).character, notes=[other])


@pytest.mark.parametrize(
    "other", ["Sister Mara, age 22, Navy", "Mentor - Captain Vess, 6 terms, Pilot-4", "Ship age: 40"]
)
def test_another_with_facts_of_their_own_is_no_entry_in_a_list(other):
    character = only(f"{HEAD}Gear:\nFamily heirloom\n{other}\nShip share").character
    assert (character.possessions, character.skills) == ({"Family heirloom": 1, "Ship share": 1}, {})
    assert character.notes == [other]


def test_a_sentence_that_ends_in_a_level_is_no_skill():
    character = only(f"{HEAD}Pilot-2, zero g combat-1\nWants to learn Medical-3").character
    assert (character.skills, character.notes) == ({"Pilot": 2, "zero g combat": 1}, ["Wants to learn Medical-3"])


# Several characters


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n-----\n"])
@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout != "backwards"])
def test_several_characters_in_one_paste_are_offered_separately(layout, gap):
    second = LAYOUTS[layout].replace("Ilse Marrow", "Odo Brandt").replace("Pilot", "Admin")
    readings = statblock.read(TRAVELLER, LAYOUTS[layout] + gap + second)
    assert [reading.character.name for reading in readings] == ["Ilse Marrow", "Odo Brandt"]
    assert [min(reading.character.skills) for reading in readings] == ["Pilot", "Admin"]
    assert [(reading.character.cash, reading.unread) for reading in readings] == [(12500, [])] * 2


def test_numbered_characters_with_no_names_are_offered_separately():
    readings = statblock.read(TRAVELLER, "1 786A95 Age 22 Navy 1 term\nPilot-1\n2 877777 Age 22 Army 1 term\nRifle-1")
    assert [(upp(reading), [*reading.character.skills]) for reading in readings] == [
        ("786A95", ["Pilot"]),
        ("877777", ["Rifle"]),
    ]
