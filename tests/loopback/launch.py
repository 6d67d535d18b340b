"""Run an unmodified bot against the loopback: python -m tests.loopback.launch PORT SCRIPT [ARGUMENT...]"""

import runpy
import sys

import discord
import yarl

HOST = "127.0.0.1"


def refuse_other_hosts(event, arguments):
    """An audit hook, in case discord.py has an address that `repoint` misses."""
    if event in ("socket.connect", "socket.sendto"):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host != HOST:
        raise PermissionError(f"Only {HOST} may be reached from here, not {host}.")


def repoint(port):
    discord.http.Route.BASE = f"http://{HOST}:{port}/api/v10"
    discord.Asset.BASE = discord.Invite.BASE = f"http://{HOST}:{port}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/")


def launch(port, command):
    sys.addaudithook(refuse_other_hosts)
    repoint(port)
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    launch(int(sys.argv[1]), sys.argv[2:])
