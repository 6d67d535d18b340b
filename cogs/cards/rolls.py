"""Rolls in words, and the cards that are made of little else."""

from collections.abc import Callable, Iterable
from itertools import groupby

from cogs.cards import marks, scores
from cogs.cards.card import Card, Colour, question
from cogs.cards.controls import Click, Style, button
from cogs.cards.marks import marked
from cogs.cards.markup import bold, code, dotted, heading, hint, member, small
from data.actions.checks import Answered, Checked, Undecided
from data.actions.requests import by_title
from data.actions.rolls import WhichLevel
from data.models import Entry, Secrecy
from data.scope.questions import Asked
from engine.campaign.month import ATTEMPT, CHECK
from engine.core.pack import Pack
from engine.dice.rolls import Result
from engine.effects import Impaired
from engine.text import effects, sheet

NEAR = 2
MOST_ANSWERS = 20
_VERDICTS = {True: "Success", False: "Failure", None: ""}
_COLOURS = {True: Colour.GOOD, False: Colour.BAD, None: Colour.PLAIN}


def _number(result: Result) -> str:
    return code(f"#{result.number}") + " " if result.number else ""


def _dice(roll: Result) -> str:
    arithmetic = sheet.arithmetic(roll)
    return f"🎲 {bold(roll.total)}" if arithmetic == str(roll.total) else f"🎲 {arithmetic} = {bold(roll.total)}"


def dice_of(roll: Result) -> str:
    """The number and the dice, where it is plain what they were for."""
    return _number(roll) + _dice(roll)


def missed_by(roll: Result) -> int:
    """How near a monthly throw came, or 0 if it passed or there is nothing to tell."""
    margin = (roll.target or 0) - roll.total if roll.success is False else 0
    return margin if roll.kind == ATTEMPT or (roll.kind == CHECK and margin <= NEAR) else 0


def outcome(result: Result) -> str:
    words, margin = effects.outcome_with_years(result) or _VERDICTS[result.success], missed_by(result)
    return f"{words}, missed by {margin}" if margin and not result.effects else words


def working(roll: Result) -> str:
    """All of a roll but what came of it."""
    # "Pilot, untrained 4 or less" would read as one phrase.
    throw = dotted(roll.label, roll.goal) if ", " in roll.label else f"{roll.label} {roll.goal}".rstrip()
    return dotted(_number(roll) + throw, _dice(roll))


def condition(roll: Result) -> str:
    """A warning, if whoever made the roll was in no state to."""
    states = [effect.state for effect in roll.effects if isinstance(effect, Impaired)]
    return f"{marks.WARNING} while {states[0]}" if states else ""


def line(result: Result) -> str:
    """All of a result on one line, for lists."""
    if not result.dice:
        words = effects.outcome_with_years(result)
        if not words:
            return _number(result) + result.label
        between = " · " if ": " in words or ": " in result.label else ": "  # One colon to a phrase is enough.
        return f"{_number(result)}{marks.of(result) or marks.ROUTINE} {result.label}{between}{bold(words)}"
    return dotted(
        working(result), outcome(result) and marked(marks.of(result), bold(outcome(result))), condition(result)
    )


def _told(result: Result) -> list[str]:
    """A result in a story leads with what came of it, which is what a reader on a phone scans for."""
    if not (result.dice and effects.outcome(result)):
        return [line(result)]
    lead = f"{marks.of(result) or marks.ROUTINE} {_number(result)}{result.label}"
    if result.target is None and not result.modifiers:
        return [f"{lead} 🎲 {sheet.arithmetic(result)}: {bold(outcome(result))}"]
    return [f"{lead}: {bold(outcome(result))}", small(dotted(_dice(result), result.goal and f"needed {result.goal}"))]


def story(pack: Pack, entries: Iterable[Entry]) -> list[str]:
    """Each result in turn, with attributes as a table."""
    lines: list[str] = []
    for is_attribute, group in groupby((entry.result for entry in entries), lambda result: result.kind == "attribute"):
        made = list(group)
        lines += scores.as_rolled(pack, made) if is_attribute else [text for result in made for text in _told(result)]
    return lines


def _who(entry: Entry) -> str:
    if entry.character_name:
        return bold(entry.character_name)
    return member(entry.user_id) if entry.user_id else ""


def _rolled_card(about: str, results: list[Result]) -> Card:
    result = results[0]
    if len(results) > 1 or not result.dice:
        card = Card([], [line(result) for result in results])
    else:
        lead = marked(marks.of(result) or marks.DICE, outcome(result) or str(result.total))
        card = Card([heading(lead)], [small(working(result))], colour=_COLOURS[result.success])
        about = dotted(about, condition(result))
    if about:
        card.head.append(about)
    return card


def result_card(entries: list[Entry]) -> Card:
    return _rolled_card(dotted(_who(entries[0]), entries[0].text), [entry.result for entry in entries])


def result_cards(entries: list[Entry]) -> list[Card]:
    """A public roll's card, or a secret one's private result and the public word that it was made."""
    first = entries[0]
    if not first.secrecy:
        return [result_card(entries)]
    audience = "the roller and the referees" if first.secrecy == Secrecy.SECRET else "the referees"
    public = result_card([entry.seen_by(None, referee=False) for entry in entries])
    public.body.append(hint(f"The result is for {audience}, in /history, until a referee reveals it."))
    if first.withheld:
        return [public]
    private = result_card(entries)
    private.private = True
    return [public, private]


def check_cards(result: Checked) -> list[Card]:
    match result:
        case list():
            return result_cards(result)
        case Answered():
            card = result_card(result.entries)
            card.body.append(small("This answers the referee's request."))
            return [card]
        case Undecided():
            return [_which_request_card(result)]
        case Asked():
            return [_which_level_card(result)]


def _which_request_card(undecided: Undecided) -> Card:
    asked, edge = undecided.asked, undecided.asked.question.attempt.check.edge
    here = (asked.campaign_id, asked.id)
    answers = [
        button(f"Answer: {title}", Click.WHICH_REQUEST.of(*here, request.id), Style.PRIMARY)
        for title, request in by_title(undecided.requests[-MOST_ANSWERS:]).items()
    ]
    lines = ["The referee is waiting for:"]
    lines += [bold(dotted(request.name, request.terms.reason)) for request in undecided.requests[-MOST_ANSWERS:]]
    lines.append("An answer is public, and on the referee's terms" + (f", with your {edge}." if edge else "."))
    lines.append(small("Nothing is rolled until you choose."))
    own = button("Roll mine separately", Click.WHICH_REQUEST.of(*here, 0))
    return question("Is this the check that was asked for?", lines, *answers, own)


def _which_level_card(asked: Asked[WhichLevel]) -> Card:
    answers = [
        button(f"{level.reason}-{level.value}", Click.WHICH_LEVEL.of(asked.campaign_id, asked.id, place))
        for place, level in enumerate(asked.question.levels[:MOST_ANSWERS])
    ]
    lines = [f"More than one skill covers {asked.question.attempt.check.skill}. Nothing is rolled until you choose."]
    return question("Which skill applies?", lines, *answers)


def unrecorded_card(results: list[Result], label: str | None, private: bool) -> Card:
    card = _rolled_card(label or "", results)
    card.body.append(small("Rolls here are not recorded."))
    card.private = private
    return card


def note_card(entry: Entry) -> Card:
    """Something done without dice, with who did it and why."""
    by = dotted(member(entry.user_id or 0), entry.text and f"Reason: {entry.text}", "on record")
    head = [dotted(bold(entry.result.label), entry.character_name)]
    return Card(head, [effects.outcome(entry.result), small(by)], colour=Colour.QUIET, private=bool(entry.secrecy))


def public_and_whole(entries: list[Entry], draw: Callable[[list[Entry]], Card]) -> list[Card]:
    """A card of what the players may see of a change, and if that is not all of it, a private card of the whole."""
    public = [entry for entry in entries if not entry.secrecy]
    cards = []
    if public:
        cards.append(draw(public))
    if len(public) < len(entries):
        cards.append(draw(entries))
        cards[-1].private = True
    return cards
