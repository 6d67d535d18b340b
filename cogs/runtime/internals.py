"""The three places where we lean on discord.py's insides. Each has a test that fails if the library changes."""

from typing import Any

import aiohttp
import discord
from discord.webhook.async_ import async_context, interaction_message_response_params

from cogs.cards.controls import Component


class LaidOut(discord.ui.LayoutView):
    """Components that are already in Discord's own form. Clicks are routed by custom id, so no view is kept.

    A view's own children, timer and id are never set up.
    """

    timeout = None

    def __init__(self, components: list[Component], version_2: bool = True) -> None:
        self._laid_out = components
        self._version_2 = version_2

    def to_components(self) -> list[Component]:
        return self._laid_out

    def has_components_v2(self) -> bool:
        return self._version_2

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


class FirstResponses:
    """Answers interactions with a message, as `InteractionResponse` does, for a seventh less of a busy bot's time.

    That builds a whole `Message` from Discord's answer, and goes through the session that `DiscordClock` listens to.
    The connections, the retries and the errors are still discord.py's.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._session: aiohttp.ClientSession | None = None

    def open(self) -> None:
        """Once the client has logged in, which is when it has its connections."""
        self._session = aiohttp.ClientSession(
            connector=self._client.http.connector or None, connector_owner=False, cookie_jar=aiohttp.DummyCookieJar()
        )

    async def send_message(self, interaction: discord.Interaction[Any], private: bool, message: dict[str, Any]) -> int:
        """The result is the new message's id."""
        flags = discord.MessageFlags(ephemeral=private)
        return await self._respond(interaction, discord.InteractionResponseType.channel_message, flags=flags, **message)

    async def edit_message(self, interaction: discord.Interaction[Any], message: dict[str, Any]) -> None:
        await self._respond(interaction, discord.InteractionResponseType.message_update, **message)

    async def _respond(
        self, interaction: discord.Interaction[Any], kind: discord.InteractionResponseType, **message: Any
    ) -> int:
        assert self._session is not None
        mentions = self._client.allowed_mentions
        body = interaction_message_response_params(type=kind.value, previous_allowed_mentions=mentions, **message)
        answer = await async_context.get().create_interaction_response(
            interaction.id, interaction.token, session=self._session, params=body
        )
        return int(answer["interaction"].get("response_message_id") or 0)

    async def close(self) -> None:
        if self._session:
            await self._session.close()


def role_ids(user: discord.abc.User) -> frozenset[int]:
    """As the interaction gave them. `Member.roles` drops every one where the server is not in the cache."""
    return frozenset(user._roles) if isinstance(user, discord.Member) else frozenset()
