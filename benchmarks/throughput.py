"""Interactions a second, as a share of what a do-nothing bot manages in the same run."""

from statistics import median

from benchmarks import load, report
from tests.loopback.players import MIX, Player, bare_roll, crowd
from tests.loopback.process import DO_NOTHING, running

SERVERS = 1000
IDLE_LIMIT_MIB = 90


async def _round(bot, players, act, count):
    """The rate, and the bot's CPU milliseconds for each interaction."""
    before = bot.cpu_seconds
    rate = await load.flat_out(players, act, count)
    return rate, (bot.cpu_seconds - before) / count * 1000


async def run(quick):
    rounds, count = (3, 1500) if quick else (21, 2000)
    async with running(SERVERS, DO_NOTHING) as floor, running(SERVERS) as ours:
        await ours.settle()
        idle = floor.rss_mib, ours.rss_mib
        bystanders, players = crowd(floor.discord), crowd(ours.discord)
        await load.flat_out(bystanders, bare_roll, len(bystanders))
        await load.flat_out(players, Player.career, len(players))
        loads = {
            "Do-nothing bot": (floor, bystanders, bare_roll, None),
            "`/roll`, durable": (ours, players, Player.roll, 0.55),
            "The mix": (ours, players, Player.play, 0.4),
        }
        results = {name: [] for name in loads}
        for _ in range(rounds):
            for name, (bot, who, act, _) in loads.items():
                results[name].append(await _round(bot, who, act, count))
    rows = []
    for name, (*_, target) in loads.items():
        rates, cpu = zip(*results[name], strict=True)
        shares = [rate / floor_rate for rate, (floor_rate, _) in zip(rates, results["Do-nothing bot"], strict=True)]
        spread = f"{median(shares):.0%} ({min(shares):.0%} to {max(shares):.0%})"
        judged = [spread, report.verdict(f"{target:.0%}", median(shares) >= target)] if target else ["", ""]
        rows.append([name, median(rates), f"{median(cpu):.2f}", *judged])
    report.say(
        f"Medians of {rounds} interleaved rounds of {count:,}, {load.IN_FLIGHT} in flight, over {SERVERS:,} servers. "
        f"The mix is {', '.join(f'{share}% {name}' for name, share in MIX.items())}."
    )
    report.table(["Load", "A second", "Bot's CPU each, ms", "Share of the floor", "Target"], rows)
    judged = report.verdict(f"under {IDLE_LIMIT_MIB}", idle[1] < IDLE_LIMIT_MIB)
    report.table(["Idle", "RSS, MiB", "Target"], [["Do-nothing bot", idle[0], ""], ["Lifepath", idle[1], judged]])
