"""Someone in one of the loopback's servers, who types commands and presses buttons."""

from benchmarks import payloads

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
SUBCOMMAND, USER, ATTACHMENT = 1, 6, 11
PLAIN_TYPES = {str: 3, int: 4, bool: 5}


class Member:
    """Each action returns its `Exchange` once the bot has first answered."""

    def __init__(self, discord, server=0, number=0, *, referee=False, channel=0):
        self.discord = discord
        self.server_id = discord.server_ids[server]
        self.id = self.server_id + 1000 + number
        self._origin = payloads.origin(self.server_id, channel, self.id, referee)

    async def begin(self, command, /, **options):
        """Send a slash command without waiting for the answer. A file is given as (name, content)."""
        return await self.discord.send(COMMAND, self._origin, self._command(command, options))

    async def slash(self, command, /, **options):
        return await (await self.begin(command, **options))

    async def autocomplete(self, command, option, typed):
        data = self._command(command, {option: typed}, focused=True)
        return await (await self.discord.send(AUTOCOMPLETE, self._origin, data))

    async def click(self, shown, control, *values):
        """Use a button or a menu on the last message of an earlier exchange."""
        data = {"component_type": control["type"], "id": control["id"], "custom_id": control["custom_id"]}
        data |= {"values": values} if values else {}
        return await (await self.discord.send(COMPONENT, self._origin, data, shown.messages[-1]))

    async def press(self, shown, label):
        return await self.click(shown, shown.button(label))

    def _command(self, command, given, **marks):
        resolved = {}
        options = [{"name": name} | self._option(value, resolved) | marks for name, value in given.items()]
        name, _, subcommand = command.partition(" ")
        if subcommand:
            options = [{"name": subcommand, "type": SUBCOMMAND, "options": options}]
        data = {"id": payloads.BOT["id"], "name": name, "type": 1, "options": options}
        return data | {"resolved": resolved} if resolved else data

    def _option(self, value, resolved):
        if isinstance(value, Member):
            details = dict(value._origin["member"])
            resolved.setdefault("users", {})[str(value.id)] = details.pop("user")
            resolved.setdefault("members", {})[str(value.id)] = details
            return {"type": USER, "value": str(value.id)}
        if isinstance(value, tuple):
            upload = self.discord.upload(*value)
            resolved["attachments"] = {upload["id"]: upload}
            return {"type": ATTACHMENT, "value": upload["id"]}
        return {"type": PLAIN_TYPES[type(value)], "value": value}
