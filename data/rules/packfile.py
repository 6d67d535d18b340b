"""Pack files as documents: laying one over another, and saying what differs."""

from collections.abc import Iterator
from typing import Any

from data.rules.removing import without_skills
from engine.core.spec import at
from engine.errors import Refusal
from engine.words.grammar import plural
from engine.words.matching import Names, fold, identity

Document = dict[str, Any]


def merge(base: Document, overlay: Document) -> Document:
    """Tables merge key by key and lists are replaced, except that `skills` only ever adds.

    A file that is `complete` takes nothing from the base, so what it leaves out is gone.
    """
    overlay = {key: value for key, value in overlay.items() if key != "extends"}
    removed, replaced = overlay.pop("remove_skills", []), overlay.pop("replace_skills", {})
    return without_skills(_laid_over(base, overlay), removed, replaced)


def _laid_over(base: Document, overlay: Document) -> Document:
    aliases = {alias: name for name, spellings in base.get("aliases", {}).items() for alias in spellings}
    with at("remove_careers"):
        gone = _careers_named(base, overlay.pop("remove_careers", []), aliases)
    complete = overlay.pop("complete", False)
    if not isinstance(complete, bool):
        raise Refusal("complete: this must be true or false.")
    if complete:
        kept = overlay.get("careers")
        gone |= base["careers"].keys() - kept.keys() if isinstance(kept, dict) else set()
        return _without(overlay, gone)
    if isinstance(overlay.get("skills"), list):
        known = {identity(skill) for skill in base["skills"]}
        added = [skill for skill in overlay["skills"] if not isinstance(skill, str) or identity(skill) not in known]
        overlay["skills"] = base["skills"] + added
    return _merge(_without(base, gone), overlay, aliases)


def _merge(base: Document, overlay: Document, aliases: dict[str, str]) -> Document:
    merged, keys = dict(base), Names.of("key", base, aliases)
    for written, value in overlay.items():
        # A key of the format must be spelt exactly; a name may be typed any way that /enlist would take.
        found = keys.same(written)
        key = found if found and (not found.islower() or fold(found) == fold(written)) else written
        # Modifiers are one scale, which would be neither the old nor the new if their bands were mixed.
        old = None if key == "attribute_modifiers" else base.get(key)
        merged[key] = _merge(old, value, aliases) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged


def as_house_rules(base: Document, changed: Document) -> Document:
    """The changed pack, in which a published part that differs from the base is marked as house."""
    marked, altered = dict(changed), False
    for key in base.keys() | changed.keys():
        old, new = base.get(key), changed.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            marked[key] = as_house_rules(old, new)
        elif key == "skills" and "procedure" in base and old != new:
            marked["skills_source"] = "house"
        altered |= old != new and key not in _NO_BEARING_ON_SOURCE and not (isinstance(old, dict) and "source" in old)
    if altered and base.get("source") == "published":
        marked["source"] = "house"
    return marked


_NO_BEARING_ON_SOURCE = (
    "about", "activities", "aliases", "careers", "events", "high", "in_other_games", "left_out", "low", "member",
    "other_tables", "phrase", "related", "services", "signature", "skills", "suggested_by", "tables", "title",
)  # fmt: skip


def _careers_named(base: Document, careers: object, aliases: dict[str, str]) -> set[str]:
    if not isinstance(careers, list) or not all(isinstance(name, str) for name in careers):
        raise Refusal('this must be a list of careers, like ["Navy"].')
    return set(map(Names.of("career", base["careers"], aliases).find, careers))


def _without(document: Document, gone: set[str], inside: str = "") -> Document:
    """The pack without these careers, in its lists of careers too."""
    if not gone:
        return document
    left: Document = {}
    for key, value in document.items():
        if isinstance(value, list) and (inside == "activities" or key in ("draft", "related")):
            left[key] = [name for name in value if not (isinstance(name, str) and name in gone)]
        elif not (inside == "careers" and key in gone):
            left[key] = _without(value, gone, key) if isinstance(value, dict) else value
    return left


def differences(old: object, new: object, where: str = "") -> Iterator[str]:
    """What changes from one document to another, a line each."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            if not where and key in ("source", "skills_source"):
                continue
            yield from differences(old.get(key), new.get(key), f"{where}.{key}" if where else key)
    elif old == new or (old, new) in ((None, []), ([], None)):
        return
    elif "." not in where and (old is None or new is None) and isinstance(new if old is None else old, dict):
        # A whole section, such as `items`, is told by what is in it.
        yield from differences(old or {}, new or {}, where)
    elif old is None or new is None:
        present = new if old is None else old
        yield f"{where}: {'added' if old is None else 'removed'} {_in_short(present)}".rstrip()
    elif where == "skills" and isinstance(old, list) and isinstance(new, list):
        yield from (f"skills: added {skill}" for skill in new if skill not in old)
        yield from (f"skills: removed {skill}" for skill in old if skill not in new)
    elif isinstance(old, list) and isinstance(new, list) and any(isinstance(row, dict) for row in (*old, *new)):
        yield from _changed_rows(old, new, where)
    else:
        yield f"{where}: {_show(old)} → {_show(new)}"


def _changed_rows(old: list[object], new: list[object], where: str) -> Iterator[str]:
    """A table is too long to be told twice over, so only the rows that are new are told in full."""
    added = [row for row in new if row not in old]
    dropped = sum(row not in new for row in old)
    if dropped:
        yield f"{where}: removed {dropped} of {plural(len(old), 'row')}"
    yield from (f"{where}: added {_show(row)}" for row in added)
    if not (added or dropped):
        yield f"{where}: the same rows, arranged differently"


def _in_short(value: object) -> str:
    """A part that is added or removed whole is too long to tell, unless it holds only plain values."""
    if isinstance(value, dict) and (not value or any(isinstance(part, dict | list) for part in value.values())):
        return ""
    if isinstance(value, list) and any(isinstance(row, dict) for row in value):
        return plural(len(value), "row")
    return _show(value)


def _show(value: object) -> str:
    if isinstance(value, dict):
        return "(" + ", ".join(f"{key} {_show(part)}" for key, part in value.items()) + ")"
    if isinstance(value, list):
        return ", ".join(map(_show, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)
