"""/character: making, importing and managing characters."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs import connections, imports, portraits
from cogs.cards.card import notice
from cogs.cards.careers import life_cards, story_cards
from cogs.cards.characters import retire_card
from cogs.cards.controls import Click
from cogs.cards.rolls import note_card
from cogs.cards.sheets import roster_card
from cogs.runtime import options
from cogs.runtime.context import CommandContext
from cogs.runtime.options import Text
from cogs.runtime.routing import handles, with_context
from data.actions import careers, characters, sheets
from data.scope import lookup
from engine.core.character import LIVING
from engine.core.pack import MAX_TERMS
from engine.errors import Refusal


@app_commands.guild_only()
class Characters(commands.GroupCog, name="character", description="Make, import and manage characters"):
    @app_commands.command()
    @with_context
    async def new(self, ctx: CommandContext, name: Text | None = None) -> None:
        """Roll a new character's attributes, and see the careers with your odds

        Args:
            name: Their name. Leave it out to be given one
        """
        await ctx.show(*story_cards(await ctx.change(careers.new_character, name)))

    @app_commands.command()
    @app_commands.autocomplete(career=options.careers)
    @with_context
    async def auto(
        self,
        ctx: CommandContext,
        terms: app_commands.Range[int, 0, MAX_TERMS] | None = None,
        career: Text | None = None,
    ) -> None:
        """Play the rest of the career automatically, with every roll on record

        Args:
            terms: Leave after this many terms in all, or years in an internship
            career: The career to apply to, if none is chosen yet
        """
        await ctx.show(*life_cards(await ctx.change(careers.auto, terms, career)))

    @app_commands.command(name="list")
    @with_context
    async def list_(self, ctx: CommandContext) -> None:
        """List the campaign's characters, the dead and the abandoned included"""
        await ctx.show(*map(roster_card, await ctx.read(sheets.rosters)))

    @app_commands.command()
    @app_commands.autocomplete(character=options.own_living_characters)
    @with_context
    async def switch(self, ctx: CommandContext, character: Text) -> None:
        """Make another of your characters the one that your commands act on

        Args:
            character: One of your living characters
        """
        await ctx.show(*story_cards(await ctx.change(characters.switch, character)))

    @app_commands.command()
    @app_commands.autocomplete(character=options.own_and_npcs)
    @with_context
    async def rename(self, ctx: CommandContext, name: Text, character: Text | None = None) -> None:
        """Give one of your characters a new name

        Args:
            name: The new name
            character: Which one, if not your active character
        """
        await ctx.show(note_card(await ctx.change(characters.rename, name, character)))

    @app_commands.command()
    @app_commands.autocomplete(character=options.characters)
    @with_context
    async def portrait(
        self,
        ctx: CommandContext,
        file: discord.Attachment | None = None,
        address: app_commands.Range[str, None, 6000] | None = None,
        character: Text | None = None,
    ) -> None:
        """Put a picture on your sheet

        Args:
            file: A PNG, JPEG, GIF or WebP picture
            address: Or a picture's https:// address, or none to remove the portrait
            character: Another of yours, or for a referee anyone
        """
        if file and address is None:
            await portraits.upload(ctx, file, character)
        elif address is not None and not file:
            await portraits.link(ctx, address, character)
        else:
            raise Refusal("Give either a file or an address. To remove the portrait, use address:none.")

    @app_commands.command()
    @app_commands.autocomplete(character=options.living_own_and_npcs)
    @with_context
    async def retire(self, ctx: CommandContext, character: Text | None = None) -> None:
        """Retire a character from play, or abandon an unfinished one, after asking. They stay listed

        Args:
            character: Which one, if not your active character
        """
        await ctx.show(retire_card(await ctx.read(characters.to_retire, character)))

    @app_commands.command()
    @app_commands.autocomplete(to=options.suggesting(partial(lookup.suggest, statuses=LIVING)))
    @with_context
    async def connect(self, ctx: CommandContext, to: Text, how: Text | None = None) -> None:
        """Propose that your character shares a past with another. Their player accepts with a button

        Args:
            to: The other character
            how: What happened. Both sheets show it, so use names: Jo pulled Kit out of a fire
        """
        await connections.propose(ctx, to, how)

    @app_commands.command(name="import")
    @with_context
    async def import_(self, ctx: CommandContext, file: discord.Attachment | None = None, form: bool = False) -> None:
        """Bring in a finished character, from a file, by pasting or by typing

        Args:
            file: A text or JSON file. Leave it out to paste the character
            form: Type the character into an empty form, for a sheet on paper or in a PDF
        """
        if file:
            await imports.preview_file(ctx, file)
        elif form:
            await imports.open_form(ctx)
        else:
            await imports.ask_for_paste(ctx)


@handles(Click.RETIRE)
async def retire(ctx: CommandContext, character_id: int, version: int) -> None:
    progress = await ctx.change(characters.retire, character_id, version)
    await ctx.show(notice("Done."), *story_cards(progress), replace=True)


@handles(Click.ROSTER)
async def turn_page(ctx: CommandContext, page: int, hidden: int = 0) -> None:
    await ctx.show(roster_card(await ctx.read(sheets.roster, page, bool(hidden))), replace=True)
