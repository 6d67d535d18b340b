"""Text as people write it: which label or heading each line stands under, and so how it is read."""

import re
from collections import deque
from itertools import islice

from engine.text.statblock import labelled, lists, markup, phrases, tables, tokens
from engine.text.statblock.facts import Fact, Kind, Passage, Trust, kinds, note, of_kind, trusted
from engine.text.statblock.markup import Line
from engine.text.statblock.vocabulary import PERSONAL, Vocabulary, is_name_like, names_another
from engine.words.matching import fold

_LABEL = re.compile(r"([^\W\d][^:=\t,;]{0,40}?) ?([:=\t]| -+ |[,;](?! )|$)(?:[-=>~]+(?!\S))?\s*")
_LATER_LABEL = re.compile(r"\s(?:(?:Ship|Home|Character|Final|Total|Retirement) )?([A-Za-z]+) ?:(?![^(]{0,80}\))")
_GREETING = re.compile(r"(?:\w+,? )?(?:here['’]?s|here is|meet)(?: my (\w+))?[:,]? ", re.IGNORECASE)
_WHICH_SCORES = re.compile(
    r"^(?:(?:my|base|basic|raw|new|old|first|random|current|initial|final|original|natural|actual|starting|rolled"
    r"|generated|assigned|adjusted|modified|revised|updated) )+(?=upp\b)",
    re.IGNORECASE,
)
_LISTS = ("skills", "possessions", "cash")


def read(words: Vocabulary, text: str) -> list[Passage]:
    lines, found = _rejoined(words, markup.lines(text)), []
    while lines:
        top = lines.popleft()
        if not top.text:
            found.append(Passage("", []))
        else:
            found += tables.take(words, top, lines) or [Passage(top.text, _block(words, top, lines))]
    return found


def _rejoined(words: Vocabulary, lines: list[Line]) -> deque[Line]:
    """A column of skills becomes one list, in which the known ones vouch for the rest. A broken name is made whole."""
    found, was_skill = deque(lines[:1]), False
    for line in lines[1:]:
        is_skill = kinds(lists.skills(words, line.text[:80])) == {"skills"} and not _split(words, line.text)[0]
        _, comma, end = found[-1].text.rpartition(", ")
        if is_skill and was_skill and line.depth == found[-1].depth and not names_another(line.text):
            found[-1].text += f", {line.text}"
        elif comma and end[-1:].isalpha() and line.text and words.skills.get(f"{end} {line.text.split('-')[0]}"):
            found[-1].text += f" {line.text}"
        else:
            found.append(line)
        was_skill = is_skill
    return found


def _split(words: Vocabulary, text: str) -> tuple[str, str]:
    """A line's label and value. A line of a stat block has no label, though it may have a colon: "Navy: 3"."""
    if greeting := _GREETING.match(text := text.strip("\t")):
        return "", f"{words.pack.career_names.get(greeting[1] or '') or ''}, {text[greeting.end() :]}"
    match, (first, _, rest) = _LABEL.match(text), text.partition(" ")
    label, mark, value = (match[1], match[2], text[match.end() :]) if match else ("", "", text)
    if words.label(label):
        if tables.is_column(value):
            return label, ""
        return label, value.strip('"') if mark in (",", ";") else value
    if words.label(first) in _LISTS[:2] and rest[:1].isupper() and mark != ":":  # "**Skills** Admin-2"
        return first, rest
    if words.label(first) == "cash":
        opening = tokens.pattern(words).match(rest)
        if opening and opening["pension"]:  # "**Money** pension Cr4,000 a year"
            return "", rest
        if (opening and opening["cash_bare"]) or re.fullmatch(r"-?\d[\d,.]*k?", rest):  # "**Money** Cr500"
            return first, rest
    if mark in (":", "=") and not words.ends_in_a_part(label):
        is_name = " " in label and is_name_like(label) and not names_another(label)  # "Ilse Marrow: 7A89B6"
        return ("", f"{label}, {value}") if is_name and re.match(r"$|UPP|[\dA-F]{6}\b", value) else (label, value)
    is_heading = all(names_another(word) or word in ("and", "&") for word in text.split())
    return (text, "") if is_heading else ("", text)


def _block(words: Vocabulary, top: Line, below: deque[Line]) -> list[Fact]:
    """The facts in a line, and in any lines below that belong to it."""
    if stage := _stage(words, top.text):
        return [*stage, note(top.text)]
    label, value = _split(words, _WHICH_SCORES.sub("", top.text))
    kind = words.label(label)
    if not label or fold(label) in PERSONAL:
        return _parts(words, "notes", top.text) if label else _parts(words, None, value)
    if kind and kind in _LISTS:
        return _parts(words, kind, value) + labelled.read_lines(words, kind, _take_body(words, top, below))
    if kind in (None, "notes"):
        story = _take_body(words, top, below)
        stages = [fact for text in story if kind for fact in _stage(words, text)]
        return [*trusted(stages, Trust.WEAK), *map(note, [value if kind else top.text, *story])]
    if not value and kind != "attributes" and below and not _split(words, below[0].text)[0]:
        value = below.popleft().text
    return _parts(words, kind, value)


def _take_body(words: Vocabulary, top: Line, below: deque[Line]) -> list[str]:
    """Under a heading, the lines up to a gap or the last bullet. After a value, those indented or led to by a comma."""
    label, value = _split(words, top.text)
    kind, last, group, body = words.label(label), top, None, list[str]()
    while line := next((later for later in below if later.text), None):
        is_nested = line.depth > top.depth + 1
        is_parted = line is not below[0] and (value or (body and kind != "notes"))
        is_bulleted = kind in _LISTS and body and last.has_bullet
        is_past_bullets = is_bulleted and not any(later.has_bullet for later in islice(below, 2))
        if is_parted or (not is_nested and (is_past_bullets or (value and not last.text.endswith(",")))):
            break
        if not _belongs(words, kind, line, is_nested or (names_another(label) and ":" in line.text)):
            break
        while below.popleft() is not line:
            pass
        if kind == "skills" and line.depth > last.depth and body and words.skills.get(last.text):
            group, body = last, body[:-1]  # Skills indented under "[Gun Combat]" are its members.
        group, last = group if group and line.depth > group.depth else None, line
        body.append(f"{group.text.strip('[]:')} ({line.text})" if group else line.text)
    return body


def _belongs(words: Vocabulary, heading: Kind | None, line: Line, is_nested: bool) -> bool:
    """Whether a line is part of the heading above it, or starts something of its own."""
    label, value = _split(words, line.text)
    if is_nested and (heading is None or (heading == "notes" and line.has_bullet)):
        return True
    if words.label(label) or (heading in _LISTS and (_stage(words, line.text) or (label and not (value or is_nested)))):
        return False
    if label:
        return True
    found = kinds(phrases.read_line(words, line.text[:200]))
    if found & {"attributes", "score"}:
        return False
    ends_a_list = heading in _LISTS and "name" not in found and found & {"age", "terms"}
    return not ends_a_list


def _parts(words: Vocabulary, kind: Kind | None, text: str) -> list[Fact]:
    """A value, or a line with no label, parted wherever another label follows in it."""
    found: list[Fact] = []
    start = 0
    for match in _LATER_LABEL.finditer(text):
        label = match[0].strip(" \t:")
        if later := words.label(label) or ("notes" if fold(label) in PERSONAL or names_another(label) else None):
            found += labelled.read(words, kind, text[start : match.start()])
            if not kind and kinds(found) == {"notes"}:
                return [note(text)]
            kind, start = later, match.end() if words.label(label) else match.start()
    return found + labelled.read(words, kind, text[start:])


def _stage(words: Vocabulary, text: str) -> list[Fact]:
    """A line of a term-by-term account. It says how far things had come, and a summary elsewhere overrules it."""
    opening = rf"(?:{re.escape(words.pack.term_name)} ?(\d\d?)|(?:starting|initial)(?= upp))\b[ :.,-]*"
    if not (match := re.match(opening, text, re.IGNORECASE)):
        return []
    rest = text[match.end() :]
    said = phrases.read_line(words, rest)
    stage = Fact("stage", match[0], number=int(match[1] or 0))
    endings = [Fact("status", fragment) for fragment in re.split("[,.:;] ", rest)]
    so_far = [*of_kind(said, "career"), stage, *of_kind(said, "rank", "age", "attributes", "score")]
    return trusted(so_far + endings, Trust.WEAK) + of_kind(said, "skills")
