"""The long lists of options that games offer: careers, tables, cells and names.

Making them afresh for every prompt would be a third of the work of making a character. An option is never changed,
so each is made once and kept here, under all the facts that it depends on. No game needs to know that.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct

from engine.core.character import Step
from engine.core.pack_parts import Service, Table
from engine.core.prompts import Act, Option, Prompt
from engine.core.spec import Spec
from engine.core.throw_rules import CareerWithEntry
from engine.core.turn import AnyTurn
from engine.dice.rolls import Modifier
from engine.dice.throws import Throw
from engine.words.grammar import plural

T = TypeVar("T")
MOST_KEPT = 20_000
MOST_CAREER_BUTTONS = 9


class _Store:
    """All that is kept. When it is full it starts again."""

    def __init__(self) -> None:
        self.kept: dict[Hashable, Any] = {}
        self._count = 0

    def keep(self, facts: Hashable, made: T, within: dict[Hashable, Any] | None = None) -> T:
        """`within` is a dictionary that is itself kept here."""
        self._count += 1
        if self._count > MOST_KEPT:
            self.kept.clear()
            self._count = 0
        (self.kept if within is None else within)[facts] = made
        return made


_store = _Store()
_kept, _keep = _store.kept, _store.keep


def unmet_need(scores: Mapping[str, int], what: str, needs: dict[str, int]) -> str:
    """Why these scores fall short of the least that a table or a career asks for, if they do."""
    for attribute, least in needs.items():
        if (score := scores.get(attribute, 0)) < least:
            return f"{what} needs {attribute} {least}+, not {score}."
    return ""


_Rack = tuple[str, Callable[[Mapping[str, int]], Hashable], dict[Hashable, Any]]
"""A career, what picks out the scores that have a say in getting in, and its options so far by those scores."""


def _empty_racks(offered: Mapping[str, CareerWithEntry]) -> list[_Rack]:
    return [(name, career.entry_scores, {}) for name, career in offered.items()]


def careers(
    turn: AnyTurn,
    offered: Mapping[str, CareerWithEntry],
    act: Act[str],
    modifiers: tuple[Modifier, ...],
    term: int,
    studied: str,
) -> dict[str, Option[str]]:
    """By name, an option to apply to each career, with these modifiers besides its own. The subject is the name."""
    character = turn.character

    def application(name: str, career: CareerWithEntry) -> Option[str]:
        throw = None
        if rule := career.enlist:
            earned = rule.modifiers(turn.pack, character, term, studied)
            throw = Throw("enlistment", f"{name} enlistment", rule.to_meet, earned + modifiers)
        return Option(
            id=name,
            name=name,
            act=act,
            subject=name,
            throw=throw,
            detail=career.about,
            disabled_reason=unmet_need(character.attributes, name, career.needs),
            menu="Careers" if len(offered) > MOST_CAREER_BUTTONS else "",
        )

    facts = (act, modifiers, character.age, term, studied, *offered.values())
    racks: list[_Rack] = _kept.get(facts) or _keep(facts, _empty_racks(offered))
    options, scores = {}, defaultdict(int, character.attributes)
    for name, entry_scores, rack in racks:
        deciding = entry_scores(scores)
        options[name] = rack.get(deciding) or _keep(deciding, application(name, offered[name]), within=rack)
    return options


class TableRoll(Struct, frozen=True):
    table: Table
    step: Step
    """The one that offered it."""


def tables(
    turn: AnyTurn,
    step: Step,
    service: Service,
    act: Act[TableRoll],
    *,
    asking: str,
    left: int,
    only: str,
    note: str = "",
) -> Prompt:
    """A choice among a service's tables, or of `only` one if that is named, with so many rolls `left`."""
    scores = turn.character.attributes
    facts: tuple[Hashable, ...] = (service, act, step, asking, left, only, note)
    for attribute, least in service.table_needs:
        if (score := scores.get(attribute, 0)) < least:
            facts += (attribute, score)
    kept: Prompt | None = _kept.get(facts)
    if kept:
        return kept
    options = [
        Option(
            id=title,
            name=title,
            act=act,
            subject=TableRoll(table, step),
            detail=table.summary,
            disabled_reason=unmet_need(scores, title, table.needs),
        )
        for title, table in service.tables.items()
        if only in ("", title)
    ]
    return _keep(facts, Prompt(f"{asking} ({plural(left, 'roll')} left).", options, note=note))


def cells(turn: AnyTurn, offered: Iterable[str], act: Act[str], label: str, menu: str = "") -> list[Option[str]]:
    """Options to take one of some cells without a roll. The subject is the label of the entry that it makes."""
    options, levels = [], turn.character.skills
    for cell in offered:
        detail = f"Level {levels[cell]} so far" if cell in levels else ""
        options.append(Option(id=cell, name=cell, act=act, subject=label, detail=detail, menu=menu))
    return options


def boosts(turn: AnyTurn, act: Act[str], label: str, menu: str) -> list[Option[str]]:
    """Options to take the cell that adds 1 to an attribute. The subject is as for `cells`."""
    options = []
    for name, rule in turn.pack.attributes.items():
        score = turn.character.attributes[name]
        facts = (rule, act, label, menu, score)
        if not (option := _kept.get(facts)):
            cell, aliases = f"{name} +1", turn.pack.spellings(name)
            option = Option(
                id=cell, name=cell, act=act, subject=label, detail=f"Now {score}", menu=menu, aliases=aliases
            )
            _keep(facts, option)
        options.append(option)
    return options


def names(
    part: Spec, details: Mapping[str, str], act: Act[None], barred: Mapping[str, str], *, menu: str
) -> list[Option[None]]:
    """An option for each name that this part of a pack lists, with its detail. `barred` closes some, and says why."""
    facts = (part, act, menu)
    unbarred: dict[str, Option[None]] = _kept.get(facts) or _keep(
        facts,
        {
            name: Option(id=name, name=name, act=act, subject=None, detail=detail, menu=menu)
            for name, detail in details.items()
        },
    )
    options = unbarred.copy()
    for name, reason in barred.items():
        if name in options:
            closed = (facts, name, reason)
            options[name] = _kept.get(closed) or _keep(closed, options[name].closed(reason))
    return list(options.values())
