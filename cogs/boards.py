"""Keeping the month's one board up to date."""

import asyncio
import logging
from weakref import WeakValueDictionary

from cogs.call import NETWORK_ERRORS, Call
from cogs.sending import arguments, describe
from cogs.ui.card import Card
from cogs.ui.careers import story_cards
from cogs.ui.months import board_card
from data.actions import months
from data.actions.careers import Progress
from data.actions.months import Board
from data.models import Month

log = logging.getLogger(__name__)
_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def show_progress(call: Call, progress: Progress, clicked: bool = False) -> None:
    """Show where a character stands, and pass on to the board whatever that changes."""
    await call.show(*story_cards(progress, clicked), replace=clicked)
    await catch_up(call)


async def catch_up(call: Call) -> None:
    """Redraw the boards that this call's changes have touched."""
    for number in sorted(call.stale_boards):
        await refresh(call, number)


async def post(call: Call, board: Board, *before: Card, changed: bool = True) -> None:
    """Post a fresh board, which takes over from the last. Cards in `before` replace the clicked message."""
    card = board_card(board)
    message_id = await call.show(*before, card, replace=bool(before))
    if message_id and board.month.is_open:
        await call.change(months.remember_board, board.month.number, call.caller.channel_id, message_id)
    if changed:
        async with _turn(call):
            await rewrite(call, board.month, card)


def _turn(call: Call) -> asyncio.Lock:
    """Boards are redrawn one at a time, so that a slow edit cannot put back an older state."""
    return _turns.setdefault(call.caller.guild_id, asyncio.Lock())


async def refresh(call: Call, number: int) -> None:
    async with _turn(call):
        board = await call.look(months.board, number)
        if board:
            await rewrite(call, board.month, board_card(board))


async def rewrite(call: Call, month: Month, card: Card) -> None:
    if month.state.board is None:
        return
    channel_id, message_id = month.state.board
    message = call.bot.get_partial_messageable(channel_id).get_partial_message(message_id)
    try:
        await message.edit(**arguments(card, editing=True))
    except NETWORK_ERRORS as error:
        # A deleted or forbidden board costs nothing: /month status posts another.
        log.info("Could not update the board in channel %s: %s", channel_id, describe(error))
