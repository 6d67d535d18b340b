"""Two bounded ways to keep a bot busy. In both, a player does one thing at a time."""

import asyncio
import time
from collections import deque

IN_FLIGHT = 32


async def flat_out(players, act, count, in_flight=IN_FLIGHT):
    """Do `count` actions, each starting as another ends. Returns how many that makes a second."""
    idle, turns = deque(players), iter(range(count))

    async def keep_going():
        for _ in turns:
            player = idle.popleft()
            await act(player)
            idle.append(player)

    start = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for _ in range(min(in_flight, len(players))):
            group.create_task(keep_going())
    return count / (time.perf_counter() - start)


async def paced(players, act, rate, seconds):
    """Start `rate` actions a second however the bot copes. Returns each one's seconds from when it was due."""
    idle, latencies = asyncio.Queue(), []
    for player in players:
        idle.put_nowait(player)

    async def act_once(player, due):
        latencies.append((await act(player)).answered_at - due)
        idle.put_nowait(player)

    start = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for index in range(rate * seconds):
            due = start + index / rate
            await asyncio.sleep(due - time.perf_counter())
            group.create_task(act_once(await idle.get(), due))
    return latencies
