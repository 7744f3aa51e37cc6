"""Whose hand is whose: from the places remembered for a fixed camera, or from the order round the table."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import dist
from typing import TypeAlias, TypeVar

Point: TypeAlias = tuple[float, float]  # in widths of the picture, so that a distance is the same in any direction

# A hand farther than this from every free place is left for the seat order to decide.
REACH = 0.18

_Hand = TypeVar("_Hand")
_Item = TypeVar("_Item")


def by_place(hands: Mapping[_Hand, Point], places: Mapping[str, Point]) -> dict[_Hand, str]:
    """Give each hand the player whose place it lies at, and no player two hands."""

    def cost(hand: _Hand, player: str) -> float:
        return dist(hands[hand], places[player]) ** 2

    seats: dict[_Hand, str] = {}
    for hand, player in sorted(product(hands, places), key=lambda pair: cost(*pair)):
        if hand not in seats and player not in seats.values() and cost(hand, player) <= REACH**2:
            seats[hand] = player

    # Nearest first goes wrong when two neighbours both put their cards down to one side.
    improved = True
    while improved:
        improved = False
        for one, other in combinations(seats, 2):
            if cost(one, seats[other]) + cost(other, seats[one]) < cost(one, seats[one]) + cost(other, seats[other]):
                seats[one], seats[other] = seats[other], seats[one]
                improved = True
    return seats


def round_the_table(ring: Sequence[_Item], first: _Item | None, *, backwards: bool = False) -> list[_Item]:
    """The ring of hands or seats as met going round from `first`, or from its start if that is not in it."""
    start = ring.index(first) if first is not None and first in ring else 0
    step = -1 if backwards else 1
    return [ring[(start + step * offset) % len(ring)] for offset in range(len(ring))]
