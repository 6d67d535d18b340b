"""Money: income, expenses, payments and share-outs."""

import re

from msgspec import Struct

from data.models import Account, StoredCharacter
from data.scope import accounts, lookup, party, sums
from data.scope.accounts import Move
from data.scope.sums import Receipt, Sum
from data.scope.transaction import CampaignTransaction
from data.store.sql import characters
from engine.campaign.sums import split_each
from engine.core.validation import within
from engine.errors import Refusal
from engine.words.counts import read_count
from engine.words.grammar import money
from engine.words.typed import tidy_label

KIND = "money"
MOST_PAYEES = 25
MOST_SHARERS = 300
MOST_WEIGHT = 1000
_FRACTIONAL_WEIGHT = re.compile(r"[x×*] ?(?:\d*[./]\d|½)", re.IGNORECASE)


class SharedOut(Struct):
    receipt: Receipt
    shares: int
    each: int
    left_over: int
    """It goes to the Party purse, or stays there."""
    left_out: list[StoredCharacter]
    """Those in play with a player who got nothing."""


def _book(tx: CampaignTransaction, title: str, settled: Sum, note: str | None, moves: list[Move]) -> Receipt:
    return sums.receipt(tx, accounts.book(tx, KIND, moves, title, note, may_overdraw=tx.is_referee), settled)


def _figure(tx: CampaignTransaction, settled: Sum) -> str:
    return money(tx.game.pack.currency, settled.value)


def add(tx: CampaignTransaction, typed: str, note: str | None, who: str | None) -> Receipt:
    account, note = accounts.to_use(tx, who), tidy_label(note, "note")
    settled = sums.settle(tx, typed, payee=account)
    return _book(tx, f"Income of {_figure(tx, settled)}", settled, note, [Move(account, "Income", settled.value)])


def spend(tx: CampaignTransaction, typed: str, note: str | None, who: str | None) -> Receipt:
    account, note = accounts.to_use(tx, who), tidy_label(note, "note")
    settled = sums.settle(tx, typed, payer=account)
    return _book(tx, f"Expense of {_figure(tx, settled)}", settled, note, [Move(account, "Expense", -settled.value)])


def pay(tx: CampaignTransaction, to: str, typed: str, note: str | None, who: str | None) -> Receipt:
    """Each of those named gets the whole sum."""
    payer, note = accounts.to_use(tx, who), tidy_label(note, "note")
    payees = [accounts.to_receive(tx, name, payer) for name in _split(tx, to, MOST_PAYEES)]
    _require_each_once(payees)
    settled = sums.settle(tx, split_each(typed)[0], payer=payer, times=len(payees))
    moves = []
    for payee in payees:
        moves.append(Move(payer, "Paid", -settled.value, other=payee))
        moves.append(Move(payee, "Received", settled.value, other=payer))
    title = f"Payment of {_figure(tx, settled)}" if len(payees) == 1 else f"Payments of {_figure(tx, settled)} each"
    return _book(tx, title, settled, note, moves)


def share(tx: CampaignTransaction, typed: str, note: str | None, who: str | None, to: str | None) -> SharedOut:
    accounts.require_a_seat(tx)
    source = None if who is None else accounts.to_use(tx, who)
    note = tidy_label(note, "note")
    sharers, party_purse = _sharers(tx, to), accounts.open_purses(tx)[0]
    shares = sum(weight for _, weight in sharers)
    is_from_party = source is not None and source.id == party_purse.id
    settled = sums.settle(tx, typed, payer=source, least=shares if is_from_party else 1)
    each, left_over = divmod(settled.value, shares)
    moves = []
    if source:
        moves.append(Move(source, "Shared out", -each * shares if is_from_party else -settled.value))
    if each:
        for account, weight in sharers:
            is_own = source is not None and source.id == account.id
            moves.append(Move(account, "Share", each * weight, other=None if is_own else source))
    if left_over and not is_from_party:
        moves.append(Move(party_purse, "Left over", left_over, other=source))
    sharing = {account.id for account, _ in sharers}
    left_out = characters.these(tx.db, [listed.id for listed in party.with_hirelings(tx) if listed.id not in sharing])
    receipt = _book(tx, f"Share-out of {_figure(tx, settled)}", settled, note, moves)
    return SharedOut(receipt, shares, each, left_over, left_out)


# Lists of names


def _sharers(tx: CampaignTransaction, to: str | None) -> list[tuple[Account, int]]:
    """Each with their weight."""
    if to is not None:
        named = [_weighted(tx, text) for text in _split(tx, to, MOST_SHARERS)]
        _require_each_once([account for account, _ in named])
        return named
    members = party.members(tx)
    if not 1 <= len(members) <= MOST_SHARERS:
        raise Refusal(
            f"The party has {len(members)} characters, and a share needs 1 to {MOST_SHARERS}. Name who shares."
        )
    return [(stored, 1) for stored in characters.these(tx.db, [member.id for member in members])]


def _weighted(tx: CampaignTransaction, text: str) -> tuple[Account, int]:
    """As "Mara x2"."""
    name, weight = read_count(text.replace("*", " x"))
    if weight is not None and not accounts.exists(tx, text):
        return accounts.to_receive(tx, name), within("A weight", weight, 1, MOST_WEIGHT)
    if _FRACTIONAL_WEIGHT.search(text) and not accounts.exists(tx, text):
        raise Refusal("A weight is a whole number. For a half share, double the others, as in “Mara x2, Jo”.")
    return accounts.to_receive(tx, text), 1


def _split(tx: CampaignTransaction, names: str, most: int) -> list[str]:
    purse_names = accounts.purse_names(tx)

    def is_purse_or_weighted(part: str) -> bool:
        name, weight = read_count(part)
        return purse_names.get(part) is not None or (weight is not None and accounts.exists(tx, name))

    found = lookup.split_names(tx, names, is_purse_or_weighted)
    if not 1 <= len(found) <= most:
        raise Refusal(f"Name 1 to {most} characters or purses, with commas between them.")
    return found


def _require_each_once(named: list[Account]) -> None:
    seen = set()
    for account in named:
        if account.id in seen:
            raise Refusal(f"{account.holder.name} is named twice. Name each one once.")
        seen.add(account.id)
