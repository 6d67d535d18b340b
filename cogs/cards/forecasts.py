"""Forecasts of careers: first the exact chances, and then with what auto-play has found, as a chart and in words."""

from collections.abc import Sequence

from msgspec import Struct

from cogs.cards.card import Card
from cogs.cards.markup import bold, bullet, dotted, heading, linked, small
from cogs.media.style import CHART_FILE
from data.actions.odds import Question
from engine.campaign import month
from engine.core.pack import Pack
from engine.core.rules import MONTHS_A_YEAR
from engine.dice.throws import Throw, percent
from engine.simulate.applicants import is_finished_with
from engine.simulate.forecast import Forecast
from engine.simulate.prospects import Prospect
from engine.text import sheet
from engine.words.grammar import plural, share

MOST_TERMS = 12
CLOSED = "would not take them"


class Findings(Struct):
    """All that takes time to work out."""

    forecasts: list[Forecast]
    chart: bytes | None


def first_card(question: Question) -> Card:
    """To be read while the careers are played."""
    card = exact_card(question)
    card.foot.append(small("⏳ Playing careers through to see how they turn out. This card will fill in."))
    return card


def exact_card(question: Question) -> Card:
    card = _frame(question)
    if question.career is not None:
        for prospect in question.prospects:
            card.body += _exact_chances(prospect)
    else:
        card.body += [line for prospect in question.prospects for line in _exact_lines(prospect)]
    return card


def full_card(question: Question, findings: Findings) -> Card:
    card = _frame(question)
    if question.career is None:
        _add_comparison(card, question, findings.forecasts)
    else:
        _add_career(card, question, findings.forecasts[0])
    if findings.chart:
        card.files[CHART_FILE] = findings.chart
        card.alt_text = _alt_text(question, findings.forecasts)
    return card


def _alt_text(question: Question, results: Sequence[Forecast]) -> str:
    if question.career is None:
        return f"Bar charts that compare the careers on: {', '.join(comparison_shares(results))}."
    charts = []
    for title, shares in career_shares(question.game.pack, results[0]).items():
        bars = ", ".join(f"{name} {share(part)}" for name, part in shares.items())
        charts.append(f"{title}: {bars or 'none'}.")
    return f"Bar charts for {question.career}. {' '.join(charts)}"


def _frame(question: Question) -> Card:
    title = "Careers compared" if question.career is None else f"{question.career}: the odds"
    return Card([heading(title), _subject(question)], foot=_monthly(question), private=True)


def _subject(question: Question) -> str:
    game, character = question.game, question.character
    if character is None:
        return "For a newly rolled character"
    if not character.attributes:
        return f"For {character.name}, averaged over the sets that they rolled"
    who = character.name
    if all(is_finished_with(game, character, career) for career in question.careers):
        who = f"a new recruit with {character.name}'s attributes"
    return dotted(f"For {who}", sheet.profile(game, character))


def _monthly(question: Question) -> list[str]:
    character = question.character
    if character is None or character.status != "in_play":
        return []
    by_table, by_name = month.gain_chances(question.game, MONTHS_A_YEAR)
    return [
        f"{bold('Over the next year')} ({MONTHS_A_YEAR} checks), {character.name} gains at least once with a chance of "
        f"{bold(percent(by_table))} by table, or {bold(percent(by_name))} by name."
    ]


# Exact chances


def _chance(throw: Throw) -> str:
    return f"{throw.label} {throw.goal}: {bold(percent(throw.chance))}"


def _exact_chances(prospect: Prospect) -> list[str]:
    throws = [prospect.entry, *prospect.throws] if prospect.entry else prospect.throws
    lines = [bullet(dotted(_chance(throw), ", ".join(map(str, throw.modifiers)))) for throw in throws]
    return [bold("Exact chances"), *lines] if lines else []


def _exact_lines(prospect: Prospect) -> list[str]:
    if not prospect.accepted:
        return [dotted(bold(prospect.career), CLOSED)]
    lines = [dotted(bold(prospect.career), prospect.entry and f"Gets in {bold(percent(prospect.accepted))}")]
    if prospect.throws:
        first = prospect.throws[0]
        lines.append(small(f"{first.label} {bold(percent(first.chance))}"))
    return lines


# What auto-play found


def _risks(result: Forecast) -> dict[str, float]:
    return {"Death": result.death, "Injury": result.injury, "Forced out": result.forced_out}


def _fates(result: Forecast) -> list[str]:
    fates = [f"{name} {bold(share(part))}" for name, part in _risks(result).items() if part]
    if result.commission:
        fates.append(f"{result.commission_name} {bold(share(result.commission))}")
    return fates or ["No deaths or injuries"]


def _lasting(result: Forecast) -> dict[int, float]:
    return {terms: part for terms, part in enumerate(result.lasting[:MOST_TERMS], 1) if part >= 0.005}


def _method(question: Question, source: str, margin: float) -> str:
    limit = question.game.procedure.default_terms
    stay = f"for up to {plural(limit, question.game.pack.term_name)}" if limit else "as long as they can"
    return f"From {source}, staying on {stay}. Leaving sooner is safer. Margin of error ±{margin:.1%} (95%)"


def _add_career(card: Card, question: Question, result: Forecast) -> None:
    for prospect in question.prospects:
        card.body += [*_exact_chances(prospect), ""]
    if not result.runs:
        card.body.append(linked(f"No forecast: as things stand, this career {CLOSED}. /rules shows who can join."))
        return
    whole_career = bold("Over a whole career")
    if result.accepted < 1:
        whole_career += f", for the {share(result.accepted)} who get in"
    unit = question.game.pack.term_name
    completes = ", ".join(f"{plural(terms, unit)} {share(part)}" for terms, part in _lasting(result).items())
    skills = ", ".join(f"{skill} {share(part)}" for skill, part in result.skills)
    card.body += [
        whole_career,
        *map(bullet, _fates(result)),
        "",
        small(f"Completes {completes or 'nothing'}"),
        small(f"Of those who leave alive, the share with each skill: {skills or 'none'}"),
    ]
    for_skills = f", and ±{result.skill_margin:.1%} for skills." if result.skills else "."
    card.foot.append(small(_method(question, f"{result.runs:,} automatic careers", result.margin) + for_skills))


def _add_comparison(card: Card, question: Question, results: Sequence[Forecast]) -> None:
    for result in results:
        if not result.runs:
            card.body.append(dotted(bold(result.career), CLOSED))
            continue
        entry = f"Gets in {bold(share(result.accepted))}" if _some_refuse(results) else ""
        card.body += [dotted(bold(result.career), entry), small(dotted(*_fates(result)))]
        average = f"{sum(result.lasting):.1f} {question.game.pack.term_name}s on average"
        card.body.append(small(dotted(average, ", ".join(skill for skill, _ in result.skills[:3]))))
    if margins := [result.margin for result in results if result.runs]:
        card.foot.append(small(_method(question, "automatic careers of those who get in", max(margins)) + "."))


def _some_refuse(results: Sequence[Forecast]) -> bool:
    return any(result.accepted < 1 for result in results)


# What the charts show


def career_shares(pack: Pack, result: Forecast) -> dict[str, dict[str, float]]:
    return {
        f"Completes this many {pack.term_name}s": {str(terms): part for terms, part in _lasting(result).items()},
        "Survivors who have the skill": dict(result.skills),
    }


def comparison_shares(results: Sequence[Forecast]) -> dict[str, dict[str, float]]:
    """Getting in, and the first two risks that anyone runs."""
    played = [result for result in results if result.runs]
    risks = {risk: {result.career: _risks(result)[risk] for result in played} for risk in _risks(played[0])}
    shown = [(risk, parts) for risk, parts in risks.items() if any(parts.values())][:2]
    if _some_refuse(results) or not shown:
        shown.insert(0, ("Gets in", {result.career: result.accepted for result in played}))
    return dict(shown)
