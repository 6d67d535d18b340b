"""A waiting decision as a question with buttons and menus."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from cogs.cards.controls import Click, Component, Style, button, entry, menu, pages, rows
from cogs.cards.markup import bold, dotted, hint, linked, small
from data.models import StoredCharacter
from engine.core.prompts import Option, Prompt
from engine.dice.throws import Throw, percent
from engine.words.grammar import shorten
from engine.words.keys import short_key

MOST_BUTTONS = 12
MOST_MENUS = 6


@lru_cache(maxsize=4096)
def _odds(throw: Throw | None) -> str:
    return dotted(throw.goal, percent(throw.chance)) if throw else ""


def _modifiers(option: Option[Any]) -> str:
    return ", ".join(f"{m.value:+} for {m.reason}" for m in option.throw.modifiers) if option.throw else ""


def ask(prompt: Prompt, stored: StoredCharacter) -> tuple[list[str], list[Component]]:
    """The question's lines and its controls."""
    options = list({option.name: option for option in prompt.open}.values())
    loose = [option for option in options if not option.menu]
    buttons = loose if len(loose) <= MOST_BUTTONS else []
    lines = [bold(prompt.question)]
    if prompt.note:
        lines.append(linked(prompt.note))
    lines += map(small, _legend(buttons))
    here = (stored.campaign_id, stored.id, prompt.stamp(stored.version))
    leading = len(buttons) == 1 or prompt.topic == "stay" or sum(option.auto for option in buttons) == 1
    button_rows = rows(*(
        button(
            dotted(shorten(option.name, 55), _odds(option.throw)),
            Click.ANSWER.of(*here, short_key(option.id)),
            Style.PRIMARY if leading and option is buttons[0] and option.auto else Style.SECONDARY,
        )
        for option in buttons
    ))  # fmt: skip
    menus = _menus([option for option in options if option.menu or not buttons])
    menu_rows = []
    for index, (title, listed) in enumerate(menus[:MOST_MENUS]):
        entries = (entry(o.name, short_key(o.id), dotted(_odds(o.throw), _modifiers(o), o.detail)) for o in listed)
        menu_rows.append(menu(title, Click.ANSWER.of(*here, index), entries, most=prompt.picks))
    if len(menus) > MOST_MENUS:
        lines.append(hint("There are more choices than fit here. Type yours into /next."))
    if options and options[0].menu:
        return lines, menu_rows + button_rows
    return lines, button_rows + menu_rows


def _legend(buttons: list[Option[Any]]) -> list[str]:
    """What the buttons have no room for. Shared modifiers are said once, and a long list goes without them."""
    modifiers = {_modifiers(option) for option in buttons if option.throw}
    few = len(buttons) <= 6
    shared = few and len(modifiers) == 1
    lines = [f"Modifiers: {text}" for text in modifiers if shared and text]

    def describe(option: Option[Any]) -> str:
        return dotted(option.detail, few and not shared and _modifiers(option))

    for about, alike in groupby(buttons, describe):
        if about:
            names = " / ".join(option.name for option in alike)
            lines.append(f"{bold(names)}: {shorten(about, 200)}")
    return lines


def _menus(options: list[Option[Any]]) -> list[tuple[str, Sequence[Option[Any]]]]:
    groups: dict[str, list[Option[Any]]] = {}
    for option in options:
        groups.setdefault(option.menu or "Choose", []).append(option)
    return [
        (title if part == listed else f"{title} ({part[0].name} to {part[-1].name})", part)
        for title, listed in groups.items()
        for part in _even_parts(listed)
    ]


def _even_parts(options: list[Option[Any]]) -> list[list[Option[Any]]]:
    """As few menus as will hold them, of about one length, so that no option is left in a menu by itself."""
    count, menus = len(options), len(pages(options))
    return [options[count * index // menus : count * (index + 1) // menus] for index in range(menus)]
