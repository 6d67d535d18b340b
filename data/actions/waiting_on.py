"""Whom the table is waiting on, for a referee, and nudging them."""

from collections import defaultdict
from typing import Literal

from msgspec import Struct

from data.actions import board, requests
from data.models import Request, StoredCharacter
from data.scope import fighting, lookup
from data.scope.transaction import CampaignTransaction
from data.store.sql import attendance, characters
from engine.campaign import wounds
from engine.core.character import MONTH
from engine.errors import Refusal

HOURS_BETWEEN_NUDGES = 12
_SECONDS_BETWEEN_NUDGES = HOURS_BETWEEN_NUDGES * 3600


class Owed(Struct):
    """Something that one of a player's characters has yet to do."""

    what: Literal["turn", "check", "request", "damage", "career", "attempt", "decision"]
    name: str
    request: Request | None = None


class Awaited(Struct):
    user_id: int
    owed: list[Owed]
    is_away: bool
    was_nudged: bool
    """Too recently for another."""

    @property
    def may_be_nudged(self) -> bool:
        return not (self.is_away or self.was_nudged)


class Nudge(Struct):
    campaign_id: int
    user_ids: list[int]


def players(tx: CampaignTransaction) -> list[Awaited]:
    """Everyone but the caller, whose own chores are listed with their buttons."""
    owed: dict[int | None, list[Owed]] = defaultdict(list)
    fight = fighting.under_way(tx)
    if fight and (acting := fight.acting) and acting.character.status == "in_play":
        owed[fight.player_of(acting)].append(Owed("turn", acting.character.name))
    if month := board.current(tx):
        for listed in board.owing(tx, month):
            owed[listed.user_id].append(Owed("check", listed.name))
    for state in requests.outstanding(tx):
        for listed in state.awaited:
            owed[listed.user_id].append(Owed("request", listed.name, state.request))
    for stored in _with_decisions(tx):
        owed[stored.user_id].append(_decision(stored))

    now = tx.caller.now
    nudged = attendance.nudged_between(tx.db, tx.campaign.id, now - _SECONDS_BETWEEN_NUDGES, now)
    return [
        Awaited(user_id, things, is_away=user_id in tx.campaign.state.away, was_nudged=user_id in nudged)
        for user_id, things in owed.items()
        if user_id and user_id != tx.caller.user_id
    ]


def _with_decisions(tx: CampaignTransaction) -> list[StoredCharacter]:
    """Aging joins an agenda only when its sheet is loaded, so anyone whose birthday has passed is looked at too."""
    found = characters.may_be_waiting(tx.db, tx.campaign.id, tx.campaign.state.month)
    return [stored for stored in found if lookup.aged(tx, stored).character.agenda]


def _decision(stored: StoredCharacter) -> Owed:
    character = stored.character
    if character.status == "in_career":
        return Owed("career", character.name)
    if wounds.unplaced(character):
        return Owed("damage", character.name)
    chapter = character.waiting_chapter
    return Owed("attempt" if chapter and chapter.kind == MONTH else "decision", character.name)


def to_nudge(tx: CampaignTransaction) -> list[int]:
    tx.require_referee("nudge the players")
    awaited = players(tx)
    if not awaited:
        raise Refusal("The table is waiting on nobody now, so nobody was pinged.")
    to_ping = [player.user_id for player in awaited if player.may_be_nudged]
    if not to_ping:
        raise Refusal(
            "Nobody was pinged: they are all away, have left the server, "
            f"or have been nudged in the last {HOURS_BETWEEN_NUDGES} hours."
        )
    return to_ping


def nudge(tx: CampaignTransaction) -> Nudge:
    to_ping = to_nudge(tx)
    attendance.mark_nudged(tx.db, tx.campaign.id, to_ping, tx.caller.now)
    return Nudge(tx.campaign.id, to_ping)
