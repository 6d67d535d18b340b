"""A server in SimCord with the real bot in it, as players see it."""

import csv
import io
import json
import re
from itertools import takewhile

import discord
from simcord.results import ResponseMessage

from bot import create_bot
from data.models import Caller
from data.rules import rulesets
from engine.dice.rolls import seeded_die
from tests.loopback.payloads import walk
from tests.support import ScriptedDice, two_dice


class Message:
    """A message as it stands now, however often it has been edited."""

    def __init__(self, env, channel_id, message_id):
        self.env, self.channel_id, self.id = env, channel_id, message_id

    @property
    def _stored(self):
        return self.env.backend.get_message(self.channel_id, self.id)

    @property
    def handle(self):
        return ResponseMessage(self.env, self._stored)

    @property
    def parts(self):
        """Every component, however deep. They are read in place, since the handle copies them all each time."""
        return list(walk(self._stored.components))

    @property
    def private(self):
        return self.handle.ephemeral

    def _of_type(self, kind):
        return [part for part in self.parts if part["type"] == kind]

    @property
    def markdown(self):
        return self.handle.content or "\n".join(part["content"] for part in self._of_type(10))

    @property
    def text(self):
        """What a reader sees: no formatting marks and no escapes."""
        marks = r"\\(.)|<(/[a-z ]+):\d+>|\*\*|~~|`|^-# |^### |\u200b"
        hyphenated = self.markdown.replace("\N{NON-BREAKING HYPHEN}", "-")
        return re.sub(marks, lambda m: m[1] or m[2] or "", hyphenated, flags=re.MULTILINE)

    @property
    def buttons(self):
        return {part["label"]: part["custom_id"] for part in self._of_type(2)}

    @property
    def menus(self):
        return self._of_type(3)

    @property
    def options(self):
        return [option["label"] for menu in self.menus for option in menu["options"]]

    @property
    def is_public_card(self):
        return not (self.private or self.handle.content)

    @property
    def is_shared(self):
        return any(custom_id.startswith(("check:", "request:")) for custom_id in self.buttons.values())

    async def files(self):
        return {attachment.filename: await attachment.read() for attachment in self.handle.attachments}


def posts_since(env, interaction):
    """What the bot has posted in the interaction's channel in its own name."""
    in_channel = env.backend.messages.get(interaction.channel_id, {}).values()
    later = takewhile(lambda message: message.id > interaction.id, reversed(in_channel))
    return [post for post in later if post.author_id == env.backend.bot_user.id and not post.interaction_metadata]


class Reply:
    """Everything that one interaction put on the screen."""

    def __init__(self, env, result, clicked=None):
        assert result.acknowledged, "the interaction was never answered"
        self.result = result
        sent = [message for message in (result.response, *result.followups) if message]
        if clicked and len(sent) > 1 and sent[0].id == clicked.id and clicked.is_shared:
            del sent[0]  # A board or a request is redrawn first, and the answer follows.
        posts = posts_since(env, result._interaction)
        if posts and result.deferred and sent[0].id < result._interaction.id:
            del sent[0]  # The private message that was clicked stays as it was.
        in_order = sorted([*sent, *posts], key=lambda message: message.id)
        self.messages = [Message(env, message.channel_id, message.id) for message in in_order]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def private(self):
        return all(message.private for message in self.messages)

    @property
    def card(self):
        """The last message that can be acted on, or else the last."""
        return next((m for m in reversed(self.messages) if m.buttons or m.menus), self.messages[-1])

    async def file(self):
        contents = [content for message in self.messages for content in (await message.files()).values()]
        assert len(contents) == 1, self.text
        return contents[0]


class Member:
    def __init__(self, table, actor):
        self.table, self.actor, self.id = table, actor, actor.id

    async def _act(self, action, dice, clicked=None):
        table = self.table
        table.dice.queue(*dice)
        reply = Reply(table.env, await action, clicked)
        assert not table.dice.faces, f"dice left over: {list(table.dice.faces)}; the reply was: {reply.text}"
        return reply

    async def slash(self, command, /, *, dice=(), channel=None, **options):
        """Use a command. Exactly the given dice must be drawn, unless the table rolls freely."""
        return await self._act(self.actor.slash(channel or self.table.channel, command, **options), dice)

    async def choose(self, choice, *dice):
        """Answer the waiting decision by typing it."""
        return await self.slash("next", choice=choice, dice=dice)

    async def click(self, shown, label, *, dice=()):
        """Press the button whose label starts with these words."""
        card = getattr(shown, "card", shown)
        found = [custom_id for text, custom_id in card.buttons.items() if text.startswith(label)]
        assert found, f"no button “{label}” among {list(card.buttons)} under: {card.text}"
        return await self._act(self.actor.click(card.handle, custom_id=found[0]), dice, card)

    async def press(self, card, custom_id, *, dice=()):
        """Press a button as it once was, as someone does whose screen has not caught up."""
        control = {"type": 1, "components": [{"type": 2, "style": 1, "label": "As it was", "custom_id": custom_id}]}
        stored = self.table.env.backend.get_message(card.channel_id, card.id)
        shown = stored.components
        stored.components = as_it_was = [control]
        reply = await self._act(self.actor.click(card.handle, custom_id=custom_id), dice)
        if stored.components is as_it_was:
            stored.components = shown
        return reply

    async def pick(self, shown, *labels, menu=None, dice=()):
        """Choose these options from the menu that has them, or from the one with that placeholder."""
        card = getattr(shown, "card", shown)
        for select in card.menus:
            values = {option["label"]: option["value"] for option in select["options"]}
            if menu in (None, select["placeholder"]) and values.keys() >= set(labels):
                picked = [values[label] for label in labels]
                return await self._act(self.actor.select(card.handle, picked, custom_id=select["custom_id"]), dice)
        raise AssertionError(f"no menu has {labels} among {card.options}")

    async def submit(self, shown, text=None, **boxes):
        return await self._act(self.actor.submit_modal(shown.result, boxes or {"text": text}), ())

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.table.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 for choice in choices)
        return [choice["name"] for choice in choices]

    async def sheet(self, character=None):
        named = {"character": character} if character else {}
        return json.loads(await (await self.slash("sheet", format="json", **named)).file())

    async def refused(self, command, /, **options):
        """The words of a refusal, which has to be private and to leave the campaign as it was."""
        before = await self.table.contents()
        reply = await self.slash(command, **options)
        assert reply.private, reply.text
        assert await self.table.contents() == before
        return reply.text

    async def be_forgotten(self):
        reply = await self.click(await self.slash("privacy forget"), "Forget me")
        assert "You are forgotten" in reply.text
        return reply

    async def ledger(self, who):
        """The balance, once it is seen to be the sum of the ledger's file."""
        shown = await self.slash("money ledger", who=who)
        figure = re.search(r"(-?)[^\d\s-]*([\d,]+)$", shown.text.splitlines()[0])
        balance = int(figure[1] + figure[2].replace(",", ""))
        if "Export as CSV" in shown.card.buttons:
            shown = await self.click(shown, "Export as CSV")
        files = (await shown.messages[-1].files()).values()
        rows = [row for file in files for row in csv.DictReader(io.StringIO(file.decode("utf-8-sig")))]
        assert sum(int(row["amount"]) for row in rows) == balance
        return balance

    async def bring(self, name, **fields):
        """Have a finished character in play, by import, without any dice."""
        file = ("sheet.json", Table.sheet_file(await self.table.ruleset(), name, **fields))
        preview = await self.slash("character import", file=file)
        saved = await self.click(preview, "Save")
        if "Approve" in saved.card.buttons:
            await self.table.referee.click(saved, "Approve")


def _rows(db):
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'interactions'").fetchall()
    return [f"{table} {row}" for (table,) in tables for row in db.execute(f"SELECT * FROM {table}")]


class Table:
    """One server with a channel, a referee and three players."""

    def __init__(self, env, database, dice: ScriptedDice):
        self.env, self.database, self.dice = env, database, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.referee = self.join("referee", roles=[managers])
        self.alice, self.bob, self.cara = map(self.join, ("alice", "bob", "cara"))

    def join(self, name, **options):
        return Member(self, self.guild.add_member(self.env.create_user(name), **options))

    @staticmethod
    def sheet_file(ruleset, name, **fields):
        attributes = {name: min(7, rule.max) for name, rule in rulesets.load(ruleset).pack.attributes.items()}
        sheet = {"format": 1, "ruleset": ruleset, "name": name, "status": "in_play", "age": 22} | fields
        return json.dumps(sheet | {"attributes": attributes | fields.get("attributes", {})}).encode()

    def another_server(self):
        return Table(self.env, self.database, self.dice)

    async def contents(self):
        """All that is stored, but for which interactions have been seen."""
        await self.env.bot.runner.save_links()
        return await self.env.bot.runner.connections.read(_rows)

    async def ruleset(self):
        here = Caller(0, 0, self.guild.id, self.channel.id)
        return await self.env.bot.runner.read(here, None, lambda tx: tx.campaign.ruleset)

    def roll_freely(self, seed=1):
        self.dice.fallback = seeded_die(seed)

    async def play(self, ruleset):
        await self.referee.slash("campaign new", name=f"A {ruleset} game", ruleset=ruleset)

    async def adopt(self, house_rules):
        preview = await self.referee.slash("campaign rules", file=("house.toml", house_rules.encode()))
        return await self.referee.click(preview, "Confirm")

    async def edit(self, character, field, value):
        return await self.referee.slash(
            "referee edit", character=character, field=field, value=value, reason="a ruling"
        )

    async def undo(self, character):
        return await self.referee.slash("referee undo", character=character, reason="a slip")

    async def balances(self, *names):
        return [await self.referee.ledger(name) for name in names]

    async def keep_npc(self, ruleset, name, **fields):
        """A hidden non-player character, by import."""
        file = ("npc.json", self.sheet_file(ruleset, name, **fields))
        await self.referee.click(await self.referee.slash("character import", file=file), "Keep")

    async def date(self):
        return (await self.bob.slash("time")).text.split()[1]

    async def close_month(self):
        """Close the open month, letting any checks lapse."""
        shown = await self.referee.slash("month close")
        return await self.referee.click(shown, "Close anyway") if "Close anyway" in shown.card.buttons else shown

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(create_bot(self.database, roll_die=self.dice))

    def text_seen_by(self, member):
        return "\n".join(message.text for message in self.seen_by(member))

    def seen_by(self, member):
        """Every message in the channel that this member can see."""
        sent = self.env.backend.messages.get(self.channel.id, {})
        return [Message(self.env, self.channel.id, key) for key in sorted(sent) if sent[key].visible_to(member.id)]


AVERAGE = two_dice(7, 7, 7, 7, 7, 7)
"""Dice for six attributes that earn no modifier in `professions`."""
