"""Every threshold of the card reader. Evidence is in log odds; lengths are in steps from rank to suit."""

# Finding
MOST_PIXELS = 16_000_000  # a larger photo is searched at half size, and still named from its full detail
HEAT_FLOOR = 0.1
MOST_CANDIDATES = 400
SAME_INDEX = 0.45
WORTH_NAMING = -3.0
SETTLED_REAL, SETTLED_NAME = 5.0, 0.99  # the screener's word is enough above both
NAMER_SHARE = 0.75

# Joining corners into cards
MIDDLES_AGREE = 0.2  # the usual distance between two corners' ideas of the card's middle, in half diagonals
WELL_PLACED, ILL_PLACED = 4.0, -3.0
REACH = 1.6  # corners farther apart than this many diagonals are never one card

# Deciding
A_CARD = 0.0
ILLEGIBLE = 2.0  # the evidence lost for each unit of log chance that the likeliest name lacks
SIZES_VARY, ODD_SIZE = 0.2, 8.0  # beyond this log ratio to every clear card's size, so much is lost for each unit
OUT_OF_DECK = -4.0  # a card that the deck lacks is a misdeal, which is rare but happens
RUNNER_UP = 0.02
CLEAR_TWIN = 0.98
SURE = 0.95
ALTERNATIVES = 3
SMALLEST_STEP = 7.5  # pixels

# Hands, in card heights between the middles of two cards
SAME_HAND = 1.15
SAME_PILE = 0.75
