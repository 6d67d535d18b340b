"""Reading a list of foes, and passing the turn."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.campaign import fight, foes
from engine.campaign.fight import Fighter, Moment
from engine.campaign.foes import Foe, ListedFoe
from engine.dice.rolls import seeded_die
from engine.errors import Refusal
from tests.support import game_of

GAME = game_of("traveller")


def read(text, ruleset="traveller"):
    found = foes.read_foes(game_of(ruleset).pack, text)
    return [(named.name, list(named.scores.values()), named.count) for named in found]


@pytest.mark.parametrize(
    "text",
    [
        "Thug 777 x3, Boss 9A8", "Thug 777 X3; Boss 9a8", "Thug 777×3 and Boss 9A8,", "Thug x3 777,Boss: 9A8",
        "3x Thug 777, Boss (9A8)", "3 Thug 777 & Boss 9/10/8", "Thug 7 7 7 x 3, Boss 9–10–8", "Thug 777x3, Boss 9 10 8",
        "  Thug  ７７７ (x3) ,  Boss 9A8 ", "three Thug 777, Boss 9A8", "Thug (7,7,7) x3, Boss (9, 10, 8)",
    ],
)  # fmt: skip
def test_the_same_foes_however_they_are_typed(text):
    assert read(text) == [("Thug", [7, 7, 7], 3), ("Boss", [9, 10, 8], None)]


@pytest.mark.parametrize(
    ("text", "name", "scores"),
    [
        ("Killer Bee", "Killer Bee", []), ("BIG BAD", "BIG BAD", []), ("Guard 2", "Guard 2", []), ("R2D2", "R2D2", []),
        ("Max", "Max", []), ("Boss ABC", "Boss", [10, 11, 12]), ("Agent 47 888", "Agent 47", [8, 8, 8]),
        ("Boss 9A8765", "Boss", [9, 10, 8, 7, 6, 5]), ("Bear 24/6/18", "Bear", [24, 6, 18]),
        ("Max 7D7", "Max", [7, 13, 7]), ("Unit 731 guard 888", "Unit 731 guard", [8, 8, 8]),
        ("Sector 12 guard", "Sector 12 guard", []), ("Big bad wolf", "Big bad wolf", []),
        ("Thug (knife, club)", "Thug (knife, club)", []),
    ],
)  # fmt: skip
def test_a_name_is_not_taken_for_scores(text, name, scores):
    assert read(text) == [(name, scores, None)]


def test_roadworld_has_five_scores_that_take_wounds():
    assert read("Biker 12/5/6/3/4 x2", "roadworld") == [("Biker", [12, 5, 6, 3, 4], 2)]
    average = foes.as_character(game_of("roadworld"), Foe("Biker"), {})
    assert list(average.attributes.values()) == [75, 10, 5, 6, 3, 4]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Thug 77", "has 2 scores, and a foe needs 3"), ("Thug 7/7/7/7", "has 4 scores"), ("Thug 707", "Dexterity 0"),
        ("Thug x0", "count of 1 or more"), ("Thug x21", "room for 20"), ("Thug x9999999", "room for 20"),
        ("777 x3", "has no name"), ("Thug 7,7,7", "has no name"), (" , ", "Name the foes"), ("T" * 61, "limit is 60"),
        ("Thug x-2", "count of 1 or more"), ("Thug x2.5", "count of 1 or more"),
        ("1D Thugs", "dice for a count"), ("2d6+1 Thugs", "dice for a count"), ("Thug 777 x1D", "dice for a count"),
        ("Captain 9A8 (pistol)", "scores last"), ("Bear 24/6/18 claws x2", "scores last"),
    ],
)  # fmt: skip
def test_what_cannot_be_read_is_explained(text, why):
    with pytest.raises(Refusal, match=why):
        read(text)


@pytest.mark.parametrize(
    ("count", "taken", "names"),
    [
        (None, [], ["Thug"]), (2, [], ["Thug 1", "Thug 2"]), (None, ["thug"], ["Thug 2"]),
        (None, ["Thug 1", "Thug 2"], ["Thug 3"]), (2, ["Thug", "Thug 3"], ["Thug 2", "Thug 4"]),
    ],
)  # fmt: skip
def test_numbers_carry_on(count, taken, names):
    assert [foe.name for foe in foes.numbered(ListedFoe("Thug", {}, count), taken)] == names


def test_a_numbered_name_that_is_in_use_takes_the_next_number():
    assert foes.numbered(ListedFoe("Thug 1", {}, None), ["Thug 1", "Thug 2"]) == [Foe("Thug 3")]
    assert foes.numbered(ListedFoe("Thug 5", {}, None), ["Thug 1", "Thug 2"]) == [Foe("Thug 5")]


@given(st.text("Thug 79Axe×,/(-", max_size=30))
def test_any_text_gives_foes_or_a_refusal(text):
    try:
        found = foes.read_foes(GAME.pack, text)
    except Refusal:
        return
    assert all(named.name and len(named.scores) in (0, 3, 6) for named in found)


@given(st.lists(st.booleans(), min_size=1, max_size=8).filter(any), st.integers(0, 1000))
def test_everyone_standing_has_one_turn_a_round_from_the_highest_throw_down(standing, seed):
    die, fighters = seeded_die(seed), []
    for place, is_up in enumerate(standing, 1):
        character = foes.as_character(GAME, Foe("Thug"), {} if is_up else {"Strength": 7})
        fighters.append(Fighter(place, fight.enter(GAME.pack, character, None, Moment(), die), character))
    order, now, turns = sorted(fighters, key=fight.rank), Moment(), []
    while now.round == 1:
        turns.append(fight.acting(GAME.pack, order, now))
        now = fight.next_turn(GAME.pack, order, now)
    assert sorted(fighter.place for fighter in turns) == [place for place, is_up in enumerate(standing, 1) if is_up]
    totals = [fighter.entrant.throw.total for fighter in turns]
    assert totals == sorted(totals, reverse=True)
    assert fight.acting(GAME.pack, order, now) is turns[0]
