"""A character's story as cards: one to a chapter, growing as the player clicks."""

from collections.abc import Iterable
from itertools import groupby

from cogs.cards import connections, marks, prompts, rolls, scores, sheets
from cogs.cards.card import Card, Colour
from cogs.cards.controls import Click, Component, Style, button, rows
from cogs.cards.markup import bold, bullet, dotted, heading, hint, linked, member, small
from cogs.cards.wounds import fatal_card
from data.actions.progress import Progress
from data.actions.sheets import Sheet
from data.models import Entry, StoredCharacter
from engine.campaign import month, wounds
from engine.core.character import Chapter, Character
from engine.core.game import Game
from engine.core.pack import Pack
from engine.effects import Hook
from engine.text import sheet, story
from engine.words.keys import short_key

_FATEFUL = {
    marks.DEATH: Colour.BAD,
    marks.WIN: Colour.MONTH,
    marks.WOUND: Colour.BAD,
    marks.MISHAP: Colour.BAD,
    marks.RANK: Colour.HONOUR,
}
"""The marks that colour a whole card, the weightiest first."""


def _player(progress: Progress) -> str:
    return member(progress.stored.user_id) if progress.stored.user_id else ""


def _head(progress: Progress, character: Character, chapter: str) -> list[str]:
    game = progress.game
    facts = dotted(
        _player(progress), sheet.standing(game, character), f"age {character.age}", sheet.profile(game, character)
    )
    return [heading(dotted(sheets.marked_name(character), chapter)), small(facts)]


def _chapters(game: Game[Pack], chapters: Iterable[tuple[Chapter, Iterable[Entry]]]) -> list[str]:
    return [
        line for chapter, told in chapters for line in ("", bold(game.title_of(chapter)), *rolls.story(game.pack, told))
    ]


def _card(progress: Progress, character: Character, chapters: list[Chapter]) -> Card:
    game = progress.game
    entries = [entry for chapter in chapters for entry in progress.chapters[chapter]]
    if len(chapters) > 1:
        head = _head(progress, character, chapter="")
        body = _chapters(game, ((chapter, progress.chapters[chapter]) for chapter in chapters))
    else:
        head = _head(progress, character, game.title_of(chapters[0]) if chapters else "")
        body = rolls.story(game.pack, entries)
    found = {marks.of(entry.result) for entry in entries}
    colour = next((colour for mark, colour in _FATEFUL.items() if mark in found), Colour.PLAIN)
    return Card(head, body, colour=colour, private=progress.stored.hidden, keep_end=True)


def story_cards(progress: Progress, clicked: bool = False) -> list[Card]:
    """The chapter that was clicked on, any that were passed through, and the one that now waits."""
    character, chapters = progress.stored.character, list(progress.chapters)
    first, waiting = [], []
    if progress.prompt and character.waiting_chapter in chapters:
        waiting.append(chapters.pop(chapters.index(character.waiting_chapter)))
    if clicked and chapters and chapters[0] == progress.before.waiting_chapter:
        first.append(chapters.pop(0))
    groups = [group for group in (first, chapters, waiting) if group] or [[]]
    cards = [
        _card(progress, progress.before if group is first and len(groups) > 1 else character, group) for group in groups
    ]
    _conclude(cards[-1], progress)
    if progress.goal_to_keep:
        cards[-1].controls += rows(_keep_goal_button(progress.stored, progress.goal_to_keep))
    of_wounds = [card for card, group in zip(cards, groups, strict=True) if any(map(wounds.is_about_wounds, group))]
    if of_wounds and character.status == "in_play":
        cards += _after_wounds(of_wounds[-1], progress)
    return cards


def _conclude(card: Card, progress: Progress) -> None:
    character = progress.stored.character
    if progress.notice:
        card.foot.append(linked(progress.notice))
    if progress.prompt:
        if character.status == "in_career" and (trained := sheet.skills(character, least=1)):
            card.body.append(small("Skills: " + ", ".join(trained)))
        lines, card.controls = prompts.ask(progress.prompt, progress.stored)
        card.foot += lines + _queue(progress)
    elif character.status == "dead" or (character.status == "in_play" and progress.before.status == "in_career"):
        if told := story.tell(progress.game, character, progress.connections):
            card.foot.append(told)
        _end_career(card, progress)


def _queue(progress: Progress) -> list[str]:
    """What else waits for someone in play."""
    character = progress.stored.character
    behind = len({step.occasion for step in character.agenda if step.occasion}) - 1
    if progress.prompt and progress.prompt.topic == "goal":
        behind -= month.attempts_waiting(character) - 1  # One answer serves them all.
    if behind < 1:
        return []
    return [small(f"{behind} more {'decision waits' if behind == 1 else 'decisions wait'} behind this one.")]


def _keep_goal_button(stored: StoredCharacter, goal: str) -> Component:
    keep = Click.KEEP_GOAL.of(stored.campaign_id, stored.id, short_key(goal))
    return button(f"Keep {goal} as my standing goal", keep)


def _end_career(card: Card, progress: Progress) -> None:
    character = progress.stored.character
    if character.status == "dead":
        card.colour = Colour.BAD
        card.foot.append(bold(f"{marks.DEATH} {character.name}, aged {character.age}"))
        card.foot.append(hint("They stay in /character list."))
    else:
        card.colour = Colour.GOOD
        card.foot += [bold(f"{character.name} is ready to play."), *sheets.summary(progress.game, character)]
        rename = " /character rename changes the name." if character.name_is_invented else ""
        card.foot.append(
            hint(f"/sheet shows the sheet, /check rolls a skill, and /advance makes the monthly check.{rename}")
        )
    lines, buttons = connections.offer(progress)
    card.foot += lines
    if progress.stored.user_id and (character.status == "dead" or not character.career):
        buttons.append(_start_again(progress.stored))
    card.controls = rows(*buttons)


def _start_again(stored: StoredCharacter) -> Component:
    return button("Start again", Click.START.of(stored.campaign_id), Style.PRIMARY)


def life_cards(progress: Progress) -> list[Card]:
    """A career that was played at one go. Its story leads, and its dice are a click away."""
    stored, game = progress.stored, progress.game
    character = stored.character
    if character.status == "in_career":
        return story_cards(progress)
    told = story.tell(game, character, progress.connections)
    body = [told, *map(bullet, _hooks(progress)), scores.table(character.attributes)]
    card = Card(sheets.head(game, character, _player(progress)), body)
    _end_career(card, progress)
    if progress.notice:
        card.foot.append(linked(progress.notice))
    card.controls = rows(*(part for row in card.controls for part in row["components"]), sheets.dice_button(stored))
    return [card]


def _hooks(progress: Progress) -> list[str]:
    """What events have left the player to play."""
    entries = (entry for chapter in progress.chapters.values() for entry in chapter)
    hooks = (effect.text for entry in entries for effect in entry.result.effects if isinstance(effect, Hook))
    return list(dict.fromkeys(hooks))


def dice_card(found: Sheet) -> Card:
    """Every roll that made the character."""
    standing = (entry for entry in found.story if entry.void_reason is None)
    chapters = ((chapter, told) for chapter, told in groupby(standing, lambda entry: entry.chapter) if chapter)
    body = _chapters(found.game, chapters) or ["No dice of theirs are on record: they were not rolled here."]
    return Card([heading(f"{found.stored.character.name}: the dice")], body, private=True)


def _after_wounds(card: Card, progress: Progress) -> list[Card]:
    """Say on the wound's card how the character now stands, and offer death if it has come to that."""
    stored, game = progress.stored, progress.game
    character = stored.character
    is_asked_where = bool(progress.prompt and wounds.unplaced(character))
    if not is_asked_where:
        card.foot.insert(0, sheets.wound_line(game, character) or f"{character.name} is unhurt.")
    elif condition := wounds.condition(game.pack, character):
        card.foot.insert(0, f"{marks.WARNING} {character.name} is {condition}.")
    return [fatal_card(stored)] if wounds.are_fatal(game.pack, character) else []
