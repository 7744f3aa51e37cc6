"""Find and name the corner indices in a picture."""

from vision.cards import thresholds
from vision.finding import Look
from vision.spots import Pyramid


def read_indices(pyramid: Pyramid) -> Look:
    """The finder knows steps of 5 to 28 pixels, so the costly second level adds little to the first and third."""
    fitting = [at for at, level in enumerate(pyramid.levels) if level.size // 3 <= thresholds.MOST_PIXELS]
    return thresholds.SEARCH.run(pyramid, fitting[:1] + fitting[2:])
