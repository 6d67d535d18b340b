"""Text as people type and paste it: its dashes and odd spaces, and sums of money."""

import re
import unicodedata
from decimal import Decimal

from engine.errors import Refusal
from engine.words.grammar import DASHES, shorten
from engine.words.matching import NAME_LIMIT

LABEL_LIMIT = 200
MAX_MONEY = 10**12

_TO_HYPHEN = str.maketrans(dict.fromkeys(DASHES, "-"))
_SUM = re.compile(
    r"""(?P<sign>[-+]?) (?P<before> (?: [^\d.,+-] | (?u: (?<=\w) (?:\.|-(?=[^\W\d])) ) )* ) (?P<late_sign>[-+]?) \s*
    (?: (?P<grouped>[1-9]\d{0,2} (?P<mark>[,.' _’]) \d{3} (?:(?P=mark)\d{3})*) | (?P<whole>\d*) )
    (?: [.,] (?P<fraction>\d+) )? (?P<after>\D*?) \.?""",
    re.VERBOSE | re.ASCII,
)
_CURRENCIES = ("", "cr", "cred", "creds", "credit", "credits", "$", "£", "€", "dollar", "dollars", "usd")
_SCALES = {"": 1, "k": 10**3, "kilo": 10**3, "thousand": 10**3, "m": 10**6, "mega": 10**6, "million": 10**6}


def plain(text: str) -> str:
    """The text with ordinary letters, digits, spaces and hyphens in place of their lookalikes."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_TO_HYPHEN)


def plain_words(text: str) -> str:
    """The same in lower case, with one space between words."""
    return " ".join(plain(text).casefold().split())


def tidy(text: str, what: str = "name", limit: int = NAME_LIMIT) -> str:
    """A user's text as one printable line, refused if empty or too long."""
    # The zero-width joiners are part of emoji and of several scripts.
    line = "".join(c for c in " ".join(text.split()) if c.isprintable() or c in "\u200c\u200d").strip()
    if not line:
        raise Refusal(f"The {what} is empty. Type some text for it.")
    if len(line) > limit:
        raise Refusal(f"The {what} has {len(line)} characters and the limit is {limit}. Shorten it.")
    return line


def tidy_label(text: str | None, what: str) -> str | None:
    """A label, note or reason, which may be left out."""
    return None if text is None else tidy(text, what, LABEL_LIMIT)


def read_sum(text: str, currency: str = "") -> int:
    """A sum such as 500, -Cr1,200, 10k, MCr1.5 or $40. `currency` is a sign to accept besides the usual ones."""
    quoted = f"“{shorten(text.strip(), 40)}”"
    written = _SUM.fullmatch(plain_words(text[:200]))
    scale = written and _scale(written["before"], written["after"], currency)
    if not (written and scale and (written["grouped"] or written["whole"] or written["fraction"])):
        raise Refusal(f"{quoted} is not a sum of money. Write it like 500, {currency}1,200 or 10k.")
    signs = written["sign"] + written["late_sign"]
    amount = _figure(written, scale) * scale
    if len(signs) > 1 or amount != int(amount):
        raise Refusal(f"{quoted} is not a whole sum. Write it like 500, {currency}1,200 or 1.5k.")
    if amount > MAX_MONEY:
        raise Refusal(f"{quoted} is too large: the limit for a sum is {currency}{MAX_MONEY:,}.")
    return -int(amount) if signs == "-" else int(amount)


def _scale(before: str, after: str, currency: str) -> int | None:
    """What the words around a figure multiply it by, or None if they are not about money."""
    units = {prefix + unit: scale for prefix, scale in _SCALES.items() for unit in _CURRENCIES}
    units |= {prefix + _unit(currency): scale for prefix, scale in _SCALES.items()}
    # Where the currency is K, "10 K" is ten of it, and "10k" is still ten thousand.
    first, second = units.get(_unit(before)), _SCALES.get(after) or units.get(_unit(after))
    return first * second if first and second and 1 in (first, second) else None


def _unit(words: str) -> str:
    return plain_words(words).replace(" ", "").removesuffix(".")


def _figure(written: re.Match[str], scale: int) -> Decimal:
    grouped, fraction = written["grouped"], written["fraction"] or "0"
    if not grouped:
        return Decimal(f"{written['whole'] or 0}.{fraction}")
    # "Cr12.500" has no use for a fraction, so its point groups thousands. In "MCr1.500" it is a decimal point.
    if scale > 1 and grouped.count(".") == 1 and not written["fraction"]:
        return Decimal(grouped)
    return Decimal(f"{grouped.replace(written['mark'], '')}.{fraction}")
