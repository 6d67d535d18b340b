"""A bot in a process of its own, connected to a loopback Discord."""

import asyncio
import contextlib
import os
import re
import signal
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from tests.loopback import server
from tests.loopback.exchange import PATIENCE_SECONDS
from tests.loopback.forked import ForkedProcess
from tests.loopback.member import Member
from tests.new_database import make_a_database

ROOT = Path(__file__).parent.parent.parent
LIFEPATH = Path(sysconfig.get_path("scripts")) / "lifepath"
OURS, DO_NOTHING = (LIFEPATH, "run"), (ROOT / "benchmarks" / "do_nothing.py",)


def memory_mib(pid, field="VmRSS"):
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


class Bot:
    def __init__(self, discord, database, program=OURS, token=server.TOKEN, forked=False):
        self.discord, self.database, self.program, self.token = discord, database, program, token
        self.environment, self.forked = {}, forked
        self._home = tempfile.TemporaryDirectory(prefix="lifepath-home-")
        self.home = Path(self._home.name)
        self.log = []
        """The lines written since the last start."""
        self.process = self._reading = None

    async def spawn(self, terminal=None):
        """Start it in a home of its own, so that nobody's real settings are read or written."""
        self.discord.connected.clear()
        self.log = []
        ours = {"DISCORD_TOKEN": self.token, "LIFEPATH_DATABASE": str(self.database), "PYTHONPATH": str(ROOT)}
        ours |= {"HOME": str(self.home), "XDG_CONFIG_HOME": str(self.home / ".config")}
        ours["SSL_CERT_FILE"] = os.devnull  # Nothing here uses TLS, and loading certificates is a tenth of a start.
        environment = os.environ | ours | self.environment
        if self.forked:
            self.process = ForkedProcess()
            await self.process.start(self.discord.port, self.program, self.home, environment)
        else:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "tests.loopback.launch", str(self.discord.port), *self.program,
                cwd=self.home, env=environment, start_new_session=terminal is not None,
                stdin=terminal or asyncio.subprocess.DEVNULL, stdout=terminal or asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )  # fmt: skip
        self._reading = asyncio.create_task(self.process.wait() if terminal else self._read())

    async def _read(self):
        async for line in self.process.stdout:
            self.log.append(line.decode().rstrip())

    async def start(self):
        """Return once the bot answers."""
        await self.spawn()
        await self._wait_for(self.discord.connected.is_set, "connect")
        await Member(self.discord).slash("help")

    async def logs(self, words):
        await self._wait_for(lambda: any(words in line for line in self.log), f"log {words!r}")

    async def _wait_for(self, happened, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not happened():
            if self._reading.done() or time.monotonic() > deadline:
                raise RuntimeError("\n".join([f"The bot did not {what}. Its log:", *self.log]))
            await asyncio.sleep(0.005)

    def send_signal(self, number):
        with contextlib.suppress(ProcessLookupError):
            self.process.send_signal(number)

    async def ended(self):
        """The exit status, once the bot and its workers have all let go of the log."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.shield(self._reading)
            return await self.process.wait()

    async def stop(self, number=signal.SIGTERM):
        self.send_signal(number)
        return await self.ended()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self.process:
            await self.stop(signal.SIGKILL)
        self._home.cleanup()

    @property
    def rss_mib(self):
        return memory_mib(self.process.pid)

    @property
    def cpu_seconds(self):
        # This is Linux's id for another process's CPU clock, which is far finer than the ticks in /proc.
        return time.clock_gettime(~self.process.pid << 3 | 2)

    async def settle(self):
        """Wait until the bot has finished whatever it does after answering."""
        for _ in range(PATIENCE_SECONDS * 100):
            before = self.cpu_seconds
            await asyncio.sleep(0.01)
            if self.cpu_seconds - before < 0.0002:
                return


@contextlib.contextmanager
def scratch():
    """A folder for databases. TMPDIR chooses the disk that is measured."""
    with tempfile.TemporaryDirectory(prefix="lifepath-bench-") as folder:
        yield Path(folder)


@contextlib.asynccontextmanager
async def running(servers=1, program=OURS, environment=None, forked=False):
    """A started bot, with a Discord and an empty database of its own. An error in its log fails the run."""
    with scratch() as folder:
        database = folder / "lifepath.db"
        if forked:
            make_a_database(database)
        async with server.serving(servers) as discord, Bot(discord, database, program, forked=forked) as bot:
            bot.environment = environment or {}
            await bot.start()
            try:
                yield bot
            finally:
                if any(" ERROR " in line for line in bot.log):
                    raise RuntimeError("\n".join(["The bot logged an error:", *bot.log[:60]]))
