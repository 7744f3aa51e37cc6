"""Find the top face of each die."""

import numpy as np
from numpy.typing import NDArray

from vision.dice import thresholds
from vision.finding import Look, best_of, distinct, find, look, look_again
from vision.spots import DIE_LENS, Pyramid, sizes


def find_top_faces(pyramid: Pyramid) -> Look:
    """Those that may be dice, the clearest first."""
    levels = [at for at, level in enumerate(pyramid.levels) if at and level.size // 3 <= thresholds.MOST_PIXELS]
    spots, heat = find("dice-finder", pyramid, levels, thresholds.HEAT_FLOOR)
    spots = spots[distinct(spots, heat, thresholds.SAME_DIE / 2, thresholds.MOST_CANDIDATES)]
    first = best_of(look("dice-checker", pyramid, spots, DIE_LENS), thresholds.WORTH_A_SECOND_LOOK, thresholds.SAME_DIE)
    second = look_again("dice-checker", pyramid, first, DIE_LENS)
    return _of_one_size(best_of(second, thresholds.A_DIE - thresholds.KNOWN_PICTURE, thresholds.SAME_DIE))


def cocked(dice: Look) -> NDArray[np.bool_]:
    """Dice that lie flat all stand the same way up; one that leans on something agrees with none of the others."""
    if len(dice) < 2:
        return np.zeros(len(dice), bool)
    edges = np.linalg.norm(dice.spots[:, 1:], ord=2, axis=(1, 2))
    across_view = (dice.spots[:, 0] - dice.anchors) / edges[:, None]
    towards_eye = np.abs(np.linalg.det(dice.spots[:, 1:])) / edges**2
    up = np.column_stack([across_view, towards_eye])
    up /= np.linalg.norm(up, axis=1, keepdims=True)
    return np.asarray(np.sort(up @ up.T, axis=1)[:, -2] < np.cos(thresholds.COCKED))


def _of_one_size(dice: Look) -> Look:
    """A mat's square or a mark on a face is not the size of the dice round it."""
    if not len(dice):
        return dice
    size = np.log(sizes(dice.spots))
    alike = np.abs(size[:, None] - size) < np.log(thresholds.ODD_SIZE)
    return dice[alike[np.argmax(alike @ np.logaddexp(0, dice.real))]]
