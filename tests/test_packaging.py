"""The built wheel, used away from the checkout."""

import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

AT_A_TABLE = """
import asyncio, pathlib, sys
sys.path[:0] = sys.argv[1:]
import bot, data, simcord
from tests.harness import Table
from tests.support import ScriptedDice
assert pathlib.Path(data.__file__).is_relative_to(sys.argv[1])

async def main():
    dice, database = ScriptedDice(), pathlib.Path("{name}.db")
    client = bot.create_bot(database, roll_die=dice)
    async with simcord.run(client, settle_timeout=90) as env:
        table = Table(env, database, dice)
{evening}
    await client.close()

if __name__ == "__main__":
    asyncio.run(main())
"""

COIN_GAME = """
from engine.core import gains
from engine.core.game import Procedure
from engine.core.pack import Pack
from engine.core.prompts import Option, Prompt
from engine.core.rules import State
from engine.core.steps import StepBook
from engine.dice.target import Target
from engine.dice.throws import Throw
from engine.effects import Joined

TOSS = Throw("coin_toss", "Toss", Target(1), count=1, sides=2)
steps = StepBook()

class CoinState(State):
    tosses: int = 0

@steps.decision("coin.toss")
def toss(turn, step):
    options = [Option(name, name, join, name, TOSS) for name in turn.pack.careers]
    return Prompt("Which career?", options, "career", always_ask=True)

def join(turn, option):
    turn.state.tosses += 1
    turn.mark(turn.throw(option.throw, "Heads"), Joined(option.subject))
    turn.character.career = option.subject
    gains.roll_on(turn, turn.pack.careers[option.subject].tables["Skills"], "Skills")

class Coin(Procedure):
    pack_type = Pack
    state_type = CoinState
    steps = steps
    roll_kinds = {"coin_toss": "Coin tosses"}

    def begin(self, turn):
        turn.character.attributes = turn.roll_attributes()
        turn.then(toss, gains.start_play)

    def throws(self, turn, career):
        return []

    def career_rules(self, rules, career):
        return []

PROCEDURE = Coin()
"""

COIN_EVENING = """
import io, pypdf
await table.play("coins")
await table.alice.slash("enlist", career="Busker", name="Mara", dice=[3, 4, 2, 1])
assert "Heads" in (await table.bob.slash("history", kind="coin tosses")).text
pdf = await (await table.alice.slash("sheet", format="pdf")).file()
assert "Toss: Heads" in pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
text = await (await table.alice.slash("sheet", format="text")).file()
await table.referee.click(await table.referee.slash("character import", file=("a.txt", text)), "Save")
assert (await table.referee.sheet())["skills"] == {"Juggling": 1}
export = await (await table.referee.slash("campaign export")).file()
elsewhere = table.another_server()
await elsewhere.referee.slash("campaign import", file=("a.gz", export))
assert "Heads" in (await elsewhere.bob.slash("history", kind="coin_toss")).text
"""

COIN_PACK = """
title = "Coins"
procedure = "coin"
table_die = 2
skills = ["Juggling", "Singing", "Mime"]
attributes.Nerve.short = "Nrv"
careers.Busker.tables.Skills.rows = ["Juggling", "Singing"]
month.always_open = ["Busker"]
reactions.rows = ["No", "No", "No", "No", "No", "Maybe", "Yes", "Yes", "Yes", "Yes", "Yes"]
calendar.year = 1900
"""


@pytest.fixture
def site(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    return tmp_path / "site"


def play(site, name, evening):
    script = site.parent / f"{name}.py"
    script.write_text(AT_A_TABLE.format(name=name, evening=textwrap.indent(evening, " " * 8)))
    played = subprocess.run([sys.executable, script, site, ROOT], cwd=site.parent, capture_output=True, text=True)
    assert played.returncode == 0, played.stderr


def a_character(ruleset):
    return f"""
await table.play("{ruleset}")
table.roll_freely()
await table.alice.slash("character auto", terms=1)
assert (await table.alice.sheet())["ruleset"] == "{ruleset}"
"""


def test_the_wheel_plays_needs_no_traveller_pack_and_takes_a_new_game_as_one_module_and_a_pack(site):
    play(site, "as_built", a_character("citizens"))
    for name in ("traveller", "citizens"):
        (site / "data" / "packs" / f"{name}.toml").unlink()
    (site / "engine" / "games" / "coin.py").write_text(COIN_GAME)
    (site / "data" / "packs" / "coins.toml").write_text(COIN_PACK)
    play(site, "altered", a_character("professions") + COIN_EVENING)
