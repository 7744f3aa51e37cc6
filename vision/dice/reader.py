"""A picture in; its dice out, with what the dealer can do if they are in doubt."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.faces import Face
from vision.dice import thresholds
from vision.dice.kit import Description, DiceKit, Naming, describe, glance_at, guessed_together, name_die
from vision.dice.overlooked import found_by_kit, top_face_at
from vision.dice.searching import apart, cocked, find_top_faces, of_one_size
from vision.finding import Look, sigmoid
from vision.hints import doubt_hints, picture_hints
from vision.readings import NOTHING_KNOWN, Box, Hint, Image, Known, Reading, SeenDie
from vision.spots import FACE_LENS, Floats, Pyramid, box_round, sizes


def read_dice(
    image: Image,
    kit: DiceKit | None = None,
    sixth: Face | None = None,
    known: Known = NOTHING_KNOWN,
    marks: Sequence[Box] = (),
) -> Reading[SeenDie]:
    """Every die, however many there are. A face that the kit was not taught is a guess, and never sure.

    `marks` are where a person says that there are dice, as boxes or as taps, which are boxes of no size.
    """
    started = time.perf_counter()
    size = image.shape[1], image.shape[0]
    pyramid = Pyramid(image)
    found = _find(pyramid, kit, known)
    found, marked = _with_marks(pyramid, found, marks)
    crops = pyramid.cut(found.spots, FACE_LENS)
    namings = _name(crops, found.real, kit, sixth)
    found = found if known.shown else _sifted(pyramid, found, namings, marked)
    found, counters = _without_counters(found, namings, known) if namings and not marks else (found, known.counters)
    evidence, own_dice = _weigh(found, namings, known, size)
    kept = np.array(
        [at for at in np.argsort(found.spots[:, 0, 0]) if evidence[at] > thresholds.A_DIE or marked[at]], np.intp
    )
    steady = (evidence[kept] >= thresholds.SURELY_A_DIE) & ~cocked(found[kept]) & own_dice
    dice = tuple(
        SeenDie(
            face=namings[at].ranked[0],
            confidence=namings[at].confidence * float(sigmoid(evidence[at])),
            sure=bool(is_steady) and namings[at].familiar and namings[at].confidence >= thresholds.SURE,
            box=box_round(found.spots[at], 0.5, (-0.5, 0.5), size),
            crop=crops[at],
            alternatives=namings[at].ranked[1:],
            guess=namings[at].guess,
            die_odds=float(evidence[at]),
            marked=bool(marked[at]),
        )
        for at, is_steady in zip(kept, steady, strict=True)
    )
    left_out = found[(evidence > thresholds.DIE_LIKE) & ~np.isin(np.arange(len(found)), kept)]
    hints = picture_hints(image) + _advise(dice, found[kept], left_out, size)
    if 2 * sum(namings[at].strange for at in kept) > len(dice):
        hints += (Hint.OTHER_DICE,)
    return Reading(dice, size, (time.perf_counter() - started) * 1000, hints, counters=counters)


def _find(pyramid: Pyramid, kit: DiceKit | None, known: Known) -> Look:
    edge = known.size and known.size / thresholds.BOX_IN_EDGES
    found = find_top_faces(pyramid, edge, live=known.live, largest=known.largest)
    alike = of_one_size(found)
    square = sizes(alike.spots).max(initial=0)
    if not edge and square > thresholds.MAT_PICTURE * min(pyramid.levels[0].shape[:2]):
        smaller = find_top_faces(pyramid, square / thresholds.SQUARE_IN_EDGES, live=known.live, largest=square / 2)
        if (of_one_size(smaller).real > thresholds.SURELY_A_DIE).sum() >= thresholds.A_ROLL:
            found, alike = smaller, of_one_size(smaller)  # the large ones are a mat's white squares
    if (alike.real > thresholds.PLAINLY_A_DIE).sum() >= thresholds.A_ROLL:
        return alike[alike.real > thresholds.DIE_LIKE / 2]  # a fainter find is not worth naming beside them
    clear = sizes(alike.spots[alike.real > thresholds.SURELY_A_DIE])
    if kit and kit.marked and len(clear) < thresholds.A_ROLL:
        found += found_by_kit(pyramid, kit, float(np.median(clear)) if len(clear) else edge)
        return of_one_size(found[thresholds.SEARCH.best(found, thresholds.SEARCH.floor)])
    return alike


def _with_marks(pyramid: Pyramid, found: Look, marks: Sequence[Box]) -> tuple[Look, list[bool]]:
    """A mark takes the place of whatever was found under it. Also gives which finds are a person's."""
    marked = found[np.zeros(len(found), bool)]
    clear = found[found.real > thresholds.SURELY_A_DIE]
    for mark in marks:
        others = sizes((marked + clear).spots)
        new = top_face_at(pyramid, mark, float(np.median(others)) if len(others) else None)
        found, marked = found[apart(found.spots, new.spots)], marked[apart(marked.spots, new.spots)] + new
    if len(marked):
        found = found[np.abs(np.log(sizes(found.spots) / np.median(sizes(marked.spots)))) < np.log(thresholds.ODD_SIZE)]
    vouched = replace(marked, real=np.maximum(marked.real, thresholds.SURELY_A_DIE))
    return found + vouched, [False] * len(found) + [True] * len(marked)


def _name(crops: Image, real: Floats, kit: DiceKit | None, sixth: Face | None) -> list[Naming]:
    def settles_it(glance: Description) -> bool:
        naming = name_die(kit, glance, sixth)
        return naming.familiar and naming.confidence >= thresholds.BEYOND_DOUBT

    glances = glance_at(crops) if kit else [None] * len(crops)
    dice = [
        glance if glance and settles_it(glance) else describe(crop, thresholds.VIEWS)
        for glance, crop in zip(glances, crops, strict=True)
    ]
    guesses = guessed_together(dice, real) if dice else ()
    return [name_die(kit, die._replace(guesses=own), sixth) for die, own in zip(dice, guesses, strict=True)]


def _sifted(pyramid: Pyramid, found: Look, namings: Sequence[Naming], marked: Sequence[bool]) -> Look:
    """What neither the kit nor a person vouches for may be a toy brick, which the checker takes for a die."""
    unknown = ~np.array([naming.familiar or mark for naming, mark in zip(namings, marked, strict=True)], bool)
    if not (unknown := unknown & (found.real > thresholds.DIE_LIKE)).any():
        return found
    real, verdicts = found.real.copy(), thresholds.SIFTING.look(pyramid, found.spots[unknown]).real
    real[unknown] = np.where(verdicts < thresholds.A_BRICK, verdicts, real[unknown])
    return replace(found, real=real)


def _without_counters(found: Look, namings: Sequence[Naming], known: Known) -> tuple[Look, tuple[Floats, ...]]:
    """From above, a square sweet or tile is a die. But it has many twins, or none in the kit, and lies apart.

    Also gives the pictures that are now known to be of counters.
    """
    pictures = np.array([naming.picture for naming in namings])
    unknown, strange = np.array([(not naming.familiar, naming.strange) for naming in namings]).T
    twins = unknown[:, None] & (pictures @ np.array([*pictures, *known.counters]).T > thresholds.SAME_COUNTER)
    crowded = twins[:, np.flatnonzero(found.real > thresholds.DIE_LIKE)].sum(axis=1) >= thresholds.A_CROWD
    recalled = twins[:, len(found) :].any(axis=1)
    suspect = crowded | recalled | (strange & (known.live and not unknown.all()))
    dice = found.spots[~suspect & (found.real > thresholds.A_DIE)]
    if known.live or len(dice) >= thresholds.A_ROLL:
        strays = suspect & apart(found.spots, dice, thresholds.UNDER_A_BOWL)
        found = replace(found, real=np.where(strays, -np.inf, found.real))
    return found, (*pictures[crowded & ~recalled][:1], *known.counters)[: thresholds.MOST_COUNTERS]


def _weigh(found: Look, namings: Sequence[Naming], known: Known, size: tuple[int, int]) -> tuple[Floats, bool]:
    """The log odds that each find is a die, and whether the kit's own dice are on the table."""
    familiar = np.array([naming.familiar for naming in namings], bool)
    strange = np.array([naming.strange for naming in namings], bool)
    # Where the kit's own dice are on the table, its pictures tell dice from other things. Elsewhere a match is chance.
    own_dice = bool(familiar.sum() > (strange & (found.real > thresholds.A_DIE)).sum())
    evidence = found.real + (familiar.astype(np.float32) - strange) * np.float32(thresholds.KNOWN_PICTURE * own_dice)
    pictured = np.array([naming.guess and naming.confidence > thresholds.PLAIN_GUESS for naming in namings], bool)
    evidence += thresholds.A_PICTURE * (pictured & (sizes(found.spots) < thresholds.MAT_PICTURE * min(size)))
    evidence -= thresholds.A_PIXEL_SHORT * np.maximum(thresholds.TINY_EDGE - sizes(found.spots), 0)
    # Dice come in threes: beside one or two others a find is likelier to be a die than alone, or beside three.
    rank, clear = np.argsort(np.argsort(-evidence)), evidence > thresholds.SURELY_A_DIE
    alone = thresholds.ALONE_IN_A_LESSON if known.shown else thresholds.ALONE
    company = np.where(clear.sum() - clear > 0, thresholds.IN_COMPANY, alone)
    # But where nothing sets the third apart from a fourth, more than three were thrown.
    third = max(thresholds.SURELY_A_DIE, evidence[rank < thresholds.A_ROLL].min(initial=np.inf))
    spare = np.where(familiar | (evidence > third - thresholds.AS_LIKELY), thresholds.SPARE / 2, thresholds.SPARE)
    return evidence + np.where(rank < thresholds.A_ROLL, company, spare).astype(np.float32), own_dice


def _advise(dice: Sequence[SeenDie], found: Look, left_out: Look, size: tuple[int, int]) -> tuple[Hint, ...]:
    """`found` is where the dice lie, and `left_out` what was like a die but not enough."""
    short = len(dice) < thresholds.A_ROLL and len(dice) + len(left_out) > 0
    spare = (left_out.real > thresholds.A_DIE).any()  # it would have been a die, but for being a fourth
    hints = (Hint.LEFT_OUT,) if short or spare else ()
    doubtful = [at for at, die in enumerate(dice) if not die.sure and not die.guess]
    edges = sizes((found if dice else left_out).spots)
    if not len(edges):
        return hints
    if np.median(edges) < (thresholds.SMALLEST_EDGE if short else thresholds.TINY_EDGE):
        return (*hints, Hint.TOO_FAR)
    if np.median(edges) > thresholds.FILLING_EDGE * min(size) and (short or doubtful):
        return (*hints, Hint.TOO_CLOSE)
    crops = np.array([dice[at].crop for at in doubtful])
    return hints + doubt_hints(crops, edges[doubtful].tolist(), thresholds.SMALLEST_EDGE, thresholds.SOFTEST)
