"""The parts of a character sheet in words, for cards, text files and PDFs alike."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, astuple

from engine.campaign import wounds
from engine.campaign.connections import Connection
from engine.core.character import Character, Holder
from engine.core.game import Game
from engine.core.pack import DIGITS, Pack
from engine.core.validation import MAX_LEVEL
from engine.dice.rolls import Result
from engine.text import effects
from engine.upgrades import FORMAT
from engine.words import grammar
from engine.words.grammar import joined, plural
from engine.words.matching import fold


def profile(game: Game[Pack], character: Character) -> str:
    """The attributes at a glance: a UPP such as 9A7B68, or short names and scores."""
    scores = [(rule.short, character.attributes.get(name)) for name, rule in game.pack.attributes.items()]
    if game.pack.hex_profile:
        return "".join(DIGITS[min(score, len(DIGITS) - 1)] for _, score in scores if score is not None)
    return " ".join(f"{short} {score}" for short, score in scores if score is not None)


def standing(game: Game[Pack], character: Character) -> str:
    """Career and rank, as "Merchant Captain", but not "Agent Special Agent"."""
    career = game.pack.careers.get(character.career or "")
    member = career.member if career and career.member else character.career
    if member in character.rank_title.split():
        return character.rank_title
    return joined(" ", member, character.rank_title)


def former_ranks(game: Game[Pack], character: Character) -> list[str]:
    """Ranks reached in other careers than the last, as "Captain (Army)"."""
    return [
        f"{game.procedure.rank_title(game, character, career) or f'Rank {rank}'} ({career})"
        for career, rank in character.ranks.items()
        if career != character.career
    ]


def service(game: Game[Pack], character: Character) -> str:
    unit = game.pack.term_name
    if len(character.served) > 1:
        return ", ".join(f"{career} ({plural(count, unit)})" for career, count in character.served.items())
    return plural(character.terms, unit)


def status(character: Character) -> str:
    if character.status == "retired" and not character.birthday:
        return "abandoned"
    return status_in_words(character.status)


def status_in_words(stored: str) -> str:
    return stored.replace("_", " ").replace("in career", "in the making")


def skills(character: Character, least: int = 0, most: int = MAX_LEVEL) -> list[str]:
    levels = character.skills
    return [f"{skill}-{levels[skill]}" for skill in sorted(levels, key=fold) if least <= levels[skill] <= most]


def possessions(game: Game[Pack], holder: Holder) -> list[str]:
    lines = []
    for name, count in holder.possessions.items():
        caution = game.procedure.caution(game, holder, name) if isinstance(holder, Character) else ""
        about = joined("; ", holder.remarks.get(name), caution)
        lines.append(grammar.counted(name, count) + (f" ({about})" if about else ""))
    return lines


def wound_words(game: Game[Pack], character: Character) -> str:
    """As "Strength 0 of 7, Endurance 2 of 8: unconscious"."""
    lost = ", ".join(
        f"{name} {character.current(name)} of {character.attributes.get(name, 0)}" for name in character.wounds
    )
    state = wounds.state(game.pack, character)
    waiting = wounds.unplaced(character)
    parts = [
        f"{lost}: {state.name}" if state else lost,
        waiting and f"{plural(waiting, 'point')} of damage still to place",
    ]
    return "; ".join(part for part in parts if part)


def money(game: Game[Pack], amount: int) -> str:
    return grammar.money(game.pack.currency, amount)


def arithmetic(roll: Result) -> str:
    """The dice and every modifier with its cause, as "5, 2 +1 Cognisance"."""
    dice = roll.working or ", ".join(map(str, roll.dice))
    return " ".join([dice, *map(str, roll.modifiers)]) if roll.modifiers else dice


class PublicRoll(Result, omit_defaults=False):
    """A roll as JSON gives it to users: with every field, and with its outcome in words."""


def public_roll(roll: Result, number: int) -> PublicRoll:
    public = PublicRoll(*astuple(roll))
    public.number = number
    if roll.effects:
        public.outcome = effects.outcome(roll)
    return public


def as_json(character: Character, rolls: Sequence[object], connections: Sequence[Connection] = ()) -> dict[str, Any]:
    """The public form of a character. Every field is always present."""
    fields = asdict(character)
    return {"format": FORMAT, **fields, "rank": character.rank, "connections": list(connections), "rolls": rolls}


def json_file(public_form: dict[str, Any]) -> bytes:
    """Laid out for reading, with each roll on one line."""
    rolls = b",\n    ".join(map(msgspec.json.encode, public_form["rolls"]))
    rest = msgspec.json.format(msgspec.json.encode(public_form | {"rolls": []}))
    return rest.removesuffix(b"]\n}") + b"\n    " + rolls + b"\n  ]\n}" if rolls else rest
