"""Our own text sheet: writing it, and reading it back exactly.

`outline` could read most of these too, but it has to guess where a rank ends and a name begins. Here nothing is
guessed, so a character called "Major Decade" comes back as written. A sheet that no longer fits is left to it.
"""

import re
import textwrap
from collections.abc import Sequence

from engine.campaign.connections import Connection
from engine.core.character import Character
from engine.core.game import Game
from engine.core.pack import DIGITS, Pack
from engine.text import sheet, story
from engine.text.statblock import entries, tokens
from engine.text.statblock.facts import Candidate, Fact, Trust, kinds, note, of_kind
from engine.text.statblock.reading import limit_characters
from engine.text.statblock.vocabulary import vocabulary
from engine.words.grammar import joined

WIDTH = 72
DEAD = "† "
_DERIVED = ("Wounds: ", "Titles: ", "Story:", "> ")
_TITLED_RANK = re.compile(r"(Career: .*, rank \d+) \((.*)\)")
_WOUND = re.compile(r"([^, ][^,]{0,60}?) (\d{1,3}) of (\d{1,3})")


def write(game: Game[Pack], character: Character, connections: Sequence[Connection] = ()) -> str:
    """The sheet as plain text, with name and profile on the first line as Traveller players expect."""
    record = [
        ("Wounds", sheet.wound_words(game, character)),
        ("Pension", f"{sheet.money(game, character.pension)} a year" if character.pension else ""),
        *(("Career", career) for career in entries.careers(game, character)),
        ("Rank", character.rank_title),
        ("Titles", ", ".join(game.procedure.honours(game, character))),
        ("Status", sheet.status(character) + (", imported" if character.imported else "")),
        ("Ruleset", character.ruleset),  # A sheet is known for ours by this, so it stays last.
    ]
    paragraphs = [
        _heading(game, character),
        _wrapped("Skills", entries.skills(game, character)),
        _wrapped("Benefits", entries.possessions(game, character, with_cautions=True)),
        _story(story.tell(game, character, connections)),
        ["Notes:", *(f"- {note}" for note in character.notes)] if character.notes else [],
        [f"{label}: {value}" for label, value in record if value],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _heading(game: Game[Pack], character: Character) -> list[str]:
    pack, scores = game.pack, character.attributes
    who = f"{DEAD if character.status == 'dead' else ''}{_before_the_name(game, character)} {character.name}"
    profile = sheet.profile(game, character) if pack.hex_profile else ""
    first = joined("    ", " ".join(who.split()), profile, f"Age {character.age}")
    cash = sheet.money(game, character.cash)
    lines = [first, f"{sheet.service(game, character)}    ".ljust(len(first) - len(cash)) + cash]
    if scores and not vocabulary(pack).uses_upp:
        lines.append(", ".join(f"{name} {scores[name]}" for name in pack.attributes if name in scores))
    return lines


def _before_the_name(game: Game[Pack], character: Character) -> str:
    """A career by itself, such as Diplomatic, is no way to address someone. It stands there only to be read past."""
    career, standing = game.pack.careers.get(character.career or ""), sheet.standing(game, character)
    is_a_title = character.rank_title or (career and career.member)
    return standing if is_a_title or character.name.startswith(f"{standing} ") else ""


def _story(told: str) -> list[str]:
    return ["Story:", *textwrap.wrap(told, WIDTH, initial_indent="> ", subsequent_indent="> ")] if told else []


def _wrapped(label: str, items: list[str]) -> list[str]:
    """A list that breaks only between entries. The comma at the end of a line says that it goes on."""
    lines = [f"{label}: {entry}" for entry in items[:1]]
    for entry in items[1:]:
        if len(lines[-1]) + len(entry) + len(", ,") <= WIDTH:
            lines[-1] += f", {entry}"
        else:
            lines[-1] += ","
            lines.append(f"  {entry}")
    return lines


def read(game: Game[Pack], text: str) -> list[Candidate]:
    """The sheets in `text`, or none unless all of it is in our layout. Spacing does not matter."""
    sheets: list[list[str]] = [[]]
    for line in text.splitlines():
        lines, line = sheets[-1], " ".join(line.split())
        if lines and lines[-1].startswith(("Skills: ", "Benefits: ")) and lines[-1].endswith(","):
            lines[-1] += f" {line}"
        elif line.strip("-=─"):
            lines.append(line)
        if line.startswith("Ruleset: "):
            sheets.append([])
    if sheets.pop() or any(len(lines) < 4 for lines in sheets):
        return []
    limit_characters(len(sheets))
    found = [_candidate(game, *lines) for lines in sheets]
    return [] if any(kinds(candidate.facts) & {"notes", "unknown"} for candidate in found) else found


def _candidate(game: Game[Pack], first: str, second: str, *body: str) -> Candidate:
    """The first line is read last, since only the career and rank say where the name begins."""
    words, base = vocabulary(game.pack), Character(game.ruleset, "")
    parts, in_a_sum = second.split(), len(sheet.money(game, 0).split())  # A sum can be two words, as "gp 10" is.
    service, cash = " ".join(parts[:-in_a_sum]), " ".join(parts[-in_a_sum:])
    heading = [f"Cash: {cash}"] if "(" in service else [f"Cash: {cash}", f"Terms: {service}"]
    base.notes = [line[2:] for line in body if line.startswith("- ")]
    wounds = "".join(line[8:] for line in body if line.startswith("Wounds: "))
    base.wounds = {name: int(whole) - int(current) for name, current, whole in _WOUND.findall(wounds)}
    lines = [line for line in (*heading, *body) if not line.startswith(("- ", *_DERIVED))]
    facts = []
    for line in lines:
        titled = _TITLED_RANK.fullmatch(line)
        facts += [*entries.read(words, titled[1]), Fact("derived", titled[2])] if titled else entries.read(words, line)
    shown = Character(game.ruleset, "")
    for fact in of_kind(facts, "career", "rank"):
        shown.career, shown.rank_title = (fact.text, "") if fact.kind == "career" else (shown.career, fact.text)
    mark = DEAD if any(line.startswith("Status: dead") for line in body) else ""
    standing = re.escape(f"{sheet.standing(game, shown)} ".lstrip())
    profile = rf" ([{DIGITS}]{{{len(game.pack.attributes)}}})" if game.pack.hex_profile else "()"
    if not (match := re.fullmatch(rf"{mark}(?:{standing})?(.{{1,60}}){profile} Age (\d{{1,4}})", first)):
        return Candidate([note(first)])
    facts += [Fact("derived", first), Fact("name", "", match[1]), Fact("age", "", number=int(match[3]))]
    facts += [Fact("derived", line) for line in body if line.startswith(_DERIVED)]
    if "Story:" in body:
        facts.append(Fact("left out", "the life story, which only JSON carries over"))
    if match[2]:
        facts.append(tokens.profile(match[2], Trust.LABELLED))
    return Candidate(facts, base)
