"""/campaign: setting up, house rules, and taking a campaign in or out."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.cards import campaigns as cards
from cogs.cards.card import notice
from cogs.cards.controls import Click
from cogs.cards.markup import linked
from cogs.cards.new_campaign import comparison_card, ruleset_card
from cogs.cards.shared import deleted_card
from cogs.runtime import access, jobs, uploads
from cogs.runtime.context import CommandContext
from cogs.runtime.options import Text, suggesting
from cogs.runtime.routing import handles, with_context
from data.actions import board, campaigns, deleting, house_rules, new_campaign
from data.actions.campaigns import Overview
from data.actions.settings import configure, configure_as_asked
from data.exchange import importing, limits, spool, unpacking
from data.rules import house_file, rulesets
from engine.core.rules import MONTHS_A_YEAR, Pace
from engine.errors import Refusal
from engine.words.matching import Names

_rulesets = suggesting(lambda _, typed: Names.of("ruleset", rulesets.rulesets()).suggest(typed))


def _require_people(member: discord.User | None, role: discord.Role | None) -> None:
    if role and role.is_default():
        raise Refusal(
            "Referees see every secret roll and note, so @everyone cannot be one. "
            "Make a role for those who should be, and name that."
        )
    if (member and member.bot) or (role and role.is_bot_managed()):
        raise Refusal("A bot cannot referee. Name a member, or a role that members have.")


@app_commands.guild_only()
class Campaigns(commands.GroupCog, name="campaign", description="Set up and look after a campaign"):
    @app_commands.command()
    @app_commands.autocomplete(ruleset=_rulesets)
    @with_context
    async def new(self, ctx: CommandContext, name: Text, ruleset: Text | None = None) -> None:
        """Referee: make a campaign for this channel or thread

        Args:
            name: What to call it
            ruleset: The rules that it plays. Leave it out to compare them, and to choose options
        """
        if ruleset is not None:
            await ctx.show(cards.overview_card(await ctx.change(campaigns.new, name, ruleset)))
            return
        asked = await ctx.change(new_campaign.begin, name)
        await asyncio.to_thread(new_campaign.games)  # So that the card finds them loaded.
        await ctx.show(comparison_card(asked))

    @app_commands.command()
    @with_context
    async def show(self, ctx: CommandContext) -> None:
        """Show this channel's campaign: its rules, date, referees and options"""
        await ctx.show(cards.overview_card(await ctx.read(campaigns.overview), access.lacks(ctx)))

    @app_commands.command()
    @app_commands.autocomplete(name=suggesting(lambda tx, typed: campaigns.names(tx).suggest(typed)))
    @with_context
    async def use(self, ctx: CommandContext, name: Text | None = None, default: bool = False) -> None:
        """Referee: play a campaign in this channel, or make it the whole server's default

        Args:
            name: The campaign, if not the one in force here
            default: Use it in every channel that has no campaign of its own
        """
        await ctx.show(cards.overview_card(await ctx.change(campaigns.use, name, default)))

    @app_commands.command()
    @with_context
    async def referee(
        self,
        ctx: CommandContext,
        member: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        """Referee: name a member or a role as a referee of this campaign

        Args:
            member: The member to name
            role: The role to name
            remove: Take them off the list instead
        """
        if not remove:
            _require_people(member, role)
        overview = await ctx.change(
            campaigns.set_referee, member.id if member else None, role.id if role else None, remove
        )
        await ctx.show(cards.overview_card(overview))

    @app_commands.command()
    @with_context
    async def settings(
        self, ctx: CommandContext, lose_skill_on_2: bool | None = None, two_skills_on_12: bool | None = None,
        window: app_commands.Range[int, 1, MONTHS_A_YEAR] | None = None, every_character: bool | None = None,
        aging: bool | None = None, injury: bool | None = None, assign_scores: bool | None = None,
        events: bool | None = None, pace: Pace | None = None, date: Text | None = None, name: Text | None = None,
    ) -> None:  # fmt: skip
        """Referee: change the optional rules, the date or the name

        Args:
            lose_skill_on_2: A 2 on the monthly attempt loses a level of a random skill
            two_skills_on_12: A 12 on the monthly attempt gains twice
            window: For how many months a service stays open: 1 is that month alone, 13 a year
            every_character: Give each character a monthly check, not each player
            aging: Make aging throws when birthdays call for them
            injury: Where a failed survival throw would kill, it injures and discharges instead
            assign_scores: In cepheus, players put their rolled scores on the attributes that they like
            events: In professions, each term brings an event, with a hook for the player
            pace: How often the monthly check pays: published (3.5% a month), steady (11.6%) or quick (30.1%)
            date: The game's date, written as /campaign show writes it
            name: A new name for the campaign
        """
        given = {
            "lose_skill_on_2": lose_skill_on_2, "two_skills_on_12": two_skills_on_12, "window": window,
            "every_character": every_character, "aging": aging, "injury": injury, "assign_scores": assign_scores,
            "events": events, "pace": pace,
        }  # fmt: skip
        changes = {key: value for key, value in given.items() if value is not None}
        result = await ctx.change(configure, changes, date, name)
        await ctx.show(cards.overview_card(result) if isinstance(result, Overview) else cards.drop_months_card(result))

    @app_commands.command()
    @with_context
    async def rules(self, ctx: CommandContext, file: discord.Attachment | None = None) -> None:
        """Referee: download the rules in force, or upload house rules

        Args:
            file: A TOML file of house rules. You see what it changes before confirming
        """
        campaign = await ctx.read(house_rules.campaign_to_change)
        if file:
            text = await uploads.read_text(ctx, file, house_file.SIZE_LIMIT)
            change = await ctx.work(partial(house_rules.compare, campaign, text))
            await asyncio.to_thread(rulesets.load, campaign.ruleset, text)  # So that the writer finds it loaded.
            await ctx.show(cards.rules_change_card(await ctx.change_in_pieces(house_rules.propose, change)))
            return
        whole = await ctx.work(partial(house_rules.whole_pack, campaign))
        caption = cards.whole_pack_caption(whole, campaign)
        card = uploads.file_card(ctx, caption, f"{campaign.ruleset}.toml", whole.text.encode())
        if campaign.house_rules:
            card.files["house-rules.toml"] = campaign.house_rules.encode()
        await ctx.show(card)

    @app_commands.command()
    @with_context
    async def export(self, ctx: CommandContext) -> None:
        """Referee: download the whole campaign, to keep or to move to another server"""
        await export(ctx)

    @app_commands.command(name="import")
    @with_context
    async def import_(self, ctx: CommandContext, file: discord.Attachment, name: Text | None = None) -> None:
        """Referee: make a new campaign in this channel from an export

        Args:
            file: The .json.gz file from /campaign export
            name: A name for it, if not the one that it had
        """
        await ctx.read(campaigns.require_room)
        with spool.beside(ctx.bot.runner.connections.path, ctx.interaction.id) as spooled:
            await asyncio.to_thread(spooled.write_upload, await uploads.read(ctx, file, limits.PACKED_LIMIT))
            unpacked = await ctx.work(partial(unpacking.unpack_spooled, spooled))
            overview = await importing.import_campaign(ctx.bot.runner, ctx.caller, unpacked, name)
        ctx.changed, ctx.campaign_id = True, overview.campaign.id
        await ctx.show(cards.overview_card(overview))
        if overview.month_is_open and (open_month := await ctx.read(board.status)).closes_at:
            await ctx.post(open_month)

    @app_commands.command()
    @with_context
    async def delete(self, ctx: CommandContext) -> None:
        """Referee: delete this channel's campaign, after asking and offering the export"""
        await ctx.show(cards.delete_card(await ctx.read(deleting.to_delete)))


@handles(Click.SET_DATE)
async def set_date_as_asked(ctx: CommandContext, question_id: int) -> None:
    result = await ctx.change(configure_as_asked, question_id)
    if isinstance(result, Overview):
        await ctx.show(notice("The date is set."), cards.overview_card(result), replace=True)
    else:
        await ctx.show(cards.drop_months_card(result), replace=True)


@handles(Click.PICK_RULESET)
async def pick_ruleset(ctx: CommandContext, question_id: int, bits: int = new_campaign.USUAL_BITS) -> None:
    asked = await ctx.read(new_campaign.resume, question_id)
    await ctx.show(ruleset_card(asked, new_campaign.game_for(ctx.picked[0]), bits), replace=True)


@handles(Click.PICK_OPTIONS)
async def pick_options(
    ctx: CommandContext, question_id: int, ruleset_key: int, bits: int = new_campaign.USUAL_BITS
) -> None:
    asked, game = await ctx.read(new_campaign.resume, question_id), new_campaign.game_for(ruleset_key)
    await ctx.show(ruleset_card(asked, game, new_campaign.ticking(game, bits, ctx.picked)), replace=True)


@handles(Click.MAKE_CAMPAIGN)
async def make_campaign(ctx: CommandContext, question_id: int, ruleset_key: int, bits: int) -> None:
    overview = await ctx.change(new_campaign.finish, question_id, ruleset_key, bits)
    await ctx.show(notice("The campaign is made."), cards.overview_card(overview), replace=True)


@handles(Click.EXPORT)
async def export(ctx: CommandContext) -> None:
    await ctx.read(lambda tx: tx.require_referee("export the campaign"))
    name, content = await ctx.long_read(partial(jobs.campaign, limit=ctx.upload_limit))
    caption = linked("The whole campaign, secret rolls included. /campaign import takes it as it is.")
    await ctx.show(uploads.file_card(ctx, caption, uploads.file_name(name, "json.gz"), content))


@handles(Click.DELETE)
async def delete(ctx: CommandContext, stamp: int = 0) -> None:
    campaign, posted = await ctx.change(deleting.take_out_of_reach, stamp)
    public = cards.who_deleted_card(campaign, ctx.caller.user_id)
    try:
        await ctx.show(notice("Deleted."), public, replace=True)
        for card in posted:
            await ctx.bot.live.edit(ctx.caller.guild_id, card, deleted_card())
    finally:
        await ctx.bot.housekeeping.erase(campaign.id)


@handles(Click.APPLY_RULES)
async def apply_rules(ctx: CommandContext, question_id: int) -> None:
    public = cards.rules_changed_card(await ctx.change_in_pieces(house_rules.apply, question_id))
    await ctx.show(notice("The house rules are in force."), public, replace=True)
