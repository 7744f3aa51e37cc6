"""What is a roll, and when the camera vouches for it: the pipeline on scripted readings."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.camera.toy import BOWL, PLATE, SIZE, UNKNOWN_BOWL, Die, Toy, lie, read_dice
from vision.bets import BetsReading
from vision.live.area import PlayArea
from vision.live.arrival import Arrival
from vision.live.events import Covered, Settled, SightLost, SightRegained, Uncovering
from vision.live.mat import MatReader
from vision.live.views import Phase
from vision.readings import Hint

FIRST, SECOND = "crab fish stag", "gourd gourd shrimp"
SPOILS = {
    "glare": lambda picture: cv2.convertScaleAbs(picture, alpha=2.6, beta=90),
    "dark": lambda picture: picture // 12,
    "blur": lambda picture: cv2.GaussianBlur(picture, (0, 0), 9),
    "no-frames": lambda _: None,
}
TURNS = {
    "upright": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
    "upside down": lambda picture: cv2.flip(picture, -1),
    "mirrored": lambda picture: cv2.flip(picture, 1),
}


def only_three(reading):
    return replace(reading, items=reading.items[:3])


@pytest.fixture
def toy():
    """After a first roll, which lies open."""
    return Toy().wait(0.5).roll(FIRST)


@pytest.mark.parametrize("bowl", [BOWL, UNKNOWN_BOWL], ids=["a bowl", "a cover that is not recognised"])
def test_each_roll_is_proposed_once_as_soon_as_it_shows(bowl):
    toy = Toy().wait(0.5).roll(FIRST, 0, bowl).wait(3).shake(lie(SECOND, 1), bowl)
    lifting = toy.now
    toy.lift().wait(20)
    assert toy.rolls == [(FIRST,), (SECOND,)]
    settled = toy.of(Settled)[1]
    assert lifting < settled.seen_from < settled.at <= lifting + 0.7


def test_the_same_faces_rolled_again_are_a_new_roll(toy):
    assert toy.roll(FIRST, 1).rolls == [(FIRST,), (FIRST,)]


def test_a_bowl_that_is_never_let_go_still_makes_a_roll(toy):
    toy.wait(0.5, hand=PLATE, bowl=BOWL).wait(0.5, dice=lie(SECOND, 1)).wait(0.5, hand=None, bowl=None)
    assert toy.rolls == [(FIRST,), (SECOND,)]


def test_dice_that_were_read_before_they_had_landed_are_one_roll(toy):
    tumbling = [die._replace(sure=False) for die in lie(FIRST, 2)]
    toy.reach(dice=[]).wait(1).wait(0.2, dice=tumbling)
    assert len(toy.rolls) == 2
    assert toy.wait(1, dice=lie(SECOND, 1)).rolls == [(FIRST,), (SECOND,)]


def test_a_die_that_was_misread_under_fingers_does_not_make_a_roll_of_another_that_was_turned(toy):
    first, second, third = toy.dice
    toy.wait(0.8, dice=[first._replace(face="stag", sure=False), second, third])
    assert toy.wait(1, dice=[first, second._replace(face="shrimp"), third]).rolls == [(FIRST,)]


def test_dice_that_look_like_earlier_ones_did_not_show_before_those_had_gone(toy):
    view, moments = toy.pipeline.settling.view, toy.pipeline._moments
    assert Arrival(view, moments, None, []).seen_from < toy.now
    assert Arrival(view, moments, toy.now, []).seen_from == toy.now


def test_a_throw_needs_no_setting(toy):
    toy.reach(dice=[]).wait(0.5)
    for x in (40, 20):
        toy.wait(0.1, dice=[die._replace(x=die.x + x, y=die.y - x) for die in lie("fish fish fish", 2)])
    assert toy.wait(0.5, dice=lie(SECOND, 1)).rolls == [(FIRST,), (SECOND,)]


def test_thrown_dice_that_the_reader_misses_are_not_passed_over_in_silence():
    toy = Toy().wait(2)
    toy.pipeline.setup = replace(toy.pipeline.setup, read=lambda image, known: only_three(read_dice(image)))
    assert toy.wait(0.1, hand=(620, 20)).wait(1, hand=None).wait(0.5, dice=lie("fish fish fish fish")).rolls == [
        ("fish fish fish", "more-dice")
    ]


def test_a_die_that_fell_out_in_the_shaking_closes_the_bets_only_until_it_is_covered_again(toy):
    toy.shake(lie(SECOND, 1)[:1]).wait(1, bowl=None).cover().wait(3)
    assert [type(event) for event in toy.events[-2:]] == [Uncovering, Covered]
    lifting = toy.wait(1, dice=lie(SECOND, 2)).now
    assert toy.lift().of(Settled)[-1].seen_from > lifting


def test_dice_that_lie_there_from_the_start_wait_for_a_shake():
    toy = Toy().wait(1, dice=lie(FIRST))
    assert (toy.rolls, toy.pipeline.phase) == ([], Phase.NOT_ROLLED)
    assert toy.roll(SECOND, 1).rolls == [(SECOND,)]


@pytest.mark.parametrize(("open_rolls", "rolls"), [(False, []), (True, [(FIRST,), (SECOND,)])])
def test_dice_that_fingers_put_down_count_only_as_open_rolls(open_rolls, rolls):
    toy = Toy(open_rolls=open_rolls).wait(0.5)
    toy.reach(linger=0.8, dice=lie(FIRST)).wait(0.5).reach(linger=0.8, dice=lie(SECOND, 1)).wait(0.5)
    assert toy.rolls == rolls


def test_dice_that_a_hand_only_passed_over_are_proposed_with_that_doubt():
    toy = Toy().wait(0.5).wait(0.1, hand=PLATE).wait(0.5, hand=None, dice=lie(FIRST))
    assert toy.rolls == [(FIRST, "by-hand")]


def test_a_die_that_is_turned_by_hand_is_no_roll(toy):
    assert toy.reach(linger=2, dice=lie("crab fish gourd")).wait(1).rolls == [(FIRST,)]


@pytest.mark.parametrize("bowl", [BOWL, UNKNOWN_BOWL])
def test_a_bowl_over_unshaken_dice_is_no_roll(toy, bowl):
    assert toy.cover(bowl).wait(5).lift().wait(1).rolls == [(FIRST,)]


def test_dice_that_lie_as_they_lay_on_a_plate_that_moved_are_never_sure(toy):
    turned = [Die(die.face, -die.y, die.x) for die in toy.dice]
    assert toy.shake(turned).lift().rolls == [(FIRST,), (FIRST, "same-lie")]


def test_nor_are_they_lost_because_a_hand_may_have_put_them_there(toy):
    turned = [Die(die.face, -die.y, die.x) for die in toy.dice]
    toy.shake([]).wait(0.5, bowl=None).wait(0.1, hand=toy.plate).wait(0.5, hand=None, dice=turned)
    assert toy.rolls == [(FIRST,), (FIRST, "same-lie")]


def test_a_plate_that_is_slid_in_plain_sight_is_no_roll(toy):
    x, y = toy.plate
    for step in range(1, 9):
        toy.wait(0.1, plate=(x - 12 * step, y))
    assert toy.wait(1).rolls == [(FIRST,)]


@pytest.mark.parametrize("why", SPOILS)
def test_a_break_while_the_dice_lie_open_is_no_roll_and_costs_the_next_nothing(toy, why):
    toy.upset(2.8, SPOILS[why]).wait(1).roll(SECOND, 1)
    assert toy.rolls == [(FIRST,), (SECOND,)]
    assert [event.why for event in toy.of(SightLost)] == [why]
    assert len(toy.of(SightRegained)) == 1


@pytest.mark.parametrize("turn", TURNS)
def test_a_camera_that_is_turned_sees_the_same_roll_and_then_the_next(toy, turn):
    assert toy.wait(3, spoil=TURNS[turn]).roll(SECOND, 1).rolls == [(FIRST,), (SECOND,)]


@pytest.mark.parametrize("turn", TURNS)
def test_a_camera_that_is_turned_while_unshaken_dice_are_covered_sees_no_roll(toy, turn):
    assert toy.cover().wait(3, spoil=TURNS[turn]).lift().rolls == [(FIRST,)]


@pytest.mark.parametrize("why", SPOILS)
def test_a_round_with_a_break_in_its_betting_says_why(toy, why):
    toy.shake(lie(SECOND, 1)).upset(2.8, SPOILS[why]).wait(2).lift()
    assert toy.roll(FIRST, 2).rolls == [(FIRST,), (SECOND, why), (FIRST,)]


@pytest.mark.parametrize(("then", "doubts"), [(2, ()), (0, ("glare",))])
def test_a_blink_matters_only_as_the_bets_close(toy, then, doubts):
    assert toy.shake(lie(SECOND, 1)).upset(0.3, SPOILS["glare"]).wait(then).lift().rolls[1] == (SECOND, *doubts)


def test_a_flare_that_turns_nothing_white_is_a_break_too(toy):
    toy.shake(lie(SECOND, 1)).upset(0.3, lambda picture: cv2.convertScaleAbs(picture, alpha=1.1, beta=50))
    assert toy.lift().rolls[1] == (SECOND, "glare")


def test_a_pale_sleeve_over_half_of_a_dark_table_is_no_flare():
    def dark(picture, sleeve=0):
        return cv2.rectangle(picture // 3, (0, 0), (sleeve, SIZE[1]), (200, 200, 200), -1)

    toy = Toy().wait(1, spoil=dark).wait(0.5, spoil=lambda picture: dark(picture, 300))
    assert "glare" not in [event.why for event in toy.of(SightLost)]


def test_somebody_who_leans_across_the_picture_is_not_a_camera_that_turned(toy):
    toy.shake(lie(SECOND, 1)).upset(0.8, TURNS["mirrored"]).wait(2).lift()
    assert toy.rolls == [(FIRST,), (SECOND,)]


def test_a_first_roll_is_not_lost_because_the_camera_was_turned_while_it_was_covered():
    assert Toy().wait(0.5).shake(lie(FIRST)).wait(3, spoil=TURNS["upright"]).lift().rolls == [(FIRST, "turned")]


def test_a_frozen_picture_is_said_to_be_so_and_what_happened_behind_it_is_in_doubt(toy):
    toy.shake(lie(SECOND, 1)).freeze().wait(3, counters=[(100, 100)])
    assert [event.why for event in toy.of(SightLost)] == ["frozen"]
    assert toy.thaw().wait(1).lift().rolls == [(FIRST,), (SECOND, "frozen")]


def test_the_mat_is_read_as_soon_as_a_frozen_picture_moves_again():
    """A counter that was laid meanwhile may be too like the print to show in a thumbnail."""
    read_at = []
    toy = Toy(mat=MatReader(lambda image, notes: read_at.append(toy.now) or BetsReading((), SIZE, 0), ()))
    toy.wait(1).freeze().wait(2, hand=(620, 100)).thaw()
    assert read_at[-1] == toy.now


def test_a_video_that_repeats_a_still_table_has_missed_nothing(toy):
    assert toy.shake(lie(SECOND, 1)).freeze().wait(3).thaw().lift().rolls == [(FIRST,), (SECOND,)]


def test_a_whole_round_behind_a_break_is_proposed_with_that_doubt(toy):
    toy.wait(0.1, spoil=SPOILS["no-frames"]).roll(SECOND, 1).thaw().wait(0.5)
    assert toy.rolls == [(FIRST,), (SECOND, "no-frames")]


def test_a_camera_that_wakes_from_the_dark_over_dice_proposes_nothing():
    assert Toy().wait(0.1, dice=lie(FIRST), spoil=SPOILS["dark"]).wait(1).thaw().wait(5).rolls == []


def test_a_first_roll_that_was_uncovered_in_the_dark_is_not_lost():
    toy = Toy().wait(0.5).shake(lie(FIRST)).wait(0.1, spoil=SPOILS["dark"]).lift()
    assert toy.thaw().wait(1).rolls == [(FIRST, "dark")]


def test_a_room_whose_light_comes_back_is_watched_again_at_once(toy):
    toy.wait(4, spoil=lambda picture: picture // 3).thaw().wait(0.2)
    assert toy.pipeline.sight.lost is None


def test_a_room_that_stays_dimmer_is_watched_again(toy):
    toy.wait(4, spoil=lambda picture: picture // 3)
    assert [type(event) for event in toy.events[-2:]] == [SightLost, SightRegained]


def test_a_slow_reveal_closes_the_bets_at_the_first_die_and_is_proposed_at_the_last(toy):
    dice = lie(SECOND, 1)
    began = toy.shake(dice[:1]).now
    toy.wait(1, bowl=None).wait(1, dice=dice[:2]).wait(0.3, dice=dice)
    assert [event.at for event in toy.of(Uncovering)] == [began]
    assert [(one.seen_from, len(one.reading.items)) for one in toy.of(Settled)[1:]] == [(began, 3)]


def test_a_die_that_stays_missing_is_said_and_then_added_to_the_same_roll():
    toy = Toy().wait(0.5).shake(lie(FIRST)[:2]).lift().wait(2).wait(0.5, dice=lie(FIRST))
    made = [(one.number, one.doubts, Hint.LEFT_OUT in one.reading.hints) for one in toy.of(Settled)]
    assert made == [(1, ("not-three",), True), (1, (), False)]


def test_one_die_is_never_a_roll_and_five_are_never_sure():
    toy = Toy().wait(0.5).roll("crab").wait(20).roll("crab crab fish fish stag")
    assert toy.rolls == [("crab crab fish fish stag", "not-three")]


def test_a_die_that_is_taken_away_and_put_back_is_no_roll(toy):
    assert toy.wait(3, dice=lie(FIRST)[:2]).wait(1, dice=lie(FIRST)).rolls == [(FIRST,)]


def test_a_roll_that_was_in_doubt_is_proposed_again_once_it_is_clear():
    toy = Toy().wait(0.5).roll("crab fish? stag").wait(2, dice=lie(FIRST))
    made = [(one.number, all(die.sure for die in one.reading.items)) for one in toy.of(Settled)]
    assert made == [(1, False), (1, True)]


def test_spare_dice_beside_the_plate_are_left_out():
    spares = [Die("fish", -300, -100), Die("fish", -260, -100)]
    toy = Toy().wait(0.5, dice=[*lie(FIRST), *spares]).cover().wait(1, dice=[*lie(SECOND, 1), *spares]).lift()
    assert toy.rolls == [(SECOND,)]


def test_the_next_shake_is_a_cover_and_not_an_arm_however_still_the_table_then_is(toy):
    toy.events.clear()
    assert not toy.reach(toy.plate, linger=3).wait(1).of(Covered)
    covering = toy.now
    assert [event.at for event in toy.wait(1, bowl=UNKNOWN_BOWL).of(Covered)] == [pytest.approx(covering + 0.1)]


def test_a_hand_that_never_rests_at_the_edge_does_not_hold_up_the_roll(toy):
    toy.shake(lie(SECOND, 1)).bowl = None
    for step in range(3):
        toy.wait(0.1, hand=(600 + 15 * step, 20))
    assert toy.rolls == [(FIRST,), (SECOND,)]


def test_a_slow_computer_sees_the_same_rolls():
    toy = Toy().wait(2, interval=0.5)
    for layout, faces in enumerate((FIRST, SECOND)):
        toy.wait(2, bowl=BOWL, dice=lie(faces, layout)).wait(2, bowl=None)
    assert toy.rolls == [(FIRST,), (SECOND,)]


def test_twice_the_frames_give_the_same_rolls_and_the_same_close_of_the_bets():
    usual, brisk = (Toy().wait(1, interval=interval).roll(FIRST).roll(SECOND, 1) for interval in (0.1, 0.05))
    assert brisk.rolls == usual.rolls == [(FIRST,), (SECOND,)]
    closes = [[event.seen_from for event in toy.of(Settled)] for toy in (usual, brisk)]
    assert closes[1] == pytest.approx(closes[0], abs=0.11)


def test_only_the_play_area_is_looked_at_and_boxes_are_in_the_whole_picture():
    toy = Toy(area=PlayArea(0.4, 0.1, 1, 0.95)).wait(0.5).shake([*lie(FIRST), Die("fish", -300, 0)]).lift()
    assert toy.rolls == [(FIRST,)]
    assert toy.of(Settled)[0].reading.items[0].box.centre == (toy.plate[0] - 30, toy.plate[1] - 20)


def test_dice_are_sought_only_where_something_new_has_come_to_rest(toy):
    toy.readings.clear()
    toy.wait(5).reach((200, 60), linger=0.2)
    assert toy.readings == []
    toy.wait(1, counters=[(100, 100)])
    assert [np.prod(size) < np.prod(SIZE) / 8 for _, size in toy.readings] == [True]
