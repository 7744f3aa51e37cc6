"""Frames that disagree, which a good reader seldom obliges with."""

import numpy as np

from scoring.cards import FULL_DECK, Card
from scoring.faces import Face
from vision.glance import Glance
from vision.live.deals import Deals
from vision.live.rolls import Rolls
from vision.live.scene import read_scene
from vision.live.settling import decide
from vision.live.sight import Eyesight
from vision.live.views import View
from vision.readings import Box, Reading, SeenCard, SeenDie

TABLE = np.zeros((180, 320, 3), np.uint8)


def die(face, x, sure=True):
    return SeenDie(Face(face), 0.9, sure, Box(x, 50, x + 20, 70), TABLE)


def card(name, x, hand=0, sure=True):
    return SeenCard(Card.parse(name), 0.9, sure, Box(x, 50, x + 5, 58), hand)


def outcomes(*ballots, apart=0.1):
    cast = [
        View(Reading(tuple(items), (320, 180), 1), TABLE, Glance(at * apart, TABLE)) for at, items in enumerate(ballots)
    ]
    views = [decide(None, cast[: count + 1]) for count in range(len(cast))]
    return [view and view.reading.items for view in views]


def deal_numbers(*tables):
    deals = Deals()
    views = (View(Reading(tuple(cards), (320, 180), 1), TABLE, Glance(0, TABLE), len(cards)) for cards in tables)
    return [made and made.number for made in map(deals.settle, views)]


def test_two_sure_frames_that_agree_are_enough():
    assert outcomes([die("crab", 10)], [die("crab", 11)]) == [None, (die("crab", 11),)]


def test_the_majority_names_a_die_and_a_dispute_makes_it_unsure():
    *undecided, (winner,) = outcomes([die("crab", 10)], [die("fish", 10)], [die("crab", 10)])
    assert undecided == [None, None]
    assert (winner.face, winner.sure) == (Face.CRAB, False)


def test_what_one_frame_saw_is_dropped_and_what_one_missed_is_kept():
    crab, fish, phantom = die("crab", 10), die("fish", 60), die("stag", 200)
    assert outcomes([crab, fish, phantom], [crab, fish], [fish])[-1] == (crab, fish)


def test_a_card_boxed_at_another_corner_is_one_card_and_keeps_its_hand():
    first = [card("AS", 10, 0), card("2S", 20, 0), card("9H", 200, 1)]
    second = [card("2S", 20, 1), card("9H", 240, 0)]
    won = outcomes(first, second, [card("AS", 10, 0), card("2S", 20, 0)])[-1]
    assert [(str(seen.card), seen.hand) for seen in won] == [("AS", 0), ("2S", 0), ("9H", 1)]


def test_a_picture_on_the_mat_does_not_make_up_the_three_dice():
    mat = SeenDie(Face.SHRIMP, 0.4, False, Box(150, 10, 260, 120), TABLE)
    two = die("crab", 10), die("fish", 60)
    views = (
        View(Reading(dice, (320, 180), 1), TABLE, Glance(0, TABLE), 3)
        for dice in ((*two, mat), (*two, die("stag", 100)))
    )
    assert [bool(made) for made in map(Rolls(Eyesight(read_scene), [], open_rolls=True).settle, views)] == [False, True]


def test_a_stray_card_or_two_is_no_deal():
    assert deal_numbers([card("AS", 10)], [card("AS", 10), card("2S", 20)]) == [None, None]


def test_a_doubtful_card_read_another_way_is_no_news_until_it_is_sure():
    looks = [("6H", False), ("9H", False), ("9H", True), ("6H", False)]
    tables = ([card("AS", 10), card("2S", 20), card(name, 30, sure=sure)] for name, sure in looks)
    assert deal_numbers(*tables) == [1, None, 1, None]


def test_a_northern_deal_of_the_whole_deck_is_told_from_the_last_by_its_hands():
    def dealt(seed):
        order = np.random.default_rng(seed).permutation(36)
        return [card(str(FULL_DECK[at]), 8 * place, place // 3) for place, at in enumerate(order)]

    assert deal_numbers(dealt(1), [], dealt(1), [], dealt(2)) == [1, None, None, None, 2]


def test_frames_that_follow_closely_decide_only_what_is_sure():
    sure, unsure = [die("crab", 10)], [die("crab", 10, sure=False)]
    assert [bool(view) for view in outcomes(sure, sure, apart=0.05)] == [False, True]
    assert outcomes(sure, [die("crab", 13)], apart=0.05) == [None, None]
    assert [bool(view) for view in outcomes(unsure, unsure, unsure, apart=0.05)] == [False, False, True]
