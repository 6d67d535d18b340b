"""Everything that waits for one member, for whoever comes back after two weeks."""

from msgspec import Struct

from data.actions import careers, imports, months, table
from data.actions.careers import Progress
from data.actions.imports import Import
from data.models import Entry, Month, Request, Seat
from data.sql import characters, pending
from data.visit import Visit
from engine.names import fold

LATEST_REQUESTS = 3
MONTHLY_CHECK = "Monthly check"


class Waiting(Struct):
    progress: Progress | None
    """The active character, if they have a decision to make."""
    name: str | None
    others: list[Seat]
    month: Month | None
    """The open month, if this member has a check left in it."""
    sidelined: list[Seat]
    requests: list[Request]
    approvals: list[Import]
    """For a referee, every import that waits for one. For a player, their own."""


def everything(visit: Visit) -> Waiting:
    campaign_id, user_id = visit.campaign.id, visit.caller.user_id
    seats = [visit.aged(seat) for seat in characters.living_of(visit.db, campaign_id, user_id)]
    active = next((seat for seat in seats if seat.active), None)
    month = months.current(visit)
    return Waiting(
        careers.progress(visit, active) if active and active.character.agenda else None,
        active.character.name if active else None,
        [seat for seat in seats if seat.character.agenda and not seat.active],
        month if months.own_outstanding(visit, month) else None,
        [seat for seat in months.sidelined(visit, month) if seat.user_id == user_id] if month else [],
        _requests(visit) if _can_answer_requests(active) else [],
        [offer for offer in imports.awaiting_approval(visit) if offer.for_referee or offer.user_id == user_id],
    )


def _requests(visit: Visit) -> list[Request]:
    return pending.unanswered(visit.db, visit.campaign.id, visit.caller.user_id, LATEST_REQUESTS)


def _can_answer_requests(seat: Seat | None) -> bool:
    return seat is not None and seat.character.status == "in_play"


def choices(visit: Visit, typed: str) -> list[str]:
    others = [MONTHLY_CHECK] if months.own_outstanding(visit, months.current(visit)) else []
    others += [request.name for request in _requests(visit)] if _can_answer_requests(visit.active()) else []
    return [*dict.fromkeys(name for name in others if fold(typed) in fold(name)), *careers.choices(visit, typed)]


def answer(visit: Visit, choice: str) -> Progress | Entry:
    """Do by name whatever one of the waiting buttons would do."""
    if fold(choice) == fold(MONTHLY_CHECK):
        return months.advance(visit, None, None, None)
    for request in _requests(visit):
        if fold(choice) == fold(request.name):
            return table.answer_request(visit, request.id)
    return careers.answer(visit, visit.find(), choice)
