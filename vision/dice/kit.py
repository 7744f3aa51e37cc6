"""A kit: what one set of dice looks like, as examples of its faces."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

import models
from scoring.faces import Face
from vision.dice import thresholds
from vision.readings import Image
from vision.spots import Floats

NEAREST = 2  # examples of a face that a die is compared with


@dataclass(frozen=True)
class Example:
    face: Face
    crop: Image = field(repr=False, compare=False)


class Kit:
    def __init__(self, examples: Iterable[Example] = ()) -> None:
        self.examples = tuple(examples)
        self._embeddings, _ = describe(example.crop for example in self.examples)
        self.likeness: Floats = self._embeddings @ self._embeddings.T
        self._faces = np.array([example.face for example in self.examples], str)
        self._trusted = np.array([not self._outvoted(at) for at in range(len(self.examples))], bool)

    def match(self, embedding: Floats) -> dict[Face, float]:
        """How like each taught face a die is."""
        return self._by_face(self._embeddings @ embedding, self._trusted)

    def _by_face(self, likeness: Floats, among: NDArray[np.bool_]) -> dict[Face, float]:
        return {
            Face(face): float(np.sort(likeness[among & (self._faces == face)])[-NEAREST:].mean())
            for face in np.unique(self._faces[among])
        }

    def _outvoted(self, at: int) -> bool:
        """Whether more of the examples that show this one's picture give it another name."""
        names = self._faces[self.likeness[at] >= thresholds.SAME_PICTURE]
        return bool(np.unique(names, return_counts=True)[1].max() > (names == self._faces[at]).sum())


def describe(crops: Iterable[Image]) -> tuple[Floats, Floats]:
    """For each crop, its embedding and the built-in kit's log odds of each face, both over its four turns."""
    session = models.load("dice-faces")
    answers = np.array(
        [session.run(None, {"pixels": np.stack([np.rot90(crop, turns) for turns in range(4)])})[0] for crop in crops],
        np.float32,
    ).reshape(-1, 4, session.get_outputs()[0].shape[1])
    embeddings, guesses = np.split(answers.mean(axis=1), [-len(Face)], axis=1)
    return embeddings / np.linalg.norm(embeddings, axis=1, keepdims=True), guesses
