"""What must hold after every step of any evening."""

from cogs.cards.shared import card_of
from data.actions import shared_cards
from data.models import Subject
from data.scope import lookup
from data.store.sql import characters, purses
from engine.core.validation import can_continue
from engine.effects import AttributeChange, ItemChange, SkillChange
from tests.harness import Message, walk


def accounts_of(db, campaign_id):
    return [*characters.everyone(db, campaign_id), *purses.of_campaign(db, campaign_id)]


def nobody_is_stuck(tx):
    for stored in characters.everyone(tx.db, tx.campaign.id):
        character = lookup.aged(tx, stored).character
        assert can_continue(tx.game_for(character), character), character


def each_sheet_agrees_with_the_record(tx, entries):
    """Whatever the record last said of a skill or an attribute is what the sheet has."""
    last_said = {}
    for entry in entries:
        for effect in entry.result.effects if entry.character_id else ():
            if isinstance(effect, SkillChange):
                last_said[entry.character_id, "skills", effect.skill] = effect.new
            elif isinstance(effect, AttributeChange):
                last_said[entry.character_id, "attributes", effect.attribute] = effect.new
    for (character_id, part, name), value in last_said.items():
        character = characters.get(tx.db, tx.campaign.id, character_id).character
        assert getattr(character, part).get(name) == value, (character, name)


def the_books_agree_with_the_record(tx, entries):
    """Each balance is the sum of its ledger, and what one side of a transfer loses the other gains."""
    holders = accounts_of(tx.db, tx.campaign.id)
    for account in holders:
        moved = [entry.money.amount for entry in entries if entry.character_id == account.id and entry.money]
        assert sum(moved) == account.holder.cash, account
        assert all(count > 0 for count in account.holder.possessions.values())
        for item in ("Rope", "Lamp"):
            effects = (effect for e in entries if e.character_id == account.id for effect in e.result.effects)
            gained = sum(effect.count for effect in effects if isinstance(effect, ItemChange) and effect.item == item)
            assert gained == account.holder.possessions.get(item, 0), account
    if not tx.db.execute("SELECT 1 FROM forgettings").fetchone():
        transfers = [entry for entry in entries if entry.other_id and entry.result.label not in ("Share", "Left over")]
        assert sum(entry.money.amount for entry in transfers if entry.money) == 0


def true_cards(tx, table):
    """What each live card should show, by the id of its message."""
    names = {member.id: member.actor.name for member in (table.alice, table.bob, table.cara, table.referee)}
    query = "SELECT message_id, subject_kind, subject_number, replaced FROM cards WHERE campaign_id = ?"
    cards = {}
    for message_id, kind, number, replaced in tx.db.execute(query, (tx.campaign.id,)):
        assert not replaced
        subject = Subject(kind, number)
        card = card_of(subject, shared_cards.shown(tx, subject).state).with_names(names)
        components, _ = card.layout(table.env.bot.command_ids)
        cards[message_id] = _words_and_controls(walk(components))
    return cards


def each_live_card_is_true(cards, table):
    for message_id, true in cards.items():
        assert _words_and_controls(Message(table.env, table.channel.id, message_id).parts) == true


def _words_and_controls(parts):
    return [part.get("content") or part.get("custom_id") for part in parts]


def each_shared_card_is_live(db, table):
    live = {message_id for (message_id,) in db.execute("SELECT message_id FROM cards")}
    others = [card for card in table.seen_by(table.bob) if card.id not in live]
    assert not any(card.is_public_card and card.is_shared for card in others)
