"""Amounts as people type them: understood, or refused by name, and never misread."""

import re
import unicodedata
from fractions import Fraction

from scoring.fields import excerpt, string, whole
from scoring.limits import MOST_AMOUNT
from scoring.refusal import Refusal

_UNITS = {
    **dict.fromkeys(("k", "nghìn", "nghin", "ngàn", "ngan"), 1000),
    **dict.fromkeys(("m", "tr", "triệu", "trieu"), 1_000_000),
}
_AMOUNT = re.compile(
    rf"(?P<sign>[-+−]?) ?(?P<number>[0-9](?:[0-9., ]*[0-9])?) ?(?:(?P<unit>{'|'.join(_UNITS)})(?P<tail>[0-9]+)?)?"
    r" ?(?:đ|₫|d|đồng|dong|vnd|vnđ)?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., ])[0-9]{3}(?:\1[0-9]{3})*")
_DECIMAL = re.compile(r"[0-9]+[.,][0-9]{1,2}")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # not NFKC, which makes 10² into 102
_LONGEST = 40


def parse_amount(text: str, token_value: int | None = None, signed: bool = False) -> int:
    """The tokens meant by `10.000`, `10,000`, `10k`, `1.5k` or `2tr5`; typed in money where a token has a value."""
    shown = excerpt(string(text, "amount").strip())
    tidy = " ".join(unicodedata.normalize("NFC", text).translate(_FULL_WIDTH).lower().split())
    parts = _AMOUNT.fullmatch(tidy) if len(tidy) <= _LONGEST else None
    if parts is None or (parts["sign"] in ("-", "−") and not signed):
        raise Refusal("amount-unreadable", text=shown)
    value = _number(parts, shown) * _UNITS.get(parts["unit"], 1)
    if value.denominator != 1:
        raise Refusal("amount-not-whole", text=shown)
    tokens, left_over = divmod(int(value), token_value or 1)
    if left_over:
        raise Refusal("amount-not-multiple", text=shown, token_value=token_value)
    return whole(-tokens if parts["sign"] in ("-", "−") else tokens, "amount", -MOST_AMOUNT if signed else 0)


def _number(parts: re.Match[str], shown: str) -> Fraction:
    number, unit, tail = parts["number"], parts["unit"], parts["tail"]
    if tail:  # 2k5 is 2,500, but 2k50 is 2,050 to some and 2,500 to others
        if len(tail) > 1 or not number.isdigit():
            raise Refusal("amount-ambiguous", text=shown)
        return Fraction(f"{number}.{tail}")
    if number.isdigit():
        return Fraction(number)
    if _GROUPED.fullmatch(number):
        if unit:  # 1.500k is one and a half thousand, or fifteen hundred thousand
            raise Refusal("amount-ambiguous", text=shown)
        return Fraction(re.sub("[., ]", "", number))
    if _DECIMAL.fullmatch(number):
        value = Fraction(number.replace(",", "."))
        if not unit and value.denominator == 1:  # 10.00 is ten, or 10.000 with a nought missing
            raise Refusal("amount-ambiguous", text=shown)
        return value
    raise Refusal("amount-unreadable", text=shown)
