"""The summary of a closed month or of downtime: gains first, then money, wounds, birthdays and the log."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby

from cogs.cards import marks, money, rolls
from cogs.cards.card import Card, Colour
from cogs.cards.controls import Click, button, rows
from cogs.cards.marks import marked
from cogs.cards.markup import bold, dotted, heading, linked, small
from data.actions.board import Board, ChecksMade
from data.actions.recap import Balance, Paid, Recap, Year
from data.models import Entry
from engine.campaign import month as rules
from engine.campaign.calendar import show_date
from engine.core.pack import Pack
from engine.effects import TableRollsWon, WoundChange
from engine.text import effects
from engine.words import grammar
from engine.words.grammar import listing, no_or_some, plural, some_of

CROWD = 12
PAYROLL_NAMES = 5


def summary_card(board: Board) -> Card:
    assert board.recap is not None
    pack, months, recap = board.game.pack, board.months, board.recap
    body = _checks(board)
    if recap.lapses:
        body.append(small(f"Lapsed: {listing(dict.fromkeys(entry.character_name or '' for entry in recap.lapses))}"))
    body += _section(f"{marks.MONEY} Money", _money(pack, recap))
    body += _section(f"{marks.WOUND} Wounds", _wounds(recap))
    body += _section(f"{marks.CAKE} Birthdays", _birthdays(recap))
    body += _section(f"{marks.LOG} The log", _log(pack, recap.log))
    for year in board.years:
        body += _year(pack, year, told=_told_above(board, recap))
    foot = [f"The next date is {bold(show_date(pack.calendar, board.month.time_at_close.closed().date))}."]
    if recap.cause:
        foot.append(small(dotted(f"It was {recap.cause}", board.campaign_name)))
    foot += map(small, _services(board))
    eventful = board.years or any(_gains(theirs.entries) for theirs in board.results)
    began = len(months) == 1 and show_date(pack.calendar, board.month.state.date)
    title = f"Months {months[0]} to {months[-1]} have passed" if len(months) > 1 else f"Month {months[0]} is closed"
    card = Card([heading(dotted(title, began))], body, foot, colour=Colour.MONTH if eventful else Colour.QUIET)
    if board.results or recap.paid:
        label = "Dice and payments" if recap.paid else "Dice"
        card.controls = rows(button(label, Click.MONTH_DETAILS.of(board.month.campaign_id, board.month.number)))
    return card


def details_card(board: Board) -> Card:
    """What the summary leaves out: every die, each payment, and how each balance moved."""
    months, body = board.months, []
    for theirs in board.results:
        body.append(bold(theirs.name))
        for entry in theirs.entries:
            when = len(months) > 1 and f"month {entry.month}"
            body.append(small(dotted(when, rolls.line(entry.result))))
    if recap := board.recap:
        pack = board.game.pack
        body += _section(f"{marks.MONEY} Payday", [_payment(pack, paid) for paid in recap.paid])
        body += _section(f"{marks.MONEY} In all", [_up_or_down(pack, balance) for balance in recap.balances])
    title = grammar.first_to_last("Month", months[0], months[-1])
    return Card([heading(f"{title} in detail")], body or ["Nobody has made a check."], private=True)


def _services(board: Board) -> list[str]:
    """One line for each run of months that had the same ones."""
    runs = [(services, list(numbers)) for services, numbers in groupby(board.services, board.services.get)]
    lines = []
    for services, numbers in runs:
        which = grammar.first_to_last("month", numbers[0], numbers[-1])
        lead = "Services that were open" if len(runs) == 1 else f"Open in {which}"
        lines.append(f"{lead}: {open_services(board.game.pack, services or ())}")
    return lines


def open_services(pack: Pack, services: Collection[str]) -> str:
    return "every service" if set(services) >= set(pack.services) else listing([*services, "your own career"])


def _section(title: str, lines: list[str]) -> list[str]:
    return ["", bold(title), *lines] if lines else []


# The checks


def _checks(board: Board) -> list[str]:
    """Gains come first, and those to whom nothing happened share a line."""
    lines, unchanged = [], []
    for theirs in sorted(board.results, key=_newsworthiness, reverse=True):
        if not any(_newsworthiness(theirs)):
            unchanged.append(theirs.name)
        elif len(board.months) > 1:
            lines += _over_time(theirs)
        else:
            lines += _result_lines(theirs, is_crowd=False)
    if unchanged:
        lines.append(f"Nothing gained: {listing(unchanged)}")
    return lines or ["Nobody made a check."]


def _gains(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if any(map(effects.is_gain, entry.result.effects))]


def _changed(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if effects.changes([entry.result])]


def _newsworthiness(theirs: ChecksMade) -> tuple[bool, ...]:
    return bool(_gains(theirs.entries)), _has_a_table_to_choose(theirs), theirs.waiting, bool(_changed(theirs.entries))


def _mark(entries: list[Entry]) -> str:
    if _gains(entries):
        return marks.WIN
    return marks.LOSS if any(marks.of(entry.result) == marks.LOSS for entry in entries) else ""


def _has_a_table_to_choose(theirs: ChecksMade) -> bool:
    made = [entry.result for entry in theirs.entries]
    won = sum(effect.count for result in made for effect in result.effects if isinstance(effect, TableRollsWon))
    return theirs.waiting and won > sum(result.kind == "table" for result in made)


def _waits(theirs: ChecksMade) -> str:
    if _has_a_table_to_choose(theirs):
        return f"{marks.WIN} {bold(theirs.name)} · {linked('won a table roll, and has a choice to make with /next')}"
    return f"{marks.TIME} {bold(theirs.name)} · {linked('has a choice to make with /next')}"


def result_lines(results: list[ChecksMade]) -> list[str]:
    """What came of one month's checks. In a crowd, one that brought nothing gets a single line."""
    is_crowd = len(results) > CROWD
    return [line for theirs in results for line in _result_lines(theirs, is_crowd)]


def _result_lines(theirs: ChecksMade, is_crowd: bool) -> list[str]:
    made = [entry.result for entry in theirs.entries]
    if is_crowd and made and not (theirs.waiting or any(result.effects for result in made)):
        dice = ", then ".join(f"#{result.number} {marks.DICE} {result.total}" for result in made)
        return [small(f"{theirs.name} · nothing: {dice}")]
    working = [small(rolls.working(result)) for result in made if result.dice]
    if theirs.waiting or not made:
        return [_waits(theirs), *working]
    changes = effects.in_words(tuple(effects.changes(made)))
    outcome = bold(changes) if changes else rolls.outcome(made[-1])
    return [marked(_mark(theirs.entries), dotted(bold(theirs.name), outcome)), *working]


def _change(entry: Entry) -> str:
    what = effects.in_words(tuple(effects.changes([entry.result])))
    month = entry.chapter.month if entry.chapter else entry.month
    return marked(_mark([entry]), dotted(bold(entry.character_name), bold(what), f"month {month}"))


def tally(entries: list[Entry]) -> str:
    """Many months' checks in one line."""
    made = [entry.result for entry in entries]
    checks = [roll for roll in made if roll.kind == rules.CHECK]
    misses = [rolls.missed_by(roll) for roll in made if roll.kind == rules.ATTEMPT]
    nearest = min((margin for margin in misses if margin), default=0)
    passed = f"Passed {sum(bool(roll.success) for roll in checks)} of {plural(len(checks), 'monthly check')}"
    return dotted(passed, 0 < nearest <= rolls.NEAR and f"one attempt missed by {nearest}")


def _over_time(theirs: ChecksMade) -> list[str]:
    lines = [_change(entry) for entry in _changed(theirs.entries)]
    if theirs.waiting:
        lines.append(_waits(theirs))
    return [*lines, small(tally(theirs.entries))]


# The rest


def _money(pack: Pack, recap: Recap) -> list[str]:
    lines = []
    if recap.paid:
        lines.append(f"Payday: {_payroll(pack, recap.paid)}")
    lines += [small(dotted(one.last.result.label, one.last.text)) for one in recap.paid if one.last.text]
    unpaid = (dotted(entry.character_name, f"{entry.result.label}: {entry.result.outcome}") for entry in recap.unpaid)
    lines += map(small, dict.fromkeys(unpaid))
    if overdrawn := [balance.name for balance in recap.balances if balance.closing < 0]:
        lines.append(f"{marks.WARNING} Overdrawn: {bold(listing(overdrawn))}")
    if recap.balances:
        lines.append(small("Closing balances"))
    for balance in recap.balances:
        lines.append(f"{balance.name}: {bold(grammar.money(pack.currency, balance.closing))}")
    return lines


def _payroll(pack: Pack, paid: list[Paid]) -> str:
    totals: Counter[str] = Counter()
    for one in paid:
        totals[one.last.result.label] += abs(one.total)
    largest_first = [f"{name} {grammar.money(pack.currency, total)}" for name, total in totals.most_common()]
    return some_of(largest_first, PAYROLL_NAMES)


def _up_or_down(pack: Pack, balance: Balance) -> str:
    return small(f"{balance.name} is {money.up_or_down(pack.currency, balance.change)}")


def _payment(pack: Pack, paid: Paid) -> str:
    total = grammar.money(pack.currency, paid.total, signed=True)
    if paid.times > 1:
        total += f" in {paid.times} payments"
    return small(dotted(paid.last.character_name, money.what_for(paid.last), total))


def _wounds(recap: Recap) -> list[str]:
    """How each score that was hurt or healed was left. An older wound to another score may remain."""
    left: dict[tuple[int | None, str | None], dict[str, WoundChange]] = {}
    for entry in recap.wounds:
        for effect in entry.result.effects:
            scores = left.setdefault((entry.character_id, entry.character_name), {})
            if isinstance(effect, WoundChange):
                scores[effect.attribute] = effect
    lines = []
    for (character_id, name), scores in left.items():
        hurt = ", ".join(
            f"{score.attribute} {score.current} of {score.whole}"
            for score in scores.values()
            if score.current < score.whole
        )
        if character_id in recap.dead:
            lines.append(f"{marks.DEATH} {name} died of wounds")
        elif scores:
            lines.append(f"{name}: {hurt or f'{listing(scores)} healed'}")
    return lines


def _birthdays(recap: Recap) -> list[str]:
    lines = []
    for entry in recap.birthdays:
        aging = linked(", and aging waits in /next") if entry.id in recap.aging_waits else ""
        lines.append(f"{entry.character_name} {effects.outcome(entry.result)}{aging}.")
    return lines


def log_line(pack: Pack, entry: Entry) -> str:
    return f"{money.when(pack, entry)}: {grammar.shorten(entry.text or '', 200)}"


def _log(pack: Pack, entries: list[Entry]) -> list[str]:
    return [log_line(pack, entry) for entry in entries if entry.text]


def _told_above(board: Board, recap: Recap) -> set[int]:
    """The ids of the entries that the card has told before it comes to the year."""
    return {entry.id for theirs in board.results for entry in theirs.entries} | {entry.id for entry in recap.log}


def _year(pack: Pack, year: Year, told: set[int]) -> list[str]:
    lines = [heading(f"🎆 Year {year.number} in review")]
    if year.checks:
        gains = no_or_some(len(_gains(year.changes)), "gain")
        lines.append(f"{plural(year.checks, 'check')}, of which {year.passed or 'none'} passed, brought {gains}.")
    else:
        lines.append("No monthly checks were made.")
    lines += [_change(entry) for entry in year.changes if entry.id not in told]
    if year.nets:
        lines.append(small("Gained or lost over the year"))
        lines += [f"{net.name}: {grammar.money(pack.currency, net.amount, signed=True)}" for net in year.nets]
    earlier = [entry for entry in year.log if entry.id not in told]
    return lines + [small(f"{marks.LOG} {line}") for line in _log(pack, earlier)]
