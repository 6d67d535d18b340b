"""/next: what waits for a member, and whom the table is waiting on."""

from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from cogs.cards.careers import story_cards
from cogs.cards.controls import Click
from cogs.cards.rolls import check_cards
from cogs.cards.waiting import waiting_cards
from cogs.cards.waiting_on import nudges
from cogs.runtime import leavers
from cogs.runtime.context import CommandContext
from cogs.runtime.options import Text, suggesting
from cogs.runtime.routing import handles, with_context
from data.actions import catch_up, waiting, waiting_on
from data.actions.progress import Progress
from data.store.connections import Unavailable


class Waiting(commands.Cog):
    @app_commands.command(name="next")
    @app_commands.guild_only()
    @app_commands.autocomplete(choice=suggesting(waiting.choices))
    @with_context
    async def next_(self, ctx: CommandContext, choice: Text | None = None) -> None:
        """See what you missed and what waits for you. A referee sees whom the table is waiting on

        Args:
            choice: Your answer, as it is written on the button or in the menu
        """
        if choice is None:
            await show_what_waits(ctx)
        else:
            result = await ctx.change(waiting.answer, choice)
            await ctx.show(*(story_cards(result) if isinstance(result, Progress) else check_cards(result)))


@handles(Click.NEXT)
async def show_what_waits(ctx: CommandContext) -> None:
    found = await ctx.read(waiting.everything)
    await ctx.show(*waiting_cards(found))
    if found.catch_up:
        with suppress(Unavailable):  # They are told again, which is better than an error after an answer.
            await ctx.change(catch_up.mark_as_told, found.catch_up.bookmark)


@handles(Click.NUDGE)
async def nudge(ctx: CommandContext) -> None:
    await leavers.mark_as_away(ctx, await ctx.read(waiting_on.to_nudge))
    await ctx.show(*nudges(await ctx.change(waiting_on.nudge)))
