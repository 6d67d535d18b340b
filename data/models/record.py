"""An entry on the record, and who may see it."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from data.models.numbers import Id, MonthNumber, UnixTime
from engine.campaign.calendar import Date
from engine.core.character import Chapter
from engine.dice.rolls import Result
from engine.effects import MoneyChange


def message_url(link: str) -> str:
    return f"https://discord.com/channels/{link}"


class Secrecy(IntEnum):
    PUBLIC = 0
    SECRET = 1
    """For the referees and the roller."""
    BLIND = 2
    """For the referees alone."""
    UNSHOWN = 3
    """For the referees alone, until they show the non-player character whom it is about."""


UNNAMED_PAYMENT = "Regular payment"
"""What the players see of one with a hidden character, whom its name could give away."""

PORTRAIT_SET = "Portrait"
"""The label of an entry that sets or removes a portrait. Forgetting finds stored entries by it, so it cannot change."""


class Entry(Struct, omit_defaults=True):
    """One line of the record."""

    result: Result = field(name="roll")
    at: UnixTime
    user_id: Id | None = None
    character_id: Id | None = None
    month: MonthNumber = 1
    chapter: Chapter | None = None
    secrecy: Secrecy = Secrecy.PUBLIC
    text: str | None = None
    """A person's own words: a roll's label or a referee's reason."""
    skill: str | None = None
    void_reason: str | None = None
    void_by: Id | None = None
    link: Annotated[str, Meta(pattern=r"^\d{1,20}/\d{1,20}/\d{1,20}\Z")] | None = None
    """The message that showed it, as server/channel/message."""
    other_id: Id | None = None
    """The character or purse on the other side of a transfer."""
    date: Date | None = None
    payment_id: Id | None = None
    """The regular payment that moved this money."""
    id: int = 0
    character_name: str | None = None
    other_name: str | None = None
    """None while the other side is hidden, or once they are forgotten."""

    @property
    def withheld(self) -> bool:
        """Whether it is a roll whose dice this reader may not see."""
        return bool(self.result.number) and not self.result.dice

    @property
    def money(self) -> MoneyChange | None:
        return next((effect for effect in self.result.effects if isinstance(effect, MoneyChange)), None)

    @property
    def url(self) -> str:
        return message_url(self.link) if self.link else ""

    def seen_by(self, user_id: int | None, referee: bool) -> "Entry":
        """The entry without whatever this viewer may not know. Every read of the record goes through here."""
        mine = self.secrecy == Secrecy.SECRET and user_id is not None and user_id == self.user_id
        if not self.secrecy or referee or mine:
            return self
        blank = Result(self.result.kind, "Secret roll", (), number=self.result.number)
        seen = Entry(
            blank,
            self.at,
            self.user_id,
            month=self.month,
            secrecy=self.secrecy,
            link=self.link,
            date=self.date,
            id=self.id,
        )
        if self.secrecy != Secrecy.UNSHOWN:
            seen.character_id, seen.character_name = self.character_id, self.character_name
        return seen


class Viewer(Struct, frozen=True):
    user_id: int | None = None
    referee: bool = False


EVERYONE = Viewer()


class Filter(Struct, frozen=True):
    character_id: int = 0
    user_id: int = 0
    kind: str = ""
    month: int = 0
    words: tuple[int, ...] = ()
    """The keys of words that an entry must all have."""
