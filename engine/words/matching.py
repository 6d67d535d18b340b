"""Matching names as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from engine.errors import Refusal
from engine.words.grammar import DASHES, listing, shorten

T = TypeVar("T")

NAME_LIMIT = 60
_NOT_A_LETTER = re.compile(r"[\W_]+")
_LOOKALIKES = str.maketrans(dict.fromkeys(DASHES, "-") | {"’": "'", "\N{VARIATION SELECTOR-16}": None})
_JOINER = re.compile(
    r"""(?<=[^\W\d]) [-/_.,] (?=\w) | (?<=\d) [-/_] (?=[^\W\d])   # as in Air/Raft and AK-47, but not A- or 1.5
    | (?<=[^\W\d]) [.,:] (?!\w) | [()"“”] | (?<!\d) ' | (?<=\s) - (?=\s\S)""",
    re.VERBOSE,
)
_SPACE = re.compile(r"(?<!\d)\s+|\s+(?!\d)")
_PLURAL = re.compile(r"(?<=[^\W\d_]{2}[^\W\d_s])s(?=\W*$)")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a name without its case, accents, spacing and punctuation. It is for finding a name only."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold()) or text.strip()


@lru_cache(maxsize=4096)
def identity(name: str) -> str:
    """What two spellings of one name have in common. Signs, symbols, figures and accents tell names apart."""
    words = " ".join(unicodedata.normalize("NFKC", name).translate(_LOOKALIKES).casefold().split())
    return _SPACE.sub("", _JOINER.sub("", words)) or words


def same_thing(one: str, other: str) -> bool:
    """Whether two names are of one thing, where a plural makes no difference either."""
    return identity(one) == identity(other) or _singular(one) == _singular(other)


@lru_cache(maxsize=4096)
def _singular(name: str) -> str:
    return identity(_PLURAL.sub("", name.casefold()))


def is_word_of(word: str, name: str) -> bool:
    """As "mara" is of Mara Voss."""
    return fold(word) in map(fold, name.split())


def without_accents(name: str) -> str:
    """Only the accents of European scripts go. The marks of kana, for one, make other letters."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


class Names(Generic[T]):
    """Things that can be found by name or alias. A near miss gets suggestions, never a guess."""

    def __init__(self, what: str, named: Mapping[str, T], aliases: Mapping[str, str] | None = None) -> None:
        self.what = what
        self._named = named
        self._aliases = aliases or {}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        spellings = {fold(alias): name for alias, name in self._aliases.items() if name in self._named}
        return spellings | {fold(name): name for name in self._named}

    @cached_property
    def _shared_spellings(self) -> set[str]:
        """Those that several names fold to, as Blood pack A+ and Blood pack A- do."""
        return {spelling for spelling, count in Counter(map(fold, self._named)).items() if count > 1}

    @staticmethod
    def of(what: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> "Names[str]":
        return Names(what, {name: name for name in names}, aliases)

    def get(self, text: str) -> T | None:
        if text in self._named:
            return self._named[text]
        key = fold(text)
        for spelling in (key, key + "s", key.removesuffix("s")):
            if spelling in self._spellings:
                return self.same(text) if spelling in self._shared_spellings else self._named[self._spellings[spelling]]
        return None

    def same(self, text: str) -> T | None:
        """The thing that has this very name or alias, for when a near one would be another thing."""
        if text in self._named:
            return self._named[text]
        for name, thing in self._named.items():
            if identity(name) == identity(text):
                return thing
        for spelling, name in (*zip(self._named, self._named, strict=True), *self._aliases.items()):
            if name in self._named and same_thing(spelling, text):
                return self._named[name]
        return None

    def find(self, text: str) -> T:
        found = self.get(text)
        if found is None:
            raise self.refusal(text)
        return found

    def refusal(self, text: str) -> Refusal:
        return Refusal(f"There is no {self.what} called “{shorten(text, NAME_LIMIT)}”.{self.hint(text)}")

    def hint(self, text: str) -> str:
        """A way forward from a name that was not found, to follow a sentence."""
        if near := self.near(text):
            return f" Did you mean {listing(near, 'or')}?"
        if len(self._named) > 30:
            return f" The choices include {listing(list(self._named)[:10])}."
        if len(self._named) == 1:
            return f" The only one is {next(iter(self._named))}."
        return f" Choose from {listing(self._named, 'or')}." if self._named else ""

    def near(self, text: str) -> list[str]:
        """What may have been meant: by a whole name or by one word of it, as Marra is near to Mara Voss."""
        by_word = {word: name for name in self._named for word in name.casefold().split()}
        words = process.extract(text.casefold(), list(by_word), scorer=fuzz.ratio, score_cutoff=75, limit=3)
        near = [*self.suggest(text, 3, cutoff=65), *(by_word[word] for word, _, _ in words)]
        return list(dict.fromkeys(near))[:3]

    def suggest(self, text: str, limit: int = 25, cutoff: int = 55) -> list[str]:
        """Names for what has been typed so far: those that contain it, in order, then those near it."""
        key = fold(text)
        near = process.extract(key, list(self._spellings), scorer=fuzz.ratio, score_cutoff=cutoff, limit=limit)
        names = []
        if key in self._spellings:
            names.append(self._spellings[key])
        names += [name for name in self._named if key in fold(name)]
        names += [self._spellings[spelling] for spelling, _, _ in near]
        return list(dict.fromkeys(names))[:limit]
