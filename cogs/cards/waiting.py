"""What /next shows to someone who asks what is waiting."""

from dataclasses import replace
from typing import NamedTuple

from cogs.cards import imports, requests
from cogs.cards.card import Card, explanation, notice
from cogs.cards.careers import story_cards
from cogs.cards.catch_up import catch_up_card
from cogs.cards.controls import Click, Component, Style, button, rows
from cogs.cards.fights import fight_card
from cogs.cards.markup import bullet, dotted, from_now, heading, linked, member, small
from cogs.cards.months import check_button
from cogs.cards.waiting_on import waiting_on_card
from cogs.cards.wounds import fatal_card
from data.actions.waiting import WhatWaits
from engine.words.grammar import plural

MOST_CHORES = 20


class Chore(NamedTuple):
    line: str
    button: Component | None = None


def waiting_cards(waiting: WhatWaits) -> list[Card]:
    """Fatal wounds lead, then what the player missed. A decision is asked in public, and the rest in private."""
    cards = []
    if waiting.progress:
        cards += story_cards(waiting.progress)
    if waiting.fight:
        cards.append(replace(fight_card(waiting.fight), private=True))
    if chores := _chores(waiting):
        cards.append(_chores_card("Also waiting" if waiting.progress else "Waiting for you", chores))
    if waiting.awaited:
        cards.append(waiting_on_card(waiting.campaign_id, waiting.awaited))
    if not (cards or waiting.dying):
        cards.append(_nothing_waits(waiting))
    if waiting.awaited is not None and (line := _how_the_month_stands(waiting)):
        if cards and cards[-1].private:
            cards[-1].foot.insert(0, line)
        else:
            cards.append(notice(line))
    if waiting.catch_up:
        # Public cards are sent first, and it tells only what is on the record for all.
        cards.insert(0, catch_up_card(waiting.catch_up, private=waiting.progress is None))
    fatal = [fatal_card(stored) for stored in waiting.dying]
    return fatal + [card for card in cards if card not in fatal]


def _chores(waiting: WhatWaits) -> list[Chore]:
    chores = []
    if waiting.month:
        line = f"Your check for month {waiting.month.number} is still to be made."
        if waiting.closes_at:
            line += f" The month closes {from_now(waiting.closes_at)}."
        chores.append(Chore(line, check_button(waiting.month, waiting.month_stamp)))
    for stored in waiting.others:
        name = stored.character.name
        resume = button(f"Play {name}", Click.RESUME.of(stored.campaign_id, stored.id))
        chores.append(Chore(f"{name} has a decision waiting.", resume))
    for title, request in waiting.requests.items():
        line = dotted(f"The referee asks for a roll: {request.name}", request.terms.reason)
        chores.append(Chore(line, requests.request_button(request, title)))
    for offer in waiting.approvals:
        name = offer.character.name
        if offer.for_referee:
            review = button(f"Review {name}", Click.DECIDE_IMPORT.of(offer.campaign_id, offer.draft_id, imports.REVIEW))
            chores.append(Chore(f"{member(offer.user_id)}'s import of {name} waits for a referee.", review))
        else:
            chores.append(Chore(f"Your import of {name} waits for a referee to approve it."))
    for proposal in waiting.proposals:
        name = proposal.proposer.character.name
        answer = button(f"Answer {name}", Click.SHOW_PROPOSAL.of(waiting.campaign_id, proposal.id))
        chores.append(Chore(f"Does {proposal.other.character.name} share a past with {name}?", answer))
    return chores


def _how_the_month_stands(waiting: WhatWaits) -> str | None:
    """For a referee, on whom the month itself may be waiting."""
    time = waiting.today.time
    if waiting.closes_at:
        return f"Month {time.month} closes by itself {from_now(waiting.closes_at)}."
    if waiting.today.month_is_open:
        return linked(f"Month {time.month} is open until you use /month close.")
    if time.months_due:
        return linked(f"The date is {plural(time.months_due, 'month')} ahead of the monthly checks. /time catches up.")
    return None


def _chores_card(title: str, chores: list[Chore]) -> Card:
    shown = chores[:MOST_CHORES]
    card = Card([heading(title)], [bullet(chore.line) for chore in shown], private=True)
    card.controls = rows(*(chore.button for chore in shown if chore.button))
    if len(chores) > len(shown):
        card.foot.append(small(f"And {len(chores) - len(shown):,} more, which are listed once these are done."))
    return card


def _nothing_waits(waiting: WhatWaits) -> Card:
    is_referee = waiting.awaited is not None
    if is_referee and waiting.name:
        return explanation(f"Nothing is waiting for {waiting.name}, and the table is waiting on nobody.")
    if is_referee:
        return explanation("The table is waiting on nobody.")
    if waiting.name:
        return explanation(f"Nothing is waiting for {waiting.name}.")
    start = rows(button("Roll a character", Click.START.of(0), Style.PRIMARY))
    return Card([], ["You have no living character in this campaign."], controls=start, private=True)
