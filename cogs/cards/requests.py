"""A check that the referee has asked for."""

from cogs.cards import marks, rolls
from cogs.cards.card import Card, Colour, Ping, pings
from cogs.cards.controls import Click, Component, Style, button, rows
from cogs.cards.markup import bold, dotted, heading, small
from data.actions.requests import RequestState
from data.models import Request
from engine.words.grammar import listing


def request_button(request: Request, title: str = "") -> Component:
    return button(title or request.name, Click.REQUEST.of(request.campaign_id, request.id), Style.PRIMARY)


def request_card(state: RequestState) -> Card:
    request, terms = state.request, state.request.terms
    card = Card([heading(f"{marks.DICE} {request.name}")])
    if terms.reason:
        card.head.append(terms.reason)
    card.head += _terms(state)
    for entry in state.answers:
        roll = entry.result
        answer = dotted(bold(entry.character_name), rolls.outcome(roll), rolls.condition(roll))
        card.body += [marks.marked(marks.of(roll), answer), small(rolls.working(roll))]
    card.foot = _who_is_left(state)
    if terms.withdrawn or (terms.who and not state.awaited):
        card.colour = Colour.QUIET
    else:
        withdraw = button("Withdraw (referee)", Click.WITHDRAW.of(request.campaign_id, request.id))
        card.controls = rows(request_button(request), withdraw)
    return card


def _terms(state: RequestState) -> list[str]:
    terms = state.request.terms
    modifier = terms.check.modifier
    helps = f"DM {modifier:+} {'in your favour' if modifier > 0 else 'against you'}"
    return [
        dotted(f"Throw {state.goal}", terms.check.difficulty, modifier and helps),
        small("The referee asks for one roll each" if terms.who else "The referee asks everyone for one roll"),
    ]


def _who_is_left(state: RequestState) -> list[str]:
    terms, lines = state.request.terms, []
    if terms.withdrawn:
        return [small("This request is withdrawn.")]
    if state.awaited:
        lines.append(f"{bold('Yet to roll:')} {listing(listed.name for listed in state.awaited)}")
    if state.excused:
        lines.append(small(f"Left the party without rolling: {listing(listed.name for listed in state.excused)}"))
    if state.passed_over:
        names = listing(listed.name for listed in state.passed_over)
        lines.append(small(f"Handed to a player who has already rolled: {names}"))
    if lines or not (terms.who or state.answers):
        return lines
    all_answered = len(state.answers) >= len(terms.who)
    return [small("Everyone asked has answered." if all_answered else "Nobody is left to roll.")]


def request_pings(request: Request, players: list[int]) -> list[Ping]:
    return pings(players, dotted(f"The referee asks you for a roll: {request.name}", request.terms.reason))
