"""/privacy: a member's own data, in every server."""

from discord import app_commands
from discord.ext import commands

from cogs import files, jobs
from cogs.call import Call, answered, handles
from cogs.ui.campaigns import forget_card, holdings_card
from cogs.ui.card import Click, notice
from data import privacy


class Privacy(commands.GroupCog, name="privacy", description="See, export or remove your own data"):
    @app_commands.command()
    @answered
    async def show(self, call: Call) -> None:
        """See what the bot keeps about you, in every server"""
        call.anywhere = True
        await call.show(holdings_card(await call.look(privacy.holdings)))

    @app_commands.command()
    @answered
    async def export(self, call: Call) -> None:
        """Download everything that the bot keeps about you"""
        call.anywhere = True
        name, content = await call.long_look(jobs.member_data)
        await call.show(files.file_card("Everything of yours, but for the results of blind rolls.", name, content))

    @app_commands.command()
    @answered
    async def forget(self, call: Call) -> None:
        """Remove your id, characters and words from every campaign, after asking"""
        await call.show(forget_card())


@handles(Click.FORGET)
async def forget(call: Call) -> None:
    call.anywhere = True
    await call.long_change(privacy.forget)
    await call.show(
        notice("You are forgotten. Messages already posted stay with Discord, where a moderator can delete them."),
        replace=True,
    )
