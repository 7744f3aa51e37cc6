"""Search a picture for top faces: small copies first, and larger ones only where that left a doubt."""

import numpy as np
from numpy.typing import NDArray

from vision.dice import thresholds
from vision.dice.thresholds import SEARCH
from vision.finding import SECOND_LOOK_SHARE, Look, Search, distinct
from vision.spots import Floats, Pyramid, sizes

Candidates = tuple[Floats, Floats]  # spots, and the finder's log odds of each
Chosen = NDArray[np.bool_]


def find_top_faces(pyramid: Pyramid, edge: float | None = None, *, live: bool = False, largest: float = np.inf) -> Look:
    """Whatever may be a die, the clearest first. With `edge`, only dice of about that many pixels are sought."""
    levels = _first_levels(pyramid, edge)
    spots, heat = SEARCH.find(pyramid, levels)
    glimpsed = spots[sizes(spots) < largest], heat[sizes(spots) < largest]
    seen = _with(pyramid, SEARCH.look(pyramid, glimpsed[0][:0]), glimpsed)
    for level in reversed(range(levels[0])):
        alike = of_one_size(seen)
        clear = alike.real > thresholds.SURELY_A_DIE
        size = float(np.median(sizes(alike.spots[clear]))) if clear.sum() > 1 else edge
        whole_roll, searched = clear.sum() >= thresholds.A_ROLL, 2 ** (level + 1)
        if size and size / searched > (thresholds.EASY_EDGE if whole_roll else thresholds.BEST_EDGE):
            break
        if whole_roll:
            doubtful = alike.spots[~clear & (alike.real > thresholds.DIE_LIKE), 0]
            if not len(doubtful):
                break
            glimpsed = _round(pyramid, level, doubtful)
        elif is_searched_whole(pyramid, level, live=live):
            glimpsed = SEARCH.find(pyramid, [level])
        else:
            # Dice lie together, so the rest are sought round those found, then round anything small.
            spots = glimpsed[0][np.argsort(-glimpsed[1])]
            small = spots[sizes(spots) / searched <= thresholds.BEST_EDGE]
            glimpsed = _round(pyramid, level, np.concatenate([alike.spots[clear, 0], small[:, 0]]))
        seen = _with(pyramid, seen, glimpsed)
    return seen


def examine(search: Search, pyramid: Pyramid, spots: Floats, heat: Floats) -> Look:
    """Look at each candidate and, unless that settles it, again as the first look straightened it."""
    chosen = distinct(spots, heat, search.same_spot / 2, search.most_candidates)
    first, heat = search.look(pyramid, spots[chosen]), heat[chosen]
    chosen = search.best(first, search.second_look_floor)
    first, heat = first[chosen], heat[chosen]
    plain = first.real + heat > thresholds.PLAINLY_A_DIE
    second = search.look(pyramid, first.spots[~plain])
    real = np.concatenate([first.real[plain], first.real[~plain]])
    seen = first[plain] + second
    real = real + SECOND_LOOK_SHARE * (seen.real - real) + np.concatenate([heat[plain], heat[~plain]])
    seen = Look(seen.spots, real, seen.anchors, seen.names)
    return seen[search.best(seen, search.floor)]


def level_for(pyramid: Pyramid, edge: float, least: float = thresholds.BEST_EDGE) -> int:
    """The smallest copy of the picture in which a die of this edge has at least that many pixels."""
    return int(np.clip(np.log2(edge / least), 0, len(pyramid.levels) - 1))


def is_searched_whole(pyramid: Pyramid, level: int, *, live: bool = False) -> bool:
    unhalved = thresholds.MOST_LIVE_PIXELS if live else thresholds.MOST_UNHALVED_PIXELS
    return _pixels(pyramid, level) <= (thresholds.MOST_PIXELS if level else unhalved)


def _first_levels(pyramid: Pyramid, edge: float | None) -> list[int]:
    if edge:
        return [level_for(pyramid, edge, thresholds.FAINTEST_EDGE)]
    small = [at for at in range(1, len(pyramid.levels)) if _pixels(pyramid, at) <= thresholds.FIRST_PIXELS]
    return small or [len(pyramid.levels) - 1]


def _pixels(pyramid: Pyramid, level: int) -> int:
    return pyramid.levels[level].size // 3


def _with(pyramid: Pyramid, seen: Look, glimpsed: Candidates) -> Look:
    """Adds what the candidates show. The likeliest are often a whole roll, and then only their like need a look."""
    order = np.argsort(-glimpsed[1])[: thresholds.GLIMPSES]
    order = order[distinct(glimpsed[0][order], glimpsed[1][order], SEARCH.same_spot / 2, thresholds.DISTINCT_GLIMPSES)]
    spots, heat = glimpsed[0][order], glimpsed[1][order]
    fresh = np.ones(len(heat), bool)

    def add(wanted: Chosen, most: int) -> Look:
        new = np.flatnonzero(wanted & fresh & apart(spots, seen.spots[seen.real > thresholds.PLAINLY_A_DIE]))[:most]
        if not len(new):
            return seen
        fresh[new] = False
        both = seen + examine(SEARCH, pyramid, spots[new], np.maximum(heat[new], thresholds.WORTH_A_LOOK))
        return both[SEARCH.best(both, SEARCH.floor)]

    seen = add(heat > thresholds.WORTH_A_LOOK, thresholds.A_ROLL + 1)
    clear = seen.spots[seen.real > thresholds.SURELY_A_DIE]
    if len(clear) >= thresholds.A_ROLL:
        return add((heat > thresholds.WORTH_A_LOOK) & _as_large(spots, clear), thresholds.FAINT_CANDIDATES)
    seen = add(heat > thresholds.WORTH_A_LOOK, SEARCH.most_candidates)
    clear = seen.spots[seen.real > thresholds.SURELY_A_DIE]
    if 0 < len(clear) < thresholds.A_ROLL:  # the rest of a roll may show no side and no shadow
        return add(_as_large(spots, clear) & apart(spots, clear), thresholds.FAINT_CANDIDATES)
    return seen


def _as_large(spots: Floats, dice: Floats) -> Chosen:
    return np.asarray(np.abs(np.log(sizes(spots) / np.median(sizes(dice)))) < np.log(thresholds.ODD_SIZE))


def apart(spots: Floats, dice: Floats, edges: float = SEARCH.same_spot) -> Chosen:
    distances = np.linalg.norm(spots[:, None, 0] - dice[:, 0], axis=2)
    return np.asarray((distances > edges * sizes(dice)).all(axis=1))


def _round(pyramid: Pyramid, level: int, places: Floats) -> Candidates:
    middles: list[Floats] = []
    for place in places[: thresholds.SEARCH.most_candidates]:
        if all(np.abs(place - other).max() > thresholds.WINDOW_REACH * 2**level * 0.75 for other in middles):
            middles.append(place)
    found = [SEARCH.find(pyramid, [])]
    found += [SEARCH.find_round(pyramid, level, at, thresholds.WINDOW_REACH) for at in middles[: thresholds.WINDOWS]]
    spots, heat = map(np.concatenate, zip(*found, strict=True))
    return spots, heat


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


def of_one_size(dice: Look) -> Look:
    """A mat's square or a mark on a face is not the size of the dice round it."""
    if not len(dice):
        return dice
    size = np.log(sizes(dice.spots))
    alike = np.abs(size[:, None] - size) < np.log(thresholds.ODD_SIZE)
    return dice[alike[np.argmax(alike @ np.logaddexp(0, dice.real))]]
