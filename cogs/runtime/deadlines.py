"""Meeting deadlines: sleeping until the next one, acting as the bot, and telling the channel.

The store says what is due and what has yet to be shown, so a restart loses nothing that is held here.
"""

import asyncio
import logging
import time
from collections.abc import Coroutine
from typing import Any

from discord.ext import tasks

from cogs.cards.months import reminders
from cogs.cards.shared import card_of
from cogs.runtime.channels import Channels
from cogs.runtime.clock import DiscordClock
from cogs.runtime.failures import log_incident
from cogs.runtime.live import LiveCards, Place
from cogs.runtime.names import MemberNames
from data.actions import deadlines, players, shared_cards
from data.actions.board import Board
from data.housekeeping import Housekeeping
from data.models import THE_BOT, Caller, Errand
from data.runner import ActionRunner
from data.store.connections import StoppedPartWay, Unavailable
from engine.errors import Refusal

AT_ONCE = 10
LONGEST_SLEEP = 3600
RETRY_SECONDS = 60
POSTS_A_SECOND, BURST, LOOKUPS_A_TURN = 8, 5, 3
"""A turn takes up to four requests, and Discord allows the whole bot fifty a second."""
log = logging.getLogger(__name__)


class Deadlines:
    def __init__(
        self, runner: ActionRunner, store: Housekeeping, live: LiveCards, channels: Channels, clock: DiscordClock,
        names: MemberNames,
    ) -> None:  # fmt: skip
        self._runner = runner
        self._store = store
        self._live = live
        self._channels = channels
        self._clock = clock
        self._names = names
        self._tasks: set[asyncio.Task[None]] = set()
        self._sleeping: tasks.Loop[Any] | None = None
        self._next_due: int | None = None
        self._looking = asyncio.Lock()
        self._is_running = False
        self._last_turn = 0.0
        self._unshown: dict[int, list[Errand]] = {}
        """Recaps that wait for the next command in a channel, by the channel."""

    def start(self) -> None:
        if not self._is_running:
            self._is_running = True
            self._spawn(self._resume())

    async def stop(self) -> None:
        self._is_running = False
        if self._sleeping:
            self._sleeping.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _spawn(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)

    # Waiting

    async def _resume(self) -> None:
        try:
            for errand in await self._store.recaps_to_show():
                self._spawn(self._post_recap(errand))
        finally:
            self.look()
        # A restore that forgets someone again, or a crash after the last check, leaves a month waiting for nobody.
        for errand in await self._store.errands_pending():
            try:
                await self._attend(errand, answering_in=None)
            except Exception as error:  # The deadline itself still comes.
                _report(error)

    def look(self) -> None:
        """Do what is due, and then sleep until more is."""
        if self._is_running:
            self._next_due = None
            self._spawn(self._look())

    @property
    def is_waiting(self) -> bool:
        return self._next_due is not None

    def look_if_overslept(self) -> None:
        """An interaction can show that it is later than it seemed."""
        if self._next_due is not None and self._clock.now() > self._next_due:
            self.look()

    async def _look(self) -> None:
        async with self._looking:
            sleep: float | None = RETRY_SECONDS
            try:
                await self._attend_to_all_that_are_due()
                self._next_due = await self._store.next_errand_at()
                sleep = None if self._next_due is None else min(self._next_due - self._clock.now(), LONGEST_SLEEP)
            finally:
                if self._sleeping:
                    self._sleeping.cancel()
                if sleep is not None and self._is_running:
                    self._sleeping = tasks.loop(seconds=max(sleep, 0), count=2)(self._wake)
                    self._sleeping.start()

    async def _wake(self) -> None:
        """A loop's first round comes at once, and its second after the sleep."""
        if self._sleeping and self._sleeping.current_loop:
            self.look()

    async def _attend_to_all_that_are_due(self) -> None:
        while errands := await self._store.errands_due(self._now(), AT_ONCE):
            await asyncio.gather(*map(self._attend_or_put_off, errands))

    def _now(self) -> int:
        """To the nearest second, so that a timer which fires a moment early finds its deadline due."""
        return round(self._clock.now())

    # Acting

    def place(self, errand: Errand) -> Place:
        return Place(Caller(0, THE_BOT, errand.guild_id, errand.channel_id, now=self._now()), errand.campaign_id)

    async def _attend_or_put_off(self, errand: Errand) -> None:
        """One campaign's trouble must not hold up the others."""
        try:
            await self._attend(errand, answering_in=None)
        except Exception as error:
            _report(error)
            await self._store.put_off(errand, self._now() + RETRY_SECONDS)

    async def attend_after_change(self, caller: Caller, campaign_id: int) -> None:
        """Someone has changed a month: set its deadline, perhaps, or made its last check."""
        try:
            if errand := await self._runner.read(caller, campaign_id, deadlines.pending):
                await self._attend(errand, answering_in=caller.channel_id)
                self.look()
        except Exception as error:  # They have had their answer, and the deadline itself still comes.
            _report(error)

    async def _attend(self, errand: Errand, answering_in: int | None) -> None:
        """A recap for the channel in which an interaction is being answered is left for that to show."""
        changed = await self._runner.change_in_pieces(
            self.place(errand).caller, errand.campaign_id, lambda tx: deadlines.attend(tx, errand.month_id), first=False
        )
        match changed.result:
            case "nothing":
                pass
            case "reminder":
                self._spawn(self._remind(errand))
            case "close" if errand.channel_id == answering_in:
                self.keep_for_next_command(errand)
            case "close":
                self._spawn(self._post_recap(errand))

    # Telling

    async def _take_turn(self) -> None:
        now = time.monotonic()
        self._last_turn = max(self._last_turn, now - BURST / POSTS_A_SECOND) + 1 / POSTS_A_SECOND
        if self._last_turn > now:
            await asyncio.sleep(self._last_turn - now)

    async def _remind(self, errand: Errand) -> None:
        _, owing = await self._to_remind(errand) or (None, [])
        gone: list[int] = []
        for start in range(0, len(owing), LOOKUPS_A_TURN):
            await self._take_turn()
            gone += await self._names.who_has_left(errand.guild_id, owing[start : start + LOOKUPS_A_TURN])
        if gone:
            await self._stop_waiting_for(errand, gone)
        if owing and (still_owed := await self._to_remind(errand)):  # Some may have rolled meanwhile.
            for ping in reminders(*still_owed):
                await self._channels.post(errand.guild_id, errand.channel_id, ping)

    async def _stop_waiting_for(self, errand: Errand, gone: list[int]) -> None:
        """Mark those who have left the server as away. Theirs may have been the last checks of the month."""
        place = self.place(errand)
        changed = await self._runner.change(
            place.caller, errand.campaign_id, lambda tx: players.set_away(tx, gone, away=True), first=False
        )
        await self._attend(errand, answering_in=None)
        for subject in changed.stale:
            await self._live.refresh(place, subject)

    async def _to_remind(self, errand: Errand) -> tuple[Board, list[int]] | None:
        return await self._runner.read(
            self.place(errand).caller, errand.campaign_id, lambda tx: deadlines.to_remind(tx, errand.month_id)
        )

    async def _post_recap(self, errand: Errand) -> None:
        await self._take_turn()
        try:
            recap = await self.recap(errand)
        except Unavailable:
            self.keep_for_next_command(errand)
            return
        if recap is None:
            return
        place, (_, subject) = self.place(errand), shared_cards.subject_of(recap)
        # Discord posts only once for a nonce, so a crash before the post is noted does not repeat it.
        nonce = f"{errand.month_id}-{errand.closes_at}"
        if await self._live.post_unasked(place, subject, card_of(subject, recap), nonce):
            await self.note_shown(errand)
        else:
            self.keep_for_next_command(errand)
        await self._live.refresh(place, subject)

    async def recap(self, errand: Errand) -> Board | None:
        """None if it has been shown, or if the month has been reopened."""
        return await self._runner.read(
            self.place(errand).caller, errand.campaign_id, lambda tx: deadlines.recap_to_show(tx, errand.month_id)
        )

    async def note_shown(self, errand: Errand) -> None:
        await self._store.note_recap_shown(errand)

    def keep_for_next_command(self, errand: Errand) -> None:
        self._unshown.setdefault(errand.channel_id, []).append(errand)

    def take_unshown(self, channel_id: int) -> Errand | None:
        waiting = self._unshown.pop(channel_id, [])
        if len(waiting) > 1:
            self._unshown[channel_id] = waiting[1:]
        return waiting[0] if waiting else None


def _report(error: BaseException) -> None:
    cause = error.cause if isinstance(error, StoppedPartWay) else error
    if isinstance(cause, Refusal):
        log.warning("A deadline could not be attended to just now: %s", type(cause).__name__)
    else:
        log_incident("a deadline", cause)
