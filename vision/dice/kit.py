"""A kit: what one set of dice looks like, as examples of its faces."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

import models
from scoring.faces import Face
from vision.readings import Image
from vision.spots import Floats

NEAREST = 2  # examples of a face that a die is compared with; a lone wrong one cannot carry the mean


@dataclass(frozen=True, eq=False)
class Example:
    face: Face
    crop: Image = field(repr=False)

    @cached_property
    def embedding(self) -> Floats:
        """Kept, so that a kit with one more roll costs only that roll."""
        return describe(self.crop).embedding


class Description(NamedTuple):
    embedding: Floats
    guesses: Floats  # the built-in kit's log odds of each face


class Kit:
    def __init__(self, examples: Iterable[Example] = ()) -> None:
        self.examples = tuple(examples)
        self._embeddings = np.array([example.embedding for example in self.examples], np.float32, ndmin=2)
        self.likeness: Floats = self._embeddings @ self._embeddings.T
        self._faces = np.array([example.face for example in self.examples], str)

    def match(self, embedding: Floats) -> dict[Face, float]:
        """How like each taught face a die is."""
        return {
            Face(face): float(np.sort(self._embeddings[self._faces == face] @ embedding)[-NEAREST:].mean())
            for face in np.unique(self._faces)
        }


def describe(crop: Image) -> Description:
    """A straightened face, averaged over two turns; the network was trained to ignore the turn."""
    turned = np.stack([crop, np.rot90(crop)])
    embedding, guesses = np.split(models.load("dice-faces").run(None, {"pixels": turned})[0].mean(axis=0), [-len(Face)])
    return Description(embedding / np.linalg.norm(embedding), guesses)
