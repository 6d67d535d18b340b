"""Listing, setting and ending regular payments.

A command changes a payment only if the name and every side that it gives match. Anything else is a new payment.
"""

from msgspec import Struct, structs

from data.models import Account, Payment
from data.reversals import MoveBack, RestorePayment, Reversal
from data.scope import accounts, questions, regulars, saving, sums
from data.scope.questions import Asked
from data.scope.regulars import Regular
from data.scope.sums import Sum
from data.scope.transaction import CampaignTransaction
from data.store.sql import payments
from engine.campaign.game_time import GameTime
from engine.campaign.holdings import Moved
from engine.campaign.sums import read_amount
from engine.core.pack import Pack
from engine.core.validation import within
from engine.dice.rolls import Result
from engine.effects import Every, PaymentSet
from engine.errors import Refusal
from engine.words.grammar import listing, shorten
from engine.words.matching import NAME_LIMIT, Names, fold, same_thing
from engine.words.typed import MAX_MONEY, tidy

MOST_PAYMENTS = 100
MOST_PAYMENTS_EVER = 5000
MOST_TIMES = 10_000
MOST_ASKED_ABOUT = 20
OUTSIDE = "outside"
"""As a side, nobody whose books are kept here."""


class Terms(Struct):
    """As they were typed. What is left out stays as it is."""

    amount: str | None = None
    every: Every | None = None
    times: int | None = None
    """How many payments are still to come, or 0 for no end."""


class Schedule(Struct):
    pack: Pack
    month: int
    regulars: list[Regular]


class Rescheduled(Struct):
    """One payment before and after a change. Where there is None, it was not running."""

    pack: Pack
    time: GameTime
    before: Regular | None
    after: Regular | None
    sum: Sum | None
    """The amount, if one was given. Any dice in it, or part of a balance, are worked out once and for all."""

    @property
    def overdue_months(self) -> range:
        """Those that are due, if the change alters what their closes pay."""
        due = range(self.time.month, self.time.month + self.time.months_due)
        for regular in (self.before, self.after):
            if regular and not regular.absent and regulars.next_close(regular.payment, self.time.month) in due:
                return due
        return range(0)


class WhichPayment(Struct):
    terms: Terms


class Ambiguous(Struct):
    asked: Asked[WhichPayment]
    matching: Schedule


def _visible(tx: CampaignTransaction) -> list[Regular]:
    running = [regulars.with_sides(tx, payment) for payment in payments.running(tx.db, tx.campaign.id)]
    return [regular for regular in running if tx.is_referee or not regular.is_secret]


def _names(among: list[Regular]) -> Names[str]:
    return Names.of("regular payment", (regular.payment.name for regular in among))


def suggest(tx: CampaignTransaction, typed: str) -> list[str]:
    return _names(_visible(tx)).suggest(typed)


def _is_outside(tx: CampaignTransaction, side: str) -> bool:
    return fold(side) == OUTSIDE and not accounts.exists(tx, side)


def _side_id(tx: CampaignTransaction, side: str) -> int | None:
    return None if _is_outside(tx, side) else accounts.by_name(tx, side).id


def _matching(tx: CampaignTransaction, name: str | None, who: str | None, to: str | None) -> list[Regular]:
    found = _visible(tx)
    if name is not None:
        found = [regular for regular in found if same_thing(regular.payment.name, name)]
    if who is not None:
        payer_id = _side_id(tx, who)
        found = [regular for regular in found if regular.payment.payer_id == payer_id]
    if to is not None:
        payee_id = _side_id(tx, to)
        found = [regular for regular in found if regular.payment.payee_id == payee_id]
    return found


def _no_such_payment(tx: CampaignTransaction, name: str) -> Refusal:
    way_forward = "/money regular by itself lists them, and a new one needs an amount."
    if _matching(tx, name, None, None):
        return Refusal(f"No regular payment called “{shorten(name, NAME_LIMIT)}” has those sides. {way_forward}")
    near = _names(_visible(tx)).suggest(name, 3, cutoff=65)
    hint = f"Did you mean {listing(near, 'or')}?" if near else way_forward
    return Refusal(f"There is no regular payment called “{shorten(name, NAME_LIMIT)}”. {hint}")


def schedule(tx: CampaignTransaction, name: str | None, who: str | None, to: str | None) -> Schedule:
    found = _matching(tx, name, who, to)
    if name is not None and not found:
        raise _no_such_payment(tx, name)
    return Schedule(tx.game.pack, tx.campaign.state.month, found)


def public_ones_of(tx: CampaignTransaction, account: Account) -> Schedule:
    running = payments.running(tx.db, tx.campaign.id)
    own = [
        regulars.with_sides(tx, payment) for payment in running if account.id in (payment.payer_id, payment.payee_id)
    ]
    return Schedule(tx.game.pack, tx.campaign.state.month, [regular for regular in own if not regular.is_secret])


def set_terms(
    tx: CampaignTransaction, name: str | None, who: str | None, to: str | None, terms: Terms
) -> Rescheduled | Ambiguous:
    tx.require_referee("set regular payments")
    if name is None:
        raise Refusal("A regular payment needs a name. Leave out every option to list those that there are.")
    within("The number of times", terms.times or 0, 0, MOST_TIMES)
    matching = _matching(tx, name, who, to)
    if not matching:
        return _start(tx, name, who, to, terms)
    if terms.amount and _looks_like_a_raise(tx, terms.amount):
        raise Refusal(
            "An amount that starts with + could mean a raise or the new sum, so nothing was changed. "
            "Give the whole new sum, without the +."
        )
    if len(matching) == 1:
        return _change(tx, matching[0], terms)
    if len(matching) > MOST_ASKED_ABOUT:
        raise Refusal(f"{len(matching)} regular payments match that. Say who pays the one you mean, and to whom.")
    asked = questions.ask(tx, WhichPayment(terms))
    return Ambiguous(asked, Schedule(tx.game.pack, tx.campaign.state.month, matching))


def set_as_asked(tx: CampaignTransaction, question_id: int, payment_id: int) -> Rescheduled:
    tx.require_referee("set regular payments")
    asked = questions.take(tx, WhichPayment, question_id)
    for regular in _visible(tx):
        if regular.payment.id == payment_id:
            return _change(tx, regular, asked.terms)
    raise Refusal("That payment has ended since, so nothing was changed. /money regular lists those that there are.")


def _looks_like_a_raise(tx: CampaignTransaction, typed: str) -> bool:
    before, plus, _ = typed.partition("+")
    return bool(plus) and before.strip().casefold() in ("", tx.game.pack.currency.strip().casefold())


def _means_the_end(tx: CampaignTransaction, typed: str) -> bool:
    return read_amount(typed, tx.game.pack.currency, balance=MAX_MONEY, least=0).most == 0


def _start(tx: CampaignTransaction, name: str, who: str | None, to: str | None, terms: Terms) -> Rescheduled:
    if terms.amount is None or _means_the_end(tx, terms.amount):
        raise _no_such_payment(tx, name)
    payer = None if who is None or _is_outside(tx, who) else accounts.to_use(tx, who)
    payee = None if to is None or _is_outside(tx, to) else accounts.to_receive(tx, to, payer)
    if payer is None and payee is None:
        raise Refusal("Say whose it is: who pays it, whom it is paid to, or both.")
    _require_room(tx)
    name = tidy(name)
    settled = sums.settle(tx, terms.amount, payer=payer, payee=payee)
    payment = Payment(
        name=name,
        amount=settled.value,
        payer_id=accounts.stored(tx, payer) if payer else None,
        payee_id=accounts.stored(tx, payee) if payee else None,
        first_month=tx.campaign.state.month,
        every=terms.every or "month",
        ends_after=terms.times or None,
    )
    payments.add(tx.db, tx.campaign.id, payment)
    return _put_on_record(tx, None, Regular(payment, payer, payee), settled)


def _require_room(tx: CampaignTransaction) -> None:
    if len(payments.running(tx.db, tx.campaign.id)) >= MOST_PAYMENTS:
        raise Refusal(f"A campaign can have {MOST_PAYMENTS} regular payments. End one first, with an amount of 0.")
    if payments.count_ever(tx.db, tx.campaign.id) >= MOST_PAYMENTS_EVER:
        raise Refusal(f"A campaign can have had {MOST_PAYMENTS_EVER:,} regular payments. Change one that is running.")


def _change(tx: CampaignTransaction, regular: Regular, terms: Terms) -> Rescheduled:
    old, new = regular.payment, structs.replace(regular.payment)
    settled = None
    if terms.amount is not None and _means_the_end(tx, terms.amount):
        new.ended = True
    elif terms.amount is not None:
        settled = sums.settle(tx, terms.amount, payer=regular.payer, payee=regular.payee)
        new.amount = settled.value
    if terms.every is not None and terms.every != old.every:
        new.every, new.first_month = terms.every, tx.campaign.state.month
    if terms.times is not None:
        new.ends_after = old.paid + terms.times if terms.times else None
    if new == old and not (settled and settled.roll):
        raise Refusal(f"Those are already the terms of {old.name}, so nothing was changed.")
    payments.save(tx.db, new)
    return _put_on_record(tx, regular, structs.replace(regular, payment=new), settled)


def _put_on_record(tx: CampaignTransaction, before: Regular | None, after: Regular, settled: Sum | None) -> Rescheduled:
    """It is filed under a hidden side if it has one, so that it stays hidden with them."""
    payment, pack = after.payment, tx.game.pack
    about = max(after.sides, key=lambda side: side.hidden)
    other: Account | None = after.payee if about is after.payer else after.payer
    fact = PaymentSet(
        name=payment.name,
        amount=0 if payment.ended else payment.amount,
        old_amount=before.payment.amount if before else 0,
        currency=pack.currency,
        every=payment.every,
        left=None if payment.ended else payment.left,
        is_payer=about is after.payer,
    )
    made = accounts.entry(tx, Result("money", "Regular payment", effects=(fact,)), about, other)
    old_terms = before.payment.terms if before else None
    reversals: list[Reversal] = [RestorePayment(about.id, payment.id, old_terms, payment.terms)]
    if other and not after.is_secret:  # Nothing moves, but it is the other side's last change too.
        reversals.append(MoveBack(other.id, Moved()))
    if payment.ended:
        doing = "ending"
    elif before:
        doing = "the change to"
    else:
        doing = "starting"
    change_id = saving.log_change(tx, [made], f"{doing} {payment.name}", reversals)
    if settled:
        sums.used_in(tx, settled, change_id)
    return Rescheduled(pack, tx.campaign.state.time, before, None if payment.ended else after, settled)
