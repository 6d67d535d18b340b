"""Money and gear: what has just moved."""

from collections.abc import Sequence

from cogs.cards import marks, rolls
from cogs.cards.card import Card, Colour
from cogs.cards.markup import bold, dotted, heading, member, small
from cogs.cards.rolls import public_and_whole
from data.actions.money import SharedOut
from data.models import Entry, StoredCharacter
from data.scope.sums import Receipt, Sum
from engine.campaign.calendar import show_date
from engine.campaign.holdings import PARTY
from engine.core.pack import Pack
from engine.effects import ItemChange, PaymentSet, Traded
from engine.text import effects
from engine.words.grammar import money, plural, some_of

MOST_LEFT_OUT = 10


def what_for(entry: Entry) -> str:
    """As "Paid to Mara" or "Bought Rifle"."""
    for effect in entry.result.effects:
        if isinstance(effect, PaymentSet):
            return _terms_set(entry, effect)
    return f"{effects.purpose(entry.result)} {direction(entry)}".rstrip()


def direction(entry: Entry) -> str:
    """As "to Mara", where there is another side."""
    if not entry.other_id:
        return ""
    goes_out = (entry.money.amount if entry.money else _count(entry)) < 0
    return f"{'to' if goes_out else 'from'} {entry.other_name or 'someone'}"


def _terms_set(entry: Entry, terms: PaymentSet) -> str:
    other = (entry.other_name or "someone") if entry.other_id else "outside"
    payer, payee = (entry.character_name, other) if terms.is_payer else (other, entry.character_name)
    return dotted(f"{entry.result.label}: {effects.outcome(entry.result)}", f"from {payer} to {payee}")


def amount(entry: Entry) -> str:
    return money(entry.money.currency, entry.money.amount, signed=True) if entry.money else ""


def balance(currency: str, cash: int) -> str:
    return f"{marks.WARNING} overdrawn: {money(currency, cash)}" if cash < 0 else money(currency, cash)


def up_or_down(currency: str, change: int) -> str:
    return f"{'up' if change > 0 else 'down'} {money(currency, abs(change))}"


def balance_after(entry: Entry) -> str:
    if entry.money is None:
        return ""
    figure = balance(entry.money.currency, entry.money.balance)
    return f"balance {figure}" if entry.money.balance >= 0 else figure


def when(pack: Pack, entry: Entry) -> str:
    return show_date(pack.calendar, entry.date) if entry.date else f"month {entry.month}"


def working(settled: Sum) -> str:
    return rolls.working(settled.roll.result) if settled.roll else settled.working


def _count(entry: Entry) -> int:
    return next((effect.count for effect in entry.result.effects if isinstance(effect, ItemChange)), 0)


def _unit_price(entry: Entry) -> str:
    """Both the total and the price of one, whichever was typed."""
    count = abs(_count(entry))
    if entry.money is None or count < 2:
        return ""
    total, currency = abs(entry.money.amount), entry.money.currency
    if total % count == 0:
        return f"{money(currency, total // count)} each, {money(currency, total)} in all"
    return f"About {currency}{total / count:,.2f} each, {money(currency, total)} in all"


def _margin_lines(entry: Entry) -> list[str]:
    for traded in entry.result.effects:
        if isinstance(traded, Traded):
            mark = marks.LOSS if traded.price < traded.cost else marks.PROFIT
            if traded.price == traded.cost:
                mark = marks.MONEY
            which = "Bought" if traded.count == -_count(entry) else f"On the {traded.count:,} bought"
            basis = f"{which} for {money(traded.currency, traded.cost)}"
            return [f"{mark} {bold(effects.margin(traded))}", small(basis)]
    return []


def by_holder(entries: list[Entry]) -> list[list[Entry]]:
    groups: dict[int | None, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.character_id, []).append(entry)
    return list(groups.values())


def holder_lines(entries: list[Entry]) -> list[str]:
    """What each holder gained or lost in all, and where that leaves them."""
    lines = []
    for theirs in by_holder(entries):
        last, name = theirs[-1], bold(theirs[-1].character_name)
        if last.money is None:
            lines.append(f"{name} {direction(last)}".rstrip())
            continue
        net = money(last.money.currency, sum(entry.money.amount for entry in theirs if entry.money), signed=True)
        unseen = direction(last) if len(theirs) == 1 and last.other_name is None else ""
        lines += [f"{name} {net}", small(dotted(unseen, balance_after(last)))]
    return lines


def receipt_cards(receipt: Receipt, mark: str, remarks: Sequence[str] = ()) -> list[Card]:
    booked = receipt.booked

    def draw(entries: list[Entry]) -> Card:
        first = entries[0]
        card = Card([heading(f"{mark} {booked.title}")])
        if first.text:
            card.head.append(first.text)
        if first.money is None and first.other_id:
            # One side tells the whole of a hand-over, and only a hidden side's entry names them both.
            entries = [next((entry for entry in entries if entry.secrecy), first)]
        card.body += _margin_lines(first) + holder_lines(entries)
        # The working could tell of a hidden payer's balance, so it is shown only along with the payer.
        details = [working(receipt.sum) if first is booked.entries[0] else "", _unit_price(first), *remarks]
        card.body += [small(detail) for detail in details if detail]
        card.foot.append(small(dotted(when(booked.pack, first), member(first.user_id or 0), "on record")))
        if any(entry.money and entry.money.balance < 0 for entry in entries):
            card.colour = Colour.BAD
        return card

    return public_and_whole(booked.entries, draw)


def share_cards(shared: SharedOut) -> list[Card]:
    currency = shared.receipt.booked.pack.currency
    division = f"{plural(shared.shares, 'share')} of {money(currency, shared.each)}"
    if shared.left_over:
        division += f", and {money(currency, shared.left_over)} left over for the {PARTY} purse"
    remarks = [division]
    if names := [_as_left_out(stored) for stored in shared.left_out]:
        remarks.append(f"No share for {some_of(names, MOST_LEFT_OUT)}")
    return receipt_cards(shared.receipt, marks.MONEY, remarks)


def _as_left_out(stored: StoredCharacter) -> str:
    return f"{stored.character.name} (hireling)" if stored.hireling else stored.character.name
