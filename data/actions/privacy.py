"""A member's own data: showing it, handing it over, and forgetting it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from data.actions.connections import PROPOSAL
from data.models import Campaign, Filter, Viewer
from data.scope import portraying, shared_pasts
from data.scope.transaction import CampaignTransaction
from data.store.connections import Pieces
from data.store.sql import FEW, Db, campaigns, cards, changes, characters, drafts, forgetting, history, privacy, upkeep
from engine.text import sheet

PART_WAY = "You are only partly forgotten. Use /privacy forget again to finish."


class Holding(Struct):
    """What one campaign holds of a member's."""

    campaign: str
    characters: int
    entries: int
    referee: bool


def _campaigns(db: Db, user_id: int) -> list[Campaign]:
    found = (campaigns.get(db, guild_id, campaign_id) for guild_id, campaign_id in forgetting.campaigns_of(db, user_id))
    return [campaign for campaign in found if campaign]


def holdings(tx: CampaignTransaction) -> list[Holding]:
    db, user_id = tx.db, tx.caller.user_id
    return [
        Holding(
            campaign=campaign.name,
            characters=characters.count(db, campaign.id, user_id=user_id),
            entries=forgetting.count_entries(db, campaign.id, user_id),
            referee=user_id in campaign.state.referees,
        )
        for campaign in _campaigns(db, user_id)
    ]


def export(tx: CampaignTransaction) -> bytes:
    """Everything of the caller's, but for the results of blind rolls."""
    db, user_id = tx.db, tx.caller.user_id
    found: list[dict[str, Any]] = [
        {
            "campaign": campaign.name,
            "named_referee": user_id in campaign.state.referees,
            "characters": [
                sheet.as_json(portraying.with_picture(db, stored), [], shared_pasts.of(tx, stored))
                | {"standing_goal": stored.standing_goal}
                for stored in characters.of_player(db, campaign.id, user_id)
            ],
            "drafts": [draft.content for draft in drafts.offers_of(db, campaign.id, user_id)],
            "proposals": [
                draft.content for draft in drafts.for_purpose(db, campaign.id, PROPOSAL) if draft.user_id == user_id
            ],
            "record": list(history.everything(db, campaign.id, Filter(user_id=user_id), Viewer(user_id))),
        }
        for campaign in _campaigns(db, user_id)
    ]
    return msgspec.json.format(msgspec.json.encode({"user_id": str(user_id), "campaigns": found}))


def places(tx: CampaignTransaction) -> list[tuple[int, int]]:
    """The server and id of each campaign that holds anything of the caller's."""
    return forgetting.campaigns_of(tx.db, tx.caller.user_id)


def forget_in_campaign(tx: CampaignTransaction) -> Pieces[None]:
    """Remove the member's id, characters and words. Their dice stay, as nobody's, so that the numbers have no gaps."""
    db, campaign_id, user_id = tx.db, tx.campaign.id, tx.caller.user_id
    tries = privacy.tries_of(db, campaign_id, user_id)
    privacy.keep_spent(db, campaign_id, user_id, tries)
    tx.touched.update(tries)
    tx.touch_month()
    tx.touched.update(forgetting.subjects_by(db, campaign_id, user_id))
    for character_id in forgetting.characters_to_erase(db, campaign_id, user_id):
        yield from _erase_character(tx, character_id)
    for character_id in forgetting.characters_touched(db, campaign_id, user_id):
        tx.touched.update(cards.naming(db, campaign_id, character_id))
        forgetting.forget_portrait(db, character_id, user_id)
        yield PART_WAY
    reasons, reached = forgetting.reasons_for_requests(db, campaign_id, user_id), 0
    while reasons and (reached := forgetting.forget_reasons_on_some_checks(db, campaign_id, reasons, after=reached)):
        yield PART_WAY
    yield from _piece_by_piece(tx, partial(forgetting.forget_some_entries, db, campaign_id, user_id))
    yield from _piece_by_piece(tx, partial(forgetting.forget_some_undoings, db, campaign_id, user_id))
    unlinked = 0
    while unlinked := forgetting.unlink_some_referees_acts(db, campaign_id, after=unlinked):
        yield PART_WAY
    forgetting.forget_in_campaign(db, campaign_id, user_id)


def _erase_character(tx: CampaignTransaction, character_id: int) -> Pieces[None]:
    tx.touched.update(cards.naming(tx.db, tx.campaign.id, character_id))
    yield from _piece_by_piece(tx, partial(forgetting.forget_some_of_character, tx.db, character_id))
    yield from _piece_by_piece(tx, partial(forgetting.forget_some_as_the_other_side, tx.db, character_id))
    while changes.forget_some_of(tx.db, character_id, FEW):
        yield PART_WAY
    forgetting.delete_character(tx.db, tx.campaign.id, character_id)
    yield PART_WAY


def _piece_by_piece(tx: CampaignTransaction, forget_some: Callable[[], set[int]]) -> Pieces[None]:
    while months := forget_some():
        for month in months:
            tx.touch_month(month)
        yield PART_WAY


def finish_forgetting(tx: CampaignTransaction) -> None:
    """The mark comes last, so that a copy which has it holds nothing of the member's."""
    forgetting.forget_outside_campaigns(tx.db, tx.caller.user_id)
    privacy.note_forgetting(tx.db, tx.caller.user_id)
    upkeep.note_erasure(tx.db)
