"""Films of a table that bets on the mat, through the real watcher."""

from dataclasses import replace

import numpy as np
import pytest

from calibration.kits.mats.lessons import mat_in
from scoring.faces import Face
from server.access import Role
from server.table.mat.stakes import Answer
from tests.support.dealing import Dealer
from tests.support.filming.evening import BettingNight
from tests.support.filming.film import Upset
from tests.support.filming.play import Play, Stake
from tests.support.filming.staging import FACES, Staging
from vision.bets.placing import MatFinder
from vision.photos import encode

STAGING = Staging(seats=4, kinds=("red-chip",))


@pytest.fixture
def table(services):
    return BettingNight.set_up(services, STAGING)


def asked_about(table):
    return [reply.about for reply in table.answer()]


def test_the_first_kind_teaches_itself_and_another_is_asked_about_once(table, services):
    play, (_, ba, hai, _) = table.play, table.players
    play.shake("crab fish fish").bet(Stake(1, "red-chip", "crab", 2)).wait(0.8)
    table.watch()
    assert asked_about(table) == ["owner"]
    play.bet(Stake(2, "blue-cap", "fish", 2)).wait(0.8)
    table.watch()
    asked = next(each for each in table.round["mat"]["stakes"] if each["questions"])
    assert asked["questions"][0]["about"] == "worth"
    services.mats.answer(table.id, table.round["id"], asked["id"], Answer(worth=5), None)
    assert asked_about(table) == ["owner"]

    play.bet(Stake(1, "blue-cap", "stag"))
    table.watch()
    play.wait(1)
    table.watch()
    assert table.round["bets"] == {ba: {"crab": 2, "stag": 5}, hai: {"fish": 10}}
    assert [kind.worth for kind in services.kits.counters.kinds(services.table.kit(table.id))] == [1, 5]


def test_winnings_that_are_left_lying_are_asked_about_at_the_next_close(table):
    play, ba = table.play, table.players[1]
    play.shake("crab fish fish").bet(Stake(1, "red-chip", "crab")).wait(0.8)
    table.watch()
    table.answer()
    play.lift().wait(1).pay().wait(0.6)
    table.watch()
    shown = table.round
    assert (shown["bets"], shown["sure"]) == ({ba: {"crab": 1}}, True)
    table.services.table.confirm(table.id, shown["id"], shown["seal"])
    play.shake("stag stag gourd").wait(0.6)
    table.watch()
    assert (table.round["bets"], asked_about(table)) == ({ba: {"crab": 1}}, [])
    play.lift().wait(1)
    table.watch()
    assert not table.round["sure"] and asked_about(table) == ["winnings"] and table.round["sure"]


def test_seats_from_before_the_camera_turned_are_not_stored(table):
    play = table.play.bet(Stake(1, "red-chip", "crab")).wait(0.8)
    table.watch()
    assert (asked_about(table), table.unseated) == (["owner"], 3)
    play.film.upsets.append(Upset("half-turn", play.now, np.inf))
    play.wait(5)
    table.watch()
    assert table.unseated == 4


def test_the_photo_after_a_dismissed_one_is_paid_on_its_own_bets(table, client):
    def show(face):
        play = table.play.shake().bet(Stake(1, "red-chip", face)).lift()
        picture, _ = encode(play.picture), play.sweep()
        assert client.post(f"/ui/camera/photos?night={table.id}", data=picture).status_code == 200
        return [stake["spot"] for stake in table.round["mat"]["stakes"]]

    assert show("crab") == ["crab"]
    assert client.post(f"/ui/nights/{table.id}/drafts/{table.round['id']}/again", json={}).status_code == 200
    assert show("stag") == ["stag"]


@pytest.mark.parametrize("has_mat", [True, False])
def test_a_counter_laid_beside_the_cards_is_that_players_bet(services, client, client_as, has_mat):
    table = (
        BettingNight.set_up(services, STAGING) if has_mat else BettingNight(services, Dealer(client, services).id, None)
    )
    at_cards, ba = replace(STAGING, cards=True), table.players[1]
    services.mats.lessons.choose(table.id, "counters", 1)
    lesson = Play(STAGING if has_mat else at_cards).bet(Stake(1, "red-chip", "crab", 3)).picture
    assert len(client.post(f"/ui/nights/{table.id}/mat/kinds", data=encode(lesson)).json["kinds"]) == 1
    assert bool(table.round["mat"]) == has_mat
    client.post(f"/ui/nights/{table.id}/drafts/{table.round['id']}/game", json={"game": "cao-cai"})
    table.play = Play(at_cards).wait(1).deal([0, 1, 2]).bet(Stake(1, "red-chip", "crab", 2)).wait(1)
    table.watch()
    mat = table.round["mat"]
    asked = [question["about"] for stake in mat["stakes"] for question in stake["questions"]]
    assert [about for about in asked if about != "pile" or has_mat] == ["owner"] * 2
    services.mats.answer(table.id, table.round["id"], mat["stakes"][0]["id"], Answer(ba), None)
    assert table.round["bets"] == {ba: {"hand": 2}}
    picture = f"/ui/nights/{table.id}/mat/pictures/{mat['picture']}"
    assert [each.get(picture).status_code for each in (client, client_as(Role.SCREEN))] == [200, 404]
    table.play.show({0: "AS 2H 3C", 1: "4S 2D 3D"}).wait(1.5)
    table.watch()
    assert (table.round["has_result"], table.round["bets"]) == (True, {ba: {"hand": 2}})
    if "pile" in asked:
        pytest.xfail("With no mat, a single chip is asked about as if it might be a pile.")


def test_a_mat_that_notes_nearly_cover_is_not_lost_unless_it_moves():
    play = Play(replace(Staging.any(13), kinds=()))
    finder = MatFinder(mat_in(empty := play.picture, play.stage.corners, list(map(Face, FACES))))
    assert finder.find(empty)
    for face in (*FACES, *FACES[:4]):
        play.bet(Stake(1, "vnd-50000", face))
    assert finder.find(play.picture)
    assert finder.find(np.roll(play.picture, 40, axis=1)) is None


def test_a_note_laid_beside_the_cards_is_a_bet_in_xi_dach(services, client):
    table = BettingNight.set_up(services, replace(STAGING, kinds=()), "cash")
    ba = table.players[1]
    client.post(f"/ui/nights/{table.id}/drafts/{table.round['id']}/game", json={"game": "xi-dach"})
    at_cards = replace(STAGING, cards=True)
    table.play = Play(at_cards).wait(1).deal([0, 1, 2], 2).bet(Stake(1, "vnd-50000", "crab")).wait(1)
    table.watch()
    [stake] = table.round["mat"]["stakes"]
    services.mats.answer(table.id, table.round["id"], stake["id"], Answer(ba), None)
    assert (table.round["game"], table.round["bets"]) == ("xi-dach", {ba: {"hand": 50}})
