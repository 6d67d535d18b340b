"""A term: the assignment, survival or a mishap, an event, rank, skills, aging and reenlistment."""

from engine.core.character import Step
from engine.core.prompts import Option, Prompt
from engine.core.rules import Rules
from engine.core.steps import StepBook
from engine.dice.throws import percent
from engine.effects import Died, Injured, Left
from engine.games.cepheus import events, ranks, throws
from engine.games.cepheus.aging import aging
from engine.games.cepheus.benefits import muster_out
from engine.games.cepheus.schema import CepheusPack, CepheusTurn, posting
from engine.games.terms import service as terms

steps = StepBook()


def begin(turn: CepheusTurn, *induction: Step) -> None:
    pack, state = turn.pack, turn.state
    terms.begin_term(turn, survival)
    state.is_new_draftee = state.leaving = False
    turn.then(assignment, *induction, unranked_rolls, *([training] if pack.skills_first else []))


@steps.decision("cepheus.assignment")
def assignment(turn: CepheusTurn, step: Step) -> Prompt | None:
    career = terms.current(turn, turn.pack.careers)
    if not career.assignments or turn.state.assignments.get(turn.character.career or "") in career.assignments:
        return None
    options = []
    for name, rules in career.assignments.items():
        there = career.posting(name, is_officer=False)
        faced = filter(None, (throws.survival(turn, there), throws.promotion(turn, there)))
        odds = ", ".join(f"{throw.label.lower()} {percent(throw.chance)}" for throw in faced)
        options.append(Option(name, name, _assign, None, None, f"{rules.about} ({odds})" if rules.about else odds))
    return Prompt("Choose an assignment.", options, note="It lasts for as long as the career does.")


def _assign(turn: CepheusTurn, option: Option[None]) -> None:
    character, career = turn.character, turn.character.career or ""
    turn.state.assignments[career] = option.id
    character.rank_title = posting(turn).title(character.rank)
    if (note := f"{career} assignment: {option.name}") not in character.notes:
        character.notes.append(note)
    turn.note("Assignment", outcome=option.name)


@steps.automatic("cepheus.unranked_rolls")
def unranked_rolls(turn: CepheusTurn, step: Step) -> None:
    career = posting(turn)
    if not (career.commission or career.promotion):
        turn.state.rolls_left += turn.pack.unranked_rolls


# Survival


def failure_kills(rules: Rules[CepheusPack]) -> bool:
    return rules.pack.survival_kills and not rules.settings.injury


@steps.decision("cepheus.survival")
def survival(turn: CepheusTurn, step: Step) -> Prompt:
    risk = "Failing means death." if failure_kills(turn.rules) else "Failing means a mishap."
    throw = throws.survival(turn, posting(turn))
    if throw.fails_on >= throw.target.number - throw.bonus:
        risk += f" Dice that show {throw.fails_on}{' or less' if throw.fails_on > 2 else ''} always fail."
    return terms.survival_prompt(throw, _survive, risk)


def _survive(turn: CepheusTurn, option: Option[None]) -> None:
    character, state, kills = turn.character, turn.state, failure_kills(turn.rules)
    roll = throws.make(turn, option.throw, "Survived", "Killed" if kills else "Mishap")
    if roll.success:
        turn.then(events.event, ranks.commission, ranks.promotion, training, end_of_term)
        return
    if roll.target is not None and roll.total >= roll.target:
        roll.outcome += f", on a natural {sum(roll.dice)}"
    if kills:
        note = f"Died in service in term {terms.terms_in_all(turn) + 1} ({character.career})"
        turn.die(roll, Died("service", character.age), note)
    else:
        turn.then(events.mishap, after_mishap.of(count=state.rolls_left))
        state.leaving, state.rolls_left = True, 0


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
    _force_out(turn)
    turn.state.short_terms += 1
    turn.character.age += turn.pack.mishap_years
    turn.then(aging, muster_out)


def _force_out(turn: CepheusTurn) -> None:
    career = turn.character.career or ""
    is_hurt = Injured(career, terms.terms_in_all(turn) + 1) in turn.character.life
    roll = turn.note("The career ends", outcome="Invalided out" if is_hurt else "Forced out")
    turn.mark(roll, Left(career, "injured" if is_hurt else "forced out"))


# The rest of the term


@steps.decision("cepheus.training")
def training(turn: CepheusTurn, step: Step) -> Prompt | None:
    return terms.table_prompt(turn, step, posting(turn))


@steps.automatic("cepheus.end_of_term")
def end_of_term(turn: CepheusTurn, step: Step) -> None:
    if turn.state.leaving:
        _force_out(turn)
    turn.state.benefit_rolls += 1
    turn.then(terms.end_term, aging, muster_out if turn.state.leaving else reenlistment)


@steps.decision("cepheus.reenlistment")
def reenlistment(turn: CepheusTurn, step: Step) -> Prompt:
    limit, stay = turn.pack.term_limit, throws.reenlistment(turn, posting(turn))
    is_at_limit = terms.terms_in_all(turn) >= limit
    leave = terms.release(stay.modifiers, limit if is_at_limit else None) if stay else None
    return terms.reenlistment_prompt(
        turn.character.career, stay, leave, _reenlist, terms.limit_reached(limit) if is_at_limit else ""
    )


def _reenlist(turn: CepheusTurn, option: Option[bool]) -> None:
    if terms.serves_on(turn, option):
        begin(turn)
    else:
        turn.then(muster_out)
