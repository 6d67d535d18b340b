"""A portrait on its way into the store and out of it. An uploaded picture is kept beside its sheet, not in it."""

from msgspec import structs

from data.models import StoredCharacter
from data.models.record import PORTRAIT_SET
from data.scope.transaction import CampaignTransaction
from data.store.sql import Db, characters, portraits
from data.store.sql.portraits import PER_CAMPAIGN, Portrait
from engine.core.character import Character
from engine.core.portraits import UPLOADED, is_picture
from engine.dice.rolls import Result
from engine.errors import Refusal


def keep(tx: CampaignTransaction, stored: StoredCharacter, portrait: str, user_id: int) -> None:
    """Make this address or picture, which that member gave, the character's portrait."""
    portraits.delete(tx.db, stored.id)
    if is_picture(portrait):
        if portraits.count(tx.db, tx.campaign.id) >= PER_CAMPAIGN:
            raise Refusal(
                f"A campaign can keep {PER_CAMPAIGN} uploaded portraits. "
                "Remove one with /character portrait, or give this one as an address."
            )
        portraits.add(tx.db, tx.campaign.id, Portrait(stored.id, user_id, portrait))
        portrait = UPLOADED
    stored.character = structs.replace(stored.character, portrait=portrait)
    characters.save(tx.db, stored)


def for_the_record(portrait: str) -> Result:
    """Without the address, since whoever gave it may later be forgotten."""
    return Result("character", PORTRAIT_SET, outcome="Set" if portrait else "Removed")


def with_picture(db: Db, stored: StoredCharacter) -> Character:
    """The character with any uploaded picture in place, to be shown or written to a file."""
    if stored.character.portrait != UPLOADED:
        return stored.character
    return structs.replace(stored.character, portrait=portraits.get(db, stored.id))
