"""Skills at level 0: those of a character's background, and basic training."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import structs

from engine.campaign import levels
from engine.core import gains
from engine.core.cells import OR, Cell
from engine.core.character import Step
from engine.core.pack_parts import Table
from engine.core.prompts import Option, Prompt
from engine.core.steps import StepBook
from engine.games.cepheus.careers import Background
from engine.games.cepheus.schema import CepheusPack, CepheusTurn, posting
from engine.words.grammar import plural

HOMEWORLD, EDUCATION, EITHER = "Homeworld", "Education", "Homeworld or education"
MENU, BASIC_TRAINING = "Background skills", "Basic training"
steps = StepBook()


@lru_cache(maxsize=64)
def _sources(rule: Background) -> dict[str, str]:
    """Each skill, with the list that it is on."""
    lists = dict.fromkeys(rule.homeworld, HOMEWORLD)
    lists |= {skill: EITHER if skill in rule.homeworld else EDUCATION for skill in rule.education}
    return dict(sorted(lists.items(), key=lambda item: (HOMEWORLD, EITHER, EDUCATION).index(item[1])))


def _shares(rule: Background, count: int) -> str:
    home = min(count, rule.from_homeworld)
    return f"{home} from the homeworld and {count - home or 'none'} from education"


@lru_cache(maxsize=1024)
def _offered(rule: Background, count: int, full: tuple[bool, bool]) -> list[Option[None]]:
    """`full` says whether the homeworld's places are all taken, and whether education's are."""
    closed = [source for source, is_full in zip((HOMEWORLD, EDUCATION), full, strict=True) if is_full]
    options = []
    for skill, source in _sources(rule).items():
        barred = f"There is no place left for {skill}: it is {_shares(rule, count)}." if source in closed else ""
        options.append(Option(skill, skill, _learn, None, None, source if rule.homeworld else "", barred, True, MENU))
    return options


@steps.decision("cepheus.background")
def background(turn: CepheusTurn, step: Step) -> Prompt | None:
    """One list for both kinds. A skill on both lists fills whichever place is left, so the order never matters."""
    rule, taken = turn.pack.background, turn.state.background
    count = rule.count + (turn.pack.attribute_modifier(turn.character.attributes[rule.using]) if rule.using else 0)
    if len(taken) >= count:
        return None
    sources, home = _sources(rule), min(count, rule.from_homeworld)
    lists = [sources.get(skill) for skill in taken]
    full = (lists.count(HOMEWORLD) >= home, lists.count(EDUCATION) >= count - home)
    options = [
        structs.replace(option, disabled_reason=f"{option.name} is chosen already.") if option.id in taken else option
        for option in _offered(rule, count, full)
    ]
    left = count - len(taken)
    question = f"Choose {plural(left, 'more background skill' if taken else 'background skill')}, at level 0."
    return Prompt(question, options, note=f"In all, {_shares(rule, count)}." if 0 < home < count else "", picks=left)


def _learn(turn: CepheusTurn, option: Option[None]) -> None:
    turn.state.background.append(option.id)
    # Skills that are picked together make one entry.
    is_sequel = len(turn.state.background) > 1 and turn.rolls
    roll = turn.rolls[-1] if is_sequel else turn.note("Background")
    roll.effects += tuple(gains.train_to(turn, 0, option.id))
    turn.then(background)


# Basic training


def _table(turn: CepheusTurn) -> Table | None:
    career = posting(turn)
    if career.trains_by_assignment:
        name = turn.state.assignments.get(turn.character.career or "", "")
        return career.tables.get(name)
    return career.tables.get(turn.pack.basic_training or "")


def _lessons(pack: CepheusPack, table: Table) -> tuple[list[str], list[list[str]]]:
    """The skills that a table teaches outright, and those of each row that offers a choice."""
    if table not in pack.lessons:
        rows = [list(_taught(pack, pack.cell(row))) for row in dict.fromkeys(table.rows)]
        outright = [skills[0] for skills in rows if len(skills) == 1]
        pack.lessons[table] = outright, [skills for skills in rows if skills[1:]]
    return pack.lessons[table]


def _taught(pack: CepheusPack, cell: Cell) -> Iterator[str]:
    return (part.name for part in map(pack.cell, cell.alternatives) if part.teaches)


@steps.automatic("cepheus.basic_training")
def basic_training(turn: CepheusTurn, step: Step) -> None:
    """In a first career, the whole table."""
    if table := _table(turn):
        skills, choices = _lessons(turn.pack, table)
        if learnt := gains.train_to(turn, 0, *skills):
            turn.note(BASIC_TRAINING, *learnt)
        for choice in choices:
            if new := [f"{skill}-0" for skill in choice if _is_new(turn, skill)]:
                gains.grant(turn, BASIC_TRAINING, OR.join(new))


@steps.decision("cepheus.later_training")
def later_training(turn: CepheusTurn, step: Step) -> Prompt | None:
    """In a later career, one of its skills."""
    table = _table(turn)
    if table is None:
        return None
    skills, choices = _lessons(turn.pack, table)
    new = [skill for skill in dict.fromkeys(sum(choices, skills)) if _is_new(turn, skill)]
    return Prompt("Basic training: choose one skill, at level 0.", [Option(name, name, _train, None) for name in new])


def _is_new(turn: CepheusTurn, skill: str) -> bool:
    return not all(levels.usable(turn.pack, turn.character, member) for member in turn.pack.members(skill))


def _train(turn: CepheusTurn, option: Option[None]) -> None:
    turn.note(BASIC_TRAINING, *gains.train_to(turn, 0, option.id))
