"""`lifepath generate`, as a script would use it."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from math import sqrt

import msgspec
import pytest
from typer.testing import CliRunner

from cli.main import app
from engine.simulate import npc
from tests.loopback.process import LIFEPATH

RULESETS = ["professions", "traveller", "citizens", "roadworld"]
ENLISTMENT_RATES = {
    "Navy": 2195 / 3888,
    "Marines": 25 / 54,
    "Army": 1897 / 1944,
    "Scouts": 1499 / 1944,
    "Merchants": 1597 / 1944,
    "Other": 35 / 36,
}
TRAVELLER = ["Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing"]
ATTRIBUTES = {
    "professions": ["Stamina", "Physique", "Agility", "Cognisance", "Education", "Resolve"],
    "traveller": TRAVELLER,
    "citizens": TRAVELLER,
    "roadworld": ["Luck", "Muscular build", "Accuracy", "Driving", "Agility", "Charisma"],
}
CAREER_KINDS = {"attribute", "education", "enlistment", "draft", "survival", "commission", "promotion", "table"}
CAREER_KINDS |= {"aging", "reenlistment", "benefit", "luck"}


def invoke(options):
    return CliRunner().invoke(app, ["generate", *options.split()])


def output(options):
    result = invoke(options)
    assert result.exit_code == 0, result.output
    return result.stdout


def characters(options, seed=1):
    return [msgspec.json.decode(line) for line in output(f"{options} --seed {seed} --json").splitlines()]


def of_kind(character, kind):
    return [roll for roll in character["rolls"] if roll["kind"] == kind]


@pytest.mark.parametrize(("career", "rate"), ENLISTMENT_RATES.items())
def test_seeded_runs_match_the_published_enlistment_rates(career, rate):
    count = 2000
    made = characters(f"--ruleset traveller --career {career} --terms 1 --count {count}")
    accepted = [character for character in made if of_kind(character, "enlistment")[0]["success"]]
    assert len(accepted) / count == pytest.approx(rate, abs=3 * sqrt(rate * (1 - rate) / count))
    assert {character["career"] for character in accepted} == {career}
    assert sum(len(of_kind(character, "draft")) for character in made) == count - len(accepted)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_seed_gives_the_same_characters_in_every_format(ruleset):
    options = f"--ruleset {ruleset} --count 5"
    for form in ("", "--json", "--csv"):
        assert output(f"{options} --seed 1 {form}") == output(f"{options} --seed 1 {form}")
        assert output(f"{options} --seed 1 {form}") != output(f"{options} --seed 2 {form}")
    made, text = characters(options), output(f"{options} --seed 1")
    assert all(character["name"] in text for character in made)
    assert characters(f"--ruleset {ruleset} --count 2") == made[:2]


def test_without_options_it_makes_one_new_professions_character():
    first, second = output("--json"), output("--json")
    assert json.loads(first)["ruleset"] == "professions"
    assert first != second


def test_the_dead_are_printed_unless_alive_is_given():
    options = "--ruleset traveller --career Scouts --count 50"
    assert {character["status"] for character in characters(options)} == {"in_play", "dead"}
    assert [character["status"] for character in characters(f"{options} --alive")] == ["in_play"] * 50


def test_only_a_twelve_keeps_a_character_past_the_terms_asked_for():
    made = characters("--ruleset traveller --terms 2 --count 300")
    assert any(character["terms"] == 2 for character in made)
    for character in made:
        assert all(roll["dice"] == [6, 6] for roll in of_kind(character, "reenlistment")[1 : character["terms"] - 1])


@pytest.mark.parametrize(("option", "years"), [("", 10), ("--terms 3", 3), ("--terms 0", 0)])
def test_roadworld_counts_terms_in_years_and_stops_at_ten(option, years):
    made = characters(f"--ruleset roadworld --count 20 {option}")
    assert max(character["terms"] for character in made) == years
    assert max(character["age"] for character in made) == 16 + years


def test_the_skill_filter_keeps_that_level_or_more():
    made = characters("--ruleset traveller --career scouts --skill pilot-2 --alive --count 10")
    assert [character["skills"]["Pilot"] >= 2 for character in made] == [True] * 10


@pytest.mark.parametrize("ruleset", RULESETS)
def test_json_has_the_public_shape(ruleset):
    fields = {"name": str, "age": int, "terms": int, "rank": int, "attributes": dict, "skills": dict, "rolls": list}
    for character in characters(f"--ruleset {ruleset} --count 20"):
        assert (character["format"], character["ruleset"]) == (3, ruleset)
        assert {field: type(character[field]) for field in fields} == fields
        assert character["career"] or not character["terms"]
        assert character["status"] in ("in_play", "dead")
        assert list(character["attributes"]) == ATTRIBUTES[ruleset]
        for number, roll in enumerate(character["rolls"], 1):
            assert roll["number"] == number
            assert roll["kind"] in CAREER_KINDS
            assert roll["dice"]
            assert (roll["target"] is None) == (roll["success"] is None)
            assert all(modifier.keys() == {"reason", "value"} for modifier in roll["modifiers"])
            if roll["kind"] in ("enlistment", "survival", "commission", "promotion"):
                total = sum(roll["dice"]) + sum(modifier["value"] for modifier in roll["modifiers"])
                assert roll["success"] == (total >= roll["target"])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_csv_has_one_row_for_each_character(ruleset):
    options = f"--ruleset {ruleset} --count 20"
    rows = csv.DictReader(io.StringIO(output(f"{options} --seed 1 --csv")))
    for row, character in zip(rows, characters(options), strict=True):
        for field in ("name", "status", "age", "career", "terms", "rank", "cash"):
            assert row[field] == ("" if character[field] is None else str(character[field]))
        assert {name: int(row[name]) for name in ATTRIBUTES[ruleset]} == character["attributes"]
        assert set(filter(None, row["skills"].split(", "))) == {f"{s}-{n}" for s, n in character["skills"].items()}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--ruleset travler", "traveller"),
        ("--ruleset traveller --career Nvay", "Navy"),
        ("--ruleset traveller --career Nobles", "Nobles"),
        ("--ruleset traveller --skill Pilto-2", "Pilot"),
        ("--ruleset roadworld --skill Pistol-4", "No skill goes above 3"),
        ("--ruleset traveller --terms 1 --skill Pilot-9", "Nobody fitted in"),
        ("--json --csv", "not both"),
        ("--rules no-such-file.toml", "Cannot read no-such-file.toml"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_exit(options, said, monkeypatch):
    monkeypatch.setattr(npc, "EFFORT", 500)
    result = invoke(f"{options} --seed 1")
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.fullmatch(r"lifepath: .+\n", result.stderr)
    assert said in result.stderr


@pytest.mark.parametrize("options", ["--count -1", "--terms -1", "--seed soon"])
def test_a_bad_number_is_a_usage_error(options):
    result = invoke(options)
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the cores as Linux does")
@pytest.mark.parametrize("form", ["--json", "--csv", "--alive"])
def test_a_seed_gives_the_same_characters_on_any_number_of_cores(form):
    def on(cores):
        command = [LIFEPATH, "generate", "--ruleset=traveller", "--terms=1", "--count=2100", "--seed=5", form]
        return subprocess.check_output(command, preexec_fn=lambda: os.sched_setaffinity(0, cores), timeout=120)

    every = os.sched_getaffinity(0)
    made = on(every)
    assert made == on({min(every)})
    assert made.count(b"Ruleset: " if form == "--alive" else b"\n") == 2100 + (form == "--csv")
    assert form == "--alive" or len(set(made.splitlines())) > 2090


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a terminal")
def test_a_long_run_shows_progress_and_ends_when_its_reader_does():
    ours, theirs = os.openpty()
    command = [LIFEPATH, "generate", "--json", "--count", "100000"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=environment) as process:
        for _ in range(600):
            process.stdout.readline()
        process.stdout.close()
        shown = os.read(ours, 10**5)
        process.wait(60)
    os.close(ours)
    os.close(theirs)
    assert b"Rolling" in shown
