"""Work on the store that belongs to no command: erasing, and what becomes of servers that leave."""

import asyncio
import logging
from collections.abc import Collection
from functools import partial
from pathlib import Path

from data.models import Errand
from data.store import files, forgotten, scrubbing
from data.store.connections import Connections, Unavailable, unseen
from data.store.errors import UnusableDatabase
from data.store.sql import deadlines, erasing, privacy, upkeep

SCRUB_TRIES = 10
SCRUB_PAUSE = 0.2
"""Seconds between tries, while a backup or an export is reading the file."""
log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, connections: Connections, backup_folder: Path | None = None) -> None:
        self._connections = connections
        self.backup_folder = backup_folder
        self._following_up = asyncio.Lock()
        self.departed: set[int] = set()
        """The servers whose data is counting down to deletion."""

    async def start(self) -> None:
        """Finish erasing whatever a stop interrupted."""
        self.departed = set(await self._connections.read(upkeep.departed))
        for campaign_id in await self._connections.read(upkeep.unpublished_campaigns):
            await self.erase(campaign_id)

    async def fact(self, name: str) -> str | None:
        return await self._connections.read(partial(upkeep.fact, name=name))

    async def set_fact(self, name: str, value: str) -> None:
        await self._connections.write(partial(upkeep.set_fact, name=name, value=value))

    # Erasing

    async def erase(self, campaign_id: int) -> None:
        await self._connections.write_in_pieces(partial(erasing.erase, campaign_id=campaign_id), unseen(campaign_id))
        await self.follow_up_erasures()

    async def follow_up_erasures(self) -> None:
        """List the forgotten outside the database, and scrub the file. What fails is left for the next call."""
        async with self._following_up:
            for duty in (self._list_the_forgotten, self._scrub):
                try:
                    await duty()
                except (Unavailable, UnusableDatabase) as error:
                    log.warning("The work after an erasure will be tried again within the hour: %s", error)

    async def _list_the_forgotten(self) -> None:
        database, marks = self._connections.path, await self._connections.read(privacy.forgettings)
        folders = [database.parent]
        if marks and self.backup_folder and self.backup_folder.exists():
            folders.append(self.backup_folder)
        for folder in folders:
            await asyncio.to_thread(forgotten.add, forgotten.list_in(folder, database), marks)

    async def _scrub(self) -> None:
        connections = self._connections
        if not await connections.write(upkeep.begin_scrubbing):
            return
        with files.explained(f"scrub {connections.path}"):
            sweep = await connections.maintain(partial(scrubbing.sweep, file=connections.file))
            tries = 0
            while (went_on := await connections.maintain(lambda _: next(sweep, None))) is not None:
                tries = 0 if went_on else tries + 1
                if tries == SCRUB_TRIES:
                    raise Unavailable("Something else is reading the file.")
                await asyncio.sleep(0 if went_on else SCRUB_PAUSE)
        await connections.write(upkeep.end_scrubbing)

    # Servers

    async def note_departure(self, guild_id: int, now: int) -> None:
        await self._connections.write(lambda db: upkeep.note_departure(db, guild_id, now))
        self.departed.add(guild_id)

    async def note_membership(self, guild_id: int, application_id: int) -> None:
        await self._connections.write(lambda db: upkeep.note_membership(db, guild_id, application_id))
        self.departed.discard(guild_id)

    async def note_use(self, guild_id: int) -> None:
        """A server can keep the bot's commands without having it as a member."""
        await self._connections.write(lambda db: upkeep.cancel_departure(db, guild_id))
        self.departed.discard(guild_id)

    async def keep_up(self, now: int, application_id: int, present: Collection[int]) -> None:
        await self._connections.write(lambda db: upkeep.take_roll_call(db, application_id, present, now))
        expired = await self._connections.write(lambda db: upkeep.expire(db, now))
        self.departed = set(await self._connections.read(upkeep.departed))
        for campaign_id in expired:
            await self.erase(campaign_id)

    # Deadlines

    async def errands_due(self, now: int, limit: int) -> list[Errand]:
        return await self._connections.read(lambda db: deadlines.due(db, now, limit))

    async def errands_pending(self) -> list[Errand]:
        return await self._connections.read(deadlines.all_pending)

    async def next_errand_at(self) -> int | None:
        return await self._connections.read(deadlines.next_due)

    async def put_off(self, errand: Errand, until: int) -> None:
        await self._connections.write(lambda db: deadlines.put_off(db, errand.month_id, until), errand.guild_id)

    async def recaps_to_show(self) -> list[Errand]:
        return await self._connections.read(deadlines.with_recaps_to_show)

    async def note_recap_shown(self, errand: Errand) -> None:
        await self._connections.write(lambda db: deadlines.note_recap_shown(db, errand.month_id), errand.guild_id)
