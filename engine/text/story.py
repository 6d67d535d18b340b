"""A finished career in a few sentences, made from its facts."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

from engine.campaign.levels import best_first
from engine.core.character import Character
from engine.core.game import Game
from engine.core.pack import Pack
from engine.core.pack_parts import Attribute
from engine.effects import Departure, Died, Incident, Injured, Joined, Left, Refused, Studied
from engine.words.grammar import listing, money
from engine.words.keys import short_key

E = TypeVar("E")
NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
TIMES = {1: "once", 2: "twice"}
MOST_INCIDENTS = 2
ENDINGS: dict[Departure, Sequence[str]] = {
    "chose": ("left of their own accord", "decided that it was enough", "chose to walk away"),
    "not kept": ("were not kept on", "asked to stay, and were shown the door", "would have stayed, but were let go"),
    "injured": ("were invalided out", "were discharged with an injury"),
    "forced out": ("were forced out", "ran out of luck, and had to go"),
}
DEATHS = {"service": "were killed in service", "age": "died of old age", "wounds": "died of wounds"}
FORTUNES = ("They have {} to their name", "Their worldly goods run to {}", "They can count on {}")


def tell(game: Game[Pack], character: Character) -> str:
    """The same character always gets the same words."""
    return " ".join(_Teller(game, character).sentences())


class _Teller:
    def __init__(self, game: Game[Pack], character: Character) -> None:
        self.game, self.pack, self.character = game, game.pack, character

    def sentences(self) -> Iterator[str]:
        character, careers = self.character, self._careers()
        incidents = list(dict.fromkeys(self._incidents()))[-MOST_INCIDENTS:]
        for index, career in enumerate(careers or [""]):
            yield (
                _as_sentence(f"Then came {self._stint(career)}{self._rise(career)}")
                if index
                else self._opening(careers)
            )
            yield from (_as_sentence(text) for during, text in incidents if during == career)
        if ending := self._ending():
            yield ending
        if character.status != "dead":
            yield from filter(None, (self._abilities(), self._fortune()))

    def _events(self, kind: type[E]) -> list[E]:
        return [event for event in self.character.life if isinstance(event, kind)]

    def _incidents(self) -> Iterator[tuple[str, str]]:
        """Each with the career that it happened in."""
        career = ""
        for event in self.character.life:
            if isinstance(event, Joined):
                career = event.career
            elif isinstance(event, Incident):
                yield career, event.text

    def _one_of(self, ways: Sequence[str]) -> str:
        return ways[short_key(f"{self.character.name}{ways[0]}") % len(ways)]

    def _careers(self) -> list[str]:
        character = self.character
        return list(character.served) or ([character.career] if character.career else [])

    def _place(self, career: str) -> str:
        rules = self.pack.careers.get(career)
        return (rules and rules.phrase) or f"in {career}"

    # The beginning

    def _opening(self, careers: list[str]) -> str:
        who = self.character.name + (f", {nature}," if (nature := self._nature()) else "")
        deeds = [f"studied {event.subject}" for event in self._events(Studied)]
        beforehand = takewhile(lambda event: not isinstance(event, Joined), self.character.life)
        refusals = [event.career for event in beforehand if isinstance(event, Refused)]
        first = careers[0] if careers else None
        drafted = any(event.drafted and event.career == first for event in self._events(Joined))
        if len(refusals) > 2:
            deeds.append(f"was turned away {_number(len(refusals))} times")
        elif refusals == [first] and drafted:
            deeds.append("was turned down, only to be drafted all the same")
        elif refusals:
            deeds.append(
                f"{self._one_of(('failed to get', 'was refused'))} a place {listing(map(self._place, refusals), 'or')}"
            )
        if first is None:
            return f"{who} {listing([*deeds, 'never had a career'])}."
        if self._went_straight_into_play():
            return f"{who} set out {self._place(first)} with no training."
        service = f"{self._stint(first)}{self._rise(first)}"
        if not deeds:
            verb = self._one_of(("served", "spent", "put in")) if self.character.terms else "lasted"
            return _as_sentence(f"{who} {verb} {service}")
        sequel = "The draft meant" if drafted and refusals != [first] else self._one_of(("There followed", "Then came"))
        return _as_sentence(f"{who} {listing(deeds)}. {sequel} {service}")

    def _went_straight_into_play(self) -> bool:
        return not self.character.terms and [event.why for event in self._events(Left)] == ["chose"]

    def _nature(self) -> str:
        """The most striking of the high scores, and of the low."""
        scores = self.character.attributes
        ranked = sorted(
            ((_standing(rule, scores[name]), rule) for name, rule in self.pack.attributes.items() if name in scores),
            key=lambda pair: pair[0],
        )
        if not ranked:
            return ""
        (lowest, weakness), (highest, strength) = ranked[0], ranked[-1]
        traits = [strength.high if highest >= 0.8 else "", weakness.low if lowest <= 0.2 else ""]
        return " but ".join(filter(None, traits))

    # A career

    def _stint(self, career: str) -> str:
        terms, unit = self.character.served.get(career, self.character.terms), self.pack.term_name
        length = f"{_number(terms)} {unit}s" if terms > 1 else f"a single {unit}" if terms else f"less than a {unit}"
        return f"{length} {self._place(career)}"

    def _rise(self, career: str) -> str:
        game, character = self.game, self.character
        rules, rank = self.pack.careers.get(career), character.ranks.get(career, 0)
        title = (
            character.rank_title if career == character.career else game.procedure.rank_title(game, character, career)
        )
        if not (rank and title):
            return ""
        return f", rising {'all the way ' if rules and rank == rules.top_rank else ''}to {title}"

    def _ending(self) -> str:
        character, deaths, departures = self.character, self._events(Died), self._events(Left)
        why = departures[-1].why if departures and not self._went_straight_into_play() else None
        injuries = len(self._events(Injured)) - (why == "injured")
        times = TIMES.get(injuries) or f"{_number(injuries)} times"
        they = f"Hurt {times} along the way, they" if injuries > 0 else "They"
        if character.status == "dead":
            return f"{they} {DEATHS[deaths[-1].cause] if deaths else 'died'} at {character.age}."
        if why:
            at_last = "In the end they" if injuries <= 0 and character.terms > 2 else they
            return f"{at_last} {self._one_of(ENDINGS[why])}."
        return f"{they} carried on." if injuries > 0 else ""

    # What is left of it

    def _abilities(self) -> str:
        character = self.character
        ranked = best_first(character.skills.items())
        trained = [skill for skill, level in ranked if level]
        now = f"Now {character.age}, they"
        if not trained:
            return f"{now} have only the basics to go on." if ranked else f"{now} have everything still to learn."
        level = ranked[0][1]
        best = [skill for skill in trained if character.skills[skill] == level][:3]
        others = [skill for skill in trained if skill not in best][:2]
        if level == 1:
            knowing = self._one_of(("have a working knowledge of", "know their way around", "can get by in"))
            return f"{now} {knowing} {listing(best)}."
        mastery = "are a master of" if level > 3 else "are expert in" if level == 3 else "are good at"
        return f"{now} {mastery} {listing(best)}" + (f", and know some {listing(others)}." if others else ".")

    def _fortune(self) -> str:
        character, currency = self.character, self.pack.currency
        things = list(character.possessions)
        has = [money(currency, character.cash)] if character.cash > 0 else []
        has += [f"a pension of {money(currency, character.pension)} a year"] if character.pension else []
        has += [self._thing(name) for name in things[-1:]]
        owes = f"owe {money(currency, -character.cash)}" if character.cash < 0 else ""
        if not has:
            return f"They {owes}." if owes else ""
        return self._one_of(FORTUNES).format(listing(has)) + (f", and {owes}." if owes else ".")

    def _thing(self, name: str) -> str:
        count = self.character.possessions[name]
        return self.pack.phrase_for(name) if count == 1 else f"{name} (×{count:,})"


def _standing(rule: Attribute, score: int) -> float:
    """Where a score falls between the least and the most that its dice can give, from 0 to 1."""
    least, most = (rule.plus + total // (2 if rule.halve else 1) for total in (rule.dice, rule.dice * rule.sides))
    return (score - least) / max(1, most - least)


def _number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
