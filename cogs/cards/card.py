"""A card, and its layout as Components V2 within Discord's limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from cogs.cards import marks
from cogs.cards.controls import CANCEL, Component, rows
from cogs.cards.markup import (
    escape,
    heading,
    hint,
    link_commands,
    linked,
    members_in,
    mention,
    name_members,
    strip,
)
from engine.core import portraits
from engine.words.grammar import shorten

SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 9, 10, 11, 12, 13, 14, 17
"""Discord's numbers for these types of component."""
TEXT_LIMIT = 3900
PINGS_A_MESSAGE = 70
ALT_TEXT_LIMIT = 1000
OVERFLOW_FILE, PORTRAIT_FILE = "full-text.txt", "portrait.jpg"


class Colour(IntEnum):
    PLAIN = 0x5B7FA6
    GOOD = 0x3F9A62
    BAD = 0xB5413C
    MONTH = 0xC9972F
    HONOUR = 0x9B6DD6
    QUIET = 0x80848E


@dataclass(slots=True)
class Card:
    head: list[str]
    body: list[str] = field(default_factory=list)
    foot: list[str] = field(default_factory=list)
    controls: list[Component] = field(default_factory=list)
    colour: Colour = Colour.PLAIN
    private: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
    keep_end: bool = False
    """Whether a body that is too long shows its last lines, not its first."""
    portrait: str = ""
    """An address, or a picture as a data URL."""
    alt_text: str = ""
    """What its chart or portrait shows, for those who cannot see it."""

    @property
    def members(self) -> list[int]:
        return members_in(self.head + self.body + self.foot)

    def with_names(self, names: Mapping[int, str]) -> "Card":
        head, body, foot = ([name_members(line, names) for line in part] for part in (self.head, self.body, self.foot))
        return replace(self, head=head, body=body, foot=foot)

    def layout(self, command_ids: Mapping[str, int]) -> tuple[list[Component], dict[str, bytes]]:
        """The components and files to send. What does not fit is attached, never dropped."""
        text = link_commands(escape(*self.head, *self.body), command_ids)
        foot = link_commands(escape(*self.foot), command_ids) if self.foot else ""
        files = self.files
        if _size(text + foot) > TEXT_LIMIT:
            text, foot = self._shortened()
            files = files | {OVERFLOW_FILE: "\n".join(map(strip, self.head + self.body + self.foot)).encode()}
        parts: list[Component] = []
        if text:
            parts.append({"type": TEXT, "content": text})
        parts += [self._attached(name) for name in files]
        if portraits.is_picture(self.portrait):
            files = files | {PORTRAIT_FILE: portraits.as_jpeg(self.portrait)}
            parts[0] = self._beside_portrait(parts[0], f"attachment://{PORTRAIT_FILE}")
        elif portraits.is_address(self.portrait):
            parts[0] = self._beside_portrait(parts[0], portraits.lasting(self.portrait))
        if foot:
            parts += [{"type": SEPARATOR}, {"type": TEXT, "content": foot}]
        return [{"type": CONTAINER, "accent_color": self.colour.value, "components": parts + self.controls}], files

    def _attached(self, name: str) -> Component:
        url = f"attachment://{name}"
        if name.endswith(".png"):
            return {"type": GALLERY, "items": [self._picture(url)]}
        return {"type": FILE, "file": {"url": url}}

    def _beside_portrait(self, text: Component, url: str) -> Component:
        return {"type": SECTION, "components": [text], "accessory": {"type": THUMBNAIL, **self._picture(url)}}

    def _picture(self, url: str) -> Component:
        assert self.alt_text, "A card with a picture has to say what it shows."
        return {"media": {"url": url}, "description": shorten(self.alt_text, ALT_TEXT_LIMIT)}

    def without_portrait(self) -> "Card":
        why = hint("Discord will not show the picture at this portrait's address. /character portrait sets another.")
        return replace(self, portrait="", foot=[*self.foot, why])

    def _shortened(self) -> tuple[str, str]:
        head, foot = _fit(self.head, 600), _fit(self.foot, 1900)
        notice = escape(f"{marks.WARNING} Too long for one message: all of it is in {OVERFLOW_FILE}.")
        room = TEXT_LIMIT - _size("\n".join([*head, *foot, notice]))
        body = [notice, *_fit(self.body[::-1], room)[::-1]] if self.keep_end else [*_fit(self.body, room), notice]
        return "\n".join(head + body), "\n".join(foot)


def _size(text: str) -> int:
    """In UTF-16 units, the most that Discord could count, and one over for the line's end."""
    return len(text.encode("utf-16")) // 2


def _fit(lines: list[str], room: int) -> list[str]:
    """As many of the lines as there is room for, escaped."""
    kept: list[str] = []
    for line in (link_commands(escape(line), {}) for line in lines):
        size = _size(line)
        if size > room:
            return kept or [shorten(line, room // 2)]
        room -= size
        kept.append(line)
    return kept


def notice(*lines: str, colour: Colour = Colour.QUIET) -> Card:
    """A few words for the caller alone."""
    return Card([], list(lines), colour=colour, private=True)


def explanation(text: str, colour: Colour = Colour.QUIET) -> Card:
    """The same, for words that say which command to use."""
    return notice(*map(linked, text.split("\n")), colour=colour)


def question(title: str, lines: list[str], *answers: Component, colour: Colour = Colour.PLAIN) -> Card:
    """Asked in private, on a message of its own, where the second half of a double tap cannot land."""
    return Card([heading(title)], lines, controls=rows(*answers, CANCEL), colour=colour, private=True)


@dataclass(slots=True)
class Ping:
    """A plain message, since a ping inside a card gives a notification with nothing in it."""

    user_ids: Sequence[int]
    text: str
    controls: list[Component]
    private: bool = False

    @property
    def content(self) -> str:
        return escape(" ".join(map(mention, self.user_ids)), shorten(self.text, 300))


def pings(user_ids: Sequence[int], text: str, *buttons: Component) -> list[Ping]:
    starts = range(0, len(user_ids), PINGS_A_MESSAGE)
    return [Ping(user_ids[start : start + PINGS_A_MESSAGE], text, rows(*buttons)) for start in starts]
