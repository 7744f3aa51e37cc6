"""Banknotes: the nine Vietnamese ones by a network, and any other by the pictures that were taught of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

import cv2
import numpy as np

import models
from scoring.money import NOTES, Currency, Worth
from vision.bets.mat import Mat, project, widened
from vision.bets.papers import (
    BEST_LENGTH,
    FRAME,
    REACH,
    Paper,
    crop_of,
    find_papers,
    from_crop,
    straightened,
)
from vision.bets.placing import Placement
from vision.bets.results import Corners, SeenCounter
from vision.readings import Image
from vision.spots import Floats

VIETNAMESE = tuple(f"vnd-{value}" for value in NOTES[Currency.DONG] if value >= 1000)
FOREIGN, NOTHING = len(VIETNAMESE), len(VIETNAMESE) + 1  # the namer's other two answers
PRINT = 88, 44  # a note's size when it is compared with a taught one, which is kept at twice that

# Chances, as the namer gives them. `python -m benchmarks.notes` checks them.
SURE = 0.95
_LOOK_ALIKES = {"vnd-20000": "vnd-500000", "vnd-10000": "vnd-200000"}
_LOOK_ALIKES |= {dear: cheap for cheap, dear in _LOOK_ALIKES.items()}
_RULED_OUT = 0.004  # the chance of a look-alike, for a note to be sure
_A_NOTE, _A_FOREIGN_NOTE = 0.6, 0.9
_A_PART, _PLAIN, _ALL_ONE = 0.75, 0.99, 0.998
_SURELY_SHOWN, _WHOLE = 0.3, 0.7  # of a note
# Correlations with a taught picture, or with the empty mat.
_FAINTLY_ALIKE, _SAME_PRINT, _SURELY_SAME_PRINT, _CLEAR_LEAD = 0.25, 0.55, 0.7, 0.12
_THE_MAT = 0.7
_ANOTHER_HUE = 0.15  # in the log of a channel, against another
_TELLING = 0.07  # the least share of a picture by which it is compared

_SIDES, _LARGEST_SIDE = (96, 192), 448  # to which a picture with no mat is scaled
_FINEST = 0.5  # of its own size: a smaller note than that finds could not be named
_CELL, _CLOSER = 80, 1.6  # and to which a mat's cell is
_LONG = 2.2  # a note's length, in widths
_FLIPS = np.array([[0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2], [3, 2, 1, 0], [0, 3, 2, 1], [2, 1, 0, 3]])
_SLIPS = list(product(range(-8, 9, 2), range(-4, 5, 2)))  # by which its corners may be off, in pixels of a print
_KIND = re.compile(rf"({'|'.join(Currency).lower()})-([1-9][0-9]{{0,11}})(-taught)?")


def kind_of(worth: Worth) -> str:
    """Of something taught. An envelope that stands for đồng is not that note.

    >>> kind_of(Worth.of("5.00 USD")), kind_of(Worth.of(20_000))
    ('usd-500', 'vnd-20000-taught')
    """
    return f"{worth.currency}-{worth.units}".lower() + "-taught" * (worth.currency is Currency.DONG)


def worth_of(kind: str | None) -> Worth | None:
    """None for a kind that is no money."""
    parts = _KIND.fullmatch(kind or "")
    return parts and Worth(int(parts[2]), Currency(parts[1].upper()))


@dataclass(frozen=True, eq=False)
class TaughtNote:
    """One side, straightened. It is pixels, so it outlives any model."""

    kind: str
    picture: Image = field(repr=False)

    @cached_property
    def prints(self) -> Floats:
        """Whole, and then each half as it shows when folded, along and across; each every way round."""
        halves = np.array_split(self.picture, 2, axis=1)
        views = [_print_of(view) for view in (self.picture, *halves, *(half.transpose(1, 0, 2) for half in halves))]
        return np.array([view[::down, ::across] for view in views for down in (1, -1) for across in (1, -1)])

    @cached_property
    def outlines(self) -> Floats:
        """The same, coarse and in rows, for a first comparison."""
        return self.prints[:, ::2, ::2].reshape(len(self.prints), -1)


@dataclass(frozen=True, eq=False)
class Note:
    paper: Paper
    kind: str | None  # None if it is neither Vietnamese nor taught
    confidence: float
    sure: bool
    alternatives: tuple[str, ...]
    merit: float = 0  # against another reading of the same place
    is_read: bool = True

    @classmethod
    def remembered(cls, corners: Corners) -> "Note":
        """One that lay there before, and may lie there still under others."""
        paper = Paper(np.array(corners, np.float32), np.zeros((1, 1), np.uint8), np.eye(3, dtype=np.float32))
        return cls(paper, None, 0, False, (), is_read=False)


def read_notes(
    image: Image, taught: Sequence[TaughtNote] = (), mat: Mat | None = None, placement: Placement | None = None
) -> list[Note]:
    """Each note once. With a mat, those on it and close to it."""
    if not (mat and placement):
        return _notes_among(image, _anywhere(image), taught, thorough=True)
    found = _on_the_mat(image, mat, placement, _CELL)
    widths = [paper.width for paper in found if paper.shown > 0.5]  # which a fold leaves as they were
    misfit = float(np.median(widths)) * _LONG * _CELL / placement.cell / BEST_LENGTH if widths else 1
    if not 0.6 < misfit < 1.5:  # the mat is unusually large or small
        found = _on_the_mat(image, mat, placement, _CELL / min(max(misfit, 0.5), 2))
    return _notes_among(image, found, taught, thorough=False)


def overlooked(
    image: Image, taught: Sequence[TaughtNote], mat: Mat, placement: Placement, known: Sequence[Note]
) -> list[Note]:
    """What a closer search finds beyond the known notes: the end of one in a heap, or any on a very large mat."""
    found = _on_the_mat(image, mat, placement, _CLOSER * _CELL)
    new = [one for one in found if np.any([note.paper.holds(one.points) for note in known], axis=0).mean() < 0.5]
    return _notes_among(image, new, taught, thorough=True)


def _notes_among(image: Image, papers: list[Paper], taught: Sequence[TaughtNote], thorough: bool) -> list[Note]:
    notes = (_named(image, paper, odds, taught) for paper, odds in _looked_at(image, papers, thorough, bool(taught)))
    return [half for note in _each_once([note for note in notes if note]) for half in _halves(image, note) or [note]]


def note_in(image: Image) -> Image | None:
    """The one note or envelope that a lesson's picture shows, straightened."""
    looks = [(paper, odds) for paper, odds in _looked_at(image, _anywhere(image), True, True) if odds[NOTHING] < 0.5]
    if not looks:
        return None
    paper, _ = max(looks, key=lambda look: look[0].area * min(1, look[0].shown) * (1 - look[1][NOTHING]))
    return picture_of(image, paper.corners, (2 * PRINT[0], 2 * PRINT[1]))


def picture_of(image: Image, corners: Floats | Corners, size: tuple[int, int] = PRINT) -> Image:
    return straightened(image, _from_print(corners, size), size)


def still_shows(
    note: SeenCounter, image: Image, covers: Iterable[Corners], within: Corners = (), likeness: float = _SAME_PRINT
) -> bool | None:
    """Whether a note that was read before lies as it did, by the part that is not covered. None if too little is."""
    to_print, clear = np.linalg.inv(_from_print(note.corners, PRINT)), np.zeros(PRINT[::-1], np.uint8)
    for corners, shows in ((within or note.corners, 1), *((cover, 0) for cover in covers)):
        cv2.fillConvexPoly(clear, project(to_print, np.array(corners)).round().astype(np.int32), shows)
    where = cv2.erode(clear, np.ones((5, 5), np.uint8), borderValue=0) > 0
    if where.mean() < _TELLING:
        return None
    then, now = (cv2.blur(_print_of(picture), (3, 3)) for picture in (note.crop, picture_of(image, note.corners)))
    return _correlation(then, now, where) > likeness


def overlap(one: Floats | Corners, other: Floats | Corners) -> float:
    """What two outlines share, of all that they cover."""
    both = np.array([one, other], np.float32)
    shared = cv2.intersectConvexConvex(*both)[0]
    return shared / max(1, sum(map(cv2.contourArea, both)) - shared)


def _from_print(corners: Floats | Corners, size: tuple[int, int]) -> np.ndarray:
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size - 0.5
    return cv2.getPerspectiveTransform(frame.astype(np.float32), np.array(corners, np.float32))


def _anywhere(image: Image) -> list[Paper]:
    whole, longest = np.array([(0, 0), image.shape[1::-1]], np.float32), max(image.shape[:2])
    sides = [side for side in _SIDES if side < _FINEST * longest / 1.3]
    sides += [min(_LARGEST_SIDE, max(_SIDES[0], _FINEST * longest))]
    return [paper for side in sides for paper in find_papers(image, whole, side / longest)]


def _on_the_mat(image: Image, mat: Mat, placement: Placement, cell: float) -> list[Paper]:
    papers = find_papers(image, placement.in_frame(widened(0.5)), cell / placement.cell)
    return [paper for paper in papers if not _is_the_mat(image, paper, mat, placement)]


def _is_the_mat(image: Image, paper: Paper, mat: Mat, placement: Placement) -> bool:
    when_empty = replace(paper, corners=project(mat.from_grid, placement.on_grid(paper.corners)))
    now, then = (cv2.blur(crop_of(*pair), (5, 5)) for pair in ((image, paper), (mat.picture, when_empty)))
    return _correlation(now[..., :3], then[..., :3], now[..., 3] > 127) > _THE_MAT


def _looked_at(image: Image, papers: list[Paper], thorough: bool, keep_all: bool) -> list[tuple[Paper, Floats]]:
    """Each with its corners put right and the namer's chances. All but the plainest are looked at again."""
    looks = []
    for paper in papers:
        odds, corners = _look(image, paper, _FLIPS[:1])
        if odds[NOTHING] > _PLAIN and not keep_all:
            continue
        slip = abs(corners - paper.corners).max() / paper.area**0.5
        for again in (thorough or slip > 0.25, False):
            if not again and odds.max() > _PLAIN:
                break
            flips = _FLIPS[2:] if paper.is_square else _FLIPS[1 : 2 + thorough]
            odds, corners = _look(image, replace(paper, corners=corners), flips)
        if cv2.isContourConvex(corners) and cv2.contourArea(corners) > 0.3 * paper.area:
            looks.append((replace(paper, corners=corners), odds))
    return looks


def _look(image: Image, paper: Paper, flips: np.ndarray) -> tuple[Floats, Floats]:
    turned = [replace(paper, corners=paper.corners[flip]) for flip in flips]
    answers = models.answers("note-namer", np.array([crop_of(image, one) for one in turned]))
    corners = [
        project(from_crop(one.corners), FRAME + answer[NOTHING + 1 :].reshape(4, 2) * REACH)[flip]
        for one, answer, flip in zip(turned, answers, flips, strict=True)
    ]
    odds = np.exp(answers[:, : NOTHING + 1].mean(axis=0))
    return odds / odds.sum(), np.mean(corners, axis=0)


def _named(image: Image, paper: Paper, odds: Floats, taught: Sequence[TaughtNote]) -> Note | None:
    cell = abs(float(np.linalg.det(paper.to_cells))) ** 0.5
    merit = -abs(float(np.log(4 * cell * (_LONG * paper.area) ** 0.5 / BEST_LENGTH)))
    alike = sorted(_likeness(image, paper, taught).items(), key=lambda pair: -pair[1])
    best, second, *_ = [*(likeness for _, likeness in alike), 0, 0]
    others, shown = tuple(kind for kind, _ in alike), paper.shown > _SURELY_SHOWN
    chances = dict(sorted(zip(VIETNAMESE, odds.tolist(), strict=False), key=lambda pair: -pair[1]))
    (kind, chance), *_ = chances.items()
    if best > _SURELY_SAME_PRINT or (best > _SAME_PRINT and chance < SURE):
        sure = shown and best > max(_SURELY_SAME_PRINT, second + _CLEAR_LEAD)
        return Note(paper, others[0], best, sure, (*others[1:], kind), merit + 2 * best)
    if odds[FOREIGN] > chance:
        foreign = Note(paper, None, 0.0, False, (*others, *chances), merit + float(odds[FOREIGN]))
        return foreign if odds[NOTHING] < 1 - _A_FOREIGN_NOTE and shown else None
    if odds[NOTHING] > 1 - _A_NOTE or chance < (0.3 if shown else _A_NOTE):
        return None
    sure = shown and chance > SURE and chances.get(_LOOK_ALIKES.get(kind, ""), 0) < _RULED_OUT and best < _SAME_PRINT
    return Note(paper, kind, chance, sure, (*others[: best > _SAME_PRINT], *list(chances)[1:]), merit + 2 * chance)


def _each_once(notes: list[Note]) -> list[Note]:
    """Two scales see one note twice, the finer may take a part of it for a whole, and a fold may split the votes."""
    kept: list[Note] = []
    for note in sorted(notes, key=lambda note: -note.merit - note.sure / 4):
        paper = note.paper
        wholes = [one.paper.holds(paper.points) for one in notes if _is_part(note, one)]
        claimed = np.any([*wholes, *(one.paper.shows_at(paper.points) for one in kept)], axis=0)
        under = [overlap(paper.corners, one.paper.corners) for one in kept if one.sure and one.paper.shown > _WHOLE]
        is_a_gap = not note.sure and sum(shared > 0.1 for shared in under) > 1 and sum(under) > 0.3  # between two
        if np.mean(claimed) < 0.45 and not is_a_gap and not any(_is_again(note, one) for one in kept):
            kept.append(note)
    return kept


def _is_again(note: Note, kept: Note) -> bool:
    """Of two notes in much the same place, one is on top and shows whole."""
    most = 0.45 if note.kind in (kept.kind, None) and max(note.paper.shown, kept.paper.shown) < _WHOLE else 0.68
    return (note.kind == kept.kind or not note.sure) and overlap(note.paper.corners, kept.paper.corners) > most


def _is_part(note: Note, of: Note) -> bool:
    """Whether, so far as it lies within the other's outline, it is a part of that and no note upon it."""
    if of.confidence > _A_NOTE and of.paper.area > 3.2 * note.paper.area:
        return True
    if of.sure and of.paper.shown > _WHOLE and note.confidence < _A_PART:
        return True
    halves = of.paper.halves if of.sure and note.kind in (of.kind, None) else ()
    return not note.sure and any(overlap(note.paper.corners, half.corners) > 0.6 for half in halves)


def _halves(image: Image, note: Note) -> list[Note]:
    """Two that lie in line may look like one. Then each half is of another colour and value than the other."""
    paper, may_be_two = note.paper, note.kind in VIETNAMESE and note.confidence < _ALL_ONE
    if not may_be_two or paper.shown < 0.5 or paper.area < 1.3 * paper.width**2:
        return []
    one, other = (np.log(picture_of(image, half.corners, (8, 8)).mean(axis=(0, 1)) + 8) for half in paper.halves)
    if np.ptp(one - other) < _ANOTHER_HUE:
        return []
    notes = [_named(image, half, _look(image, half, _FLIPS[2:])[0], ()) for half in paper.halves]
    plain = [replace(one, sure=False) for one in notes if one and one.confidence > (SURE if note.sure else _A_PART)]
    return plain if len({one.kind for one in plain}) == 2 else []


def _likeness(image: Image, paper: Paper, taught: Sequence[TaughtNote]) -> dict[str, float]:
    """For each taught kind. The three likeliest sides are laid over the note exactly; the rest stay rough."""
    if not taught:
        return {}
    seen = _print_of(picture_of(image, paper.corners))
    shows = paper.shows_in(_from_print(paper.corners, PRINT), PRINT) > 127
    soft = cv2.GaussianBlur(seen, (0, 0), 1.5) * shows[..., None]
    slipped = np.array([np.roll(soft, (-down, -across), (0, 1))[::2, ::2].ravel() for across, down in _SLIPS])
    rough = np.array([side.outlines @ slipped.T for side in taught])
    likeness = dict.fromkeys((side.kind for side in taught), 0.0)
    for at in np.argsort(-rough.max(axis=(1, 2)))[:3]:
        side, (way, slip) = taught[at], divmod(int(rough[at].argmax()), len(_SLIPS))
        likeness[side.kind] = max(likeness[side.kind], _laid_over(seen, shows, side.prints[way], _SLIPS[slip]))
    return {kind: alike for kind, alike in likeness.items() if alike > _FAINTLY_ALIKE}


def _print_of(picture: Image) -> Floats:
    """The marks on a note without the light on it: each place against those round it, in lightness and two hues."""
    colours = cv2.cvtColor(cv2.resize(picture, PRINT, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2YCrCb)
    marks = cv2.GaussianBlur(colours.astype(np.float32), (0, 0), 0.7)
    marks = marks - cv2.GaussianBlur(marks, (0, 0), 5)
    strength = np.sqrt(cv2.blur((marks**2).sum(axis=2), (15, 15)))[..., None]
    return np.asarray(marks / (strength + 0.5 * strength.mean() + 0.5), np.float32)


def _laid_over(seen: Floats, shows: np.ndarray, taught: Floats, slip: tuple[int, int]) -> float:
    until, start = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.002), np.eye(3, dtype=np.float32)
    start[:2, 2] = slip
    try:
        _, matrix = cv2.findTransformECC(
            taught[..., 0].copy(), seen[..., 0].copy(), start, cv2.MOTION_HOMOGRAPHY, until, shows.astype(np.uint8), 5
        )
    except cv2.error:  # they have nothing in common
        return 0.0
    inside = cv2.warpPerspective(np.pad(np.ones((PRINT[1] - 6, PRINT[0] - 6), np.uint8), 3), matrix, PRINT) > 0
    return _correlation(seen, cv2.warpPerspective(taught, matrix, PRINT), shows & inside)


def _correlation(one: np.ndarray, other: np.ndarray, where: np.ndarray) -> float:
    if where.mean() < _TELLING:
        return 0.0
    a, b = (picture[where] - picture[where].mean(axis=0) for picture in (one, other))
    return float((a * b).sum() / np.sqrt((a * a).sum() * (b * b).sum() + 1e-6))
