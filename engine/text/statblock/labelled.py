"""The value after a label, whether that is a word before a colon, a key, a column heading or a box in the form."""

import re

from engine.core.validation import TEXT_LIMIT
from engine.text import sheet
from engine.text.statblock import lists, phrases, tokens
from engine.text.statblock.facts import Fact, Kind, Trust, kind_at, kinds, note, of_kind, trusted, warning
from engine.text.statblock.markup import quoted
from engine.text.statblock.vocabulary import NOTHING, Vocabulary, names_another
from engine.words.matching import fold

_SENTENCE = re.compile(r"(?:he|she|they|his|her|owes|debt)\b|(?:[^ ,(“\d]+ ){8}", re.IGNORECASE)
_SUBLABEL = re.compile(r"([^:,(“\d]{1,40}): ?(?! ?\d\d?(?:$|[ :]|,\D))")
_QUALIFIER = re.compile(
    r"type \w\w?|\d+ ?(?:[ckm]?m|kg|d?tons?|years?(?: old| paid.*)?)|paid \w+|on loan|(?:worth|with) .*", re.I
)
_STATISTICS = re.compile(rf"(?:(?:{lists.STATISTIC})[\d+-]*+ ?|damage ?|dmg ?|armou?r ?|protection ?|\(.*\))++", re.I)
_SHOTS_OR_PRICE = re.compile(r"\d+ (?:shots|rounds)|Cr ?[\d,]+")
_HEAD = re.compile(r"“(?:[^”]|””)+”|[^(:,;\t]{1,40}?(?=$|[(:,;\t]| - | \d)")


def read(words: Vocabulary, kind: Kind | None, value: str) -> list[Fact]:
    """A name in curly quotes is taken exactly. A value with no label is read as part of a stat block."""
    value = value.strip(" \t,;").removesuffix(".0")  # Spreadsheets write 26 as 26.0.
    if kind not in (None, "cash", "pension"):
        value = value.lstrip("-• ")
    if not value or (kind and fold(value) in NOTHING and "“" not in value):
        return []
    match kind:
        case None:
            return _unlabelled(words, value)
        case "skills" | "possessions":
            found = read_lines(words, kind, [value])
        case "name":
            found = _name(words, value)
        case "career" | "rank":
            found = _standing(words, kind, value)
        case "attributes" | "cash" | "pension" | "age" | "terms":
            found = _figure(words, kind, value)
        case "status":
            return [Fact(kind, f"Status: {value}", sheet.status_in_words(value.lower()))]
        case "ruleset":
            return [Fact(kind, f"Ruleset: {value}", value)]
        case _:
            return [Fact(kind, value, value)]
    trusted(of_kind(found, kind), Trust.LABELLED)
    return found


def _unlabelled(words: Vocabulary, line: str) -> list[Fact]:
    """A line that is plainly a list of one kind is read as if it had that label, which explains its odd entries."""
    facts = phrases.read_line(words, line)
    as_skills = [fact for fragment in lists.fragments(line) for fact in _skills(words, fragment)]
    has_level = any(words.knows_skill(fact.text) and fact.text != fact.words for fact in as_skills)
    if has_level and kinds(as_skills) <= {"skills", "warning"} and not kinds(facts) & {"career", "cash"}:
        return facts if kinds(facts) == {"possessions"} else as_skills
    is_gear = "possessions" in kinds(facts) or facts[0].kind == "cash"
    if is_gear and ", " in line and kinds(facts) <= {"possessions", "cash", "name", "notes", "unknown"}:
        return _possessions(words, line, is_column=False)
    return facts


def read_lines(words: Vocabulary, kind: Kind, lines: list[str]) -> list[Fact]:
    """A list, in which a line may be a sentence or have a label of its own."""
    found: list[Fact] = []
    for line in lines:
        if (label := _SUBLABEL.match(line)) and not words.ends_in_a_part(label[1]):
            own = kind if fold(label[1]) == "total" else words.label(label[1])
            is_part = own in (kind, "cash", "pension") and ":" not in line[label.end() :]
            found += read(words, own, line[label.end() :]) if is_part else [note(line)]
        elif _SENTENCE.match(line) or _is_anothers(words, line):
            found.append(note(line))
        elif kind == "possessions":
            found += _possessions(words, line, is_column=len(lines) > 1)
        elif kind == "skills":
            found += (fact for fragment in lists.fragments(line) for fact in _skills(words, fragment))
        else:
            found += read(words, kind, line)
    trusted(of_kind(found, kind), Trust.LABELLED)
    return found


def _is_anothers(words: Vocabulary, line: str) -> bool:
    """True of "Sister Mara, age 22", but not of "Family heirloom"."""
    opening = re.split(r"[,:(\d]| - ", line)[0].strip(" -")
    if not names_another(opening) or "“" in opening or words.knows_skill(opening) or words.goods.get(opening):
        return False
    found = tokens.pattern(words).finditer(line)
    return any(of_kind(tokens.read(words, match), "age", "terms", "attributes") for match in found)


def _skills(words: Vocabulary, fragment: str) -> list[Fact]:
    if words.knows_skill(fragment) and fragment[0].isalpha() and not any(map(str.isdigit, fragment)):
        name = fragment.rstrip(".")
        return [Fact("skills", name, name, 1), warning(f"{name} has no level, so it is taken to be 1.")]
    return lists.skills(words, fragment) or [Fact("unknown", fragment)]


def _possessions(words: Vocabulary, line: str, *, is_column: bool) -> list[Fact]:
    found: list[Fact] = []
    for fragment in lists.fragments(line):
        last = found[-1] if found and found[-1].kind == "possessions" else None
        if last and _describes(words, fragment, last, is_column=is_column):
            last.remark = f"{last.remark}, {fragment}".lstrip(", ")
            last.words += f", {fragment}"
        elif fold(fragment) not in NOTHING or "“" in fragment:
            found += _benefit(words, fragment)
    return found


def _describes(words: Vocabulary, fragment: str, item: Fact, *, is_column: bool) -> bool:
    """As in "Free Trader, Type A" and "Rifle, 3D", or on a line to itself "Rifle TL7, 20 shots"."""
    is_qualifier = bool(_QUALIFIER.fullmatch(fragment))
    known, known_item = words.goods.get(fragment), words.goods.get(item.text)
    if known and known_item:
        return known == known_item and is_qualifier != bool(_QUALIFIER.fullmatch(item.text))
    is_detail = is_column and item.remark and _SHOTS_OR_PRICE.fullmatch(fragment)
    is_statistic = re.match(lists.STATISTIC, fragment) and _STATISTICS.fullmatch(fragment)
    return bool(is_qualifier or is_detail or is_statistic)


def _benefit(words: Vocabulary, fragment: str) -> list[Fact]:
    """Benefits are more than possessions: they take in money, skills and better attributes."""
    found = phrases.read_fragments(words, fragment)
    is_skill = all("-" in fact.words and words.knows_skill(fact.text) for fact in found)
    if is_skill or kinds(found) <= {"cash", "pension"}:
        return found
    is_sum_or_label = re.match(r"Cr ?\d|\d+ ?C[Rr]\b|[^(“]*: \D", fragment)
    if is_sum_or_label or _SENTENCE.match(fragment) or words.pack.attribute_change(fragment):
        return [note(fragment)]
    goods = lists.goods(words, fragment)
    if not (goods and goods[0].number):
        return [note(fragment)]
    if _may_be_a_misplaced_skill(words, fragment):
        return [*goods, warning(f"{quoted(fragment)} is kept as a possession. If it is a skill, list it under Skills.")]
    return goods


def _may_be_a_misplaced_skill(words: Vocabulary, fragment: str) -> bool:
    """True of "Recon 2" and of "Computer 2", but not of "Dagger (2)", which the rules hand out."""
    found = [] if "“" in fragment or fragment[0].isdecimal() else lists.skills(words, fragment)
    return kinds(found) == {"skills"} and words.knows_skill(found[0].text) and not words.goods.get(found[0].text)


def _name(words: Vocabulary, value: str) -> list[Fact]:
    """All of it is the name, unless it reads as the first line of a stat block."""
    facts = phrases.read_line(words, value) if value[0] != "“" else []
    if "name" in kinds(facts) and kinds(facts) & {"attributes", "age", "terms"}:
        return facts
    return [Fact("name", value, lists.unquote(value))]


def _standing(words: Vocabulary, kind: Kind, value: str) -> list[Fact]:
    """Under these labels, opening words that the pack does not know are still the career or the rank."""
    if kind == "rank" and (title := words.rank_titles.get(value)):
        return [Fact("rank", value, title)]
    if kind == "career" and value[0] != "“":
        value = re.sub(r"\((\d\d?)\)", rf"(\1 {words.pack.term_name}s)", value.replace("->", ","))
    value = f"Rank {value}" if kind == "rank" and value.split()[0].isdecimal() else value
    found, opening = phrases.read_fragments(words, value), phrases.read_fragments(words, value.partition(",")[0])[:1]
    if (head := _HEAD.match(value)) and (value[0] == "“" or not kinds(opening) & {"career", "rank", "terms"}):
        found = [
            Fact(kind, head[0], lists.unquote(head[0].strip())),
            *phrases.read_fragments(words, value[head.end() :]),
        ]
    for index, fact in enumerate(found):
        if fact.kind == "name":
            fact.kind = "career" if kind_at(found, index + 1) == "terms" else "notes"
    return trusted(found, Trust.LABELLED)


def _figure(words: Vocabulary, kind: Kind, value: str) -> list[Fact]:
    """The label is put back, so that the value is read as it would be in a stat block."""
    label = {"terms": f"{words.pack.term_name.capitalize()}s", "attributes": "UPP"}.get(kind, kind.capitalize())
    found: list[Fact] = []
    if len(value) > TEXT_LIMIT:
        fragments = []
    elif kind == "cash":
        fragments = lists.fragments(value)
    else:
        fragments = [value.strip("[]")]
    for fragment in fragments:
        attempts = [
            phrases.read_fragments(words, text) for text in (fragment, f"{label} {fragment}", f"{fragment} {label}")
        ]
        found += next((facts for facts in attempts if kind in kinds(facts[:2])), attempts[0])
    if kinds(found) & {kind, "score"} and not kinds(found) & {"unknown", "name"}:
        return found
    said = f"{label}: {value}"
    understood = of_kind(found, kind, "score", "attributes", "career", "terms")
    return [*understood, note(said), warning(f"{quoted(said)} was not all understood.")]
