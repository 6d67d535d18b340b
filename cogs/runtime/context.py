"""One interaction: who is asking, their way to the store and the workers, and the way back to them."""

import functools
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from cogs.cards.card import Card, Colour, Ping
from cogs.cards.characters import switch_lines
from cogs.cards.shared import card_of
from cogs.runtime.base import Interaction
from cogs.runtime.channels import is_locked
from cogs.runtime.failures import NETWORK_ERRORS, THREAD_IS_SHUT, Expired
from cogs.runtime.internals import role_ids
from cogs.runtime.live import Place
from cogs.runtime.sending import Sender
from data.actions import shared_cards
from data.actions.shared_cards import SharedState
from data.models import Caller, Subject
from data.runner import Changed, EntrySpan, PartlyChanged, read_apart
from data.scope.announcements import Gain, Switch
from data.scope.transaction import CampaignTransaction
from data.store.connections import Pieces, Unavailable
from engine.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

MAYBE_EXPIRED = 2.0
"""An interaction that seems this many seconds old has to be acknowledged before it may change anything."""
MOST_REPOSTS = 2
"""A new name can touch years of summaries. Where they are out of reach, only the latest are posted again."""
MOST_GAIN_CARDS = 4
"""At one go. The month's board has the rest."""
UPLOAD_HEADROOM = 2**16


def _has_campaigns(interaction: Interaction) -> bool:
    """Not in a direct message, nor in a server that only the member's own install has brought the bot to."""
    brought = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is not None and not brought


class CommandContext:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.sender = Sender(interaction, self.bot.names, self.bot.channels, self.bot.responses)
        self.has_campaigns = _has_campaigns(interaction)
        self.campaign_id: int | None = None
        """Set by a click, whose custom id names its campaign."""
        self.anywhere = False
        """Set by commands that need no server."""
        self.changed = False
        self._age = self.bot.clock.age(interaction.id)
        self._span: EntrySpan | None = None
        self._switches: list[Switch] = []
        self.gains: list[Gain] = []
        """Each still to be given its card."""
        self._posted: set[tuple[int, Subject]] = set()
        self._stale: dict[Subject, int] = {}
        """With the id of its campaign."""
        self.bot.names.note(interaction.guild_id or 0, interaction.user)
        self.bot.channels.note(interaction)

    # Who and where

    @functools.cached_property
    def caller(self) -> Caller:
        interaction, channel, permissions = self.interaction, self.interaction.channel, self.interaction.permissions
        if not (self.anywhere or self.has_campaigns):
            raise Refusal(
                "Campaigns live in servers that have added the bot. Use this command in one; /roll works here too."
            )
        return Caller(
            interaction_id=interaction.id,
            user_id=interaction.user.id,
            guild_id=interaction.guild_id or 0,
            channel_id=interaction.channel_id or 0,
            parent_id=channel.parent_id if isinstance(channel, discord.Thread) else 0,
            manages_server=permissions.manage_guild or permissions.administrator,
            roles=role_ids(interaction.user),
            now=int(self.bot.clock.now()),
        )

    @property
    def data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {})

    @property
    def picked(self) -> list[int]:
        """What was chosen in a menu."""
        return [int(value) for value in self.data.get("values", ())]

    @property
    def typed(self) -> dict[str, str]:
        """What was typed in each box of a form."""
        return {part["component"]["custom_id"]: part["component"]["value"] or "" for part in self.data["components"]}

    @property
    def upload_limit(self) -> int:
        return self.interaction.filesize_limit - UPLOAD_HEADROOM

    # The store and the workers

    def watch_the_clock(self) -> None:
        self.sender.watch_the_clock(self._age)

    async def require_alive(self) -> None:
        """After a dropped connection Discord replays interactions that it has already given up on."""
        self.watch_the_clock()
        if self._age > MAYBE_EXPIRED:
            self.sender.defer()
            await self.sender.deferred()
            if self.sender.acknowledged:
                self.bot.clock.was_not_so_old(self.bot.clock.age(self.interaction.id))
                self._age = 0
        if self.sender.expired:
            raise Expired
        if not (self.anywhere or self.changed or self.sender.messages_sent):
            await self._require_open_thread()

    async def _require_open_thread(self) -> None:
        """Or the dice would be saved, and the card that shows them refused."""
        channel = self.interaction.channel
        if is_locked(self.interaction):
            raise Refusal(f"{THREAD_IS_SHUT} Nothing was rolled or changed.")
        if isinstance(channel, discord.Thread) and channel.archived:
            try:
                await self.bot.channels.reopen(channel.id)
            except NETWORK_ERRORS:
                raise Refusal(f"{THREAD_IS_SHUT} Nothing was rolled or changed.") from None

    async def change(
        self, action: Callable[Concatenate[CampaignTransaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        await self.require_alive()
        changed = await self.bot.runner.change(
            self.caller, self.campaign_id, lambda tx: action(tx, *args, **kwargs), first=not self.changed
        )
        return self._note(changed)

    async def change_in_pieces(
        self, action: Callable[Concatenate[CampaignTransaction, P], Pieces[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        await self.require_alive()
        try:
            changed = await self.bot.runner.change_in_pieces(
                self.caller, self.campaign_id, lambda tx: action(tx, *args, **kwargs), first=not self.changed
            )
        except PartlyChanged as stopped:
            self._stale.update(dict.fromkeys(stopped.stale, stopped.campaign_id))
            raise
        return self._note(changed)

    def _note(self, changed: Changed[T]) -> T:
        self.changed = True
        self._span = changed.span or self._span
        self._switches += changed.switches
        self.gains += changed.gains
        for subject in changed.stale:
            self._stale[subject] = changed.campaign_id
        return changed.result

    async def read(
        self, action: Callable[Concatenate[CampaignTransaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        self.watch_the_clock()
        return await self.bot.runner.read(self.caller, self.campaign_id, lambda tx: action(tx, *args, **kwargs))

    async def work(self, job: Callable[[], T], public: bool = False) -> T:
        """Run a job in a worker. That may take a while and end in an upload, so the reply is deferred at once."""
        who = (self.interaction.guild_id or self.interaction.user.id, self.interaction.user.id)
        with self.bot.workers.place_for(*who):
            self.sender.defer(public)
            return await self.bot.workers.run(who[0], job)

    async def long_read(self, action: Callable[[CampaignTransaction], T], public: bool = False) -> T:
        """A read of a great deal."""
        self.sender.defer(public)
        await self.bot.runner.save_links()
        path = self.bot.runner.connections.path
        return await self.work(functools.partial(read_apart, path, self.caller, self.campaign_id, action))

    # The reply

    async def show(self, *messages: Card | Ping, replace: bool = False) -> None:
        """Send messages, the first in place of the clicked one if asked."""
        if not replace:
            # The public ones go first, so that none has to follow a private one.
            messages = tuple(sorted(messages, key=lambda message: message.private))
        public = [message for message in messages if isinstance(message, Card) and not message.private]
        if public and self._switches:
            public[-1].foot += self._take_switch_lines()
        for index, message in enumerate(messages):
            sent = await self.sender.send(message, replace and index == 0)
            if public and message is public[-1]:
                self._link_to(sent.id)

    def _take_switch_lines(self) -> list[str]:
        switches, self._switches = self._switches, []
        return [line for switch in switches for line in switch_lines(switch)]

    def _link_to(self, message_id: int) -> None:
        if self._span:
            self.bot.runner.link(self._span, f"{self.caller.guild_id}/{self.caller.channel_id}/{message_id}")
            self._span = None

    async def post(self, state: SharedState, replace: bool = False) -> None:
        """Post a card of shared state, which takes over from the last and is kept true from now on."""
        campaign_id, subject = shared_cards.subject_of(state)
        place = Place(self.caller, campaign_id)
        self._link_to((await self.bot.live.post(place, subject, card_of(subject, state), self.sender, replace)).id)
        self._posted.add((campaign_id, subject))
        self._stale[subject] = campaign_id

    async def redraw_clicked(self, if_changed: bool = False) -> bool:
        """If the click was on a card of shared state, answer by redrawing it. That needs no access to the channel."""
        clicked, campaign_id = self.interaction.message, self.campaign_id
        if not (clicked and campaign_id) or clicked.flags.ephemeral:
            return False
        subject = await self.bot.live.redraw_clicked(
            Place(self.caller, campaign_id), clicked.id, self.sender, if_changed
        )
        if subject:
            self._stale[subject] = campaign_id
        return subject is not None

    async def correct_clicked(self) -> None:
        """A click may have been refused because its card is out of date, and nothing else may be able to reach that."""
        if not (self.sender.messages_sent or is_locked(self.interaction)):
            with suppress(Refusal, *NETWORK_ERRORS):
                await self.redraw_clicked(if_changed=True)

    async def redraw_clicked_or_post(self, state: SharedState) -> None:
        if not await self.redraw_clicked():
            await self.post(state)

    async def follow_through(self) -> None:
        """Say what is still to be said, and redraw the cards that are no longer true."""
        if self._switches:
            await self.show(Card([], self._take_switch_lines(), colour=Colour.QUIET))
        for gain in self.gains[:MOST_GAIN_CARDS]:
            await self.post(gain)
        for campaign_id in {campaign_id for subject, campaign_id in self._stale.items() if subject.kind == "month"}:
            await self.bot.deadlines.attend_after_change(self.caller, campaign_id)
        await self._show_recaps_that_waited()
        for count, (subject, campaign_id) in enumerate(self._stale.items()):
            sender = self.sender if count < MOST_REPOSTS else None
            await self.bot.live.refresh(Place(self.caller, campaign_id), subject, sender)
        self.bot.deadlines.look_if_overslept()

    async def _show_recaps_that_waited(self) -> None:
        """Of months that the bot has closed, and could not tell this channel about."""
        deadlines = self.bot.deadlines
        if not (self.has_campaigns and self.sender.messages_sent):
            return
        while errand := deadlines.take_unshown(self.caller.channel_id):
            try:
                recap = await deadlines.recap(errand)
                if recap and shared_cards.subject_of(recap) not in self._posted:
                    await self.post(recap)
                await deadlines.note_shown(errand)
            except (Unavailable, *NETWORK_ERRORS):
                deadlines.keep_for_next_command(errand)
                return
            except Refusal:
                continue  # Its campaign has been deleted.
