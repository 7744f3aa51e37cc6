"""Find and name the corner indices in a picture."""

from vision.cards import thresholds
from vision.finding import Look, best_of, distinct, find, look, look_again
from vision.spots import INDEX_LENS, Pyramid


def read_indices(pyramid: Pyramid) -> Look:
    """The clearest first."""
    spots, heat = find("card-finder", pyramid, _levels(pyramid), thresholds.HEAT_FLOOR)
    spots = spots[distinct(spots, heat, thresholds.SAME_INDEX, thresholds.MOST_CANDIDATES)]
    first = best_of(look("card-namer", pyramid, spots, INDEX_LENS), thresholds.WORTH_A_SECOND_LOOK, thresholds.SAME_INDEX)
    return best_of(look_again("card-namer", pyramid, first, INDEX_LENS), thresholds.MAYBE_AN_INDEX, thresholds.SAME_INDEX)


def _levels(pyramid: Pyramid) -> list[int]:
    """The finder knows steps of 5 to 28 pixels, so the costly second level adds nothing to the first and third."""
    fitting = [at for at, level in enumerate(pyramid.levels) if level.size // 3 <= thresholds.MOST_PIXELS]
    return fitting[:1] + fitting[2:]
