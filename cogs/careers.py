"""Playing a career: /enlist, /survive, /next, and the buttons that do the same."""

from discord import app_commands
from discord.ext import commands

from cogs import options
from cogs.boards import show_progress
from cogs.call import Call, answered, handles, suggesting
from cogs.options import Text
from cogs.ui.card import Click
from cogs.ui.rolls import result_card
from cogs.ui.waiting import waiting_cards
from data.actions import careers, waiting
from data.models import Entry


class Careers(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(career=options.careers)
    @answered
    async def enlist(self, call: Call, career: Text | None = None, name: Text | None = None) -> None:
        """Start here: roll a character and apply to a career, or apply for another term

        Args:
            career: The career to apply to. Leave it out to see them all, with your odds
            name: A name for a new character
        """
        await show_progress(call, await call.change(careers.enlist, career, name))

    @app_commands.command()
    @app_commands.guild_only()
    @answered
    async def survive(self, call: Call) -> None:
        """Make this term's survival throw, or this year's Luck roll"""
        await show_progress(call, await call.change(careers.survive))

    @app_commands.command(name="next")
    @app_commands.guild_only()
    @app_commands.autocomplete(choice=suggesting(waiting.choices))
    @answered
    async def next_(self, call: Call, choice: Text | None = None) -> None:
        """Show everything that is waiting for you, or answer the waiting decision

        Args:
            choice: Your answer, as it is written on the button or in the menu
        """
        if choice is None:
            await call.show(*waiting_cards(await call.look(waiting.everything)))
        elif isinstance(result := await call.change(waiting.answer, choice), Entry):
            await call.show(result_card([result]))
        else:
            await show_progress(call, result)


@handles(Click.ANSWER)
async def answer(call: Call, character_id: int, version: int, key: int) -> None:
    progress = await call.change(careers.click, character_id, version, next(iter(call.picked), key))
    await show_progress(call, progress, clicked=True)


@handles(Click.START)
async def start(call: Call) -> None:
    await show_progress(call, await call.change(careers.enlist, None, None))


@handles(Click.RESUME)
async def resume(call: Call, character_id: int) -> None:
    await show_progress(call, await call.look(careers.resume, character_id))
