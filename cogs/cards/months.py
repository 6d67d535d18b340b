"""The month's board while it is open, and the questions and reminders that go with it."""

from cogs.cards import recap
from cogs.cards.card import Card, Colour, Ping, explanation, pings, question
from cogs.cards.controls import Click, Component, Style, button, rows
from cogs.cards.markup import bold, dotted, from_now, heading, linked, moment, small
from data.actions.board import Board
from data.actions.months import WouldLapse
from data.models import Listed, Month
from data.scope.questions import Asked
from engine.campaign import month as rules
from engine.campaign.calendar import show_date
from engine.dice.throws import percent
from engine.words.grammar import listing


def check_button(month: Month, stamp: int) -> Component:
    return button("Make my check", Click.MONTH_CHECK.of(month.campaign_id, month.id, stamp), Style.PRIMARY)


def _names(characters: list[Listed]) -> str:
    return listing(listed.name for listed in characters)


def board_card(board: Board) -> Card:
    month = board.month
    if not month.is_open:
        return recap.summary_card(board)
    head = [
        heading(dotted(f"Month {month.number} is open", show_date(board.game.pack.calendar, month.state.date))),
        f"{bold('Open:')} {recap.open_services(board.game.pack, month.state.services)}",
    ]
    if board.closes_at:
        head.append(f"{bold('Closes:')} {_deadline(board.closes_at)}, or once everyone has rolled")
    body = recap.result_lines(board.results)
    buttons = [check_button(month, rules.stamp(board.game))]
    if board.outstanding or board.away:
        roll_for_the_rest = Click.MONTH_ROLL.of(month.campaign_id, month.id, board.stamp)
        buttons.append(button("Roll for the rest (referee)", roll_for_the_rest))
    foot = [_still_to_do(board)]
    if board.away:
        foot.append(small(f"Away: {_names(board.away)}"))
    foot.append(small(_odds(board)))
    return Card(head, body, foot, rows(*buttons), Colour.MONTH)


def _deadline(closes_at: int) -> str:
    return f"{moment(closes_at)} ({from_now(closes_at)})"


def _still_to_do(board: Board) -> str:
    if board.outstanding:
        return f"{bold('Yet to roll:')} {_names(board.outstanding)}"
    if board.closes_at and board.results:
        return "Everyone has rolled, so the month is closing."
    if board.away and not board.results:
        return "Only players who are away have a check to make."
    if board.results:
        return linked(
            f"Everyone{' here' if board.away else ''} has rolled. A referee ends the month with /month close."
        )
    return linked("Nobody has a check to make. /enlist makes a character.")


def _odds(board: Board) -> str:
    check, table, named = rules.throws(board.game)
    lines = [
        f"Check {check.goal} ({percent(check.chance)}), then {table.goal} for a table roll ({percent(table.chance)}) "
        f"or {named.goal} for a named skill ({percent(named.chance)}).",
        *rules.stakes(board.game),
        rules.odds_in_words(board.game),
    ]
    return " ".join(lines)


def reminders(board: Board, players: list[int]) -> list[Ping]:
    text = f"Your check for month {board.month.number} is still to be made."
    if board.closes_at:
        closes = from_now(board.closes_at)
        text += f" The month in {bold(board.campaign_name)} closes {closes}, and I will roll it for you then."
    return pings(players, text, check_button(board.month, rules.stamp(board.game)))


def cannot_post_card() -> Card:
    return explanation(
        "I cannot post in this channel by myself, so there will be no reminder: /month remind sends one. "
        "The month still closes on time, and I will show its recap at the next command here. "
        "A manager can give me View Channel and Send Messages."
    )


def lapse_card(asked: Asked[WouldLapse]) -> Card:
    def answer(*, roll_first: bool) -> str:
        return Click.MONTH_CLOSE.of(asked.campaign_id, asked.id, roll_first)

    lapsing = asked.question
    lines = [f"{_names(lapsing.present)} would lose this month's check."]
    if lapsing.away:
        lines.append(f"So would {_names(lapsing.away)}, marked as away.")
    lines.append(linked("/month remind pings them, and /referee away stops the month waiting for someone."))
    return question(
        f"Close month {lapsing.number}?",
        lines,
        button("Roll for them, then close", answer(roll_first=True), Style.PRIMARY),
        button("Close anyway", answer(roll_first=False), Style.DANGER),
    )
