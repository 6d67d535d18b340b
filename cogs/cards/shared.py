"""The card for each kind of shared state."""

from cogs.cards.card import Card, Colour
from cogs.cards.connections import connected_card
from cogs.cards.fights import fight_card
from cogs.cards.gains import gain_card
from cogs.cards.imports import approval_card
from cogs.cards.markup import link, small
from cogs.cards.months import board_card
from cogs.cards.requests import request_card
from data.actions.board import Board
from data.actions.connections import Connected
from data.actions.imports import Offer
from data.actions.requests import RequestState
from data.actions.shared_cards import SharedState
from data.models import Subject, message_url
from data.scope.announcements import Gain
from data.scope.fighting import Fight


def card_of(subject: Subject, state: SharedState | None) -> Card:
    match state:
        case Board():
            return board_card(state)
        case RequestState():
            return request_card(state)
        case Offer():
            return approval_card(state)
        case Fight():
            return fight_card(state)
        case Gain():
            return gain_card(state.entries)
        case Connected():
            return connected_card(state)
        case None if subject.kind in ("gain", "connection"):
            return _quiet(f"This {subject.kind} no longer stands.")
        case None if subject.kind == "month":
            return _quiet(f"Month {subject.number} is cancelled, and the date has not moved.")
        case None if subject.kind == "fight":
            return _quiet("This fight was taken back.")
        case None:
            return _quiet(f"This {_noun(subject)} is withdrawn.")


def replaced_card(subject: Subject, newer: str) -> Card:
    return _quiet(small(f"This {_noun(subject)} was replaced by {link('a newer one', message_url(newer))}."))


def deleted_card() -> Card:
    return _quiet("This card's campaign was deleted.")


def _noun(subject: Subject) -> str:
    match subject.kind:
        case "month":
            return f"board for month {subject.number}"
        case "request":
            return "request"
        case "gain" | "connection":
            return "card"
        case "fight":
            return "fight's board"
        case "approval":
            return "import"


def _quiet(line: str) -> Card:
    return Card([], [line], colour=Colour.QUIET)
