"""What happened in a stretch of months besides the checks: money, wounds, birthdays and the log."""

from msgspec import Struct

from data.actions.log import LOG
from data.actions.payday import PAID, UNPAID
from data.models import EVERYONE, Entry
from data.scope import lookup
from data.scope.transaction import CampaignTransaction
from data.store.sql import characters, payments, record
from data.store.sql import months as month_rows
from engine.campaign import wounds
from engine.campaign.month import CHECK
from engine.core.character import BIRTHDAY, MONTH, Chapter
from engine.core.rules import MONTHS_A_YEAR
from engine.effects import Died
from engine.text import effects

LAPSE, CLOSE = "lapse", "close"
MOST_CHARACTERS = 100
MOST_LINES = 12
"""Of each kind. The record has the rest."""


class Paid(Struct):
    """One regular payment or pension, over all the months."""

    last: Entry
    total: int
    times: int


class Balance(Struct):
    """What a holder has at the end of a stretch of time, and how much of that came or went in it."""

    name: str
    closing: int
    change: int


class Recap(Struct):
    cause: str | None
    """Why it closed, if no referee closed it."""
    balances: list[Balance]
    paid: list[Paid]
    unpaid: list[Entry]
    wounds: list[Entry]
    dead: set[int]
    """The characters who died of those wounds, unless a referee has brought them back."""
    birthdays: list[Entry]
    aging_waits: set[int]
    """The entries of those birthdays whose aging has yet to be thrown."""
    lapses: list[Entry]
    log: list[Entry]


class Year(Struct):
    number: int
    checks: int
    passed: int
    changes: list[Entry]
    """Gains and losses from the monthly checks."""
    nets: list[payments.Net]
    log: list[Entry]


def of_months(tx: CampaignTransaction, months: range) -> Recap:
    def latest(kind: str, limit: int) -> list[Entry]:
        return record.in_months(tx.db, tx.campaign.id, months, kind, limit)

    birthdays = latest(BIRTHDAY, MOST_CHARACTERS)
    older = characters.these(tx.db, [entry.character_id for entry in birthdays if entry.character_id])
    waiting = {(stored.id, step.occasion) for stored in older for step in lookup.aged(tx, stored).character.agenda}

    def aging_waits(birthday: Entry) -> bool:
        return (birthday.character_id, Chapter(BIRTHDAY, birthday.month + 1)) in waiting

    hurts = latest(wounds.KIND, MOST_CHARACTERS)
    died = {entry.character_id for entry in hurts if any(isinstance(effect, Died) for effect in entry.result.effects)}
    mourned = characters.these(tx.db, list(filter(None, died)))
    close = next(iter(latest(CLOSE, 1)), None)
    return Recap(
        cause=close.text if close else None,
        balances=_balances(tx, months, close_id=close.id if close else 0),
        paid=_paid(tx, months),
        unpaid=latest(UNPAID, MOST_LINES),
        wounds=hurts,
        dead={stored.id for stored in mourned if stored.character.status == "dead"},
        birthdays=birthdays,
        aging_waits={entry.id for entry in birthdays if aging_waits(entry)},
        lapses=latest(LAPSE, MOST_CHARACTERS),
        log=latest(LOG, MOST_LINES),
    )


def _balances(tx: CampaignTransaction, months: range, close_id: int) -> list[Balance]:
    nets = payments.nets(tx.db, tx.campaign.id, months[0], months[-1], MOST_CHARACTERS)
    entry_ids = [payments.last_moved(tx.db, net.holder_id, months, close_id) for net in nets]
    last_moves = record.by_ids(tx.db, entry_ids, EVERYONE)
    closing = {entry.character_id: entry.money.balance for entry in last_moves if entry.money}
    return [Balance(net.name, closing[net.holder_id], net.amount) for net in nets if net.holder_id in closing]


def _paid(tx: CampaignTransaction, months: range) -> list[Paid]:
    totals = payments.totals(tx.db, tx.campaign.id, months, PAID, 3 * MOST_CHARACTERS)
    return [Paid(last, *totals[last.id]) for last in record.by_ids(tx.db, list(totals), EVERYONE)]


def years_ending_in(tx: CampaignTransaction, months: range) -> list[Year]:
    return [_year(tx, month) for month in months if month % MONTHS_A_YEAR == 0]


def _year(tx: CampaignTransaction, last: int) -> Year:
    db, campaign_id, months = tx.db, tx.campaign.id, range(last - MONTHS_A_YEAR + 1, last + 1)
    made = month_rows.checkers(db, campaign_id, months[0], last, MOST_CHARACTERS)
    entries = record.in_chapters(db, [listed.id for listed in made], [Chapter(MONTH, month) for month in months])
    checks = [entry.result for entry in entries if entry.result.kind == CHECK]
    return Year(
        number=last // MONTHS_A_YEAR,
        checks=len(checks),
        passed=sum(bool(roll.success) for roll in checks),
        changes=[entry for entry in entries if entry.result.effects and effects.changes([entry.result])],
        nets=payments.nets(db, campaign_id, months[0], last, MOST_LINES),
        log=record.in_months(db, campaign_id, months, LOG, limit=5),
    )
