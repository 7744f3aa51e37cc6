"""Group cards into hands by how they lie."""

from collections.abc import Iterator
from itertools import chain, combinations
from typing import TypeAlias

import numpy as np

from vision.cards import thresholds
from vision.cards.corners import Corners
from vision.spots import Floats

Hand: TypeAlias = tuple[int, ...]
HAND_SIZE = 3
NEIGHBOURS, BEAM = 5, 24
HEIGHT_IN_HALF_DIAGONALS = 2.05  # measured from the middle to an index, which lies inside the corner


def group_hands(cards: list[Corners]) -> list[int]:
    """Each card's hand. Hands are numbered clockwise, from the one nearest the bottom of the picture."""
    if not cards:
        return []
    middles = np.array([card.middle for card in cards])
    distances = _distances(cards, middles)
    hands = _with_strays(_cheapest_split(distances), distances)
    places = np.array([middles[list(hand)].mean(axis=0) for hand in hands])
    x, y = (places - places.mean(axis=0)).T
    bearing = np.arctan2(-x, y)
    order = np.argsort((bearing - bearing[np.argmax(y)]) % (2 * np.pi), kind="stable")
    numbers = {index: number for number, at in enumerate(order) for index in hands[at]}
    return [numbers[index] for index in range(len(cards))]


def _cheapest_split(distances: Floats) -> list[Hand]:
    """Hands of three with the shortest links. Joining the nearest cards first would cut touching hands wrongly."""
    count = len(distances)
    order = _neighbours_together(distances)
    options = [list(_hands_with(card, distances)) for card in range(count)]
    # A beam search: for each number of cards placed, the cheapest few ways to place them.
    ways: list[dict[frozenset[int], tuple[float, list[Hand]]]] = [{} for _ in range(count + 1)]
    ways[0][frozenset()] = (0.0, [])
    for so_far in ways[:-1]:
        for placed, (cost, hands) in sorted(so_far.items(), key=lambda way: way[1][0])[:BEAM]:
            for hand, price in options[next(card for card in order if card not in placed)]:
                if placed.isdisjoint(hand):
                    now = placed.union(hand)
                    if cost + price < ways[len(now)].get(now, (np.inf,))[0]:
                        ways[len(now)][now] = (cost + price, [*hands, hand])
    return next(iter(ways[count].values()))[1]


def _neighbours_together(distances: Floats) -> list[int]:
    order = [0]
    while len(order) < len(distances):
        order.append(next(int(card) for card in np.argsort(distances[order[-1]]) if card not in order))
    return order


def _hands_with(card: int, distances: Floats) -> Iterator[tuple[Hand, float]]:
    """Each hand that this card could be in, priced by its links and by the cards that it lacks."""
    nearest = [int(other) for other in np.argsort(distances[card]) if other != card][:NEIGHBOURS]
    for others in chain.from_iterable(combinations(nearest, size) for size in range(HAND_SIZE)):
        hand = (card, *others)
        links = sorted(float(distances[pair]) for pair in combinations(hand, 2))[: len(others)]
        if all(link < thresholds.SAME_HAND for link in links):
            yield hand, sum(links) + (HAND_SIZE - len(hand)) * thresholds.MISSING_CARD


def _with_strays(hands: list[Hand], distances: Floats) -> list[Hand]:
    """A fourth card on a hand is a misdeal, and is shown with that hand."""
    joined = [list(hand) for hand in hands if len(hand) == HAND_SIZE]
    whole = list(joined)
    for hand in hands:
        if len(hand) < HAND_SIZE:
            gaps = [distances[np.ix_(hand, other)].min() for other in whole]
            if len(hand) == 1 and gaps and min(gaps) < thresholds.SAME_PILE:
                whole[int(np.argmin(gaps))].extend(hand)
            else:
                joined.append(list(hand))
    return [tuple(hand) for hand in joined]


def _distances(cards: list[Corners], middles: Floats) -> Floats:
    """Between middles, in card heights on the table: each card's own spot undoes the perspective round it."""
    to_table = np.linalg.inv(np.array([card.spot[1:] for card in cards]))
    to_index = np.einsum("ni,nij->nj", middles - np.array([card.spot[0] for card in cards]), to_table)
    heights = np.linalg.norm(to_index, axis=1) * HEIGHT_IN_HALF_DIAGONALS
    seen_from_each = np.linalg.norm((middles - middles[:, None]) @ to_table, axis=2) / heights[:, None]
    return np.asarray((seen_from_each + seen_from_each.T) / 2)
