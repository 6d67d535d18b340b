"""Looking things up: /sheet, /history, /luck, /rules and /help."""

from functools import partial
from typing import Literal

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from cogs import files, jobs, options
from cogs.call import Call, answered, handles, suggesting
from cogs.options import Text
from cogs.ui.campaigns import rules_card
from cogs.ui.card import Click
from cogs.ui.help import help_card
from cogs.ui.markup import bold
from cogs.ui.odds import luck_card
from cogs.ui.rolls import history_card, read_filter
from cogs.ui.sheets import sheet_card
from data.actions import history, sheets
from data.models import Filter
from engine import rulebook, statblock
from engine.names import short_key

_topics = suggesting(lambda visit, typed: visit.game.pack.names("topic", rulebook.topics(visit.game)).suggest(typed))


class Records(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(form="format")
    @app_commands.autocomplete(character=options.characters)
    @answered
    async def sheet(
        self, call: Call, character: Text | None = None, form: Literal["card", "text", "json", "pdf"] = "card"
    ) -> None:
        """Show a character's sheet, or get it as a file

        Args:
            character: Whose sheet, if not your active character's
            form: A card in the channel, or a text, JSON or PDF file
        """
        found = await call.look(sheets.with_story if form == "pdf" else sheets.look, character)
        game, subject = found.game, found.seat.character
        if form == "card":
            await call.show(sheet_card(game, found.seat))
            return
        if form == "text":
            content = statblock.write(game, subject).encode()
        elif form == "json":
            content = msgspec.json.format(msgspec.json.encode(await call.look(sheets.as_json, found.seat.id)))
        else:
            content = await call.work(jobs.pdf, found.rules, subject, found.story)
        name = files.file_name(subject.name, "txt" if form == "text" else form)
        await call.show(files.file_card(bold(subject.name), name, content, private=False))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(
        character=options.characters, kind=suggesting(lambda _, typed: history.KINDS.suggest(typed))
    )
    @answered
    async def history(
        self, call: Call, character: Text | None = None, player: discord.User | None = None, kind: Text | None = None,
        month: app_commands.Range[int, 1, 100_000] | None = None, export: bool = False,
    ) -> None:  # fmt: skip
        """Read the campaign's record of every roll, newest first

        Args:
            character: Only this character's
            player: Only this player's
            kind: Only one kind, such as survival, check or referee
            month: Only this month of play, by its number
            export: Get it all as a CSV file
        """
        find = partial(
            history.find_filter, name=character, user_id=player.id if player else None, kind=kind, month=month
        )
        if export:
            await _export(call, await call.look(find))
        else:
            await _show_page(call, await call.look(lambda visit: history.page(visit, find(visit))))

    @app_commands.command()
    @app_commands.guild_only()
    @answered
    async def luck(self, call: Call, player: discord.User | None = None, of: Text | None = None) -> None:
        """See whether the dice have been fair

        Args:
            player: Only this player's rolls
            of: Which dice to judge, such as d100. The default is 2d6
        """
        user_id = player.id if player else None
        await call.show(await call.work(luck_card, user_id, *await call.look(history.luck, user_id, of)))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(topic=_topics)
    @answered
    async def rules(self, call: Call, topic: Text | None = None) -> None:
        """Read the tables and throws in force, and see which are published and which made up

        Args:
            topic: A career, or a rule such as the monthly check
        """
        await call.show(await call.look(lambda visit: rules_card(visit.game, visit.campaign.id, topic)))

    @app_commands.command(name="help")
    @answered
    async def help_(self, call: Call) -> None:
        """Learn how to play"""
        await call.show(help_card())


async def _show_page(call: Call, page: history.HistoryPage) -> None:
    call.bot.store.add_unsaved_links(page.campaign_id, page.entries)
    await call.show(history_card(page), replace=True)


async def _export(call: Call, wanted: Filter) -> None:
    name, content = await call.long_look(partial(jobs.history_csv, wanted=wanted))
    await call.show(files.file_card("The record, oldest first.", name, content))


@handles(Click.HISTORY)
async def turn_page(
    call: Call, character_id: int, user_id: int, kind: int, month: int, before: int, after: int
) -> None:
    page = await call.look(history.page, read_filter(character_id, user_id, kind, month), before, after)
    await _show_page(call, page)


@handles(Click.HISTORY_CSV)
async def export_csv(call: Call, *state: int) -> None:
    await _export(call, read_filter(*state))


@handles(Click.RULES)
async def choose_topic(call: Call, menu: int) -> None:
    game, campaign_id = await call.look(lambda visit: (visit.game, visit.campaign.id))
    topic = next((name for name in rulebook.topics(game) if short_key(name) in call.picked), None)
    await call.show(rules_card(game, campaign_id, topic), replace=True)
