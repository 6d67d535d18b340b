"""The buttons that follow /character connect, or the offer of a connection at a career's end."""

from cogs.cards import connections as cards
from cogs.cards.careers import story_cards
from cogs.cards.controls import Click
from cogs.runtime.context import CommandContext
from cogs.runtime.routing import handles
from data.actions import connections


async def propose(ctx: CommandContext, name: str, how: str | None) -> None:
    await ctx.show(*cards.proposal_cards(await ctx.change(connections.propose, name, how)))


@handles(Click.CONNECT)
async def take_up_offer(ctx: CommandContext, one_id: int, other_id: int) -> None:
    await ctx.show(*cards.proposal_cards(await ctx.change(connections.propose_as_offered, one_id, other_id)))


@handles(Click.SHOW_PROPOSAL)
async def show_again(ctx: CommandContext, draft_id: int) -> None:
    await ctx.show(cards.proposal_card(await ctx.read(connections.look_at, draft_id)))


@handles(Click.ACCEPT_CONNECTION)
async def accept(ctx: CommandContext, draft_id: int) -> None:
    connected, choices = await ctx.change(connections.accept, draft_id)
    await ctx.post(connected, replace=True)
    await ctx.show(*(card for progress in choices for card in story_cards(progress)))


@handles(Click.DECLINE_CONNECTION)
async def decline(ctx: CommandContext, draft_id: int) -> None:
    await ctx.show(cards.declined_card(await ctx.change(connections.decline, draft_id)), replace=True)
