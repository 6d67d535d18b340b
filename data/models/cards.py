"""What waits for a click, and the cards that show it."""

from typing import Literal

from msgspec import Struct

from engine.campaign.checks import Check


class RequestTerms(Struct, omit_defaults=True):
    check: Check
    who: list[int] = []
    """The characters asked. If there are none, every player is."""
    reason: str | None = None
    withdrawn: bool = False


class Request(Struct):
    """A check that a referee has asked of the party."""

    id: int
    campaign_id: int
    terms: RequestTerms

    @property
    def name(self) -> str:
        """What its button says, and what /next takes for it."""
        return f"{self.terms.check.name} check"


class Draft(Struct):
    id: int
    campaign_id: int
    user_id: int
    purpose: str
    content: str


class Subject(Struct, frozen=True):
    """Shared state that a card in the channel shows: a month by its number, and anything else by its id."""

    kind: Literal["month", "request", "approval", "gain", "fight", "connection"]
    number: int


class PostedCard(Struct, frozen=True):
    message_id: int
    channel_id: int
    replaced: bool
