"""Values to JSON and back, for storing and exporting."""

import json
import re
from collections.abc import Hashable
from functools import cache
from typing import Any, TypeVar, cast, get_args

from pydantic import TypeAdapter, ValidationError

from ledger.failures import UnreadableError
from scoring.actions import Action, ChangeRules, Correct, Play
from scoring.fields import excerpt, expect_fields, mapping, string
from scoring.refusal import Refusal
from scoring.round_json import round_from_json, round_to_json
from scoring.settings import Settings

_Value = TypeVar("_Value")
KINDS: dict[type[Action], str] = {
    action: re.sub("(?<=.)(?=[A-Z])", "-", action.__name__).lower() for action in get_args(Action)
}
_ACTIONS = {kind: action for action, kind in KINDS.items()}
_cached_adapter = cache(TypeAdapter[Any])


def _adapter(shape: type[_Value]) -> TypeAdapter[_Value]:
    return _cached_adapter(cast(Hashable, shape))


def dumps(plain: object) -> str:
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":"))


def encode(shape: type[_Value], value: _Value) -> str:
    return _adapter(shape).dump_json(value).decode()


def plain(shape: type[_Value], value: _Value) -> Any:
    """The value as dicts, lists and scalars."""
    return _adapter(shape).dump_python(value, mode="json")


def decode(shape: type[_Value], stored: str) -> _Value:
    try:
        return _adapter(shape).validate_json(stored, strict=True)
    except (ValidationError, Refusal) as error:
        raise UnreadableError(f"unreadable {shape.__name__}") from error


def decode_action(stored: str) -> Action:
    try:
        return action_from_json(decode(dict[str, Any], stored))
    except Refusal as refusal:
        raise UnreadableError(f"unreadable entry: {refusal.code}") from refusal


def action_to_json(action: Action) -> dict[str, Any]:
    fields: dict[str, Any]
    match action:
        case Play(played):
            fields = {"round": round_to_json(played)}
        case Correct(round_id, played, reason):
            fields = {"round_id": round_id, "round": round_to_json(played), "reason": reason}
        case _:
            fields = plain(type(action), action)
    return {"kind": KINDS[type(action)], **fields}


def action_from_json(given: object) -> Action:
    """Read `{"kind": "borrow", "player": ..., "amount": ...}` or any other action, strictly."""
    fields = dict(mapping(given, "action"))
    kind = excerpt(fields.pop("kind", ""))
    if kind not in _ACTIONS:
        raise Refusal("unknown-action", kind=kind)
    shape = _ACTIONS[kind]
    expect_fields(fields, (), optional=shape.__match_args__)
    if shape is Play:
        return Play(round_from_json(fields.get("round")))
    if shape is Correct:
        round_id, reason = string(fields.get("round_id"), "round_id"), string(fields.get("reason", ""), "reason")
        return Correct(round_id, round_from_json(fields.get("round")), reason)
    if shape is ChangeRules:
        return ChangeRules(Settings().changed(fields.get("settings")))
    try:
        return _adapter(shape).validate_json(json.dumps(fields), strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        field = excerpt(fault["loc"][0]) if fault["loc"] else kind
        if fault["type"] == "missing":
            raise Refusal("missing-field", field=field) from None
        if fault["type"] == "int_type":
            raise Refusal("not-whole-number", field=field, value=excerpt(fault["input"])) from None
        raise Refusal("unreadable-field", field=field) from None
