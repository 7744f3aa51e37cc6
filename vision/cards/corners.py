"""Join the two or four corners of each physical card, even where one of them was misread."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision.cards import thresholds
from vision.finding import Look, sigmoid, softmax
from vision.spots import Floats, sizes


@dataclass(frozen=True)
class Corners:
    """The indices of one card, the clearest first."""

    seen: Look

    @property
    def spot(self) -> Floats:
        return np.asarray(self.seen.spots[0])

    @cached_property
    def real(self) -> float:
        return float(self.seen.real[0] + np.logaddexp(0, self.seen.real[1:]).sum())

    @cached_property
    def names(self) -> Floats:
        """Log odds of each card. A corner that may be no index, or is half covered, counts for less."""
        return np.asarray(np.log(_hedged(self.seen)).sum(axis=0))

    @cached_property
    def middle(self) -> Floats:
        return np.asarray(np.average(self.seen.anchors, axis=0, weights=sigmoid(self.seen.real)))

    @cached_property
    def half_diagonal(self) -> float:
        return float(np.linalg.norm(self.seen.spots[:, 0] - self.middle, axis=1).mean())

    def reaches(self, other: "Corners") -> bool:
        diagonal = self.half_diagonal + other.half_diagonal
        return bool(np.linalg.norm(self.spot[0] - other.spot[0]) < thresholds.REACH * diagonal)


def join_corners(seen: Look) -> list[Corners]:
    """Join the likeliest pairs first. `seen` has its clearest indices first."""
    evidence, clash = _pair_evidence(seen)
    groups = {index: [index] for index in range(len(seen))}
    pairs = np.argwhere(np.triu(evidence > 0, 1))
    for first, second in sorted(pairs.tolist(), key=lambda pair: -evidence[pair[0], pair[1]]):
        across = np.ix_(groups[first], groups[second])
        if not clash[across].any() and evidence[across].mean() > 0:
            joined = sorted(groups[first] + groups[second])
            groups |= dict.fromkeys(joined, joined)
    return [Corners(seen[np.array(group)]) for index, group in groups.items() if group[0] == index]


def _hedged(seen: Look) -> Floats:
    doubt = sigmoid(-seen.real)[:, None] / 2
    return np.asarray(softmax(seen.names) * (1 - doubt) + doubt / seen.names.shape[1] + 1e-7)


def _pair_evidence(seen: Look) -> tuple[Floats, NDArray[np.bool_]]:
    """For each pair: the log odds that they are of one card, and whether they would be the same corner of it."""
    origins, down = seen.spots[:, 0], seen.spots[:, 2]
    half_diagonals = np.linalg.norm(seen.anchors - origins, axis=1)
    half_diagonal = (half_diagonals[:, None] + half_diagonals) / 2 + 1e-3
    apart = np.linalg.norm(origins[:, None] - origins, axis=2) / half_diagonal
    disagreement = np.linalg.norm(seen.anchors[:, None] - seen.anchors, axis=2) / half_diagonal
    direction = down / np.linalg.norm(down, axis=1, keepdims=True)
    parallel = direction @ direction.T
    size = np.log(sizes(seen.spots))
    misfit = (disagreement / thresholds.MIDDLES_AGREE) ** 2 + (1 - parallel**2) / 0.04 + (size[:, None] - size) ** 2 / 0.04
    placing = np.maximum(thresholds.WELL_PLACED - misfit / 2, thresholds.ILL_PLACED)
    names = _hedged(seen)
    naming = np.log(names @ names.T * names.shape[1])
    # Only a well-placed corner may be joined against its own name, or on a weak resemblance.
    alike = names.argmax(axis=1)[:, None] == names.argmax(axis=1)
    possible = (apart < 2 * thresholds.REACH) & (alike | (placing > 0))
    return np.where(possible, placing + naming, thresholds.ILL_PLACED), (parallel > 0) & (apart < 0.7)
