import json
from collections import Counter

import cv2
import numpy as np
import pytest

from sample_images.bets import bet_samples, path_of
from tests.support.bet_tables import FACES, bets_laid, bets_read, by_lamplight, table_of, taught
from training.counters import props
from training.counters.stills import Cover, Put
from vision.bets import (
    Doubt,
    Example,
    Kit,
    LiveReader,
    Mat,
    Trouble,
    find_counters,
    grouped,
    lost_on_mat,
    propose_mat,
    read_bets,
    things_on,
    thresholds,
    too_alike,
)
from vision.bets.networks import Layer
from vision.bets.printed import PLAYERS, kind_of, owner_of
from vision.photos import load

KINDS = ["red-chip", "green-twist", "blue-cap", "tan-peanut", "black-bean", "purple-heart"]
CHIPS = ["red-chip", "green-chip", "blue-chip", "black-chip", "white-chip"]
STAG, GOURD, ROOSTER, FISH, CRAB, SHRIMP = FACES


@pytest.fixture
def table():
    return table_of([*KINDS, "pink-tile"])


@pytest.fixture(scope="module")
def kit():
    return taught(table_of([*KINDS, "pink-tile"]), KINDS)


def live(picture, kit):
    return LiveReader(kit).read(picture)


def test_one_reader_follows_changing_bets_through_nudges_creases_and_shadows(table, kit):
    reader = LiveReader(kit)
    for shadow in (False, True, False):
        laid = table.bets(KINDS, closest=0.7, most=3)
        picture, corners = table.take(laid, shadow=shadow)
        reading = reader.read(picture)
        assert bets_read(reading) == bets_laid(laid)
        assert reading.doubts == ()
        assert abs(np.array(reading.grid) - corners).max() < 12


def test_the_mat_is_found_upside_down_and_further_away(table, kit):
    laid = table.bets(KINDS, closest=0.9, most=2)
    turned = cv2.resize(table.take(laid).picture[::-1, ::-1], None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    assert bets_read(live(turned, kit)) == bets_laid(laid)


def test_a_counter_beside_the_mat_is_no_bet_and_one_on_a_line_offers_both_faces(table, kit):
    laid = [Put("red-chip", -0.3, 0.5), Put("blue-cap", 1.0, 1.5), Put("red-chip", 2.5, 0.5)]
    beside, on_the_line, plain = read_bets(table.take(laid).picture, kit).items
    assert (beside.kind, beside.face) == ("red-chip", None)
    assert ({on_the_line.face, on_the_line.other_face}, on_the_line.sure) == ({FISH, CRAB}, False)
    assert (plain.face, plain.other_face, plain.sure) == (ROOSTER, None, True)


def test_a_hand_hides_its_face_and_its_fingertips_are_no_peanuts(table, kit):
    hand = Cover(props.draw_hand(table.rng), 1.5, 2.1, 2.2, Layer.HAND)
    reading = live(table.take([Put("red-chip", 0.5, 0.5)], [hand]).picture, kit)
    assert bets_read(reading) == [("red-chip", STAG)]
    assert reading.hidden == {CRAB}


def test_a_banknote_of_no_known_kind_is_one_stake_to_be_asked_about(table, kit):
    note = Cover(np.ascontiguousarray(np.rot90(props.draw_banknote(table.rng))), 2.5, 1.5, 0.7, turn=1)
    reading = live(table.take([], [note]).picture, kit)
    assert [(seen.kind, seen.face, seen.sure) for seen in reading.items] == [(None, SHRIMP, False)]


A_PILE_AND_TWO_SINGLES = [Put("red-chip", 0.5, 0.5, height=6), Put("blue-cap", 1.5, 0.5), Put("red-chip", 2.5, 0.5)]
SIX_CAPS = [Put("blue-cap", place % 3 + 0.7, place // 3 + 0.5) for place in range(6)]
THIN_LESSON = pytest.mark.xfail(
    strict=True, reason="A counter that shows more side and shadow than in its lesson is asked about as a pile of two"
)


def test_a_pile_is_never_one_counter(table, kit):
    reading = live(table.take(A_PILE_AND_TWO_SINGLES).picture, kit)
    pile, _, _ = reading.items
    assert pile.count > 1
    assert pile.count == 6 or not pile.is_certain
    assert reading.doubts == ()


@THIN_LESSON
def test_a_counter_with_a_side_of_its_own_is_single_beside_a_pile(table, kit):
    _, *singles = live(table.take(A_PILE_AND_TWO_SINGLES).picture, kit).items
    assert [(counter.count, counter.is_certain) for counter in singles] == [(1, True)] * 2


def test_a_cap_is_never_surely_a_pile(table, kit):
    caps = [cap for _ in range(4) for cap in live(table.take(SIX_CAPS).picture, kit).items]
    assert [cap.count == 1 or not cap.is_certain for cap in caps] == [True] * 24


def test_every_tall_pile_is_one_pile_and_none_is_paid_wrongly_in_silence(table, kit):
    laid = [Put("red-chip", place % 3 + 0.3, place // 3 + 0.5, height=7) for place in range(6)]
    piles = [pile for _ in range(4) for pile in live(table.take(laid).picture, kit).items]
    assert [pile.count > 1 for pile in piles] == [True] * 24
    assert [pile for pile in piles if pile.is_certain and pile.count != 7] == []


@THIN_LESSON
def test_a_cap_is_no_pile_anywhere_on_the_mat(table, kit):
    reading = live(table.take(SIX_CAPS).picture, kit)
    assert [(counter.count, counter.other_counts) for counter in reading.items] == [(1, ())] * 6
    assert reading.doubts == ()


def test_a_counter_of_no_taught_kind_is_given_to_nobody(table, kit):
    reading = live(table.take([Put("pink-tile", 0.5, 1.5)]).picture, kit)
    assert bets_read(reading) == [("?", FISH)]
    assert reading.doubts == (Doubt(Trouble.UNKNOWN_KIND, FISH),)


A_HEART = pytest.mark.xfail(strict=True, reason="A small button is surely taken for the taught heart of its colour")


@pytest.mark.parametrize(
    "stranger",
    ["pink-tile", pytest.param("purple-button", marks=A_HEART), "red-tile", "green-chip", "blue-twist", "black-coin"],
)
def test_a_stranger_of_a_taught_colour_is_never_surely_that_kind(kit, stranger):
    table = table_of([*KINDS, stranger])
    laid = [Put(stranger, place % 3 + 0.4, place // 3 + 0.6, place) for place in range(6)]
    assert [counter.sure for counter in live(table.take(laid).picture, kit).items] == [False] * 6


def test_a_counter_that_is_too_faint_to_be_sure_of_is_written_as_json(table, kit, monkeypatch):
    monkeypatch.setattr(thresholds, "SURELY_A_COUNTER", 99)
    written = json.dumps(live(table.take([Put("red-chip", 0.5, 0.5)]).picture, kit).as_json())
    assert [(counter["kind"], counter["sure"]) for counter in json.loads(written)["counters"]] == [("red-chip", False)]


def test_a_camera_that_mirrors_since_the_lesson_reads_the_same_bets(table, kit):
    laid = table.bets(KINDS)
    reading = live(table.take(laid).picture[:, ::-1].copy(), kit)
    assert (bets_read(reading), reading.doubts) == (bets_laid(laid), ())


def test_faces_out_of_the_picture_are_named(table, kit):
    assert live(table.take().picture[:, :930].copy(), kit).hidden == {ROOSTER, SHRIMP}


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (360, 640)])
def test_a_picture_of_nothing_has_no_mat_and_no_counters(kit, shape):
    blank = np.full((*shape, 3), 128, np.uint8)
    assert Doubt(Trouble.NO_MAT) in read_bets(blank, kit).doubts
    assert read_bets(blank, Kit(None, kit.examples)).items == ()
    assert propose_mat(blank) is None


@pytest.mark.parametrize("named", [2, 4])
def test_a_lesson_finds_what_lies_there_however_many_are_named(table, kit, named):
    picture = table.take(table.in_a_row(KINDS[:3])).picture
    assert len(find_counters(picture, Kit(kit.mat), named).items) == 3


def test_two_kinds_that_are_one_are_too_alike(table, kit):
    (again,) = live(table.take([Put("blue-cap", 2.3, 1.7)]).picture, kit).items
    assert too_alike(kit) == []
    assert too_alike(Kit(kit.mat, [*kit.examples, Example.of("another", again)])) == [("blue-cap", "another")]


def test_a_kind_of_the_colour_of_a_face_is_lost_there(kit):
    crop = np.full((64, 128, 3), (60, 150, 40), np.uint8)
    picture = kit.mat.picture.copy()
    (left, top), (right, bottom) = np.array(kit.mat.corners[0]), np.mean(kit.mat.corners, axis=0)
    picture[int(top) : int(bottom), int(left) : int(left + (right - left) * 0.6)] = crop[0, 0] / kit.mat.gain
    assert lost_on_mat(kit) == {}
    assert lost_on_mat(Kit(Mat(picture, kit.mat.corners, FACES), [Example("green", crop, 0.15)])) == {"green": (STAG,)}


def test_large_overlapping_chips_are_counted_with_no_mat_from_nearer_than_the_lesson():
    table = table_of(CHIPS, mat=False, width=0.45, size=(640, 480), share=0.85)
    kit, laid = taught(table, CHIPS), table.bets(CHIPS, closest=0.6, most=2)
    reading = read_bets(cv2.resize(table.take(laid).picture, None, fx=3, fy=3), kit)
    assert sorted((counter.kind, counter.face) for counter in reading.items) == sorted((put.kind, None) for put in laid)


def test_with_no_mat_a_white_chip_stays_white_when_the_lamp_turns_blue():
    table = table_of(CHIPS, mat=False, width=0.3, size=(640, 480))
    kit, picture = taught(table, CHIPS), table.take(table.in_a_row(CHIPS)).picture
    plain, tinted = (read_bets(cv2.multiply(picture, lamp), kit).items for lamp in ((1, 1, 1, 0), (1, 0.85, 0.68, 0)))
    assert [(counter.kind, counter.sure) for counter in tinted] == [(kind, True) for kind in CHIPS]
    hues = [(colour := items[-1].crop[16:48, 16:48].mean(axis=(0, 1)))[0] / colour[2] for items in (plain, tinted)]
    assert hues[1] == pytest.approx(hues[0], rel=0.15)


def test_with_no_mat_chips_taught_by_day_keep_their_names_by_lamplight():
    table = table_of(CHIPS, mat=False, width=0.3, size=(640, 480))
    kit = taught(table, CHIPS)
    for _ in range(4):
        reading = read_bets(by_lamplight(table.rng, table.take(table.in_a_row(CHIPS)).picture), kit)
        assert [counter.kind for counter in reading.items] == CHIPS


def test_a_lesson_of_ten_alike_on_a_board_does_not_take_in_its_squares():
    table = table_of(["red-chip"], mat=False, width=0.2, size=(800, 600), share=0.85)
    squares = np.add.outer(np.arange(600) // 75, np.arange(800) // 80) % 2
    table.bare = table.floor = np.array([(140, 190, 225), (40, 70, 120)], np.uint8)[squares]
    middles = (np.array([(x, y) for x in range(2, 7) for y in (2 + x % 2, 4 + x % 2)]) + 0.5) * (80, 75)
    laid = [Put("red-chip", *(middle - table.origin) / table.cell) for middle in middles]
    lesson = find_counters(table.take(laid).picture, Kit()).items
    assert len(lesson) == 10
    reading = read_bets(table.take(laid[::2]).picture, Kit(None, [Example.of("red", counter) for counter in lesson]))
    assert [counter.kind for counter in reading.items if counter.sure] == ["red"] * 5


def test_every_printed_counter_is_read_with_no_lesson():
    table, kinds = table_of([], size=(1920, 1080)), [kind_of(n + 1, five) for n in range(PLAYERS) for five in (0, 1)]
    laid = [Put(kind, 0.17 + at % 12 / 4 - at % 4 / 36, 0.2 + at // 12 * 0.37, at) for at, kind in enumerate(kinds)]
    reading = live(table.take(laid).picture, taught(table, []))
    assert bets_read(reading) == bets_laid(laid)
    assert reading.doubts == ()
    assert [owner_of(kind) for kind in ("printed-7", "printed-30-x5", "printed-31")] == [(7, 1), (30, 5), None]


def test_the_grid_and_faces_of_a_mat_are_proposed():
    mat = propose_mat(load(path_of("mat")))
    assert (mat.faces, mat.doubtful) == (FACES, frozenset())
    assert abs(np.array(mat.corners) - bet_samples().corners).max() < 25


def test_faces_whose_pictures_cannot_be_made_out_are_doubtful():
    picture = load(path_of("mat")).copy()
    for x in (200, 775):  # the fish and the shrimp
        cv2.circle(picture, (x, 505), 112, picture[385, 100].tolist(), -1)
    assert propose_mat(picture).doubtful == {FISH, SHRIMP}


def test_counters_on_a_mat_that_is_shown_as_empty_are_noticed():
    empty, laid = (Mat(load(path_of(name)), bet_samples().corners, FACES) for name in ("mat", "lesson"))
    assert things_on(empty) == []
    counters = [np.array(counter.box.centre) for counter in live(laid.picture, Kit(empty)).items]
    noticed = [box for box in things_on(laid) if min(np.hypot(*(box.centre - at)) for at in counters) < 8]
    assert len(noticed) >= 3


def test_a_first_round_of_untaught_counters_sorts_itself_into_kinds(table, kit):
    laid = [Put(KINDS[at % 6], 0.125 + at / 4, 0.5 + at % 2, at) for at in range(12)]
    reading = live(table.take(laid).picture, Kit(kit.mat))
    assert bets_read(reading) == sorted(("?", face) for _, face in bets_laid(laid))
    groups = [[laid[int(counter.at[0] * 12)].kind for counter in group] for group in grouped(reading.items, kit.mat)]
    assert sorted(groups) == [[kind, kind] for kind in sorted(KINDS)]


def test_a_mat_under_a_hundred_and_fifty_counters_is_found_and_none_is_missed():
    kinds = ["red-chip", "blue-chip", "yellow-cap", "green-button"]
    table = table_of(kinds, width=0.125)
    places = [(x, y) for x in np.arange(0.1, 3, 0.2) for y in np.arange(0.1, 2, 0.2)]
    laid = [Put(kinds[at % 4], x, y, at) for at, (x, y) in enumerate(places)]
    found = read_bets(table.take(laid).picture, taught(table, kinds)).items
    assert Counter(counter.face for counter in found) == dict.fromkeys(FACES, 25)
    assert Counter((counter.kind, counter.face) for counter in found if counter.sure) <= Counter(bets_laid(laid))


def test_printed_counters_are_read_in_a_mirroring_camera():
    table = table_of([], size=(1920, 1080))
    laid = [
        Put(kind_of(at + 1, at % 2), 0.25 + at % 6 / 2, 0.2 + at // 6 * 0.4 + 0.1 * (at // 6 == 2), at)
        for at in range(30)
    ]
    empty, corners = table.take()
    mirrored = [(1919 - x, y) for x, y in corners[[1, 0, 3, 2]].tolist()]
    kit = Kit(Mat(cv2.flip(empty, 1), tuple(mirrored), (*FACES[2::-1], *FACES[:2:-1])))
    assert bets_read(live(cv2.flip(table.take(laid).picture, 1), kit)) == bets_laid(laid)
