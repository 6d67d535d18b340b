"""Making a character and answering their decisions."""

from collections.abc import Callable
from functools import partial
from random import Random

from msgspec import Struct

from data.models import Entry, Seat
from data.sql import characters, record
from data.visit import Visit
from engine import play
from engine.autoplay import AutoPlayer, invent_name
from engine.character import Character
from engine.errors import Refusal
from engine.game import Game
from engine.names import fold, short_key, tidy
from engine.pack import Pack
from engine.play import Outcome
from engine.turn import Prompt

INVENTED_NAME = "invented name"
Act = Callable[[Game[Pack], Character], Outcome]


class Progress(Struct):
    """Where a character stands, with the chapters that a reply should show."""

    game: Game[Pack]
    seat: Seat
    prompt: Prompt | None
    chapters: dict[str, list[Entry]]
    before: Character
    """The sheet as it was before this interaction."""
    notice: str = ""


class Stale(Refusal):
    """A refusal that comes with the present state, to be shown along with it."""

    def __init__(self, message: str, progress: Progress) -> None:
        super().__init__(message)
        self.progress = progress


def progress(visit: Visit, seat: Seat, before: Character | None = None, *chapters: str | None) -> Progress:
    character = seat.character
    written = [entry for entry in visit.written if entry.character_id == seat.id]
    titles = [*chapters, *(entry.chapter for entry in written), character.waiting_chapter]
    story: dict[str, list[Entry]] = {title: [] for title in titles if title}
    for entry in record.story(visit.db, seat.id, list(story)):
        story[entry.chapter or ""].append(entry)
    game = visit.game_for(character)
    return Progress(game, seat, play.ask(game, character), story, before or character)


def _step(visit: Visit, seat: Seat, act: Act, *shown: str | None, description: str = "") -> Progress:
    before = seat.character
    visit.commit(seat, act(visit.game_for(before), before), description or f"a step in {before.waiting_chapter}")
    return progress(visit, seat, before, *shown)


def _create(visit: Visit, name: str | None) -> Seat:
    visit.require_room(visit.caller.user_id)
    outcome = play.new_character(visit.game, invent_name(Random()) if name is None else tidy(name), visit.roll_die)
    if name is None:
        outcome.character.counters[INVENTED_NAME] = 1
    return visit.add_character(outcome, visit.caller.user_id)


def new_character(visit: Visit, name: str | None) -> Progress:
    return _introduced(visit, progress(visit, _create(visit, name)))


def _introduced(visit: Visit, shown: Progress) -> Progress:
    """Warn a player that their new character has taken the place of one in play."""
    living = characters.living_of(visit.db, visit.campaign.id, visit.caller.user_id)
    playing = next(
        (seat.character.name for seat in living if seat.character.status == "in_play" and not seat.active), None
    )
    if playing and not shown.notice:
        shown.notice = f"This is a new character, and now your active one. /character switch goes back to {playing}."
    return shown


def _in_the_making(visit: Visit) -> Seat | None:
    for seat in characters.living_of(visit.db, visit.campaign.id, visit.caller.user_id):
        if seat.character.status == "in_career":
            visit.activate(seat)
            return seat
    return None


def enlist(visit: Visit, career: str | None, name: str | None) -> Progress:
    wanted = None if career is None else visit.game.pack.career_names.find(career)
    existing = _in_the_making(visit)
    seat = existing or _create(visit, name)
    if existing and name is not None and fold(name) != fold(seat.character.name):
        if INVENTED_NAME not in seat.character.counters:
            raise Refusal(
                f"{seat.character.name} is still in the making. Leave out the name to carry on, "
                "or use /character new to start another or /character rename to rename this one."
            )
        rename(visit, name, None)
        seat = visit.seat(seat.id)
    if wanted is None:
        return progress(visit, seat) if existing else _introduced(visit, progress(visit, seat))
    shown = _first_step(
        visit, seat, existing is None, lambda game, character: play.enlist(game, character, wanted, visit.roll_die)
    )
    if play.WISH in seat.character.choices:
        shown.notice = f"{wanted} it is, once this is answered."
    return shown if existing else _introduced(visit, shown)


def _first_step(visit: Visit, seat: Seat, is_new: bool, act: Act, description: str = "") -> Progress:
    try:
        return _step(visit, seat, act, description=description)
    except Refusal as refusal:
        if not is_new:
            raise
        # The new attributes must stand, or asking for a career out of reach would be a free reroll.
        shown = progress(visit, seat)
        shown.notice = str(refusal)
        return shown


def survive(visit: Visit) -> Progress:
    return _step(visit, visit.find(), lambda game, character: play.survive(game, character, visit.roll_die))


def answer(visit: Visit, seat: Seat, choice: str) -> Progress:
    return _step(visit, seat, lambda game, character: play.answer(game, character, choice, visit.roll_die))


def click(visit: Visit, character_id: int, version: int, key: int) -> Progress:
    seat = visit.own(visit.seat(character_id))
    character = seat.character
    prompt = play.ask(visit.game_for(character), character)
    options = prompt.options if prompt and seat.version == version else ()
    if option := next((option for option in options if short_key(option.name) == key), None):
        return _step(visit, seat, partial(play.take, option=option, roll_die=visit.roll_die), character.waiting_chapter)
    latest = record.latest_chapter(visit.db, seat.id)
    raise Stale(
        "That button is out of date, so nothing was rolled. This is how things stand:",
        progress(visit, seat, None, latest),
    )


def auto(visit: Visit, terms: int | None, career: str | None) -> Progress:
    player = AutoPlayer(visit.game, Random(), career, terms)
    existing = _in_the_making(visit)
    seat = existing or _create(visit, None)
    return _first_step(
        visit,
        seat,
        existing is None,
        lambda _, character: player.finish(character, visit.roll_die),
        "the automatic career",
    )


def choices(visit: Visit, typed: str) -> list[str]:
    seat = visit.active()
    game = visit.game_for(seat.character) if seat else visit.game
    prompt = play.ask(game, seat.character) if seat else None
    return play.option_names(game, prompt.open).suggest(typed) if prompt else []


def switch(visit: Visit, name: str) -> Progress:
    seat = visit.find_own(name)
    if not seat.character.active:
        raise Refusal(f"{seat.character.name} is {seat.character.status}. Choose a living character, or /enlist.")
    visit.activate(seat)
    shown = progress(visit, seat)
    shown.notice = f"{seat.character.name} is now the active character."
    return shown


def resume(visit: Visit, character_id: int) -> Progress:
    return progress(visit, visit.own(visit.seat(character_id)))


def rename(visit: Visit, new_name: str, name: str | None) -> Entry:
    seat = visit.find_own(name)
    old, seat.character.name = seat.character.name, tidy(new_name)
    seat.character.counters.pop(INVENTED_NAME, None)
    # The version stays, since no waiting button means anything different now.
    characters.save(visit.db, seat)
    return visit.note("Renamed", f"{old} is now {seat.character.name}", seat)


def retire(visit: Visit, name: str | None) -> Progress:
    seat = visit.find_own(name)
    if not seat.character.active:
        raise Refusal(f"{seat.character.name} is already {seat.character.status}. /enlist starts a new character.")
    shown = _step(visit, seat, play.retire, description="retiring")
    shown.notice = "They stay in /character list, and a referee can undo this. /enlist starts another."
    return shown
