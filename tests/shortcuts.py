"""What the tests in SimCord leave out to be quick. Those in tests/process have the real threads and workers."""

import asyncio
import pickle
from contextlib import contextmanager
from functools import partialmethod
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from simcord import Env

from cogs.runtime import workers
from cogs.upkeep import Upkeep
from data.store import connections, files
from data.store.files import open_writer
from engine.simulate import forecast
from tests.new_database import make_a_database


def _open_writer(path, *arguments, **options):
    """A commit does not wait for the disk."""
    if not path.exists():
        make_a_database(path)
    db = open_writer(path, *arguments, **options)
    db.execute("PRAGMA synchronous=OFF")
    return db


def _name_and_id(data, state):
    return SimpleNamespace(name=data["name"], id=int(data["id"]))


def _pickled(value):
    return pickle.loads(pickle.dumps(value))


# No other threads. SimCord looks through every task at each turn of the loop, and a change of thread takes several.


async def _run_here(function, *arguments):
    return function(*arguments)


async def _run_a_job_here(worker, job):
    """The job and its result must still be fit to travel to a process and back."""
    return _pickled(await _run_here(_pickled(job)))


class _ConnectionWithoutAThread(connections.ThreadedConnection):
    _execute = staticmethod(_run_here)

    def __await__(self):
        self._connection = self._connector()
        return asyncio.sleep(0, self).__await__()

    async def close(self):
        self._connection.close()
        self._connection = None


def _seed_what_is_not_dice(monkeypatch):
    """Made-up names, the choices of `/character auto` and non-player characters are the same in every run."""
    random = Random(1)
    for module in ("data.actions.careers", "data.scope.naming"):
        monkeypatch.setattr(f"{module}.Random", lambda: random)
    monkeypatch.setattr("cogs.runtime.jobs.secrets", SimpleNamespace(randbits=random.getrandbits))


def _keep_up_once_time_passes(monkeypatch):
    """SimCord inspects each sleeping timer at every turn, so a new bot's upkeep starts when its clock first moves."""
    start_timers, advance_time, starts = Upkeep.cog_load, Env.advance_time, count()

    async def start_after_a_restart(upkeep):
        if next(starts):
            await start_timers(upkeep)

    async def start_and_advance(env, *arguments, **options):
        upkeep = env.bot.get_cog("Upkeep")
        if not upkeep.hourly.is_running():
            await start_timers(upkeep)
        await advance_time(env, *arguments, **options)

    monkeypatch.setattr(Upkeep, "cog_load", start_after_a_restart)
    monkeypatch.setattr(Env, "advance_time", start_and_advance)


def take_shortcuts(monkeypatch):
    _seed_what_is_not_dice(monkeypatch)
    _keep_up_once_time_passes(monkeypatch)
    monkeypatch.setattr(files, "open_writer", _open_writer)
    monkeypatch.setattr(asyncio, "to_thread", _run_here)
    monkeypatch.setattr(workers._Worker, "run", _run_a_job_here)
    monkeypatch.setattr(connections, "ThreadedConnection", _ConnectionWithoutAThread)
    monkeypatch.setattr(connections, "GATHERING_ROUNDS", 0)
    # SimCord copies each payload several times, and pickling makes the same copy five times as fast.
    monkeypatch.setattr("simcord.components.deepcopy", _pickled)
    monkeypatch.setattr("simcord.gateway.copy", SimpleNamespace(deepcopy=_pickled))
    # Its log of requests needs no copy, since the bot builds each request anew.
    monkeypatch.setattr("simcord.http.router.copy", SimpleNamespace(deepcopy=lambda request: request))
    # Of the commands that Discord says it has registered, the bot reads only the names and ids.
    monkeypatch.setattr("discord.app_commands.tree.AppCommand", _name_and_id)
    # SimCord looks every 50 ms to see whether a task that never ends has gone back to sleep.
    monkeypatch.setattr(Env, "_settle_internal", partialmethod(Env._settle_internal, idle=0.003))
    # tests/engine holds forecasts to their accuracy. A card looks the same with a fortieth of the trials.
    monkeypatch.setattr(forecast, "EFFORT", forecast.EFFORT // 40)
    monkeypatch.setattr(forecast, "COMPARISON_EFFORT", forecast.COMPARISON_EFFORT // 40)


@contextmanager
def shortcuts():
    with pytest.MonkeyPatch.context() as monkeypatch:
        take_shortcuts(monkeypatch)
        yield
