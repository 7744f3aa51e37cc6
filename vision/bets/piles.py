"""How many counters lie in each pile, by the side and the rims that show under its top."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress, permutations

import cv2
import numpy as np

from vision.bets import thresholds
from vision.bets.finding import Outline
from vision.bets.kit import Kit
from vision.bets.mat import Mat, project
from vision.bets.networks import FORM, MIXED, ODDS, TALLEST, TRAITS, look_closely, pile_view, unrolled
from vision.bets.placing import Window
from vision.bets.results import SeenCounter
from vision.bets.sights import Sight
from vision.finding import sigmoid, softmax
from vision.readings import Image
from vision.spots import Floats

_FINEST = 72  # pixels to a counter's length; a larger one is shrunk first, or its pattern would alias


class PileReader:
    """Counts the piles in one camera's frames, and remembers how usual they are at its table."""

    def __init__(self) -> None:
        self._share = thresholds.PILES_AT_FIRST

    def read(
        self, outlines: Sequence[Outline], counters: Sequence[SeenCounter], kit: Kit, sight: Sight
    ) -> list[SeenCounter]:
        """Each with its count, and with its kind checked by its form."""
        if not counters:
            return []
        answers = look_closely(views_of(outlines, kit.mat, sight))
        lessons = [kit.close_looks.get(counter.kind or "") for counter in counters]
        singles, taller = zip(*map(partial(_odds, on_mat=bool(kit.mat)), answers, lessons), strict=True)
        piled = [one for one, single in zip(outlines, singles, strict=True) if single < 0]
        for one, other in permutations(piled, 2):
            if other.size < one.size and one.away(other.centre) < thresholds.ONE_PILE:  # the other is its foot
                kept = [outline is not other for outline in outlines]
                return self.read(list(compress(outlines, kept)), list(compress(counters, kept)), kit, sight)
        seen, chances = [], self._chances(np.array(singles)).tolist()
        for counter, answer, lesson, single, heights in zip(counters, answers, lessons, chances, taller, strict=True):
            counter = replace(
                counter if lesson is None else _by_its_form(counter, float((lesson[:, FORM] @ answer[FORM]).max())),
                count_chances=(single, *(heights * (1 - single)).tolist()),
                mixed=bool(answer[MIXED] > 0),
            )
            seen.append(counted(counter, [counter]))
        return seen

    def _chances(self, singles: Floats) -> Floats:
        """That each is single. The more of the others are piles, here and lately, the likelier it is to be one."""
        known, share = thresholds.PILES_KNOWN_BY, self._share
        for _ in range(5):
            piles = float(sigmoid(-singles - np.log(1 / share - 1)).sum())
            share = (known * self._share + piles) / (known + len(singles))
        pace = 1 / known if share > self._share else thresholds.PILES_FORGOTTEN
        self._share = max(thresholds.FEWEST_PILES, self._share + (share - self._share) * pace)
        return sigmoid(singles + np.log(1 / share - 1))


def _by_its_form(counter: SeenCounter, likeness: float) -> SeenCounter:
    """The namer goes by colour more than by shape, so a stranger of a kind's colour is told by this."""
    if counter.confidence < thresholds.SURE and likeness < thresholds.OTHER_FORM:
        kinds = str(counter.kind), *counter.alternatives
        return replace(counter, kind=None, confidence=0.0, sure=False, alternatives=kinds)
    return replace(counter, sure=counter.sure and likeness > thresholds.SAME_FORM)


def _odds(answer: Floats, lesson: Floats | None, on_mat: bool) -> tuple[float, Floats]:
    """The log odds that it is single, and the chances of each height if not. `lesson` is its kind's examples."""
    traits = answer[TRAITS] if lesson is None else np.median(lesson[:, TRAITS], axis=0)
    answers = answer[None] if lesson is None else np.vstack([answer, lesson])
    odds = answers[:, ODDS].reshape(len(answers), TALLEST + 1, -1)[:, :TALLEST] @ np.r_[1, traits]
    single, *taught = odds[:, 0] - np.logaddexp.reduce(odds[:, 1:], axis=1)
    if taught:  # those were single, so whatever of a pile is seen in them is the kind's own shape
        single += max(0, thresholds.PLAINLY_SINGLE - np.quantile(taught, thresholds.LEAST_PLAIN))
    else:
        single += thresholds.UNTAUGHT
    if traits[0] < thresholds.THIN:
        single = min(single, thresholds.THIN_AND_SINGLE if on_mat else thresholds.THIN_AND_BARE)
    single += thresholds.FOR_A_LUMP * np.clip(traits[0] - thresholds.THICK, 0, thresholds.LUMPIEST)
    return float(single), softmax(odds[0, 1:] - thresholds.FEWER * np.arange(TALLEST - 1).clip(0, 2))


def counted(counter: SeenCounter, readings: Sequence[SeenCounter], beneath: int = 0) -> SeenCounter:
    """By all these readings of its pile. `beneath` is how many were seen to lie there before it was laid on them.

    One camera makes the same mistake each time, so the readings' odds are averaged and not added.
    """
    if not counter.count_chances:
        return counter
    told = np.array([reading.count_chances for reading in readings if reading.count_chances])
    chances = softmax(np.log(told + 1e-4).mean(axis=0))
    count, *others = (number for number in (np.argsort(-chances) + 1).tolist() if number > min(beneath, TALLEST - 2))
    needed = thresholds.SURELY_SINGLE if count == 1 else thresholds.SURELY_SO_MANY
    plain = chances[count - 1] > needed and count < TALLEST and not (counter.mixed and count > 1 and not beneath)
    others = [] if plain else others[:2]
    return replace(counter, count=max(count, beneath + 1), other_counts=tuple(others))


def views_of(outlines: Sequence[Outline], mat: Mat | None, sight: Sight) -> list[Image]:
    """What counter-piles is given of each."""
    centres, views = np.array([outline.centre for outline in outlines]), []
    if sight.backdrop:
        axes, slants = sight.backdrop.placement.upright_at(centres, sight.frame)
    else:
        axes, slants = np.tile(_usual_squash(outlines), (len(outlines), 1, 1)), None
    for at, (outline, own) in enumerate(zip(outlines, axes, strict=True)):
        own = own * outline.length / np.linalg.norm(own, 2)
        near = Window.round(
            outline.centre + np.array([[-1.1], [1.1]]) * outline.length, min(1, _FINEST / outline.length), sight.frame
        )
        seen = unrolled(near.of(sight.frame), np.c_[own * near.scale, near.from_frame(outline.centre)])
        middle = sight.window.from_frame(outline.centre)
        empty = np.full_like(seen, sight.empty[0, 0])
        if mat and sight.backdrop:  # the sight's own empty picture is too coarse to tell a rim from the print
            ends = outline.centre + np.r_[own.T, [(0, 0)]].astype(np.float32) / 2
            *ways, place = project(mat.from_grid, sight.backdrop.placement.on_grid(ends))
            empty[:] = cv2.convertScaleAbs(unrolled(mat.picture, np.c_[2 * (ways - place).T, place]), alpha=mat.gain)
        others = (np.delete(centres, at, axis=0) - outline.centre) @ np.linalg.inv(own).T
        slant = None if slants is None else float(slants[at])
        views.append(pile_view(sight.light.corrected_at(seen, *middle), empty, others, slant))
    return views


def _usual_squash(outlines: Sequence[Outline]) -> Floats:
    """With no mat, round counters tell the camera's tilt, and long ones lie every way and cancel out."""
    squashes = [np.log(one.elongation) * np.array([np.cos(2 * one.angle), np.sin(2 * one.angle)]) for one in outlines]
    straight, slanted = np.median(squashes, axis=0).clip(-0.7, 0.7)
    values, ways = np.linalg.eigh([(straight, slanted), (slanted, -straight)])
    return np.asarray(ways * np.exp(values / 2) @ ways.T)
