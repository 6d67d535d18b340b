"""What follows from a change for its reply: cards that are no longer true, and things to announce."""

import math
from itertools import groupby

from msgspec import Struct

from data.models import Entry, Lineup, Listed, Subject
from data.scope.transaction import CampaignTransaction
from data.store.sql import cards, characters, months, record
from engine.core.character import MONTH
from engine.core.rules import MONTHS_A_YEAR
from engine.text import effects


class Switch(Struct):
    """A change in which characters a player's commands act on."""

    before: Lineup
    after: Lineup


class Gain(Struct):
    """What one character gained by the monthly check at one go. It is known by the id of its first entry."""

    campaign_id: int
    entries: list[Entry]


def stale_subjects(tx: CampaignTransaction) -> list[Subject]:
    """Those that have a card, the newest first."""
    if not tx.touched:
        return []
    past = {s.number for s in tx.touched if s.kind == "month" and s.number < tx.campaign.state.month}
    touched = tx.touched | {Subject("month", number) for number in _summaries_covering(tx, past)}
    newest_first = sorted(touched, key=lambda subject: (subject.kind != "month", -subject.number))
    return [subject for subject in newest_first if cards.showing(tx.db, tx.campaign.id, subject)]


def _summaries_covering(tx: CampaignTransaction, numbers: set[int]) -> set[int]:
    """The last month of a year reviews it, and a later month of downtime may sum it up."""
    year_ends = {math.ceil(number / MONTHS_A_YEAR) * MONTHS_A_YEAR for number in numbers}
    found = (months.numbered(tx.db, tx.campaign.id, number) for number in numbers | year_ends)
    downtimes = (range(month.number, month.state.downtime[1] + 1) for month in found if month and month.state.downtime)
    return year_ends.union(*downtimes)


def switches(tx: CampaignTransaction) -> list[Switch]:
    """Where one of a player's characters has taken the place of another."""
    found = (Switch(before, characters.lineup(tx.db, tx.campaign.id, user)) for user, before in tx.lineups.items())
    return [
        switch
        for switch in found
        if _displaced(switch.before.active, switch.after.active)
        or _displaced(switch.before.playing, switch.after.playing)
    ]


def _displaced(before: Listed | None, after: Listed | None) -> bool:
    return before is not None and after is not None and before.id != after.id


def is_gain(entry: Entry) -> bool:
    """Whether a monthly check paid off in this entry."""
    is_monthly = entry.chapter is not None and entry.chapter.kind == MONTH
    return is_monthly and any(map(effects.is_gain, entry.result.effects)) and not entry.secrecy


def gains(tx: CampaignTransaction) -> list[Gain]:
    by_character = groupby(filter(is_gain, tx.written), lambda entry: entry.character_id)
    return [Gain(tx.campaign.id, list(entries)) for _, entries in by_character]


def standing_gain(tx: CampaignTransaction, entry_id: int) -> Gain | None:
    entries = list(filter(is_gain, record.of_same_change(tx.db, tx.campaign.id, entry_id)))
    return Gain(tx.campaign.id, entries) if entries else None
