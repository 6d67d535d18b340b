"""Sums of money as people type them: a figure, arithmetic, dice, or a part of what the payer has."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from engine.dice import bounds
from engine.dice.notation import Expression, parse_sum
from engine.errors import Refusal
from engine.words.grammar import money, shorten
from engine.words.typed import MAX_MONEY, plain, plain_words, read_sum

_PART_OF_A_BALANCE = re.compile(r"(?P<all>all|everything)|half|(?P<percent>\d{1,9}(?:[.,]\d{1,2})?) ?%")
_PERCENT_IN = {"all": 100, "everything": 100, "half": 50}
_SIGNS = {"x": "×", "*": "×", " of ": "×", "/": "÷", "-": "−"}
_DICE = re.compile(r"\d ?[dw](?![a-z])|\b[dw][\d%]")
_FACTOR = re.compile(r"(?P<figure>\d{0,6}\.\d{1,2})|(?P<percent>\d{1,6}(?:\.\d{1,2})?) ?%")
_ROUNDING = re.compile(r"(?<=.),? ?round(?:ed|ing)? (?P<way>up|down)$")
_EACH = re.compile(r"\s*(?:(?:/ ?)?(?:each|ea\.?|apiece)|(?:per |a |/ ?)(?:ton|unit|item|piece|head))$|^@\s*")


class Amount(Struct, frozen=True):
    """A sum that has been read. Until its dice are rolled, only its extremes are known."""

    least: int
    most: int
    working: str = ""
    dice: Expression | None = None
    is_of_balance: bool = False


def split_each(text: str) -> tuple[str, bool]:
    """The sum in "400 each", and whether it is for each one."""
    words, way = _split_rounding(plain_words(text))
    rest = _EACH.sub("", words)
    if rest == words:
        return text, False
    return f"{rest} round {way}" if way else rest, True


def _split_rounding(words: str) -> tuple[str, str | None]:
    """The sum in "1000/3 round up", and which way it is rounded."""
    rounding = _ROUNDING.search(words)
    return (words[: rounding.start()], rounding["way"]) if rounding else (words, None)


def read_amount(text: str, currency: str, *, balance: int | None = None, least: int | None = 1) -> Amount:
    """`balance` is the payer's, if there is one. A sum that could come to under `least` is refused."""
    quoted = f"“{shorten(text.strip(), 40)}”"
    words, way = _split_rounding(plain_words(text))
    if part := _PART_OF_A_BALANCE.fullmatch(words):
        amount = _part_of(balance, part, way or "down", currency, quoted)
    elif _is_a_figure(words, currency):
        figure = read_sum(words if way else text, currency)
        amount = Amount(figure, figure)
    else:
        amount = _arithmetic(words, way, currency, quoted)
    if amount.most > MAX_MONEY:
        raise Refusal(f"{quoted} is too large: the limit for a sum is {money(currency, MAX_MONEY)}.")
    if least is not None and amount.least < least:
        comes_to = f"{'could come' if amount.dice else 'comes'} to {money(currency, amount.least)}"
        floor = {0: "nothing or more", 1: "more than nothing"}.get(least, f"at least {money(currency, least)} here")
        direction = " The command says which way it goes." if amount.least < 0 else ""
        raise Refusal(f"{quoted} {comes_to}, and a sum must be {floor}.{direction}")
    return amount


def _operator(currency: str) -> re.Pattern[str]:
    """An x multiplies only where a sum follows it."""
    sign = re.escape(plain_words(currency) or "$")
    return re.compile(rf"([-+*×/÷()]|x(?= ?(?:[\d($£€]|[km]?cr|d\d|{sign}))|(?<=%) of )")


def _is_a_figure(words: str, currency: str) -> bool:
    """A sign before the first digit is the figure's own, as in -Cr500 and Cr-500."""
    from_first_digit = re.sub(r"^[^\d(]*", "", words)
    return not (_operator(currency).search(from_first_digit) or _DICE.search(words))


def _part_of(balance: int | None, part: re.Match[str], way: str, currency: str, quoted: str) -> Amount:
    if balance is None:
        raise Refusal(f"{quoted} is a part of what the payer has, and this comes from outside. Give a sum instead.")
    if balance <= 0:
        raise Refusal(f"{quoted} is a part of what the payer has, and their balance is {money(currency, balance)}.")
    percent = Decimal(_PERCENT_IN.get(part[0]) or part["percent"].replace(",", "."))
    if percent > 100:
        raise Refusal(f"{quoted} is more than the payer has. Give up to 100%, or a sum.")
    exact = balance * Fraction(percent) / 100
    working = f"{'All' if part['all'] else f'{percent}%'} of {money(currency, balance)}"
    return _rounded(exact, way, working, is_of_balance=True)


def _rounded(exact: Fraction, way: str, working: str, *, is_of_balance: bool = False) -> Amount:
    whole = math.ceil(exact) if way == "up" else math.floor(exact)
    if whole != exact:
        working += f", rounded {way}"
    return Amount(whole, whole, working, is_of_balance=is_of_balance)


def _arithmetic(words: str, way: str | None, currency: str, quoted: str) -> Amount:
    """Each figure is put in plain digits, and the dice grammar reads the rest. Without dice it is rounded only once."""
    tokens = [token for token in _operator(currency).split(words) if token.strip()]
    tokens = [_SIGNS.get(token, token.strip()) for token in tokens]
    is_exact = not _DICE.search(" ".join(tokens))
    in_digits = [_in_digits(tokens, place, currency, is_exact) for place in range(len(tokens))]
    try:
        expression = parse_sum(" ".join(in_digits) + (f" round {way}" if way and not is_exact else ""))
    except Refusal as refusal:
        raise Refusal(f"{quoted} is not a sum of money. {refusal}") from None
    if expression.count:
        return Amount(*bounds.extremes(expression.terms), dice=expression)
    shown = [
        f"{int(digits):,}" if digits.isdecimal() else token for token, digits in zip(tokens, in_digits, strict=True)
    ]
    working = " ".join(shown).replace("( ", "(").replace(" )", ")")
    exact = bounds.unrounded(expression.terms)
    if way:
        return _rounded(exact, way, working)
    if exact != int(exact):
        raise Refusal(
            f"{quoted} comes to about {float(exact):,.2f}, which is not a whole sum. "
            f"Give the sum that you mean, such as {round(exact)}, or add “round up” or “round down”."
        )
    return Amount(int(exact), int(exact), working)


def _in_digits(tokens: list[str], place: int, currency: str, is_exact: bool) -> str:
    """What is no figure is left for the grammar to read or refuse."""
    token = tokens[place]
    neighbours = {*tokens[max(0, place - 1) : place], *tokens[place + 1 : place + 2]}
    factor = _FACTOR.fullmatch(token)
    if factor and is_exact and (factor["figure"] or neighbours == {"×"}):
        ratio = Fraction(factor["figure"]) if factor["figure"] else Fraction(factor["percent"]) / 100
        return f"({ratio.numerator}/{ratio.denominator})"
    try:
        return str(read_sum(token, currency))
    except Refusal:
        return token.removeprefix(plain(currency).casefold())
