"""What the bot does in a channel in its own name, with no interaction's token. Any of it can be forbidden."""

import logging
from collections.abc import Mapping
from typing import Any

import discord
from cachetools import TTLCache

from cogs.cards.card import Card, Ping
from cogs.runtime.arguments import arguments
from cogs.runtime.failures import NETWORK_ERRORS, THREAD_ARCHIVED, THREAD_LOCKED, UNKNOWN_MESSAGE, code_of, describe
from cogs.runtime.names import MemberNames

REMEMBERED = 2000
REFUSAL_SECONDS = 14 * 60
log = logging.getLogger(__name__)


def is_locked(interaction: discord.Interaction[Any]) -> bool:
    """Whether the interaction comes from a thread whose lock holds for the bot too."""
    channel = interaction.channel
    return isinstance(channel, discord.Thread) and channel.locked and not interaction.app_permissions.manage_threads


class Channels:
    def __init__(self, client: discord.Client, names: MemberNames, command_ids: Mapping[str, int]) -> None:
        self._client = client
        self._names = names
        self._command_ids = command_ids
        # Discord blocks a host that keeps trying what is forbidden, so each refusal's code is kept for a while.
        self._no_posts: TTLCache[int, int] = TTLCache(REMEMBERED, REFUSAL_SECONDS)
        self._no_edits: TTLCache[int, int] = TTLCache(REMEMBERED, REFUSAL_SECONDS)

    def note(self, interaction: discord.Interaction[Any]) -> None:
        """An interaction can show that a thread has been unlocked since it refused the bot."""
        channel_id = interaction.channel_id or 0
        for refusals in (self._no_posts, self._no_edits):
            if refusals.get(channel_id) == THREAD_LOCKED and not is_locked(interaction):
                refusals.pop(channel_id, None)

    def refuses_edits(self, channel_id: int) -> bool:
        return channel_id in self._no_edits

    def can_post(self, interaction: discord.Interaction[Any]) -> bool:
        """Whether the bot may post, unasked, in the channel that this interaction came from."""
        channel, allowed = interaction.channel, interaction.app_permissions
        guild = self._client.get_guild(interaction.guild_id or 0)
        if guild is None or is_locked(interaction) or interaction.channel_id in self._no_posts:
            return False
        if not isinstance(channel, discord.Thread):
            return allowed.view_channel and allowed.send_messages
        is_outside = channel.is_private() and guild.get_thread(channel.id) is None
        return allowed.view_channel and allowed.send_messages_in_threads and not is_outside

    async def post(self, guild_id: int, channel_id: int, message: Card | Ping, nonce: str | None = None) -> int | None:
        """Post for everyone to see. The result is the message's id, or None if Discord would not take it."""
        assert not message.private, "Only an interaction can be answered in private."
        if channel_id in self._no_posts:
            return None
        if isinstance(message, Card):
            message = await self._names.fill_in(guild_id, message)
        channel = self._client.get_partial_messageable(channel_id)
        sending = arguments(message, self._command_ids)
        sending["nonce"] = nonce
        try:
            posted = await channel.send(**sending)
        except NETWORK_ERRORS as error:
            if isinstance(error, discord.Forbidden):
                self._no_posts[channel_id] = error.code
            log.info("Could not post in channel %s: %s", channel_id, describe(error))
            return None
        return posted.id

    async def edit(self, channel_id: int, message_id: int, card: Card) -> bool:
        """Make a message show this card, and say whether it is now true or gone."""
        if self.refuses_edits(channel_id):
            return False
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            try:
                await message.edit(**arguments(card, self._command_ids, editing=True))
            except discord.HTTPException as error:
                if error.code != THREAD_ARCHIVED:
                    raise
                await self.reopen(channel_id)
                await message.edit(**arguments(card, self._command_ids, editing=True))
        except NETWORK_ERRORS as error:
            if isinstance(error, discord.Forbidden):
                self._no_edits[channel_id] = error.code
            log.info("Could not edit a card in channel %s: %s", channel_id, describe(error))
            return code_of(error) == UNKNOWN_MESSAGE
        return True

    async def reopen(self, thread_id: int) -> None:
        """Discord archives a quiet thread, and then lets no message in it be edited."""
        thread = await self._client.fetch_channel(thread_id)
        assert isinstance(thread, discord.Thread)
        await thread.edit(archived=False)
