"""Lifepath's Discord bot. `create_bot()` wires the parts; `python bot.py` runs it."""

import asyncio
import hashlib
import json
import logging
import os
import sys
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from cogs import (
    advance,
    campaigns,
    careers,
    characters,
    dates,
    fights,
    gear,
    history,
    money,
    months,
    npcs,
    odds,
    party,
    privacy,
    referee,
    rolls,
    sheets,
    upkeep,
    waiting,
    wounds,
)
from cogs import help as help_cog
from cogs import log as log_cog
from cogs.cards.host import Host
from cogs.context_menus import context_menus
from cogs.runtime import installs, serving
from cogs.runtime.base import BotBase, Interaction
from cogs.runtime.boundary import fail
from cogs.runtime.channels import Channels
from cogs.runtime.clock import DiscordClock
from cogs.runtime.context import CommandContext
from cogs.runtime.deadlines import Deadlines
from cogs.runtime.internals import FirstResponses
from cogs.runtime.live import LiveCards
from cogs.runtime.names import MemberNames
from cogs.runtime.routing import route
from cogs.runtime.workers import Workers
from data import restoring
from data.housekeeping import Housekeeping
from data.runner import ActionRunner
from engine.dice.rolls import RollDie, system_die
from engine.errors import Refusal

COGS = (
    careers.Careers, waiting.Waiting, characters.Characters, sheets.Sheets, months.Months, advance.Advancement,
    rolls.Rolls, money.Money, gear.Gear, wounds.Wounds, dates.Dates, log_cog.Log, party.Party, history.History,
    fights.Fights, help_cog.Help, odds.Odds, npcs.Npcs, referee.Referee, campaigns.Campaigns, privacy.Privacy,
)  # fmt: skip
GRACE_SECONDS = 10
log = logging.getLogger("lifepath")


class Tree(app_commands.CommandTree[BotBase]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Only what goes wrong before a handler starts gets here."""
        outdated = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        await fail(
            CommandContext(interaction),
            Refusal("That command has changed. Reload Discord and try again.") if outdated else error,
        )


class Lifepath(BotBase):
    def __init__(self, database: Path, roll_die: RollDie, shard_count: int | None) -> None:
        self.clock = DiscordClock()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=self.clock.trace(),
            shard_count=shard_count,
        )
        self.runner = ActionRunner(database, roll_die)
        self.housekeeping = Housekeeping(self.runner.connections, serving.backup_folder(database))
        self.names = MemberNames(self)
        self.command_ids = {}
        self.channels = Channels(self, self.names, self.command_ids)
        self.responses = FirstResponses(self)
        self.live = LiveCards(self.runner, self.names, self.channels)
        self.deadlines = Deadlines(self.runner, self.housekeeping, self.live, self.channels, self.clock, self.names)
        self.workers = Workers()
        self.under_way = set()
        self.host = Host.read(os.environ.get("LIFEPATH_CONTACT", ""), os.environ.get("LIFEPATH_POLICY", ""))

    async def setup_hook(self) -> None:
        self.responses.open()
        restoring.make_ready(self.runner.connections.path, self.housekeeping.backup_folder)
        await self.runner.connections.open()
        await self.housekeeping.start()
        for cog in (
            *(kind() for kind in COGS),
            upkeep.Upkeep(self),
        ):
            await self.add_cog(cog, override=True)
        assert self.application is not None
        self.host = Host(self.host.contact, self.host.policy or self.application.privacy_policy_url or "")
        for menu in context_menus():
            self.tree.add_command(menu, override=True)
        installs.fit_commands(self.tree, self.application)
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, tree], sort_keys=True).encode()).hexdigest()
        registered = await self._registered() if digest == await self.housekeeping.fact("commands") else {}
        # Something else may have cleared or replaced our commands since they were sent.
        if registered is not None and registered.keys() != {command["name"] for command in tree}:
            registered = {command.name: command.id for command in await self.tree.sync()}
            await self.housekeeping.set_fact("commands", digest)
            log.info("Sent %d commands to Discord.", len(tree))
        for command in self.tree.walk_commands():
            if registered and isinstance(command, app_commands.Command):
                self.command_ids[command.qualified_name] = registered[(command.root_parent or command).name]

    async def _registered(self) -> dict[str, int] | None:
        """The ids of the commands that Discord has, or None if it would not say."""
        try:
            return {command.name: command.id for command in await self.tree.fetch_commands()}
        except discord.HTTPException:
            return None

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await route(interaction)

    async def close(self) -> None:
        """Finish what is under way, then let go of Discord and the file."""
        self.stopping = True
        under_way = set(self.under_way)
        for _ in range(GRACE_SECONDS * 20):
            if under_way.isdisjoint(self.under_way):
                break
            await asyncio.sleep(0.05)
        try:
            await self.deadlines.stop()
            await super().close()
        finally:
            self.names.close()
            self.workers.close()
            await self.runner.close()
            await self.responses.close()


def create_bot(database: Path, *, roll_die: RollDie | None = None, shard_count: int | None = 1) -> Lifepath:
    """The bot, not yet connected. A `shard_count` of None takes Discord's recommendation."""
    return Lifepath(Path(database), roll_die or system_die, shard_count)


if __name__ == "__main__":
    from cli.main import app

    app(["run", *sys.argv[1:]], prog_name="lifepath")
