"""/character: making, importing and managing characters."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs import files, jobs, options
from cogs.boards import catch_up, show_progress
from cogs.call import Call, answered, handles
from cogs.options import Text
from cogs.ui import sheets as cards
from cogs.ui.card import Click, notice
from cogs.ui.rolls import note_card
from data.actions import careers, imports, sheets
from engine.pack import MAX_TERMS

FILE_LIMIT = 2**20
QUICK_READ = 600
"""Text this short is read sooner than a worker could be started."""


@app_commands.guild_only()
class Characters(commands.GroupCog, name="character", description="Make, import and manage characters"):
    @app_commands.command()
    @answered
    async def new(self, call: Call, name: Text | None = None) -> None:
        """Roll a new character's attributes, and see the careers with your odds

        Args:
            name: Their name. Leave it out to be given one
        """
        await show_progress(call, await call.change(careers.new_character, name))

    @app_commands.command()
    @app_commands.autocomplete(career=options.careers)
    @answered
    async def auto(
        self, call: Call, terms: app_commands.Range[int, 0, MAX_TERMS] | None = None, career: Text | None = None
    ) -> None:
        """Play the rest of the career automatically, with every roll on record

        Args:
            terms: Leave after this many terms in all, or years in an internship
            career: The career to apply to, if none is chosen yet
        """
        await show_progress(call, await call.change(careers.auto, terms, career))

    @app_commands.command(name="list")
    @answered
    async def list_(self, call: Call) -> None:
        """List the campaign's characters, the dead and the abandoned included"""
        await call.show(cards.roster_card(await call.look(sheets.roster, 0)))

    @app_commands.command()
    @app_commands.autocomplete(character=options.own_characters)
    @answered
    async def switch(self, call: Call, character: Text) -> None:
        """Make another of your characters the one that your commands act on

        Args:
            character: One of your living characters
        """
        await show_progress(call, await call.change(careers.switch, character))

    @app_commands.command()
    @app_commands.autocomplete(character=options.own_characters)
    @answered
    async def rename(self, call: Call, name: Text, character: Text | None = None) -> None:
        """Give one of your characters a new name

        Args:
            name: The new name
            character: Which one, if not your active character
        """
        await call.show(note_card(await call.change(careers.rename, name, character)))

    @app_commands.command()
    @app_commands.autocomplete(character=options.own_characters)
    @answered
    async def retire(self, call: Call, character: Text | None = None) -> None:
        """Retire a character from play, or abandon an unfinished one. They stay listed

        Args:
            character: Which one, if not your active character
        """
        await show_progress(call, await call.change(careers.retire, character))

    @app_commands.command(name="import")
    @answered
    async def import_(self, call: Call, file: discord.Attachment | None = None) -> None:
        """Bring in a finished character, from a file or by pasting

        Args:
            file: A text or JSON file. Leave it out to paste into a form
        """
        if file:
            await _preview(call, await files.read_text(call, file, FILE_LIMIT))
            return
        form = discord.ui.Modal(title="Import a character", custom_id=Click.PASTE.of(0), timeout=None)
        text = discord.ui.TextInput[discord.ui.Modal](
            custom_id="text", style=discord.TextStyle.paragraph, max_length=4000
        )
        form.add_item(
            discord.ui.Label(
                text="Paste the character", description="In any layout. You see a preview first.", component=text
            )
        )
        form.stop()  # Its answer is routed by custom id, like a click, so it outlives a restart.
        await call.interaction.response.send_modal(form)


async def _preview(call: Call, text: str) -> None:
    rules = await call.look(lambda visit: visit.rules)
    readings = jobs.read(rules, text) if len(text) <= QUICK_READ else await call.work(jobs.read, rules, text)
    offers = await call.change(imports.hold_readings, readings)
    await call.show(cards.preview_card(offers[0]) if len(offers) == 1 else cards.readings_card(offers))


@handles(Click.PASTE)
async def paste(call: Call) -> None:
    data: dict[str, Any] = dict(call.interaction.data or {})
    await _preview(call, data["components"][0]["component"]["value"])


@handles(Click.PREVIEW)
async def preview(call: Call) -> None:
    await call.show(cards.preview_card(await call.look(imports.own, imports.PREVIEW, call.picked[0])))


@handles(Click.SAVE_IMPORT)
async def save(call: Call, draft_id: int) -> None:
    offer, seat = await call.change(imports.save, draft_id)
    if seat:
        await call.show(notice("Saved."), cards.sheet_card(offer.game, seat), replace=True)
        await catch_up(call)
    else:
        await call.show(
            notice("Saved. It now waits for a referee's approval."), cards.approval_card(offer), replace=True
        )


@handles(Click.KEEP_IMPORT)
async def keep(call: Call, draft_id: int) -> None:
    await call.show(cards.kept_card(await call.change(imports.keep_as_npc, imports.PREVIEW, draft_id)), replace=True)


@handles(Click.DECIDE_IMPORT)
async def decide(call: Call, draft_id: int, verdict: int) -> None:
    if verdict == cards.REVIEW:
        await call.show(cards.approval_card(await call.look(imports.held, imports.APPROVAL, draft_id)))
    else:
        await call.show(
            cards.decided_card(*await call.change(imports.decide, draft_id, verdict == cards.APPROVE)), replace=True
        )
        await catch_up(call)


@handles(Click.ROSTER)
async def turn_page(call: Call, page: int) -> None:
    await call.show(cards.roster_card(await call.look(sheets.roster, page)), replace=True)
