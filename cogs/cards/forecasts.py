"""Forecasts of careers, as a chart and in words. These run in a worker process."""

from cogs.cards.card import Card
from cogs.cards.markup import bold, bullet, dotted, heading, linked, small
from cogs.media import charts
from engine.campaign import month
from engine.core.character import Character
from engine.core.game import Game
from engine.core.pack import Pack
from engine.core.rules import MONTHS_A_YEAR
from engine.dice.throws import percent
from engine.simulate import forecast
from engine.simulate.forecast import Forecast
from engine.text import sheet
from engine.words.grammar import plural, share

MOST_TERMS = 12


def _subject(game: Game[Pack], character: Character | None) -> str:
    if character and character.attributes:
        who = character.name if character.status == "in_career" else f"a new recruit with {character.name}'s attributes"
        return dotted(f"For {who}", sheet.profile(game, character))
    return "For a newly rolled character"


def _risks(result: Forecast) -> dict[str, float]:
    return {"Death": result.death, "Injury": result.injury, "Forced out": result.forced_out}


def _fates(result: Forecast) -> list[str]:
    fates = _risks(result) | {"Commission": result.commission}
    return [f"{name} {bold(share(part))}" for name, part in fates.items() if part] or ["No deaths or injuries"]


def _method(game: Game[Pack], source: str, margin: float) -> str:
    limit = game.procedure.default_terms
    stay = f"for up to {plural(limit, game.pack.term_name)}" if limit else "as long as they can"
    return f"From {source}, staying on {stay}. Leaving sooner is safer. Margin of error ±{margin:.1%} (95%)"


def _monthly(game: Game[Pack], character: Character | None) -> list[str]:
    if character is None or character.status != "in_play":
        return []
    by_table, by_name = month.gain_chances(game, MONTHS_A_YEAR)
    return [
        f"{bold('Over the next year')} ({MONTHS_A_YEAR} checks), {character.name} gains at least once with a chance of "
        f"{bold(percent(by_table))} by table, or {bold(percent(by_name))} by name."
    ]


def career_card(game: Game[Pack], character: Character | None, career: str) -> Card:
    result, unit = forecast.forecast(game, character, career), game.pack.term_name
    card = Card([heading(f"{result.career}: the odds"), _subject(game, character)], private=True)
    card.body += [bold("Exact chances")] if result.throws else []
    for throw in result.throws:
        modifiers = ", ".join(map(str, throw.modifiers))
        card.body.append(bullet(dotted(f"{throw.label} {throw.goal}: {bold(percent(throw.chance))}", modifiers)))
    card.foot = _monthly(game, character)
    if not result.runs:
        card.body.append(linked("No forecast: this career would not take them. /rules shows what it needs."))
        return card
    lasting = {terms: part for terms, part in enumerate(result.lasting[:MOST_TERMS], 1) if part >= 0.005}
    is_applying = result.accepted < 1 and not (character and character.career == result.career)
    completes = ", ".join(f"{plural(terms, unit)} {share(part)}" for terms, part in lasting.items())
    skills = ", ".join(f"{skill} {share(part)}" for skill, part in result.skills)
    card.body += [
        "",
        bold("Over a whole career") + (f", for the {share(result.accepted)} who get in" if is_applying else ""),
        *map(bullet, _fates(result)),
        "",
        small(f"Completes {completes or 'nothing'}"),
        small(f"Of those who leave alive, the share with each skill: {skills or 'none'}"),
    ]
    for_skills = f", and ±{result.skill_margin:.1%} for skills." if result.skills else "."
    card.foot.append(small(_method(game, f"{result.runs:,} automatic careers", result.margin) + for_skills))
    card.files[charts.FILE_NAME] = charts.panels({
        f"Completes this many {unit}s": {str(terms): part for terms, part in lasting.items()},
        "Survivors who have the skill": dict(result.skills),
    })  # fmt: skip
    return card


def comparison_card(game: Game[Pack], character: Character | None) -> Card:
    results = forecast.compare(game, character)
    played = [result for result in results if result.runs]
    card = Card([heading("Careers compared"), _subject(game, character)], private=True)
    some_refuse = any(result.accepted < 1 for result in results)
    for result in results:
        if not result.runs:
            card.body.append(dotted(bold(result.career), "would not take them"))
            continue
        entry = [f"Gets in {bold(share(result.accepted))}"] if some_refuse else []
        card.body.append(dotted(bold(result.career), *entry, *_fates(result)))
        average = f"{sum(result.lasting):.1f} {game.pack.term_name}s on average"
        card.body.append(small(dotted(average, ", ".join(skill for skill, _ in result.skills[:3]))))
    card.foot = _monthly(game, character)
    if played:
        margin = max(result.margin for result in played)
        card.foot.append(small(_method(game, "automatic careers of those who get in", margin) + "."))
        risks = {risk: {result.career: _risks(result)[risk] for result in played} for risk in _risks(played[0])}
        shown = [(risk, parts) for risk, parts in risks.items() if any(parts.values())][:2]
        if some_refuse or not shown:
            shown.insert(0, ("Gets in", {result.career: result.accepted for result in played}))
        card.files[charts.FILE_NAME] = charts.side_by_side(dict(shown))
    return card
