"""The one place where effects become words."""

from collections.abc import Iterable
from functools import lru_cache

from engine import effects
from engine.dice.rolls import Result
from engine.effects import AttributeChange, Effect, SkillChange
from engine.words.grammar import counted, joined, money, plural

_OPTIONAL_RULES = {"lose_skill_on_2": "a 2 loses a skill", "two_skills_on_12": "a 12 gains twice"}


def outcome(result: Result) -> str:
    """What came of something: its own verdict if it has one, and otherwise its effects."""
    return result.outcome or (in_words(result.effects) if result.effects else "")


def outcome_with_years(result: Result) -> str:
    """A verdict stands for its effects, but does not say that the character grew older."""
    years = tuple(effect for effect in result.effects if isinstance(effect, effects.YearsPassed))
    return f"{result.outcome} ({in_words(years)})" if result.outcome and years else outcome(result)


@lru_cache(maxsize=8192)
def in_words(found: tuple[Effect, ...]) -> str:
    rules = [_OPTIONAL_RULES[effect.rule] for effect in found if isinstance(effect, effects.OptionalRule)]
    parts = [_words(effect) for effect in added_up(found)]
    has_commas = any(", " in part for part in parts)
    told = joined("; " if has_commas else ", ", *parts)
    return told + "".join(f" (optional rule: {rule})" for rule in rules)


def added_up(found: Iterable[Effect]) -> list[Effect]:
    """Two changes running to one skill or attribute are told as one, unless a limit stopped either."""
    told: list[Effect] = []
    for effect in found:
        match told[-1] if told else None, effect:
            case SkillChange(limit=None) as first, SkillChange(limit=None) as second if first.skill == second.skill:
                told[-1] = SkillChange(first.skill, first.old, second.new)
            case AttributeChange(limit=None) as first, AttributeChange(limit=None) as second if (
                first.attribute == second.attribute
            ):
                told[-1] = AttributeChange(first.attribute, first.old, second.new, first.amount + second.amount)
            case _:
                told.append(effect)
    return told


def purpose(result: Result) -> str:
    """What an entry in a ledger was for: its label, with any gear that changed hands."""
    gear = (
        counted(effect.item, abs(effect.count)) for effect in result.effects if isinstance(effect, effects.ItemChange)
    )
    return " ".join([result.label, *gear])


def changes(results: Iterable[Result]) -> list[Effect]:
    """What these rolls did to the sheet."""
    return [effect for result in results for effect in result.effects if isinstance(effect, effects.SheetChange)]


def is_gain(effect: Effect) -> bool:
    return _rise(effect) > 0


def is_loss(effect: Effect) -> bool:
    return _rise(effect) < 0


def _rise(effect: Effect) -> int:
    """By how much a skill or an attribute went up. Not holding a skill is one below level 0."""
    if isinstance(effect, SkillChange | AttributeChange):
        return (-1 if effect.new is None else effect.new) - (-1 if effect.old is None else effect.old)
    return 0


def _words(effect: Effect) -> str:
    match effect:
        case effects.SkillChange():
            return _skill(effect)
        case effects.AttributeChange():
            return _attribute(effect)
        case effects.RankGained(rank=rank, title=title):
            return title or f"Rank {rank}"
        case effects.ItemChange(item=item, count=count, remark=remark):
            held = f"{counted(item, -count)} gone" if count < 0 else counted(item, count or 1)
            return f"{held} ({remark})" if remark else held
        case effects.MoneyChange(amount=amount, currency=currency):
            return money(currency, amount)
        case effects.PensionSet(amount=amount, currency=currency):
            return f"{money(currency, amount)} a year"
        case effects.WoundChange(attribute=attribute, points=points, current=current, whole=whole):
            return f"{attribute} {-points:+}, now {current} of {whole}"
        case effects.Birthday(age=age):
            return f"turns {age}"
        case effects.YearsPassed(years=years, age=age):
            return f"{plural(years, 'year')}, now aged {age}"
        case effects.BenefitRollsChange(count=count):
            return "All benefits of this career" if count is None else plural(abs(count), "benefit roll")
        case effects.LaterBonus(kind=kind, amount=amount):
            return f"{amount:+} on the next {kind} roll"
        case effects.Joined(career=career, drafted=drafted):
            return f"Drafted: {career}" if drafted else f"Joined {career}"
        case effects.Incident(text=text) | effects.Hook(text=text):
            return text
        case effects.Assigned(assignment=assignment):
            return assignment
        case effects.Injured():
            return "Injured"
        case effects.Died():
            return "Died"
        case effects.ChoiceOpened(name=name):
            return name
        case effects.ExtraSkillRoll():
            return "and an extra skill roll"
        case effects.TableRollsWon(count=count):
            return "One table roll" if count == 1 else "Two table rolls"
        case effects.ScoreAssigned(attribute=attribute, score=score):
            return f"{attribute} {score}"
        case effects.PointsChange(amount=amount, left=left):
            return f"{amount:+}, now {left}"
        case effects.RepeatLost(item=item):
            return f"{item} again, which is lost"
        case effects.CareCovered(percentage=percentage):
            return f"{percentage}% of the cost of care" if percentage else "Nothing"
        case effects.NextCareer(career=career, forced=forced):
            return f"{career} must come next" if forced else f"{career} is open without a throw"
        case effects.PaymentSet():
            return _payment(effect)
        case effects.Traded():
            return margin(effect)
        case effects.Studied() | effects.Refused() | effects.Left() | effects.OptionalRule():
            return ""
        case effects.Impaired() | effects.Deed() | effects.ScoreInSet():
            return ""


def _payment(terms: effects.PaymentSet) -> str:
    old, new = (money(terms.currency, amount) for amount in (terms.old_amount, terms.amount))
    if not terms.amount:
        return f"{terms.name} ended, was {old} a {terms.every}"
    amount = new if terms.old_amount in (0, terms.amount) else f"{old} → {new}"
    left = f", {plural(terms.left, 'payment')} left" if terms.left else ""
    return f"{terms.name}, {amount} a {terms.every}{left}"


def margin(trade: effects.Traded) -> str:
    gain = trade.price - trade.cost
    if not gain:
        return "Sold at cost"
    return f"{'Profit' if gain > 0 else 'Loss'} of {money(trade.currency, abs(gain))}"


def _skill(change: SkillChange) -> str:
    if change.limit is not None:
        return f"{change.skill} +1 lost: {change.limit} is the limit"
    if change.new is None:
        return f"{change.skill} is lost"
    return f"{change.skill} falls to {change.new}" if is_loss(change) else f"{change.skill}-{change.new}"


def _attribute(change: AttributeChange) -> str:
    name, moved = change.attribute, change.new - change.old
    if change.limit is None:
        return f"{name} {moved:+}, now {change.new}"
    limit = f"{change.limit} is the limit" if change.amount > 0 else f"it cannot fall below {change.limit}"
    if not moved:
        return f"{name} {change.amount:+} {'lost' if change.amount > 0 else 'ignored'}: {limit}"
    return f"{name} {moved:+}, now {change.new}; the rest is lost: {limit}"
