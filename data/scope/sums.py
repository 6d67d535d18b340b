"""Settling a typed sum: checking that the payer can cover it, and then rolling any dice in it, on record."""

from msgspec import Struct

from data.models import Account, Entry
from data.scope import accounts, saving
from data.scope.accounts import Booked
from data.scope.transaction import CampaignTransaction
from data.store.sql import record
from engine.campaign.sums import read_amount
from engine.errors import Refusal
from engine.words.grammar import money
from engine.words.typed import MAX_MONEY


class Sum(Struct):
    value: int
    working: str = ""
    roll: Entry | None = None


class Receipt(Struct):
    """What moved, and how its sum was arrived at."""

    booked: Booked
    sum: Sum


def settle(
    tx: CampaignTransaction,
    typed: str,
    *,
    payer: Account | None = None,
    payee: Account | None = None,
    times: int = 1,
    least: int = 1,
) -> Sum:
    """For a sum that is paid so many times. Call it last, since a refusal after the dice would be a free reroll."""
    currency = tx.game.pack.currency
    amount = read_amount(typed, currency, balance=payer.holder.cash if payer else None, least=least)
    most = amount.most * times
    if most > MAX_MONEY:
        raise Refusal(f"{times:,} times that is too large: the limit for a sum is {money(currency, MAX_MONEY)}.")
    may_overdraw = tx.is_referee and not amount.is_of_balance
    if payer and most > max(0, payer.holder.cash) and not may_overdraw:
        needs = f"the {money(currency, most)} that it could come to" if amount.dice else money(currency, most)
        raise Refusal(f"{payer.holder.name} has {money(currency, payer.holder.cash)}, which does not cover {needs}.")
    if amount.dice is None:
        return Sum(amount.most, amount.working)
    (result,) = amount.dice.roll(tx.roll_die)
    sides = [side for side in (payer, payee) if side]
    about = max(sides, key=lambda side: side.hidden, default=None)  # So that the roll stays hidden with them.
    if about:
        accounts.stored(tx, about)
    rolled = saving.entry(tx, result, about, "For a sum of money")
    saving.log(tx, [rolled])
    return Sum(result.total, roll=rolled)


def used_in(tx: CampaignTransaction, settled: Sum, change_id: int) -> None:
    """A sum's dice become part of the change that used it, and so are void if that is undone."""
    if settled.roll:
        record.add_to_change(tx.db, settled.roll.id, change_id)


def receipt(tx: CampaignTransaction, booked: Booked, settled: Sum) -> Receipt:
    used_in(tx, settled, booked.change_id)
    return Receipt(booked, settled)
