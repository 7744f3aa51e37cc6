"""Amounts as people write and type them. Where a token has a value, they are in that money."""

import re
import unicodedata
from fractions import Fraction

from babel.numbers import format_decimal
from flask_babel import get_locale

from scoring.refusal import Refusal
from server.web.words.marks import N_

LONGEST_TYPED = 30

REFUSALS = {
    "amount-missing": N_("Type an amount."),
    "amount-unclear": N_("“%(text)s” is not a clear amount. Type it like 5, 10000 or 10k."),
    "amount-negative": N_("“%(text)s” is below zero. Type an amount without a minus sign."),
    "amount-not-multiple": N_("“%(text)s” is not a multiple of %(value)s, the value of one token."),
}

_UNITS = dict.fromkeys(("k", "nghìn", "nghin", "ngàn", "ngan"), 1000) | dict.fromkeys(("tr", "triệu", "trieu"), 10**6)
_UNIT = "|".join(_UNITS)
_TYPED = re.compile(r"(?P<sign>[-+−–]?) ?(?P<number>.*?) ?(?:đ|₫|đồng|vnđ|vnd|xu)?")
_PLAIN = re.compile(r"[0-9]+|[1-9][0-9]{0,2}([., ])[0-9]{3}(?:\1[0-9]{3})*")
# Three digits after the mark are left out on purpose: "1.500k" is 1,500 to some and 1,500,000 to others.
_WITH_UNIT = re.compile(rf"(?P<whole>[0-9]+)(?:[.,](?P<part>[0-9]{{1,2}}))? ?(?P<unit>{_UNIT})")
_UNIT_AS_POINT = re.compile(rf"(?P<whole>[0-9]+)(?P<unit>{_UNIT})(?P<part>[0-9])")  # 1k5 is 1,500


def amount(tokens: int, token_value: int | None = None) -> str:
    return format_decimal(tokens * (token_value or 1), locale=get_locale() or "en").replace("-", "−")


def signed(tokens: int, token_value: int | None = None) -> str:
    return ("+" if tokens > 0 else "") + amount(tokens, token_value)


def parse_amount(text: str, token_value: int | None = None, *, signed: bool = False) -> int:
    """The tokens that `text` stands for. What could be read in two ways is refused."""
    shown = " ".join(text.split())
    if not shown:
        raise Refusal("amount-missing")
    typed = _TYPED.fullmatch(_folded(shown)) if len(shown) <= LONGEST_TYPED else None
    number = _number(typed["number"]) if typed else None
    if typed is None or number is None:
        raise Refusal("amount-unclear", text=shown[:LONGEST_TYPED])
    if typed["sign"] not in ("", "+"):
        if not signed:
            raise Refusal("amount-negative", text=shown)
        number = -number
    worth = 1 if typed.string.endswith("xu") else token_value or 1  # "5 xu" counts tokens, whatever they are worth
    if number % worth:
        raise Refusal("amount-not-multiple", text=shown, value=worth)
    return number // worth


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower()


def _number(text: str) -> int | None:
    if _PLAIN.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if match := _WITH_UNIT.fullmatch(text) or _UNIT_AS_POINT.fullmatch(text):
        return int(Fraction(f"{match['whole']}.{match['part'] or 0}") * _UNITS[match["unit"]])
    return None
