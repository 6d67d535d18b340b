import shutil

import pytest
from playwright.async_api import async_playwright, expect

from cli.demo import practice_table
from tests.harness import AVERAGE
from tests.support import ScriptedDice

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.mark.skipif(CHROMIUM is None, reason="the browser test needs Chromium on the PATH")
async def test_a_term_is_played_at_the_practice_table_in_a_browser(logged_errors):
    dice = ScriptedDice(*AVERAGE, 5, 4, 1, 2, 1, 1, 1, 2)
    expect.set_options(timeout=30_000)
    async with practice_table("professions", roll_die=dice) as preview, async_playwright() as playwright:
        assert preview.url.startswith("http://127.0.0.1:")
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page()
        await page.goto(preview.url)
        channel = page.locator("#channel-timeline")
        await expect(channel).to_contain_text("The practice table")
        await expect(page.locator("#viewer-picker option")).to_have_count(3)

        for label in ("Roll a character", "Business · 9+ · 28%", "Survive", "Try for commission"):
            await channel.get_by_role("button", name=label).click()
        await expect(channel).to_contain_text("Stay for another term, or leave?")
        await expect(channel).to_contain_text("Survival: Unhurt")
        await browser.close()
    assert not dice.faces
