"""Finding the numbers: cash, pension and age."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

from engine.names import listing
from engine.pack import Pack
from engine.statblock.lines import PUNCTUATION, TAKEN, Line
from engine.statblock.reading import Draft
from engine.statblock.vocabulary import Vocabulary

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_SCALES = {"k": 1000, "m": 1_000_000}
_AGE = re.compile(r"(?<![^\W\d])aged?\b[\s:=-]{0,3}(\d{1,4})(?!\d)(?: years(?: old)?)?|\bage(\d{2})\b", re.IGNORECASE)
_YEARS_OLD = re.compile(r"\b(\d{1,3})[- ]?(?:(?:years?|yrs?\.?)[- ]old|y/?o)\b", re.IGNORECASE)
_BARE_AGE = re.compile(r" ?\(?(1[89]|[2-9]\d)\)?\.? ?")


class Figure(Struct):
    value: int
    line: Line
    span: tuple[int, int]
    labelled: bool = True
    yearly: bool = False


def number(text: str) -> int:
    return int(text) if text.isdecimal() else NUMBER_WORDS.index(text.lower())


@lru_cache(maxsize=16)
def _money_pattern(currency: str) -> re.Pattern[str]:
    sign = rf"(?:[KM]?Cr(?:edits?|eds?)?(?![a-z])\.?|{re.escape(currency or '$')})"
    pension = r"(?:annual )?pension|retirement(?: pay)?"
    return re.compile(
        rf"(?:(?<![a-z])(?:(?P<cash>cash(?: on hand)?|money|funds|savings)|(?P<pension>{pension}))"
        r"(?: of | - |\s?[:=]?\s?))?"
        rf"(?:(?<![a-z])(?P<before>{sign})(?:\s-\s|:?\s?))?(?P<minus>-)?"
        r"(?:(?<=Cr\.)|(?<![\d.]))(?P<whole>\d{1,3}(?P<group>[,.'’ ])\d{3}(?:(?P=group)\d{3}){0,3}|\d{1,13})"
        r"(?:(?P<fraction>\.\d{1,2})|,00)?(?![.,]?\d)(?P<scale>[km]\b)?"
        rf"(?:\ ?(?P<after>{sign})(?!:?\s?\d{{3}}|:?\s?\d+[.,]\d|\d|:))?"
        r"(?P<yearly> ?(?:/ ?|per |a )(?:year|yr)\b\.?| annually| yearly)?"
        rf"(?P<named> (?:{pension})(?! ?:| ?{sign}| \d))?",
        re.IGNORECASE,
    )


def sums(pack: Pack, line: Line) -> Iterator[Figure]:
    """The sums of money in a line: numbers with a currency, or a label such as "Cash"."""
    for match in _money_pattern(pack.currency).finditer(line.text):
        sign = (match["before"] or match["after"] or "").lower()
        yearly = bool(match["pension"] or match["named"] or (match["yearly"] and sign))
        if not (sign or yearly or match["cash"]):
            continue
        scale = _SCALES.get((match["scale"] or "").lower()) or _SCALES.get(sign[:1] if "cr" in sign else "", 1)
        digits = match["whole"] if scale > 1 and match["whole"].count(".") == 1 else re.sub(r"\D", "", match["whole"])
        value = int(Decimal(digits + ("" if "." in digits else match["fraction"] or "")) * scale)
        debt = match["minus"] and not line.text[: match.start("minus")].lower().endswith(("cash", "credits"))
        labelled = bool(match["cash"] or match["pension"] or sign.startswith("credit"))
        yield Figure(-value if debt else value, line, match.span(), labelled, yearly)


def read_money(words: Vocabulary, lines: list[Line], draft: Draft) -> None:
    found = [figure for line in lines if line.label != "story" for figure in sums(words.pack, line)]
    found = [figure for figure in found if not _about_a_thing(words, figure)]
    cash = _settle("amount of cash", [figure for figure in found if not figure.yearly], draft)
    pension = _settle("pension", [figure for figure in found if figure.yearly], draft)
    draft.character.cash, draft.character.pension = cash or 0, pension or 0


def _about_a_thing(words: Vocabulary, figure: Figure) -> bool:
    """Whether this is a possession's price or age, as in "Watch (worth Cr800)" or "Rifle Cr200"."""
    before = figure.line.text[max(0, figure.span[0] - 200) : figure.span[0]]
    bracketed = before.rfind("(") > before.rfind(")")
    thing = re.split(rf"[,;:\t{TAKEN}]", before.rpartition("(")[0] if bracketed else before)[-1].strip(PUNCTUATION)
    if figure.line.label == "goods":
        return bool(thing) and (bracketed or not (figure.labelled or figure.yearly or words.goods.get(thing)))
    return bracketed and words.goods.get(thing) is not None


def read_age(words: Vocabulary, lines: list[Line], draft: Draft) -> int | None:
    found = [
        Figure(int(match[match.lastindex or 1]), line, match.span(), labelled=pattern is _AGE)
        for line in lines
        if line.label not in ("goods", "story")
        for pattern in (_AGE, _YEARS_OLD)
        for match in pattern.finditer(line.text)
    ]
    # The oldest comes first, since an account of a career gives the age at each term.
    found = sorted((figure for figure in found if not _about_a_thing(words, figure)), key=lambda age: -age.value)
    return _settle("age", found, draft)


def read_bare_age(lines: list[Line], draft: Draft) -> int | None:
    """A number that stands alone once all else is read, as in "Mara Voss, 34, Navy"."""
    for line in lines:
        for piece in line.pieces() if not (line.label or line.prose) else ():
            if match := _BARE_AGE.fullmatch(piece[0]):
                line.take(*piece.span())
                draft.warnings.append(f"The number {match[1]} is taken to be the age.")
                return int(match[1])
    return None


def _settle(what: str, found: list[Figure], draft: Draft) -> int | None:
    """Choose a labelled figure over a bare one, and either over one in a sentence. The rest stay unread."""
    if not found:
        return None
    best = min((figure.line.prose, not figure.labelled) for figure in found)
    rivals = [figure for figure in found if (figure.line.prose, not figure.labelled) == best]
    chosen = rivals[0]
    if others := [*dict.fromkeys(f"{figure.value:,}" for figure in rivals if figure.value != chosen.value)]:
        passed_over = listing(others[:5], "or")
        draft.warnings.append(f"There is more than one {what}. {chosen.value:,} is used, not {passed_over}.")
    elif chosen.line.prose:
        draft.warnings.append(f"The {what}, {chosen.value:,}, comes from a sentence. Check it.")
    for figure in found:
        if figure.value == chosen.value:
            figure.line.take(*figure.span)
    return chosen.value
