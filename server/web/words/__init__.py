"""Codes put into words: in the request's language, or in English outside a request.

Each module here may have a `REFUSALS` table from a code to its sentence, or to a function of the refusal's values.
"""

import contextlib
import importlib
import pkgutil
from collections.abc import Callable
from functools import cache

from flask import current_app, has_request_context, request
from flask_babel import gettext

from scoring.refusal import Refusal
from server.web.words.values import IN_TOKENS, worded

Wording = str | Callable[..., str]


def refusal_text(refusal: Refusal) -> str:
    wording = refusal_wordings()[refusal.code]
    if callable(wording):
        return wording(**refusal.values)
    token_value = _token_value() if IN_TOKENS & refusal.values.keys() else None
    return str(gettext(wording, **worded(refusal.values, token_value)))


@cache
def refusal_wordings() -> dict[str, Wording]:
    areas = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {code: wording for area in areas for code, wording in getattr(area, "REFUSALS", {}).items()}


def _token_value() -> int | None:
    """That of the night which the request is about. Programs send tokens, so /api/ is answered in tokens."""
    if (
        has_request_context()
        and not request.path.startswith("/api/")
        and "night_id" in (named := request.view_args or {})
    ):
        with contextlib.suppress(Refusal):
            value: int | None = current_app.extensions["services"].ledger.night(named["night_id"]).token_value
            return value
    return None
