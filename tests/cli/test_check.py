import json

from typer.testing import CliRunner

from cli.main import app


def lifepath(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def test_valid_house_rules_list_their_changes_and_can_be_tried_out(tmp_path):
    file = tmp_path / "house.toml"
    file.write_bytes('extends = "Traveller"\r\n\r\nstart_age = 20\r\n'.encode("utf-8-sig"))
    checked = lifepath("check", file)
    assert (checked.exit_code, checked.stdout.splitlines()) == (
        0,
        ["Valid house rules for traveller.", "start_age: 18 → 20"],
    )
    character = json.loads(lifepath("generate", "--rules", file, "--json", "--seed", 1).stdout)
    assert character["age"] == 20 + 4 * character["terms"]
    agreeing = lifepath("generate", "--rules", file, "--ruleset", "Traveller", "--json", "--seed", 1)
    assert json.loads(agreeing.stdout) == character
    disagreeing = lifepath("generate", "--rules", file, "--ruleset", "professions")
    assert (disagreeing.exit_code, disagreeing.stdout) == (1, "")
    assert "is for traveller, not professions" in disagreeing.stderr


def test_a_fault_or_a_missing_file_is_one_line_and_a_failure(tmp_path):
    file = tmp_path / "house.toml"
    assert "Cannot read" in lifepath("check", file).stderr
    file.write_text('extends = "traveller"\nstrat_age = 20\n')
    checked = lifepath("check", file)
    assert (checked.exit_code, checked.stdout) == (1, "")
    (line,) = checked.stderr.splitlines()
    assert "Did you mean start_age" in line


def test_the_schema_is_for_the_ruleset_asked_for():
    assert json.loads(lifepath("schema", "--ruleset", "roadworld").stdout)["properties"]["extends"] == {
        "const": "roadworld"
    }


def test_a_refused_generate_writes_nothing():
    refused = lifepath("generate", "--career", "Nvay", "--csv")
    assert (refused.exit_code, refused.stdout) == (1, "")
