"""/month: opening, running and closing the monthly session."""

from discord import app_commands
from discord.ext import commands

from cogs.cards import months as cards
from cogs.cards import service_picker
from cogs.cards.card import notice
from cogs.cards.controls import Click
from cogs.cards.recap import details_card
from cogs.cards.reopening import reopened_cards
from cogs.cards.shared import card_of
from cogs.runtime import access, leavers, options
from cogs.runtime.context import CommandContext
from cogs.runtime.routing import handles, with_context
from data.actions import board, dates, deadlines, months, reopening
from data.actions.board import Board, players_of
from data.actions.months import WouldLapse
from data.actions.reopening import Reopened
from data.models import Subject
from data.scope.questions import Asked
from data.scope.transaction import CampaignTransaction
from engine.campaign.deadlines import read_wait


@options.last_of_list
def _services(tx: CampaignTransaction, typed: str) -> list[str]:
    pack = tx.game.pack
    return pack.names("service", [*pack.month.activities, *service_picker.pickable(pack)]).suggest(typed)


@app_commands.guild_only()
class Months(commands.GroupCog, name="month", description="Run the monthly advancement session"):
    @app_commands.command(name="open")
    @app_commands.autocomplete(services=_services)
    @with_context
    async def open_(
        self, ctx: CommandContext, services: options.List | None = None, closes: options.Text | None = None
    ) -> None:
        """Referee: open this month's advancement session

        Args:
            services: Services or activities, separated by commas. Leave it out to pick from a list
            closes: Close it by itself after this much real time, such as 48h, 2 days or a week
        """
        wait = 0 if closes is None else read_wait(closes)
        if services is not None:
            await _post_opened(ctx, await _open(ctx, services, None, wait))
        elif wait and (await ctx.read(dates.today)).month_is_open:
            await _post_opened(ctx, await ctx.change(deadlines.set_for_open_month, wait))
        else:
            picker = await ctx.read(months.picker, amending=False)
            await ctx.show(service_picker.picker_card(picker, picker.evidence, wait))

    @app_commands.command(name="services")
    @app_commands.autocomplete(services=_services)
    @with_context
    async def amend(self, ctx: CommandContext, services: options.List | None = None) -> None:
        """Referee: change which services are open this month

        Args:
            services: The whole new list, separated by commas. Leave it out to pick from a list
        """
        if services is None:
            picker = await ctx.read(months.picker, amending=True)
            await ctx.show(service_picker.picker_card(picker, picker.amending.state.picked if picker.amending else ()))
        else:
            await _post(ctx, await ctx.change(months.amend, services))

    @app_commands.command()
    @with_context
    async def status(self, ctx: CommandContext, month: options.MonthNumber | None = None) -> None:
        """Show the month's board: the open services, and who has rolled what

        Args:
            month: An earlier month's number, to see its summary again
        """
        await _post(ctx, await ctx.read(board.status, month))

    @app_commands.command()
    @with_context
    async def roll(self, ctx: CommandContext) -> None:
        """Referee: make the check for everyone who has not, with their standing goals"""
        await _post(ctx, await ctx.change_in_pieces(months.roll_for_all))

    @app_commands.command()
    @with_context
    async def remind(self, ctx: CommandContext) -> None:
        """Referee: ping the players who have yet to make their check"""
        found, players = await ctx.read(months.to_remind)
        if await leavers.mark_as_away(ctx, players):
            found, players = await ctx.read(months.to_remind)
        await ctx.show(*cards.reminders(found, players))

    @app_commands.command()
    @with_context
    async def close(self, ctx: CommandContext) -> None:
        """Referee: end the month, pay what is due, post its recap and move the calendar"""
        await _close(ctx, None)

    @app_commands.command()
    @app_commands.rename(count="months")
    @app_commands.autocomplete(services=_services)
    @with_context
    async def downtime(self, ctx: CommandContext, count: int = 1, services: options.List | None = None) -> None:
        """Referee: open, roll for everyone, pay and close, for one month or many

        Args:
            count: How many months, up to 26
            services: Services or activities open throughout. Leave it out for those that the party's doings suggest
        """
        await _sum_up(ctx, await ctx.change_in_pieces(months.downtime, count, services))

    @app_commands.command()
    @with_context
    async def cancel(self, ctx: CommandContext) -> None:
        """Referee: drop the open month, if nobody has rolled in it"""
        month = await ctx.change(months.cancel)
        await ctx.show(card_of(Subject("month", month.number), None))

    @app_commands.command()
    @with_context
    async def reopen(self, ctx: CommandContext) -> None:
        """Referee: undo the last close, with its payday, its birthdays and the date that it moved"""
        await show_reopened(ctx, await ctx.change_in_pieces(reopening.reopen))


async def show_reopened(ctx: CommandContext, reopened: Reopened) -> None:
    await ctx.show(*reopened_cards(reopened))
    await _post(ctx, reopened.board)


async def _open(ctx: CommandContext, services: str | list[str], number: int | None, wait: int) -> Board:
    if wait:
        return await ctx.change(deadlines.open_month, services, number, wait)
    return await ctx.change(months.open_month, services, number)


async def _post_opened(ctx: CommandContext, opened: Board) -> None:
    await _post(ctx, opened)
    if opened.closes_at and not ctx.bot.channels.can_post(ctx.interaction):
        await ctx.show(cards.cannot_post_card())


async def _post(ctx: CommandContext, opened: Board) -> None:
    await ctx.post(opened)
    await access.tell_once(ctx)


async def _close(ctx: CommandContext, number: int | None) -> None:
    result = await ctx.change_in_pieces(months.close, number)
    if not isinstance(result, Board) and await leavers.mark_as_away(ctx, players_of(result.question.present)):
        result = await ctx.change_in_pieces(months.close, result.question.number)
    await _show_closing(ctx, result)


async def _sum_up(ctx: CommandContext, summary: Board) -> None:
    ctx.gains.clear()  # The one summary leads with them.
    await _post(ctx, summary)


async def _show_closing(ctx: CommandContext, result: Board | Asked[WouldLapse]) -> None:
    if isinstance(result, Board):
        await _post(ctx, result)
    else:
        await ctx.show(cards.lapse_card(result), replace=True)


@handles(Click.TIME_CLOSE)
async def close_month_that_is_due(ctx: CommandContext, number: int) -> None:
    await _close(ctx, number)


@handles(Click.DOWNTIME)
async def run_months_that_are_due(ctx: CommandContext, count: int, stamp: int) -> None:
    await _sum_up(ctx, await ctx.change_in_pieces(months.run_those_due, count, stamp))


@handles(Click.MONTH_ROLL)
async def roll_for_all(ctx: CommandContext, month_id: int, stamp: int = 0) -> None:
    await ctx.redraw_clicked_or_post(await ctx.change_in_pieces(months.roll_for_all, month_id, stamp))


@handles(Click.MONTH_CLOSE)
async def close_as_asked(ctx: CommandContext, question_id: int, roll_first: int) -> None:
    result = await ctx.change_in_pieces(months.close_as_asked, question_id, bool(roll_first))
    if isinstance(result, Board):
        await ctx.show(notice("The month is closed."), replace=True)
    await _show_closing(ctx, result)


@handles(Click.MONTH_DETAILS)
async def show_details(ctx: CommandContext, number: int) -> None:
    await ctx.show(details_card(await ctx.read(board.status, number)))


async def _picker(
    ctx: CommandContext, number: int, amending: int, fingerprint: int, bits: int
) -> tuple[months.Picker, list[str]]:
    picker = await ctx.read(months.picker, bool(amending), number)
    return picker, service_picker.ticked(picker.game.pack, fingerprint, bits)


@handles(Click.PICK_SERVICES)
async def pick_services(
    ctx: CommandContext, number: int, amending: int, fingerprint: int, bits: int, page: int, wait: int = 0
) -> None:
    bits = service_picker.ticking(bits, page, ctx.picked)
    picker, chosen = await _picker(ctx, number, amending, fingerprint, bits)
    await ctx.show(service_picker.picker_card(picker, chosen, wait), replace=True)


@handles(Click.PICK_ACTIVITY)
async def pick_activity(
    ctx: CommandContext, number: int, amending: int, fingerprint: int, bits: int, wait: int = 0
) -> None:
    picker, chosen = await _picker(ctx, number, amending, fingerprint, bits)
    activities = list(picker.game.pack.month.activities.values())
    chosen += [service for index in ctx.picked for service in activities[index]]
    await ctx.show(service_picker.picker_card(picker, chosen, wait), replace=True)


@handles(Click.MONTH_OPEN)
async def confirm_services(
    ctx: CommandContext, number: int, amending: int, fingerprint: int, bits: int, wait: int = 0
) -> None:
    _, chosen = await _picker(ctx, number, amending, fingerprint, bits)
    if amending:
        opened = await ctx.change(months.amend, chosen, number)
    else:
        opened = await _open(ctx, chosen, number, wait)
    await ctx.show(notice("The board is in the channel."), replace=True)
    await _post_opened(ctx, opened)
