"""Find and name the corner indices in a picture, with no more work than the picture calls for."""

from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

import models
from vision.cards import thresholds
from vision.cards.thresholds import SEARCH
from vision.finding import SECOND_LOOK_SHARE, Look, distinct, softmax
from vision.readings import Image
from vision.spots import Floats, Pyramid, rescaled, sizes

_BACKWARDS = np.array([[1], [-1], [1]], np.float32)  # turns a spot's step across round


class IndexSearch:
    """The finder knows steps of 5 to 28 pixels. The picture at half size costs a quarter, and is often enough."""

    def __init__(self, image: Image, step: float | None = None) -> None:
        self.pyramid = Pyramid(image)
        levels = [at for at, level in enumerate(self.pyramid.levels) if level.size // 3 <= thresholds.MOST_PIXELS]
        small = step is not None and step < thresholds.EASY_STEP * 2 ** (levels[0] + 1)
        if small or self.pyramid.levels[levels[0]].size // 3 < thresholds.FEW_PIXELS:
            self._first, self._finer = levels[:1] + levels[2:], []
        else:
            self._first, self._finer = levels[1:2] + levels[3:], levels[:1]

    @cached_property
    def _candidates(self) -> Floats:
        return self._find(self.pyramid, self._first)

    @cached_property
    def _first_look(self) -> Look:
        return SEARCH.look(self.pyramid, self._candidates[: thresholds.WITNESSES])

    @cached_property
    def leaning(self) -> float:
        """How much better the likeliest few indices read as they are than backwards; below 0 in a mirror."""
        if not len(self._candidates):
            return 0.0
        crops = self.pyramid.cut(self._candidates[: thresholds.WITNESSES] * _BACKWARDS, SEARCH.lens)
        backwards = models.answers(SEARCH.looker, crops)
        plain = self._first_look
        return float(legibility(plain.real, plain.names).sum() - legibility(backwards[:, 0], backwards[:, 9:]).sum())

    def run(self) -> Look:
        """Everything that may be an index, the clearest first."""
        rest, shrunk = self._candidates[thresholds.WITNESSES :], self._just_enough()
        if shrunk:  # what the small copy makes of such small indices is not worth a look
            spots = np.concatenate([rest[sizes(rest) > thresholds.LARGE_STEP * shrunk], self._find_between(shrunk)])
            seen = self._with(self._settled(self._first_look), spots)
        else:
            seen = self._settled(self._first_look + SEARCH.look(self.pyramid, rest))
        if self._finer and shrunk != (finest := 2 ** self._finer[0]) and not _is_easy(seen, shrunk or 2 * finest):
            seen = self._with(seen, self._find(self.pyramid, self._finer))
        return self._with(seen, self._find_squarely(seen)) if _is_slanted(seen) else seen

    def _just_enough(self) -> float | None:
        """How far the picture may be shrunk, where the first few indices are clear but too small for the first copy."""
        clear = self._first_look[legibility(self._first_look.real, self._first_look.names) > thresholds.LIKELY]
        if not self._finer or 2 * len(clear) <= thresholds.WITNESSES or _is_slanted(clear):
            return None
        finest, shortest = 2 ** self._finer[0], float(np.linalg.norm(clear.spots[:, 1:], axis=2).min())
        if shortest >= thresholds.EASY_STEP * 2 * finest:
            return None
        shrunk = shortest / thresholds.ENOUGH_STEP
        return shrunk if shrunk > thresholds.WORTH_SHRINKING * finest else finest

    def _find_between(self, shrunk: float) -> Floats:
        level = self._finer[0]
        scale = 2**level / shrunk
        copy = cv2.resize(self.pyramid.levels[level], None, fx=scale, fy=scale)
        return rescaled(self._find(Pyramid(np.asarray(copy)), [0]), shrunk)

    def _find(self, pyramid: Pyramid, levels: list[int]) -> Floats:
        spots, heat = SEARCH.find(pyramid, levels)
        return spots[distinct(spots, heat, SEARCH.same_spot / 2, SEARCH.most_candidates)]

    def _find_squarely(self, seen: Look) -> Floats:
        """Searches round the cards again, stretched as if seen from overhead and at the size that the finder likes."""
        clear = seen[seen.real > thresholds.CLEARLY_AN_INDEX]
        lengths, axes = np.linalg.eigh(_spread(clear))
        stretch = axes @ np.diag(thresholds.BEST_STEP / np.sqrt(lengths)) @ axes.T
        points = np.concatenate([clear.spots[:, 0], 2 * clear.anchors - clear.spots[:, 0]]) @ stretch
        margin = thresholds.ROUND_THE_CARDS * thresholds.BEST_STEP
        corner, extent = points.min(axis=0) - margin, np.ptp(points, axis=0) + 2 * margin
        shrink = min(1, np.sqrt(thresholds.MOST_STRETCHED / extent.prod()))
        stretch, corner, extent = stretch * shrink, corner * shrink, extent * shrink
        level = int(np.clip(np.log2(1 / np.linalg.norm(stretch, 2)), 0, len(self.pyramid.levels) - 1))
        matrix = np.column_stack([stretch * 2**level, stretch.sum(axis=1) * (2**level - 1) / 2 - corner])
        size = max(1, int(extent[0])), max(1, int(extent[1]))
        window = cv2.warpAffine(self.pyramid.levels[level], matrix, size, borderMode=cv2.BORDER_REPLICATE)
        spots = self._find(Pyramid(np.asarray(window)), [0])
        spots[:, 0] += corner
        spots = (spots @ np.linalg.inv(stretch)).astype(np.float32)
        return spots[((spots[:, 0] >= 0) & (spots[:, 0] < self.pyramid.levels[0].shape[1::-1])).all(axis=1)]

    def _with(self, seen: Look, spots: Floats) -> Look:
        """Adds what these spots show, without looking again at indices that are beyond doubt."""
        done = seen.spots[beyond_doubt(seen)]
        apart = np.linalg.norm(spots[:, None, 0] - done[:, 0], axis=2) / sizes(done)
        new = self._settled(SEARCH.look(self.pyramid, spots[(apart > SEARCH.same_spot).all(axis=1)]))
        return _merged(seen + new)

    def _settled(self, first: Look) -> Look:
        """What is in doubt is looked at again as the last look straightened it, and again if that was badly aimed."""
        first = first[SEARCH.best(first, SEARCH.second_look_floor)]
        clear = beyond_doubt(first)
        done, first = first[clear], first[~clear]
        second = SEARCH.look(self.pyramid, first.spots)
        rising = (second.real > SEARCH.floor) & (first.real < thresholds.WELL_AIMED)
        third = SEARCH.look(self.pyramid, second.spots[rising])
        return _merged(done + _blend(first[~rising], second[~rising]) + _blend(second[rising], third))


def card_middles(image: Image) -> Floats:
    seen = IndexSearch(image).run()
    return seen.anchors[legibility(seen.real, seen.names) > thresholds.LIKELY]


def legibility(real: Floats, names: Floats) -> Floats:
    """The log odds of each index's likeliest name; nothing for what is hardly an index."""
    return np.asarray(np.maximum(0, np.minimum(real + 2, -np.log(1.00001 - softmax(names).max(axis=-1)))))


def beyond_doubt(seen: Look) -> NDArray[np.bool_]:
    return np.asarray(legibility(seen.real, seen.names) > thresholds.BEYOND_DOUBT)


def _is_easy(seen: Look, shrunk: float) -> bool:
    """Whether the indices are so clear, large and far apart in a copy this much smaller that it hides none."""
    likely = seen[legibility(seen.real, seen.names) > thresholds.LIKELY]
    if not len(likely) or beyond_doubt(likely).mean() < thresholds.MOSTLY_CLEAR:
        return False
    x, y = likely.spots[:, 0].T / shrunk
    gaps = np.hypot(x[:, None] - x, y[:, None] - y)[np.triu_indices(len(likely), 1)]
    steps = np.linalg.norm(likely.spots[:, 1:], axis=2) / shrunk
    return bool(steps.min() >= thresholds.EASY_STEP and (gaps >= thresholds.EASY_GAP).all())


def _is_slanted(seen: Look) -> bool:
    """Whether the cards are seen from low down."""
    clear = seen[seen.real > thresholds.CLEARLY_AN_INDEX]
    if not len(clear):
        return False
    shortest, longest = np.sqrt(np.linalg.eigvalsh(_spread(clear)))
    return bool(longest > thresholds.SLANTED * shortest)


def _spread(seen: Look) -> Floats:
    """The mean square of the steps in each direction of the picture: a circle, unless the camera is low."""
    return np.asarray(np.einsum("nki,nkj->ij", seen.spots[:, 1:], seen.spots[:, 1:]) / len(seen))


def _blend(first: Look, second: Look) -> Look:
    real = (1 - SECOND_LOOK_SHARE) * first.real + SECOND_LOOK_SHARE * second.real
    return replace(second, real=real, names=first.names + SECOND_LOOK_SHARE * (second.names - first.names))


def _merged(seen: Look) -> Look:
    return seen[SEARCH.best(seen, SEARCH.floor)]
