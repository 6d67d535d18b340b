import gc
import logging
import os
import shutil
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from bot import create_bot
from tests.harness import Table
from tests.shortcuts import take_shortcuts
from tests.support import ScriptedDice

MEMORY = "/dev/shm"

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("long", settings.get_profile("repeatable"), max_examples=2000, derandomize=False)
settings.load_profile("repeatable")


def pytest_configure(config):
    config.addinivalue_line("markers", "linux: needs signals, /proc, limits on memory or Unix permissions")
    config.addinivalue_line("markers", "new_interpreter: its bot is not forked, as tests/loopback/forked.py explains")
    # Where Python is told to keep no bytecode, each process that a test starts would compile the whole bot again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # The tests make thousands of databases, which is quicker in memory. A container often has too little room there.
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**30:
        tempfile.tempdir = os.environ.get("TMPDIR", MEMORY)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests on the real process spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    # In this order one worker waits on real processes while the others are busy, and no long test is left for last.
    items.sort(key=lambda item: {"process": 0, "engine": 1}.get(item.path.parent.name, 2))
    # On a busy machine a forecast can outlast SimCord's five seconds.
    for item in items:
        item.add_marker(pytest.mark.simcord(settle_timeout=90))
        if sys.platform != "linux" and (item.get_closest_marker("linux") or item.path.parent.name == "process"):
            item.add_marker(pytest.mark.skip("It needs Linux."))


def pytest_collection_finish():
    # The modules and the collected tests last to the end, so the garbage collector need not keep looking at them.
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
def database(tmp_path):
    return tmp_path / "lifepath.db"


@pytest.fixture
def simcord_bot(database, dice, monkeypatch):
    take_shortcuts(monkeypatch)
    return create_bot(database, roll_die=dice)


class LoggedErrors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@pytest.fixture
def logged_errors():
    """Fails the test if anything is left in it, so a test that expects an error has to take it out."""
    handler = LoggedErrors()
    logging.getLogger().addHandler(handler)
    yield handler.lines
    logging.getLogger().removeHandler(handler)
    assert not handler.lines, "\n".join(handler.lines)


@pytest.fixture
async def table(simcord_env, database, dice, logged_errors):
    yield Table(simcord_env, database, dice)
    await simcord_env.bot.close()
