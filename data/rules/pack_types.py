"""Checking a document against a pack's types, and naming every value that does not fit.

msgspec stops at the first, and its path leaves out dictionary keys, which here are the careers' and tables' names.
So this walks down to each faulty value, and puts a stand-in there, so that the pack's names can be checked as well.
"""

import re
from collections.abc import Iterator, Mapping
from types import GenericAlias, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from engine.core.faults import STAND_IN, Faults
from engine.words.grammar import listing, shorten
from engine.words.matching import Names

T = TypeVar("T")
_DEFINING = ("attributes", "attribute_modifiers", "skills", "groups", "aliases", "items", "careers", "table_die")
"""Without one of these, the check of names would blame the whole file."""
MOST_KEYS_LISTED = 16
_IN_OTHER_BOOKS = {"qualification": "enlist", "advancement": "promotion", "characteristics": "attributes"}
"""What a referee may take a key to be called, with what it is called."""
_INSTRUCTIONS = ("extends", "complete", "remove_careers", "remove_skills", "replace_skills")
"""Keys at the top of a file that are no part of the pack."""
_MOVE_IT_UP = "If it is for the whole file, write it once, above the first [heading]."
"""In TOML, a key belongs to the heading above it, however far away that is."""
_UNREADABLE = object()


def convert(document: dict[str, Any], kind: type[T], faults: Faults) -> T:
    """The document as a typed value. If that took stand-ins, `faults` says why, and it is fit only to be checked."""
    if (whole := _converted(document, kind)) is not _UNREADABLE:
        return cast(T, whole)
    mender = _Mender(faults, top_keys={*_INSTRUCTIONS, *get_type_hints(kind)})
    whole = _converted(mender.mend(document, kind, ""), kind)
    if whole is _UNREADABLE or any(place in _DEFINING for place in mender.unread):
        faults.refuse("The names in the file can be checked once that is mended.")
    faults.pass_over(mender.unread)
    return cast(T, whole)


def _converted(value: object, kind: Any) -> object:
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except msgspec.ValidationError:
        return _UNREADABLE


def _fits(value: object, kind: Any) -> bool:
    return _converted(value, kind) is not _UNREADABLE


class _Mender:
    def __init__(self, faults: Faults, top_keys: set[str]) -> None:
        self.faults = faults
        self.top_keys = top_keys
        self.unread: list[str] = []

    def mend(self, value: object, kind: Any, where: str) -> object:
        """A value of this kind, as near to the one given as can be."""
        if _fits(value, kind):
            return value
        mended = self._with_parts_mended(value, kind, where)
        if _fits(mended, kind):
            return mended
        info = inspect.type_info(kind)
        for meant, example in _near_misses(mended, kind):
            if _fits(meant, kind):
                self.faults.add(where, _what_to_write(mended, info, example))
                return meant
        self.faults.add(where, _what_to_write(mended, info, _example(info)))
        self.unread.append(where)
        return _stand_in(info)

    def _with_parts_mended(self, value: object, kind: Any, where: str) -> object:
        for form in _forms(kind):
            if isinstance(value, dict) and _is_struct(form):
                return self._mend_keys(value, form, where)
            if isinstance(value, dict) and get_origin(form) in (dict, Mapping):
                return self._mend_named_parts(value, form, where)
            if isinstance(value, list) and get_origin(form) is list:
                entries = enumerate(value, 1)
                return [self.mend(part, get_args(form)[0], f"{where}, entry {number}") for number, part in entries]
        return value

    def _mend_keys(self, table: dict[str, object], kind: type[msgspec.Struct], where: str) -> dict[str, object]:
        fields = {field.name: field for field in msgspec.structs.fields(kind)}
        mended = {}
        for written, value in table.items():
            key = written if written in fields else self._key_meant(written, list(fields), where)
            if key is not None and (key == written or key not in table):
                mended[key] = self.mend(value, fields[key].type, _inside(where, key))
        for key, field in fields.items():
            if field.required and key not in mended:
                info = inspect.type_info(field.type)
                self.faults.add(where, f"`{key}` is missing. Add it, like: {key} = {_example(info)}")
                self.unread.append(_inside(where, key))
                mended[key] = _stand_in(info)
        return mended

    def _key_meant(self, written: str, keys: list[str], where: str) -> str | None:
        names = Names.of("key", keys, _IN_OTHER_BOOKS)
        near = names.get(written) or next(iter(names.suggest(written, 1, cutoff=70)), None)
        if near:
            advice = f"Did you mean {near}?"
        elif len(keys) <= MOST_KEYS_LISTED:
            advice = f"Remove it, or choose from {listing(keys, 'or')}."
        else:
            advice = "Remove it, or find the key that you want in the guide to house rules."
        if written in self.top_keys:
            advice = f"{_MOVE_IT_UP} {advice if near else 'Otherwise, remove it.'}"
        self.faults.add(where, f"There is no key called “{shorten(written, 60)}”. {advice}")
        return near

    def _mend_named_parts(self, parts: dict[str, object], kind: Any, where: str) -> dict[str, object]:
        name_kind, part_kind = get_args(kind)
        names_alone = GenericAlias(dict, (name_kind, None))
        whole = Names.of("name", [name for name, part in parts.items() if _fits(part, part_kind)])
        mended = {}
        for name, part in parts.items():
            place = _inside(where, name)
            if not _fits({name: None}, names_alone):
                self.faults.add(place, f"This key must be {_described(inspect.type_info(name_kind))}.")
            elif name in self.top_keys and not _fits(part, part_kind):
                self.faults.add(where, f"There is no key called “{name}”. {_MOVE_IT_UP}")
            elif _lacks_most_keys(part, part_kind) and (near := whole.suggest(name, 1, cutoff=75)):
                # A change to a misspelt career looks like a new one that lacks most of its keys.
                self.faults.add(place, f"This would be new, and lacks keys that it needs. Did you mean {near[0]}?")
            else:
                mended[name] = self.mend(part, part_kind, place)
        return mended


def _inside(where: str, key: str) -> str:
    return f"{where}.{key}" if where else key


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _forms(kind: Any) -> list[Any]:
    """The kinds that a value may take, without their limits."""
    if get_origin(kind) is Annotated:
        return _forms(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [form for part in get_args(kind) for form in _forms(part)]
    return [kind]


def _lacks_most_keys(part: object, kind: Any) -> bool:
    if not (isinstance(part, dict) and _is_struct(kind)):
        return False
    required = [field.name for field in msgspec.structs.fields(kind) if field.required]
    return 2 * sum(key not in part for key in required) > len(required)


# What to write


def _near_misses(value: object, kind: Any) -> Iterator[tuple[object, str]]:
    """What a value of the wrong kind may have meant, with how to write that. The names in it can then be checked."""
    if isinstance(value, str) and re.fullmatch(r"[0-9][0-9,]{0,14}\+?", value):
        number = int(value.rstrip("+").replace(",", ""))
        yield number, str(number)
    if isinstance(value, str) and re.fullmatch(r"[1-9][dD]6?", value):
        yield int(value[0]), value[0]
    if isinstance(value, str | int):
        yield [value], f"[{_as_written(value)}]"
    if isinstance(value, list) and any(map(_is_struct, _forms(kind))):
        yield {"rows": value}, "{ rows = […] }"
    elif isinstance(value, list) and value and all(isinstance(name, str) for name in value):
        yield {name: {} for name in value}, f"{{ {_as_written(value[0])} = {{}}, … }}"


def _as_written(value: object) -> str:
    return shorten(msgspec.json.encode(value).decode(), 40)


def _what_to_write(value: object, info: inspect.Type, example: str) -> str:
    if isinstance(value, list | dict):
        given = f"{'a list' if isinstance(value, list) else 'a table'} of {len(value)}"
    else:
        given = _as_written(value)
    return f"This must be {_described(info)}, and is {given}. Write it like: {example}"


def _described(info: inspect.Type) -> str:
    match info:
        case inspect.IntType(ge=least, le=most):
            return "a whole number" if most is None else f"a whole number from {least:,} to {most:,}"
        case inspect.StrType(pattern=str(), max_length=most):
            return f"a name in quotes: one line of up to {most} characters, with no “|” and no space at either end"
        case inspect.StrType(max_length=most):
            return f"text in quotes, of up to {most} characters" if most else "text in quotes"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=values):
            return listing((f'"{value}"' for value in values), "or")
        case inspect.UnionType(types=forms):
            return ", or ".join(_described(form) for form in forms if not isinstance(form, inspect.NoneType))
        case inspect.ListType(min_length=least, max_length=most):
            return f"a list{_of_so_many(least, most)}"
        case inspect.TupleType(item_types=entries):
            return f"a list of {len(entries)}"
        case inspect.DictType(min_length=least, max_length=most):
            return f"a table{_of_so_many(least, most)}"
        case _:
            return "a table"


def _of_so_many(least: int | None, most: int | None) -> str:
    if least and most:
        return f" of {least}" if least == most else f" of {least} to {most}"
    if least:
        return f" of {least} or more"
    return f" of up to {most}" if most else ""


def _example(info: inspect.Type) -> str:
    """In TOML."""
    match info:
        case inspect.IntType(ge=least, le=most):
            return str(min(max(6, least or 0), most or 6))
        case inspect.BoolType():
            return "true"
        case inspect.LiteralType(values=values):
            return f'"{values[0]}"'
        case inspect.UnionType(types=forms):
            return _example(forms[0])
        case inspect.ListType(item_type=entry):
            return f"[{_example(entry)}, …]"
        case inspect.TupleType(item_types=entries):
            return f"[{', '.join(map(_example, entries))}]"
        case inspect.DictType(key_type=key, value_type=part):
            return f"{{ {_example(key)} = {_example(part)} }}"
        case inspect.StructType(fields=fields):
            required = ", ".join(f"{field.name} = {_example(field.type)}" for field in fields if field.required)
            return f"{{ {required or '…'} }}"
        case _:
            return '"…"'


def _stand_in(info: inspect.Type) -> object:
    """The least that is of this kind."""
    match info:
        case inspect.IntType(ge=least):
            return max(1, least or 0)
        case inspect.BoolType():
            return False
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.UnionType(types=forms):
            return _stand_in(forms[0])
        case inspect.ListType(item_type=entry, min_length=least):
            return [_stand_in(entry) for _ in range(least or 0)]
        case inspect.TupleType(item_types=entries):
            return list(map(_stand_in, entries))
        case inspect.DictType(value_type=part, min_length=least):
            return {STAND_IN: _stand_in(part)} if least else {}
        case inspect.StructType(fields=fields):
            return {field.name: _stand_in(field.type) for field in fields if field.required}
        case _:
            return STAND_IN
