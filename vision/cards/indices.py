"""Find and name the corner indices in a picture."""

from vision.cards import thresholds
from vision.finding import Look, distinct, find, look, softmax
from vision.spots import INDEX_LENS, Pyramid


def read_indices(pyramid: Pyramid) -> Look:
    """A quick network screens every candidate; a larger one is asked only where that leaves a doubt."""
    spots, heat = find("card-finder", pyramid, _levels(pyramid), thresholds.HEAT_FLOOR)
    spots = spots[distinct(spots, heat, thresholds.SAME_INDEX, thresholds.MOST_CANDIDATES)]
    seen = _best_of(look("card-screener", pyramid, spots, INDEX_LENS))
    doubtful = (seen.real < thresholds.SETTLED_REAL) | (softmax(seen.names).max(axis=1) < thresholds.SETTLED_NAME)
    second = look("card-namer", pyramid, seen.spots[doubtful], INDEX_LENS)
    seen.spots[doubtful], seen.anchors[doubtful] = second.spots, second.anchors
    seen.real[doubtful] += thresholds.NAMER_SHARE * (second.real - seen.real[doubtful])
    seen.names[doubtful] += thresholds.NAMER_SHARE * (second.names - seen.names[doubtful])
    return _best_of(seen)


def _levels(pyramid: Pyramid) -> list[int]:
    """The finder knows steps of 5 to 28 pixels, so the costly second level adds nothing to the first and third."""
    fitting = [at for at, level in enumerate(pyramid.levels) if level.size // 3 <= thresholds.MOST_PIXELS]
    return fitting[:1] + fitting[2:]


def _best_of(seen: Look) -> Look:
    seen = seen[seen.real > thresholds.WORTH_NAMING]
    return seen[distinct(seen.spots, seen.real, thresholds.SAME_INDEX, len(seen))]
