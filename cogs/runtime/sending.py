"""The one way to answer an interaction: first reply, edit, follow-up or a post, whichever its state calls for."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import discord

from cogs.cards.card import Card, Ping, notice
from cogs.runtime.arguments import arguments
from cogs.runtime.channels import Channels
from cogs.runtime.failures import (
    ALREADY_ACKNOWLEDGED,
    INVALID_FORM_BODY,
    NETWORK_ERRORS,
    UNKNOWN_INTERACTION,
    code_of,
    describe,
)
from cogs.runtime.internals import FirstResponses
from cogs.runtime.names import MemberNames
from engine.core.portraits import is_address
from engine.errors import Refusal

T = TypeVar("T")
DEFER_AFTER = 2.0
log = logging.getLogger(__name__)


@dataclass(slots=True)
class Sent:
    """A message, with the interaction whose token can edit it for a quarter of an hour."""

    id: int
    interaction: discord.Interaction[Any] | None = None
    """None for a post in the channel, which no token reaches."""
    is_original: bool = False

    async def edit(self, card: Card) -> None:
        assert self.interaction is not None
        edit = arguments(card, self.interaction.client.command_ids, editing=True)
        if self.is_original:
            await self.interaction.edit_original_response(**edit)
        else:
            await self.interaction.followup.edit_message(self.id, **edit)


class Sender:
    def __init__(
        self, interaction: discord.Interaction[Any], names: MemberNames, channels: Channels, responses: FirstResponses
    ) -> None:
        self.interaction = interaction
        self.acknowledged = False
        self.expired = False
        self.messages_sent = 0
        self._names = names
        self._channels = channels
        self._responses = responses
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._original: Literal["clicked", "private placeholder", "public placeholder", "reply"] | None = None
        """What the interaction's original response is, once it has one."""
        self._in_private = interaction.message is not None and interaction.message.flags.ephemeral
        """Whether the message that Discord would draw the next one as a reply to is private."""

    # The three seconds

    def watch_the_clock(self, age: float) -> None:
        """Defer by itself if no reply has been sent well inside Discord's three seconds."""
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER - age, self.defer)

    def stop_the_clock(self) -> None:
        if self._timer:
            self._timer.cancel()

    def defer(self, public: bool = False) -> None:
        """A defer fixes who sees the reply, so unless the reply is known to be public it is private."""
        if self._deferring is None and not self.acknowledged:
            self._deferring = asyncio.create_task(self._defer(public))

    async def deferred(self) -> None:
        if self._deferring:
            await self._deferring

    async def _defer(self, public: bool) -> None:
        thinking = self.interaction.message is None
        try:
            await self._acknowledge(self.interaction.response.defer(ephemeral=not public, thinking=thinking))
        except NETWORK_ERRORS as error:
            self.expired = code_of(error) == UNKNOWN_INTERACTION
            log.warning("Could not defer interaction %s: %s", self.interaction.id, describe(error))
        else:
            if thinking:
                self._original = "public placeholder" if public else "private placeholder"
            else:
                self._original = "clicked"

    async def _acknowledge(self, response: Awaitable[T]) -> T | None:
        """None where the response landed, but its answer was lost and discord.py tried again."""
        try:
            answer = await response
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            answer = None
        self.acknowledged = True
        return answer

    # Messages

    async def with_names(self, card: Card) -> Card:
        return await self._names.fill_in(self.interaction.guild_id or 0, card)

    async def send(self, message: Card | Ping, replace: bool = False) -> Sent:
        """Discord refuses a whole card for a portrait's address that it dislikes, so the card then goes without."""
        try:
            return await self.send_whole(message, replace)
        except discord.HTTPException as error:
            if error.code == INVALID_FORM_BODY and isinstance(message, Card) and is_address(message.portrait):
                return await self.send_whole(message.without_portrait(), replace)
            raise

    async def send_whole(self, message: Card | Ping, replace: bool = False) -> Sent:
        if isinstance(message, Card):
            message = await self.with_names(message)
        self.stop_the_clock()
        await self.deferred()
        sent = await self._deliver(message, replace)
        self.messages_sent += 1
        return sent

    async def _deliver(self, message: Card | Ping, replace: bool) -> Sent:
        """A card replaces the clicked message only if it is as private as that, and that is a card too."""
        clicked = self.interaction.message
        alike = clicked and clicked.flags.ephemeral == message.private and clicked.flags.components_v2
        if clicked and replace and alike and self._original in (None, "clicked"):
            return await self._replace(clicked.id, message)
        if self._original in ("private placeholder", "public placeholder") and (sent := await self._fill(message)):
            return sent
        if self._in_private and not message.private and (sent := await self._post_by_itself(message)):
            return sent
        if not self.acknowledged:
            return await self._reply(message)
        followed = await self.interaction.followup.send(
            ephemeral=message.private, wait=True, **self._arguments(message)
        )
        return Sent(followed.id, self.interaction)

    async def _post_by_itself(self, message: Card | Ping) -> Sent | None:
        """Those who cannot see a private message are shown an answer to it as a reply to a deleted one.

        So it is posted as the bot's own, where that is allowed. Elsewhere an odd look is better than no card.
        """
        interaction = self.interaction
        has_files = "files" in self._arguments(message)
        if not self._channels.can_post(interaction) or (has_files and not interaction.app_permissions.attach_files):
            return None
        self.defer()
        await self.deferred()
        # Discord posts only once for a nonce, however often a request has to be repeated.
        nonce = f"{interaction.id}.{self.messages_sent}"
        posted = await self._channels.post(interaction.guild_id or 0, interaction.channel_id or 0, message, nonce)
        return Sent(posted) if posted else None

    def _arguments(self, message: Card | Ping, editing: bool = False) -> dict[str, Any]:
        return arguments(message, self.interaction.client.command_ids, editing)

    async def send_form(self, form: discord.ui.Modal) -> None:
        self.stop_the_clock()
        if self._deferring:
            raise Refusal("I was too slow to open the form. Please try again.")
        await self._acknowledge(self.interaction.response.send_modal(form))

    async def _replace(self, message_id: int, message: Card | Ping) -> Sent:
        edit = self._arguments(message, editing=True)
        if self.acknowledged:
            await self.interaction.edit_original_response(**edit)
        else:
            await self._acknowledge(self._responses.edit_message(self.interaction, edit))
        self._original = "clicked"
        return Sent(message_id, self.interaction, is_original=True)

    async def _reply(self, message: Card | Ping) -> Sent:
        response = self._responses.send_message(self.interaction, message.private, self._arguments(message))
        message_id = await self._acknowledge(response)
        self._original, self._in_private = "reply", message.private
        if message_id is None:
            message_id = (await self.interaction.original_response()).id
        return Sent(message_id, self.interaction, is_original=True)

    async def _fill(self, message: Card | Ping) -> Sent | None:
        """Put the message in the placeholder if it belongs there, and otherwise clear the placeholder away."""
        self._in_private = self._original == "private placeholder"
        # An edit pings nobody.
        belongs = self._in_private == message.private and isinstance(message, Card)
        stand_in = notice("Done. The result is in the channel." if self._in_private else "Nothing to show here.")
        filling = self._arguments(message if belongs else stand_in, editing=True)
        edited = await self.interaction.edit_original_response(**filling)
        self._original = "reply"
        return Sent(edited.id, self.interaction, is_original=True) if belongs else None
