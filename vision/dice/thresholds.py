"""Every threshold of the dice reader. Evidence is in log odds; lengths are in edges of a die."""

from dataclasses import replace

from vision.finding import Search
from vision.spots import DIE_LENS

A_ROLL = 3  # dice

# Searching
SEARCH = Search(
    "dice-finder",
    "dice-checker",
    DIE_LENS,
    heat_floor=-4.0,
    most_candidates=24,
    same_spot=0.55,
    second_look_floor=-3.5,
    floor=-4.0,
)
FIRST_PIXELS = 100_000  # copies of the picture up to this size are always searched
MOST_PIXELS = 4_000_000  # in a halved copy that is searched whole
MOST_UNHALVED_PIXELS, MOST_LIVE_PIXELS = 2_100_000, 250_000  # in a photo, or a live frame, that is
FAINTEST_EDGE = 9  # pixels: the finder glimpses a die from here
BEST_EDGE = 17  # pixels: the finder is at its best from here to twice this
EASY_EDGE = 13  # pixels: smaller finds are sought again in the next larger copy
WINDOWS, WINDOW_REACH = 5, 48  # how many places are, and for how many pixels round each
GLIMPSES, DISTINCT_GLIMPSES = 300, 80  # the finder's best, of one copy
WORTH_A_LOOK = -2.2  # a fainter candidate is only a place to search again
FAINT_CANDIDATES = 6  # of the dice's own size, looked at beside those found

# Telling dice from other things
DIE_LIKE, A_DIE, SURELY_A_DIE, PLAINLY_A_DIE = -1.5, 0.5, 3.5, 7.0
SIFTING = replace(SEARCH, looker="dice-sifter")
A_BRICK = -2.5  # by the sifter, which is less sure of every die, and so is heeded only below this
KNOWN_PICTURE = 2.5  # the evidence gained by showing a picture of the kit, or lost by showing none
PLAIN_GUESS, A_PICTURE = 0.75, 1.5  # with no kit: a guess this confident gains that, unless it is as large as a mat's
MAT_PICTURE = 0.18  # of the picture's shorter side
SQUARE_IN_EDGES, UNDER_A_BOWL = 8, 5  # a face of a mat; from one die to another
SAME_COUNTER, A_CROWD, MOST_COUNTERS = 0.8, 5, 12  # a likeness; so many twins are no dice; the kinds remembered
IN_COMPANY, ALONE, ALONE_IN_A_LESSON, SPARE = 1.5, -3.0, -1.0, -3.0
AS_LIKELY = 1.5  # two finds whose evidence differs by less
A_PIXEL_SHORT = 0.7  # the evidence lost for each pixel under TINY_EDGE, where any blob may pass for a die
ODD_SIZE = 1.6  # times larger or smaller than the clearest dice
COCKED = 0.35  # radians between a die's up and that of the others
BOX_IN_EDGES = 1.25  # the longer side of the box round a top face, at an average turn

# Dice that a person marked
FAINT_SEARCH = replace(SEARCH, heat_floor=-6, second_look_floor=-5, floor=-6)  # below this its outlines are chance
SMALLEST_MARK = 8  # pixels: a smaller box is a tap
BOX_SLACK, TAP_SLACK = 0.45, 0.75  # between a mark's middle and the die's
STENCIL_FIT, STENCIL_CANDIDATES = 0.4, 10
KITS_OWN = 0.7  # the likeness at which a kit's picture alone makes a die

# Advice
SPECK, DOUBTFUL_SPECK = 11, 48  # pixels: a smaller find is never taught; or only if it is clearly a die
TINY_EDGE, SMALLEST_EDGE = 17, 24  # pixels: always too small; too small where there is doubt
FILLING_EDGE = 0.28  # of the picture's shorter side
SOFTEST = 0.17  # see vision.hints.sharpness

# Naming, by the likeness of two crops from -1 to 1
VIEWS = 4  # of a face that one view leaves in doubt
SAME_PICTURE = 0.7
UNRELATED = 0.5  # no better a match than a picture that the kit has never seen
LIKENESS_UNIT = 0.05  # the likeness that is worth one unit of log odds
SURE, BEYOND_DOUBT = 0.97, 0.99
TWINS, TWIN_UNIT, MOST_TWINNING = 0.7, 0.05, 4.0  # whether two dice of a roll show one picture
TIGER_PRIOR = -1.0  # most sets have the stag
