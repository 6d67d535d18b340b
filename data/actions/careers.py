"""Making a character and answering their decisions."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct

from data.actions import characters as character_actions
from data.actions.progress import Progress, of_wounds, progress
from data.models import StoredCharacter
from data.scope import lookup, naming, questions, saving
from data.scope.questions import Asked
from data.scope.transaction import CampaignTransaction, Stale
from data.store.sql import characters, record
from engine.campaign import month, wounds
from engine.core import play
from engine.core.character import HEALING, IN_PLAY, IN_THE_MAKING, Chapter, Character
from engine.core.game import Game
from engine.core.pack import Pack
from engine.core.prompts import Option
from engine.core.turn import Outcome
from engine.errors import Refusal
from engine.simulate.autoplay import AutoPlayer
from engine.words.keys import short_key
from engine.words.matching import identity
from engine.words.typed import tidy

Move = Callable[[Game[Pack], Character], Outcome]


class NewOrRenamed(Struct):
    """A name was given while another character is in the making."""

    character_id: int
    unfinished: str
    name: str
    career: str | None


class Forfeit(Struct):
    """A button that gives something up, to be asked about before it acts."""

    progress: Progress
    option: Option[Any]


def _make_move(
    tx: CampaignTransaction, stored: StoredCharacter, move: Move, *shown: Chapter | None, description: str = "",
    asks_first: bool = False,
) -> Progress:  # fmt: skip
    before = stored.character
    outcome = move(tx.game_for(before), before)
    if before.status == "in_career":
        saving.use(tx, stored)
    description = description or f"a step in {tx.game.title_of(before.waiting_chapter or before.chapter)}"
    saving.commit(tx, stored, outcome, description, asks_first=asks_first)
    if wounds.is_about_wounds(before.waiting_chapter):
        return of_wounds(tx, stored, before, *shown)
    return progress(tx, stored, before, *shown)


def _create(tx: CampaignTransaction, name: str | None) -> StoredCharacter:
    saving.require_room(tx, tx.caller.user_id)
    if name is not None:
        naming.require_free(tx, tidy(name), tx.caller.user_id)
    outcome = play.new_character(tx.game, naming.invent(tx) if name is None else tidy(name), tx.roll_die)
    outcome.character.name_is_invented = name is None
    return saving.add_character(tx, outcome, tx.caller.user_id)


def new_character(tx: CampaignTransaction, name: str | None) -> Progress:
    return progress(tx, _create(tx, name))


def in_the_making(tx: CampaignTransaction) -> StoredCharacter | None:
    """Whom a career command acts on. If the player has since turned to another, it only shows them the card."""
    unfinished = lookup.last_used(tx, IN_THE_MAKING)
    if unfinished is None or _was_used_last(tx, unfinished):
        return unfinished
    last = lookup.latest(tx).character
    since = f"You last used {last.name}" + ("" if last.living else f", who is {last.status}")
    raise Stale(
        f"{since}, so nothing was rolled. {unfinished.character.name} is still in the making: "
        "carry on below, or use /character switch and try again. /character new starts another.",
        progress(tx, unfinished),
    )


# Enlisting


def enlist(tx: CampaignTransaction, career: str | None, name: str | None) -> Progress | Asked[NewOrRenamed]:
    career = None if career is None else tx.game.pack.career_names.find(career)
    unfinished = characters.of_player(tx.db, tx.campaign.id, tx.caller.user_id, IN_THE_MAKING)
    if not (name and unfinished):
        return _apply(tx, in_the_making(tx), career, name)
    for stored in unfinished:
        if identity(stored.character.name) == identity(name):
            saving.use(tx, stored)
            return _apply(tx, stored, career)
    stored = unfinished[0]
    if stored.character.name_is_invented and stored.character.career is None and _was_used_last(tx, stored):
        return _rename_and_apply(tx, stored, name, career)
    return questions.ask(tx, NewOrRenamed(stored.id, stored.character.name, tidy(name), career))


def _was_used_last(tx: CampaignTransaction, stored: StoredCharacter) -> bool:
    return stored.used == characters.latest_use(tx.db, tx.campaign.id, tx.caller.user_id)


def enlist_as(tx: CampaignTransaction, question_id: int, rename: bool) -> Progress:
    asked = questions.take(tx, NewOrRenamed, question_id)
    if not rename:
        return _apply(tx, None, asked.career, asked.name)
    stored = lookup.own(tx, lookup.by_id(tx, asked.character_id))
    if (stored.character.name, stored.character.status) != (asked.unfinished, "in_career"):
        raise Refusal(f"{asked.unfinished} has changed since then, so nothing was done. Use /enlist again.")
    return _rename_and_apply(tx, stored, asked.name, None if stored.character.career else asked.career)


def _rename_and_apply(tx: CampaignTransaction, stored: StoredCharacter, name: str, career: str | None) -> Progress:
    renamed = character_actions.give_name(tx, stored, name)
    saving.use(tx, stored)
    shown = _apply(tx, stored, career)
    shown.notice = f"{renamed.result.outcome}. {shown.notice}".strip()
    return shown


def _apply(
    tx: CampaignTransaction, existing: StoredCharacter | None, career: str | None, name: str | None = None
) -> Progress:
    stored = existing or _create(tx, name)
    if career is None:
        return progress(tx, stored)
    shown = _first_move(tx, stored, existing is None, partial(play.enlist, career=career, roll_die=tx.roll_die))
    if stored.character.wished_career:
        shown.notice = f"{career} it is, once this is answered."
    return shown


def _first_move(
    tx: CampaignTransaction, stored: StoredCharacter, is_new: bool, move: Move, whole: bool = False
) -> Progress:
    try:
        return _make_move(tx, stored, move, description="the automatic career" if whole else "", asks_first=whole)
    except Refusal as refusal:
        if not is_new:
            raise
        # The new attributes must stand, or asking for a career out of reach would be a free reroll.
        shown = progress(tx, stored)
        shown.notice = str(refusal)
        return shown


def auto(tx: CampaignTransaction, terms: int | None, career: str | None) -> Progress:
    player = AutoPlayer(tx.game, Random(), career, terms)
    existing = in_the_making(tx)
    stored = existing or _create(tx, None)
    shown = _first_move(
        tx, stored, existing is None, lambda _, character: player.finish(character, tx.roll_die), whole=True
    )
    if shown.stored.character.status == "in_career" and not shown.notice:
        shown.notice = "This life is too long for one go. Use /character auto again, or carry on by hand."
    elif terms == 0 and shown.stored.character.terms and not shown.before.terms:
        shown.notice = f"Nobody leaves a career here before the end of their first {tx.game.pack.term_name}."
    return shown


# Answering


def survive(tx: CampaignTransaction) -> Progress:
    stored = in_the_making(tx) or lookup.latest(tx)
    return _make_move(tx, stored, partial(play.survive, roll_die=tx.roll_die))


def answer(tx: CampaignTransaction, stored: StoredCharacter, choice: str) -> Progress:
    game = tx.game_for(stored.character)
    prompt = play.ask(game, stored.character)
    shown = _make_move(tx, stored, partial(play.answer, choice=choice, roll_die=tx.roll_die))
    if prompt and prompt.topic == "goal":
        _offer_to_keep(shown, play.find_option(game, prompt, choice))
    return shown


def _offer_to_keep(shown: Progress, goal: Option[Any]) -> None:
    if month.attempts_waiting(shown.before) > 1 and goal.name != shown.stored.standing_goal:
        shown.goal_to_keep = goal.name


def _may_answer_for_another(tx: CampaignTransaction, stored: StoredCharacter) -> bool:
    """A referee answers for non-player characters and for anyone's wounds. A medic places their own healing."""
    waiting = stored.character.waiting_chapter
    if tx.is_referee:
        return stored.user_id is None or wounds.is_about_wounds(waiting)
    return bool(stored.user_id and waiting and waiting.kind == HEALING and lookup.last_used(tx, IN_PLAY))


def click(
    tx: CampaignTransaction, character_id: int, stamp: int, keys: Sequence[int], sure: bool = False
) -> Progress | Forfeit:
    stored = lookup.by_id(tx, character_id)
    character = stored.character
    prompt = play.ask(tx.game_for(character), character)
    if not _may_answer_for_another(tx, stored):
        lookup.own(tx, stored)
    chosen = []
    if prompt and prompt.stamp(stored.version) == stamp:
        chosen = [option for option in prompt.open if short_key(option.id) in keys]
    if not (prompt and chosen):
        standing = progress(tx, stored, None, record.latest_chapter(tx.db, stored.id))
        raise Stale("That button is out of date, so nothing was rolled. This is how things stand:", standing)
    if chosen[0].warning and not sure:
        return Forfeit(progress(tx, stored), chosen[0])
    move = partial(play.take, prompt=prompt, options=chosen, roll_die=tx.roll_die)
    shown = _make_move(tx, stored, move, character.waiting_chapter)
    if prompt.topic == "goal":
        _offer_to_keep(shown, chosen[0])
    return shown
