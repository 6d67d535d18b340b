"""Throws made in play: checks and reactions."""

from typing import Literal

from msgspec import Struct, structs

from engine.campaign import levels
from engine.core.character import Character
from engine.core.game import Game
from engine.core.pack import Pack
from engine.core.pack_parts import CheckRule
from engine.dice.pools import Cup, Pool, keep
from engine.dice.rolls import Modifier, Result, RollDie, draw, unless_zero
from engine.dice.target import Target
from engine.dice.throws import Throw
from engine.errors import Refusal
from engine.words.grammar import listing
from engine.words.matching import fold, identity

Edge = Literal["boon", "bane"]


class Check(Struct, omit_defaults=True):
    """What is asked of a character: a skill, an attribute or both, spelt as the pack spells them."""

    skill: str | None = None
    attribute: str | None = None
    modifier: int = 0
    """A positive one helps, whether high or low rolls win."""
    target: int | None = None
    difficulty: str | None = None
    edge: Edge | None = None

    @property
    def name(self) -> str:
        return (
            f"{self.skill} ({self.attribute})" if self.skill and self.attribute else self.skill or self.attribute or ""
        )


def as_meant(game: Game[Pack], typed: Check, *characters: Character) -> Check:
    """The check with its names found. A skill may be one that only these characters have, or really an attribute."""
    pack, skill, attribute = game.pack, typed.skill, typed.attribute
    attribute = None if attribute is None else pack.attribute_names.find(attribute)
    if skill is not None:
        skill = _find_skill(pack, skill, characters)
        if skill is None:
            given_as_skill = pack.attribute_names.find(typed.skill or "")
            if attribute not in (None, given_as_skill):
                raise Refusal(
                    f"{given_as_skill} and {attribute} are both attributes. Give one, with or without a skill."
                )
            attribute = given_as_skill
    if not (skill or attribute):
        raise Refusal("Give a skill, an attribute, or both. Your /sheet lists them.")
    if skill and attribute:
        game.procedure.attribute_modifier(game, attribute, 0)  # It refuses where the rules have no such thing.
    difficulty = None if typed.difficulty is None else _find_difficulty(pack, typed.difficulty)
    return structs.replace(typed, skill=skill, attribute=attribute, difficulty=difficulty)


def _find_skill(pack: Pack, text: str, characters: tuple[Character, ...]) -> str | None:
    """None if the text is an attribute's name."""
    # The usual case needs no list of names to be built.
    if (known := pack.skill_names.get(text)) and fold(known) == fold(text):
        return known
    names = levels.skill_names(pack, *characters)
    if names.get(text) is None:
        if pack.attribute_names.get(text):
            return None
        if held := _as_on_a_sheet(text, characters):
            return held
        if group := pack.names("group", pack.groups).get(text):
            raise Refusal(f"{group} is a group. Name one of {listing(pack.group_members[group], 'or')}.")
        if near := pack.attribute_names.suggest(text, 1, cutoff=80):
            raise Refusal(f"There is no skill or attribute called “{text[:60]}”. Did you mean {near[0]}?")
    return names.find(text)


def _as_on_a_sheet(text: str, characters: tuple[Character, ...]) -> str | None:
    """The skill in "Pilot-1", where that is the level held. Any other number could be meant as a modifier."""
    held = (entry for character in characters for entry in character.skills.items())
    return next((skill for skill, level in held if identity(f"{skill}-{level}") == identity(text)), None)


def _find_difficulty(pack: Pack, text: str) -> str:
    if not pack.checks.difficulties:
        raise Refusal(f"{pack.title} has no named difficulties. Give a modifier or a target instead.")
    return pack.names("difficulty", pack.checks.difficulties).find(text)


def throw_for(game: Game[Pack], character: Character, check: Check, level: Modifier | None) -> Throw:
    if check.skill:
        throw = game.procedure.skill_throw(game, character, check.skill, level, check.attribute)
    else:
        throw = _attribute_throw(game.pack, character, check.attribute or "")
    low = throw.target.low
    ease = game.pack.checks.difficulties.get(check.difficulty or "", 0)
    modifiers = [Modifier(check.difficulty or "", -ease if low else ease), _given_modifier(check.modifier, low)]
    target = throw.target if check.target is None else structs.replace(throw.target, number=check.target)
    return structs.replace(throw, modifiers=(*throw.modifiers, *(m for m in modifiers if m.value)), target=target)


def _given_modifier(amount: int, low: bool) -> Modifier:
    """Where low rolls win, help comes off the dice, and is named so that the sign does not mislead."""
    if low:
        return Modifier("bonus" if amount > 0 else "penalty", -amount)
    return Modifier("DM", amount)


def goal_in_words(game: Game[Pack], check: Check) -> str:
    """Which way the throw goes, for anyone who makes it: "2d6 for 8+", or "2d6 for your Strength or less"."""
    anyone = Character(game.ruleset, "", attributes=dict.fromkeys(game.pack.attributes, 1))
    trained, untrained = (throw_for(game, anyone, check, level) for level in (Modifier("", 0), None))
    dice = f"{trained.count}d{trained.sides}"
    if not check.skill and trained.target.low:
        if check.target is None:
            return f"{dice} for your {check.attribute} or less"
        return f"{dice} for {trained.goal}, whatever your {check.attribute}"
    if untrained.goal != trained.goal:
        return f"{dice} for {trained.goal}, or {untrained.goal} if untrained"
    return f"{dice} for {trained.goal}"


def best_throw(game: Game[Pack], character: Character, check: Check) -> Throw:
    """With the highest level that could apply."""
    return throw_for(game, character, check, levels.best_level(game.pack, character, check.skill or ""))


def _attribute_throw(pack: Pack, character: Character, attribute: str) -> Throw:
    if attribute not in character.attributes:
        raise Refusal(f"{character.name} has no {attribute} yet. /next shows what comes first.")
    score, rule = character.current(attribute), pack.attributes[attribute]
    if pack.checks.attribute_alone == "score or less":
        return Throw("check", attribute, Target(score, low=True), count=rule.dice, sides=rule.sides)
    return Throw("check", attribute, Target(pack.checks.target), unless_zero(attribute, pack.attribute_modifier(score)))


def roll_check(rule: CheckRule, throw: Throw, edge: Edge | None, roll_die: RollDie) -> Result:
    roll = _roll_with_edge(throw, edge, roll_die) if edge else throw.roll(roll_die)
    verdict, margin = "Success" if roll.success else "Failure", abs(roll.total - throw.target.number)
    if not rule.exceptional:
        roll.outcome = f"{verdict} by {margin}" if margin else f"{verdict}, only just"
    else:
        verdict = f"Exceptional {verdict.lower()}" if margin >= rule.exceptional else verdict
        roll.outcome = f"{verdict}, Effect {margin if roll.success else -margin:+}"
    return roll


def _roll_with_edge(throw: Throw, edge: Edge, roll_die: RollDie) -> Result:
    """One more die. A boon always helps, so it keeps the low dice wherever those are the better ones."""
    best_or_worst = keep(throw.count, lowest=throw.target.low == (edge == "boon"))
    cup, target = Cup(roll_die, 0, []), throw.target
    kept, working = Pool(throw.count + 1, throw.sides, rules=(best_or_worst,)).roll_alone(cup)
    total = kept + throw.bonus
    return Result(
        throw.kind,
        f"{throw.label}, with a {edge}",
        dice=tuple(cup.drawn),
        sides=throw.sides,
        total=total,
        modifiers=throw.modifiers,
        target=target.number,
        success=target.passes(total),
        needs=target.needs,
        working=working,
    )


def reaction(
    game: Game[Pack], character: Character | None, career: str | None, modifier: int, roll_die: RollDie
) -> Result:
    """How someone of a career takes to this character."""
    pack, label = game.pack, "Reaction"
    modifiers = unless_zero("DM", modifier)
    if career is not None:
        career = pack.career_names.find(career)
        label = f"Reaction, {career}"
        if character and pack.reactions.commission_bonus and (held := _related_commission(pack, character, career)):
            modifiers = (Modifier(f"{held} commission", pack.reactions.commission_bonus), *modifiers)
    dice = draw(roll_die, 2, 6)
    total = sum(dice) + sum(modifier.value for modifier in modifiers)
    row = pack.reactions.rows[min(max(total, 2), 12) - 2]
    return Result("reaction", label, dice=dice, sides=6, total=total, modifiers=modifiers, outcome=row)


def _related_commission(pack: Pack, character: Character, career: str) -> str | None:
    held = (name for name, rank in character.ranks.items() if rank and name in pack.careers)
    return next((name for name in held if career in (name, *pack.careers[name].related)), None)
