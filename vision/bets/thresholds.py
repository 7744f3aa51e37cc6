"""Every threshold of the reader of bets."""

SAME_KIND = 0.7  # the cosine at which two crops are as likely one kind as two; the namer is trained to it
SHARPNESS = 16.0  # log odds for a whole unit of cosine

# Finding. Sizes are in pixels as the finder sees them, and evidence is in log odds.
BEST_SIZE = 21.5
SMALLEST, LARGEST = 11.0, 42.0
CHANGED = 160  # the mean of a cell in the networks' measure of change, below which it is as it was when empty
FAINTEST = 0.12  # the least chance that the namer is asked about
ALONE = 1.0  # on a mat, what a faint find of a taught kind gains if it lies by itself
ON_PAPER = 4.0  # with no mat, what a find that may be mistaken loses with paper all round it: it may be a card's sign
ON_A_HAND = 3.0  # and what it loses where the finder also sees a hand: a fingertip looks like a peanut
FAINT, PLAIN_CHANGE = 6.0, 55.0  # on a mat it loses up to the first, unless a tenth of its crop changed by the second
NAMERS_SAY, NAMERS_USUAL = 0.4, 1.2  # its log odds count for this much, beyond those that it gives to anything
A_COUNTER = 0.0
SURELY_A_COUNTER = 1.5
BEYOND_DOUBT = 3.0
UNMISTAKABLE = 4.5
ON_A_PRINT = 3.4  # with no picture of the mat empty
MAYBE_A_COUNTER = -1.2  # between this and A_COUNTER it is not counted, and its face gets a hint
FAINTEST_EVIDENCE = -2.5  # below this, looking like a taught kind cannot save a find
LEAST_SHOWN = 0.4  # the share of a doubtful find that no stronger one should cover
ONE_PLACE = 0.27  # two finds nearer than this many widths are one counter

# Naming, in cosines.
NO_KIND = 0.42
LOOKS_ALIKE = 0.56  # below this a counter gets its likeliest kind, and a hint that it may be of none
SURELY_THIS_KIND = 0.68
TWINS = 0.9
BARE_SLACK = 0.12  # with no mat only the lamp's tint is corrected, and so much less is asked of a kind
SAME_TABLE = 0.02  # the kinds must fit so much better in another light than the one that the table's colour tells
ANOTHER_LAMP = 3.5  # how fast a kind grows less certain with the tint that was taken out
SURE = 0.9  # the chance of the likeliest kind, against the others
SIZE_SLACK = 0.17  # in log size: a counter may be so much larger or smaller than its kind at no cost
OVERSIZE = 1.2  # a counter so much larger than its kind is unsure
OTHER_COLOUR = 30.0  # the difference in CIELAB that counts as a whole unit of cosine
TOO_ALIKE = 0.78
ONE_GROUP = 0.62  # the mean likeness at which two groups of untaught counters are of one kind
SAME_FORM = 0.15  # the cosine of counter-piles' embeddings below which a counter is not surely of its kind
OTHER_FORM = 0.22  # and below which one that the namer doubts is of no kind

# Piles.
SURELY_SINGLE, SURELY_SO_MANY = 0.95, 0.99  # chances
PILES_AT_FIRST, FEWEST_PILES = 0.12, 0.025  # the share of stakes that are taken to be piles, at a new table and ever
PILES_KNOWN_BY = 6  # so many stakes weigh as much as all that was seen before
ONE_PILE = 0.6  # two piles cannot lie nearer than this many widths
PILES_FORGOTTEN = 0.02  # of the way to a lower share, at each reading
PLAINLY_SINGLE, LEAST_PLAIN = 2.5, 0.25  # the log odds that all but this share of a kind's examples are given
UNTAUGHT = 1.5  # what a counter with no lesson gains, or the first one could seldom teach its kind
THIN = 0.3  # the first of a kind's traits, below which the side of one counter is hardly seen
THIN_AND_SINGLE, THIN_AND_BARE = 1.4, 2.2  # the most log odds for such a one, which may hide another; and with no mat
THICK, FOR_A_LUMP = 0.9, 5.0  # beyond this it is hard to pile, and a single one gains so much for each unit
LUMPIEST = 1.2  # up to so many units
FEWER = 0.5  # what a third and a fourth lose, since the network was shown more tall piles than people lay

# Faces.
ON_THE_LINE = 0.22  # a middle within so many of its counter's widths from a line
A_NOTES_MIDDLE = 0.35  # a note lies on a line as a counter of so many of its widths would
COVERED = 0.025  # the share of a face that must be covered for a hint
