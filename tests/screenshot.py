"""Redraws the README's picture: python -m tests.screenshot. It needs Chromium on the PATH."""

import asyncio
import io
import tempfile
from functools import partialmethod
from pathlib import Path

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from bot import create_bot
from tests.cli.test_demo import CHROMIUM, OFFLINE
from tests.harness import Table
from tests.support import ScriptedDice, two_dice

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "table.png"


async def scene(table):
    await table.play("traveller")
    await table.bob.bring("Jo Harrow", career="Scouts", skills={"Pilot": 1})
    await table.cara.bring("Cy Lomax", career="Army")
    await table.referee.bring("Idris Falk", career="Navy")
    term = await table.alice.slash(
        "enlist", career="Merchants", name="Mara Voss", dice=[*two_dice(8, 7, 9, 9, 7, 8), 2, 3]
    )
    await table.alice.click(term, "Survive", dice=[5, 2, 4, 1, 2, 2])
    await table.alice.click(term, "Service Skills", dice=[2])
    board = await table.referee.slash("month open", services="Trade, Space travel")
    await table.bob.slash("advance", goal="Pilot", dice=[3, 6, 6, 6])
    await table.cara.slash("advance", dice=[2, 3])
    check = await table.bob.slash("check", skill="Pilot", modifier=-1, dice=[5, 3])
    return [[term], [board, check]]


async def main(database):
    dice = ScriptedDice()
    bot = create_bot(database, roll_die=dice)
    async with simcord.run(bot, settle_timeout=60) as env:
        table = Table(env, database, dice)
        columns = await scene(table)
        picture = Image.new("RGB", (1280, 1000), "#313338")
        bottom = 0
        async with env.preview(table.channel, viewers=[table.alice.actor], width=640, height=1000) as preview:
            for index, column in enumerate(columns):
                top = 16
                for reply in column:
                    shot = Image.open(io.BytesIO((await preview.screenshot(target=reply.card.handle)).png))
                    picture.paste(shot, (640 * index, top))
                    top += shot.height + 16
                bottom = max(bottom, top)
        picture.crop((0, 0, 1280, bottom)).save(PICTURE, optimize=True)
    await bot.close()


if __name__ == "__main__":
    # SimCord has no setting for a browser that Playwright did not download.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=CHROMIUM, args=OFFLINE)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "lifepath.db"))
