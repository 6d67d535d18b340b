"""From enlistment or the draft, through each term, to leaving the service."""

from typing import Any

from msgspec import structs

from engine.core.character import Step
from engine.core.prompts import Option, Prompt, made_once
from engine.core.steps import StepBook
from engine.dice.target import Target
from engine.effects import Died
from engine.games.terms import service as terms
from engine.games.traveller.aging import aging
from engine.games.traveller.muster import muster_out
from engine.games.traveller.schema import TravellerTurn
from engine.words.grammar import listing

steps = StepBook()


@steps.decision("traveller.apply")
def apply(turn: TravellerTurn, step: Step) -> Prompt:
    options: list[Option[Any]] = [terms.application(turn, name, _apply) for name in turn.pack.careers]
    cost = _cost_of_refusal(turn.pack.drafting, len(turn.pack.careers))
    if not turn.state.refused_by:
        return Prompt("Choose a career.", options, "career", cost, always_ask=True)
    options = [structs.replace(option, auto=False) for option in options]
    options.append(Option("draft", "Take the draft", _draft, "", None, "A die picks the service", aliases=("draft",)))
    return Prompt("Try another career, or take the draft.", options, "career", cost)


@made_once
def _cost_of_refusal(drafting: tuple[str, ...], careers: int) -> str:
    if len(drafting) == careers:
        return "You get one try. Refusal means the draft."
    if not drafting:
        return "Each career can be tried once."
    return f"Refusal by {listing(drafting, 'or')} means the draft. After any other refusal you may try elsewhere."


def _apply(turn: TravellerTurn, option: Option[str]) -> None:
    if terms.accepted(turn, option):
        _enter(turn, option.subject)
    elif turn.pack.careers[option.subject].drafts:
        _draft(turn, option)
    else:
        turn.then(apply)


def _draft(turn: TravellerTurn, option: Option[str]) -> None:
    _enter(turn, terms.roll_draft(turn, turn.pack.draft))


def _enter(turn: TravellerTurn, name: str) -> None:
    turn.character.age = turn.pack.careers[name].start_age or turn.character.age
    terms.enter(turn, name, survival)


@steps.decision("traveller.survival")
def survival(turn: TravellerTurn, step: Step) -> Prompt:
    risk = "Failing means an injury, which ends the career." if turn.rules.settings.injury else "Failing means death."
    return terms.survival_prompt(terms.survival_throw(turn), _survive, risk)


def _survive(turn: TravellerTurn, option: Option[None]) -> None:
    character, injury = turn.character, turn.rules.settings.injury
    roll = turn.throw(option.throw, "Survived", "Injured and discharged" if injury else "Killed")
    if roll.success:
        turn.then(terms.commission, terms.promotion, training, terms.end_term, aging, reenlistment)
    elif injury:
        terms.injure(turn, roll, discharged=True)
        character.age += turn.pack.term_years // 2
        turn.then(muster_out)
    else:
        note = f"Died in service in term {character.terms + 1} ({character.career})"
        turn.die(roll, Died("service", character.age), note)


@steps.decision("traveller.training")
def training(turn: TravellerTurn, step: Step) -> Prompt | None:
    return terms.table_prompt(turn, step, terms.current(turn, turn.pack.careers))


@steps.decision("traveller.reenlistment")
def reenlistment(turn: TravellerTurn, step: Step) -> Prompt:
    pack, career, served = turn.pack, terms.current(turn, turn.pack.careers), turn.character.terms
    stay = terms.throw(turn, "reenlistment", "Reenlistment", career.reenlist)
    leave, cannot_stay = terms.release(stay.modifiers), ""
    if served >= pack.term_limit:
        leave, cannot_stay = terms.release(stay.modifiers, pack.term_limit), terms.limit_reached(pack.term_limit)
    needs_release = career.needs_release and served < pack.retire_after
    if needs_release:
        leave = structs.replace(leave, target=Target(stay.target.number, ceiling=leave.target.number))
    prompt = terms.reenlistment_prompt(turn.character.career, stay, leave, _reenlist, cannot_stay)
    if needs_release:
        opposite = f"Below {stay.target.number}, you get the opposite of what you chose."
        return structs.replace(prompt, note=f"{prompt.note} {opposite}")
    return prompt


def _reenlist(turn: TravellerTurn, option: Option[bool]) -> None:
    if not terms.serves_on(turn, option):
        turn.then(muster_out)
        return
    terms.begin_term(turn, survival)
    if (rolls := terms.current(turn, turn.pack.careers).later_term_rolls) is not None:
        turn.state.rolls_left = rolls
