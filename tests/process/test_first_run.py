"""A host's first start: the token asked for at a terminal, a .env file, and the portal's settings."""

import asyncio
import os
import stat

import pytest

from tests.loopback import payloads, server
from tests.loopback.member import Member
from tests.loopback.payloads import GUILD_INSTALL, USER_INSTALL
from tests.loopback.process import ROOT, Bot
from tests.process.scenes import until

termios = pytest.importorskip("termios")
CLIENT_SECRET = "a-Client_Secret-of-32-characters"
ANYWHERE = {"roll", "odds", "help", "privacy"}


class Terminal:
    """A pseudo-terminal, and everything that it has shown."""

    def __init__(self):
        self._ours, self.theirs = os.openpty()
        self.screen = ""
        asyncio.get_running_loop().add_reader(self._ours, self._read)

    def _read(self):
        self.screen += os.read(self._ours, 4096).decode()

    async def shows(self, words):
        await until(lambda: words in self.screen)

    def type(self, line):
        os.write(self._ours, f"{line}\n".encode())

    async def paste_unseen(self, line):
        await until(lambda: not termios.tcgetattr(self._ours)[3] & termios.ECHO)
        self.type(line)

    def close(self):
        asyncio.get_running_loop().remove_reader(self._ours)
        os.close(self._ours)
        os.close(self.theirs)


@pytest.fixture
async def terminal():
    opened = Terminal()
    yield opened
    opened.close()


@pytest.fixture
async def bot(database):
    """Not yet started, and with no token."""
    async with server.serving() as discord, Bot(discord, database, token="") as made:
        yield made


def token_file(bot):
    return bot.home / ".config" / "lifepath" / "token.env"


async def test_the_first_run_asks_checks_and_remembers(bot, terminal):
    await bot.spawn(terminal.theirs)
    await terminal.shows("https://discord.com/developers/applications")
    await terminal.paste_unseen(CLIENT_SECRET)
    await terminal.shows("looks like the Client Secret")
    await terminal.paste_unseen("not.the.one")
    await terminal.shows("use the new one")
    await terminal.paste_unseen(f" {server.TOKEN} ")
    await terminal.shows("Remember it")
    assert not token_file(bot).exists()
    terminal.type("")
    await terminal.shows(f"\nInvite link: https://discord.com/oauth2/authorize?client_id={payloads.APPLICATION_ID}")
    await until(bot.discord.connected.is_set)
    assert "`#1`" in (await Member(bot.discord).slash("roll", expression="2D")).text
    assert await bot.stop() == 0
    assert server.TOKEN not in terminal.screen
    assert CLIENT_SECRET not in terminal.screen
    assert stat.S_IMODE(token_file(bot).stat().st_mode) == 0o600

    await bot.start()
    assert bot.discord.logins == 2, "the second time it needs no terminal"


async def test_a_token_since_reset_is_asked_for_again_and_need_not_be_kept(bot, terminal):
    token_file(bot).parent.mkdir(parents=True)
    token_file(bot).write_text("DISCORD_TOKEN=since.been.reset\n")
    await bot.spawn(terminal.theirs)
    await terminal.shows("no longer takes the token")
    await terminal.paste_unseen(server.TOKEN)
    await terminal.shows("Remember it")
    terminal.type("n")
    await until(bot.discord.connected.is_set)
    assert server.TOKEN not in token_file(bot).read_text()


async def test_a_bot_panel_runs_the_script_with_a_file_saved_by_notepad(bot):
    lines = [
        f"DISCORD_TOKEN = {server.TOKEN}",
        "LIFEPATH_DATABASE=campaigns/ours.db",
        "LIFEPATH_CONTACT=host@example.org",
        "LIFEPATH_POLICY=https://example.org/@our_policy",
    ]
    (bot.home / ".env.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    bot.program, bot.environment = (ROOT / "bot.py",), {"LIFEPATH_DATABASE": ""}
    await bot.start()
    assert (bot.home / "campaigns" / "ours.db").exists()
    for command in ("help", "privacy show"):
        shown = (await Member(bot.discord).slash(command)).text
        assert "host@example.org" in shown
        assert "<https://example.org/@our_policy>" in shown


async def test_each_install_setting_works_and_says_what_the_other_would_add(bot):
    discord, bot.token, bot.forked = bot.discord, server.TOKEN, True

    async def start_with(*install_types):
        discord.install_types = set(install_types)
        await bot.start()
        await bot.stop()
        return "\n".join(bot.log), {command["name"]: command["integration_types"] for command in discord.commands}

    said, commands = await start_with(GUILD_INSTALL)
    assert "Invite link" in said
    assert "Tick User Install" in said
    assert commands["roll"] == commands["enlist"] == [GUILD_INSTALL]

    said, commands = await start_with(USER_INSTALL)
    assert "Invite link" not in said
    assert "Tick Guild Install" in said
    assert "&integration_type=1" in said
    assert commands == {name: [USER_INSTALL] for name in ANYWHERE}

    said, commands = await start_with(GUILD_INSTALL, USER_INSTALL)
    assert "Tick" not in said
    assert "Code Grant" not in said
    assert (commands["roll"], commands["enlist"]) == ([GUILD_INSTALL, USER_INSTALL], [GUILD_INSTALL])


async def test_the_portals_other_settings_are_read(bot):
    bot.token, bot.forked = server.TOKEN, True
    bot.discord.portal = {
        "privacy_policy_url": "https://example.org/portal",
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://example.org/hook",
    }
    await bot.start()
    await bot.logs("turn off Requires OAuth2 Code Grant")
    await bot.logs("clear Interactions Endpoint URL")

    member = Member(bot.discord)
    assert "/enlist" in (await member.slash("help")).text
    member.origin["authorizing_integration_owners"] = {str(USER_INSTALL): str(member.id)}
    shown = (await member.slash("help")).text
    assert "https://example.org/portal" in shown
    assert "</roll:" in shown
    assert "/enlist" not in shown, "a member's own install has no such command"
