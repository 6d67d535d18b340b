"""/referee: edits, undo, revealing secrets and asking for checks."""

from discord import app_commands
from discord.ext import commands

from cogs import boards, options
from cogs.call import Call, answered, suggesting, suggesting_with
from cogs.options import Modifier, Target, Text
from cogs.ui.careers import story_cards
from cogs.ui.markup import small
from cogs.ui.rolls import note_card, request_card, result_card
from data.actions import referee, table

_fields = suggesting_with(lambda visit, typed, filled: referee.fields(visit, filled.character, typed))


@app_commands.guild_only()
class Referee(commands.GroupCog, name="referee", description="Put things right, on record"):
    @app_commands.command()
    @app_commands.autocomplete(character=options.characters, field=_fields)
    @answered
    async def edit(self, call: Call, character: Text, field: Text, value: Text, reason: Text) -> None:
        """Referee: change anything on a sheet, on record

        Args:
            character: Whose sheet
            field: A skill, attribute, possession, Cash, Age, Status, Note... For something new: item: Name
            value: The new value, a change such as +1, or none to remove it
            reason: Why, for the record
        """
        await call.show(note_card(await call.change(referee.edit, character, field, value, reason)))
        await boards.catch_up(call)

    @app_commands.command()
    @app_commands.autocomplete(character=options.characters)
    @answered
    async def undo(self, call: Call, character: Text, reason: Text) -> None:
        """Referee: take back a character's last step. Its rolls stay on record as void

        Args:
            character: Whose step
            reason: Why, for the record
        """
        entry, progress = await call.change(referee.undo, character, reason)
        await call.show(note_card(entry), *(story_cards(progress) if progress.prompt else ()))
        await boards.catch_up(call)

    @app_commands.command()
    @answered
    async def reveal(self, call: Call, number: app_commands.Range[int, 1]) -> None:
        """Referee: make a secret roll public

        Args:
            number: The roll's number, without the #
        """
        card = result_card([await call.change(referee.reveal, number)])
        card.body.append(small("A secret roll, now revealed by a referee."))
        await call.show(card)

    @app_commands.command()
    @app_commands.autocomplete(skill=suggesting(table.skills))
    @answered
    async def request(self, call: Call, skill: Text, target: Target | None = None, modifier: Modifier = 0) -> None:
        """Referee: post a button with which each player makes one skill check

        Args:
            skill: The skill to check
            target: The number to meet, if not the usual one
            modifier: Added to everyone's dice
        """
        await call.show(request_card(await call.change(table.request, skill, target, modifier)))
