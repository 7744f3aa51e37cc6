"""The numbers that the live pipeline goes by, each under the benchmark that sets it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    """Times are in seconds of the camera's clock."""

    # Movement and rest: benchmarks.rounds.
    still: float = 0.0004  # the share of a thumbnail that may differ on a table at rest: about one small die
    tremor: float = 0.003  # of its view, by which a camera in the hand moves from frame to frame
    swing: float = 0.06  # and one that is being aimed
    clear_of_movement: int = 4  # pixels of a thumbnail between what is read and what still moves
    least_new: int = 10  # pixels of a thumbnail that are worth a reading
    arm_or_not: float = 0.35  # after which what lies still is read, though it seems an arm
    likely: float = 5.0  # dice round the last roll within which the next is looked for at once
    unlikely_waits: float = 3.0  # for a lull, before what is new elsewhere is read without one
    round_the_new: float = 2.5  # dice that are read on each side of them
    large_window: float = 0.25  # of the picture; to read more is costly
    breath: float = 0.3  # between such readings, while anything moves
    in_vain: float = 0.15  # between readings that find less than a roll, while anything moves there
    look_again: float = 0.5  # at what is in doubt, and then twice as long each time
    search_again: float = 10.0  # the whole picture, for dice of any size, while none are in sight
    longest_wait: float = 15.0  # focus and light can change too slowly to count as movement
    unmoved: float = 0.05  # dice by which the box of one at rest may differ from frame to frame
    recent: float = 0.35  # an older frame has no vote

    # Breaks in the picture: benchmarks.rounds.
    long_break: float = 2.5  # in which a bet or a whole roll could be missed
    short_break: float = 1.2  # no frames, or the same one; a browser pauses for less over a still table
    before_the_close: float = 1.0  # in which the last bets must have been in sight
    same_frame: float = 0.01  # grey levels of mean difference: a camera's own noise is more
    darker: float = 0.45  # times as bright as usual
    brighter: float = 1.3  # in three quarters of the picture
    whiter: float = 0.45  # of the picture, beyond what is usually white
    softer: float = 0.45  # of the usual sharpness
    softer_if_faint: float = 0.6  # once most fine edges have gone too
    other_view: float = 0.25  # the correlation of edges below which the camera looks at something else
    same_view: float = 0.5  # and above which it looks where it did
    on_people: float = 0.75  # of a difference, beyond which it is theirs and not the camera's
    new_normal: float = 3.0  # after which a dimmer or softer picture is how the camera now sees
    catching_up: float = 1.0  # that the mat is given after a break, before dice are read

    # Rolls: benchmarks.rounds.
    shows: float = 0.8  # correlation of a die, or a side of it, with an earlier thumbnail; a bowl comes to about 0.5
    alike: float = 0.6  # and of two readings' dice
    stayed: float = 0.25  # dice by which one may shift and still lie where it lay
    same_sides: float = 0.2  # dice, and as large a share again, by which the distances among the same three may differ
    size_spread: float = 2.5  # from a far die that lies square to a near one on its diagonal
    largest_die: float = 0.22  # of the picture's shorter side
    covered: float = 0.25  # out of sight, after which the next shake has begun
    covered_again: float = 2.0  # after which a die that was glimpsed, or fell out, was no roll
    shaken: float = 1.1  # out of sight, in which dice could have been shaken or thrown
    hidden: float = 0.6  # out of sight before a die counts as not having shown yet
    fingers_rest: float = 0.29  # on the place of a die that they put down
    something_there: float = 0.4  # dice's worth of other edges round the dice, before they showed
    other_colour: float = 0.35  # there, as the log of a ratio
    one_by_one: float = 0.8  # from the first die to the last; thrown ones land closer together
    wait_for_third: float = 1.4  # after which two dice are proposed, and the gap is said
    let_go: float = 0.6  # after which a bowl that has not moved is not being lifted
    # Arms, in lengths of the picture: benchmarks.owners.
    hand_length: float = 0.07
    hand_lets_go: float = 0.06  # behind the fingertips, from under which a thing may come
    hand_width: float = 0.025
    hand_is_hidden: float = 0.75  # the share of its place that a head or a body takes; the hand itself takes far less
    hand_goes_on: float = 0.35  # at most, under those
    arm_stride: float = 0.06  # that fingertips may seem to move from one frame to the next, however soon
    arm_speed: float = 1.6  # a second, at most
    arm_swing: float = 0.6  # radians of heading from one frame to the next
    arm_skin: float = 30.0  # in CIELAB
    arm_lost: float = 0.45  # an arm that has been unseen for longer is another visit
    arm_at_rest: float = 0.15  # the speed at which a hand half counts as resting
    arm_passing: float = 0.03  # what one that does not even slow down counts for
    arm_moments: float = 0.45  # before and after a rest, over which an arm's heading and colours are taken
    visits_kept: float = 8.0
    visit_slack: float = 0.15  # a thing may be in the fingers, and in sight, this long before they rest
    visit_unseen: float = 0.005  # the odds that a thing was left by no arm that was seen
    visit_hidden: float = 0.1  # and by one that went out of sight on its way there
    visit_busy: float = 0.3  # and by one that left something else, against one that did not
    visit_plain: float = 0.8  # the chance from which an arm is taken to have left it
    visit_likely: float = 0.15  # and from which it may well have
    visit_lasts: float = 1.5
    visit_untimely: float = 0.25  # the odds for each frame that shows a thing before a rest, or lacks it after
    spot_differs: float = 0.07  # of its mean brightness
    spot_glimpsed: float = 0.35  # the correlation from which a spot shows between fingers
    spot_plainly: float = 0.22  # and by which it is then more like one of its two looks

    # The mat: benchmarks.owners.
    mat_read_again: float = 4.0  # though nothing seems to have changed
    mat_while_others_move: float = 0.6  # between readings, or every place that a row of hands leaves would cost its own
    mat_search_again: float = 2.0  # for a mat that is not in the picture
    mat_restless: float = 1.0  # an arm that has lain still for so long hides only what is under it
    mat_turned: float = 0.35  # radians, beyond which the seats no longer hold
    mat_hidden: float = 0.1  # the share of a stake's place that an arm must take
    mat_remembered: float = 30.0  # stakes that have gone, since a close is noticed only afterwards
    stake_in_place: float = 0.35  # in its own size
    stake_on_top: float = 0.25
    stake_nudged: float = 2.0
    note_in_place: float = 0.7  # the overlap of its outlines
    note_unchanged: float = 0.9  # the likeness of its print
    note_nudged: float = 0.5
    nudging: float = 0.8  # between its going from one place and its coming to the other
    stake_unchanged: float = 0.85  # likeness
    stake_disturbed: float = 0.6
    stake_no_taller: float = 0.9995  # the chance of its count from which a disturbed pile is taken not to have grown
    stake_touched: float = 0.05  # the share of its box that another's takes
    stake_covered: float = 0.4
    stake_votes: int = 4  # earlier readings that count

    # Whose cards: benchmarks.owners.
    card_unread: float = 2.0  # the longest that a card lies open before it is read
    cards_together: float = 0.7  # between cards that one visit laid
    card_bearing: float = 0.25  # radians, by which a hand lies off the way to its seat
    card_aside: float = 0.35  # radians, from the way to a shoulder to the way to its body
    card_astray: float = 0.07  # in lengths of the picture
    card_elsewhere: float = 0.3  # the odds of a place that is not before its owner
    cards_apart: float = 0.2  # in lengths of the picture, beyond which two are seldom of one hand
    card_turned_for_another: float = 0.005
    card_turned_for_all: float = 0.03  # by an arm that has laid cards far apart
    card_apart: float = 0.3  # from the rest of its hand
    card_with_its_hand: float = 10.0
    card_too_many: float = 1e-4

    # Deals: benchmarks.owners.
    same_deal: float = 0.5  # the share of cards that must have stayed as they were
    same_after_clearing: float = 0.7


TUNED = Thresholds()
