"""Whatever one server sends, the work stays bounded. Each heavy case runs in a process with little time and memory."""

import asyncio
import gzip
import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from random import Random

import pytest

from cogs.runtime import workers
from data.exchange.unpacking import unpack
from data.rules import rulesets
from data.store.connections import Connections
from engine.core import turn
from engine.dice.rolls import seeded_die
from engine.errors import Refusal
from engine.simulate.autoplay import AutoPlayer

CAPPED = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (200 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from data.exchange.unpacking import unpack
from data.rules.rulesets import admit
from engine.errors import Refusal
for file in map(pathlib.Path, sys.argv[1:]):
    try:
        unpack(file.read_bytes()) if file.suffix == ".gz" else admit("traveller", file.read_text())
        print("Accepted")
    except Refusal as refusal:
        print(*str(refusal).splitlines())
"""
RELEASED = Path(__file__).parent / "released" / "1"


def under_caps(*files):
    """A line for each file."""
    command = [sys.executable, "-c", CAPPED, *files]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=RELEASED.parents[3])
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def listed(prefix, count):
    return json.dumps([f"{prefix}{number:x}" for number in range(count)], separators=(",", ":"))


@pytest.mark.linux
def test_house_rules_that_would_stall_or_do_nothing_are_refused(tmp_path):
    cases = [
        ('groups.Tactics = ["Tactics"]', "cannot contain itself"),
        ('groups.Tactics = ["Leader"]\ngroups.Leader = ["Tactics", "Admin"]', "cannot contain itself"),
        ("a." * 16_000 + "a = 1", "nested too deeply"),
        ("[" + '"a" . ' * 16_000 + "a]", "nested too deeply"),
        ("".join(f"groups.G{n} = {listed(f'{n}x', 100)}\n" for n in range(250)), "can have 500"),
        ("".join(f"aliases.A{n} = {listed(f'{n}x', 100)}\n" for n in range(250)), "2,000 in all"),
        ("".join(f'honours.H{n} = [{{title = "T", needs.Str = 9}}]\n' for n in range(600)), "can have 500"),
        ('careers.Scouts.ranks = ["Chief"]', "nobody could reach"),
        ('careers.Navy.at_rank.9 = ["Pilot"]', "there are 6 ranks"),
        ("careers.Navy.commission.after_study = 2", "no study"),
    ]
    files = [tmp_path / f"{number}.toml" for number in range(len(cases))]
    for file, (body, _) in zip(files, cases, strict=True):
        file.write_text(f'extends = "traveller"\n{body}')
    for said, (_, words) in zip(under_caps(*files).splitlines(), cases, strict=True):
        assert words in said


def test_rules_with_a_circle_that_a_campaign_already_has_come_to_an_end(monkeypatch):
    circle = 'extends = "traveller"\ngroups.Tactics = ["Tactics"]\ncareers.Army.on_entry = ["Tactics"]'
    player = AutoPlayer(rulesets.load("traveller", circle), Random(1), "Army")
    assert player.generate(lambda sides: sides).character.status != "in_career"
    monkeypatch.setattr(turn, "EFFORT_LIMIT", 500)
    with pytest.raises(Refusal, match="on for too long"):
        player.generate(lambda sides: sides)


@pytest.mark.parametrize("ruleset", rulesets.rulesets())
def test_the_longest_career_under_shipped_rules_is_within_the_budget(ruleset):
    game, fair = rulesets.load(ruleset), seeded_die(1)
    luckiest = (lambda sides: 1 if sides == 100 else fair(sides)) if ruleset == "roadworld" else (lambda sides: sides)
    assert AutoPlayer(game, Random(1), None, 100).generate(luckiest).character.status != "in_career"


@pytest.mark.linux
def test_an_export_with_too_many_notes_or_entries_is_refused(tmp_path):
    archive = json.loads(gzip.decompress((RELEASED / "export-traveller.json.gz").read_bytes()))
    file = tmp_path / "export.gz"
    archive["characters"][0]["character"]["notes"] = ["x"] * 150_000
    file.write_bytes(gzip.compress(json.dumps(archive).encode(), 1))
    assert "from 0 to 1,000" in under_caps(file)
    with gzip.open(file, "wb", 1) as out:
        for _ in range(11):
            out.write(b'{"roll":{"kind":"free","label":"","dice":[]},"at":0},' * 100_000)
    assert "1,000,000 entries" in under_caps(file)


@pytest.mark.linux
@pytest.mark.parametrize(
    ("chunk", "times", "words"),
    [(b" " * 2**20, 257, "256 MiB"), (b'{"roll":{"kind":"free","label":"","dice":[]}},' * 10_000, 101, "1,000,000")],
    ids=["bytes", "entries"],
)
def test_an_export_just_past_a_limit_is_refused_within_a_second(chunk, times, words):
    content = gzip.compress(chunk, 1) * times
    began = time.process_time()
    with pytest.raises(Refusal, match=words):
        unpack(content)
    assert time.process_time() - began < 1


async def test_servers_take_turns_and_long_work_lets_others_in(database):
    connections, order = Connections(database), []

    def long_work(db):
        for _ in range(3):
            order.append("long")
            yield

    await connections.open()
    await asyncio.gather(
        connections.write_in_pieces(long_work, 1),
        connections.write(lambda db: order.append("after it"), 1),
        *(connections.write(lambda db: order.append("flood"), 2) for _ in range(50)),
        connections.write(lambda db: order.append("quiet"), 3),
    )
    await connections.close()
    assert order[:3] == ["long", "flood", "quiet"]
    assert [what for what in order if what in ("long", "after it")] == ["long"] * 3 + ["after it"]


@pytest.fixture
async def pool():
    made = workers.Workers()
    yield made
    made.close()


@pytest.mark.linux
async def test_a_job_that_runs_on_or_takes_too_much_memory_is_stopped(pool, monkeypatch):
    with pytest.raises(Refusal, match="was stopped"):
        await pool.run(1, partial(bytearray, 2 * workers.MEMORY_LIMIT))
    monkeypatch.setattr(workers, "DEADLINE_SECONDS", 1)
    with pytest.raises(Refusal, match="was stopped"):
        await pool.run(1, partial(time.sleep, 600))
    assert await pool.run(1, os.getpid) != os.getpid()


@pytest.mark.linux
async def test_a_worker_killed_while_idle_costs_nobody_their_answer(pool):
    first = await pool.run(1, os.getpid)
    os.kill(first, 9)
    assert await pool.run(1, os.getpid) != first


async def test_one_server_never_holds_every_worker(pool):
    slow = [asyncio.create_task(pool.run(1, partial(time.sleep, 1.5))) for _ in range(3)]
    await asyncio.sleep(0)
    await pool.run(2, os.getpid)
    assert not slow[1].done()
    for task in slow:
        task.cancel()


async def test_one_member_gets_one_place_in_the_queue_and_a_rate(pool, monkeypatch):
    monkeypatch.setattr(workers, "JOBS_A_MINUTE", 2)
    with pool.place_for(1, 1), pool.place_for(1, 2), pytest.raises(Refusal, match="still being"), pool.place_for(1, 1):
        pass
    with pool.place_for(1, 1):
        pass
    with pytest.raises(Refusal, match="2 charts, searches and exports a minute"), pool.place_for(1, 1):
        pass
