"""Characters and purses as they are stored, and the regular payments between them."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct, structs

from data.models.numbers import Id, MonthNumber
from engine.core.character import Character, Purse
from engine.effects import Every
from engine.words.typed import MAX_MONEY


class StoredCharacter(Struct):
    """A character's place in a campaign."""

    id: Id
    campaign_id: Id
    user_id: Id | None
    used: Annotated[int, Meta(ge=-(2**62), le=2**62)]
    """Orders a player's characters: the one that they used last has the highest."""
    version: Id
    """Goes up with every change to the sheet, an undo included. Buttons carry it."""
    standing_goal: str | None
    character: Character
    hidden: bool = False
    """Whether it is a non-player character whom no referee has shown yet."""
    maker_id: Id | None = None
    """The player who made it, whoever has it now."""
    hireling: bool = False
    """Whether its player runs it for the referee, so that it is not one of the party."""

    @property
    def holder(self) -> Character:
        return self.character


class StoredPurse(Struct):
    id: Id
    campaign_id: Id
    holder: Purse
    removed: bool = False

    user_id: ClassVar[None] = None
    hidden: ClassVar[bool] = False


Account = StoredCharacter | StoredPurse


class Payment(Struct):
    """A regular payment. Where an id is None, that side is outside the party."""

    name: str
    amount: Annotated[int, Meta(ge=1, le=MAX_MONEY)]
    payer_id: Id | None
    payee_id: Id | None
    first_month: MonthNumber
    every: Every = "month"
    ends_after: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    """The value of `paid` at which it stops."""
    ended: bool = False
    """Whether a referee has ended it."""
    id: Id = 0
    paid: int = 0
    """How many of its payments stand on the record. The database keeps the count."""

    @property
    def left(self) -> int | None:
        return None if self.ends_after is None else max(0, self.ends_after - self.paid)

    @property
    def terms(self) -> "Payment | None":
        """Just what a referee has set, or None if they have ended it."""
        return None if self.ended else structs.replace(self, id=0, paid=0)


class SettledPayment(Struct):
    """One that cannot be taken back, since one of its sides has been forgotten."""

    month: MonthNumber
    payment_id: Id | None
    holder_id: Id | None
    """The side that is left."""
    amount: Annotated[int, Meta(ge=-MAX_MONEY, le=MAX_MONEY)]
    """What that side gained or lost."""


class Listed(Struct, frozen=True, gc=False):
    """A character in a list, without the cost of reading their sheet."""

    id: int
    user_id: int | None
    name: str


class Lineup(Struct, frozen=True):
    """Which of a player's characters their commands act on."""

    active: Listed | None
    """The living character that they used last."""
    playing: Listed | None
    """The one that they used last of those in play, who makes checks even while another is in the making."""
    main: Listed | None
    """The one who has their monthly check: the same, but a hireling only if they have nobody else in play."""
