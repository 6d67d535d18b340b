"""What a career is likely to do to a character, found by auto-playing it many times.

The dice are seeded and the work is counted, never timed, so the same question always gets the same answer.
"""

from collections import Counter
from dataclasses import replace
from itertools import cycle
from math import sqrt
from random import Random
from typing import Any

from msgspec import Struct, structs

from engine.core import play
from engine.core.character import Character
from engine.core.game import Game
from engine.core.pack import Pack
from engine.core.prompts import Option, Prompt
from engine.core.turn import Turn
from engine.dice.throws import Throw
from engine.effects import Injured, Left, Refused
from engine.simulate.autoplay import AutoPlayer
from engine.simulate.dealing import Dealer, DealtTurn

EFFORT = 140_000
"""For one career: its rolls, and a little for its steps. That takes rather over half a second."""
COMPARISON_EFFORT = 480_000
APPLICANTS = 1800
"""Where there is chance before the choice of a career, so many people are brought that far, and each tries them all."""
SKILLS_SHOWN = 8


class Forecast(Struct):
    """Every share is of the runs in which the career took the character."""

    career: str
    throws: list[Throw]
    """Exact, and empty where there are no attributes to go on."""
    accepted: float
    runs: int
    survivors: int
    death: float
    injury: float
    forced_out: float
    commission: float
    lasting: list[float]
    """The share who complete at least one term, at least two, and so on."""
    skills: list[tuple[str, float]]
    """These shares are of the survivors."""

    @property
    def margin(self) -> float:
        """About 95% of shares are within this of the truth, as benchmarks/forecasts.py shows. Free dice give 0.98."""
        return 0.5 / sqrt(self.runs)

    @property
    def skill_margin(self) -> float:
        """Dealt dice do little for these, which depend on many rolls together."""
        return 0.98 / sqrt(self.survivors)


Start = tuple[Character, Option[Any] | None]
"""Where a run begins, with the application to make if one is needed."""


class Applicant(Struct):
    character: Character
    options: dict[str, Option[Any]]
    """The careers that are open to them."""


def forecast(game: Game[Pack], character: Character | None, career: str, effort: int = EFFORT) -> Forecast:
    """From where the character stands if that career is theirs or still ahead; else for a recruit like them."""
    career = game.pack.career_names.find(career)
    return _forecast(
        game, character, career, [] if _is_serving(game, character, career) else _applicants(game, character), effort
    )


def compare(game: Game[Pack], character: Character | None) -> list[Forecast]:
    applicants, effort = _applicants(game, character), min(EFFORT, COMPARISON_EFFORT // len(game.pack.careers))
    return [_forecast(game, character, career, applicants, effort) for career in game.pack.careers]


def _is_choosing(prompt: Prompt | None) -> bool:
    return prompt is not None and prompt.topic == "career"


def _is_serving(game: Game[Pack], character: Character | None, career: str) -> bool:
    if character is None or (character.status, character.career) != ("in_career", career):
        return False
    prompt = play.ask(game, character)
    return not (prompt and _is_choosing(prompt) and any(option.id == career for option in prompt.open))


def _applicants(game: Game[Pack], character: Character | None) -> list[Applicant]:
    unfinished = character if character and character.status == "in_career" else None
    if unfinished and _is_choosing(play.ask(game, unfinished)):
        return [_applicant(game, unfinished)]
    dealer, found = Dealer("applicants"), []
    attributes = character.attributes if character else {}
    for number in range(APPLICANTS // 10 if attributes else APPLICANTS):
        if unfinished and not unfinished.career:
            turn, choice = DealtTurn(game, unfinished.copy(), dealer), number
        else:
            # A hundred in a row choose alike, so that the dice that they keep are whole decks.
            turn, choice = DealtTurn(game, play.newcomer(game, ""), dealer), number // 100
            game.procedure.begin(turn)
        while (prompt := turn.settle()) and not _is_choosing(prompt):
            turn.take(prompt.for_auto_play[choice % len(prompt.for_auto_play)])
        applicant = turn.outcome().character
        applicant.attributes = attributes or applicant.attributes
        found.append(_applicant(game, applicant))
    return found


def _applicant(game: Game[Pack], character: Character) -> Applicant:
    prompt = play.ask(game, character)
    return Applicant(character, {option.id: option for option in (prompt.open if prompt else ())})


def _forecast(
    game: Game[Pack], character: Character | None, career: str, applicants: list[Applicant], effort: int
) -> Forecast:
    starts: list[Start]
    if character and _is_serving(game, character, career):
        starts, accepted = [(character, None)], 1.0
    else:
        starts = [(one.character, one.options[career]) for one in applicants if career in one.options]
        entries = Counter(option.throw for _, option in starts if option)
        accepted = sum(count * float(entry.chance if entry else 1) for entry, count in entries.items()) / len(
            applicants
        )
    tally = _play(game, career, starts if accepted else [], effort)
    if not (character and character.attributes):
        return tally.forecast(career, [], accepted)
    recruit = structs.replace(play.newcomer(game, ""), attributes=character.attributes)
    is_unfinished, is_insider = character.status == "in_career", character.career == career and bool(starts)
    entry = (
        None if is_insider else game.procedure.entry_throw(Turn(game, character if is_unfinished else recruit), career)
    )
    facing = character if is_unfinished and character.career in (None, career) else recruit
    throws = [*filter(None, [entry]), *game.procedure.throws(Turn(game, facing), career)]
    return tally.forecast(career, throws, float(entry.chance) if entry and starts else accepted)


def _play(game: Game[Pack], career: str, starts: list[Start], effort: int) -> "_Tally":
    """Each run ends with the career, before any mustering out."""
    rules = replace(game, steps=game.steps.ending_at(game.procedure.winding_up))
    player, dealer, tally = AutoPlayer(game, Random(career)), Dealer(career), _Tally()
    for start, application in cycle(starts):
        turn = DealtTurn(rules, start.copy(), dealer)
        life = turn.character.life = []
        if application:
            turn.take(application)
        if not any(isinstance(event, Refused) for event in life):
            player.run(turn)
            tally.add(turn.character, career)
        effort -= turn.draws + turn.effort // 5 + 3
        if effort <= 0:
            break
    return tally


class _Tally:
    def __init__(self) -> None:
        self.terms = Counter[int]()
        self.skills = Counter[str]()
        self.deaths = self.injuries = self.forced_out = self.commissions = 0

    def add(self, character: Character, career: str) -> None:
        self.terms[character.served.get(career, 0)] += 1
        self.commissions += career in character.ranks
        self.injuries += Injured in map(type, character.life)
        self.forced_out += Left(career, "forced out") in character.life
        if character.status == "dead":
            self.deaths += 1
        else:
            self.skills.update([skill for skill, level in character.skills.items() if level])

    def forecast(self, career: str, throws: list[Throw], accepted: float) -> Forecast:
        runs = self.terms.total()
        survivors, whole = runs - self.deaths, runs or 1
        lengths = range(1, max(self.terms, default=0) + 1)
        return Forecast(
            career,
            throws,
            accepted,
            runs,
            survivors,
            death=self.deaths / whole,
            injury=self.injuries / whole,
            forced_out=self.forced_out / whole,
            commission=self.commissions / whole,
            lasting=[sum(count for terms, count in self.terms.items() if terms >= least) / whole for least in lengths],
            skills=[(skill, count / survivors) for skill, count in self.skills.most_common(SKILLS_SHOWN)],
        )
