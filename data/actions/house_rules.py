"""A campaign's house rules: downloading the pack, and previewing and applying a change."""

from dataclasses import replace

import tomli_w
from msgspec import Struct

from data.actions import board, imports, months
from data.models import Campaign
from data.rules import rulesets
from data.scope import fighting, questions, saving
from data.scope.questions import Asked
from data.scope.transaction import CampaignTransaction
from data.store.connections import Pieces
from data.store.sql import characters, fights
from engine.campaign.calendar import Date
from engine.core.validation import can_continue, check_sheet
from engine.errors import Refusal
from engine.words.grammar import plural, shorten, some_of
from engine.words.keys import stamp

NOTE_LIMIT = 4000
STRANDED_NAMED = 10


class RulesChange(Struct):
    text: str
    lines: list[str]
    replaces: int
    """A stamp of the house rules that the lines were worked out against."""


class RulesPreview(Struct):
    asked: Asked[RulesChange]
    unfit_imports: list[str]
    """The names of those who wait for approval, and could not be approved under the new rules."""


class Adopted(Struct):
    lines: list[str]
    unfit_imports: list[str]


class WholePack(Struct):
    text: str
    is_own_game: bool


def campaign_to_change(tx: CampaignTransaction) -> Campaign:
    tx.require_referee("download or change the rules")
    return tx.campaign


def whole_pack(campaign: Campaign) -> WholePack:
    """The whole pack in force, as a file that can itself be uploaded."""
    whole = rulesets.document(campaign.ruleset, campaign.house_rules)
    if rulesets.stands_alone(campaign.house_rules):
        return WholePack(tomli_w.dumps(whole), is_own_game=True)
    return WholePack(tomli_w.dumps({"extends": campaign.ruleset, "complete": True} | whole), is_own_game=False)


def compare(campaign: Campaign, text: str) -> RulesChange:
    """What these house rules would change. They are refused if faulty."""
    rulesets.admit(campaign.ruleset, text)
    lines = rulesets.changes(campaign.ruleset, campaign.house_rules, text)
    if not lines:
        raise Refusal("That file changes nothing: the rules in force already say all that it does.")
    return RulesChange(text, lines, stamp(campaign.house_rules))


def _require_nobody_stranded(tx: CampaignTransaction, text: str) -> Pieces[None]:
    pack, campaign_id = rulesets.load(tx.campaign.ruleset, text).pack, tx.campaign.id
    if pack.attributes.keys() != tx.game.pack.attributes.keys() and characters.any_living(tx.db, campaign_id):
        raise Refusal("These rules have other attributes than the characters here. Use them in a new campaign.")
    stranded: list[str] = []
    for character_id in characters.waiting_ids(tx.db, campaign_id):
        yield None
        stored = characters.get(tx.db, campaign_id, character_id)
        if stored and not can_continue(replace(tx.game_for(stored.character), pack=pack), stored.character):
            stranded.append(stored.character.name)
    if stranded:
        who = some_of(stranded, STRANDED_NAMED)
        raise Refusal(
            f"These rules would strand {who} part-way through. Let them finish or retire them, then try again."
        )


def _unfit_imports(tx: CampaignTransaction, text: str) -> list[str]:
    game = rulesets.load(tx.campaign.ruleset, text)
    unfit = []
    for offer in imports.awaiting_approval(tx):
        try:
            check_sheet(game, offer.character)
        except Refusal:
            unfit.append(offer.character.name)
    return unfit


def propose(tx: CampaignTransaction, change: RulesChange) -> Pieces[RulesPreview]:
    campaign_to_change(tx)
    yield from _require_nobody_stranded(tx, change.text)
    return RulesPreview(questions.ask(tx, change), _unfit_imports(tx, change.text))


def apply(tx: CampaignTransaction, question_id: int) -> Pieces[Adopted]:
    campaign = campaign_to_change(tx)
    change = questions.peek(tx, RulesChange, question_id)
    if change.replaces != stamp(campaign.house_rules):
        raise Refusal("That preview is out of date, since the rules have changed. Upload the file again.")
    yield from _require_nobody_stranded(tx, change.text)
    questions.take(tx, RulesChange, question_id)
    old_year = tx.game.pack.calendar.year
    campaign.house_rules = change.text if rulesets.has_house_rules(campaign.ruleset, change.text) else None
    if campaign.state.date == Date(old_year) and board.current(tx) is None:
        campaign.state.date = Date(rulesets.load(campaign.ruleset, change.text).pack.calendar.year)
    tx.save_campaign()
    months.follow_the_rules(tx)
    if fight := fights.under_way(tx.db, campaign.id):
        fighting.touch(tx, fight.id)
    said = f"{plural(len(change.lines), 'change')}: {'; '.join(change.lines)}"
    saving.note(tx, "referee", "House rules", shorten(said, NOTE_LIMIT))
    return Adopted(change.lines, _unfit_imports(tx, change.text))
