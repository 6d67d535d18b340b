"""A term: the assignment, survival or a mishap, an event, rank, skills, aging and reenlistment."""

from msgspec.structs import replace

from engine.core import gains
from engine.core.character import Step
from engine.core.prompts import Option, Prompt
from engine.core.rules import Rules
from engine.core.steps import StepBook
from engine.dice.throws import percent
from engine.effects import Died, Left
from engine.games.cepheus import assignments, ranks
from engine.games.cepheus.aging import aging
from engine.games.cepheus.events import events
from engine.games.cepheus.mustering_out import muster_out
from engine.games.cepheus.schema import CepheusPack, CepheusTurn, posting
from engine.games.terms import serving as terms
from engine.words.grammar import listing

steps = StepBook()


def begin(turn: CepheusTurn, *induction: Step) -> None:
    """Queue a term as far as its survival throw, which decides the rest. A recruit has an induction first."""
    terms.begin_term(turn, survival)
    turn.state.is_new_draftee = turn.state.passed_over = False
    if turn.pack.skills_first:
        turn.then(assignments.choose, *induction, unranked_rolls, training)
    else:
        turn.then(assignments.choose, *induction, unranked_rolls)


@steps.automatic("cepheus.unranked_rolls")
def unranked_rolls(turn: CepheusTurn, step: Step) -> None:
    career = posting(turn)
    if not (career.commission or career.promotion):
        turn.state.rolls_left += turn.pack.unranked_rolls


# Survival


def failure_kills(rules: Rules[CepheusPack]) -> bool:
    return rules.pack.survival_kills and not rules.settings.injury


def cost_of_failing(rules: Rules[CepheusPack]) -> str:
    return "Failing means death." if failure_kills(rules) else "Failing means a mishap, which can end the career."


@steps.decision("cepheus.survival")
def survival(turn: CepheusTurn, step: Step) -> Prompt:
    risk = cost_of_failing(turn.rules)
    throw = terms.survival_throw(turn, posting(turn))
    if throw.fails_on >= throw.target.number - throw.bonus:
        risk += f" Dice that show {throw.fails_on}{' or less' if throw.fails_on > 2 else ''} always fail."
    return terms.survival_prompt(throw, _survive, risk)


def _survive(turn: CepheusTurn, option: Option[None]) -> None:
    character, state, kills = turn.character, turn.state, failure_kills(turn.rules)
    roll = terms.make(turn, option.throw, passed="Survived", failed="Killed" if kills else "Mishap")
    if roll.success:
        turn.then(ranks.commission, ranks.promotion, training, end_of_term)
        events.roll_event(turn)
        return
    if roll.target is not None and roll.total >= roll.target:
        roll.outcome += f", on a natural {sum(roll.dice)}"
    if kills:
        note = f"Died in service in {turn.pack.term_name} {terms.terms_in_all(turn) + 1} ({character.career})"
        turn.die(roll, Died("service", character.age), note)
    else:
        turn.then(after_mishap.of(count=state.rolls_left))
        state.leaving, state.rolls_left = True, 0
        events.roll_mishap(turn)


@steps.automatic("cepheus.after_mishap")
def after_mishap(turn: CepheusTurn, step: Step) -> None:
    """The step's count is the term's skill rolls, which are kept only if the career is."""
    if turn.state.leaving:
        turn.then(training, cut_short)
    else:
        turn.state.rolls_left += step.count
        turn.then(training, end_of_term)


@steps.automatic("cepheus.cut_short")
def cut_short(turn: CepheusTurn, step: Step) -> None:
    """The term counts towards the limit and for aging, but earns no benefit."""
    roll = terms.force_out(turn, term=terms.terms_in_all(turn) + 1)
    roll.effects += (gains.pass_years(turn, turn.pack.mishap_years),)
    turn.state.short_terms += 1
    turn.then(aging, muster_out)


# The rest of the term


@steps.decision("cepheus.training")
def training(turn: CepheusTurn, step: Step) -> Prompt | None:
    return terms.table_prompt(turn, step, posting(turn))


@steps.automatic("cepheus.end_of_term")
def end_of_term(turn: CepheusTurn, step: Step) -> None:
    if turn.state.passed_over:
        left = Left(turn.character.career or "", "forced out", by_a_throw=True)
        turn.mark(turn.note("The career ends", outcome="Forced out"), left)
    elif turn.state.leaving:
        terms.force_out(turn, term=terms.terms_in_all(turn) + 1)
    turn.state.benefit_rolls += 1
    turn.then(terms.end_term, aging, muster_out if turn.state.leaving else reenlistment)


@steps.decision("cepheus.reenlistment")
def reenlistment(turn: CepheusTurn, step: Step) -> Prompt:
    rule, limit = posting(turn).reenlist, turn.pack.term_limit
    is_at_limit = terms.terms_in_all(turn) >= limit
    stay = leave = None
    if rule:
        stay = terms.throw(turn, "reenlistment", "Reenlistment", rule)
        leave = terms.release(turn.pack, stay, at_limit=limit if is_at_limit else None)
    cannot_stay = terms.limit_reached(turn.pack, limit) if is_at_limit else ""
    prompt = terms.reenlistment_prompt(turn, _reenlist, stay=stay, leave=leave, cannot_stay=cannot_stay)
    if elsewhere := assignments.others(turn):
        prompt = replace(prompt, options=[*prompt.options, _change_option(turn, prompt.options[0], elsewhere)])
    if (too_low := ranks.too_low_to_stay(turn)) and posting(turn).can_promote(turn.character.rank):
        risk = f"If you stay, a promotion throw of {too_low} or less ends the career."
        prompt = replace(prompt, note=f"{prompt.note} {risk}".lstrip())
    return prompt


def _reenlist(turn: CepheusTurn, option: Option[bool]) -> None:
    leaves, limit = "Leaves", turn.pack.term_limit
    if terms.terms_in_all(turn) >= limit:  # The player was not asked, so the card has to say why.
        leaves = f"Leaves, at the {limit}-{turn.pack.term_name} limit"
    if terms.serves_on(turn, option, leaves):
        begin(turn)
    else:
        turn.then(muster_out)


def _change_option(turn: CepheusTurn, stay: Option[bool], elsewhere: list[str]) -> Option[bool]:
    """To stay, by the same throw if that takes one, and then to ask for another assignment."""
    detail = f"Stay, and move to {listing(elsewhere, 'or')}"
    if throw := assignments.throw_to_change(turn):
        detail += f" on {throw.goal} ({percent(throw.chance)})"
    return replace(
        stay, id="change", name="Change assignment", act=_change, detail=detail, auto=False, aliases=("change",)
    )


def _change(turn: CepheusTurn, option: Option[bool]) -> None:
    if terms.serves_on(turn, option):
        begin(turn, assignments.change)
    else:
        turn.then(muster_out)
