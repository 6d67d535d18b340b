"""What the cogs need of the bot."""

import discord
from discord.ext import commands

from cogs.cards.host import Host
from cogs.runtime.channels import Channels
from cogs.runtime.clock import DiscordClock
from cogs.runtime.deadlines import Deadlines
from cogs.runtime.internals import FirstResponses
from cogs.runtime.live import LiveCards
from cogs.runtime.names import MemberNames
from cogs.runtime.workers import Workers
from data.housekeeping import Housekeeping
from data.runner import ActionRunner


class BotBase(commands.AutoShardedBot):
    runner: ActionRunner
    housekeeping: Housekeeping
    workers: Workers
    names: MemberNames
    channels: Channels
    responses: FirstResponses
    live: LiveCards
    clock: DiscordClock
    deadlines: Deadlines
    host: Host
    command_ids: dict[str, int]
    """By full name, for making a command clickable."""
    under_way: set[object]
    """The commands and clicks that a clean stop waits for."""
    stopping = False


Interaction = discord.Interaction[BotBase]
