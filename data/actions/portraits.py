"""Giving a character a portrait, or taking it away."""

from msgspec import structs

from data.actions import sheets
from data.actions.sheets import Sheet
from data.scope import lookup, portraying, saving
from data.scope.transaction import CampaignTransaction
from data.store.sql import changes


def try_on(tx: CampaignTransaction, portrait: str, name: str | None) -> Sheet:
    """The sheet as it would be. Nothing is saved."""
    stored = lookup.own_or_refereed(tx, lookup.active(tx, name))
    return sheets.of(tx, structs.replace(stored, character=structs.replace(stored.character, portrait=portrait)))


def keep(tx: CampaignTransaction, character_id: int, portrait: str) -> Sheet:
    stored = lookup.own_or_refereed(tx, lookup.by_id(tx, character_id))
    portraying.keep(tx, stored, portrait, tx.caller.user_id)
    changes.delete_edits(tx.db, stored.id, "old_portrait")
    saving.log(tx, [saving.entry(tx, portraying.for_the_record(portrait), stored)])
    return sheets.of(tx, stored)
