"""Other tools' data. A key is a label, and a key that is not known is a note."""

from collections.abc import Iterator
from typing import Any

from engine.text.statblock import labelled, lists, markup, phrases
from engine.text.statblock.facts import Fact, Kind, kinds, note
from engine.text.statblock.vocabulary import Vocabulary, word_set
from engine.words.matching import fold
from engine.words.typed import plain

_WRAPPERS = word_set("character traveller data sheet info details personal bio finances")
_NUMBERS = ("level", "value", "score", "amount", "total", "current", "rank")
_DEATHS = word_set("dead:true isdead:true deceased:true died:true dead:yes alive:false alive:no survived:false")


def read(words: Vocabulary, record: dict[str, Any]) -> list[Fact]:
    found: list[Fact] = []
    parts = [key for key in record if fold(key) in ("firstname", "lastname", "surname", "fname", "lname")]
    if parts and not _pick(record, "name"):
        record = record | dict.fromkeys(parts) | {"name": " ".join(_text(record[key]) for key in sorted(parts))}
    for key, value in record.items():
        kind, text = words.label(key), _text(value)
        if f"{fold(key)}:{text.lower()}" in _DEATHS:
            found.append(Fact("status", f"{key}: {text}", "dead"))
        elif attribute := words.pack.attribute_names.get(key):
            score = phrases.read_pieces(words, f"{attribute} {plain(text).upper()}")
            found += score if kinds(score) == {"score"} else [note(f"{key}: {text}")]
        elif isinstance(value, dict) and (fold(key) in _WRAPPERS or kind == "attributes"):
            found += read(words, value)
        elif kind in ("skills", "possessions", "career") or (kind == "terms" and isinstance(value, list)):
            kind = "career" if kind == "terms" else kind
            found += labelled.read_lines(words, kind, [*_entries(words, kind, value)])
        elif kind and kind not in ("notes", "ruleset"):
            found += labelled.read(words, kind, lists.quote(text) if kind == "name" and text else plain(text))
        elif words.skills.get(key) and text.isdecimal():
            found += labelled.read(words, "skills", f"{key}-{text}")
        elif text.lower() not in ("", "0", "false"):
            found += map(note, markup.without_marks(text if kind == "notes" else f"{key}: {text}").splitlines())
    return found


def _pick(record: dict[str, Any], *keys: str) -> str:
    folded = {fold(key): value for key, value in record.items()}
    return next((_text(folded[key]) for key in keys if key in folded), "")


def _text(value: Any) -> str:
    """A record with no name stands for its number, if it has one."""
    if isinstance(value, dict):
        if "name" not in value and not value.keys().isdisjoint(_NUMBERS):
            return _pick(value, *_NUMBERS)
        return ", ".join(f"{key}: {text}" for key, part in value.items() if (text := _text(part)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    return "" if value in (None, "null", "~") else str(value).strip()


def _entries(words: Vocabulary, kind: Kind, value: Any) -> Iterator[str]:
    """A list's entries as a person would write them, from text, from records, or from names with their numbers."""
    if isinstance(value, list) and len(value) == 2 and _text(value[1]).isdecimal() and isinstance(value[0], str):
        value = {value[0]: value[1]}
    if isinstance(value, list):
        yield from (entry for item in value for entry in _entries(words, kind, item))
    elif not isinstance(value, dict):
        yield from plain(_text(value)).splitlines()
    elif name := _pick(value, "name", *(("career", "service") if kind == "career" else ("skill", "item"))):
        yield _entry(words, kind, name, value)
    else:
        for key, part in ({_pick(value, "type"): _text(value)} if "type" in value else value).items():
            record = part if isinstance(part, dict) else dict.fromkeys(("level", "quantity", "terms"), part)
            if _pick(record, "terms", "quantity", *_NUMBERS).lstrip("+-").isdecimal() and not words.label(key):
                yield _entry(words, kind, key, record)
            elif isinstance(part, dict | list):
                is_group = kind == "skills" and words.skills.get(key)
                yield from (f"{key} ({entry})" if is_group else entry for entry in _entries(words, kind, part))
            else:
                yield f"{key}: {part}"


def _entry(words: Vocabulary, kind: Kind, name: str, record: dict[str, Any]) -> str:
    if kind == "possessions":
        return f"{_pick(record, 'quantity', 'qty', 'count') or 1} x {lists.quote(name)}"
    if kind == "career":  # A record for one term has no count.
        terms = _pick(record, "terms", "termsserved") or ("1" if "career" in record else "")
        rank = _pick(record, "rank")
        parts = [terms and f"{terms} {words.pack.term_name}s", f"rank {rank}" if rank.isdecimal() else rank]
        return ", ".join(filter(None, [lists.quote(name), *parts, _pick(record, "ranktitle")]))
    speciality, level = _pick(record, "speciality", "specialty", "specialization"), _pick(record, *_NUMBERS)
    name = f"{name} ({speciality})" if speciality else name
    # Some tools list every skill, with -3 for those that the character lacks.
    return "" if level.startswith("-") else f"{lists.quote(name)}-{level.lstrip('+')}" if level else name
