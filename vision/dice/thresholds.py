"""Every threshold of the dice reader. Evidence is in log odds; lengths are in edges of a die."""

from vision.finding import Search
from vision.spots import DIE_LENS

# Finding
MOST_PIXELS = 4_000_000  # in the largest copy that is searched, which is at most half the picture's width
SEARCH = Search(
    "dice-finder",
    "dice-checker",
    DIE_LENS,
    heat_floor=-1.9,
    most_candidates=40,
    same_spot=0.55,
    second_look_floor=-3.5,
    heat_share=1.0,
    floor=-3.0,
)
LARGEST_EDGE = 0.38  # of the picture's shorter side: three larger dice would not fit, but a mat's pictures do
A_DIE, SURELY_A_DIE = 0.5, 3.5
KNOWN_PICTURE = 2.5  # the evidence gained by showing a picture of the kit, or lost by showing none
ODD_SIZE = 1.6  # times larger or smaller than the clearest dice
COCKED = 0.35  # radians between a die's up and that of the others
SMALLEST_EDGE = 24  # pixels
SOFTEST = 0.17  # see vision.hints.sharpness

# Naming, by the likeness of two crops from -1 to 1
SAME_PICTURE = 0.7
UNRELATED = 0.5  # no better a match than a picture that the kit has never seen
LIKENESS_UNIT = 0.05  # the likeness that is worth one unit of log odds
SURE = 0.97
TIGER_PRIOR = -1.0  # most sets have the stag
