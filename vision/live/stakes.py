"""What lies on the mat, who laid it and when: readings that each see a part, made into one account."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, product
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from scoring.faces import Face
from vision.bets import BetsReading, Doubt, SeenCounter, Trouble
from vision.bets.notes import overlap, still_shows
from vision.bets.piles import counted
from vision.bets.results import Corners
from vision.live.change import same_picture
from vision.live.change import spot as pixels_under
from vision.live.thresholds import TUNED
from vision.live.views import extent, share_in
from vision.live.visits import Laying, Spot, Visits
from vision.readings import Box, Image
from vision.seats import Reach, Seats, Whose, is_one_arm

_identities = count(time.time_ns() // 1000)  # corrections are stored by them, so none may come again after a restart
_Change = Callable[[SeenCounter], Laying]  # how its place came to look as it does


@dataclass(frozen=True, eq=False)
class MatView:
    """Each stake as it was when nothing last hid it, which need not have been at one moment."""

    at: float  # by the camera's clock
    counters: tuple[SeenCounter, ...]  # in the order laid; a pile that two arms built is two, with one box
    doubts: tuple[Doubt, ...]
    grid: Corners  # in the picture
    faces: tuple[Face, ...]  # row by row
    image: Image = field(repr=False)

    @classmethod
    def of_photo(cls, image: Image, reading: BetsReading, faces: tuple[Face, ...]) -> "MatView":
        counters = tuple(replace(seen, identity=next(_identities)) for seen in _on_the_mat(reading))
        return cls(0, counters, reading.doubts, reading.grid or (), faces, image)

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    @property
    def reading(self) -> BetsReading:
        """Its stakes from left to right."""
        stakes = sorted(self.counters, key=lambda seen: seen.box.centre)
        return BetsReading(tuple(stakes), self.size, 0, doubts=self.doubts, grid=self.grid)


class Sightlines(Protocol):
    """What one reading could see."""

    @property
    def is_shaded(self) -> bool:
        """Somebody is over the mat, which misleads the judging of its light, and may hold what seems to lie there."""

    def is_stirring(self, spot: Spot) -> bool:
        """Something moves there, so nothing that was read there is believed."""

    def is_hidden(self, spot: Spot, face: Face | None) -> bool:
        """A stake that was not read there may lie there all the same."""

    def last_read(self, spot: Spot) -> float: ...


class PayingOut(NamedTuple):
    """The time for which a roll lay open, in which the banker pays."""

    since: float
    until: float
    won: frozenset[Face]  # the faces that came up with a stake on them
    lifter: Reach | None

    def may_have_paid(self, laying: Laying, seen: SeenCounter, bets: Sequence[SeenCounter]) -> bool:
        """Some tables bet before the shake. So beside the `bets` that still lie on its face, another arm than the
        lifter's pays only in their kind, or in notes."""
        by_the_lifter = is_one_arm(laying.reach, self.lifter) if laying.reach and self.lifter else None
        could_pay = any(by_the_lifter is None or seen.corners or bet.kind == seen.kind for bet in bets)
        return self.since < laying.at < self.until and bool(by_the_lifter or (seen.face in self.won and could_pay))


class _Layer(NamedTuple):
    """The part of a pile that one visit laid."""

    identity: int
    height: int  # of the pile beneath it
    laying: Laying


@dataclass(eq=False)
class _Stake:
    """A counter, a pile or a note, for as long as it lies in one way."""

    sights: list[SeenCounter]  # every reading of it, the newest last
    layers: tuple[_Layer, ...]
    patch: cv2.typing.MatLike  # with a margin
    since: float
    until: float = math.inf
    may_have_grown: bool = False
    was_seen_clearly: bool = False  # with nobody over the mat
    is_unconfirmed: bool = False  # it was not, and is now only remembered

    def looks_as_it_did(self, image: Image, likeness: float = TUNED.stake_unchanged) -> bool:
        return same_picture(self.patch, _patch(image, self.sights[-1].box, margin=0), likeness)

    @property
    def seen(self) -> SeenCounter:
        """As most readings had it. A shadow that falls on it does not make it less certain than it was."""
        votes: Counter[object] = Counter()
        for sight in self.sights:
            votes[_gist(sight)] += 3 if sight.sure and not sight.other_counts else 1
        chosen = max(reversed(self.sights), key=lambda sight: (votes[_gist(sight)], sight.sure))
        chosen = counted(chosen, self.sights, self.layers[0].height)
        rivals = [sight for sight in self.sights if sight.sure and _gist(sight) != _gist(chosen)]
        counts = [*chosen.other_counts, *(rival.count for rival in rivals if not rival.other_counts)]
        if self.may_have_grown and sum(chosen.count_chances[: chosen.count]) < TUNED.stake_no_taller:
            counts.append(chosen.count + 1)
        return replace(
            chosen,
            box=self.sights[-1].box,
            corners=self.sights[-1].corners,
            sure=chosen.sure and all(_gist(rival)[:2] == _gist(chosen)[:2] for rival in rivals),
            other_counts=tuple(other for other in dict.fromkeys(counts) if other != chosen.count),
        )


class Stakes:
    """A stake keeps its identity and its owner while it rides, is nudged, or lies under another."""

    def __init__(self, visits: Visits) -> None:
        self.reveal: PayingOut | None = None
        self._visits = visits
        self._stakes: list[_Stake] = []  # with those that have lately gone
        self._winnings: set[int] = set()
        self._grid: Corners | None = None

    def at(self, second: float, seats: Seats | None) -> tuple[SeenCounter, ...]:
        """Those that lay there then, though they may have been read only since."""
        kinds, seats = seats.players if seats else (), seats and self._visits.teaching(seats)
        lying = [stake for stake in self._stakes if stake.since <= second < stake.until]
        layings = [layer.laying for stake in lying for layer in stake.layers]
        parts = (part for stake in lying for part in self._parts(stake, seats, kinds, layings))
        return tuple(seen for _, seen in sorted(parts, key=lambda part: (part[0], part[1].identity)))

    def doubts_at(self, second: float) -> Iterator[Doubt]:
        for stake in (stake for stake in self._stakes if second < stake.until):
            laying = stake.layers[0].laying
            if not laying.arms and second < laying.at < second + TUNED.before_the_close:
                yield Doubt(Trouble.UNCOUNTED, stake.seen.face)  # it may have lain there unseen
            elif stake.sights[-1].corners and laying.at <= second and self._has_idle_arm(laying):
                yield Doubt(Trouble.BANKNOTE, stake.seen.face)

    def _has_idle_arm(self, own: Laying) -> bool:
        """Whether another arm rested there too, and has left nothing in sight. Its note may lie beneath."""
        layings = (layer.laying for stake in self._stakes for layer in stake.layers)
        others = (other for other in layings if other is not own and abs(other.at - own.at) < TUNED.visit_lasts)
        busy = [*own.likely[:1], *(reach for other in others for reach in other.likely)]
        return any(not any(is_one_arm(reach, each) for each in busy) for reach in own.likely[1:])

    @property
    def notes(self) -> list[Corners]:
        return [corners for stake in self._lying() if (corners := stake.sights[-1].corners)]

    def read_afresh(self) -> None:
        """The kit has changed, so earlier readings have no vote."""
        for stake in self._lying():
            stake.sights = [replace(stake.seen, sure=False)]

    def take(self, reading: BetsReading, image: Image, now: float, lines: Sightlines) -> None:
        self._stakes = [stake for stake in self._stakes if stake.until > now - TUNED.mat_remembered]
        self._follow_the_grid(reading.grid)

        def spot(seen: SeenCounter) -> Spot:
            return Spot.of(seen.box, reading.size)

        def change(seen: SeenCounter) -> Laying:
            return self._visits.laying(spot(seen), lines.last_read(spot(seen)))

        lying = self._lying()
        again, new, missing = _paired(lying, _on_the_mat(reading))
        for stake in lying:
            remnants = list(self._remnants(stake, image, new))
            new = [seen for seen in new if not any(seen is remnant for remnant in remnants)]
            if remnants and stake in missing:
                again.append((stake, remnants[0]))
                missing.remove(stake)
        new = [seen for seen in new if not lines.is_stirring(spot(seen))]
        new = [seen for seen in new if seen.sure or not lines.is_hidden(spot(seen), None)]
        for stake, seen in again:
            if not any(lines.is_hidden(spot(each), None) for each in (seen, stake.sights[-1])):
                (self._see_note_again if seen.corners else self._see_again)(stake, seen, image, new, change)
                stake.was_seen_clearly, stake.is_unconfirmed = stake.was_seen_clearly or not lines.is_shaded, False
        in_sight = [stake for stake in missing if not lines.is_hidden(spot(stake.seen), stake.seen.face)]
        for stake in sorted(in_sight, key=lambda stake: -stake.since):  # one that has gone covers nothing
            stake.is_unconfirmed = not (stake.was_seen_clearly or stake.seen.corners)
            if not self._is_still_there(stake, image, new):
                was_misread = stake.looks_as_it_did(image)
                stake.until = stake.since if was_misread else change(stake.seen).at
        covered = [stake.seen for stake in in_sight if stake.until == math.inf]
        for seen in new:
            beneath = max((other.count for other in covered if _is_piled_on(other, seen)), default=0)
            layer = self._layer(beneath, self._laying_beneath(seen) or change(seen), seen)
            self._stakes.append(_Stake([seen], (layer,), _patch(image, seen.box), layer.laying.at))
            self._stakes[-1].was_seen_clearly = not lines.is_shaded
        for stake in (stake for stake in in_sight if stake.until < math.inf):
            self._hand_on(stake)

    def _laying_beneath(self, seen: SeenCounter) -> Laying | None:
        """A note of which only a part shows, under one at which two arms rested, came just before that one."""
        notes = (stake for stake in self._lying() if seen.corners and not seen.sure and stake.sights[-1].corners)
        over = (note for note in notes if overlap(note.sights[-1].corners, seen.corners) > TUNED.stake_touched)
        laying = next(filter(self._has_idle_arm, (note.layers[0].laying for note in over)), None)
        return laying and replace(laying, at=laying.at - TUNED.visit_slack)

    def _hand_on(self, gone: _Stake) -> None:
        """One that appeared close by as this one went is this one, nudged, though it may have been seen first."""
        was = gone.seen
        moved = [
            stake
            for stake in self._lying()
            if abs(stake.since - gone.until) < TUNED.nudging
            and stake.since > gone.since
            and _is_nudged(was, stake.seen)
        ]
        if nearest := min(moved, key=lambda stake: _away(was, stake.seen), default=None):
            left = gone.layers[0].height  # it may have slid off what it lay on
            nearest.layers = tuple(layer._replace(height=layer.height - left) for layer in gone.layers)
            gone.until = nearest.since

    def _see_note_again(
        self, note: _Stake, seen: SeenCounter, image: Image, new: list[SeenCounter], change: _Change
    ) -> None:
        """Where a hand has left its print lying otherwise, its edge tells a second note on it from a nudge."""
        was, before, covers = note.sights[-1], note.seen, self._notes_over(note, new)
        is_confirmed = seen.sure and seen.kind == before.kind
        was_better_seen = before.sure or (before.confidence > seen.confidence and not is_confirmed)
        if still_shows(was, image, covers, likeness=TUNED.note_unchanged) is False and change(before).reach:
            beneath = still_shows(was, image, [*covers, seen.corners])
            new += [seen] * bool(beneath)
            if beneath is not False or not seen.sure:
                note.may_have_grown |= not beneath
                return
        elif was_better_seen and (covers or not _is_in_place(before, seen)):
            return
        note.sights = [*note.sights[-TUNED.stake_votes :], seen]
        note.patch = _patch(image, seen.box)

    def _see_again(
        self, stake: _Stake, seen: SeenCounter, image: Image, new: Sequence[SeenCounter], change: _Change
    ) -> None:
        before = stake.seen
        if stake.looks_as_it_did(image):
            was_paid = self.reveal and stake.since < self.reveal.since and before.is_certain  # and is not asked anew
            stake.sights = stake.sights if was_paid else [*stake.sights[-TUNED.stake_votes :], seen]
        elif any(share_in(before.box, other.box) > TUNED.stake_touched for other in new):
            stake.sights += [] if before.sure else [seen]  # it was better seen before another was laid against it
        elif (laying := change(seen)).reach and (seen.count != before.count or seen.other_counts):
            self._replace(stake, seen, image, laying)
        else:
            is_disturbed = not stake.looks_as_it_did(image, TUNED.stake_disturbed)
            stake.sights = [*stake.sights[-TUNED.stake_votes :], seen]
            if laying.reach and is_disturbed and _away(before, seen) < TUNED.stake_on_top:
                self._replace(stake, before, image, laying).may_have_grown = True
        stake.patch = _patch(image, stake.seen.box)

    def _notes_over(self, note: _Stake, new: Sequence[SeenCounter]) -> list[Corners]:
        own = note.sights[-1].corners
        later = (other.sights[-1] for other in self._lying() if other.since > note.since)
        outlines = (other.corners for other in (*later, *new) if own and other.corners)
        return [corners for corners in outlines if overlap(own, corners) > TUNED.stake_touched]

    def _remnants(self, note: _Stake, image: Image, new: Sequence[SeenCounter]) -> Iterator[SeenCounter]:
        """Each end of a covered note may be read as a note of its own, though what shows of it is as it was."""
        own = np.array(note.sights[-1].corners, np.float32)
        for seen in (
            one for one in new if one.corners and own.size and cv2.pointPolygonTest(own, one.shows_at, False) > 0
        ):
            covers = self._notes_over(note, [other for other in new if other is not seen])
            if still_shows(note.sights[-1], image, covers, within=seen.corners):
                yield seen

    def _is_still_there(self, stake: _Stake, image: Image, new: Sequence[SeenCounter]) -> bool:
        """For one that was not read: it looks as it did, or lies under something that was laid in the same round."""
        seen = stake.seen
        if seen.corners:
            covers = self._notes_over(stake, new)
            return bool(seen.sure or covers) and still_shows(stake.sights[-1], image, covers) is not False
        if not seen.sure or is_like_print(seen):
            return False
        if stake.looks_as_it_did(image):
            return True
        later = [other.seen for other in self._lying() if other.since > stake.since]
        is_of_this_round = not (self.reveal and stake.since < self.reveal.since)
        over = [*later, *(other for other in new if is_of_this_round and not _is_nudged(seen, other))]
        return sum(share_in(seen.box, other.box) for other in over) > TUNED.stake_covered

    def _replace(self, stake: _Stake, seen: SeenCounter, image: Image, laying: Laying) -> _Stake:
        """It lies otherwise from now on. What was added to a pile is the visitor's."""
        had, seen = stake.seen.count, counted(seen, [seen], stake.layers[0].height)
        layers = tuple(layer for layer in stake.layers if layer.height < seen.count)
        layers += (self._layer(had, laying, seen),) if seen.count > had else ()
        stake.until = max(stake.since, laying.at)
        self._stakes.append(_Stake([seen], layers, _patch(image, seen.box), stake.until))
        return self._stakes[-1]

    def _layer(self, height: int, laying: Laying, seen: SeenCounter) -> _Layer:
        layer = _Layer(next(_identities), height, laying)
        if reveal := self.reveal:
            there = (stake for stake in self._stakes if stake.until >= laying.at and stake.seen.face == seen.face)
            bets = [stake.seen for stake in there if stake.layers[0].laying.at <= reveal.since]
            if reveal.may_have_paid(laying, seen, bets):
                self._winnings.add(layer.identity)
        return layer

    def _parts(
        self, stake: _Stake, seats: Seats | None, kinds: Sequence[str], layings: Sequence[Laying]
    ) -> Iterator[tuple[float, SeenCounter]]:
        seen = replace(stake.seen, sure=False) if stake.is_unconfirmed else stake.seen
        layers = [layer for layer in stake.layers if layer.height < seen.count]
        for layer, top in zip(layers, [*(layer.height for layer in layers[1:]), seen.count], strict=True):
            others = (other - layer.height for other in seen.other_counts if top == seen.count)
            whose = None if seats is None else layer.laying.among(layings).whose(seats)
            if seen.kind in kinds:  # which are players' own
                whose = Whose(layer.laying.reach, (str(seen.kind),), True)
            part = replace(seen, count=top - layer.height, other_counts=tuple(n for n in others if n >= 0), whose=whose)
            yield layer.laying.at, replace(part, identity=layer.identity, after_reveal=layer.identity in self._winnings)

    def _lying(self) -> list[_Stake]:
        return [stake for stake in self._stakes if stake.until == math.inf]

    def _follow_the_grid(self, grid: Corners | None) -> None:
        """Boxes are moved with the mat or the camera, so that those of hidden stakes still fit."""
        before, self._grid = self._grid, grid or self._grid
        if before and grid and before != grid:
            shift = cv2.getPerspectiveTransform(np.array(before, np.float32), np.array(grid, np.float32))
            for stake in self._stakes:
                last = stake.sights[-1]
                (x0, y0, x1, y1), centre = last.box, np.array([[last.box.centre]])
                dx, dy = (cv2.perspectiveTransform(centre, shift) - centre).round().astype(int).ravel().tolist()
                corners = tuple((x + dx, y + dy) for x, y in last.corners)
                stake.sights[-1] = replace(last, box=Box(x0 + dx, y0 + dy, x1 + dx, y1 + dy), corners=corners)


def is_like_print(seen: SeenCounter) -> bool:
    """A round part of the mat's print may seem a counter."""
    if seen.corners:
        return False
    (lying, empty), edge = np.hsplit(seen.crop.mean(axis=2).astype(np.uint8), 2), len(seen.crop) // 6
    return same_picture(empty[edge - 2 : 2 - edge, edge - 2 : 2 - edge], lying[edge:-edge, edge:-edge], TUNED.shows)


def _patch(image: Image, box: Box, margin: int = 3) -> cv2.typing.MatLike:
    """A note's is thinned out, as its print is told at a glance."""
    step = 1 + (box.x1 - box.x0) // 80
    return cv2.blur(image[pixels_under(box, 1, margin * step)], (step + 1, step + 1))[::step, ::step].copy()


def _paired(
    stakes: Sequence[_Stake], read: Sequence[SeenCounter]
) -> tuple[list[tuple[_Stake, SeenCounter]], list[SeenCounter], list[_Stake]]:
    """The nearest pairs that are in one place, then what was read and is left over, and the stakes that are."""
    known, left, pairs = {stake: stake.seen for stake in stakes}, dict(enumerate(read)), []
    fitting = [(stake, number) for stake, number in product(known, left) if _is_in_place(known[stake], read[number])]
    for stake, number in sorted(fitting, key=lambda pair: _away(known[pair[0]], read[pair[1]])):
        if stake in known and number in left:
            del known[stake]
            pairs.append((stake, left.pop(number)))
    return pairs, list(left.values()), list(known)


def _is_in_place(old: SeenCounter, new: SeenCounter) -> bool:
    if old.corners and new.corners:
        return overlap(old.corners, new.corners) > TUNED.note_in_place and not _is_another(old, new)
    return _away(old, new) < TUNED.stake_in_place and not (old.corners or new.corners or _is_another(old, new))


def _is_another(old: SeenCounter, new: SeenCounter) -> bool:
    return old.sure and new.sure and old.kind != new.kind


def _is_piled_on(old: SeenCounter, new: SeenCounter) -> bool:
    """So the count of the new one takes in the old one, which is a stake of its own."""
    return bool(old.count_chances and new.count_chances) and _away(old, new) < TUNED.stake_on_top


def _is_nudged(old: SeenCounter, new: SeenCounter) -> bool:
    return old.kind == new.kind and _away(old, new) < (TUNED.note_nudged if old.corners else TUNED.stake_nudged)


def _away(one: SeenCounter, other: SeenCounter) -> float:
    """In sizes of the first."""
    return math.dist(one.box.centre, other.box.centre) / extent(one.box)


def _gist(seen: SeenCounter) -> tuple[str | None, Face | None, int]:
    return seen.kind, seen.face, seen.count


def _on_the_mat(reading: BetsReading) -> list[SeenCounter]:
    """With no mat, as at cards, those of a known kind."""
    return [seen for seen in reading.items if (seen.face or seen.other_face if reading.grid else seen.kind)]
