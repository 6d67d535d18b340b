"""Every SQL statement about the game, one module to a group of tables."""

import sqlite3

import msgspec

Db = sqlite3.Connection
_encode = msgspec.json.Encoder().encode


def to_json(value: object) -> str:
    return _encode(value).decode()


def marks(count: int) -> str:
    return ", ".join("?" * count)
