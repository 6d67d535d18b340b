"""Everything that waits for one member, for whoever comes back after two weeks."""

from msgspec import Struct

from data.actions import advancement, board, careers, catch_up, connections, dates, imports, requests, waiting_on
from data.actions.catch_up import CatchUp
from data.actions.connections import Proposal
from data.actions.dates import Today
from data.actions.imports import Offer
from data.actions.progress import Progress, progress
from data.actions.rolls import CheckResult
from data.actions.waiting_on import Awaited
from data.models import Month, Request, StoredCharacter
from data.scope import deadlines, fighting, lookup
from data.scope.fighting import Fight
from data.scope.transaction import CampaignTransaction
from data.store.sql import characters
from engine.campaign import month as month_rules
from engine.campaign import wounds
from engine.core import play
from engine.core.character import LIVING
from engine.core.prompts import Prompt
from engine.errors import Refusal
from engine.words.grammar import listing
from engine.words.matching import fold

MONTHLY_CHECK = "Monthly check"


class WhatWaits(Struct):
    campaign_id: int
    catch_up: CatchUp | None
    dying: list[StoredCharacter]
    """Their characters whose wounds are fatal."""
    fight: Fight | None
    progress: Progress | None
    """The active character, if they have a decision to make."""
    name: str | None
    others: list[StoredCharacter]
    month: Month | None
    """The open month, if this member has a check left in it."""
    month_stamp: int
    closes_at: int | None
    """The open month's deadline."""
    today: Today
    requests: dict[str, Request]
    """By their titles."""
    approvals: list[Offer]
    """For a referee, every import that waits for one. For a player, their own."""
    proposals: list[Proposal]
    """The connections that wait for their answer."""
    awaited: list[Awaited] | None
    """For a referee, whom the table is waiting on."""


def everything(tx: CampaignTransaction) -> WhatWaits:
    campaign_id, user_id = tx.campaign.id, tx.caller.user_id
    living = [lookup.aged(tx, stored) for stored in characters.of_player(tx.db, campaign_id, user_id, LIVING)]
    active = living[0] if living else None
    month = board.current(tx)
    return WhatWaits(
        campaign_id=campaign_id,
        catch_up=catch_up.since_last_acting(tx),
        dying=[stored for stored in living if wounds.are_fatal(tx.game.pack, stored.character)],
        fight=fighting.under_way(tx),
        progress=progress(tx, active) if active and active.character.agenda else None,
        name=active.character.name if active else None,
        others=[stored for stored in living[1:] if stored.character.agenda],
        month=month if advancement.own_outstanding(tx, month) else None,
        month_stamp=month_rules.stamp(tx.game),
        closes_at=deadlines.closes_at(tx, month),
        today=dates.today(tx),
        requests=requests.by_title(requests.unanswered(tx)),
        approvals=[offer for offer in imports.awaiting_approval(tx) if offer.for_referee or offer.user_id == user_id],
        proposals=connections.unanswered(tx),
        awaited=waiting_on.players(tx) if tx.is_referee else None,
    )


def _decisions(tx: CampaignTransaction) -> list[tuple[StoredCharacter, Prompt]]:
    """What the active character is asked, and then the one in play and the main one, if they are someone else."""
    lineup = characters.lineup(tx.db, tx.campaign.id, tx.caller.user_id)
    ids = dict.fromkeys(listed.id for listed in (lineup.active, lineup.playing, lineup.main) if listed)
    found = (lookup.by_id(tx, character_id) for character_id in ids)
    asked = ((stored, play.ask(tx.game_for(stored.character), stored.character)) for stored in found)
    return [(stored, prompt) for stored, prompt in asked if prompt]


def choices(tx: CampaignTransaction, typed: str) -> list[str]:
    chores = []
    if advancement.own_outstanding(tx, board.current(tx)):
        chores.append(MONTHLY_CHECK)
    chores += requests.by_title(requests.unanswered(tx))
    names = [name for name in chores if fold(typed) in fold(name)]
    for _, prompt in _decisions(tx):
        names += play.option_names(tx.game, prompt.open).suggest(typed)
    return list(dict.fromkeys(names))


def answer(tx: CampaignTransaction, choice: str) -> Progress | CheckResult:
    """Do by name whatever one of the waiting buttons would do."""
    if fold(choice) == fold(MONTHLY_CHECK):
        return advancement.check_next(tx)
    titled = requests.by_title(requests.unanswered(tx))
    for title, request in titled.items():
        if fold(choice) == fold(title):
            return requests.answer(tx, request.id)
    if meant := [f"“{title}”" for title, request in titled.items() if fold(choice) == fold(request.name)]:
        raise Refusal(f"More than one such check waits, so nothing was rolled. Give {listing(meant[:10], 'or')}.")
    return careers.answer(tx, _whose_decision(tx, choice), choice)


def _whose_decision(tx: CampaignTransaction, choice: str) -> StoredCharacter:
    decisions = _decisions(tx)
    offering = [stored for stored, prompt in decisions if play.option_names(tx.game, prompt.options).get(choice)]
    stored = next(iter(offering or [stored for stored, _ in decisions]), None)
    if stored and stored.character.status == "in_play":
        return stored
    return careers.in_the_making(tx) or lookup.active(tx)
