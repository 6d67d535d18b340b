import pytest

from cogs.cards import marks
from engine.dice.rolls import Modifier, Result
from engine.effects import AttributeChange, Incident, SkillChange
from engine.text import effects, sheet


@pytest.mark.parametrize(
    ("found", "words"),
    [
        ((SkillChange("Pilot", None, 1), SkillChange("Pilot", 1, 2)), "Pilot-2"),
        ((SkillChange("Pilot", None, 1), SkillChange("Law", 1, 2)), "Pilot-1, Law-2"),
        ((AttributeChange("Strength", 7, 8, 1), AttributeChange("Strength", 8, 9, 1)), "Strength +2, now 9"),
        (
            (AttributeChange("Strength", 14, 15, 1), AttributeChange("Strength", 15, 15, 1, limit=15)),
            "Strength +1, now 15; Strength +1 lost: 15 is the limit",
        ),
    ],
)
def test_two_gains_in_one_thing_are_told_as_one(found, words):
    assert effects.in_words(found) == words


def test_a_modifier_does_not_run_into_a_reason_that_starts_with_a_figure():
    roll = Result("enlistment", "Enlist", (1, 1), 6, -2, (Modifier("2 earlier careers", -4),))
    assert sheet.arithmetic(roll) == "1, 1 -4 (2 earlier careers)"


def test_a_mishap_has_a_mark_of_its_own():
    assert marks.of(Result("mishap", "Mishap", (2,), 6, 2, effects=(Incident("Discharged"),))) == marks.MISHAP
