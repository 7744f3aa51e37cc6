"""Counters of any kind in a sight: the finder proposes them, the namer looks at each, and each is kept once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

import cv2
import numpy as np

import models
from vision.bets import thresholds
from vision.bets.networks import STRIDE, USUAL_SIZE, Layer, look_at, with_change
from vision.bets.sights import Sight, quartered
from vision.finding import sigmoid
from vision.readings import Image
from vision.spots import Floats

_TILE, _OVERLAP = 768, 64  # bounds the memory that a large photo takes
_ROUND = 7  # cells that the finder needs to see round a thing
_MIRRORS = (1, 1), (-1, -1), (1, -1), (-1, 1)
_MOST = 400  # proposals in one sight
_LARGEST_VIEW = 1600  # pixels along what is searched
_MOST_ENLARGED = 2.5
_STEP = 1.6
_LARGER = 1.35  # the ratio of sizes from which one find may be a part of another
_TURNS = np.arange(24) * 2.4
_ALL_OVER = np.c_[np.cos(_TURNS), np.sin(_TURNS)] * np.sqrt(np.linspace(0.02, 1, 24))[:, None] / 2


@dataclass(frozen=True, eq=False)
class Outline:
    """An ellipse in the frame's pixels."""

    centre: Floats
    size: float  # the width of a circle as large
    elongation: float  # length over width
    angle: float  # of its length

    @property
    def length(self) -> float:
        return float(self.size * self.elongation**0.5)

    @cached_property
    def axes(self) -> Floats:
        """Its length and its width, as rows."""
        cos, sin = np.cos(self.angle), np.sin(self.angle)
        return np.asarray(np.array([(cos, sin), (-sin / self.elongation, cos / self.elongation)]) * self.length)

    def away(self, point: Floats) -> float:
        """In its own widths that way, so that its edge is at a half."""
        return float(np.linalg.norm((point - self.centre) @ np.linalg.inv(self.axes)))

    @property
    def ends(self) -> Floats:
        """Two corners of its box."""
        return np.asarray(self.centre + np.hypot(*self.axes) * [[-0.5], [0.5]], np.float32)


@dataclass(frozen=True, eq=False)
class Find:
    outline: Outline
    evidence: float  # log odds that it is a counter
    embedding: Floats = field(repr=False)
    colour: Floats  # CIELAB
    crop: Image = field(repr=False)
    scale: float  # of the sight that it was found in


def scan(sight: Sight, mirrors: int = 1) -> Floats:
    """The finder's answer for each cell, channels first, averaged over up to four mirrorings.

    It is asked only about the box round what differs from the empty picture.
    """
    pair = with_change(sight.view, sight.empty)
    changed = (quartered(pair[..., 6].copy()) > thresholds.CHANGED).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(changed)
    total = np.zeros((6 + len(Layer), *changed.shape), np.float32)
    total[0] = -99  # and the first layer, the ground, is uppermost
    if width:
        rows, columns = (
            slice(max(0, at - _ROUND) // 4 * 4, (at + side + _ROUND + 3) // 4 * 4)
            for at, side in ((top, height), (left, width))
        )
        pair = pair[rows.start * STRIDE : rows.stop * STRIDE, columns.start * STRIDE : columns.stop * STRIDE]
        total[:, rows, columns] = np.mean([_mirrored(pair, *ways) for ways in _MIRRORS[:mirrors]], axis=0)
    return total


def _mirrored(pair: Image, down: int, across: int) -> Floats:
    answer = _in_tiles(np.ascontiguousarray(pair[::down, ::across], np.uint8))[:, ::down, ::across]
    answer[[1, 2, 5]] *= np.array([across, down, across * down], np.float32)[:, None, None]
    return answer


def _in_tiles(pair: Image) -> Floats:
    for axis, side in enumerate(pair.shape[:2]):
        if side > _TILE + 2 * _OVERLAP:
            half = side // 32 * 16
            first = _in_tiles(pair.take(range(half + _OVERLAP), axis)).take(range(half // STRIDE), axis + 1)
            second = _in_tiles(pair.take(range(half - _OVERLAP, side), axis))
            return np.concatenate([first, np.delete(second, range(_OVERLAP // STRIDE), axis + 1)], axis + 1)
    return np.asarray(models.answers("counter-finder", pair[None])[0])


def proposals(sight: Sight, answer: Floats) -> list[tuple[Outline, float]]:
    """Each cell near a middle votes for it. The strongest takes in those that agree with it."""
    rows, columns = np.nonzero(answer[0] > np.log(thresholds.FAINTEST / (1 - thresholds.FAINTEST)))
    votes = answer[:6, rows, columns].T
    votes[:, 1:3] = (votes[:, 1:3] + np.c_[columns, rows]) * STRIDE + (STRIDE - 1) / 2
    order = np.argsort(-votes[:, 0])
    votes, on_a_hand = votes[order], answer[6:, rows, columns].argmax(axis=0)[order] == Layer.HAND
    found: list[tuple[Outline, float]] = []
    while len(votes) and len(found) < _MOST:
        width = USUAL_SIZE * np.exp(votes[0, 3] - np.hypot(*votes[0, 4:6]) / 4)
        agree = np.hypot(*(votes[:, 1:3] - votes[0, 1:3]).T) < max(3.5, thresholds.ONE_PLACE * width)
        weights = sigmoid(votes[agree, 0])
        _, x, y, size, straight, slanted = (weights**2 @ votes[agree] / (weights**2).sum()).tolist()
        outline = Outline(
            centre=sight.window.in_frame(np.array([x, y], np.float32)),
            size=float(USUAL_SIZE * np.exp(size) / sight.window.scale),
            elongation=float(np.exp(min(1.7, np.hypot(straight, slanted)))),
            angle=float(np.arctan2(slanted, straight) / 2),
        )
        doubt = 0 if sight.backdrop else thresholds.ON_PAPER * _paper_round(answer, x, y, USUAL_SIZE * np.exp(size))
        doubt *= np.clip(thresholds.UNMISTAKABLE - votes[0, 0], 0, 1)
        found.append((outline, float(votes[0, 0] - doubt - thresholds.ON_A_HAND * on_a_hand[0])))
        votes, on_a_hand = votes[~agree], on_a_hand[~agree]
    return found


def _paper_round(answer: Floats, x: float, y: float, size: float) -> float:
    left, top, right, bottom = (np.array([x - size, y - size, x + size, y + size]) / STRIDE).clip(0).astype(int)
    layers = answer[6:, top : bottom + 1, left : right + 1].argmax(axis=0)
    return float((layers == Layer.PAPER).sum() / max(1, layers.size))


def examine(sight: Sight, proposed: list[tuple[Outline, float]], turns: int = 1) -> list[Find]:
    height, width = sight.frame.shape[:2]
    proposed = [pair for pair in proposed if 0 <= pair[0].centre[0] < width and 0 <= pair[0].centre[1] < height]
    crops = [sight.crop(outline.centre, outline.length) for outline, _ in proposed]
    return [
        Find(outline, _evidence(odds, whole) - _faintness(sight, crop), embedding, colour, crop, sight.window.scale)
        for (outline, odds), crop, whole, embedding, colour in zip(proposed, crops, *look_at(crops, turns), strict=True)
    ]


def _faintness(sight: Sight, crop: Image) -> float:
    """Where two creases meet, the light makes the outline of a counter of the mat's own colour."""
    if not sight.backdrop:
        return 0.0
    change = cv2.absdiff(*np.split(crop[::4, ::4], 2, axis=1)).max(axis=2)
    in_a_tenth = float(np.sort(change, axis=None)[-change.size // 10])
    return thresholds.FAINT * max(0, 1 - in_a_tenth / thresholds.PLAIN_CHANGE)


def _evidence(finder: float, namer: float) -> float:
    """The namer is shown more counters than other things, and can veto more than it can vouch."""
    return finder + thresholds.NAMERS_SAY * float(np.clip(namer - thresholds.NAMERS_USUAL, -8, 3))


def scales_for(sizes: Sequence[float], extent: float, best: float = thresholds.BEST_SIZE) -> list[float]:
    """One scale, or two where counters of these sizes differ too much. `extent` is the length to be searched."""
    smallest, largest = min(sizes), max(sizes)
    if largest / smallest > thresholds.LARGEST / thresholds.SMALLEST:
        wanted = [best * 1.4 / largest, best / 1.4 / smallest]
    else:
        wanted = [best / (smallest * largest) ** 0.5]
    return sorted({min(scale, _MOST_ENLARGED, _LARGEST_VIEW / extent) for scale in wanted})


def survey(
    sight_at: Callable[[float], Sight], smallest: float, largest: float, extent: float
) -> Iterator[tuple[float, list[Find]]]:
    """From coarse to fine: each scale, and all that has been found so far between two sizes."""
    finest = min(thresholds.SMALLEST / smallest, 1.5, _LARGEST_VIEW / extent)
    steps = np.ceil(np.log(finest * largest / thresholds.LARGEST) / np.log(_STEP))
    finds: list[Find] = []
    for scale in (finest / _STEP ** np.arange(max(0, steps), -1, -1)).tolist():
        sight = sight_at(scale)
        proposed = [
            (outline, odds)
            for outline, odds in proposals(sight, scan(sight))
            if odds > -1 and outline.size < largest and (scale == finest or outline.size * scale > thresholds.SMALLEST)
        ]
        finds += examine(sight, proposed[:150], turns=2)
        yield scale, finds


def each_once(finds: Iterable[Find]) -> list[Find]:
    ranked = sorted(finds, key=_merit, reverse=True)
    return _doubting_the_covered(_without_parts(_without_repeats(ranked))) if ranked else []


def aways(finds: Sequence[Find], points: Floats | None = None) -> Floats:
    """For each find, how many of its widths away each point is. By default the points are the finds' middles."""
    centres = np.array([find.outline.centre for find in finds])
    ways = (centres if points is None else points) - centres[:, None]
    return np.asarray(np.linalg.norm(ways @ np.linalg.inv([find.outline.axes for find in finds]), axis=2))


def cosines(finds: Sequence[Find]) -> Floats:
    embeddings = np.array([find.embedding for find in finds])
    return np.asarray(embeddings @ embeddings.T)


def _merit(find: Find) -> float:
    return find.evidence - 2 * abs(float(np.log(find.outline.size * find.scale / thresholds.BEST_SIZE)))


def _compared(finds: Sequence[Find]) -> tuple[Floats, Floats]:
    """For each two: the first's size over the second's, and whether they were seen at different scales."""
    sizes, scales = np.array([(find.outline.size, find.scale) for find in finds]).T
    return sizes[:, None] / sizes, scales[:, None] != scales


def _without_repeats(ranked: list[Find]) -> list[Find]:
    away, (ratios, two_scales) = aways(ranked), _compared(ranked)
    near = np.minimum(away, away.T) < thresholds.ONE_PLACE * (1 + 0.2 * two_scales)
    same, kept = near & (np.maximum(ratios, ratios.T) < _LARGER), np.zeros(len(ranked), bool)
    for at in range(len(ranked)):
        kept[at] = not same[at, kept].any()
    return list(compress(ranked, kept))


def _without_parts(finds: list[Find]) -> list[Find]:
    """A bean of another colour that lies against a counter is no part of it, and a row of sweets is no whole."""
    away, (ratios, two_scales) = aways(finds), _compared(finds)
    evidence = np.array([find.evidence for find in finds])
    weak = evidence < np.minimum(evidence[:, None], thresholds.SURELY_A_COUNTER)
    inside = (away < 0.5) & (two_scales | weak)
    part_of = (ratios >= _LARGER) & (inside | ((away < 0.68) & (cosines(finds) > thresholds.LOOKS_ALIKE)))
    kept = np.ones(len(finds), bool)
    for large in np.argsort(-ratios[:, 0]):
        parts, own = part_of[large] & kept, evidence[large]
        if not (kept[large] and parts.any()):
            continue
        strongest, rivals = evidence[parts].max(), (parts & (away[large] < 0.45) & (evidence > own + 0.5)).sum()
        needed = thresholds.BEYOND_DOUBT if rivals > 1 else max(strongest - 2, min(strongest, -0.5))
        if own > min(needed, thresholds.BEYOND_DOUBT):
            kept &= ~parts
        elif rivals:
            kept[large] = False
    return list(compress(finds, kept))


def _doubting_the_covered(finds: list[Find]) -> list[Find]:
    """Where chips overlap, their rims make the outline of one more, which shows nothing of its own."""
    weighed = list(finds)
    for at, find in enumerate(finds):
        stronger = [other for other in finds if other.evidence > max(find.evidence, thresholds.A_COUNTER)]
        if stronger and thresholds.FAINTEST_EVIDENCE < find.evidence < thresholds.BEYOND_DOUBT:
            own = (aways(stronger, find.outline.centre + _ALL_OVER @ find.outline.axes).min(axis=0) > 0.52).mean()
            weighed[at] = replace(find, evidence=find.evidence - 10 * max(0, thresholds.LEAST_SHOWN - float(own)))
    return weighed
