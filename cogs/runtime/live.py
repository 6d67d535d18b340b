"""Keeping cards of shared state true: the month's board and summary, requests and approvals.

A card is redrawn through a click on it, through the token of the interaction that last drew it, or by the bot
itself in the channel. Where none of those can reach it, a new card takes its place.
"""

import logging
from dataclasses import dataclass

from cachetools import TTLCache
from msgspec import structs

from cogs.cards.card import Card
from cogs.cards.shared import card_of, replaced_card
from cogs.runtime.channels import Channels
from cogs.runtime.failures import NETWORK_ERRORS, UNKNOWN_MESSAGE, code_of, describe
from cogs.runtime.names import REDRAW_SECONDS, MemberNames
from cogs.runtime.sending import Sender, Sent
from data.actions import shared_cards
from data.actions.shared_cards import Shown
from data.models import Caller, PostedCard, Subject
from data.runner import ActionRunner
from engine.errors import Refusal

TOKEN_SECONDS = 14 * 60
REMEMBERED = 2000
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Place:
    """A campaign, and someone in its server on whose behalf it is read."""

    caller: Caller
    campaign_id: int


class LiveCards:
    def __init__(self, runner: ActionRunner, names: MemberNames, channels: Channels) -> None:
        self._runner = runner
        self._names = names
        self._channels = channels
        self._tokens: TTLCache[int, Sent] = TTLCache(REMEMBERED, TOKEN_SECONDS)
        self._drawn: TTLCache[int, Card] = TTLCache(REMEMBERED, TOKEN_SECONDS)
        """What each message is known to show, so that an edit which changes nothing is skipped."""
        self._waiting: dict[tuple[int, Subject], list[Sender | None]] = {}
        """For each subject being redrawn, those who have asked for it again since. One more redraw serves them all."""

    async def post(self, place: Place, subject: Subject, card: Card, sender: Sender, replace: bool = False) -> Sent:
        """Post a card that takes over from any earlier one. A `refresh` must follow, for those and for races."""
        card = await sender.with_names(card)
        sent = await sender.send(card, replace)
        if sent.interaction:
            self._tokens[sent.id] = sent
        await self._remember(place, subject, sent.id, card)
        return sent

    async def post_unasked(self, place: Place, subject: Subject, card: Card, nonce: str) -> int | None:
        """The same with no interaction to answer, in the place's channel. None if the bot cannot post there."""
        guild_id, channel_id = place.caller.guild_id, place.caller.channel_id
        card = await self._names.fill_in(guild_id, card, REDRAW_SECONDS)
        message_id = await self._channels.post(guild_id, channel_id, card, nonce)
        if message_id:
            await self._remember(place, subject, message_id, card)
        return message_id

    async def _remember(self, place: Place, subject: Subject, message_id: int, card: Card) -> None:
        self._drawn[message_id] = card
        await self._runner.change(
            place.caller, place.campaign_id, lambda tx: shared_cards.remember(tx, subject, message_id), first=False
        )

    async def redraw_clicked(self, place: Place, message_id: int, sender: Sender, if_changed: bool) -> Subject | None:
        """Answer a click by redrawing the card that it was on, if that is one of these."""
        shown = await self._runner.read(
            place.caller, place.campaign_id, lambda tx: shared_cards.shown_in(tx, message_id)
        )
        if shown is None:
            return None
        card = _wanted(shown, next(posted for posted in shown.cards if posted.message_id == message_id), place)
        card = await sender.with_names(card)
        before = self._drawn.get(message_id)
        if if_changed and before == card:
            return None
        self._tokens[message_id] = await sender.send(card, replace=True)
        self._note_drawn(message_id, card, before)
        return shown.subject

    def _note_drawn(self, message_id: int, card: Card, before: Card | None) -> None:
        if self._drawn.get(message_id) is before:
            self._drawn[message_id] = card
        else:  # Another redraw was under way too, and either may have landed last.
            self._drawn.pop(message_id, None)

    async def refresh(self, place: Place, subject: Subject, sender: Sender | None = None) -> None:
        """With a `sender`, a card that cannot be reached is posted again through it."""
        key = (place.campaign_id, subject)
        if key in self._waiting:
            self._waiting[key].append(sender)
            return
        waiting = self._waiting[key] = [sender]
        try:
            while waiting:
                sender = waiting[-1]
                waiting.clear()
                await self._redraw(place, subject, sender)
        except (Refusal, *NETWORK_ERRORS) as error:
            # The campaign may have gone, or the store be away. Whoever acted has had their answer.
            log.info("Could not redraw a card of campaign %s: %s", place.campaign_id, describe(error))
        finally:
            del self._waiting[key]

    async def _redraw(self, place: Place, subject: Subject, sender: Sender | None) -> None:
        shown = await self._runner.read(place.caller, place.campaign_id, lambda tx: shared_cards.shown(tx, subject))
        finished = []
        for posted in shown.cards:
            card, is_final = _wanted(shown, posted, place), posted.replaced or shown.state is None
            if await self.edit(place.caller.guild_id, posted, card):
                if is_final:
                    finished.append(posted.message_id)
            elif not is_final and sender and sender.interaction.channel_id == posted.channel_id:
                here = Place(structs.replace(place.caller, channel_id=posted.channel_id), place.campaign_id)
                await self.post(here, subject, card, sender)
        if finished:
            await self._runner.change(
                place.caller, place.campaign_id, lambda tx: shared_cards.let_go(tx, finished), first=False
            )

    async def edit(self, guild_id: int, posted: PostedCard, card: Card) -> bool:
        """Make a message show this card, and say whether it is now true or gone."""
        channel_id, message_id = posted.channel_id, posted.message_id
        card = await self._names.fill_in(guild_id, card, REDRAW_SECONDS)
        before = self._drawn.get(message_id)
        if before == card:
            return True
        if await self._edit_by_token(message_id, card) or await self._channels.edit(channel_id, message_id, card):
            self._note_drawn(message_id, card, before)
            return True
        return False

    async def _edit_by_token(self, message_id: int, card: Card) -> bool:
        sent = self._tokens.get(message_id)
        if sent is None:
            return False
        try:
            await sent.edit(card)
        except NETWORK_ERRORS as error:
            self._tokens.pop(message_id, None)
            return code_of(error) == UNKNOWN_MESSAGE
        return True


def _wanted(shown: Shown, posted: PostedCard, place: Place) -> Card:
    if not posted.replaced:
        return card_of(shown.subject, shown.state)
    newest = shown.cards[0]
    return replaced_card(shown.subject, f"{place.caller.guild_id}/{newest.channel_id}/{newest.message_id}")
