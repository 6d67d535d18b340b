"""Players who have left the server. Discord tells the bot of that only when it asks."""

from cogs.runtime.context import CommandContext
from data.actions import players


async def mark_as_away(ctx: CommandContext, awaited: list[int]) -> bool:
    """Those of these players who have left. Says whether there were any."""
    gone = await ctx.bot.names.who_has_left(ctx.caller.guild_id, awaited)
    if gone:
        await ctx.change(players.set_away, gone, away=True)
    return bool(gone)
