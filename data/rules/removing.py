"""Taking skills out of a pack, as a document whose types have yet to be checked."""

import re
from typing import Any

from engine.core.pack import NOTHING
from engine.core.spec import at
from engine.errors import Refusal
from engine.words.grammar import some_of
from engine.words.matching import Names

PLACES_NAMED = 8
_ALIASES = ("aliases", "in_other_games")
_DEFINING = ("skills", "groups", *_ALIASES, "weapons", "called", "linked")
"""Keys that say what a skill is. A replacement does not take its place there."""
_OFFERING = (
    "signature", "unnameable", "hobbies", "core_skills", "homeworld", "education", "cash_skill",
    "versatile_skill", "only_one_of", "optional_events", "optional_mishaps",
)  # fmt: skip
"""Keys that can do without it."""
_GIVING = ("rows", "on_entry", "at_rank", "specialties", "pairs", "ranges", "gain", "lose", "using", "needs")
_WORDS = ("text", "hook", "next_career", "opens_career")
_KEYED_BY_SKILL = ("groups", *_ALIASES, "called", "linked", "ranges", "needs")
_LEVEL = re.compile(r"(.+?)([-\s]+\d{1,2})?")
_GONE = object()


def without_skills(document: dict[str, Any], removed: object, replaced: object) -> dict[str, Any]:
    """A group goes with its members, and so does one that is left with none."""
    if removed == [] and replaced == {}:
        return document
    if not isinstance(removed, list) or not all(isinstance(name, str) for name in removed):
        raise Refusal('remove_skills: this must be a list of skills, like ["Gambling"].')
    if not isinstance(replaced, dict) or not all(isinstance(name, str) for name in replaced.values()):
        raise Refusal('replace_skills: this must pair each skill with another, like { Gambling = "Carousing" }.')
    groups, aliases = _lists(document.get("groups")), _lists(document.get("aliases"))
    known = [*_names(document.get("skills")), *groups, *(member for group in groups.values() for member in group)]
    alias_of = {alias: name for name, spellings in aliases.items() for alias in spellings}
    skills = Names.of("skill", known, alias_of)
    with at("remove_skills"):
        gone = {skills.find(name) for name in removed}
    with at("replace_skills"):
        successors = {skills.find(old): new for old, new in replaced.items()}
        gone = _with_groups(gone | successors.keys(), groups)
        kept = Names.of("remaining skill", [*(name for name in known if name not in gone), NOTHING], alias_of)
        try:
            successors = {old: kept.find(new) for old, new in successors.items()}
        except Refusal as unknown:
            raise Refusal(f"{unknown} A new one goes under `skills`.") from None
    removal = _Removal(skills, gone, successors)
    changed: dict[str, Any] = removal.sift(document, "", "")
    removal.require_none_given()
    return changed


def _names(value: object) -> list[str]:
    return [name for name in value if isinstance(name, str)] if isinstance(value, list) else []


def _lists(table: object) -> dict[str, list[str]]:
    return {key: _names(value) for key, value in table.items()} if isinstance(table, dict) else {}


def _with_groups(gone: set[str], groups: dict[str, list[str]]) -> set[str]:
    while True:
        more = {member for group in gone & groups.keys() for member in groups[group]}
        more |= {group for group, members in groups.items() if members and gone.issuperset(members)}
        if more <= gone:
            return gone
        gone = gone | more


class _Removal:
    def __init__(self, skills: Names[str], gone: set[str], successors: dict[str, str]) -> None:
        self.skills, self.gone, self.successors = skills, gone, successors
        self.still_given: dict[str, list[str]] = {}

    def sift(self, value: Any, role: str, place: str) -> Any:
        """`role` is the nearest key above that says what a skill's name would mean here."""
        if isinstance(value, str):
            return self._mention(value, role, place) if role else value
        if isinstance(value, list):
            return [kept for part in value if (kept := self.sift(part, role, place)) is not _GONE]
        if not isinstance(value, dict):
            return value
        sifted = {}
        for key, part in value.items():
            name = self._mention(key, role, place) if role in _KEYED_BY_SKILL else key
            # Aliases, texts and a table of weapons hold no skills, whatever their words look like.
            is_words = role in (*_ALIASES, "called", "linked", "weapons") or key in _WORDS
            if is_words:
                inner = ""
            elif key in (*_DEFINING, *_OFFERING, *_GIVING) and role not in _OFFERING:
                inner = key
            else:
                inner = role
            if name is not _GONE and (kept := self.sift(part, inner, f"{place}.{key}".lstrip("."))) is not _GONE:
                sifted[name] = kept
        return sifted

    def _mention(self, text: str, role: str, place: str) -> Any:
        if role in _GIVING and " or " in text and not self.skills.get(text):
            return " or ".join(self._mention(part, role, place) for part in text.split(" or "))
        parts = None if self.skills.get(text) else _LEVEL.fullmatch(text)
        skill, level = self.skills.get(parts[1] if parts else text), (parts and parts[2]) or ""
        if skill not in self.gone:
            return text
        successor = self.successors.get(skill)
        if role not in _GIVING:
            return successor if role in _OFFERING and successor not in (None, NOTHING) else _GONE
        if successor is None:
            self.still_given.setdefault(skill, []).append(place.removesuffix(".rows"))
            return text
        return successor if successor == NOTHING else successor + level

    def require_none_given(self) -> None:
        for skill, given in self.still_given.items():
            places = some_of(list(dict.fromkeys(given)), PLACES_NAMED)
            raise Refusal(
                f"remove_skills: {skill} is still given by {places}. Type those anew, "
                f'or name what takes its place, like: replace_skills = {{ "{skill}" = "{NOTHING}" }}'
            )
