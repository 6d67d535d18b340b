"""The kinds of entry on the record, in plain words."""

from collections.abc import Iterable

from engine.core.game import Game
from engine.core.pack import Pack
from engine.words.matching import Names

_IN_EVERY_GAME = {
    "attribute": "Attributes",
    "table": "Table rolls",
    "choice": "Choices",
    "month_check": "Monthly checks",
    "month_attempt": "Monthly attempts",
    "lapse": "Lapsed checks",
    "deadline": "Deadlines",
    "close": "Closes of months",
    "birthday": "Birthdays",
    "check": "Checks",
    "reaction": "Reactions",
    "free": "Free dice",
    "money": "Money",
    "gear": "Gear",
    "payday": "Paydays and pensions",
    "unpaid": "Missed payments",
    "opening": "Opening balances",
    "wound": "Wounds and healing",
    "fight": "Fights",
    "time": "Time",
    "log": "The log",
    "connection": "Connections",
    "character": "Names and portraits",
    "referee": "Referee's acts",
}
_ALIASES = {"roll": "free", "month": "month_check", "attempt": "month_attempt", "ageing": "aging", "edit": "referee",
            "undo": "referee", "skill check": "check"}  # fmt: skip


def in_words(game: Game[Pack], kind: str) -> str:
    return game.procedure.roll_kinds.get(kind) or _IN_EVERY_GAME.get(kind) or kind.replace("_", " ").capitalize()


def names(game: Game[Pack], on_record: Iterable[str] = ()) -> Names[str]:
    """Each can be given in words or by its own name, as exports have it."""
    words = {kind: in_words(game, kind) for kind in (*game.procedure.roll_kinds, *_IN_EVERY_GAME, *on_record)}
    aliases = {alias: words[kind] for alias, kind in _ALIASES.items() if kind in words} | words
    return Names("kind of entry", {plain: kind for kind, plain in words.items()}, aliases)
