"""Whoever holds money and gear, a character or a purse, and the one way to move either."""

import re
from collections.abc import Sequence

from msgspec import Struct, field

from data.models import Account, Entry, StoredCharacter, StoredPurse
from data.reversals import MoveBack
from data.scope import lookup, saving
from data.scope.transaction import CampaignTransaction
from data.store.sql import characters, purses
from engine.campaign import holdings
from engine.campaign.calendar import Date
from engine.campaign.holdings import PARTY
from engine.core.character import IN_PLAY, Holder, Lot, Purse
from engine.core.pack import Pack
from engine.dice.rolls import Result
from engine.effects import Effect
from engine.errors import Refusal
from engine.words.matching import Names, fold, identity, is_word_of

_NOT_HERE = "That character or purse is not in this campaign. /party shows who is."


class Move(Struct):
    """One side of a change. What is negative goes out."""

    account: Account
    label: str
    amount: int = 0
    item: str = ""
    count: int = 0
    remark: str = ""
    other: Account | None = None
    payment_id: int | None = None
    lot: Lot = field(default_factory=Lot)
    """How it changes what the holder has paid for."""
    facts: tuple[Effect, ...] = ()
    """More for its entry to hold."""


class Booked(Struct):
    pack: Pack
    title: str
    change_id: int
    entries: list[Entry]


def open_purses(tx: CampaignTransaction) -> list[StoredPurse]:
    """The Party purse is there from the start, but has no row, and so the id 0, until it is first used."""
    found = [purse for purse in purses.of_campaign(tx.db, tx.campaign.id) if not purse.removed]
    party = next((purse for purse in found if purse.holder.name == PARTY), StoredPurse(0, tx.campaign.id, Purse(PARTY)))
    return [party, *(purse for purse in found if purse is not party)]


def stored(tx: CampaignTransaction, account: Account) -> int:
    """The account's id, for which it is given a row if need be."""
    if isinstance(account, StoredPurse) and not account.id:
        account.id = open_purses(tx)[0].id if account.holder.name == PARTY else 0
        if not account.id:
            purses.add(tx.db, account)
    return account.id


def by_id(tx: CampaignTransaction, account_id: int) -> Account:
    account = even_if_hidden(tx, account_id)
    if account.hidden and not tx.is_referee:
        raise Refusal(_NOT_HERE)
    return account


def even_if_hidden(tx: CampaignTransaction, account_id: int) -> Account:
    if not account_id:
        return open_purses(tx)[0]
    account = characters.get(tx.db, tx.campaign.id, account_id) or purses.get(tx.db, tx.campaign.id, account_id)
    if account is None:
        raise Refusal(_NOT_HERE)
    return account


def exists(tx: CampaignTransaction, name: str) -> bool:
    return purse_names(tx).get(name) is not None or lookup.exists(tx, name)


def purse_names(tx: CampaignTransaction) -> Names[StoredPurse]:
    named = {purse.holder.name: purse for purse in open_purses(tx)}
    aliases = {
        alias: name for name in named for alias in (f"the {name}", f"{name} purse", re.sub(r"(?i)^the ", "", name))
    }
    return Names("purse", named, aliases)


def by_name(tx: CampaignTransaction, name: str, prefer_own: bool = False) -> Account:
    """A purse by its very name, or else a character, or else a purse by a looser spelling or one word of its name."""
    in_use = open_purses(tx)
    for purse in in_use:
        if identity(purse.holder.name) == identity(name):
            return purse
    loosely = purse_names(tx).get(name)
    if loosely and not lookup.exists(tx, name):
        return loosely
    if stored := lookup.if_any(tx, name, prefer_own):
        return stored
    called = [purse for purse in in_use if is_word_of(name, purse.holder.name)]
    if len(called) == 1:
        return called[0]
    lookup.refuse_a_foe(tx, name)
    named = [purse.holder.name for purse in in_use]
    raise Names.of("character or purse", [*named, *lookup.every_name(tx)]).refusal(name)


def suggest(tx: CampaignTransaction, typed: str) -> list[str]:
    names = [purse.holder.name for purse in open_purses(tx) if fold(typed) in fold(purse.holder.name)]
    return names + lookup.suggest(tx, typed, taken=names)


def to_use(tx: CampaignTransaction, who: str | None) -> Account:
    """One that the caller may take from: a player's own character or a purse, or for a referee any."""
    account = lookup.playing(tx) if who is None else by_name(tx, who, prefer_own=not tx.is_referee)
    if isinstance(account, StoredPurse):
        require_a_seat(tx)
        return account
    character = lookup.own_or_refereed(tx, account).character
    if character.status == "in_career":
        raise Refusal(f"{character.name} is still in the making. Money and gear move once they are in play.")
    if not (character.living or (who is not None and tx.is_referee)):
        raise Refusal(f"{character.name} is {character.status}. A referee can name them to move what they had.")
    return account


def require_a_seat(tx: CampaignTransaction) -> None:
    if not (tx.is_referee or characters.last_used_listed(tx.db, tx.campaign.id, tx.caller.user_id, IN_PLAY)):
        raise Refusal("The party's money is for players with a character in play. /enlist starts one.")


def to_receive(tx: CampaignTransaction, name: str, source: Account | None = None) -> Account:
    account = by_name(tx, name)
    if isinstance(account, StoredCharacter) and account.character.status != "in_play":
        raise Refusal(f"{account.character.name} is not in play, so can be given nothing. Name someone who is.")
    if source and account.id == source.id:
        raise Refusal(f"{account.holder.name} is on both sides of that. Name someone else.")
    return account


def book(
    tx: CampaignTransaction,
    kind: str,
    moves: Sequence[Move],
    title: str,
    note: str | None = None,
    *,
    may_overdraw: bool,
    date: Date | None = None,
    month: int | None = None,
) -> Booked:
    """Make these moves as one change: all of them or, if one is refused, none."""
    entries, moves_back = make(tx, kind, moves, note, may_overdraw=may_overdraw)
    for made in entries:
        made.date, made.month = date or made.date, month or made.month
    change_id = saving.log_change(tx, entries, f"“{title}”", moves_back)
    return Booked(tx.game.pack, title, change_id, entries)


def make(
    tx: CampaignTransaction, kind: str, moves: Sequence[Move], note: str | None = None, *, may_overdraw: bool
) -> tuple[list[Entry], list[MoveBack]]:
    """Move the money and gear. The entries and the ways back are for the change that this is part of."""
    before = {stored(tx, move.account): move.account.holder for move in moves}
    after = {account_id: holder.copy() for account_id, holder in before.items()}
    entries = []
    for move in moves:
        effects = _apply(tx.game.pack, after[move.account.id], move, may_overdraw)
        entries.append(entry(tx, Result(kind, move.label, effects=effects), move.account, move.other, note))
        entries[-1].payment_id = move.payment_id
    moves_back = []
    for account_id, holder in after.items():
        characters.save_holdings(tx.db, account_id, holder)
        moves_back.append(MoveBack(account_id, holdings.moved_between(before[account_id], holder)))
    return entries, moves_back


def _apply(pack: Pack, holder: Holder, move: Move, may_overdraw: bool) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    if move.count:
        effects.append(holdings.move_items(holder, move.item, move.count, move.remark))
        holdings.move_lot(holder, move.item, move.lot)
    if move.amount:
        effects.append(holdings.move_money(pack, holder, move.amount, may_overdraw))
    return (*effects, *move.facts)


def entry(
    tx: CampaignTransaction, result: Result, about: Account, other: Account | None, note: str | None = None
) -> Entry:
    """An entry about one side of a dealing, which names the other unless they are hidden."""
    made = saving.entry(tx, result, about, note)
    if other:
        made.other_id, made.other_name = other.id, None if other.hidden else other.holder.name
    return made


def require_open(account: Account) -> None:
    if isinstance(account, StoredPurse) and account.removed:
        raise Refusal(f"The purse {account.holder.name} has been removed since. /money purse makes it again.")
