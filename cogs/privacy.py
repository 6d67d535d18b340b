"""/privacy: a member's own data, in every server."""

from functools import partial

from discord import app_commands
from discord.ext import commands
from msgspec import structs

from cogs.cards.card import notice
from cogs.cards.controls import Click
from cogs.cards.privacy import forget_card, holdings_card
from cogs.runtime import jobs, options, uploads
from cogs.runtime.context import CommandContext
from cogs.runtime.live import Place
from cogs.runtime.routing import handles, with_context
from data.actions import privacy
from data.runner import PartlyChanged


@options.anywhere
class Privacy(commands.GroupCog, name="privacy", description="See, export or remove your own data"):
    @app_commands.command()
    @with_context
    async def show(self, ctx: CommandContext) -> None:
        """See what the bot keeps about you, in every server"""
        ctx.anywhere = True
        await ctx.show(holdings_card(await ctx.read(privacy.holdings), ctx.bot.host))

    @app_commands.command()
    @with_context
    async def export(self, ctx: CommandContext) -> None:
        """Download everything that the bot keeps about you"""
        ctx.anywhere = True
        name, content = await ctx.long_read(partial(jobs.member_data, limit=ctx.upload_limit))
        await ctx.show(
            uploads.file_card(ctx, "Everything of yours, but for the results of blind rolls.", name, content)
        )

    @app_commands.command()
    @with_context
    async def forget(self, ctx: CommandContext) -> None:
        """Remove your id, characters and words from every campaign, after asking"""
        await ctx.show(forget_card())


@handles(Click.FORGET)
async def forget(ctx: CommandContext) -> None:
    ctx.anywhere = True
    runner, stale, left = ctx.bot.runner, [], []
    await runner.save_links()
    done = notice("You are forgotten. Messages already posted stay with Discord, where a moderator can delete them.")
    try:
        for guild_id, campaign_id in await ctx.change(privacy.places):
            there = Place(structs.replace(ctx.caller, guild_id=guild_id, channel_id=0), campaign_id)
            try:
                changed = await runner.change_in_pieces(
                    there.caller, campaign_id, privacy.forget_in_campaign, first=False
                )
            except PartlyChanged as stopped:  # A second try would no longer know which cards had named them.
                stale += [(there, subject) for subject in stopped.stale]
                raise
            stale += [(there, subject) for subject in changed.stale]
            left.append(there)
        await ctx.change(privacy.finish_forgetting)
        await ctx.show(done, replace=True)
        for place in left:  # Theirs may have been the last check that a deadline waited for.
            await ctx.bot.deadlines.attend_after_change(place.caller, place.campaign_id)
    finally:
        for place, subject in stale:
            await ctx.bot.live.refresh(place, subject)
        await ctx.bot.housekeeping.follow_up_erasures()
