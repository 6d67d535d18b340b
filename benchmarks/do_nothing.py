"""The floor: a bot with Lifepath's library, intents and caches, whose commands only reply."""

import os

import discord
from discord.ext import commands

bot = commands.AutoShardedBot(
    commands.when_mentioned,
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    max_messages=None,
)


@bot.tree.command()
async def roll(interaction: discord.Interaction, expression: str):
    await interaction.response.send_message(expression)


@bot.tree.command(name="help")
async def help_(interaction: discord.Interaction):
    await interaction.response.send_message("Nothing to tell.")


if __name__ == "__main__":
    bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
