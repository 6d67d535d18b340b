"""A campaign's house rules: downloading the pack, and previewing and applying a change."""

from dataclasses import replace

import tomli_w
from msgspec import Struct

from data import packfile, rulesets
from data.actions import months
from data.models import Campaign
from data.sql import characters, pending
from data.visit import Visit
from engine.errors import Refusal
from engine.names import listing, plural, shorten
from engine.validation import can_continue

RULES_DRAFT = "rules"


class RulesChange(Struct):
    campaign_id: int
    draft_id: int
    lines: list[str]


def campaign_to_change(visit: Visit) -> Campaign:
    visit.require_referee("download or change the rules")
    return visit.campaign


def whole_pack(campaign: Campaign) -> str:
    """The whole pack in force, as a file that can itself be uploaded."""
    ruleset = campaign.ruleset
    whole = rulesets.document(ruleset, campaign.house_rules)
    removed = [name for name in rulesets.document(ruleset)["careers"] if name not in whole["careers"]]
    return tomli_w.dumps({"extends": ruleset} | ({"remove_careers": removed} if removed else {}) | whole)


def compare(campaign: Campaign, text: str) -> list[str]:
    """What these house rules would change. They are refused if faulty."""
    rulesets.load(campaign.ruleset, text)
    old, new = (rulesets.document(campaign.ruleset, rules) for rules in (campaign.house_rules, text))
    lines = list(packfile.differences(old, new))
    if not lines:
        raise Refusal("That file changes nothing: the rules in force already say all that it does.")
    return lines


def _require_nobody_stranded(visit: Visit, text: str) -> None:
    pack = rulesets.load(visit.campaign.ruleset, text).pack
    seats = characters.waiting(visit.db, visit.campaign.id)
    if pack.attributes.keys() != visit.game.pack.attributes.keys() and characters.any_living(
        visit.db, visit.campaign.id
    ):
        raise Refusal("These rules have other attributes than the characters here. Use them in a new campaign.")
    stranded = [
        seat.character.name
        for seat in seats
        if not can_continue(replace(visit.game_for(seat.character), pack=pack), seat.character)
    ]
    if stranded:
        who = shorten(listing(stranded), 1500)
        raise Refusal(
            f"These rules would strand {who} part-way through. Let them finish or retire them, then try again."
        )


def propose(visit: Visit, text: str, lines: list[str]) -> RulesChange:
    campaign_to_change(visit)
    _require_nobody_stranded(visit, text)
    return RulesChange(
        visit.campaign.id,
        pending.add_draft(visit.db, visit.campaign.id, visit.caller, RULES_DRAFT, text, kept=3),
        lines,
    )


def apply(visit: Visit, draft_id: int) -> list[str]:
    campaign = campaign_to_change(visit)
    draft = pending.draft(visit.db, campaign.id, RULES_DRAFT, draft_id)
    if draft is None:
        raise Refusal("That preview is out of date. Upload the file again with /campaign rules.")
    lines = compare(campaign, draft.content)
    _require_nobody_stranded(visit, draft.content)
    # Other previews were compared with the old rules, so they no longer say what they would change.
    for other in pending.drafts(visit.db, campaign.id, RULES_DRAFT):
        pending.delete_draft(visit.db, other.id)
    campaign.house_rules = draft.content
    visit.save_campaign()
    if month := months.current(visit):
        months.set_services(visit, month, month.state.picked)
    visit.note("House rules", f"{plural(len(lines), 'change')}: {'; '.join(lines)}")
    return lines
