"""A round's one JSON form: what programs send, what the pages send, and what the ledger stores."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from scoring.cards import Card
from scoring.faces import Face
from scoring.fields import array, boolean, excerpt, expect_fields, mapping, string, whole
from scoring.limits import MOST_AMOUNT
from scoring.names import clean_note
from scoring.refusal import Refusal
from scoring.rounds import BankRound, DiceRound, FreeRound, Game, Hand, Playoff, PotRound, Result, Round

FOLDED = "folded"
_Value = TypeVar("_Value")
_Body = Mapping[str, Any]


def round_from_json(given: object) -> Round:
    """Read a round strictly. Whether it may be played is for `score` to say. Its `id` is the ledger's business."""
    body = {name: value for name, value in mapping(given, "round").items() if name != "id" and value is not None}
    expect_fields(body, ("game", "dealer"), optional=body)
    game, dealer = body.pop("game"), string(body.pop("dealer"), "dealer")
    if "hands" in body and body.keys() & {"players", "winners", "results"}:
        raise Refusal("cards-and-call")
    match game:
        case Game.BAU_CUA:
            return _dice_round(dealer, body)
        case Game.CAO_RUA:
            return _playoff(dealer, body) if "playoff_of" in body else _pot_round(dealer, body)
        case Game.CAO_CAI:
            return _bank_round(dealer, body)
        case Game.FREE:
            return _free_round(dealer, body)
    raise Refusal("unknown-game", game=excerpt(game))


def _dice_round(dealer: str, body: _Body) -> DiceRound:
    expect_fields(body, ["dice"], ["bets"])
    dice = tuple(Face.parse(excerpt(face)) for face in array(body["dice"], "dice"))
    return DiceRound(dealer, dice, _by_player(body, "bets", _face_bets))


def _pot_round(dealer: str, body: _Body) -> PotRound:
    expect_fields(body, ["players", "winners"] if "winners" in body else ["hands"], ["stake"])
    stake = whole(body.get("stake", 0), "stake")
    return PotRound(dealer, stake, _hands(body), _players(body, "players"), _players(body, "winners"))


def _playoff(dealer: str, body: _Body) -> Playoff:
    if "stake" in body:
        raise Refusal("playoff-has-stake")
    expect_fields(body, ["playoff_of", "winners" if "winners" in body else "hands"], ["split"])
    tie, split = string(body["playoff_of"], "playoff_of"), boolean(body.get("split", False), "split")
    return Playoff(dealer, tie, _hands(body), _players(body, "winners"), split)


def _bank_round(dealer: str, body: _Body) -> BankRound:
    expect_fields(body, ["results" if "results" in body else "hands"], ["bets"])
    bets = _by_player(body, "bets", lambda amount: whole(amount, "bet"))
    return BankRound(dealer, bets, _hands(body), _by_player(body, "results", _result))


def _free_round(dealer: str, body: _Body) -> FreeRound:
    expect_fields(body, ["changes"], ["note"])
    changes = _by_player(body, "changes", lambda change: whole(change, "change", -MOST_AMOUNT))
    return FreeRound(dealer, changes, clean_note(body.get("note", ""), "note"))


def _by_player(body: _Body, field: str, read: Callable[[object], _Value]) -> dict[str, _Value]:
    return {string(player, field): read(value) for player, value in mapping(body.get(field, {}), field).items()}


def _players(body: _Body, field: str) -> tuple[str, ...]:
    return tuple(string(player, field) for player in array(body.get(field, []), field))


def _face_bets(given: object) -> dict[Face, int]:
    return {Face.parse(excerpt(face)): whole(amount, "bet") for face, amount in mapping(given, "bets").items()}


def _hands(body: _Body) -> dict[str, Hand] | None:
    return _by_player(body, "hands", _hand) if "hands" in body else None


def _hand(given: object) -> Hand:
    return None if given == FOLDED else tuple(Card.parse(excerpt(card)) for card in array(given, "hand"))


def _result(given: object) -> Result:
    try:
        return Result(excerpt(given))
    except ValueError:
        raise Refusal("unknown-result", result=excerpt(given)) from None


def round_to_json(played: Round) -> dict[str, Any]:
    body: dict[str, Any] = {"game": str(played.game), "dealer": played.dealer}
    match played:
        case DiceRound():
            bets = {player: {str(face): bet for face, bet in faces.items()} for player, faces in played.bets.items()}
            return body | {"dice": [str(face) for face in played.dice], "bets": bets}
        case FreeRound():
            return body | {"changes": dict(played.changes), "note": played.note}
        case PotRound():
            body["stake"] = played.stake
            called: dict[str, Any] = {"players": list(played.players), "winners": list(played.winners)}
        case Playoff():
            body |= {"playoff_of": played.playoff_of} | ({"split": True} if played.split else {})
            called = {"winners": list(played.winners)}
        case BankRound():
            body["bets"] = dict(played.bets)
            called = {"results": {player: str(result) for player, result in played.results.items()}}
    if played.hands is None:
        return body | called
    hands = {player: FOLDED if hand is None else list(map(str, hand)) for player, hand in played.hands.items()}
    return body | {"hands": hands}
