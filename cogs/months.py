"""/month and /advance."""

import re

from discord import app_commands
from discord.ext import commands

from cogs import boards, options
from cogs.call import Call, answered, handles, suggesting
from cogs.options import Text
from cogs.ui import months as cards
from cogs.ui.card import MENU_LIMIT, Card, Click, Colour, notice
from data.actions import months
from data.visit import Visit

Services = app_commands.Range[str, 1, 2000]


def _complete_list(visit: Visit, typed: str) -> list[str]:
    """Suggestions for the last item of a comma-separated list."""
    pack, (*done, last) = visit.game.pack, re.split(r"\s*,\s*", typed)
    names = pack.names("service", [*pack.month.activities, *cards.pickable(pack)]).suggest(last)
    return [", ".join([*done, name]) for name in names if name not in done]


@app_commands.guild_only()
class Months(commands.GroupCog, name="month", description="Run the monthly advancement session"):
    @app_commands.command(name="open")
    @app_commands.autocomplete(services=suggesting(_complete_list))
    @answered
    async def open_(self, call: Call, services: Services | None = None) -> None:
        """Referee: open this month's advancement session

        Args:
            services: Services or activities, separated by commas. Leave it out to pick from a list
        """
        if services is None:
            picker = await call.look(months.picker, amending=False)
            await call.show(cards.picker_card(picker, picker.evidence))
        else:
            await boards.post(call, await call.change(months.open_month, services))

    @app_commands.command(name="services")
    @app_commands.autocomplete(services=suggesting(_complete_list))
    @answered
    async def amend(self, call: Call, services: Services | None = None) -> None:
        """Referee: change which services are open this month

        Args:
            services: The whole new list, separated by commas. Leave it out to pick from a list
        """
        if services is None:
            picker = await call.look(months.picker, amending=True)
            await call.show(cards.picker_card(picker, picker.amending.state.picked if picker.amending else ()))
        else:
            await boards.post(call, await call.change(months.amend, services))

    @app_commands.command()
    @answered
    async def status(self, call: Call) -> None:
        """Show the month's board: the open services, and who has rolled what"""
        await boards.post(call, await call.look(months.status), changed=False)

    @app_commands.command()
    @answered
    async def roll(self, call: Call) -> None:
        """Referee: make the check for everyone who has not, with their standing goals"""
        await boards.post(call, await call.change(months.roll_for_all))

    @app_commands.command()
    @answered
    async def remind(self, call: Call) -> None:
        """Referee: ping the players who have yet to make their check"""
        await call.show(cards.reminder_card(await call.look(months.to_remind)))

    @app_commands.command()
    @answered
    async def close(self, call: Call) -> None:
        """Referee: end the month, post its summary and move the calendar"""
        try:
            await boards.post(call, await call.change(months.close))
        except months.WouldLapse as question:
            await call.show(cards.lapse_card(question.board))

    @app_commands.command()
    @answered
    async def cancel(self, call: Call) -> None:
        """Referee: drop the open month, if nobody has rolled in it"""
        month = await call.change(months.cancel)
        card = Card([], [f"Month {month.number} is cancelled, and the date has not moved."], colour=Colour.QUIET)
        await call.show(card)
        await boards.rewrite(call, month, card)

    @app_commands.command()
    @answered
    async def reopen(self, call: Call) -> None:
        """Referee: open the last month again, and put the date back"""
        await boards.post(call, await call.change(months.reopen))


class Advancement(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(goal=suggesting(months.goals), character=options.own_characters)
    @answered
    async def advance(
        self, call: Call, goal: Text | None = None, standing: bool | None = None, character: Text | None = None
    ) -> None:
        """Make your monthly check for a new skill

        Args:
            goal: Table, a skill or an attribute. Leave it out to be asked if the check passes
            standing: True keeps this goal for later months; False drops the one you have
            character: Which of yours, if not your active character
        """
        await boards.show_progress(call, await call.change(months.advance, goal, standing, character))


@handles(Click.MONTH_CHECK)
async def check(call: Call, month_id: int) -> None:
    await boards.show_progress(call, await call.change(months.check_by_button, month_id))


@handles(Click.MONTH_ROLL)
async def roll_for_all(call: Call, month_id: int) -> None:
    board = await call.change(months.roll_for_all, month_id)
    await call.show(cards.board_card(board), replace=True)
    await boards.refresh(call, board.month.number)


@handles(Click.MONTH_CLOSE)
async def close_anyway(call: Call, month_id: int) -> None:
    await boards.post(call, await call.change(months.close, month_id, let_lapse=True), notice("The month is closed."))


@handles(Click.MONTH_ROLL_AND_CLOSE)
async def roll_and_close(call: Call, month_id: int) -> None:
    await boards.post(call, await call.change(months.roll_and_close, month_id), notice("The month is closed."))


async def _picker(
    call: Call, number: int, amending: int, fingerprint: int, bits: int
) -> tuple[months.Picker, list[str]]:
    picker = await call.look(months.picker, bool(amending), number)
    return picker, cards.ticked(picker.game.pack, fingerprint, bits)


@handles(Click.PICK_SERVICES)
async def pick_services(call: Call, number: int, amending: int, fingerprint: int, bits: int, page: int) -> None:
    this_menu = ((1 << MENU_LIMIT) - 1) << (page * MENU_LIMIT)
    bits = bits & ~this_menu | sum(1 << index for index in call.picked)
    await call.show(cards.picker_card(*await _picker(call, number, amending, fingerprint, bits)), replace=True)


@handles(Click.PICK_ACTIVITY)
async def pick_activity(call: Call, *state: int) -> None:
    picker, chosen = await _picker(call, *state)
    activities = list(picker.game.pack.month.activities.values())
    chosen += [service for index in call.picked for service in activities[index]]
    await call.show(cards.picker_card(picker, chosen), replace=True)


@handles(Click.MONTH_OPEN)
async def confirm_services(call: Call, *state: int) -> None:
    picker, chosen = await _picker(call, *state)
    board = await call.change(months.amend if picker.amending else months.open_month, chosen, picker.number)
    await boards.post(call, board, notice("The board is in the channel."))
