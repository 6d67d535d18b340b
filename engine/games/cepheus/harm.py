"""Points lost to injury or age, the crisis at a score of 0, and paying for care."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.core import gains
from engine.core.character import Step
from engine.core.prompts import Option, Prompt
from engine.core.steps import StepBook
from engine.dice.rolls import Modifier
from engine.games.cepheus.schema import CepheusTurn, posting
from engine.games.cepheus.tables import SIDES, Loss
from engine.words.grammar import listing, money, plural

WHOLE = 100
MOST_BUTTONS = 4
steps = StepBook()


@steps.decision("cepheus.harm")
def injury(turn: CepheusTurn, step: Step) -> Prompt:
    """Harm that care can undo."""
    return _harm(turn, step, is_injury=True)


@steps.decision("cepheus.decline")
def decline(turn: CepheusTurn, step: Step) -> Prompt:
    return _harm(turn, step, is_injury=False)


def _harm(turn: CepheusTurn, step: Step, is_injury: bool) -> Prompt:
    """The step's count is the die, once that is rolled."""
    harm, cause = turn.pack.harms[step.subject], "Injury" if is_injury else "Aging"
    if harm.needs_a_die and not step.count:
        return Prompt("Roll for the points lost.", [Option("roll", "Roll", _roll_points, step)])
    options = [_option(turn, loss, is_injury) for loss in harm.ways(step.count)]
    is_hopeless = not any(option.auto for option in options)
    menu = "Points to lose" if len(options) > MOST_BUTTONS else ""
    options = [replace(option, auto=option.auto or is_hopeless, menu=menu) for option in options]
    risky = any(_is_crisis(turn, option.subject) for option in options)
    return Prompt(f"{cause}: what is lost?", options, note=_cost_of_a_crisis(turn) if risky else "")


def _roll_points(turn: CepheusTurn, option: Option[Step]) -> None:
    roll, step = turn.roll("injury", "Points lost", SIDES), option.subject
    roll.outcome = plural(roll.total, "point")
    turn.then(step.of(step.subject, roll.total))


def _is_crisis(turn: CepheusTurn, loss: Loss) -> bool:
    return any(turn.character.attributes[name] <= points for name, points in loss)


def _option(turn: CepheusTurn, loss: Loss, is_injury: bool) -> Option[Loss]:
    scores, rules, is_crisis = turn.character.attributes, turn.pack.attributes, _is_crisis(turn, loss)
    name = ", ".join(f"{rules[attribute].short} -{points}" for attribute, points in loss)
    left = ", ".join(f"{attribute} {max(0, scores[attribute] - points)}" for attribute, points in loss)
    in_full = ", ".join(f"{attribute} -{points}" for attribute, points in loss)
    aliases = (in_full, *(turn.pack.spellings(loss[0][0]) if len(loss) == 1 else ()))
    detail = f"Leaves {left}" + (": a crisis" if is_crisis else "")
    return Option(name, name, partial(_suffer, is_injury=is_injury), loss, None, detail, "", not is_crisis, "", aliases)


def _suffer(turn: CepheusTurn, option: Option[Loss], is_injury: bool) -> None:
    changes = [gains.adjust(turn, attribute, -points, floor=0) for attribute, points in option.subject]
    turn.note("Lost", *changes)
    if is_injury:
        turn.state.injuries = {change.attribute: change.old - change.new for change in changes}
        turn.then(crisis, employer)


# A crisis


def _cost_of_a_crisis(turn: CepheusTurn) -> str:
    cost = turn.pack.care.crisis
    bill = f"it costs 1D × {money(turn.pack.currency, cost)}, and " if cost else ""
    return f"A score of 0 is a crisis: {bill}every later enlistment throw fails."


@steps.automatic("cepheus.crisis")
def crisis(turn: CepheusTurn, step: Step) -> None:
    """One bill brings every score at 0 back to 1."""
    character, state, cost = turn.character, turn.state, turn.pack.care.crisis
    failing = [name for name, score in character.attributes.items() if not score]
    if not failing:
        return
    state.had_crisis = True
    roll = turn.roll("care", "Crisis", SIDES) if cost else turn.note("Crisis")
    roll.effects = tuple(gains.adjust(turn, name, 1) for name in failing)
    if cost:
        roll.effects += (gains.pay(turn, -cost * roll.total),)
    _no_longer_lost(turn, dict.fromkeys(failing, 1))


# Care


def _no_longer_lost(turn: CepheusTurn, restored: dict[str, int]) -> None:
    left = {name: points - restored.get(name, 0) for name, points in turn.state.injuries.items()}
    turn.state.injuries = {name: points for name, points in left.items() if points > 0}


@steps.automatic("cepheus.employer")
def employer(turn: CepheusTurn, step: Step) -> None:
    rule, rank = turn.pack.care, turn.character.rank
    if rule.cost is None or not turn.state.injuries:
        turn.state.injuries = {}
        return
    share, shares = 0, turn.pack.shares_for(posting(turn))
    if shares:
        roll = turn.roll("care", "Employer's share", SIDES, 2, (Modifier(f"rank {rank}", rank),) if rank else ())
        share = [0, *shares][sum(roll.total >= total for total in rule.totals)]
        roll.outcome = f"{share}% of the cost of care" if share else "Nothing"
    turn.then(care.of(count=share))


@steps.decision("cepheus.care")
def care(turn: CepheusTurn, step: Step) -> Prompt | None:
    """The step's count is the percentage that the employer pays."""
    lost, currency = turn.state.injuries, turn.pack.currency
    if not lost:
        return None
    price, points = (turn.pack.care.cost or 0) * (WHOLE - step.count) // WHOLE, sum(lost.values())
    act = partial(_treat, price=price, step=step)
    restored = listing(f"{name} +{count}" for name, count in lost.items())
    options: list[Option[Any]] = [
        Option(
            "all", "Full care", act, lost, None, f"{restored}, for {money(currency, price * points)}", aliases=("all",)
        )
    ]
    if price and points > 1:
        detail = f"One point, for {money(currency, price)}"
        options += [
            Option(name, f"{name} +1", act, {name: 1}, None, detail, auto=False, aliases=turn.pack.spellings(name))
            for name in lost
        ]
    if price:
        options.append(Option("none", "Go without", _go_without, None, None, "The loss is for good", aliases=("no",)))
    return Prompt("Pay for medical care?", options, note="What cash does not cover is a debt.")


def _treat(turn: CepheusTurn, option: Option[dict[str, int]], price: int, step: Step) -> None:
    restored = option.subject
    roll = turn.note("Care", *(gains.adjust(turn, name, points) for name, points in restored.items()))
    if price:
        roll.effects += (gains.pay(turn, -price * sum(restored.values())),)
    _no_longer_lost(turn, restored)
    turn.then(step)


def _go_without(turn: CepheusTurn, option: Option[None]) -> None:
    turn.state.injuries = {}
    turn.note("Care", outcome="Goes without")
