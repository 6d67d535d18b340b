"""Regular payments: the list, a change of terms, and the question of which one is meant."""

from collections.abc import Iterable

from cogs.cards import marks
from cogs.cards.card import Card, Colour, question
from cogs.cards.controls import Click, button
from cogs.cards.markup import bold, dotted, heading, hint, small, struck
from cogs.cards.money import working
from data.actions.regular_payments import OUTSIDE, Ambiguous, Rescheduled, Schedule
from data.scope import regulars
from data.scope.regulars import Regular, Revived
from engine.core.pack import Pack
from engine.words.grammar import first_to_last, money, plural


def _ends(regular: Regular) -> str:
    return " to ".join(side.holder.name if side else OUTSIDE for side in (regular.payer, regular.payee))


def route(regular: Regular) -> str:
    return f"from {_ends(regular)}"


def short_route(regular: Regular) -> str:
    """Leaving out a side that is outside."""
    payer, payee = regular.payer, regular.payee
    return " ".join(f"{word} {side.holder.name}" for word, side in (("from", payer), ("to", payee)) if side)


def rate(pack: Pack, regular: Regular) -> str:
    return f"{money(pack.currency, regular.payment.amount)} a {regular.payment.every}"


def _left(regular: Regular) -> str:
    left = regular.payment.left
    return f"{plural(left, 'payment')} left" if left else ""


def _line(pack: Pack, regular: Regular) -> str:
    return dotted(bold(regular.payment.name), rate(pack, regular), route(regular), _left(regular))


def revived_lines(pack: Pack, revived: Iterable[Revived]) -> list[str]:
    lines = []
    for one in revived:
        lines.append(f"Runs again: {_line(pack, one.regular)}")
        lines += [f"{marks.WARNING} Paid as well: {_line(pack, twin)}" for twin in one.twins]
        if one.twins:
            lines.append(hint("To end one, give /money regular its name and an amount of 0."))
    return lines


def _when_paid(regular: Regular, month: int) -> str:
    if absent := regular.absent:
        return f"{marks.WARNING} Skipped while {absent.character.name} is not in play."
    close = regulars.next_close(regular.payment, month)
    return f"Next paid when month {close} closes." if close else "Paid at each /time advance:jump."


def _lines(schedule: Schedule) -> list[str]:
    """Most are paid at every close, and only the others say when."""
    lines = []
    for regular in schedule.regulars:
        lines.append(_line(schedule.pack, regular))
        if regular.absent or regular.payment.every == "year":
            lines.append(small(_when_paid(regular, schedule.month)))
    return lines


def schedule_card(schedule: Schedule) -> Card:
    nothing = "There are none. A referee gives one a name, an amount, and who pays or is paid."
    how = "Monthly ones are paid at each /month close. An amount of 0 ends one. Pensions are paid by themselves."
    return Card(
        [heading(f"{marks.MONEY} Regular payments")],
        [*(_lines(schedule) or [nothing]), hint(how)],
        private=any(regular.is_secret for regular in schedule.regulars),
    )


def rescheduled_card(changed: Rescheduled) -> Card:
    pack, before, after = changed.pack, changed.before, changed.after
    if after is None:
        card = Card([heading("Regular payment ended")], colour=Colour.QUIET)
    else:
        card = Card([heading(f"{marks.MONEY} Regular payment {'changed' if before else 'set'}")])
        card.body.append(_line(pack, after))
    if changed.sum and (worked := working(changed.sum)):
        card.body.append(small(dotted(worked, "worked out once, for every payment")))
    if before:
        card.body.append(small(f"Was {struck(_line(pack, before))}") if after else struck(_line(pack, before)))
    if after:
        card.body.append(hint(_when_paid(after, changed.time.month)))
    if overdue := changed.overdue_months:
        months = first_to_last("month", overdue[0], overdue[-1])
        card.body.append(f"{marks.WARNING} This change also counts for {months}, already past but not yet closed.")
        card.body.append(hint("If it should not, use /referee undo, and close what is due first."))
    card.private = any(regular.is_secret for regular in (before, after) if regular)
    return card


def _told_apart(matching: Schedule, regular: Regular) -> str:
    """By its sides, or by its terms where another has the same sides."""
    if sum(_ends(other) == _ends(regular) for other in matching.regulars) == 1:
        return f"From {_ends(regular)}"
    return dotted(rate(matching.pack, regular), _left(regular), route(regular))


def which_payment_card(ambiguous: Ambiguous) -> Card:
    asked, matching = ambiguous.asked, ambiguous.matching
    answers = [
        button(_told_apart(matching, regular), Click.WHICH_PAYMENT.of(asked.campaign_id, asked.id, regular.payment.id))
        for regular in matching.regulars
    ]
    for_a_new_one = small(
        f"Nothing changes until you choose. For a new one, give both who and to. Either can be “{OUTSIDE}”."
    )
    return question("Which payment do you mean?", [*_lines(matching), for_a_new_one], *answers)
