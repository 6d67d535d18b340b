"""Players who have left the server. Discord tells the bot of that only when it asks."""

from cogs.runtime.context import CommandContext
from data.actions import players


async def mark_as_away(ctx: CommandContext, awaited: list[int]) -> list[int]:
    """Mark those of these players who have left, and return them."""
    gone = await ctx.bot.names.who_has_left(ctx.caller.guild_id, awaited)
    if gone:
        await ctx.change(players.set_away, gone, away=True)
    return gone
