"""The rules of agreement, on likenesses written out by hand: each letter is one picture."""

import numpy as np
import pytest

from calibration.kits import RoundRef
from calibration.kits.agreement import contradictions, outvoted, same_picture_in, strays
from calibration.kits.rows import StoredExample
from scoring.faces import Face

SAME = 0.7


def likeness(pictures):
    return np.array([[0.9 if one == other else 0.1 for other in pictures] for one in pictures])


def kit(*captures):
    """Each capture is "lesson" or "roll", then picture=face for each of its dice."""
    examples, pictures = [], []
    for number, capture in enumerate(captures):
        source, *dice = capture.split()
        for picture, face in (die.split("=") for die in dice):
            examples.append(
                StoredExample(
                    len(examples), number, Face(face), RoundRef("night", "1") if source == "roll" else None, b""
                )
            )
            pictures.append(picture)
    return examples, likeness(pictures), SAME


def doubts(*captures):
    return {lesson: pairs for lesson, pairs in contradictions(*kit(*captures)).items() if pairs}


@pytest.mark.parametrize(
    ("pictures", "expected"),
    [("c", set()), ("ccc", set()), ("cxcc", {1}), ("xcc", {0}), ("xccy", {0, 3}), ("cxcxc", {1, 3})],
)
def test_a_find_unlike_the_dice_that_agree_is_a_stray(pictures, expected):
    assert strays(likeness(pictures), SAME) == expected


@pytest.mark.parametrize("pictures", ["cx", "cxy", "ccxx"])
def test_with_no_majority_nothing_is_left_out(pictures):
    assert strays(likeness(pictures), SAME) == set()


def test_a_die_that_is_only_somewhat_unlike_its_fellows_is_kept():
    assert strays(np.array([[1, 0.9, 0.65], [0.9, 1, 0.6], [0.65, 0.6, 1]]), SAME) == set()


def test_one_picture_taught_as_two_faces_puts_both_lessons_in_doubt():
    found = doubts("lesson c=crab c=crab", "lesson g=gourd", "lesson c=fish c=fish")
    assert found == {0: [(Face.CRAB, Face.FISH)], 2: [(Face.FISH, Face.CRAB)]}


def test_only_the_outnumbered_lesson_is_in_doubt():
    assert doubts("lesson c=crab", "lesson c=crab g=gourd", "lesson c=fish g=gourd") == {2: [(Face.FISH, Face.CRAB)]}


def test_a_roll_can_contradict_itself():
    assert set(doubts("lesson c=crab c=fish g=gourd")[0]) == {(Face.CRAB, Face.FISH), (Face.FISH, Face.CRAB)}


def test_a_shared_stray_or_a_careless_roll_is_no_contradiction():
    assert doubts("lesson c=crab c=crab x=crab", "lesson f=fish f=fish x=fish", "roll c=gourd") == {}


def test_drawings_that_are_all_alike_must_be_more_so_to_be_one_picture():
    examples, alike, _ = kit("lesson c=crab c=crab", "lesson f=fish f=fish", "lesson c=gourd")
    alike = np.where(alike > SAME, 0.97, 0.8)
    found = contradictions(examples, alike, same_picture_in(examples, alike, SAME))
    assert [lesson for lesson, pairs in found.items() if pairs] == [0, 2]
    assert same_picture_in(*kit("lesson c=crab", "lesson f=fish")) == SAME


def test_a_wrongly_confirmed_roll_is_outvoted_by_a_lesson_however_many_dice_it_has():
    assert outvoted(*kit("lesson c=crab", "roll c=fish c=fish c=fish")) == {1, 2, 3}


def test_with_no_lesson_two_rolls_outvote_a_third():
    assert outvoted(*kit("roll c=fish g=gourd", "roll c=crab")) == set()
    assert outvoted(*kit("roll c=fish g=gourd", "roll c=crab", "roll c=crab")) == {0}


def test_a_correction_made_twice_is_kept_against_a_lesson():
    assert outvoted(*kit("lesson c=fish", "roll c=crab", "roll c=crab")) == set()
