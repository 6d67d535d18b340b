"""A bot's process forked from one that has imported it already, which saves most of the time that a start takes.

It has its own signals, limits, locks and exit status. What Python does as it starts and ends is left out, so the
tests of starting and stopping use a new interpreter, as the benchmarks do.
"""

import asyncio
import gc
import multiprocessing
import os
import sys

from tests.loopback.launch import launch

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["bot", "cli.main", "cogs.runtime.serving", "typer._adapters", __name__])


def _run(port, program, folder, environment, log):
    gc.freeze()  # Or the first collection would copy every page that this process shares with its parent.
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log.fileno(), stream.fileno())
    launch(port, [str(part) for part in program])


class ForkedProcess:
    """As much of `asyncio.subprocess.Process` as `Bot` uses."""

    async def start(self, port, program, folder, environment):
        reading, writing = _context.Pipe(duplex=False)
        with writing:
            self._process = _context.Process(target=_run, args=(port, program, folder, environment, writing))
            self._process.start()
        self.pid, self.stdout = self._process.pid, asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(self.stdout), reading)

    def send_signal(self, number):
        if self._process.is_alive():
            os.kill(self.pid, number)

    async def wait(self):
        await asyncio.to_thread(self._process.join)
        return self._process.exitcode
