"""/odds and /npc, whose dice stay out of the record."""

from discord import app_commands
from discord.ext import commands

from cogs import jobs, options
from cogs.call import Call, answered, handles, suggesting
from cogs.options import Text
from cogs.ui import sheets as cards
from cogs.ui.card import Click
from cogs.ui.odds import expression_card
from data.actions import imports, sheets
from engine.errors import Refusal
from engine.notation import parse
from engine.pack import MAX_TERMS


class World(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(career=options.careers)
    @answered
    async def odds(self, call: Call, career: Text | None = None, expression: Text | None = None) -> None:
        """Forecast a career for your character, compare them all, or get the exact odds of a throw

        Args:
            career: The career to forecast. Leave out both options to compare every career
            expression: Dice to work out exactly, such as 2D+1 8+
        """
        if expression is None:
            rules, character = await call.look(sheets.to_forecast, career)
            call.sender.defer()
            await call.show(await call.work(jobs.forecast, rules, character, career))
        elif career is None:
            parse(expression)
            call.sender.defer()
            await call.show(await call.work(expression_card, expression))
        else:
            raise Refusal("Give a career or an expression, not both.")

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(
        career=options.careers, skill=suggesting(lambda visit, typed: visit.game.pack.skill_names.suggest(typed))
    )
    @answered
    async def npc(
        self, call: Call, career: Text | None = None, terms: app_commands.Range[int, 0, MAX_TERMS] | None = None,
        skill: Text | None = None, count: app_commands.Range[int, 1, 20] = 1,
    ) -> None:  # fmt: skip
        """Make complete non-player characters, shown only to you until you post one

        Args:
            career: Their career
            terms: How many terms, or years, they served
            skill: A skill that they must have, such as Pilot-2
            count: How many to make
        """
        rules = await call.look(lambda visit: visit.rules)
        call.sender.defer()
        found = await call.work(jobs.npcs, rules, career, terms, skill, count)
        await call.show(cards.npc_card(await call.change(imports.hold_npcs, found), count))


@handles(Click.POST_NPC)
async def post(call: Call, draft_id: int) -> None:
    offer = await call.look(imports.own, imports.NPC, draft_id or call.picked[0])
    await call.show(cards.posted_npc_card(offer))


@handles(Click.KEEP_NPC)
async def keep(call: Call, draft_id: int) -> None:
    await call.show(cards.kept_card(await call.change(imports.keep_as_npc, imports.NPC, draft_id or call.picked[0])))
