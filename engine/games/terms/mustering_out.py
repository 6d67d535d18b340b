"""Mustering out: the choice of a benefit or cash, the two tables, and weapons."""

from engine.core import gains
from engine.core.character import Step
from engine.core.prompts import Act, Option, Prompt
from engine.dice.rolls import Modifier, Result
from engine.games.terms import serving
from engine.games.terms.mustering_schema import MUSTER_ROWS, SIDES, MusteringTurn
from engine.words.grammar import money, plural

CHAPTER = "muster"
Modifiers = tuple[Modifier, ...]


def cash_modifiers(turn: MusteringTurn, *, retired: bool) -> Modifiers:
    """+1 for the pack's gambling skill or for being retired, but not for both."""
    skill = turn.pack.cash_skill
    if skill and turn.character.skills.get(skill):
        return _with_events(turn, Modifier(skill, 1))
    if retired:
        return _with_events(turn, Modifier("retired", 1))
    return _with_events(turn)


def benefit_modifiers(turn: MusteringTurn) -> Modifiers:
    """+1 for a high rank."""
    rank = turn.character.rank
    if rank >= turn.pack.benefit_rank:
        return _with_events(turn, Modifier(f"rank {rank}", 1))
    return _with_events(turn)


def _with_events(turn: MusteringTurn, *modifiers: Modifier) -> Modifiers:
    """An event's bonus of several points is spread over as many rolls."""
    if bonus := turn.state.bonuses.get("benefit"):
        return (*modifiers, Modifier(serving.AN_EVENT, 1 if bonus > 0 else -1))
    return modifiers


def _roll(turn: MusteringTurn, label: str, modifiers: Modifiers) -> Result:
    """It uses up a point of any such bonus."""
    if bonus := turn.state.bonuses.get("benefit"):
        turn.state.bonuses["benefit"] -= 1 if bonus > 0 else -1
    return turn.roll("benefit", label, SIDES, modifiers=modifiers)


def _bonus(modifiers: Modifiers) -> int:
    return sum(modifier.value for modifier in modifiers) if modifiers else 0


def prompt(
    turn: MusteringTurn, left: int, *, benefit: Act[int], on_benefit: Modifiers, cash: Act[int], on_cash: Modifiers
) -> Prompt:
    """A benefit or cash. The subject of each option is the number of rolls left."""
    pack, tables = turn.pack, serving.current(turn, turn.pack.careers).muster
    cash_left = max(0, pack.cash_rolls - turn.state.cash_rolls)
    benefits, sums = tables.in_reach[_bonus(on_benefit)].benefits, tables.in_reach[_bonus(on_cash)]
    least, most = money(pack.currency, sums.least_cash), money(pack.currency, sums.most_cash)
    spent = "" if cash_left else f"At most {pack.cash_rolls} mustering-out rolls may be made on the cash table."
    sums_offered = f"{least} to {most}"
    if cash_left < left:
        sums_offered += f"; {plural(cash_left, 'cash roll')} left"
    options = [
        Option(id="benefit", name="Benefit", act=benefit, subject=left, detail=benefits),
        Option(id="cash", name="Cash", act=cash, subject=left, detail=sums_offered, disabled_reason=spent),
    ]
    ask = "a benefit or cash?" if cash_left else "only benefits remain."
    return Prompt(f"Muster out: {ask} ({plural(left, 'roll')} left)", options)


def roll_cash(turn: MusteringTurn, modifiers: Modifiers) -> None:
    turn.state.cash_rolls += 1
    roll = _roll(turn, "Cash", modifiers)
    amount = serving.current(turn, turn.pack.careers).muster.cash[_row(roll)]
    roll.effects = (gains.pay(turn, amount),)


def roll_benefit(turn: MusteringTurn, modifiers: Modifiers) -> tuple[Result, str]:
    """The roll, and the row that it has yet to give."""
    roll = _roll(turn, "Benefit", modifiers)
    return roll, serving.current(turn, turn.pack.careers).muster.benefits[_row(roll)]


def _row(roll: Result) -> int:
    """A total that is off the table takes the nearest row."""
    if roll.total > MUSTER_ROWS:
        return MUSTER_ROWS - 1
    return roll.total - 1 if roll.total > 0 else 0


# Weapons


def weapon_prompt(turn: MusteringTurn, step: Step) -> Prompt:
    """One of a benefit's weapons, or a level of skill in one of them that the character has already."""
    benefit = step.subject
    lessons, arms = [], []
    for weapon in turn.pack.weapons[benefit]:
        level = turn.character.skills.get(weapon.skill)
        detail = "" if level is None else f"You have {weapon.skill}-{level}"
        if weapon.name in turn.character.possessions:
            lessons.append(_lesson(turn, weapon.skill, detail))
        arms.append(
            Option(id=weapon.name, name=weapon.name, act=_arm, subject=benefit, detail=detail, menu=weapon.kind)
        )
    question = "Take another weapon, or a skill level in one already received." if lessons else "Choose the weapon."
    return Prompt(question, lessons + arms)


def _lesson(turn: MusteringTurn, skill: str, detail: str) -> Option[str]:
    aliases: list[str] = []
    for spelling in turn.pack.spellings(skill):
        aliases += [f"Skill in {spelling}", f"{spelling} skill"]
    return Option(
        id=f"skill {skill}",
        name=f"Skill in {skill}",
        act=_practise,
        subject=skill,
        detail=detail,
        aliases=tuple(aliases),
    )


def _arm(turn: MusteringTurn, option: Option[str]) -> None:
    turn.note(option.subject, gains.give(turn, option.id))


def _practise(turn: MusteringTurn, option: Option[str]) -> None:
    turn.note("Weapon skill", gains.train(turn, option.subject))
