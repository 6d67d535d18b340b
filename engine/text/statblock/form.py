"""A character as five text boxes, in which any mistake can be mended."""

import textwrap
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate

from msgspec import Struct, structs

from engine.core import validation
from engine.core.character import Character
from engine.core.game import Game
from engine.core.pack import Pack
from engine.errors import Refusal
from engine.text import sheet
from engine.text.statblock import assembly, attributes, entries, leftovers, skills
from engine.text.statblock.facts import Candidate, Fact, kinds, of_kind, warning
from engine.text.statblock.markup import printable, quoted
from engine.text.statblock.reading import Assumed, Reading, finish
from engine.text.statblock.vocabulary import vocabulary, word_set

BOX_LIMIT = 4000
_SHOWN = word_set("attributes career terms served ranks rank_title cash pension skills possessions remarks")
_HOLDS = {
    "details": {"name", "age", "career", "terms", "rank", "cash", "pension"},
    "attributes": {"attributes", "score"},
    "skills": {"skills"},
    "possessions": {"possessions"},
}


class Box(Struct, frozen=True):
    id: str
    label: str
    description: str
    multiline: bool = True


FORM = (
    Box(
        "details",
        "Name, age, careers and money",
        "Keep the labels, like Age: 30. Each career has a line, like Career: Navy, 3 terms, rank 2.",
    ),
    Box(
        "attributes",
        "Attributes",
        "Give each by name, with its score as a number. In Traveller or Cepheus, a UPP like 7A89B6 will do.",
        multiline=False,
    ),
    Box("skills", "Skills", "Give each its level, like Pilot-2. Separate them with commas or new lines."),
    Box(
        "possessions",
        "Possessions",
        "Write them like 2 Flares, or Watch (a gift). Separate them with commas or new lines.",
    ),
    Box("notes", "Notes", "One to a line."),
)


class Incomplete(Refusal):
    """An import that the form can finish. Its reading holds what the boxes cannot."""

    def __init__(self, message: str, values: dict[str, str], reading: Reading) -> None:
        super().__init__(message, values, reading)
        self.message, self.values, self.reading = message, values, reading

    def __str__(self) -> str:
        return self.message


def require_attributes(game: Game[Pack], reading: Reading) -> Reading:
    character = reading.character
    if fault := attributes.fault(game.pack, character.attributes):
        values = form_values(game, character, reading.assumed)
        if not character.attributes:
            unread = " ".join([character.name, *reading.unread])
            fault, attempt = attributes.explain_absence(vocabulary(game.pack), unread)
            values["attributes"] = attempt or values["attributes"]
        raise Incomplete(fault, values, reading)
    return reading


def form_values(game: Game[Pack], character: Character, assumed: Sequence[Assumed] = ()) -> dict[str, str]:
    """What was assumed is left empty, and so is a title that follows from the rank: both follow the corrections."""
    follows = character.rank_title == vocabulary(game.pack).rank_title(character.career, character.rank)
    careers = [f"Career: {career}" for career in entries.careers(game, character, in_form=True)]
    details = [
        f"Name: {'' if 'name' in assumed else character.name}",
        f"Age: {'' if 'age' in assumed else character.age}",
        *(careers or ["Career: ", f"Terms: {character.terms or ''}"]),
        f"Rank title: {'' if follows else character.rank_title}",
        f"Cash: {sheet.money(game, character.cash)}",
        f"Pension: {sheet.money(game, character.pension)}",
    ]
    scores = (f"{rule.short} {character.attributes.get(name, '?')}" for name, rule in game.pack.attributes.items())
    lists = {box: "\n".join(lines[: _room_for(lines)]) for box, lines in _lists(game, character).items()}
    return {"details": "\n".join(details), "attributes": ", ".join(scores), **lists}


def _lists(game: Game[Pack], character: Character) -> dict[str, list[str]]:
    possessions = entries.possessions(game, character)
    return {"skills": entries.skills(game, character), "possessions": possessions, "notes": character.notes}


def _room_for(lines: list[str]) -> int:
    """How many fit in a box. Discord's clients count an emoji as two."""
    return bisect(list(accumulate(1 + len(line.encode("utf-16-le")) // 2 for line in lines)), BOX_LIMIT)


def read_form(game: Game[Pack], values: Mapping[str, str], earlier: Character | None) -> Reading:
    """The boxes are read as labelled lines are, but whatever would be set aside or put as a question is refused."""
    blank = Character(game.ruleset, "", "in_play", imported=True)
    earlier, facts, typed = earlier or blank, [Fact("ruleset", "", game.ruleset)], {}
    for box in FORM:
        validation.within(f"The length of “{box.label}”", len(values.get(box.id, "")), 0, BOX_LIMIT)
        typed[box.id] = [line for line in map(printable, values.get(box.id, "").splitlines()) if line]
    for name, lines in _lists(game, earlier).items():
        if typed[name] and (unshown := lines[_room_for(lines) :]):
            typed[name] += unshown
            facts.append(
                warning(f"{len(unshown)} {name} did not fit in their box, and are kept. Empty it to drop all.")
            )
    base = structs.replace(earlier, **{field: getattr(blank, field) for field in _SHOWN})
    base.notes = [note for line in typed.pop("notes") for note in textwrap.wrap(line, validation.TEXT_LIMIT)]
    by_line = [_read_line(game, name, line) for name, lines in typed.items() for line in lines]
    reading, *others = assembly.readings(game, Candidate(facts + _with_total_shared_out(by_line), base))
    if others or reading.unread:
        raise Refusal(f"{quoted(' '.join(reading.unread or typed['details']))}: Give each value once, in its place.")
    if fault := attributes.fault(game.pack, reading.character.attributes):
        raise Refusal(f"{quoted(values.get('attributes', ''))}: {fault}")
    for skill in reading.skills:
        if skill.name in earlier.skills:  # The player may have chosen to keep it as written.
            skill.treated_as = [skill.name]
    reading.character.skills = skills.levels(reading.skills)
    if not earlier.life or (earlier.age, earlier.terms) != (reading.character.age, reading.character.terms):
        reading.doubt_service(game.pack)
    all_typed = "\n".join(line for lines in typed.values() for line in lines)
    reading.left_out = leftovers.missing(game.pack, leftovers.phrases(all_typed), reading, others=[])
    return finish(game, reading)


def _read_line(game: Game[Pack], box: str, line: str) -> list[Fact]:
    found = entries.read(vocabulary(game.pack), line if box == "details" else f"{box}: {line}")
    for fact in found:
        if fact.kind in _HOLDS[box] or fact.kind == "warning":
            continue
        if home := next((other for other in FORM if fact.kind in _HOLDS.get(other.id, ())), None):
            raise Refusal(f"{quoted(fact.words)} belongs in the box “{home.label}”. Move it there.")
        own = next(other for other in FORM if other.id == box)
        raise Refusal(
            f"{quoted(line)} cannot be read in the box “{own.label}”. {own.description} Anything else goes in Notes."
        )
    return found


def _with_total_shared_out(lines: list[list[Fact]]) -> list[Fact]:
    """A Terms line is the total. What the careers' own counts leave of it goes to the last career that has none."""
    careers = [line for line in lines if "career" in kinds(line)]
    totals = [line for line in lines if kinds(line) == {"terms"}]
    if careers and len(totals) == 1:
        total = totals[0].pop()
        counted = sum(fact.number for line in careers for fact in of_kind(line, "terms"))
        uncounted = [line for line in careers if "terms" not in kinds(line)]
        if uncounted and total.number >= counted:
            uncounted[-1].append(Fact("terms", total.words, number=total.number - counted))
        elif total.number != counted:
            totals[0].append(warning(f"The careers add up to {counted}, which is used in place of “{total.words}”."))
    return [fact for line in lines for fact in line]
