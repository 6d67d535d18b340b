"""What follows /character import: the paste form, the preview, the form that corrects it, and the approval."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import discord

from cogs.cards import imports as cards
from cogs.cards.card import Card, Colour, explanation, notice, pings
from cogs.cards.controls import Click
from cogs.cards.markup import linked
from cogs.cards.npcs import kept_card
from cogs.cards.sheets import sheet_card
from cogs.runtime import jobs, uploads
from cogs.runtime.context import CommandContext
from cogs.runtime.routing import handles
from data.actions import imports, sheets
from engine.errors import Refusal
from engine.text.statblock import FORM, Box, Incomplete, NotEligible, Reading
from engine.text.statblock.form import BOX_LIMIT

T = TypeVar("T")

PASTE_BOX = Box("text", "Paste the character", "In any layout. On paper or in a PDF? Send this empty to get a form.")
FILE_LIMIT = 10 * 2**20
QUICK_READ = 600
"""Text this short is read sooner than a worker could be started."""


def _form(title: str, custom_id: str, boxes: Sequence[Box], values: Mapping[str, str]) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title, custom_id=custom_id, timeout=None)
    for box in boxes:
        text = discord.ui.TextInput[discord.ui.Modal](
            custom_id=box.id,
            style=discord.TextStyle.paragraph if box.multiline else discord.TextStyle.short,
            default=values.get(box.id) or None,
            required=False,
            max_length=BOX_LIMIT,
        )
        form.add_item(discord.ui.Label(text=box.label, description=box.description, component=text))
    form.stop()  # Its answer is routed by custom id, like a click, so it outlives a restart.
    return form


async def ask_for_paste(ctx: CommandContext) -> None:
    await ctx.sender.send_form(_form("Import a character", Click.PASTE.of(0), [PASTE_BOX], {}))


async def preview_file(ctx: CommandContext, file: discord.Attachment) -> None:
    try:
        text = await uploads.read_text(ctx, file, FILE_LIMIT)
    except Refusal as refusal:
        await ctx.show(cards.unreadable_card(str(refusal)))
    else:
        await preview_text(ctx, text)


async def _read(ctx: CommandContext, job: Callable[[], T], size: int) -> T:
    return job() if size <= QUICK_READ else await ctx.work(job)


async def preview_text(ctx: CommandContext, text: str) -> None:
    job = partial(jobs.read, await ctx.read(lambda tx: tx.rules), text)
    try:
        readings = await _read(ctx, job, len(text))
    except Incomplete as incomplete:
        offer = await ctx.change(imports.hold_unfinished, incomplete.reading, incomplete.values)
        await ctx.show(cards.unfinished_card(offer, str(incomplete)))
    except NotEligible:
        raise
    except Refusal as refusal:
        await ctx.show(cards.unreadable_card(str(refusal)))
    else:
        offers = await ctx.change(imports.hold_readings, readings)
        await ctx.show(cards.preview_card(offers[0]) if len(offers) == 1 else cards.readings_card(offers))


@handles(Click.CORRECT)
async def open_form(ctx: CommandContext, draft_id: int = 0) -> None:
    offer = await ctx.read(imports.to_correct, draft_id)
    title = "Correct the character" if draft_id else "Type in a character"
    await ctx.sender.send_form(_form(title, Click.CORRECTED.of(offer.campaign_id, draft_id), FORM, offer.content.typed))


@handles(Click.CORRECTED)
async def read_form(ctx: CommandContext, draft_id: int) -> None:
    earlier, typed = (await ctx.read(imports.to_correct, draft_id)).content, ctx.typed
    job = partial(jobs.read_form, await ctx.read(lambda tx: tx.rules), typed, earlier.character)
    try:
        reading = await _read(ctx, job, sum(map(len, typed.values())))
    except Refusal as refusal:
        so_far = Reading(earlier.character, left_out=earlier.left_out)
        card = cards.unfinished_card(await ctx.change(imports.hold_unfinished, so_far, typed), str(refusal))
    else:
        card = cards.preview_card(await ctx.change(imports.correct, draft_id, reading))
    await ctx.show(card, replace=ctx.interaction.message is not None)


@handles(Click.PICK_SKILL)
async def pick_skill(ctx: CommandContext, draft_id: int, _menu: int) -> None:
    offer = await ctx.read(imports.own, draft_id, imports.PREVIEW)
    await ctx.show(cards.skill_card(offer, ctx.picked[0]), replace=True)


@handles(Click.TREAT_SKILL)
async def treat_skill(ctx: CommandContext, draft_id: int, index: int, _menu: int) -> None:
    offer = await ctx.change(imports.treat_skill, draft_id, index, ctx.picked[0])
    await ctx.show(cards.preview_card(offer), replace=True)


@handles(Click.PASTE)
async def paste(ctx: CommandContext) -> None:
    if ctx.typed["text"].strip():
        await preview_text(ctx, ctx.typed["text"])
    else:
        await ctx.show(cards.unreadable_card("Nothing was pasted. The form has a box for each part of a sheet."))


@handles(Click.PREVIEW)
async def preview(ctx: CommandContext, draft_id: int = 0) -> None:
    """From the menu of readings, or on coming back from a skill."""
    offer = await ctx.read(imports.own, draft_id or ctx.picked[0], imports.PREVIEW)
    await ctx.show(cards.preview_card(offer), replace=bool(draft_id))


@handles(Click.SAVE_IMPORT)
async def save(ctx: CommandContext, draft_id: int) -> None:
    offer, stored = await ctx.change(imports.save, draft_id)
    if stored:
        await ctx.show(
            explanation(f"Saved. {offer.renaming}".strip()), sheet_card(await ctx.read(sheets.of, stored)), replace=True
        )
    else:
        await ctx.show(notice("Saved. It now waits for a referee's approval."), replace=True)
        await ctx.post(offer)


@handles(Click.KEEP_IMPORT)
async def keep(ctx: CommandContext, draft_id: int) -> None:
    await ctx.show(kept_card(await ctx.change(imports.keep_import_as_npc, draft_id)), replace=True)


@handles(Click.DECIDE_IMPORT)
async def decide(ctx: CommandContext, draft_id: int, verdict: int) -> None:
    if verdict == cards.REVIEW:
        await ctx.post(await ctx.read(imports.held, draft_id, imports.APPROVAL))
    else:
        offer = await ctx.change(imports.decide, draft_id, verdict == cards.APPROVE)
        await ctx.redraw_clicked_or_post(offer)
        if offer.purpose == imports.REJECTED:
            # An edit notifies nobody, and the card may be far up the channel by now.
            await ctx.show(*pings([offer.user_id], f"A referee turned down your import of {offer.character.name}."))
        if offer.renaming:
            await ctx.show(Card([], [linked(offer.renaming)], colour=Colour.QUIET))
