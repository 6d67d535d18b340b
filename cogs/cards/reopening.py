"""What reopening a month took back, and what it could not."""

from cogs.cards import marks, money
from cogs.cards.card import Card, Colour
from cogs.cards.markup import bold, heading, hint, small
from cogs.cards.regular_payments import revived_lines
from data.actions.reopening import Reopened
from data.models import Entry
from engine.campaign.calendar import show_date
from engine.words import grammar
from engine.words.grammar import listing


def reopened_cards(reopened: Reopened) -> list[Card]:
    """What concerns hidden characters has a private card of its own."""
    body, pack = [_date(reopened)], reopened.board.game.pack
    if refunds := _refunds([entry for entry in reopened.refunds if not entry.secrecy]):
        body += [f"{marks.MONEY} Payday is taken back.", *refunds]
    body += revived_lines(pack, (one for one in reopened.revived if not one.regular.is_secret))
    if reopened.some_paid_for_good:
        body.append("What was paid to or by a forgotten member's character stays paid, and is not paid again.")
    if names := _names(reopened.birthdays):
        body.append(f"{marks.CAKE} Birthdays taken back: {names}.")
    if names := _names(reopened.aged):
        body.append(f"{marks.CAKE} Aging already thrown stays, and does not come twice: {names}.")
    if names := listing(listed.name for listed in reopened.board.outstanding + reopened.board.away):
        body.append(f"{names} can still make the check.")
    title = heading(f"Month {reopened.board.month.number} is reopened")
    cards = [Card([title], body, [hint("/month close pays what is due then.")], colour=Colour.QUIET)]
    unseen = _refunds([entry for entry in reopened.refunds if entry.secrecy])
    unseen += revived_lines(pack, (one for one in reopened.revived if one.regular.is_secret))
    if unseen:
        cards.append(Card([bold("Also taken back, unseen by the players")], unseen, colour=Colour.QUIET, private=True))
    return cards


def _date(reopened: Reopened) -> str:
    date = bold(show_date(reopened.board.game.pack.calendar, reopened.date))
    if reopened.date == reopened.date_was:
        return f"{marks.TIME} The date stays at {date}."
    return f"{marks.TIME} The date goes back to {date}."


def _names(entries: list[Entry]) -> str:
    return listing(entry.character_name or "" for entry in entries)


def _refunds(refunds: list[Entry]) -> list[str]:
    """Added up for each holder."""
    lines = []
    for own in money.by_holder(refunds):
        moves = [refund.money for refund in own if refund.money]
        currency, total = moves[-1].currency, sum(move.amount for move in moves)
        way = "gets back" if total > 0 else "gives back"
        lines.append(f"{bold(own[0].character_name)} {way} {grammar.money(currency, abs(total))}")
        lines.append(small(f"Balance now {money.balance(currency, moves[-1].balance)}"))
    return lines
