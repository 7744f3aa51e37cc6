"""A generated picture, with what is in it."""

from dataclasses import dataclass

import numpy as np

from training.pictures.paint import Array

MOST_SPOTS = 40
# The columns of a label: a spot (see vision.spots), its anchor, its name, and how much of it shows from 0 to 1.
SPOT, ANCHOR, NAME, SHOWN = slice(0, 6), slice(6, 8), 8, 9
LABEL_SIZE = 10
CLEAR, HIDDEN = 0.75, 0.3  # between the two, a spot may be found or not


@dataclass(frozen=True)
class Scene:
    picture: Array
    labels: Array  # one row a spot

    def optional(self) -> "Scene":
        """The same scene, in which no spot has to be found."""
        labels = self.labels.copy()
        labels[:, SHOWN] = np.minimum(labels[:, SHOWN], CLEAR - 0.01)
        return Scene(self.picture, labels)

    def padded_labels(self) -> Array:
        """The same shape for every scene; spare rows show nothing."""
        labels = np.zeros((MOST_SPOTS, LABEL_SIZE), np.float32)
        labels[:, [2, 5]] = 1
        shown = self.labels[self.labels[:, SHOWN] > HIDDEN][:MOST_SPOTS]
        labels[: len(shown)] = shown
        return labels


def halved(labels: list[Array]) -> Array:
    """Labels of a canvas that was drawn at twice its final size."""
    rows = np.array(labels, np.float32).reshape(-1, LABEL_SIZE)
    rows[:, :8] /= 2
    rows[:, [0, 1, 6, 7]] -= 0.25
    return rows
