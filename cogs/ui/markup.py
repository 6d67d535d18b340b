"""Markdown that only our own code can write.

Cards are built from plain text, and `escape` makes all of it inert on the way out. Formatting is written in lone
surrogates, which no text from a user can contain, and which `escape` turns into the real characters. So forgetting
to escape a name is not a mistake that can be made.
"""

import re

_SHIFT = 0xD800
_SPECIAL = "\\*_~`|<>[]"
_PROTECT = {ord(character): _SHIFT + ord(character) for character in _SPECIAL + "#-@\n"}
_RESTORE = {shifted: chr(plain) for plain, shifted in _PROTECT.items()}
_ESCAPE = _RESTORE | {ord(character): f"\\{character}" for character in _SPECIAL}
_ESCAPE |= {ord("@"): "@\u200b", ord("\n"): " ", ord("\r"): " "}
_STRIP = _RESTORE | {_SHIFT + ord(character): "" for character in "*`~"}
_BLOCK_START = re.compile(r"\s*(?=#+ |-#? )")


def raw(markdown: str) -> str:
    return markdown.translate(_PROTECT)


_BOLD, _CODE, _STRIKE, _SMALL, _HEADING = map(raw, ("**", "`", "~~", "-# ", "### "))


def escape(line: str) -> str:
    if start := _BLOCK_START.match(line):
        return "\\" + line[start.end() :].translate(_ESCAPE)
    return line.translate(_ESCAPE)


def strip(line: str) -> str:
    """The line for a text file."""
    return line.replace(_SMALL, "").replace(_HEADING, "").translate(_STRIP)


def bold(text: object) -> str:
    return f"{_BOLD}{text}{_BOLD}"


def struck(text: str) -> str:
    return f"{_STRIKE}{text}{_STRIKE}"


def small(text: str) -> str:
    return _SMALL + text


def heading(text: str) -> str:
    return _HEADING + text


def code(text: str) -> str:
    """For our own words only, such as a command."""
    return f"{_CODE}{raw(text)}{_CODE}"


def member(user_id: int) -> str:
    return raw(f"<@{user_id}>")


def role(role_id: int) -> str:
    return raw(f"<@&{role_id}>")


def channel(channel_id: int) -> str:
    return raw(f"<#{channel_id}>")


def moment(unix_time: int) -> str:
    return raw(f"<t:{unix_time}:f>")


def link(label: str, url: str) -> str:
    return raw(f"[{label}]({url})")


def dotted(*parts: object) -> str:
    return " · ".join([str(part) for part in parts if part])
