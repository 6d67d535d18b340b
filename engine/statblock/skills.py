"""Finding skills: each level first, and then the name that leads up to it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from engine.names import NAME_LIMIT, fold
from engine.statblock.lines import PUNCTUATION, TAKEN, Line, trim
from engine.statblock.reading import Draft, keep_higher
from engine.statblock.vocabulary import Vocabulary

LONGEST_NAME = 5
"""In words."""

_LEVEL = re.compile(
    r"(?<=[^\W\d]|[).”])(?:"
    r"\s?-\s?(?P<dash>\d{1,2}(?![.,]?\d{3}|\.\d|-\d|\d)|(?-i:I{1,3})(?!\w))"
    r"|\s?[(\[](?:level |lvl )?(?P<bracket>\d{1,2})[)\]]"
    r"|(?:\s?[:=/]\s?|,?\s(?:level|lvl)\s?|\s?)(?P<bare>\d{1,2})(?![.,]?\d{3}|\.\d|-\d|\d|(?-i:[a-z])))",
    re.IGNORECASE,
)
_BOUNDARY = re.compile(rf"[,;:\t{TAKEN}]|(?<=\w{{5}})\. | - | / ")
_SPECIALITY = re.compile(r"(.+?) ?\((.+)\)")
_LEAD_IN = ("and", "plus", "gained", "gains", "learned", "learns", "got", "skill", "skills")


class Entry(Struct):
    name: str
    level: int
    span: tuple[int, int]
    known: bool
    dashed: bool


def read(words: Vocabulary, lines: list[Line], draft: Draft) -> None:
    character = draft.character
    for prose in (False, True):
        for line in lines:
            if line.prose != prose or line.label in ("name", "rank", "career"):
                continue
            for entry in _believable(words, line, [*_entries(words, line)]):
                keep_higher(character.skills, entry.name, entry.level, draft.warnings)
                line.take(*entry.span)
            if line.label == "skills":
                _read_without_levels(words, line, draft)
        if character.skills:
            if prose:
                draft.warnings.append("The skills come from sentences. Check them.")
            return
    draft.warnings.append("No skills were found.")


def has_skill(words: Vocabulary, line: Line) -> bool:
    return any(entry.known for entry in _entries(words, line))


def _entries(words: Vocabulary, line: Line) -> Iterator[Entry]:
    text, start = line.text, 0
    for match in _LEVEL.finditer(text):
        start = max(start, match.start() - 2 * NAME_LIMIT)
        for boundary in _BOUNDARY.finditer(text, start, match.start()):
            start = boundary.end()
        phrase = text[start : match.start()].lstrip(PUNCTUATION + "&+")
        if not phrase:
            continue
        written = match["dash"] or match["bracket"] or match["bare"]
        name, length = _known_ending(words, line, phrase)
        if name is None and _is_part_of_a_name(text, match):
            continue
        level = int(written) if written.isdecimal() else len(written)
        span = (match.start() - length, match.end())
        yield Entry(name or trim(phrase[-length:]).strip("“”"), level, span, name is not None, bool(match["dash"]))
        start = match.end()


def _is_part_of_a_name(text: str, match: re.Match[str]) -> bool:
    """True of the 51 in "Area 51 Lore-1", but not of the 1 in "Recon 1 Pilot 2", which goes on in the same style."""
    if not (match["bare"] and text.startswith(" ", match.end())):
        return False
    following = _LEVEL.search(text, match.end(), match.end() + NAME_LIMIT)
    return following is not None and following["bare"] is None


def _known_ending(words: Vocabulary, line: Line, phrase: str) -> tuple[str | None, int]:
    """The skill that a phrase ends in, if it is known, and how much of the phrase is its name."""
    parts = phrase.split(" ")
    if len(parts) > 1 and fold(parts[0]) in _LEAD_IN:
        parts = parts[1:]
    for first in range(max(0, len(parts) - LONGEST_NAME), len(parts)):
        ending, before = " ".join(parts[first:]), " ".join(parts[:first])
        # "Gauss Rifle" is not Rifle, so the words before a known name must be explained some other way.
        explained = first == 0 or first > 2 or line.prose or _is_something_else(words, before)
        if explained and (name := _skill(words, ending)):
            return name, len(ending)
    return None, len(" ".join(parts))


def _is_something_else(words: Vocabulary, text: str) -> bool:
    return bool(words.pack.career_names.get(text) or words.rank_titles.get(text) or words.goods.get(text))


def _skill(words: Vocabulary, text: str) -> str | None:
    """Also understands "Gun Combat (Rifle)"."""
    match = _SPECIALITY.fullmatch(text)
    member = words.skills.get(match[2]) if match and words.skills.get(match[1]) in words.pack.groups else None
    return words.skills.get(text) or member


def _believable(words: Vocabulary, line: Line, entries: list[Entry]) -> list[Entry]:
    """Leave out "Dagger (2)" among possessions, and an unknown "Jump-2" that has no skills around it."""
    if not entries:
        return []
    sure = [entry for entry in entries if entry.known and (entry.dashed or not words.goods.get(entry.name))]
    if line.prose or line.label == "goods":
        return [entry for entry in sure if entry.dashed or line.prose]
    rest = Line(line.text, "", 0, 0, "", False)
    for entry in entries:
        rest.take(*entry.span)
    names = [*(entry.name for entry in entries), *(piece[0].lstrip(" 0123456789") for piece in rest.pieces())]
    among_goods = any(words.goods.get(name) and not words.skills.get(name) for name in names)
    if among_goods and not sure and line.label != "skills":
        return []
    alone = not rest.pieces() and line.text == line.source
    return [
        entry
        for entry in entries
        if entry.known
        or (_could_be_skill(words, entry) and (line.label == "skills" or sure or (alone and entry.dashed)))
    ]


def _could_be_skill(words: Vocabulary, entry: Entry) -> bool:
    name = entry.name
    if words.goods.get(name) or words.pack.attribute_names.get(name) or fold(name) in ("term", "rank", "psi", "tl"):
        return False
    return 1 < len(name) <= NAME_LIMIT and name.count(" ") < LONGEST_NAME


def _read_without_levels(words: Vocabulary, line: Line, draft: Draft) -> None:
    pieces = line.pieces()
    if any(words.goods.get(piece[0]) and not words.skills.get(piece[0]) for piece in pieces):
        return
    for piece in pieces:
        if (skill := _skill(words, trim(piece[0]))) and not line.text[piece.end() :].startswith(TAKEN):
            draft.character.skills.setdefault(skill, 1)
            draft.warnings.append(f"{skill} has no level, so it is taken to be {draft.character.skills[skill]}.")
            line.take(*piece.span())
