"""What has happened since a player last acted."""

from collections import Counter

from cogs.cards import marks, money, recap
from cogs.cards.card import Card
from cogs.cards.history import entry_line
from cogs.cards.markup import bold, dotted, heading, hint, small
from data.actions.catch_up import CatchUp, CharacterNews
from data.actions.recap import Balance
from data.models import Entry
from engine.campaign.calendar import show_date
from engine.campaign.month import ATTEMPT, CHECK
from engine.core.pack import Pack
from engine.text import effects

FEW_THROWS = 2
"""One month's check and attempt. More are told as a tally."""
MOST_LINES = 10
"""For one character, besides their gains and losses, which are all told."""


def catch_up_card(news: CatchUp, private: bool) -> Card:
    pack = news.pack
    today = bold(show_date(pack.calendar, news.date))
    if news.date_then:
        date = f"The date is now {today}. It was {show_date(pack.calendar, news.date_then)}."
    else:
        date = f"The date is {today}."
    card = Card([heading("While you were away"), date], foot=[hint("/history has every entry.")], private=private)
    if news.log:
        card.body += ["", bold(f"{marks.LOG} The log")]
        if not news.log_is_whole:
            card.body.append(hint("Earlier lines are in /history."))
        card.body += [recap.log_line(pack, entry) for entry in news.log]
    if news.purses:
        card.body += ["", bold(f"{marks.MONEY} Purses")]
        card.body += [f"{purse.name}: {_then_and_now(pack, purse)}" for purse in news.purses]
    for character in news.characters:
        card.body += ["", bold(character.balance.name), *_character_lines(pack, character)]
    return card


def _then_and_now(pack: Pack, balance: Balance) -> str:
    return f"{bold(money.balance(pack.currency, balance.closing))}, {money.up_or_down(pack.currency, balance.change)}"


def _character_lines(pack: Pack, news: CharacterNews) -> list[str]:
    """Gains and losses come first. Throws that brought nothing share a line, as does a payment that came again."""
    monthly = [entry for entry in news.entries if entry.result.kind in (CHECK, ATTEMPT)]
    tallied = len(monthly) > FEW_THROWS
    lines: list[str] = []
    routine: Counter[str] = Counter()
    for entry in news.entries:
        if _is_gain_or_loss(entry):
            lines.append(_gain_or_loss(entry))
        elif not (tallied and entry.result.kind in (CHECK, ATTEMPT)):
            routine[_line(entry)] += 1

    left_out = max(0, len(routine) - MOST_LINES)
    if left_out:
        lines.append(small(f"{left_out:,} earlier {'line is' if left_out == 1 else 'lines are'} left out."))
    for line, times in list(routine.items())[left_out:]:
        lines.append(f"{line} · {times} times" if times > 1 else line)
    if tallied:
        lines.append(small(recap.tally(monthly)))
    if not news.is_whole:
        lines.append(small(f"That counts only their latest {len(news.entries):,} entries."))
    if news.balance.change:
        lines.append(f"Cash: {_then_and_now(pack, news.balance)}")
    return lines


def _is_gain_or_loss(entry: Entry) -> bool:
    return any(effects.is_gain(effect) or effects.is_loss(effect) for effect in entry.result.effects)


def _gain_or_loss(entry: Entry) -> str:
    what = marks.marked(marks.of(entry.result) or marks.ROUTINE, bold(effects.outcome(entry.result)))
    return dotted(what, f"month {entry.month}", entry.result.kind == "referee" and "by a referee")


def _line(entry: Entry) -> str:
    return dotted(entry_line(entry), entry.text)
