"""Rendered play, through the shipped networks and a real server, to what Chromium shows."""

from dataclasses import replace
from functools import partial

import pytest
from playwright.sync_api import expect

from calibration.kits import NamedDie
from scoring.faces import Face
from server.access import Role
from server.services import Services
from tests.support.filming.film import Lens
from tests.support.filming.lessons import dice_lesson, play_a_round
from tests.support.filming.play import Play, Stake
from tests.support.filming.staging import FACES, Staging
from tests.support.filming.teaching import taught
from tests.support.filming.upsets import upset_play
from vision.dice import DiceKit, DieExample, read_dice
from vision.live.events import Settled, SightLost, Unseen
from vision.live.pipeline import Pipeline, Setup
from vision.live.scene import read_scene
from vision.live.sight import Eyesight

WHITE_ON_WHITE = Staging(ware="white", floor="pale")
ROLLS = ("crab fish fish", "gourd rooster stag", "crab fish fish", "shrimp shrimp shrimp")
COUNT_TAPS = (
    "window.taps = 0; for (const kind of ['pointerdown', 'keydown']) addEventListener(kind, () => taps++, true)"
)


def settled_in(play, setup=None):
    pipeline = Pipeline(setup or Setup("dice", read_dice))
    events = [event for frame in play.film.frames() for event in pipeline.see(frame) if isinstance(event, Settled)]
    return list({event.number: event for event in reversed(events)}.values())[::-1]


def teach(folder):
    folder.mkdir()
    with Services(folder) as services:
        for face in FACES:
            dice = read_dice(dice_lesson(WHITE_ON_WHITE, face)).items
            services.kits.teach_named("Home", [NamedDie(Face(face), die.crop) for die in dice])


@pytest.mark.parametrize("lens", [Lens(flicker=0.2, noise=6), Lens(tremor=2, sway=25)], ids=["flicker", "in the hand"])
def test_a_white_bowl_on_a_white_plate_and_a_throw_each_give_one_roll_at_once(lens):
    play = Play(WHITE_ON_WHITE, lens).shake().lift().wait(0.3).turn_die("stag").throw().wait(0.5)
    made = settled_in(play)
    assert [one.doubts for one in made] == [(), ()]
    assert [played.lifted < one.at < played.clear + 0.5 for played, one in zip(play.rounds, made, strict=True)] == [
        True
    ] * 2


def test_dice_that_are_put_down_one_by_one_never_book_themselves():
    assert [one for one in settled_in(Play(WHITE_ON_WHITE).set_dice().wait(0.5)) if not one.doubts] == []


@pytest.mark.slow
def test_nor_do_they_where_the_plate_did_not_seem_bare_before(tmp_path):
    play, upsets = upset_play(6049, 10)
    at, settled = upsets.index("dice put down"), settled_in(play, taught(play.stage.staging, tmp_path))
    roll, *others = (one for one in settled if play.rounds[at].lifted < one.at < play.rounds[at + 1].lifted)
    assert roll.doubts == () and all(Unseen.BY_HAND in one.doubts for one in others)


def test_an_arm_across_a_plain_table_is_no_turn_of_the_camera_and_a_mirror_is():
    play, sight = Play(Staging(2000, 4, cards=True, size=(640, 360))).deal(range(4)), Eyesight(read_scene)
    turned = play.show({1: "AS 2S 3S"}).now + 0.3
    events = [
        event for frame in play.upset("mirror", after=0.3).reach(2).film.frames() for event in sight.see(frame.glance)
    ]
    assert [(one.why, one.at > turned - 0.2) for one in events if isinstance(one, SightLost)] == [(Unseen.TURNED, True)]


@pytest.fixture
def evening():
    """Between its rolls, dice are covered and not shaken, a die is turned by hand, and the exposure jumps."""
    play = Play(WHITE_ON_WHITE).wait(3).shake(ROLLS[0]).lift().wait(1).cover().wait(1).lift().wait(0.5)
    play.shake(ROLLS[1]).bet(Stake(2, "red-chip", "crab")).lift("slide").wait(1).turn_die("fish")
    play.shake(ROLLS[2], in_view=True).lift("tip").wait(1).upset("flare", 1).wait(2.5)
    return play.shake(ROLLS[3]).lift().wait(1)


@pytest.mark.slow
def test_a_film_as_the_camera_records_each_roll_once_with_no_tap(evening, tmp_path, start_server, open_page):
    teach(tmp_path / "served")
    page = open_page("about:blank")
    server = start_server("--camera", str(evening.wait(15).film.save(tmp_path / "evening.avi")))
    night = server.call("POST", "/ui/nights/calls")[1]["url"]
    page.context.add_init_script(COUNT_TAPS)
    page.goto(server.link(Role.DEALER, night.split("/")[2]))
    for number, faces in enumerate(ROLLS, 1):
        expect(page.locator("#call:not(.asking) #call-number")).to_have_text(f"Round {number}", timeout=40_000)
        shown = page.locator("#call-dice .face img").evaluate_all("all => all.map(one => one.alt)")
        assert (sorted(shown), page.locator("#call.asking").count()) == (faces.split(), 0)
    assert page.evaluate("taps") == 0


def test_the_white_squares_of_a_mat_are_no_roll_while_the_dice_are_covered():
    play = Play(replace(Staging.any(4002), kept=True)).upset("mirror").upset("turn").shake().wait(2)
    lesson = [(Face(face), die) for face in FACES for die in read_dice(dice_lesson(WHITE_ON_WHITE, face)).items]
    kit = DiceKit(DieExample(face, die.crop) for face, die in lesson)
    pipeline = Pipeline(Setup("dice", partial(read_dice, kit=kit), open_rolls=True))
    assert [event for frame in play.film.frames() for event in pipeline.see(frame) if isinstance(event, Settled)] == []


def test_nor_are_they_taken_for_the_dice_in_a_photo():
    dice = read_dice(dice_lesson(Staging.any(6033), "crab")).items
    assert [(die.face, die.box.x1 - die.box.x0 < 60) for die in dice] == [("crab", True)] * 3


@pytest.mark.parametrize("is_taught", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_square_counters_with_a_picture_are_no_dice(tmp_path, is_taught):
    staging = replace(Staging.any(5009), seats=6, kinds=("brown-tile",), kept=True)
    play = play_a_round(Play(staging, seed=5009), own_kinds=False)
    [made] = settled_in(play, taught(staging, tmp_path) if is_taught else None)
    [played] = play.rounds
    assert played.lifted < made.at < played.clear + 0.5
    assert sorted(die.face for die in made.reading.items) == sorted(played.faces)
