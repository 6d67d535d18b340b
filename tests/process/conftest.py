import pytest

from tests.loopback.players import Player
from tests.loopback.process import running


@pytest.fixture
async def bot(request):
    """`lifepath run` in a process of its own, connected to a Discord on 127.0.0.1."""
    forked = not request.node.get_closest_marker("new_interpreter")
    async with running(servers=4, forked=forked) as started:
        yield started


@pytest.fixture
def player(bot):
    return Player(bot.discord)


@pytest.fixture
def discord(bot):
    bot.discord.messages = {}
    return bot.discord
