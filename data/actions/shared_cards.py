"""The cards in the channel that show shared state, and the state that each should show."""

from msgspec import Struct

from data.actions import board, connections, imports, requests
from data.actions.board import Board
from data.actions.connections import Connected
from data.actions.imports import Offer
from data.actions.requests import RequestState
from data.models import PostedCard, Subject
from data.scope import announcements, fighting
from data.scope.announcements import Gain
from data.scope.fighting import Fight
from data.scope.transaction import CampaignTransaction
from data.store.sql import cards

SharedState = Board | RequestState | Offer | Fight | Gain | Connected


class Shown(Struct):
    subject: Subject
    state: SharedState | None
    """None once there is no such thing: a cancelled month, or the import of a member since forgotten."""
    cards: list[PostedCard]


def subject_of(state: SharedState) -> tuple[int, Subject]:
    """With the id of its campaign."""
    match state:
        case Board(month=month):
            return month.campaign_id, Subject("month", month.number)
        case RequestState(request=request):
            return request.campaign_id, Subject("request", request.id)
        case Offer():
            return state.campaign_id, Subject("approval", state.draft_id)
        case Fight():
            return state.campaign_id, Subject("fight", state.id)
        case Gain():
            return state.campaign_id, Subject("gain", state.entries[0].id)
        case Connected():
            return state.campaign_id, Subject("connection", state.id)


def _state_of(tx: CampaignTransaction, subject: Subject) -> SharedState | None:
    match subject.kind:
        case "month":
            return board.numbered(tx, subject.number)
        case "request":
            return requests.state(tx, subject.number)
        case "approval":
            return imports.approval(tx, subject.number)
        case "fight":
            return fighting.by_id(tx, subject.number)
        case "gain":
            return announcements.standing_gain(tx, subject.number)
        case "connection":
            return connections.standing(tx, subject.number)


def shown(tx: CampaignTransaction, subject: Subject) -> Shown:
    return Shown(subject, _state_of(tx, subject), cards.showing(tx.db, tx.campaign.id, subject))


def shown_in(tx: CampaignTransaction, message_id: int) -> Shown | None:
    subject = cards.subject_of(tx.db, tx.campaign.id, message_id)
    return shown(tx, subject) if subject else None


def remember(tx: CampaignTransaction, subject: Subject, message_id: int) -> None:
    cards.add(tx.db, tx.campaign.id, subject, tx.caller.channel_id, message_id)


def let_go(tx: CampaignTransaction, message_ids: list[int]) -> None:
    cards.delete(tx.db, message_ids)
