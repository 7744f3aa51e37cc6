"""A kit holds examples of one set's faces. A die is named from it, from the built-in one, or from both."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

import models
from scoring.faces import Face, six_faces
from vision.dice import thresholds
from vision.finding import softmax
from vision.readings import Image
from vision.spots import Floats

NEAREST = 2  # examples of a face that a die is compared with; a lone wrong one cannot carry the mean


@dataclass(frozen=True, eq=False)
class DieExample:
    face: Face
    crop: Image = field(repr=False)
    marked: bool = False  # a person had to point this die out

    @cached_property
    def description(self) -> "Description":
        """Kept, so that a kit with one more roll costs only that roll."""
        return describe(self.crop, views=2)


class Description(NamedTuple):
    embedding: Floats
    guesses: Floats  # the built-in kit's log odds of each face


class DiceKit:
    def __init__(self, examples: Iterable[DieExample] = ()) -> None:
        self.examples = tuple(examples)
        self.marked = any(example.marked for example in self.examples)
        self._embeddings = np.array([example.description.embedding for example in self.examples], np.float32, ndmin=2)
        self.likeness: Floats = self._embeddings @ self._embeddings.T
        faces = np.array([example.face for example in self.examples], str)
        self._by_face = {Face(face): self._embeddings[faces == face] for face in np.unique(faces)}

    def match(self, embedding: Floats) -> dict[Face, float]:
        """How like each taught face a die is."""
        return {face: fmean(sorted((own @ embedding).tolist())[-NEAREST:]) for face, own in self._by_face.items()}


def describe(crop: Image, views: int = 1) -> Description:
    """A straightened face, averaged over up to four views. Every other one is mirrored, as some cameras are."""
    turned = np.stack([crop, crop.swapaxes(0, 1), np.rot90(crop, 3), crop[:, ::-1]][:views])
    return _description(models.answers("dice-faces", turned).mean(axis=0))


def glance_at(crops: Image) -> list[Description]:
    """One view of each. Three faces at once take little longer than two."""
    return [_description(answer) for answer in models.answers("dice-faces", crops)] if len(crops) else []


def _description(answer: Floats) -> Description:
    embedding = answer[: -len(Face)]
    return Description(embedding / np.linalg.norm(embedding), answer[-len(Face) :])


@dataclass(frozen=True)
class Naming:
    ranked: tuple[Face, ...]
    confidence: float
    guess: bool
    familiar: bool  # the kit holds this very picture
    strange: bool  # the kit knows all six faces, and this is none of them
    picture: Floats  # its embedding


def name_die(kit: DiceKit | None, die: Description, sixth: Face | None) -> Naming:
    likeness = kit.match(die.embedding) if kit else {}
    sixths = {sixth} if sixth else ({Face.STAG, Face.TIGER} & likeness.keys() or {Face.STAG, Face.TIGER})
    faces = [face for face in Face if any(face in six_faces(last) for last in sixths)]
    guessed = dict(zip(Face, die.guesses.tolist(), strict=True))
    guessed[Face.TIGER] += thresholds.TIGER_PRIOR * (len(sixths) - 1)
    untaught = [face for face in faces if face not in likeness]
    evidence = {face: (like - thresholds.UNRELATED) / thresholds.LIKENESS_UNIT for face, like in likeness.items()}
    if untaught:
        shares = softmax(np.array([guessed[face] for face in untaught]))
        evidence |= dict(zip(untaught, np.log(shares + 1e-9).tolist(), strict=True))
    ranked = sorted(faces, key=lambda face: -evidence[face])
    # With all six taught, the same weight goes to "none of these".
    chances = softmax(np.array([evidence[face] for face in ranked] + ([] if untaught else [0.0])))
    familiar = likeness.get(ranked[0], -1) >= thresholds.SAME_PICTURE
    strange = not untaught and likeness[ranked[0]] < thresholds.UNRELATED
    return Naming(tuple(ranked), float(chances[0]), ranked[0] in untaught, familiar, strange, die.embedding)


def guessed_together(dice: Sequence[Description], real: Floats) -> Floats:
    """Each die's guesses, given the others': one picture has one name, and two pictures have two."""
    embeddings, guesses = (np.array(part, np.float32) for part in zip(*dice, strict=True))
    alike = (embeddings @ embeddings.T - thresholds.TWINS) / thresholds.TWIN_UNIT
    odds = np.exp(alike.clip(-thresholds.MOST_TWINNING, thresholds.MOST_TWINNING) * (real > thresholds.A_DIE))
    np.fill_diagonal(odds, 1)
    return np.asarray(guesses + np.log1p((odds[..., None] - 1) * softmax(guesses)).sum(axis=1))
