"""/referee: edits, undo, revealing secrets, asking for checks, and who plays whom."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.cards.card import notice
from cogs.cards.controls import Click
from cogs.cards.markup import small
from cogs.cards.players import assigned_card, away_card, would_show_card
from cogs.cards.requests import request_pings
from cogs.cards.rolls import result_card
from cogs.cards.undo import edited_card, undo_question, undone_cards
from cogs.months import show_reopened
from cogs.runtime import leavers, options
from cogs.runtime.context import CommandContext
from cogs.runtime.options import DieModifier, TargetNumber, Text, suggesting_with
from cogs.runtime.routing import handles, with_context
from data.actions import players, referee, requests, undo, undo_list
from data.actions.players import HandedOver
from data.actions.reopening import Reopened
from data.actions.undo import Undone
from data.scope import lookup
from engine.campaign.checks import Check
from engine.errors import Refusal

_fields = suggesting_with(lambda tx, typed, filled: referee.fields(tx, filled.character, typed))
_changes = suggesting_with(lambda tx, typed, filled: undo_list.suggest(tx, filled.character, typed))


@app_commands.guild_only()
class Referee(commands.GroupCog, name="referee", description="Put things right, on record"):
    @app_commands.command()
    @app_commands.autocomplete(character=options.holders, field=_fields)
    @with_context
    async def edit(self, ctx: CommandContext, character: Text, field: Text, value: Text, reason: Text) -> None:
        """Referee: change anything on a sheet, on record

        Args:
            character: Whose sheet
            field: A skill, attribute or possession, or Cash, Age, Status or Note. For new gear, type item: Rope
            value: The new value, a change such as +1, or none to remove it
            reason: Why, for the record
        """
        await ctx.show(edited_card(await ctx.change(referee.edit, character, field, value, reason)))

    @app_commands.command(name="undo")
    @app_commands.autocomplete(character=options.holders, change=_changes)
    @with_context
    async def undo_(
        self, ctx: CommandContext, reason: Text, character: Text | None = None, change: Text | None = None
    ) -> None:
        """Referee: take back a step, a payment or any other change. It stays on record as void

        Args:
            reason: Why, for the record
            character: The character or purse whose last change it is
            change: An earlier change, or one that is nobody's, from the list
        """
        match await ctx.change_in_pieces(undo.undo, character, change, reason):
            case Undone() as undone:
                await ctx.show(*undone_cards(undone))
            case Reopened() as reopened:
                await show_reopened(ctx, reopened)
            case asked:
                await ctx.show(undo_question(asked))

    @app_commands.command()
    @with_context
    async def reveal(self, ctx: CommandContext, number: app_commands.Range[int, 1]) -> None:
        """Referee: make a secret roll public

        Args:
            number: The roll's number, without the #
        """
        card = result_card([await ctx.change(referee.reveal, number)])
        card.body.append(small("A secret roll, now revealed by a referee."))
        await ctx.show(card)

    @app_commands.command()
    @app_commands.autocomplete(
        skill=options.skills,
        attribute=options.attributes,
        who=options.last_of_list(lookup.suggest),
        difficulty=options.difficulties,
    )
    @with_context
    async def request(
        self,
        ctx: CommandContext,
        skill: Text | None = None,
        attribute: Text | None = None,
        who: options.List | None = None,
        reason: Text | None = None,
        target: TargetNumber | None = None,
        modifier: DieModifier = 0,
        difficulty: Text | None = None,
    ) -> None:
        """Referee: ask the players for a check, with a button for each to make it

        Args:
            skill: The skill to check
            attribute: An attribute to throw alone, or to add to the skill
            who: Characters' names or players' mentions, separated by commas. Leave it out to ask everyone
            reason: What the check is for
            target: The number to meet, if not the usual one
            modifier: A bonus for everyone, or if negative a penalty, whichever way the dice go
            difficulty: A named difficulty, where the rules have them
        """
        check = Check(skill=skill, attribute=attribute, modifier=modifier, target=target, difficulty=difficulty)
        state, asked = await ctx.change(requests.make, check, who, reason)
        await ctx.post(state)
        gone = await leavers.mark_as_away(ctx, asked)
        await ctx.show(*request_pings(state.request, [user_id for user_id in asked if user_id not in gone]))

    @app_commands.command()
    @app_commands.autocomplete(character=options.characters)
    @with_context
    async def assign(
        self, ctx: CommandContext, character: Text, player: discord.User | None = None, hireling: bool | None = None
    ) -> None:
        """Referee: hand a character or a hireling to a player, or take them back

        Args:
            character: Who is handed over
            player: Who gets them. With neither this nor hireling, they become a non-player character
            hireling: A hireling gets no share. Left out, an NPC is one if the player has a character in play
        """
        if player and player.bot:
            raise Refusal("That is a bot. Name a person, or leave the player out to run the character yourself.")
        result = await ctx.change(players.assign, character, player.id if player else None, hireling)
        await ctx.show(assigned_card(result) if isinstance(result, HandedOver) else would_show_card(result))

    @app_commands.command()
    @with_context
    async def away(self, ctx: CommandContext, player: discord.User, back: bool = False) -> None:
        """Referee: mark a player as away, so that closing a month does not wait for them

        Args:
            player: Who is away
            back: They have come back
        """
        await ctx.change(players.set_away, [player.id], not back)
        await ctx.show(away_card(player.id, not back))


@handles(Click.ASSIGN)
async def assign_as_asked(ctx: CommandContext, question_id: int) -> None:
    result = await ctx.change(players.assign_as_asked, question_id)
    if isinstance(result, HandedOver):
        await ctx.show(notice("Handed over."), assigned_card(result), replace=True)
    else:
        await ctx.show(would_show_card(result), replace=True)


@handles(Click.WITHDRAW)
async def withdraw(ctx: CommandContext, request_id: int) -> None:
    await ctx.redraw_clicked_or_post(await ctx.change(requests.withdraw, request_id))


@handles(Click.UNDO)
async def undo_as_asked(ctx: CommandContext, question_id: int) -> None:
    result = await ctx.change_in_pieces(undo.undo_as_asked, question_id)
    await ctx.show(notice("Undone."), replace=True)
    if isinstance(result, Reopened):
        await show_reopened(ctx, result)
    else:
        await ctx.show(*undone_cards(result))
