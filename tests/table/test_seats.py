from calibration.seats import by_place, round_the_table


def test_neighbours_who_both_lay_their_cards_to_one_side_keep_their_own():
    places = {"An": (0.40, 0.5), "Bi": (0.50, 0.5)}
    assert by_place({"first": (0.47, 0.5), "second": (0.57, 0.5)}, places) == {"first": "An", "second": "Bi"}


def test_a_hand_far_from_every_free_place_gets_none():
    assert by_place({"near": (0.1, 0.1), "far": (0.6, 0.6)}, {"An": (0.1, 0.1), "Bi": (0.9, 0.1)}) == {"near": "An"}


def test_the_ring_is_walked_from_any_seat_in_either_direction():
    assert round_the_table("abcd", "c") == list("cdab")
    assert round_the_table("abcd", "c", backwards=True) == list("cbad")
    assert round_the_table("abcd", "z") == list("abcd")
    assert round_the_table("", None) == []
