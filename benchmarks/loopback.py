"""A small Discord, REST and gateway, on 127.0.0.1. It has no TLS, compression, rate limits or network delay."""

import asyncio
import time
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import orjson
from aiohttp import WSMsgType, web

from benchmarks import payloads
from benchmarks.exchange import Exchange

HOST = "127.0.0.1"
TOKEN = "loopback.only.not-a-real-token"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
SEND, THINK, HOLD, UPDATE = 4, 5, 6, 7


def _json(value, status=200):
    # discord.py wants exactly this content type, without a charset.
    return web.Response(body=orjson.dumps(value), status=status, content_type="application/json")


async def _body(request):
    """A request's JSON and its files."""
    if request.content_type == "application/json":
        return orjson.loads(await request.read()), {}
    parts = {part.filename: bytes(await part.read()) async for part in await request.multipart()}
    return orjson.loads(parts.pop(None)), parts


class Discord:
    def __init__(self, servers):
        self.server_ids = [payloads.guild_id(index) for index in range(servers)]
        self.port = 0
        self.commands = []
        self.syncs = self.logins = 0
        self.connected = asyncio.Event()
        self.board_edited_at = 0.0
        self._exchanges = WeakValueDictionary()
        self._uploads = {}
        self._socket = self._transport = None
        self._sequence = 0
        self._resumable = True

    def application(self):
        api, commands = "/api/v10", f"/api/v10/applications/{payloads.APPLICATION_ID}/commands"
        webhook = f"{api}/webhooks/{payloads.APPLICATION_ID}/{{token}}"
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([
            web.post(f"{api}/interactions/{{id}}/{{token}}/callback", self._callback),
            web.post(webhook, self._follow_up),
            web.patch(f"{webhook}/messages/@original", self._edit_original),
            web.patch(f"{api}/channels/{{channel}}/messages/{{id}}", self._edit_in_channel),
            web.get(f"{api}/users/@me", self._authorised(lambda: payloads.BOT)),
            web.get(f"{api}/oauth2/applications/@me", self._authorised(lambda: payloads.APPLICATION)),
            web.get(f"{api}/gateway/bot", self._authorised(self._gateway_details)),
            web.get(commands, self._authorised(lambda: self.commands)),
            web.put(commands, self._sync),
            web.get("/attachments/{name}", self._download),
            web.get("/", self._gateway),
        ])  # fmt: skip
        return app

    # What a test or a benchmark does

    async def send(self, kind, origin, data, message=None):
        """Deliver an interaction. Await the result to wait for the bot's answer."""
        number = payloads.snowflake()
        token = f"aW50ZXJhY3Rpb24{number}".ljust(210, "x")
        interaction = origin | {"id": str(number), "type": kind, "token": token, "data": data}
        exchange = self._exchanges[token] = Exchange(interaction | {"message": message} if message else interaction)
        await self.deliver(exchange)
        return exchange

    async def deliver(self, exchange):
        await self.dispatch("INTERACTION_CREATE", exchange.interaction)

    async def dispatch(self, event, data):
        self._sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        await self._socket.send_frame(frame, WSMsgType.TEXT)

    def upload(self, name, content):
        self._uploads[name] = content
        return payloads.attachment(name, len(content), f"http://{HOST}:{self.port}/attachments/{name}")

    def drop(self, resumable=True):
        """Cut the gateway without a word, as a failing network does."""
        self.connected.clear()
        self._resumable = resumable
        self._transport.abort()

    async def close_gateway(self, code):
        await self._socket.close(code=code)

    # The gateway

    def _gateway_details(self):
        limit = {"total": 1000, "remaining": 1000 - self.logins, "reset_after": 0, "max_concurrency": 1}
        return {"url": f"ws://{HOST}:{self.port}/", "shards": 1, "session_start_limit": limit}

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse(compress=False)
        self._transport = request.transport
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type == WSMsgType.TEXT else None
            if operation == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif operation == IDENTIFY:
                await self._identify()
            elif operation == RESUME and self._resumable:
                await self.dispatch("RESUMED", {})
                self.connected.set()
            elif operation == RESUME:
                await socket.send_json({"op": INVALID_SESSION, "d": False})
        return socket

    async def _identify(self):
        self.logins += 1
        self._sequence = 0
        await self.dispatch("READY", {
            "v": 10, "user": payloads.BOT, "session_id": f"{self.logins:032x}", "shard": [0, 1],
            "resume_gateway_url": self._gateway_details()["url"], "application": {"id": payloads.BOT["id"], "flags": 0},
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in self.server_ids],
        })  # fmt: skip
        for server_id in self.server_ids:
            await self.dispatch("GUILD_CREATE", payloads.guild(server_id))
        self.connected.set()

    # REST

    def _authorised(self, answer):
        async def handle(request):
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            return _json(answer())

        return handle

    async def _sync(self, request):
        self.syncs += 1
        ours = {"application_id": payloads.BOT["id"], "version": "1"}
        self.commands = [command | ours | {"id": str(payloads.snowflake())} for command in await request.json()]
        return _json(self.commands)

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["name"]])

    async def _read(self, request):
        """The exchange that a request belongs to, and the request's body."""
        exchange = self._exchanges.get(request.match_info["token"])
        try:
            body, files = await _body(request)
        except ConnectionError:  # The bot was killed in the middle of it.
            raise web.HTTPBadRequest from None
        if exchange is None:  # Nobody is waiting for this any more.
            stranger = payloads.origin(self.server_ids[0], 0, 1, referee=False)
            exchange = Exchange(stranger | {"id": "1", "type": 2})
        exchange.files |= files
        return exchange, body

    @staticmethod
    def _message(exchange, body, earlier=None):
        return payloads.message(body, exchange.interaction["channel_id"], exchange.interaction, earlier)

    async def _callback(self, request):
        exchange, body = await self._read(request)
        if exchange.acknowledged:
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        exchange.acknowledged = True
        kind, data = body["type"], body.get("data") or {}
        summary = {"id": exchange.interaction["id"], "type": exchange.interaction["type"]}
        resource = {"type": kind}
        if kind in (SEND, THINK, UPDATE):
            message = self._message(exchange, data, exchange.original if kind == UPDATE else None)
            resource["message"] = exchange.original = message
            summary["response_message_id"] = message["id"]
            summary["response_message_loading"] = kind == THINK
            summary["response_message_ephemeral"] = bool(message["flags"] & payloads.EPHEMERAL)
            if kind != THINK:
                exchange.receive(message)
        elif kind != HOLD:
            exchange.receive(data=data)
        return _json({"interaction": summary, "resource": resource})

    async def _follow_up(self, request):
        exchange, body = await self._read(request)
        exchange.receive(message := self._message(exchange, body))
        return _json(message)

    async def _edit_original(self, request):
        exchange, body = await self._read(request)
        exchange.original = self._message(exchange, body, exchange.original)
        exchange.receive(exchange.original)
        return _json(exchange.original)

    async def _edit_in_channel(self, request):
        body, _ = await _body(request)
        self.board_edited_at = time.perf_counter()
        return _json(payloads.message(body, request.match_info["channel"]) | {"id": request.match_info["id"]})


@asynccontextmanager
async def serving(servers=1):
    discord = Discord(servers)
    runner = web.AppRunner(discord.application(), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        discord.port = runner.addresses[0][1]
        yield discord
    finally:
        await runner.cleanup()
