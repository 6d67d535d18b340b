"""A shared past: the offer when a career ends, the proposal, and the answer."""

from cogs.cards.card import Card, Colour, Ping, pings
from cogs.cards.controls import Click, Component, Style, button, rows
from cogs.cards.markup import bold, heading, hint, member, small
from data.actions.connections import Connected, Proposal
from data.actions.progress import Progress
from engine.text import story
from engine.words.grammar import listing, shorten

MARK = "🤝"
MOST_OFFERS = 8


def offer(progress: Progress) -> tuple[list[str], list[Component]]:
    """Lines and buttons for the card that ends a career."""
    stored, comrades = progress.stored, progress.comrades[-MOST_OFFERS:]
    lines = []
    for career in dict.fromkeys(comrade.career for comrade in comrades):
        names = [comrade.name for comrade in comrades if comrade.career == career]
        where = story.place(progress.game.pack, career)
        lines.append(f"{MARK} {listing(map(bold, names))} also served {where} at the same age. Did they meet?")
    buttons = [
        button(f"Connect with {shorten(comrade.name, 30)}", Click.CONNECT.of(stored.campaign_id, stored.id, comrade.id))
        for comrade in comrades
    ]
    return lines, buttons


def _past(proposal: Proposal) -> str:
    return story.shared_past(proposal.pack, proposal.proposer.character.name, proposal.connection)


def proposal_card(proposal: Proposal) -> Card:
    other, here = proposal.other, (proposal.other.campaign_id, proposal.id)
    answerer = member(other.user_id) if other.user_id else "A referee"
    return Card(
        [heading(f"{MARK} A shared past?")],
        [_past(proposal), small(f"{member(proposal.user_id)} proposes it. {answerer} decides.")],
        controls=rows(
            button("Accept", Click.ACCEPT_CONNECTION.of(*here), Style.PRIMARY),
            button("Decline", Click.DECLINE_CONNECTION.of(*here)),
        ),
    )


def proposal_cards(proposal: Proposal) -> list[Card | Ping]:
    card, other = proposal_card(proposal), proposal.other
    if other.user_id is None or other.user_id == proposal.user_id:
        return [card]
    return [card, *pings([other.user_id], f"Does {other.character.name} share that past?")]


def connected_card(connected: Connected) -> Card:
    lines = [story.shared_past(connected.pack, connected.name, connected.connection), hint("Each /sheet now tells it.")]
    return Card([heading(f"{MARK} Connected")], lines, colour=Colour.GOOD)


def declined_card(proposal: Proposal) -> Card:
    names = f"{proposal.proposer.character.name} and {proposal.other.character.name}"
    return Card([], [f"The proposal to connect {names} is dropped."], colour=Colour.QUIET)
