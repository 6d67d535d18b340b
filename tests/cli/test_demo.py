import asyncio
import shutil
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from cli.demo import practice_table
from cli.practice_year import play_a_year
from data.models import Caller
from data.rules import rulesets
from engine.dice.rolls import seeded_die
from tests.harness import AVERAGE
from tests.support import ScriptedDice

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def page():
    if CHROMIUM is None:
        pytest.skip("The browser tests need Chromium on the PATH.")
    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield await browser.new_page()
        await browser.close()


@asynccontextmanager
async def channel_of(page, ruleset, roll_die):
    async with practice_table(ruleset, roll_die=roll_die) as preview:
        assert preview.url.startswith("http://127.0.0.1:")
        await page.goto(preview.url)
        yield page.locator("#channel-timeline")
        await page.goto("about:blank")


@pytest.mark.asyncio(loop_scope="module")
async def test_a_term_is_played_at_the_practice_table_in_a_browser(page, logged_errors):
    dice = ScriptedDice(*AVERAGE, 5, 4, 1, 2, 2, 1, 1, 1, 1, 2)
    async with channel_of(page, "professions", dice) as channel:
        await expect(channel).to_contain_text("The practice table")
        await expect(page.locator("#viewer-picker option")).to_have_count(3)

        for label in ("Roll a character", "Business · 9+ · 28%", "Survive", "Try for commission"):
            await channel.get_by_role("button", name=label).click()
        await expect(channel).to_contain_text("Stay for another term, or leave?")
        await expect(channel).to_contain_text("Survival: Unhurt")
        await expect(channel).to_contain_text("Contact: Bashir")  # Events are on here.
    assert not dice.faces


@pytest.mark.asyncio(loop_scope="module")
async def test_one_click_gives_a_party_with_a_year_behind_it(page, logged_errors):
    async with channel_of(page, "traveller", seeded_die(1)) as channel:
        await expect(channel).to_contain_text("Its reply lands below")
        for label, words in (
            ("Skip ahead a year", "Year 1 in review"),
            ("Accept", "Connected"),
            ("Make my check", "Monthly check"),
            ("The party's ledger", "Rent"),
            ("The record", "newest first"),
        ):
            await channel.get_by_role("button", name=label).click()
            await expect(channel).to_contain_text(words)
        whose_turn = channel.get_by_text("'s turn")
        before = await whose_turn.inner_text()
        await channel.get_by_role("button", name="Next turn").click()
        await expect(whose_turn).not_to_have_text(before)


@pytest.mark.parametrize("ruleset", rulesets.rulesets())
async def test_the_practice_year_is_played_in_every_ruleset(table, ruleset):
    table.roll_freely(seed=11)  # In professions, some are then refused by every career.
    await table.play(ruleset)
    place, members = Caller(1, 0, table.guild.id, table.channel.id), [table.alice.id, table.bob.id, table.referee.id]
    year = await play_a_year(table.env.bot.runner, place, members)
    summary, opened, fight = year.summary, year.open_month, year.fight
    assert fight.player_of(fight.acting) == year.proposal.other.user_id == table.alice.id
    assert sorted(foe.character.name for foe in fight.foes) == ["Boss", "Thug 1", "Thug 2"]
    assert len(fight.order) - len(fight.foes) == 3
    assert [foe.character.name for foe in fight.foes if foe.character.wounds] == ["Thug 1"]
    assert (summary.years[0].checks, opened.month.number, len(opened.outstanding)) == (39, 14, 3)
    ledger = await table.alice.slash("money ledger", who="Party")
    assert f"{20_000 - 750 - 13 * 600 + 10_000 % 3:,}" in ledger.text.splitlines()[0]


async def test_a_deadline_is_met_at_the_practice_table(monkeypatch, logged_errors):
    monkeypatch.setattr("cli.demo.TICK_SECONDS", 0.001)
    async with practice_table("traveller") as preview, asyncio.timeout(30):
        referee, channel = preview.viewers[-1], preview.channel
        await referee.slash(channel, "month open", services="none", closes="1 minute")
        while not any("Month 1 is closed" in str(message.components) for message in channel.history()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
