"""A picture in, its counters out."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from vision.bets import thresholds
from vision.bets.finding import Find, each_once, examine, proposals, scales_for, scan, survey
from vision.bets.judging import judge, zoom_of
from vision.bets.kit import Kit
from vision.bets.lesson import in_one_piece, on_a_bare_table, on_a_mat
from vision.bets.notes import Note, overlooked, read_notes
from vision.bets.piles import PileReader
from vision.bets.placing import MatFinder, Placement
from vision.bets.results import BetsReading, Corners, Doubt, SeenCounter, Trouble
from vision.bets.sights import Backdrop, Sight
from vision.hints import picture_hints
from vision.readings import Image
from vision.spots import Floats

_USUAL_SIZES = 0.1, 0.3  # in cells, until a counter is taught
_SIZES_ON_A_MAT = 0.05, 0.75  # in cells
_SIZES_IN_A_PICTURE = 0.011, 0.36  # in lengths of it
_CLOSER = 1.5
_MAY_BE_A_NOTE = {Trouble.BANKNOTE, Trouble.UNCOUNTED, Trouble.UNKNOWN_KIND}
_Judged = tuple[list[SeenCounter], list[Doubt]]


def read_bets(image: Image, kit: Kit) -> BetsReading:
    """Every counter in a photo, on the mat or beside it."""
    return LiveReader(kit).read(image, thorough=True)


def find_counters(image: Image, kit: Kit, count: int | None = None) -> BetsReading:
    """The counters to be taught, of any size, each once and from left to right. With a mat, only those on it.

    `count` is how many were named. It settles the doubtful finds alone, so a wrong count still shows.
    """
    reading = LiveReader(kit).read(image, lesson=True, count=count)
    return replace(reading, items=tuple(counter for counter in reading.items if counter.face or not kit.mat))


class LiveReader:
    """Reads one camera's frames in turn, and keeps the mat's place until it moves. For one thread at a time."""

    def __init__(self, kit: Kit, piles: PileReader | None = None) -> None:
        self.kit = kit  # may be replaced between frames
        self._lesson, self._piles = False, piles or PileReader()
        self._finder: MatFinder | None = None
        self._backdrops: dict[tuple[float, float], Backdrop] = {}

    def read(
        self,
        image: Image,
        lying: Sequence[Corners] = (),
        *,
        thorough: bool = False,
        lesson: bool = False,
        count: int | None = None,
    ) -> BetsReading:
        """A thorough reading looks further round the mat, and again if in doubt; a lesson also tries every size.

        `lying` are the outlines of notes that are remembered, of which a scrap may show.
        """
        started, kit, size = time.perf_counter(), self.kit, (image.shape[1], image.shape[0])
        placement, self._lesson = self._place(image), lesson
        if kit.mat and not placement:
            lost = (Doubt(Trouble.NO_MAT), *(Doubt(Trouble.OUT_OF_VIEW, face) for face in kit.mat.faces))
            return BetsReading((), size, (time.perf_counter() - started) * 1000, picture_hints(image), doubts=lost)
        read = read_notes(image, kit.notes, kit.mat, placement)
        notes = [*(note for note in read if note.sure or not lesson), *map(Note.remembered, lying)]
        if not (lesson or placement or kit.kinds) and any(note.kind for note in notes):
            counters, doubts = self._read_cash(image, notes)
        elif lesson or not (placement or kit.kinds):
            counters, doubts = self._read_any(image, placement, count, notes)
        else:
            counters, doubts = self._read_taught(image, placement, thorough, notes)
            is_unexplained = {doubt.trouble for doubt in doubts} & _MAY_BE_A_NOTE
            is_clear = thorough or all(doubt.trouble is not Trouble.HIDDEN for doubt in doubts)
            if kit.mat and placement and is_unexplained and is_clear:
                more = overlooked(image, kit.notes, kit.mat, placement, notes)
                counters, doubts = (
                    self._read_taught(image, placement, thorough, notes + more) if more else (counters, doubts)
                )
        grid = tuple((x, y) for x, y in placement.corners.tolist()) if placement else None
        ms = (time.perf_counter() - started) * 1000
        return BetsReading(tuple(counters), size, ms, picture_hints(image), doubts=tuple(doubts), grid=grid)

    def _read_taught(self, image: Image, placement: Placement | None, thorough: bool, notes: list[Note]) -> _Judged:
        sizes = (self.kit.sizes * _unit(image, placement)).tolist() or _usual_sizes(image, placement)
        plain: list[Find] = []
        if thorough and not placement:
            sizes, plain = _as_seen(sizes, self._survey(image, None), self.kit, image)
        sights = self._sights(image, placement, sizes, 0.45 if thorough else 0.15)
        for looks in (1, 4 if placement else 2) if thorough else (1,):
            finds, answer = _look(sights, looks)
            if looks > 1 and not placement:  # from afar, a chip on a pale square is like a sign on a card
                plain += _unmistakable(_look(self._sights(image, None, [min(sizes) / _CLOSER], 0), 1)[0])
            finds = each_once(finds + plain)
            counters, doubts = judge(finds, self.kit, sights[0], answer, min(sizes), notes, self._piles)
            if not doubts and all(seen.sure or seen.other_face or seen.corners for seen in counters if seen.face):
                break
        return counters, doubts

    def _read_any(self, image: Image, placement: Placement | None, count: int | None, notes: list[Note]) -> _Judged:
        """A survey finds out how large the counters are, and a closer look at that scale has the last word."""
        *_, (_, surveyed) = self._survey(image, placement)
        likely = [find for find in self._to_teach(each_once(surveyed), placement, count) if find.evidence > 0]
        plain = [find for find in likely if count or find.evidence > thresholds.SURELY_A_COUNTER]
        sizes = [find.outline.size for find in plain or likely] or _usual_sizes(image, placement)
        sights = self._sights(image, placement, sizes, 0.15)
        finds, answer = _look(sights, 4)
        if placement and count:  # one that the last look missed would cost the whole lesson
            finds = self._to_teach(each_once([*finds, *likely]), placement, None)
            finds = on_a_mat(in_one_piece(finds, sights[0], answer, count), count)
        else:
            finds = self._to_teach(each_once(finds + _unmistakable(likely)), placement, count)
        return judge(finds, self.kit, sights[0], answer, min(sizes), notes, self._piles, self._lesson)

    def _read_cash(self, image: Image, notes: list[Note]) -> _Judged:
        """With nothing taught, whatever lies beside notes is at most a doubt, unless it is a printed counter."""
        (sight,) = self._sights(image, None, sizes := _usual_sizes(image, None), 0)
        return judge([], self.kit, sight, scan(sight), min(sizes), notes, self._piles)

    def _sights(self, image: Image, placement: Placement | None, sizes: list[float], margin: float) -> list[Sight]:
        """At the scales that suit these sizes, the coarsest first."""
        return [self._sight(image, placement, margin, scale) for scale in scales_for(sizes, _extent(image, placement))]

    def _survey(self, image: Image, placement: Placement | None) -> Iterator[tuple[float, list[Find]]]:
        shares = _SIZES_ON_A_MAT if placement else _SIZES_IN_A_PICTURE
        smallest, largest = (share * _unit(image, placement) for share in shares)
        return survey(partial(self._sight, image, placement, 0.1), smallest, largest, _extent(image, placement))

    def _place(self, image: Image) -> Placement | None:
        if not self.kit.mat:
            return None
        if not self._finder or self._finder.mat is not self.kit.mat:
            self._finder = MatFinder(self.kit.mat)
        return self._finder.find(image)

    def _sight(self, image: Image, placement: Placement | None, margin: float, scale: float) -> Sight:
        if not (placement and self.kit.mat):
            return Sight.bare(image, scale, self.kit.table, self._lesson)
        backdrop = self._backdrops.get((margin, scale))
        if not backdrop or backdrop.placement is not placement:
            backdrop = Backdrop.of(self.kit.mat, placement, placement.window(margin, scale, image))
            self._backdrops = dict([*self._backdrops.items()][-1:]) | {(margin, scale): backdrop}
        return Sight.on_mat(image, backdrop)

    def _to_teach(self, finds: list[Find], placement: Placement | None, count: int | None) -> list[Find]:
        if not (placement and (mat := self.kit.mat)):
            return on_a_bare_table(finds, count)
        return on_a_mat(
            [find for find in finds if mat.face_at(*placement.on_grid(find.outline.centre[None])[0])], count
        )


def _look(sights: list[Sight], looks: int) -> tuple[list[Find], Floats]:
    """The finds, and the finder's answer to the first sight."""
    answers = [scan(sight, looks) for sight in sights]
    each = (examine(sight, proposals(sight, answer), looks) for sight, answer in zip(sights, answers, strict=True))
    return list(chain(*each)), answers[0]


def _unit(image: Image, placement: Placement | None) -> float:
    """The pixels to what a kit's sizes are measured in."""
    return placement.cell if placement else max(image.shape[:2])


def _extent(image: Image, placement: Placement | None) -> float:
    return _unit(image, placement) * (3.3 if placement else 1)


def _usual_sizes(image: Image, placement: Placement | None) -> list[float]:
    return [size * _unit(image, placement) for size in (_USUAL_SIZES if placement else [0.04])]


def _as_seen(
    taught: list[float], stages: Iterator[tuple[float, list[Find]]], kit: Kit, image: Image
) -> tuple[list[float], list[Find]]:
    """With no mat the camera may have moved since the lesson. Finer scales than its own are a last resort."""
    for scale, finds in stages:
        zoom = zoom_of(finds, kit, image) if finds else None
        plain = _unmistakable(finds)  # with none, the finds may be a board's squares
        if zoom and plain and scale * np.median(taught) * min(1, zoom) > thresholds.BEST_SIZE:
            break
    return [size * (zoom or 1) for size in taught], plain


def _unmistakable(surveyed: list[Find]) -> list[Find]:
    """Those that stand, whatever the last look says: at its scale a chip on a pale square may be a sign on a card."""
    return [find for find in surveyed if find.evidence > thresholds.UNMISTAKABLE]
