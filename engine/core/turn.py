"""A turn: one character taking steps, and the rolls that come of it. Games are written in these terms."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

import msgspec
from msgspec import Struct

from engine.core.character import MONTH, Chapter, Character, Step
from engine.core.pack import Pack
from engine.core.prompts import Option, Prompt
from engine.core.rules import P, Rules, State
from engine.dice.rolls import Modifier, Result, RollDie, draw
from engine.dice.throws import Throw
from engine.effects import Died, Effect, Joined, LifeEvent, ScoreInSet
from engine.errors import Refusal

S = TypeVar("S", bound=State, covariant=True)

EFFORT_LIMIT = 30_000
"""For one character at one go. A hundred terms under any shipped rules take far less."""
EFFORT_AT_ONE_GO = 20_000
EFFORT_OF_SAVING = 25
"""For each result. Other servers wait while a command is saved, so whatever the rules, it stops at some 800 of them."""
ENDLESS = (
    "These rules go round in a circle, or on for too long. Nothing was rolled. A referee can mend the house rules."
)


class ChapterResults(Struct):
    chapter: Chapter
    results: list[Result]


class Outcome(Struct):
    character: Character
    chapters: list[ChapterResults]

    @property
    def rolls(self) -> list[Result]:
        """The results that have dice."""
        return [result for chapter in self.chapters for result in chapter.results if result.dice]


def _no_die(sides: int) -> int:
    raise AssertionError("Looking at a character must not roll dice.")


class Turn(Generic[P, S]):
    """Changes one character in place and keeps the results. `engine.core.play` hands it a copy."""

    __slots__ = (
        "chapters",
        "character",
        "effort",
        "may_pause",
        "occasion",
        "pack",
        "results",
        "roll_die",
        "rules",
        "state",
    )

    def __init__(self, rules: Rules[P], character: Character, roll_die: RollDie = _no_die) -> None:
        self.rules = rules
        self.pack = rules.pack
        self.character = character
        remembered = msgspec.convert(character.state, rules.state_type) if character.state else rules.state_type()
        self.state = cast(S, remembered)
        self.roll_die = roll_die
        self.occasion: Chapter | None = None
        self.effort = 0
        """Steps run and options offered, which is how work keeps to a budget without a clock."""
        self.may_pause = False
        """Whether it stops at the next decision once it has done enough for one command, even with no choice there."""
        self.results: list[Result] = []
        self.chapters: list[ChapterResults] = []

    def outcome(self) -> Outcome:
        self.flush_results()
        self.character.state = msgspec.to_builtins(self.state)
        return Outcome(self.character, self.chapters)

    # The agenda

    def then(self, *steps: Step) -> None:
        """Do these next, in order, before whatever was already queued."""
        if self.occasion:
            steps = tuple(msgspec.structs.replace(step, occasion=self.occasion) for step in steps)
        self.character.agenda[:0] = steps

    def prompt(self) -> Prompt | None:
        agenda = self.character.agenda
        decide = self.rules.steps.decisions.get(agenda[0].name) if agenda else None
        return decide(self, agenda[0]) if decide else None

    def take(self, option: Option[Any]) -> None:
        if (occasion := self.character.agenda.pop(0).occasion) is not self.occasion:
            self._move_to(occasion)
        option.act(self, option)

    def settle(self, choose: Callable[[Prompt, Character], Option[Any]] | None = None) -> Prompt | None:
        """Run steps until one needs the player, and return what it asks. With `choose`, that answers instead."""
        character, agenda = self.character, self.character.agenda
        decisions, automatic_steps = self.rules.steps.decisions, self.rules.steps.automatic_steps
        while agenda:
            step = agenda[0]
            self.effort += 1
            if self.effort > EFFORT_LIMIT:
                raise Refusal(ENDLESS)
            decide = decisions.get(step.name)
            if decide is None:
                if agenda.pop(0).occasion is not self.occasion:
                    self._move_to(step.occasion)
                automatic_steps[step.name](self, step)
                continue
            prompt = decide(self, step)
            if prompt is None:
                del agenda[0]
                continue
            self.effort += len(prompt.options)

            # This is `prompt.open`, as far as its second option: the hottest lines of making a character.
            answer, is_a_choice = None, prompt.always_ask
            for option in prompt.options:
                if not option.disabled_reason:
                    if answer is not None:
                        is_a_choice = True
                        break
                    answer = option
            if self.may_pause and answer is not None and self._has_done_enough():
                return prompt
            if is_a_choice:
                if choose is None:
                    return prompt
                answer = choose(prompt, character)
            del agenda[0]
            if answer is not None:
                if step.occasion is not self.occasion:
                    self._move_to(step.occasion)
                answer.act(self, answer)
        return None

    def _has_done_enough(self) -> bool:
        results = len(self.results) + sum(len(chapter.results) for chapter in self.chapters)
        return results * EFFORT_OF_SAVING + self.effort > EFFORT_AT_ONE_GO

    def _move_to(self, occasion: Chapter | None) -> None:
        if occasion != self.occasion:
            self.flush_results()
            self.occasion = occasion

    # The story

    def open_chapter(self, chapter: Chapter, *, carry: bool = False) -> None:
        """Start a new card. With `carry`, the result that led here is its first line."""
        if chapter != self.character.chapter:
            carried = []
            if carry and self.results:
                carried.append(self.results.pop())
            self.flush_results()
            self.character.chapter, self.results = chapter, carried

    def flush_results(self) -> None:
        if self.results:
            self.chapters.append(ChapterResults(self.occasion or self.character.chapter, self.results))
            self.results = []

    def note(self, label: str, *effects: Effect, outcome: str = "") -> Result:
        """Put something that took no dice in the story."""
        result = Result("choice", label, outcome=outcome, effects=effects)
        self.results.append(result)
        return result

    def mark(self, result: Result, event: LifeEvent) -> None:
        """Note a turn in the character's life, on the result that brought it and on the sheet."""
        character = self.character
        result.effects += (event,)
        if isinstance(event, Joined):
            event = msgspec.structs.replace(
                event,
                years_before=character.age - self.pack.start_age,
                terms_before=character.terms,
                rank_before=character.ranks.get(event.career, 0),
            )
        character.life.append(event)

    def die(self, result: Result, death: Died, note: str) -> None:
        """In play, later birthdays may have passed while a fatal throw waited, so the age goes back to the death's."""
        character = self.character
        character.age = death.age
        if death.cause == "age":
            # The rest of that birthday, and the aging of later ones, must not come back with them.
            character.agenda[:] = [step for step in character.agenda if step.occasion and step.occasion.kind == MONTH]
        character.leave("dead")
        character.notes.append(note)
        self.mark(result, death)

    # Dice

    def throw(self, throw: Throw | None, passed: str = "", failed: str = "") -> Result:
        assert throw is not None
        roll = throw.roll(self.roll_die)
        roll.outcome = passed if roll.success else failed
        self.results.append(roll)
        return roll

    def roll(self, kind: str, label: str, sides: int, count: int = 1, modifiers: tuple[Modifier, ...] = ()) -> Result:
        dice = (self.roll_die(sides),) if count == 1 else draw(self.roll_die, count, sides)
        total = sum(dice)
        for modifier in modifiers:
            total += modifier.value
        roll = Result(kind, label, dice, sides, total, modifiers)
        self.results.append(roll)
        return roll

    def roll_attributes(self, set_number: int = 0) -> dict[str, int]:
        """Where several sets are rolled, to keep one, each has a number."""
        values = {}
        for name, rule in self.pack.attributes.items():
            roll = self.roll("attribute", name, rule.sides, rule.dice)
            if set_number:
                roll.label, roll.effects = f"Set {set_number}, {name}", (ScoreInSet(name, set_number),)
            if rule.halve:
                roll.total //= 2
                roll.working = f"{sum(roll.dice)} halved"
            if rule.plus:
                roll.total += rule.plus
                roll.modifiers = (Modifier("base", rule.plus),)
            values[name] = roll.total if roll.total < rule.max else rule.max
        return values


AnyTurn = Turn[Pack, State]
