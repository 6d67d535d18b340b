"""Gear: gaining, buying, losing, selling and handing over."""

from collections.abc import Collection

from data.models import Account, StoredPurse
from data.scope import accounts, deeds, sums
from data.scope.accounts import Move
from data.scope.sums import Receipt, Sum
from data.scope.transaction import CampaignTransaction
from engine.campaign import holdings
from engine.campaign.sums import split_each
from engine.core.character import Lot
from engine.effects import Effect, Traded
from engine.errors import Refusal
from engine.words.counts import read_count
from engine.words.grammar import counted
from engine.words.matching import Names, fold

KIND = "gear"


def _price(
    tx: CampaignTransaction,
    typed: str | None,
    count: int,
    *,
    payer: Account | None = None,
    payee: Account | None = None,
) -> tuple[int, Sum]:
    """The total for so many, and the sum that was typed, which may be for each."""
    if typed is None:
        return 0, Sum(0)
    typed, is_for_each = split_each(typed)
    times = count if is_for_each else 1
    settled = sums.settle(tx, typed, payer=payer, payee=payee, times=times, least=0)
    return settled.value * times, settled


def _how_many(item: str, count: int | None, price: str | None, *, held: int = 0) -> int:
    """One, if no count is given. But "20 tons of Grain" at "300 per ton" does not mean Cr300 in all."""
    if count is not None:
        return count
    may_be_several = held > 1 or any(letter.isdigit() for letter in item)
    if may_be_several and price is not None and split_each(price)[1]:
        examples = f"“1 {item}” or “all {item}”" if held > 1 else "“20 Textiles”"
        raise Refusal(f"A price for each needs a count, and “{item}” has none. Write {examples}, or give the total.")
    return 1


def _book(tx: CampaignTransaction, doing: str, moves: list[Move], settled: Sum) -> Receipt:
    title = f"{doing} {counted(moves[0].item, abs(moves[0].count))}"
    return sums.receipt(tx, accounts.book(tx, KIND, moves, title, may_overdraw=tx.is_referee), settled)


def add(tx: CampaignTransaction, item: str, count: int | None, cost: str | None, who: str | None) -> Receipt:
    account, pack = accounts.to_use(tx, who), tx.game.pack
    item, count = holdings.name_and_count(pack, account.holder, item, count)
    item = holdings.spelt_item(pack, account.holder, item)
    count = _how_many(item, count, cost)
    holdings.require_possible(account.holder, item, count)
    paid, settled = _price(tx, cost, count, payer=account)
    move = Move(account, "Bought" if paid else "Gained", -paid, item, count, lot=Lot(count, paid) if paid else Lot())
    return _book(tx, move.label, [move], settled)


def drop(tx: CampaignTransaction, item: str, count: int | None, price: str | None, who: str | None) -> Receipt:
    account, pack = accounts.to_use(tx, who), tx.game.pack
    item, count = holdings.held_and_count(pack, account.holder, item, count)
    count = _how_many(item, count, price, held=account.holder.possessions[item])
    holdings.require_possible(account.holder, item, -count)
    got, settled = _price(tx, price, count, payee=account)
    lot = holdings.bought_among(account.holder, item, count)
    move = Move(account, "Sold" if got else "Dropped", got, item, -count, lot=-lot)
    if got and lot.count:
        traded = Traded(item, lot.count, cost=lot.cost, price=got * lot.count // count, currency=pack.currency)
        move.facts = _trade(tx, account, traded)
    return _book(tx, move.label, [move], settled)


def _trade(tx: CampaignTransaction, seller: Account, traded: Traded) -> tuple[Effect, ...]:
    """Only the party's own deals open services."""
    if isinstance(seller, StoredPurse) or seller.user_id:
        return traded, deeds.done(tx, "sale")
    return (traded,)


def give(tx: CampaignTransaction, item: str, to: str, count: int | None, who: str | None) -> Receipt:
    """What was paid for it goes along, so that whoever sells it sees the profit."""
    giver, pack = accounts.to_use(tx, who), tx.game.pack
    receiver = accounts.to_receive(tx, to, giver)
    item, count = holdings.held_and_count(pack, giver.holder, item, count)
    count = count or 1
    lot, remark = holdings.bought_among(giver.holder, item, count), giver.holder.remarks.get(item, "")
    # A later profit would tell what a hidden character had paid.
    passed_on = Lot() if giver.hidden else lot
    as_received = holdings.spelt_item(pack, receiver.holder, item)
    moves = [
        Move(giver, "Gave", item=item, count=-count, other=receiver, lot=-lot),
        Move(receiver, "Received", item=as_received, count=count, remark=remark, other=giver, lot=passed_on),
    ]
    return _book(tx, "Handed over", moves, Sum(0))


def held(tx: CampaignTransaction, who: str | None, typed: str) -> list[str]:
    return _suggest(accounts.to_use(tx, who).holder.possessions, typed)


def known(tx: CampaignTransaction, typed: str) -> list[str]:
    return _suggest(list(tx.game.pack.goods()), typed)


def _suggest(items: Collection[str], typed: str) -> list[str]:
    """Picking a suggestion replaces what was typed, so each keeps the count."""
    names = Names.of("item", items)
    name, count = read_count(typed)
    if count is None or any(fold(item).startswith(fold(typed)) for item in items):
        return names.suggest(typed)
    return [f"{item} x{count}" for item in names.suggest(name)]
