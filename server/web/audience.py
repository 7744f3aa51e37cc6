"""A night as the room sees it, on the table screen and on phones: no pictures, and no result before it is confirmed."""

import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from flask_babel import gettext

from scoring.night import Night
from server.services import Services
from server.web.context import services
from server.web.i18n import language
from server.web.words.names import list_of
from server.web.words.reasons import outcome_words

Json = dict[str, Any]

_OF_THE_NIGHT = ("name", "ended", "rules", "token_value", "players", "played", "pot", "chips", "last_bets")
_OF_THE_ROUND = ("id", "number", "game", "dealer", "closed", "bets", "stake", "bettors", "seated")
_building = threading.Lock()


def tonight() -> Night | None:
    """The newest night. Once that has ended it stays, for its podium, until an older one is played on."""
    nights = services().ledger.nights()
    if not nights:
        return None
    newest = nights[0]
    resumed = (other for other in nights if newest.night.ended and not other.night.ended)
    return next((other for other in resumed if other.updated > newest.updated), newest).night


def room_view(night_id: str) -> Json:
    """Every screen wakes at each bet, so the view is built once for them all. Callers must not change it."""
    with _building:
        return _room_view(services(), night_id, language(), services().changes.version(night_id))


@lru_cache(maxsize=8)
def _room_view(parts: Services, night_id: str, _language: str, _version: int) -> Json:
    table = parts.table.snapshot(night_id)
    names = {player["id"]: player["name"] for player in table["players"]}
    return {
        **{key: table[key] for key in _OF_THE_NIGHT},
        "round": {key: table["round"][key] for key in _OF_THE_ROUND},
        "last": table["last"] and _reveal(table["last"], names, table["token_value"]),
    }


def hand_over(dice: Sequence[str], bets: Mapping[str, Mapping[str, int]]) -> list[Json]:
    """What the bank does at each face with tokens on it, in the order it is done: all the taking, then the paying."""
    steps = []
    for face in dict.fromkeys(face for wager in bets.values() for face in wager):
        count = dice.count(face)
        amounts = {player: wager[face] * (count or 1) for player, wager in bets.items() if wager.get(face)}
        if amounts:
            steps.append({"face": face, "count": count, "total": sum(amounts.values()), "players": amounts})
    return sorted(steps, key=lambda step: (step["count"], step["face"]))


def _reveal(last: Json, names: Mapping[str, str], token_value: int | None) -> Json:
    outcome = last["outcome"]
    words = outcome_words(outcome, token_value)
    best_hands_first = [player for group in outcome["ranking"] for player in group]
    took_part = dict.fromkeys([*best_hands_first, *outcome["net"]])
    results = [
        {
            "player": player,
            "net": outcome["net"].get(player, 0),
            "why": words["reasons"].get(player, []),
            "cards": (last["hands"] or {}).get(player),
            "score": words["hands"].get(player),
        }
        for player in took_part
    ]
    headline = _headline(last, words["summary"], names)
    return {
        **{key: last[key] for key in ("id", "number", "game", "dealer", "dice")},
        "headline": headline,
        "detail": words["summary"] if words["summary"] != headline else None,
        "results": sorted(results, key=lambda result: -result["net"]),
        "hand_over": hand_over(last["dice"], last["bets"]) if last["dice"] else [],
    }


def _headline(last: Json, summary: str, names: Mapping[str, str]) -> str:
    """What the dealer would call out."""
    outcome = last["outcome"]
    winners = list_of([names[player] for player in outcome["winners"] or outcome["playoff"]])
    if last["game"] != "cao-rua":
        return summary
    if outcome["playoff"]:
        return str(gettext("%(names)s tie, and play again", names=winners))
    if len(outcome["winners"]) > 1:
        return str(gettext("%(names)s share the win", names=winners))
    return str(gettext("%(name)s wins", name=winners))
