"""A character's story as cards: one to a chapter, growing as the player clicks."""

from cogs.ui import prompts, rolls, sheets
from cogs.ui.card import Card, Click, Colour, Component, Style, button, notice, rows
from cogs.ui.markup import bold, dotted, heading, member, small
from cogs.ui.months import check_button
from data.actions.careers import INVENTED_NAME, Progress
from data.actions.waiting import Waiting
from engine import sheet
from engine.character import Character


def _head(progress: Progress, character: Character, chapter: str) -> list[str]:
    facts = dotted(
        sheet.standing(progress.game, character), f"age {character.age}", sheet.profile(progress.game, character),
        progress.seat.user_id and member(progress.seat.user_id),
    )  # fmt: skip
    return [heading(dotted(character.name, chapter)), facts]


def _card(progress: Progress, character: Character, chapters: list[str]) -> Card:
    body = []
    for chapter in chapters:
        body += ["", bold(chapter)] if len(chapters) > 1 else []
        body += rolls.story(progress.chapters[chapter])
    return Card(_head(progress, character, chapters[0] if len(chapters) == 1 else ""), body, keep_end=True)


def story_cards(progress: Progress, clicked: bool = False) -> list[Card]:
    """The chapter that was clicked on, any that were passed through, and the one that now waits."""
    character, chapters = progress.seat.character, list(progress.chapters)
    waiting = [chapters.pop(chapters.index(character.waiting_chapter))] if character.waiting_chapter else []
    first = [chapters.pop(0)] if clicked and chapters and chapters[0] == progress.before.waiting_chapter else []
    groups = [group for group in (first, chapters, waiting) if group] or [[]]
    cards = [
        _card(progress, progress.before if group is first and len(groups) > 1 else character, group) for group in groups
    ]
    _conclude(cards[-1], progress)
    return cards


def _conclude(card: Card, progress: Progress) -> None:
    character, campaign_id = progress.seat.character, progress.seat.campaign_id
    card.foot += filter(None, [progress.notice])
    if progress.prompt:
        if character.status == "in_career" and character.skills:
            card.body.append(small("Skills: " + ", ".join(sheet.skills(character))))
        lines, card.controls = prompts.ask(progress.prompt, progress.seat)
        card.foot += lines
    elif character.status == "dead":
        card.colour = Colour.BAD
        card.foot += [bold(f"{sheets.marked_name(character)}, aged {character.age}"), *character.notes[-1:]]
        card.foot.append(small("They stay on the roll in /character list."))
        card.controls = rows(button("Start again", Click.START.of(campaign_id), Style.PRIMARY))
    elif character.status == "in_play" and progress.before.status == "in_career":
        card.colour = Colour.GOOD
        card.foot += [bold(f"{character.name} is ready to play."), *sheets.summary(progress.game, character)]
        rename = " /character rename changes the name." if INVENTED_NAME in character.counters else ""
        card.foot.append(
            small(f"/sheet shows the sheet, /check rolls a skill, and /advance makes the monthly check.{rename}")
        )


def waiting_cards(waiting: Waiting) -> list[Card]:
    """The active character's decision in public, and whatever else waits in private."""
    lines: list[str] = []
    buttons: list[Component] = []
    if waiting.month:
        lines.append(f"Your check for month {waiting.month.number} is still to be made.")
        buttons.append(check_button(waiting.month))
    lines += [
        f"{seat.character.name} can make this month's check after /character switch." for seat in waiting.sidelined
    ]
    lines += [f"The referee has asked for a {request.skill} check." for request in waiting.requests]
    buttons += map(rolls.request_button, waiting.requests)
    lines += [f"{seat.character.name} has a decision waiting." for seat in waiting.others]
    buttons += [
        button(f"Play {seat.character.name}", Click.RESUME.of(seat.campaign_id, seat.id)) for seat in waiting.others[:5]
    ]
    lines += [
        f"{member(offer.user_id)}'s import of {offer.character.name} waits for a referee."
        for offer in waiting.approvals
    ]
    buttons += [
        button(
            f"Review {offer.character.name}", Click.DECIDE_IMPORT.of(offer.campaign_id, offer.draft_id, sheets.REVIEW)
        )
        for offer in waiting.approvals[:10]
        if offer.for_referee
    ]
    cards = story_cards(waiting.progress) if waiting.progress else []
    if lines:
        cards.append(
            Card(
                [heading("Also waiting" if cards else "Waiting for you")], lines, controls=rows(*buttons), private=True
            )
        )
    elif not cards and waiting.name:
        cards.append(notice(f"Nothing is waiting for {waiting.name}. /month status and /history show what you missed."))
    elif not cards:
        cards.append(notice("You have no living character in this campaign."))
        cards[0].controls = rows(button("Roll a character", Click.START.of(0), Style.PRIMARY))
    return cards
