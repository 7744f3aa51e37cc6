"""Group cards into hands by how they lie."""

import numpy as np

from vision.cards import thresholds
from vision.cards.corners import Corners
from vision.spots import Floats

HAND_SIZE = 3
HEIGHT_IN_HALF_DIAGONALS = 2.05  # measured from the middle to an index, which lies inside the corner


def group_hands(cards: list[Corners]) -> list[int]:
    """Each card's hand. Hands are numbered clockwise, from the one nearest the bottom of the picture."""
    if not cards:
        return []
    middles = np.array([card.middle for card in cards])
    distances = _distances(cards, middles)
    groups = {index: [index] for index in range(len(cards))}
    pairs = np.argwhere(np.triu(distances < thresholds.SAME_HAND, 1)).tolist()
    pairs.sort(key=lambda pair: distances[pair[0], pair[1]])
    for leftovers in (False, True):
        for first, second in pairs:
            one, other = groups[first], groups[second]
            # A fourth card on a hand is a misdeal, and is shown with that hand.
            strays = leftovers and min(len(one), len(other)) == 1 and distances[first, second] < thresholds.SAME_PILE
            if one is not other and (len(one) + len(other) <= HAND_SIZE or strays):
                joined = sorted(one + other)
                groups |= dict.fromkeys(joined, joined)
    hands = [group for index, group in groups.items() if group[0] == index]
    places = np.array([middles[hand].mean(axis=0) for hand in hands])
    x, y = (places - places.mean(axis=0)).T
    bearing = np.arctan2(-x, y)
    order = np.argsort((bearing - bearing[np.argmax(y)]) % (2 * np.pi), kind="stable")
    numbers = {index: number for number, at in enumerate(order) for index in hands[at]}
    return [numbers[index] for index in range(len(cards))]


def _distances(cards: list[Corners], middles: Floats) -> Floats:
    """Between middles, in card heights on the table: each card's own spot undoes the perspective round it."""
    to_table = np.linalg.inv(np.array([card.spot[1:] for card in cards]))
    to_index = np.einsum("ni,nij->nj", middles - np.array([card.spot[0] for card in cards]), to_table)
    heights = np.linalg.norm(to_index, axis=1) * HEIGHT_IN_HALF_DIAGONALS
    seen_from_each = np.linalg.norm((middles - middles[:, None]) @ to_table, axis=2) / heights[:, None]
    return np.asarray((seen_from_each + seen_from_each.T) / 2)
