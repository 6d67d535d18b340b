"""A campaign's settings, its rules, and the questions asked before something is lost."""

from collections.abc import Sequence

from cogs.cards import marks
from cogs.cards.card import Card, Colour, question
from cogs.cards.controls import Click, Style, button
from cogs.cards.markup import (
    bold,
    bullet,
    channel,
    dotted,
    from_now,
    heading,
    hint,
    linked,
    member,
    role,
    signed,
    small,
)
from data.actions.campaigns import Overview
from data.actions.deleting import Deleting
from data.actions.house_rules import Adopted, RulesPreview, WholePack
from data.actions.settings import SETTING_NAMES, WouldDropMonths, settings_in, show_setting
from data.models import Campaign
from data.rules import rulesets
from data.scope.questions import Asked
from engine.campaign.calendar import show_date
from engine.words.grammar import listing, no_or_some, plural, some_of


def overview_card(overview: Overview, lacks: Sequence[str] = ()) -> Card:
    campaign, pack, state = overview.campaign, overview.game.pack, overview.campaign.state
    places = [
        channel(bound) if bound else "any channel without a campaign of its own"
        for bound in sorted(overview.channels, reverse=True)
    ]
    referees = [
        "members with Manage Server",
        *map(signed, state.referees),
        *map(role, state.referee_roles),
    ]
    month = f"month {state.month} {'is open' if overview.month_is_open else 'opens next'}"
    house_rules = ", with house rules" if rulesets.has_house_rules(campaign.ruleset, campaign.house_rules) else ""
    body = [
        f"{bold('Rules')} {pack.title} ({campaign.ruleset}){house_rules}",
        f"{bold('Date')} {dotted(show_date(pack.calendar, state.date), month)}",
        f"{bold('Played in')} {listing(places) or 'this server, from its first roll'}",
        f"{bold('Referees')} {listing(referees)}",
        f"{bold('So far')} {_size(overview.characters, overview.rolls)}",
    ]
    body += [
        small(f"{SETTING_NAMES[key]}: {bold(show_setting(getattr(state.settings, key)))}")
        for key in settings_in(overview.game)
    ]
    foot = []
    if not overview.characters:
        foot.append(linked("Players start with /enlist."))
    for name, closes_at in overview.deadlines_here.items():
        foot.append(f"{marks.WARNING} {bold(name)} still closes its month {from_now(closes_at)}, and posts that here.")
    if overview.deadlines_here:
        foot.append(hint("Where that campaign is played, /month open moves its deadline and /referee undo drops it."))
    if overview.others:
        foot.append(small(f"Also in this server: {listing(overview.others)}."))
        foot.append(hint("/campaign use switches a channel."))
    changed = [bold(entry.result.outcome) for entry in overview.just_done]
    return Card([heading(campaign.name), *changed], body, foot + lack_lines(lacks))


def _size(characters: int, rolls: int) -> str:
    return f"{no_or_some(characters, 'character')} and {no_or_some(rolls, 'roll')}"


def drop_months_card(asked: Asked[WouldDropMonths]) -> Card:
    months = plural(asked.question.months, "month")
    lines = [
        f"That date goes back past {months} that {'is' if asked.question.months == 1 else 'are'} due. "
        "There would be no checks or payday for that time. Nothing has been changed yet.",
        hint("/time offers to run what is due first, and /referee undo can take a date back."),
    ]
    confirm = button("Set the date", Click.SET_DATE.of(asked.campaign_id, asked.id), Style.DANGER)
    return question(f"Drop {months}?", lines, confirm)


def lack_lines(lacks: Sequence[str]) -> list[str]:
    if not lacks:
        return []
    consequence = (
        "While that lasts, a deadline's reminder may not reach this channel. After 15 minutes I can redraw a board "
        "only when someone presses it, so I post a new one instead."
    )
    return [*(f"{marks.WARNING} {lack}" for lack in lacks), small(consequence)]


def delete_card(deleting: Deleting) -> Card:
    campaign = deleting.campaign
    lines = [
        f"All of it goes for good. It has {_size(deleting.characters, deleting.rolls)}.",
        "An export can be imported again. It leaves out the named referees, open requests, imports that wait for "
        "approval, and the changes that undo goes back through.",
    ]
    return question(
        f"Delete {campaign.name}?",
        lines,
        button("Export first", Click.EXPORT.of(campaign.id), Style.PRIMARY),
        button("Delete for good", Click.DELETE.of(campaign.id, deleting.stamp), Style.DANGER),
        colour=Colour.BAD,
    )


def who_deleted_card(campaign: Campaign, user_id: int) -> Card:
    return Card([], [f"{member(user_id)} deleted the campaign {bold(campaign.name)}."], colour=Colour.QUIET)


def rules_change_card(preview: RulesPreview) -> Card:
    asked = preview.asked
    lines = [bullet(line) for line in asked.question.lines]
    confirm = button("Confirm", Click.APPLY_RULES.of(asked.campaign_id, asked.id), Style.PRIMARY)
    card = question(f"House rules: {plural(len(lines), 'change')}", lines, confirm)
    card.foot += _unfit_imports(preview.unfit_imports)
    card.foot.append("The file replaces any earlier house rules. Characters keep what they have.")
    return card


def rules_changed_card(adopted: Adopted) -> Card:
    foot = [*_unfit_imports(adopted.unfit_imports), hint("/rules shows the tables in force.")]
    return Card([heading("The house rules have changed")], [bullet(line) for line in adopted.lines], foot)


def _unfit_imports(names: Sequence[str]) -> list[str]:
    if not names:
        return []
    return [
        f"{bold('Waiting imports that do not fit these rules:')} {some_of(names, 10)}. "
        "They cannot be approved, and will have to be imported again."
    ]


def whole_pack_caption(pack: WholePack, campaign: Campaign) -> str:
    ruleset = campaign.ruleset
    if pack.is_own_game:
        return "Your own game, in full. To change it, edit house-rules.toml and upload all of it again."
    if campaign.house_rules:
        return f"To add a rule, edit house-rules.toml and upload all of it again. {ruleset}.toml is the whole pack."
    return f'The whole pack in force. House rules need only what differs, after: extends = "{ruleset}"'
