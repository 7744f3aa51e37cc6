"""A night's table as every screen sees it. Reasons and problems are still codes."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from ledger.records import RoundRecord
from scoring.night import Night
from scoring.round_json import round_to_json
from server.table.bets import chips
from server.table.draft import Mat, Piece
from server.table.turn import Turn


def snapshot(night: Night, mat: Mat, last: RoundRecord | None, pictures: Collection[str]) -> dict[str, Any]:
    turns = [Turn(night, mat, draft) for draft in mat.drafts]
    drafts = [_draft(turn, pictures) for turn in turns]
    places = {standing.player.id: standing.place for standing in night.standings}
    return night.as_json() | {
        "players": [asdict(player) | {"place": places[player.id]} for player in night.players],
        "faces": list(map(str, night.settings.faces)),
        "kit": night.kit,
        "settle_later": night.settle_later,
        "chips": chips(night.settings, night.tokens, night.token_value),
        "keep_bets": mat.keep_bets,
        "last_bets": turns[-1].playable(mat.last_bets),
        "places_known": bool(mat.places),
        "anticlockwise": mat.anticlockwise,
        "round": drafts[-1],
        "waiting": drafts[:-1],
        "last": last and _booked(last),
    }


def _booked(record: RoundRecord) -> dict[str, Any]:
    blank: dict[str, Any] = {"dice": None, "hands": None, "bets": {}, "stake": 0}
    facts = {"id": record.id, "number": record.number, "outcome": record.outcome.as_json()}
    return blank | round_to_json(record.round) | facts


def _draft(turn: Turn, pictures: Collection[str]) -> dict[str, Any]:
    draft, preview, seating = turn.draft, turn.preview(), turn.seating
    holders = seating.holders()
    problem = preview.problem
    return {
        "id": draft.id,
        "number": turn.night.next_number + turn.position,
        "game": str(turn.game),
        "playoff": turn.pot is not None,
        "dealer": turn.dealer,
        "closed": draft.closed or turn.night.ended,
        "bets": turn.bets,
        "can_undo": bool(draft.earlier_bets),
        "stake": 0 if turn.pot else draft.stake,
        "bettors": turn.bettors,
        "seated": turn.seated,
        "has_result": draft.has_result,
        "dice": [{"face": die.value, **_piece(die, pictures)} for die in draft.dice],
        "hands": [
            {
                "id": hand.id,
                "player": holders.get(hand.id),
                "cards": [{"card": card.value, **_piece(card, pictures)} for card in hand.cards],
            }
            for hand in draft.hands
        ],
        "seats_guessed": seating.is_a_guess,
        "in_seat_order": draft.anchor is not None,
        "folded": draft.folded,
        "winners": draft.winners,
        "results": draft.results,
        "pictures": [{"id": picture, "size": size} for picture, size in draft.pictures.items() if picture in pictures],
        "hints": draft.hints,
        "outcome": preview.outcome and preview.outcome.as_json(),
        "problem": problem and {"code": problem.code, "values": problem.values},
        "seal": preview.seal,
    }


def _piece(piece: Piece, pictures: Collection[str]) -> dict[str, Any]:
    seen = piece.seen
    return {
        "sure": piece.sure,
        "chosen": piece.chosen,
        "guess": bool(seen and seen.guess),
        "alternatives": seen.alternatives if seen else [],
        "seen": seen.model_dump(include={"picture", "index", "box"}) if seen and seen.picture in pictures else None,
    }
