"""A table that a stateful test sits at, and that is checked for soundness after each step."""

import asyncio
import logging
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing
from functools import wraps
from pathlib import Path
from unittest.mock import patch

import simcord
from hypothesis.stateful import RuleBasedStateMachine, invariant

from bot import create_bot
from cogs.runtime import workers
from data.models import Caller, Filter
from data.scope.transaction import CampaignTransaction
from data.store.sql import campaigns, history
from tests.conftest import LoggedErrors
from tests.evening.soundness import (
    accounts_of,
    each_live_card_is_true,
    each_shared_card_is_live,
    each_sheet_agrees_with_the_record,
    nobody_is_stuck,
    the_books_agree_with_the_record,
    true_cards,
)
from tests.harness import Table
from tests.shortcuts import shortcuts
from tests.support import ScriptedDice


def in_the_loop(method):
    return wraps(method)(lambda self, **drawn: self.loop.run(method(self, **drawn)))


class OneTask:
    """Runs coroutines one after another in a single task, as SimCord needs, for callers that cannot await."""

    def __init__(self):
        self._loop, self._jobs = asyncio.new_event_loop(), asyncio.Queue()
        self._task = self._loop.create_task(self._serve())

    async def _serve(self):
        while job := await self._jobs.get():
            coroutine, done = job
            try:
                done.set_result(await coroutine)
            except Exception as error:
                done.set_exception(error)

    def run(self, coroutine):
        done = self._loop.create_future()
        self._jobs.put_nowait((coroutine, done))
        return self._loop.run_until_complete(done)

    def close(self):
        self._jobs.put_nowait(None)
        self._loop.run_until_complete(self._task)
        self._loop.close()


class Sitting(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop, self.stack, self.errors = OneTask(), AsyncExitStack(), LoggedErrors()
        self.table = self.db = None
        self.version_checked = None
        """The version of the database whose contents were last found sound."""
        self.true_cards = {}

    def teardown(self):
        self.loop.run(self.stack.aclose())
        self.loop.close()

    async def lay_the_table(self, ruleset, seed):
        stack, dice = self.stack, ScriptedDice()
        logging.getLogger().addHandler(self.errors)
        stack.callback(logging.getLogger().removeHandler, self.errors)
        stack.enter_context(patch.object(workers, "JOBS_A_MINUTE", 1000))
        stack.enter_context(shortcuts())
        database = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "lifepath.db"
        env = await stack.enter_async_context(simcord.run(create_bot(database, roll_die=dice), settle_timeout=90))
        stack.push_async_callback(lambda: env.bot.close())
        table = self.table = Table(env, database, dice)
        self.db = stack.enter_context(closing(sqlite3.connect(database)))
        self.ruleset, self.members = ruleset, [table.alice, table.bob, table.cara, table.referee]
        table.roll_freely(seed)
        await table.play(ruleset)

    @property
    def campaign(self):
        return campaigns.here(self.db, Caller(0, 0, self.table.guild.id, self.table.channel.id))

    def holdings(self):
        """The name, cash and gear of each character and purse that has anything."""
        holders = [account.holder for account in accounts_of(self.db, self.campaign.id)]
        return sorted((h.name, h.cash, sorted(h.possessions.items())) for h in holders if h.cash or h.possessions)

    @invariant()
    def all_is_sound(self):
        assert not self.errors.lines, "\n".join(self.errors.lines)
        (version,) = self.db.execute("PRAGMA data_version").fetchone()
        if version != self.version_checked:
            self.check_the_database()
            self.version_checked = version
        each_live_card_is_true(self.true_cards, self.table)
        each_shared_card_is_live(self.db, self.table)

    def check_the_database(self):
        referee = Caller(0, 0, self.table.guild.id, 0, manages_server=True)
        self.true_cards = {}
        for campaign in campaigns.of_server(self.db, self.table.guild.id):
            tx = CampaignTransaction(self.db, referee, None, campaign.id)
            entries = list(history.everything(self.db, campaign.id, Filter(), tx.viewer))
            nobody_is_stuck(tx)
            the_books_agree_with_the_record(tx, entries)
            each_sheet_agrees_with_the_record(tx, entries)
            self.true_cards |= true_cards(tx, self.table)
