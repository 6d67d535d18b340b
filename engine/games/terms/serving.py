"""The steps and throws that term games share, in the order of a career: applying, a term, and staying on."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from engine.core import gains, offers
from engine.core.character import TERM, Chapter, Character, Step
from engine.core.offers import TableRoll
from engine.core.pack import MAX_TERMS
from engine.core.prompts import Act, Option, Prompt
from engine.core.steps import StepBook
from engine.core.throw_rules import ThrowRule
from engine.dice.rolls import Modifier, Result, unless_zero
from engine.dice.target import Target
from engine.dice.throws import Throw
from engine.effects import ExtraSkillRoll, Injured, Joined, Left, RankGained, Refused
from engine.games.terms.schema import TermCareer, TermPack, TermTurn
from engine.words.grammar import plural

C = TypeVar("C", bound=TermCareer)
AN_EVENT = "an earlier event"
NO_HIGHER_RANK = "A promotion, but there is no higher rank"
UNTITLED_SCORE = 10
"""Where rank follows an attribute, the highest score that carries none."""
TO_BE_LET_GO = Target(11, low=True)
steps = StepBook()


def current(turn: TermTurn, careers: Mapping[str, C]) -> C:
    """The rules of the career that the character is in."""
    return careers[turn.character.career or ""]


def terms_in_all(turn: TermTurn) -> int:
    """Those of every career, including any that were cut short."""
    return turn.character.terms + turn.state.short_terms


# Throws


def throw(turn: TermTurn, kind: str, label: str, rule: ThrowRule, *extra: Modifier, fails_on: int = 0) -> Throw:
    """A pack's throw, with the modifiers that this character earns and any that an event has left them."""
    state = turn.state
    modifiers = rule.modifiers(turn.pack, turn.character, terms_in_all(turn) + 1, state.studied) + extra
    if state.bonuses:
        modifiers += _from_events(turn, kind)
    return Throw(kind, label, rule.to_meet, modifiers, fails_on=fails_on)


def _from_events(turn: TermTurn, kind: str) -> tuple[Modifier, ...]:
    return unless_zero(AN_EVENT, turn.state.bonuses.get(kind, 0))


def make(turn: TermTurn, attempt: Throw | None, passed: str = "", failed: str = "") -> Result:
    """Make a throw, which uses up an event's modifier to it."""
    roll = turn.throw(attempt, passed, failed)
    turn.state.bonuses.pop(roll.kind, None)
    return roll


def career_throws(turn: TermTurn, career: TermCareer) -> list[Throw]:
    """Those of any term, up to reenlistment."""
    throws = [survival_throw(turn, career)]
    if career.commission:
        throws.append(throw(turn, "commission", career.commission_name, career.commission))
    if career.promotion:
        throws.append(throw(turn, "promotion", "Promotion", career.promotion))
    return throws


# Applying


def entry_throw(turn: TermTurn, name: str, *extra: Modifier) -> Throw | None:
    rule = turn.pack.careers[name].enlist
    return throw(turn, "enlistment", f"{name} enlistment", rule, *extra) if rule else None


def applications(turn: TermTurn, act: Act[str], *extra: Modifier) -> dict[str, Option[Any]]:
    """By name, an option to apply to each career. One whose `needs` are not met is closed."""
    return offers.careers(
        turn,
        turn.pack.careers,
        act,
        modifiers=extra + _from_events(turn, "enlistment"),
        term=terms_in_all(turn) + 1,
        studied=turn.state.studied,
    )


def one_try_each(turn: TermTurn, options: dict[str, Option[Any]]) -> list[Option[Any]]:
    """These applications, with the careers closed that have refused the character."""
    for career in turn.state.refused_by:
        if career in options and not options[career].disabled_reason:
            reason = f"{turn.character.name} was refused by {career}, and each career can be tried only once."
            options[career] = options[career].closed(reason)
    return list(options.values())


def accepted(turn: TermTurn, application: Option[str]) -> bool:
    """Make the enlistment throw, if there is one, and say whether the career takes the character."""
    career = application.subject
    if application.throw is None:
        result = turn.note(f"{career} enlistment", outcome="Accepted without a throw")
    else:
        result = make(turn, application.throw, passed="Accepted", failed="Refused")
    if result.success is False:
        turn.state.refused_by.append(career)
        turn.mark(result, Refused(career))
        return False
    turn.mark(result, Joined(career))
    return True


def roll_draft(turn: TermTurn, careers: Sequence[str]) -> str:
    roll = turn.roll("draft", "Draft", sides=len(careers))
    name = careers[roll.total - 1]
    turn.mark(roll, Joined(name, drafted=True))
    turn.state.drafted = True
    return name


def enter(turn: TermTurn, name: str, survival: Step) -> None:
    """Begin a first term in a career. What it grants on entry comes once in a life."""
    character, career = turn.character, turn.pack.careers[name]
    character.career = name
    character.rank_title = career.title(character.rank)
    begin_term(turn, survival)
    if name not in character.served:
        character.served[name] = 0
        for cell in career.on_entry:
            gains.grant(turn, "On entry", cell)


# Survival


def begin_term(turn: TermTurn, survival: Step) -> None:
    """Open the term's card and count its skill rolls. The game's survival throw comes next."""
    served, pack, state = terms_in_all(turn), turn.pack, turn.state
    turn.open_chapter(Chapter(TERM, served + 1), carry=True)
    state.rolls_left = pack.later_term_rolls if served else pack.first_term_rolls
    state.promoted = state.leaving = False
    turn.then(survival)


def survival_throw(turn: TermTurn, career: TermCareer) -> Throw:
    return throw(turn, "survival", "Survival", career.survive, fails_on=turn.pack.dice_that_always_fail)


def survival_prompt(survival: Throw, act: Act[None], risk: str) -> Prompt:
    option = Option(id="survive", name="Survive", act=act, subject=None, throw=survival, aliases=("survival", "roll"))
    return Prompt("Make the survival throw.", [option], topic="survival", note=risk, always_ask=True)


def injure(turn: TermTurn, result: Result) -> None:
    career, term = turn.character.career or "", terms_in_all(turn) + 1
    turn.character.notes.append(
        f"Injured in {turn.pack.term_name} {term} ({career})" if career else "Injured before any career"
    )
    turn.mark(result, Injured(career, term))


def discharge(turn: TermTurn, result: Result) -> None:
    """For an injury. The roll is the last that tells of it: the mishap, or else the survival throw."""
    turn.mark(result, Left(turn.character.career or "", "injured"))


# Commission and promotion


def commission_held(character: Character, name: str, career: TermCareer) -> str:
    """Where a career has a commission, nobody holds rank without it."""
    return career.commission_name if career.commission and character.ranks.get(name) else ""


@steps.decision("terms.commission")
def commission(turn: TermTurn, step: Step) -> Prompt | None:
    character, career = turn.character, current(turn, turn.pack.careers)
    is_new_draftee = turn.state.drafted and not character.terms
    if career.commission is None or character.rank or is_new_draftee or turn.state.leaving:
        return None
    attempt = throw(turn, "commission", career.commission_name, career.commission)
    return offer(attempt, _try_for_rank, may_skip=turn.pack.ask_to_advance)


@steps.decision("terms.promotion")
def promotion(turn: TermTurn, step: Step) -> Prompt | None:
    career, state = current(turn, turn.pack.careers), turn.state
    if career.promotion is None or state.leaving or state.promoted or not career.can_promote(turn.character.rank):
        return None
    attempt = throw(turn, "promotion", "Promotion", career.promotion)
    return offer(attempt, _try_for_rank, may_skip=turn.pack.ask_to_advance)


def offer(attempt: Throw, act: Act[None], *, may_skip: bool) -> Prompt:
    """A throw for rank. One that cannot be skipped is the only option, and so is thrown unasked."""
    what = attempt.label.lower()
    options = [
        Option(id="try", name=f"Try for {what}", act=act, subject=None, throw=attempt, aliases=(what, "try", "yes"))
    ]
    if may_skip:
        options.append(Option(id="skip", name="Skip", act=_skip, subject=None, auto=False, aliases=("no",)))
    if may_skip and attempt.kind == "commission":
        too_soon = f"Promotion needs a {what} first."
        options.append(Option(id="promotion", name="Promotion", act=_skip, subject=None, disabled_reason=too_soon))
    gives = "Makes you an officer, who can be promoted." if attempt.kind == "commission" else "Gives the next rank."
    return Prompt(f"Try for a {what}?", options, note=f"{gives} Failing costs nothing.")


def _skip(turn: TermTurn, option: Option[None]) -> None:
    pass


def _try_for_rank(turn: TermTurn, option: Option[None]) -> None:
    roll = make(turn, option.throw, failed=f"Not this {turn.pack.term_name}")
    if roll.success:
        rise(turn, roll)


def rise(turn: TermTurn, result: Result) -> None:
    """Go up a rank, which is a commission for someone who needs one first."""
    character, career, state = turn.character, current(turn, turn.pack.careers), turn.state
    old = character.rank
    state.promoted = career.can_promote(old)
    is_first_commission = not character.ranks
    new = _rank_by_score(turn, career, career.rank_follows) if career.rank_follows else old + 1
    reach_rank(turn, result, career, old=old, new=new, earns_a_roll=state.promoted or is_first_commission)


def reach_rank(turn: TermTurn, result: Result, career: TermCareer, *, old: int, new: int, earns_a_roll: bool) -> None:
    """Take the new rank's title, and whatever each rank on the way grants."""
    character = turn.character
    character.ranks[character.career or ""] = new
    character.rank_title = career.title(new)
    result.effects = (RankGained(character.career or "", new, character.rank_title),)
    if earns_a_roll:
        turn.state.rolls_left += 1
        result.effects += (ExtraSkillRoll(),)
    for reached in range(old + 1, new + 1):
        for cell in career.at_rank.get(reached, ()):
            gains.grant(turn, f"At rank {reached}", cell)


def _rank_by_score(turn: TermTurn, career: TermCareer, attribute: str) -> int:
    """A promotion raises the score, and a commission brings it up to that of the first rank. Rank follows it."""
    character = turn.character
    points = 1 if turn.state.promoted else UNTITLED_SCORE + 1 - character.attributes[attribute]
    if points > 0:
        turn.note("With the rank", gains.adjust(turn, attribute, points))
    by_score = min(character.attributes[attribute] - UNTITLED_SCORE, len(career.ranks))
    return max(character.rank + 1, by_score)


# Skills


def table_prompt(turn: TermTurn, step: Step, career: TermCareer, only: str = "") -> Prompt | None:
    """Offer the career's tables, or only one, coming back to `step` until the term's rolls are spent."""
    left = turn.state.rolls_left
    if not left:
        return None
    return offers.tables(turn, step, career, _roll_for_a_skill, asking="Choose a skill table", left=left, only=only)


def _roll_for_a_skill(turn: TermTurn, option: Option[TableRoll]) -> None:
    turn.state.rolls_left -= 1
    if turn.state.rolls_left:
        turn.then(option.subject.step)
    gains.roll_on(turn, option.subject.table, option.name, service=turn.character.career or "", title=option.id)


@steps.automatic("terms.end")
def end_term(turn: TermTurn, step: Step) -> None:
    character, name = turn.character, turn.character.career or ""
    character.terms += 1
    character.served[name] = character.served.get(name, 0) + 1
    character.age += turn.pack.term_years


# Reenlistment


def force_out(turn: TermTurn, term: int) -> Result:
    """End the career, for a mishap or an event. Someone who was hurt in that term is invalided out."""
    career = turn.character.career or ""
    is_hurt = Injured(career, term) in turn.character.life
    result = turn.note("The career ends", outcome="Invalided out" if is_hurt else "Forced out")
    turn.mark(result, Left(career, "injured" if is_hurt else "forced out"))
    return result


def reenlistment_prompt(
    turn: TermTurn, act: Act[bool], *, stay: Throw | None, leave: Throw | None, cannot_stay: str = ""
) -> Prompt:
    """Stay or leave, then one throw. An option's subject is whether it stays, and `leave` succeeds when let go."""
    staying = Option(
        id="stay",
        name="Stay",
        act=act,
        subject=True,
        throw=stay,
        detail=f"{plural(turn.pack.term_years, 'year')} older, and another survival throw",
        disabled_reason=cannot_stay,
        aliases=(turn.character.career or "", "reenlist", "another term"),
    )
    leaving = Option(
        id="leave",
        name="Leave",
        act=act,
        subject=False,
        throw=leave,
        detail="Ends this career. You keep what you have gained",
        aliases=("muster out", "retire"),
    )
    note = one_throw(turn.pack) if stay else ""
    return Prompt(f"Stay for another {turn.pack.term_name}, or leave?", [staying, leaving], topic="stay", note=note)


def one_throw(pack: TermPack) -> str:
    return f"Either way there is one throw. A total of 12 or more forces another {pack.term_name}."


def release(pack: TermPack, stay: Throw, at_limit: int | None = None) -> Throw:
    """The reenlistment throw of someone who wants to leave: anything below 12 lets them go."""
    # At the limit there is nothing to choose and this is thrown unasked, so the label has to say why.
    why = "" if at_limit is None else f" at the {at_limit}-{pack.term_name} limit"
    return Throw("reenlistment", f"Reenlistment, to leave{why}", TO_BE_LET_GO, stay.modifiers)


def limit_reached(pack: TermPack, limit: int) -> str:
    return f"Nobody serves more than {plural(limit, pack.term_name)} by choice."


def serves_on(turn: TermTurn, option: Option[bool], leaves: str = "Leaves") -> bool:
    """Make the reenlistment throw, and say whether another term follows. `leaves` tells of leaving without one."""
    wants_to_stay = option.subject
    if terms_in_all(turn) >= MAX_TERMS:
        result = turn.note("Reenlistment", outcome=f"No career outlasts {MAX_TERMS} {turn.pack.term_name}s")
        stays = False
    elif option.throw is None:
        result = turn.note(f"Another {turn.pack.term_name}", outcome="Stays on" if wants_to_stay else leaves)
        stays = wants_to_stay
    elif wants_to_stay:
        result = turn.throw(option.throw, passed=f"Accepted for another {turn.pack.term_name}", failed="Not taken back")
        stays = bool(result.success)
    else:
        result = turn.throw(option.throw, passed="Free to go", failed=f"Forced to serve another {turn.pack.term_name}")
        stays = not result.success
    if not stays:
        turn.mark(result, Left(turn.character.career or "", "not kept" if wants_to_stay else "chose"))
    return stays
