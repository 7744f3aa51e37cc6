from pathlib import Path

import cv2
import numpy as np
import pytest

import sample_images
from scoring.faces import Face
from tests.support.variants import CHANGES
from training.pictures import paint
from training.pictures.dice_scenes import DiceTable, scatter
from vision.dice import DiceKit, DieExample, read_dice
from vision.dice.kit import Description, guessed_together
from vision.dice.searching import cocked
from vision.finding import Look
from vision.photos import load
from vision.readings import Hint, Known

ROLLS = ["roll-1", "roll-2", "roll-3", "roll-4"]


def faces(reading):
    return tuple(die.face for die in reading.items)


@pytest.mark.parametrize("name", ROLLS)
def test_a_taught_kit_reads_a_roll_from_left_to_right(pictures, labels, kit, name):
    reading = read_dice(pictures[name], kit)
    assert faces(reading) == labels[name].faces
    assert all(die.sure and not die.guess for die in reading.items)


@pytest.mark.parametrize("name", ROLLS)
def test_the_built_in_kit_marks_its_guesses(pictures, labels, name):
    reading = read_dice(pictures[name])
    assert faces(reading) == labels[name].faces
    assert all(die.guess and not die.sure for die in reading.items)


@pytest.mark.parametrize("scale", [0.45, 3])
def test_small_and_large_dice_are_read(pictures, labels, kit, scale):
    picture = cv2.resize(pictures["roll-2"], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert faces(read_dice(picture, kit)) == labels["roll-2"].faces


@pytest.mark.parametrize("change", ["close", "far", "mirrored"])
def test_dice_that_fill_the_picture_or_are_far_and_dim_or_mirrored_are_read(pictures, labels, kit, change):
    boxes = np.array([die.box for die in read_dice(pictures["roll-3"]).items], float).reshape(-1, 2, 2)
    boxes += [[-8, -8], [8, 20]]  # round the whole of each die
    picture, _ = CHANGES[change](np.random.default_rng(0), pictures["roll-3"], boxes, 24)
    assert sorted(faces(read_dice(picture, kit))) == sorted(labels["roll-3"].faces)


@pytest.mark.parametrize("known", [Known(live=True), Known(size=28, live=True)])
def test_a_live_camera_finds_small_dice_without_searching_every_pixel(pictures, labels, kit, known):
    small = cv2.resize(pictures["roll-2"], None, fx=0.38, fy=0.38, interpolation=cv2.INTER_AREA)
    picture = cv2.copyMakeBorder(small, 200, 250, 400, 400, cv2.BORDER_REPLICATE)
    assert faces(read_dice(picture, kit, known=known)) == labels["roll-2"].faces


def test_dice_too_small_to_read_are_said_to_be(pictures):
    small = cv2.resize(pictures["roll-2"], None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA)
    assert Hint.TOO_FAR in read_dice(cv2.copyMakeBorder(small, 200, 200, 300, 300, cv2.BORDER_REPLICATE)).hints


def test_a_roll_with_a_die_hidden_is_never_silent(pictures, kit):
    whole = read_dice(pictures["roll-2"], kit)
    x0, y0, x1, y1 = whole.items[2].box
    hidden = cv2.rectangle(pictures["roll-2"].copy(), (x0, y0 - 5), (x1 + 200, y1 + 200), (120, 150, 200), -1)
    assert (whole.hints, read_dice(hidden, kit).hints) == ((), (Hint.LEFT_OUT,))


@pytest.mark.parametrize("name", ["mat", "lesson"])
def test_a_mat_with_counters_has_no_dice(name):
    assert read_dice(load(Path(sample_images.__file__).parent / "bets" / f"{name}.jpg")).items == ()


def test_toy_bricks_are_seldom_dice():
    def dice_among_bricks(seed):
        rng = np.random.default_rng(seed)
        table = DiceTable(rng, paint.filled(640, 480, (150, 180, 200)), 50)
        table.drop_bricks([place * 1.5 for place in scatter(rng, 5, 2, huddle=0.2)])
        return len(read_dice(table.canvas).items)

    assert sum(map(dice_among_bricks, range(12))) <= 2  # of 60 bricks


def test_two_different_pictures_of_a_roll_are_not_guessed_to_be_one_face():
    shrimp, fish = list(Face).index(Face.SHRIMP), list(Face).index(Face.FISH)
    plain, torn = np.zeros((2, len(Face)), np.float32)
    plain[shrimp], torn[shrimp], torn[fish] = 6, 4, 3
    one, another = np.eye(2, dtype=np.float32)
    for embedding, expected in ((one, shrimp), (another, fish)):
        guesses = guessed_together([Description(one, plain), Description(embedding, torn)], np.full(2, 9, np.float32))
        assert guesses.argmax(axis=1).tolist() == [shrimp, expected]


def test_every_die_is_reported_however_many_there_are(pictures, labels, kit):
    both = np.hstack([pictures["roll-1"], pictures["roll-2"]])
    assert faces(read_dice(both, kit)) == labels["roll-1"].faces + labels["roll-2"].faces


def test_five_dice_that_show_one_face_are_no_crowd_of_counters_in_a_photo(pictures):
    x0, y0, x1, y1 = read_dice(pictures["roll-1"]).items[0].box
    one = cv2.copyMakeBorder(pictures["roll-1"][y0 - 12 : y1 + 24, x0 - 12 : x1 + 12], *[90] * 4, cv2.BORDER_REPLICATE)
    assert len(read_dice(np.hstack([one] * 5)).items) == 5


@pytest.mark.parametrize("name", ["empty-table", "south-1", "north-1"])
def test_a_mat_coins_and_cards_are_not_dice(pictures, kit, name):
    assert read_dice(pictures[name], kit).items == ()


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (64, 64)])
def test_a_sliver_of_a_picture_reads_as_nothing(shape):
    assert read_dice(np.full((*shape, 3), 200, np.uint8)).items == ()


def test_one_wrong_example_changes_nothing(pictures, labels, lesson):
    crab = next(example for example in lesson if example.face == Face.CRAB)
    reading = read_dice(pictures["roll-1"], DiceKit([*lesson, DieExample(Face.ROOSTER, crab.crop)]))
    assert faces(reading) == labels["roll-1"].faces
    assert all(die.sure for die in reading.items)


def test_a_partly_taught_kit_guesses_the_rest(pictures, labels, lesson):
    reading = read_dice(pictures["roll-1"], DiceKit(example for example in lesson if example.face == Face.CRAB))
    assert faces(reading) == labels["roll-1"].faces
    assert [die.guess for die in reading.items] == [face != "crab" for face in labels["roll-1"].faces]


def test_dice_of_another_set_are_unsure(pictures, lesson):
    def numeral(number):
        return cv2.putText(np.full((64, 64, 3), 235, np.uint8), str(number), (16, 50), 0, 1.6, (30, 30, 30), 4)

    other = DiceKit(DieExample(example.face, numeral(at // 3 + 2)) for at, example in enumerate(lesson))
    reading = read_dice(pictures["roll-2"], other)
    assert [die.sure for die in reading.items] == [False] * 3
    assert Hint.OTHER_DICE in reading.hints


def test_a_night_with_the_tiger_is_never_offered_the_stag(pictures, kit):
    for die in read_dice(pictures["roll-2"], kit, Face.TIGER).items:
        assert Face.STAG not in (die.face, *die.alternatives)


def test_a_die_that_leans_away_from_the_others_is_cocked():
    spots = np.array([[(x, 100), (40, 0), (0, 35)] for x in (100, 200, 300)], np.float32)
    undersides = spots[:, 0] + np.array([(0, 20), (2, 19), (18, -8)], np.float32)
    assert cocked(Look(spots, np.ones(3), undersides, np.empty((3, 0)))).tolist() == [False, False, True]
