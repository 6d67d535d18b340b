"""The monthly check, in every ruleset."""

from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from msgspec import structs

from engine.core import gains, offers, play
from engine.core.character import MONTH, Chapter, Character, Step
from engine.core.game import Game
from engine.core.pack import Pack
from engine.core.prompts import Option, Prompt
from engine.core.rules import MONTHS_A_YEAR, Rules
from engine.core.spec import Source
from engine.core.steps import StepBook
from engine.core.turn import AnyTurn, Outcome, Turn
from engine.dice.rolls import Result, RollDie
from engine.dice.target import Target
from engine.dice.throws import Throw, percent
from engine.effects import AttributeChange, Effect, OptionalRule, TableRollsWon
from engine.errors import Refusal
from engine.words import keys
from engine.words.grammar import listing

TABLE = "Table"
SPELLINGS_PAIRED = 8
CHECK, ATTEMPT = "month_check", "month_attempt"
steps = StepBook()


class MonthlyThrows(NamedTuple):
    check: Throw
    for_a_table: Throw
    for_something_named: Throw


def throws(rules: Rules[Pack]) -> MonthlyThrows:
    check, table, named = _targets(rules)
    return MonthlyThrows(
        check=Throw(CHECK, "Monthly check", Target(check)),
        for_a_table=Throw(ATTEMPT, "Attempt for a table", Target(table)),
        for_something_named=Throw(ATTEMPT, "Attempt", Target(named)),
    )


def _targets(rules: Rules[Pack]) -> tuple[int, int, int]:
    match rules.settings.pace:
        case "published":
            rule = rules.pack.month
            return rule.check, rule.table, rule.named
        case "steady":
            return 8, 9, 11
        case "quick":
            return 6, 8, 10


def source(rules: Rules[Pack]) -> Source:
    return rules.pack.month.source if rules.settings.pace == "published" else "house"


def stamp(rules: Rules[Pack]) -> int:
    """Stands for the odds and stakes that a board shows."""
    return keys.stamp(throws(rules), rules.settings.lose_skill_on_2, rules.settings.two_skills_on_12)


def gain_chances(rules: Rules[Pack], months: int = 1) -> tuple[Fraction, Fraction]:
    """The chance of at least one successful attempt in so many months: by table, and by name."""
    check, table, named = throws(rules)
    by_table, by_name = (1 - (1 - check.chance * attempt.chance) ** months for attempt in (table, named))
    return by_table, by_name


def odds_in_words(rules: Rules[Pack]) -> str:
    (table, named), (table_year, named_year) = gain_chances(rules), gain_chances(rules, MONTHS_A_YEAR)
    pace = rules.settings.pace
    if pace != "published":
        lead = f"Gains at the {pace} pace, a house rule"
    elif table_year < Fraction(1, 2):
        lead = "Gains are rare"
    else:
        lead = "Gains"
    return (
        f"{lead}: {float(table):.1%} a month by table ({percent(table_year)} over a year), "
        f"{float(named):.1%} by name ({percent(named_year)} over a year)."
    )


# The check


def check(game: Game[Pack], character: Character, month: int, goal: str | None, roll_die: RollDie) -> Outcome:
    """Make a month's check. A pass goes on to `goal`, or waits for one behind what already waits."""
    if character.status != "in_play":
        raise Refusal(f"{character.name} is not in play, so has no monthly check.")

    def act(turn: AnyTurn) -> None:
        turn.character.agenda.clear()
        turn.occasion = Chapter(MONTH, month)
        if turn.throw(throws(game).check, passed="One attempt allowed", failed="No attempt this month").success:
            turn.then(declare_goal)
            option = _goal(turn, goal) if goal else None
            if option and not option.disabled_reason:
                turn.take(option)

    outcome = play.change(game, character, roll_die, act)
    outcome.character.agenda[:0] = character.agenda
    return outcome


# The goal


def find_goal(game: Game[Pack], character: Character, text: str) -> str:
    """The goal that `text` means, refused if the rules forbid naming it."""
    options = {option.name: option for option in _goals(Turn(game, character))}
    names = game.pack.names("skill or attribute", options)
    if names.get(text) is None and (service := game.pack.names("service", game.pack.services).get(text)):
        raise Refusal(f"{service} is a service. Give the goal Table, and choose its table if the attempt succeeds.")
    name = names.find(text)
    if options[name].disabled_reason:
        raise Refusal(options[name].disabled_reason)
    return name


def open_goals(game: Game[Pack], character: Character) -> list[str]:
    return [option.name for option in _goals(Turn(game, character)) if not option.disabled_reason]


def _goals(turn: AnyTurn) -> list[Option[str]]:
    character, pack = turn.character, turn.pack
    names = dict.fromkeys([TABLE, *character.attributes, *sorted(character.skills), *pack.all_skills, *pack.groups])
    return [option for name in names if (option := _goal(turn, name))]


def _goal(turn: AnyTurn, name: str) -> Option[str] | None:
    character, pack = turn.character, turn.pack
    if name == TABLE:
        return Option(
            id=TABLE,
            name=TABLE,
            act=_attempt_all,
            subject=TABLE,
            throw=throws(turn.rules).for_a_table,
            detail="One roll on a table of an open service",
        )
    detail, barred, menu = "", "", "Name one that you have"
    if name in character.attributes:
        detail, barred = f"Now {character.attributes[name]}", _why_not_attribute(turn, name)
    elif name in pack.groups and not character.skills.get(name):
        barred = f"{name} is a group. Name one of {listing(pack.group_members[name], 'or')}."
    elif name in pack.unnameable_skills:
        barred = f"{name} cannot be named. It can be gained only by a table roll."
    elif name in character.skills:
        detail = f"Level {character.skills[name]} so far"
    elif name in pack.skill_set:
        menu = "New"
    else:
        return None
    return Option(
        id=name,
        name=name,
        act=_attempt_all,
        subject=name,
        throw=throws(turn.rules).for_something_named,
        detail=detail,
        disabled_reason=barred,
        menu=menu,
    )


def _why_not_attribute(turn: AnyTurn, name: str) -> str:
    limit = turn.pack.month.attribute_limit
    if limit and turn.character.attributes[name] <= limit:
        return ""
    why = f"is above {limit}" if limit else "is an ability"
    return f"{name} {why}, so it cannot be named. It can rise only by a table roll."


@steps.decision("month.goal")
def declare_goal(turn: AnyTurn, step: Step) -> Prompt:
    named = throws(turn.rules).for_something_named
    note = " ".join([f"Naming a skill or attribute needs {named.goal} ({percent(named.chance)}).", *stakes(turn.rules)])
    question, waiting = "The check passed. Try for a table roll, or name a goal.", attempts_waiting(turn.character)
    if waiting > 1:
        question = f"{waiting} checks have passed. Try for table rolls, or name one goal for all of them."
    return Prompt(question, _goals(turn), "goal", note, always_ask=True)


def attempts_waiting(character: Character) -> int:
    return sum(step.name == declare_goal.name for step in character.agenda)


def stakes(rules: Rules[Pack]) -> list[str]:
    """The optional rules that are on."""
    lines = []
    if rules.settings.lose_skill_on_2:
        lines.append("On the attempt, a 2 loses a skill level.")
    if rules.settings.two_skills_on_12:
        lines.append("A 12 gains twice.")
    return lines


# The attempt


def _attempt_all(turn: AnyTurn, option: Option[str]) -> None:
    """One goal serves every attempt that waits, oldest first, for as long as it can be named."""
    agenda = turn.character.agenda
    later = agenda.copy()
    agenda.clear()
    _attempt(turn, option)
    still_to_do = agenda.copy()
    for step in later:
        agenda[:] = [step]
        again = _goal(turn, option.subject) if step.name == declare_goal.name else None
        if again and not again.disabled_reason:
            turn.take(structs.replace(again, act=_attempt))
        still_to_do += agenda
    agenda[:] = still_to_do


def _attempt(turn: AnyTurn, option: Option[str]) -> None:
    goal, settings = option.subject, turn.rules.settings
    roll = turn.throw(option.throw, failed="Nothing gained")
    if goal != TABLE:
        roll.label = f"Attempt for {goal}"
    if roll.success:
        twice = settings.two_skills_on_12 and roll.total == 12
        roll.effects = _win(turn, goal, 2 if twice else 1)
        if twice:
            roll.effects += (OptionalRule("two_skills_on_12"),)
    elif settings.lose_skill_on_2 and roll.total == 2:
        _lose_a_skill(turn, roll)


def _win(turn: AnyTurn, goal: str, times: int) -> tuple[Effect, ...]:
    if goal == TABLE:
        turn.then(*[choose_table] * times)
        return (TableRollsWon(times),)
    return tuple(_raise_named(turn, goal) for _ in range(times))


def _raise_named(turn: AnyTurn, goal: str) -> Effect:
    score, limit = turn.character.attributes.get(goal), turn.pack.month.attribute_limit
    if score is None:
        return gains.train(turn, goal)
    return gains.adjust(turn, goal, 1) if score <= limit else AttributeChange(goal, score, score, 1, limit + 1)


def _lose_a_skill(turn: AnyTurn, attempt: Result) -> None:
    held = sorted(skill for skill, level in turn.character.skills.items() if level > 0)
    attempt.effects = (OptionalRule("lose_skill_on_2"),)
    if not held:
        attempt.outcome = "No skill to lose (optional rule: a 2 loses a skill)"
        return
    skill = held[0]
    if len(held) > 1:
        roll = turn.roll("table", "Which skill", len(held))
        skill = roll.outcome = held[roll.total - 1]
    attempt.outcome, attempt.effects = "", (gains.untrain(turn, skill), *attempt.effects)


@steps.decision("month.table")
def choose_table(turn: AnyTurn, step: Step) -> Prompt:
    pack, character = turn.pack, turn.character
    opened = {*turn.rules.services.get(step.month, ()), *pack.month.always_open, *character.served, character.career}
    # Each pair of spellings is an alias, and house rules may give a name a hundred.
    spellings = cache(lambda name: pack.spellings(name)[:SPELLINGS_PAIRED])
    options: list[Option[Any]] = []
    for service, rules in pack.services.items():
        for title, table in rules.tables.items():
            name = f"{service} {title}"
            barred = offers.unmet_need(character.attributes, title, table.needs)
            if service not in opened:
                barred = f"{service} was not open in month {step.month}."
            aliases = tuple(f"{first} {second}" for first in spellings(service) for second in spellings(title))
            options.append(
                Option(
                    id=name,
                    name=name,
                    act=_roll_table,
                    subject=(service, title),
                    detail=table.summary,
                    disabled_reason=barred,
                    menu="Tables",
                    aliases=aliases,
                )
            )
    return Prompt("A table roll is won. Choose the table.", options, always_ask=True)


def _roll_table(turn: AnyTurn, option: Option[tuple[str, str]]) -> None:
    service, title = option.subject
    gains.roll_on(turn, turn.pack.services[service].tables[title], option.name, service, title)
