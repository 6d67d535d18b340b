"""The one error boundary: whatever goes wrong in a command or a click ends in a private explanation."""

import logging
from collections.abc import Awaitable, Callable

from cogs.cards.campaigns import delete_card
from cogs.cards.card import Card, Colour, explanation
from cogs.cards.careers import story_cards
from cogs.cards.fights import fight_card
from cogs.cards.markup import linked
from cogs.cards.months import board_card
from cogs.runtime.context import CommandContext
from cogs.runtime.failures import (
    INVALID_FORM_BODY,
    NETWORK_ERRORS,
    THREAD_ARCHIVED,
    THREAD_IS_SHUT,
    THREAD_LOCKED,
    Expired,
    code_of,
    describe,
    log_incident,
)
from data.actions.board import Board
from data.actions.deleting import Deleting
from data.actions.progress import Progress
from data.runner import AlreadyHandled
from data.scope.fighting import Fight
from data.scope.transaction import Stale
from data.store.connections import RESTARTING, StoppedPartWay, Unavailable
from engine.errors import Refusal

log = logging.getLogger(__name__)


async def guard(ctx: CommandContext, handler: Callable[[], Awaitable[None]]) -> None:
    bot = ctx.bot
    bot.under_way.add(ctx)
    try:
        if bot.stopping:
            raise Unavailable(RESTARTING)
        try:
            if ctx.interaction.guild_id in bot.housekeeping.departed and ctx.has_campaigns:
                await bot.housekeeping.note_use(ctx.caller.guild_id)
            await handler()
        except Exception as error:
            await fail(ctx, error)
        await ctx.follow_through()
    except Exception as error:
        await fail(ctx, error)
    finally:
        ctx.sender.stop_the_clock()
        bot.under_way.discard(ctx)


async def fail(ctx: CommandContext, error: Exception) -> None:
    if isinstance(error, AlreadyHandled | Expired):
        why = "had expired" if isinstance(error, Expired) else "arrived twice"
        log.info("Interaction %s %s, and was ignored.", ctx.interaction.id, why)
        return
    if isinstance(error, Refusal) and not isinstance(error, Unavailable):
        await ctx.correct_clicked()
    try:
        await ctx.show(_explain(ctx, error))
    except NETWORK_ERRORS as second:
        log.warning("Could not answer interaction %s at all: %s", ctx.interaction.id, describe(second))


def _explain(ctx: CommandContext, error: Exception) -> Card:
    saved = "What you did is saved: /next and /history show it." if ctx.changed else "Nothing was rolled or changed."
    if isinstance(error, StoppedPartWay):
        return explanation(f"{_reason(ctx, error.cause)} I had to stop part-way. {error.how_far}", colour=Colour.BAD)
    if isinstance(error, Stale):
        card = _how_things_stand(error.state)
        card.head.insert(0, linked(str(error)))
        card.private = True
        return card
    if isinstance(error, Unavailable):
        return explanation(f"{error} {saved} Try again in a moment, and tell whoever hosts the bot if it lasts.")
    if isinstance(error, Refusal):
        return explanation(str(error))
    if code_of(error) in (THREAD_ARCHIVED, THREAD_LOCKED):
        return explanation(f"{THREAD_IS_SHUT} {saved}")
    if isinstance(error, NETWORK_ERRORS) and code_of(error) != INVALID_FORM_BODY:
        log.warning("Discord did not take a request for interaction %s: %s", ctx.interaction.id, describe(error))
        return explanation(
            f"Discord did not let me finish that. {saved} If it keeps happening, check my permissions here."
        )
    incident = log_incident(f"interaction {ctx.interaction.id}", error)
    return explanation(
        f"Something went wrong on my side. {saved} Give the bot's host this id: {incident}", colour=Colour.BAD
    )


def _reason(ctx: CommandContext, error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    incident = log_incident(f"interaction {ctx.interaction.id}", error)
    return f"Something went wrong on my side, with the id {incident} for the bot's host."


def _how_things_stand(state: object) -> Card:
    match state:
        case Progress():
            return story_cards(state)[-1]
        case Board():
            return board_card(state)
        case Fight():
            return fight_card(state)
        case Deleting():
            return delete_card(state)
        case _:
            raise TypeError(type(state))
