"""Regular payments with the accounts on their sides: which are due, and what paying one moves."""

from msgspec import Struct

from data.models import Account, Payment, StoredCharacter
from data.models.record import UNNAMED_PAYMENT
from data.scope import accounts
from data.scope.accounts import Move
from data.scope.transaction import CampaignTransaction
from data.store.sql import payments
from engine.core.rules import MONTHS_A_YEAR
from engine.words.matching import same_thing

NOT_IN_PLAY = "not paid, since they are not in play"


class Regular(Struct):
    payment: Payment
    payer: Account | None
    payee: Account | None

    @property
    def sides(self) -> list[Account]:
        return [side for side in (self.payer, self.payee) if side]

    @property
    def is_secret(self) -> bool:
        return any(side.hidden for side in self.sides)

    @property
    def public_name(self) -> str:
        return UNNAMED_PAYMENT if self.is_secret else self.payment.name

    @property
    def absent(self) -> StoredCharacter | None:
        """A character on either side who is not in play, for whom it is skipped."""
        for side in self.sides:
            if isinstance(side, StoredCharacter) and side.character.status != "in_play":
                return side
        return None


class Revived(Struct):
    """A payment that was over, and runs again because something was taken back."""

    regular: Regular
    twins: list[Regular]
    """The others that run with the same name and sides."""


def with_sides(tx: CampaignTransaction, payment: Payment) -> Regular:
    """Hidden sides included, whoever is asking."""
    payer = accounts.even_if_hidden(tx, payment.payer_id) if payment.payer_id else None
    payee = accounts.even_if_hidden(tx, payment.payee_id) if payment.payee_id else None
    return Regular(payment, payer, payee)


def revived(tx: CampaignTransaction, ran_before: list[Payment]) -> list[Revived]:
    known, running = {payment.id for payment in ran_before}, payments.running(tx.db, tx.campaign.id)
    return [
        Revived(with_sides(tx, payment), [with_sides(tx, other) for other in running if _are_twins(payment, other)])
        for payment in running
        if payment.id not in known
    ]


def finished(tx: CampaignTransaction, ran_before: list[Payment]) -> list[Regular]:
    """Those that now have no payment left to make."""
    now = (payments.get(tx.db, tx.campaign.id, payment.id) for payment in ran_before)
    return [with_sides(tx, payment) for payment in now if payment and payment.left == 0]


def _are_twins(one: Payment, other: Payment) -> bool:
    same_sides = (one.payer_id, one.payee_id) == (other.payer_id, other.payee_id)
    return one.id != other.id and same_sides and same_thing(one.name, other.name)


def next_close(payment: Payment, month: int) -> int | None:
    """The first month from this one on whose close pays it, or None if no close does."""
    match payment.every:
        case "month":
            return max(month, payment.first_month)
        case "year":
            first_due = payment.first_month + MONTHS_A_YEAR - 1
            return max(first_due, month + (first_due - month) % MONTHS_A_YEAR)
        case "jump":
            return None


def due_at_close(tx: CampaignTransaction, month: int) -> list[Payment]:
    return [payment for payment in payments.running(tx.db, tx.campaign.id) if next_close(payment, month) == month]


def moves(regular: Regular) -> list[Move]:
    payment, found = regular.payment, []
    for side, other, amount in (
        (regular.payer, regular.payee, -payment.amount),
        (regular.payee, regular.payer, payment.amount),
    ):
        if side:
            label = payment.name if side.hidden else regular.public_name
            found.append(Move(side, label, amount, other=other, payment_id=payment.id or None))
    return found
