"""Codes put into words: in the request's language, or in English outside a request.

Each module here may have a `REFUSALS` table from a code to its sentence, or to a function of the refusal's values.
"""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache

from flask_babel import gettext

from scoring.cards import Card
from scoring.faces import Face
from scoring.refusal import Refusal
from server.web.words.amounts import amount
from server.web.words.names import card_sign, face_name, list_of

Wording = str | Callable[..., str]

_COUNTED_IN_TOKENS = frozenset({"amount", "balance", "smallest", "largest", "owed", "total"})


def refusal_text(refusal: Refusal) -> str:
    wording = refusal_wordings()[refusal.code]
    if callable(wording):
        return wording(**refusal.values)
    return str(gettext(wording, **_worded(refusal.values)))


@cache
def refusal_wordings() -> dict[str, Wording]:
    areas = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {code: wording for area in areas for code, wording in getattr(area, "REFUSALS", {}).items()}


def _worded(values: Mapping[str, object]) -> dict[str, str]:
    worth = values.get("token_value")
    token_value = worth if isinstance(worth, int) else None
    return {name: _word(value, token_value if name in _COUNTED_IN_TOKENS else None) for name, value in values.items()}


def _word(value: object, token_value: int | None) -> str:
    match value:
        case Card():
            return card_sign(value)
        case Face():
            return face_name(value)
        case int():
            return amount(value, token_value)
        case tuple() | list():
            return list_of([_word(item, token_value) for item in value])
        case _:
            return str(value)
