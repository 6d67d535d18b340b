"""Money and gear, which characters and purses hold alike."""

import re

from msgspec import Struct

from engine.core.character import Holder, Lot
from engine.core.pack import Pack
from engine.core.validation import MAX_COUNT, MAX_ENTRIES, TEXT_LIMIT, within
from engine.dice.rolls import Result
from engine.effects import Effect, ItemChange, MoneyChange
from engine.errors import Refusal
from engine.words.counts import read_count
from engine.words.grammar import money, shorten
from engine.words.matching import NAME_LIMIT, Names, same_thing, without_accents
from engine.words.typed import MAX_MONEY, tidy

PARTY = "Party"
"""The purse that every campaign has."""
_ALL = re.compile(r"all\s+(?:of\s+)?(?:(?:the|my|our)\s+)?(?P<name>.+)", re.IGNORECASE)
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')


def move_money(pack: Pack, holder: Holder, amount: int, may_overdraw: bool) -> MoneyChange:
    """Pay in, or with a negative amount out."""
    balance = holder.cash + amount
    if amount < 0 and balance < 0 and not may_overdraw:
        has, needs = money(pack.currency, holder.cash), money(pack.currency, -amount)
        raise Refusal(f"{holder.name} has {has}, which does not cover {needs}.")
    if abs(balance) > MAX_MONEY:
        raise Refusal(f"That would take {holder.name} past the limit of {money(pack.currency, MAX_MONEY)}.")
    holder.cash = balance
    return MoneyChange(amount, balance, pack.currency)


def require_possible(holder: Holder, item: str, count: int) -> None:
    held = holder.possessions.get(item, 0)
    if held + count < 0:
        if not held:
            raise Refusal(f"{holder.name} has no {item} to part with.")
        raise Refusal(f"{holder.name} has only {item} ×{held:,}, so cannot part with {-count:,}.")
    if held + count > MAX_COUNT or (not held and len(holder.possessions) >= MAX_ENTRIES):
        raise Refusal(f"The limits are {MAX_ENTRIES} different items, and {MAX_COUNT:,} of each. Drop something first.")


def move_items(holder: Holder, item: str, count: int, remark: str = "") -> ItemChange:
    """Add some, or with a negative count take them away. The effect has the remark, so that it can go with them."""
    require_possible(holder, item, count)
    held = holder.possessions.get(item, 0)
    own_remark = holder.remarks.get(item, "")
    holder.possessions[item] = held + count
    if not holder.possessions[item]:
        del holder.possessions[item]
        holder.remarks.pop(item, None)
    elif count > 0 and remark not in own_remark:
        holder.remarks[item] = shorten(f"{own_remark}; {remark}" if own_remark else remark, TEXT_LIMIT)
    return ItemChange(item, count, remark if count > 0 else own_remark)


# What things cost


def bought_among(holder: Holder, item: str, count: int) -> Lot:
    """Those that were paid for among so many of an item, at their average cost. They are the first to go."""
    lot = holder.bought.get(item)
    if lot is None:
        return Lot()
    going = min(count, lot.count)
    return Lot(going, lot.cost * going // lot.count)


def move_lot(holder: Holder, item: str, change: Lot) -> None:
    """Call it after the items themselves have moved, since no more can have been bought than are held."""
    lot = holder.bought.get(item, Lot()) + change
    count = min(lot.count, holder.possessions.get(item, 0))
    forget_cost(holder, item)
    if count > 0:
        holder.bought[item] = Lot(count, max(0, lot.cost) * count // lot.count)


# Which item is meant


def name_and_count(pack: Pack, holder: Holder, text: str, count: int | None) -> tuple[str, int | None]:
    """A count in the name is read as one, unless the name is in quotation marks or is already an item's."""
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        name, in_name = quoted[1], None
    else:
        name, in_name = read_count(text)
        if in_name is not None and Names.of("item", [*holder.possessions, *pack.goods()]).same(text):
            name, in_name = text, None
    if count is not None and in_name not in (None, count):
        raise Refusal(
            f"“{shorten(text, NAME_LIMIT)}” says {in_name:,}, and the count says {count:,}. Give just one, "
            "or put the name in quotation marks if the number is part of it."
        )
    given = count if in_name is None else in_name
    return name, None if given is None else within("The count", given, 1, MAX_COUNT)


def held_and_count(pack: Pack, holder: Holder, text: str, count: int | None) -> tuple[str, int | None]:
    """For something that is parted with, where "all Textiles" is as many as there are."""
    every = _ALL.fullmatch(text.strip())
    if every and count is None and not Names.of("item", holder.possessions).same(text):
        item = held_item(pack, holder, every["name"])
        return item, holder.possessions[item]
    name, count = name_and_count(pack, holder, text, count)
    return held_item(pack, holder, name), count


def held_item(pack: Pack, holder: Holder, text: str) -> str:
    """The item that is meant. Accents may be left off, but Sword+ is not a Sword."""
    if not holder.possessions:
        raise Refusal(f"{holder.name} has no gear. /gear add gives them some.")
    held = pack.names("item", holder.possessions)
    if item := held.same(text):
        return item
    unaccented = [item for item in holder.possessions if same_thing(without_accents(item), text)]
    if len(unaccented) == 1:
        return unaccented[0]
    raise Refusal(f"{holder.name} has no “{shorten(text, NAME_LIMIT)}”.{held.hint(text)}")


def spelt_item(pack: Pack, holder: Holder, text: str) -> str:
    """As the holder or the rules already spell it, so that one thing is never listed twice."""
    known = Names.of("item", holder.possessions).same(text) or Names.of("item", pack.goods()).same(text)
    return known or tidy(text, "item", 2 * NAME_LIMIT)


# The books


def opening_balance(cash: int, currency: str) -> Result:
    """The first line in the ledger of someone whose money was not rolled or moved here."""
    return Result("opening", "Opening balance", effects=(MoneyChange(cash, cash, currency),))


class Moved(Struct, omit_defaults=True):
    """What a change did to a holder's money and gear, so that just that can be taken back, whatever came after."""

    cash: int = 0
    cash_before: int = 0
    """Taking it back may leave them as overdrawn as they were, but no more."""
    items: dict[str, int] = {}
    remarks: dict[str, str] = {}
    """Those that it changed, as they were before."""
    bought: dict[str, Lot] = {}


def moved_between(old: Holder, new: Holder) -> Moved:
    if (old.possessions, old.remarks, old.bought) == (new.possessions, new.remarks, new.bought):
        return Moved(new.cash - old.cash, old.cash)
    counts = {
        name: new.possessions.get(name, 0) - old.possessions.get(name, 0) for name in old.possessions | new.possessions
    }
    remarks = {name: old.remarks.get(name, "") for name in counts if old.remarks.get(name) != new.remarks.get(name)}
    lots = {name: new.bought.get(name, Lot()) + -old.bought.get(name, Lot()) for name in old.bought | new.bought}
    return Moved(
        cash=new.cash - old.cash,
        cash_before=old.cash,
        items={name: count for name, count in counts.items() if count},
        remarks=remarks,
        bought={name: lot for name, lot in lots.items() if lot != Lot()},
    )


def averaged_in(holder: Holder, moved: Moved) -> list[str]:
    """The items that a change brought in at another cost than their average now, if enough are held to give back.

    Any that have gone since took a share of that cost with them, so it can no longer be taken out by itself.
    """
    return [
        item
        for item, lot in moved.bought.items()
        if 0 < lot.count <= holder.possessions.get(item, 0)
        and bought_among(holder, item, 1).cost != lot.cost // lot.count
    ]


def forget_cost(holder: Holder, item: str) -> None:
    holder.bought = {name: lot for name, lot in holder.bought.items() if name != item}


def move_back(pack: Pack, holder: Holder, moved: Moved) -> tuple[Effect, ...]:
    """Refused if what the holder gained is no longer there to be given back."""
    for item in moved.remarks.keys() - moved.items.keys():
        require_possible(holder, item, -1)  # Its remark has gone with it.
    effects: list[Effect] = [move_items(holder, item, -count) for item, count in moved.items.items()]
    for item in moved.items | moved.bought:
        move_lot(holder, item, -moved.bought.get(item, Lot()))
    if moved.cash:
        effects.append(
            move_money(pack, holder, -moved.cash, may_overdraw=holder.cash - moved.cash >= min(0, moved.cash_before))
        )
    for item, remark in moved.remarks.items():
        holder.remarks.pop(item, None)
        if remark and item in holder.possessions:
            holder.remarks[item] = remark
    return tuple(effects)
