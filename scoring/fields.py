"""Strict readers for values that come from outside: a bool or a float is no amount, and nothing is coerced."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from scoring.limits import MOST_AMOUNT
from scoring.refusal import Refusal

_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")  # JSON can spell one; UTF-8 cannot


def excerpt(value: object) -> str:
    """Enough of an unwanted value to recognise it in a message."""
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else "[…]"
    return str(value)[:40].encode(errors="replace").decode()


def whole(value: object, field: str, lowest: int = 0, highest: int = MOST_AMOUNT) -> int:
    if type(value) is not int:
        raise Refusal("not-whole-number", field=field, value=excerpt(value))
    if not lowest <= value <= highest:
        raise Refusal("number-out-of-range", field=field, lowest=lowest, highest=highest)
    return value


def string(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise Refusal("wrong-type", field=field, expected="text")
    if _HALF_A_CHARACTER.search(value):
        raise Refusal("bad-characters", field=field)
    return value


def boolean(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise Refusal("wrong-type", field=field, expected="boolean")
    return value


def array(value: object, field: str) -> list[Any]:
    if not isinstance(value, list):
        raise Refusal("wrong-type", field=field, expected="list")
    return value


def mapping(value: object, field: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise Refusal("wrong-type", field=field, expected="object")
    return value


def expect_fields(given: Mapping[str, Any], required: Collection[str], optional: Collection[str] = ()) -> None:
    for field in required:
        if field not in given:
            raise Refusal("missing-field", field=field)
    for field in given:
        if field not in required and field not in optional:
            raise Refusal("unknown-field", field=excerpt(field))
