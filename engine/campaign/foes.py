"""Foes, who exist for one fight: a name, and the scores that take wounds."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, islice, pairwise
from typing import Annotated

from msgspec import Meta, Struct

from engine.core.character import Character
from engine.core.game import Game
from engine.core.pack import DIGITS, Pack
from engine.core.pack_parts import Attribute
from engine.errors import Refusal
from engine.words.counts import read_count
from engine.words.grammar import listing, plural, shorten, singular
from engine.words.matching import NAME_LIMIT, fold, identity
from engine.words.typed import plain, tidy

MOST_FOES = 20
"""In a fight at one time."""
MOST_SCORE = 200
"""A beast may be stronger than any character."""

_BRACKETS_OR_SEPARATOR = re.compile(r"\([^()]*\)|(?P<separator>[,;、\n]|\s(?:and|&|\+)\s)")
_TOLD_APART = re.compile(r"\(#[^()]*\)\s*$")
_COUNT = re.compile(r"\(?(?:(?<=[\s\d(])X|(?<=[\s\dA-F()])x|[×*])\s?(-?\d{1,15}(?:\.\d+)?)\b\)?")
_DICE_FOR_A_COUNT = re.compile(r"^\d+d\d*(?:[+-]\d+)?\s|(?<![a-z])[x×*]\s?\d+d", re.IGNORECASE)
_PROFILE = re.compile(r"(?P<name>.*?)(?:^|[\s:(]+)(?P<digits>[0-9A-Fa-f]{2,})\)?")
_FIGURES = re.compile(r"(?P<name>.*?)(?:^|[\s:(]+)(?P<figures>\d{1,3}(?:[\s/,-]+\d{1,3})+)\)?")
_ONE_FIGURE = re.compile(r"(?P<name>.*?)[\s:(]+(?P<figure>\d{1,3})\)?")

Scores = Annotated[dict[str, Annotated[int, Meta(ge=1, le=MOST_SCORE)]], Meta(max_length=12)]


class Foe(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
    scores: Scores = {}
    """Any that is left out is average."""


class ListedFoe(Struct, frozen=True):
    """One item of a referee's list of foes."""

    name: str
    scores: dict[str, int]
    count: int | None


def as_character(game: Game[Pack], foe: Foe, wounds: dict[str, int]) -> Character:
    """A sheet for the rules of wounds and checks to work on."""
    attributes = {name: foe.scores.get(name, average(rule)) for name, rule in game.pack.attributes.items()}
    wounds = {name: lost for name, lost in wounds.items() if name in attributes}
    return Character(game.ruleset, foe.name, "in_play", attributes=attributes, wounds=wounds)


def average(rule: Attribute) -> int:
    score = rule.dice * (rule.sides + 1) // 2
    if rule.halve:
        score //= 2
    return max(1, min(score + rule.plus, rule.max))


def numbered(named: ListedFoe, taken: Iterable[str]) -> list[Foe]:
    """Several are "Thug 1", "Thug 2" and so on. So is one whose name is in use, and the numbers carry on."""
    used = set(map(identity, taken))
    how_many = named.count or 1
    if how_many == 1 and used.isdisjoint(map(identity, (named.name, f"{named.name} 1"))):
        return [Foe(named.name, named.scores)]
    is_in_use = identity(named.name) in used
    stem = re.sub(r" \d{1,2}$", "", named.name) if is_in_use else named.name
    names = (f"{shorten(stem, NAME_LIMIT - 4)} {number}" for number in count(2 if is_in_use else 1))
    free = (name for name in names if identity(name) not in used)
    return [Foe(name, named.scores) for name in islice(free, how_many)]


# Reading a list


def read_foes(pack: Pack, text: str, characters: Iterable[str] = ()) -> list[ListedFoe]:
    """From such as "Thug 777 x3, Boss 9A8". The name of one of the `characters` is taken whole."""
    found = list(_read_each(pack, _pieces(text), {_spelling(_pieces(name)) for name in characters}))
    if not found:
        raise Refusal(f"Name the foes, like “{_example(pack)}”, or leave the option out.")
    total = sum(named.count or 1 for named in found)
    if total > MOST_FOES:
        raise Refusal(f"That is {total:,} foes, and a fight has room for {MOST_FOES} at a time. Bring them in waves.")
    return found


def _pieces(text: str) -> list[str]:
    """The items, with each separator between its two. Nothing in brackets is split."""
    text = plain(text)
    cuts = [cut for found in _BRACKETS_OR_SEPARATOR.finditer(text) if found["separator"] for cut in found.span()]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _spelling(pieces: list[str]) -> tuple[str, ...]:
    return tuple(fold(_TOLD_APART.sub("", piece)) for piece in pieces)


def _read_each(pack: Pack, pieces: list[str], known: set[tuple[str, ...]]) -> Iterator[ListedFoe]:
    """A name can look like scores, a count or a list, as "Agent 47", "Two Toes" and "Sam Jones, Jr." do."""
    lengths = sorted({len(name) for name in known}, reverse=True)
    while pieces:
        name = next((pieces[:length] for length in lengths if _spelling(pieces[:length]) in known), None)
        taken = name or pieces[:1]
        if item := " ".join("".join(taken).split()):
            yield ListedFoe(item, {}, None) if name else _read_one(pack, item)
        pieces = pieces[len(taken) + 1 :]


def _read_one(pack: Pack, item: str) -> ListedFoe:
    rest, how_many = _without_count(item)
    name, figures = _without_scores(pack, rest)
    if not name.strip(" :(.") or name.isdecimal():
        raise Refusal(f"“{shorten(item, 40)}” has no name. Write foes like “{_example(pack)}”.")
    name = tidy(name, "foe's name")
    if not figures and _has_scores_inside(pack, name):
        raise Refusal(
            f"“{shorten(item, 40)}” has words after its scores. Put the scores last, as in “{_example(pack)}”."
        )
    if how_many and how_many > 1 and not _COUNT.search(item):
        name = singular(name)  # "3 Thugs" are Thug 1, Thug 2 and Thug 3.
    return ListedFoe(name, _as_scores(pack, item, figures) if figures else {}, how_many)


def _without_count(item: str) -> tuple[str, int | None]:
    """Unlike an item's, a foe's count may come before the scores, or run on from them."""
    if _DICE_FOR_A_COUNT.search(item):
        raise Refusal(f"“{shorten(item, 40)}” has dice for a count. Throw them with /roll, and give the number.")
    if marked := _COUNT.search(item):
        rest = " ".join(f"{item[: marked.start()]} {item[marked.end() :]}".split())
        how_many: int | None = int(marked[1]) if marked[1].isdecimal() else 0
    else:
        rest, how_many = read_count(item)
    if how_many == 0:
        raise Refusal(f"“{shorten(item, 40)}” needs a whole count of 1 or more, such as x3.")
    return rest, how_many


def _without_scores(pack: Pack, text: str) -> tuple[str, list[int]]:
    """Scores are one digit each, as "9A8", or figures with something between them, as "9/10/8".

    A lone figure is part of the name, as in "Guard 2", unless only one attribute takes wounds.
    """
    profile, figures, alone = _PROFILE.fullmatch(text), _FIGURES.fullmatch(text), _ONE_FIGURE.fullmatch(text)
    if len(pack.wounds.attributes) == 1 and alone and not figures and int(alone["figure"]) <= MOST_SCORE:
        return alone["name"], [int(alone["figure"])]
    if profile and not _is_part_of_the_name(profile):
        is_whole = _is_whole(pack, len(profile["digits"]))
        if is_whole or (not figures and not profile["digits"].isalpha()):
            return profile["name"], [DIGITS.index(digit) for digit in profile["digits"].upper()]
    if figures:
        return figures["name"], [int(figure) for figure in re.findall(r"\d+", figures["figures"])]
    return text, []


def _has_scores_inside(pack: Pack, name: str) -> bool:
    """As "Captain 9A8 (pistol)" has, who must not become an average foe of that name."""
    words = name.split()
    beginnings = (" ".join(words[:length]) for length in range(2, len(words)))
    return any(_is_whole(pack, len(_without_scores(pack, text)[1])) for text in beginnings)


def _is_whole(pack: Pack, scores: int) -> bool:
    return scores in (len(pack.wounds.attributes), len(pack.attributes))


def _is_part_of_the_name(profile: re.Match[str]) -> bool:
    """Words such as "Bee" are all hexadecimal digits. Letters alone are scores only as capitals after a name."""
    name, digits = profile["name"], profile["digits"]
    return digits.isalpha() and not (digits.isupper() and name != name.upper())


def _as_scores(pack: Pack, item: str, figures: list[int]) -> dict[str, int]:
    """For the attributes that take wounds, or for all of them."""
    wanted = pack.wounds.attributes
    names = wanted if len(figures) == len(wanted) else list(pack.attributes)
    if len(figures) != len(names):
        raise Refusal(
            f"“{shorten(item, 40)}” has {plural(len(figures), 'score')}, and a foe needs {len(wanted)}: "
            f"{listing(wanted)}. Write it like “{_example(pack)}”, or leave the scores out."
        )
    scores = dict(zip(names, figures, strict=True))
    for name, score in scores.items():
        if not 1 <= score <= MOST_SCORE:
            raise Refusal(f"“{shorten(item, 40)}” has {name} {score}. A foe's scores run from 1 to {MOST_SCORE}.")
    return scores


def _example(pack: Pack) -> str:
    scores = [average(pack.attributes[name]) for name in pack.wounds.attributes]
    between = "" if max(scores) < 10 else "/"
    return f"Thug {between.join(map(str, scores))} x3, Boss"
