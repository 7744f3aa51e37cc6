"""Frames and photos over HTTP, through the shipped readers, to a night's table."""

import itertools
import json
import threading
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from scoring.actions import End
from server.access import Role
from server.camera.outlook import CameraKind
from server.camera.settings import CameraSettings
from server.table import steps
from tests.support.filming.samples import DICE_BOXES, SAMPLES, covered, only_hands, picture
from tests.support.server import PATIENCE, wait_until
from vision.live.thresholds import TUNED
from vision.photos import decode, encode

COVERED, FIRST, SECOND = encode(covered()), *(SAMPLES[name].path.read_bytes() for name in ("roll-2", "roll-4"))
DARK = encode(np.full_like(picture("roll-2"), 4))


class Night:
    def __init__(self, client, services):
        self.client, self.table, self.watch = client, services.table, services.watch
        self.id = client.post("/api/nights", json={"name": "Tết", "players": ["An", "Bi"], "tokens": 100}).json["id"]

    def call(self, method, name, more="", **body):
        return self.client.open(f"/ui/camera/{name}?night={self.id}{more}", method=method, **body)

    def film(self, frame, phase, camera=None):
        """Sends one picture again and again, until the watcher has come to `phase`."""

        def arrived():
            sent = camera.post("/ui/camera/frames", data=frame) if camera else self.call("POST", "frames", data=frame)
            return sent.json if sent.json["phase"] == phase else None

        outlook = wait_until(arrived, phase)
        # A frame that is still waiting would be seen under whatever the test sets up next.
        wait_until(lambda: not self.watch._worker._waiting and not self.watch._looking.locked())
        return outlook

    def roll(self, frame, camera=None):
        self.film(COVERED, "empty", camera)
        return self.film(frame, "proposed", camera)

    @property
    def drafts(self):
        snapshot = self.table.snapshot(self.id)
        return [*snapshot["waiting"], snapshot["round"]]

    @property
    def rolls(self):
        return [tuple(die["face"] for die in draft["dice"]) for draft in self.drafts]

    def draft(self, action, **body):
        done = self.client.post(f"/ui/nights/{self.id}/drafts/{self.drafts[0]['id']}/{action}", json=body)
        assert done.status_code == 200, done.json


@pytest.fixture
def night(client, services):
    return Night(client, services)


def test_programs_read_pictures_as_the_command_does(client, stranger):
    dice = client.post("/api/read/dice", data=FIRST, content_type="application/x-www-form-urlencoded").json
    cards = client.post("/api/read/cards", data=SAMPLES["south-2"].path.read_bytes()).json
    assert tuple(die["face"] for die in dice["dice"]) == SAMPLES["roll-2"].faces
    assert {card["card"] for card in cards["cards"]} == set(itertools.chain(*SAMPLES["south-2"].hands))
    assert dice["ms"] > 0
    assert stranger.post("/api/read/dice", data=FIRST).status_code == 401


@pytest.mark.parametrize(
    ("path", "data", "cause"),
    [
        ("/api/read/cards", b"", "not a picture"),
        ("/api/read/dice", FIRST[:5000], "cut off"),
        ("/api/read/dice?kit=nobody", FIRST, "no kit"),
        ("/ui/camera/frames", b"three crabs", "not a picture"),
        ("/ui/camera/frames", cv2.imencode(".png", np.zeros((3100, 3100), np.uint8))[1].tobytes(), "9 megapixels"),
        ("/ui/camera/frames", FIRST * 50, "4 MB"),
        ("/ui/camera/frames?night=gone", FIRST, "night"),
        ("/ui/camera/photos", FIRST, "Start a night"),
    ],
    ids=range(8),
)
def test_bad_input_is_refused_by_name(client, path, data, cause):
    refused = client.post(path, data=data)
    assert 400 <= refused.status_code < 500
    assert cause in refused.json["error"]


def test_an_unconfirmed_roll_waits_with_its_bets_and_corrections_when_the_next_arrives(night, client_as):
    phone, player = client_as(Role.CAMERA), night.drafts[0]["bettors"][0]
    night.table.change(night.id, lambda turn: steps.bet(turn, player=player, spot="crab", amount=5))
    outlook = night.roll(FIRST, phone)
    assert (outlook["camera"], [mark["name"] for mark in outlook["marks"]]) == ("phone", list(SAMPLES["roll-2"].faces))
    night.draft("die", index=0, face="stag")
    night.roll(SECOND, phone)
    assert night.rolls == [("stag", *SAMPLES["roll-2"].faces[1:]), SAMPLES["roll-4"].faces]
    assert night.drafts[0]["bets"] == {player: {"crab": 5}}
    assert night.call("GET", "picture").data == SECOND


def test_bets_close_as_soon_as_a_slow_reveal_shows_dice(night, monkeypatch):
    monkeypatch.setattr("vision.live.rolls.TUNED", replace(TUNED, wait_for_third=2 * PATIENCE))
    table, (x0, y0, x1, y1) = picture("roll-2").copy(), DICE_BOXES["roll-2"][0]
    table[y0 - 5 : y1 + 25, x0 - 5 : x1 - 5] = 200
    night.film(COVERED, "empty")
    assert not night.drafts[0]["closed"]
    wait_until(lambda: night.call("POST", "frames", data=encode(table)) and night.drafts[0]["closed"])
    assert night.rolls == [()]


def test_a_dismissed_roll_does_not_come_back_until_it_is_asked_for(night):
    night.roll(FIRST)
    night.draft("again")
    night.film(COVERED, "empty")
    night.film(FIRST, "proposed")
    assert night.rolls == [()]
    assert night.call("POST", "read").status_code == 200
    night.film(FIRST, "proposed")
    assert night.rolls == [SAMPLES["roll-2"].faces]


def test_a_roll_typed_in_while_the_camera_was_lost_is_not_proposed_when_it_returns(night, monkeypatch):
    night.film(COVERED, "empty")
    for face in SAMPLES["roll-4"].faces:
        night.draft("die", face=face)
    night.draft("confirm", seal=night.drafts[0]["seal"])
    monkeypatch.setattr("server.camera.proposing.TUNED", replace(TUNED, long_break=0))
    night.film(SECOND, "not-rolled")
    assert night.rolls == [()]


def test_the_last_rounds_cards_are_not_proposed_to_a_camera_that_starts_over_them(night, client):
    an, bi = (player["id"] for player in night.table.snapshot(night.id)["players"])
    hands = dict(zip((an, bi), SAMPLES["south-2"].hands, strict=False))
    played = {"id": "r1", "game": "cao-rua", "dealer": an, "stake": 1, "hands": hands}
    assert client.post(f"/api/nights/{night.id}/rounds", json=played).status_code == 201
    night.draft("game", game="cao-rua")
    night.film(encode(only_hands("south-2", {0, 1})), "proposed")
    assert night.drafts[0]["hands"] == []


def test_the_play_area_is_kept_and_boxes_stay_in_the_whole_picture(night, services):
    night.film(SECOND, "not-rolled")
    assert night.call("PUT", "area", json={"area": [0.7, 0, 1, 1]}).status_code == 200
    night.film(SECOND, "empty")  # the dice are outside it
    assert "too small" in night.call("PUT", "area", json={"area": [0.5, 0.5, 0.51, 0.9]}).json["error"]
    night.call("PUT", "area", json={"area": [0.15, 0.1, 0.7, 0.9]})
    night.film(SECOND, "not-rolled")
    mark = night.roll(FIRST)["marks"][0]["box"]
    assert night.drafts[0]["dice"][0]["seen"]["box"] == pytest.approx(DICE_BOXES["roll-2"][0], abs=12)
    assert np.multiply(mark, (1280, 720, 1280, 720)) == pytest.approx(DICE_BOXES["roll-2"][0], abs=12)
    kept = CameraSettings(services.data_folder / "camera.json")
    assert (kept.area(CameraKind.CONSOLE, "dice").left, kept.area(CameraKind.CONSOLE, "cards").left) == (
        0.15,
        0,
    )


def test_a_dark_picture_gets_a_hint(night):
    assert "Too dark" in night.film(DARK, "empty")["hints"][0]


def test_a_night_has_one_camera_and_the_last_started_takes_it(night, client_as, monkeypatch):
    monkeypatch.setattr("server.camera.feeds.LOST_SECONDS", PATIENCE)
    phone = client_as(Role.CAMERA)
    assert night.call("POST", "frames", data=FIRST).json["yours"]
    assert not phone.post("/ui/camera/frames", data=SECOND).json["yours"]
    assert phone.post("/ui/camera/frames?take=1", data=SECOND).json["yours"]
    assert not night.call("POST", "frames", data=FIRST).json["yours"]
    phone.delete("/ui/camera/frames")
    assert night.call("GET", "outlook").json["camera"] is None
    assert night.call("POST", "read").json["code"] == "no-live-camera"


def test_a_camera_phone_stays_with_its_table_until_it_is_moved_and_cannot_choose_one(
    night, client, services, client_as
):
    phone = client_as(Role.CAMERA)

    def table():
        return (phone.post(f"/ui/camera/frames?night={night.id}", data=COVERED).json["called"] or {}).get("night")

    assert table() == night.id
    second = Night(client, services)
    assert second.call("GET", "outlook").json["elsewhere"]
    assert table() == night.id
    assert second.call("POST", "move").status_code == 200
    assert (table(), night.call("GET", "outlook").json["camera"]) == (second.id, None)
    assert list(json.loads((services.data_folder / "camera.json").read_text())["tables"].values()) == [second.id]
    services.table.act(second.id, None, End())
    assert table() is None  # it still looks at the table that has finished
    third = Night(client, services)
    assert table() == third.id


def test_a_camera_that_was_removed_is_not_waited_for(night, client, client_as, services):
    client_as(Role.CAMERA).post("/ui/camera/frames", data=COVERED)
    assert night.call("GET", "outlook").json["camera"] == "phone"
    (phone,) = (device for device in services.access.devices.all() if device.role is Role.CAMERA)
    assert client.delete(f"/ui/devices/{phone.id}").status_code == 200
    assert night.call("GET", "outlook").json["camera"] is None


def test_the_television_is_sent_nothing_until_the_plate_has_been_found(night, client):
    night.film(COVERED, "empty")
    assert client.get(f"/ui/nights/{night.id}/plate").json["code"] == "no-live-camera"
    night.film(FIRST, "proposed")
    height, width = decode(client.get(f"/ui/nights/{night.id}/plate").data).shape[:2]
    assert width < 1.3 * height  # a square round the dice, and not the wide picture


def test_a_lesson_pauses_the_watching(night, client):
    night.film(COVERED, "empty")

    def paused():
        client.get("/ui/camera/outlook?lesson=1")
        return night.call("POST", "frames", data=FIRST).json["subject"] is None

    wait_until(paused)
    night.film(FIRST, "not-rolled")
    assert night.rolls == [()]


def test_a_browser_may_hurry_but_not_by_sending_a_slow_cameras_picture_twice(night, monkeypatch):
    clock, taken = SimpleNamespace(monotonic=lambda: now), []
    monkeypatch.setattr("server.camera.feeds.time", clock)
    for now, frame in ((0, COVERED), (0.01, FIRST), (0.05, COVERED), (0.06, FIRST), (0.11, SECOND), (0.21, SECOND)):
        night.call("POST", "frames", data=frame)
        taken.append(night.watch.frame(night.id).at == now)
    assert taken == [True, False, False, True, True, True]


def test_confirm_does_not_wait_for_a_flood_of_frames_behind_a_stuck_reader(night, services, monkeypatch):
    night.roll(FIRST)
    stuck, finish = threading.Event(), threading.Event()
    read = services.table.read
    monkeypatch.setattr(services.table, "read", lambda *given: (stuck.set(), finish.wait(PATIENCE), read(*given))[-1])
    try:
        wait_until(lambda: night.call("POST", "frames", data=SECOND) and stuck.is_set())
        assert {night.call("POST", "frames", data=SECOND).status_code for _ in range(30)} == {200}
        night.draft("confirm", seal=night.drafts[0]["seal"])
        assert night.table.snapshot(night.id)["played"] == 1
    finally:
        finish.set()


@pytest.mark.parametrize("text", ["", "[]", '{"areas": {"phone/dice": {"left": 2}}}', '{"shake_confirms": "perhaps"}'])
def test_damaged_settings_give_the_defaults(tmp_path, text):
    (tmp_path / "camera.json").write_text(text)
    settings = CameraSettings(tmp_path / "camera.json")
    assert (settings.shake_confirms, settings.area(CameraKind.PHONE, "dice").left) == (False, 0)


def test_the_first_format_of_the_settings_opens(tmp_path):
    area = {"left": 0.2, "top": 0.1, "right": 0.9, "bottom": 1.0}
    (tmp_path / "camera.json").write_text(
        json.dumps({"format": 1, "open_rolls": True, "shake_confirms": True, "areas": {"phone/dice": area}})
    )
    settings = CameraSettings(tmp_path / "camera.json")
    assert (settings.shake_confirms, vars(settings.area(CameraKind.PHONE, "dice"))) == (True, area)


def test_newer_settings_are_left_untouched(client, services):
    path = services.data_folder / "camera.json"
    path.write_text('{"format": 2, "areas": []}')
    assert "newer" in client.put("/ui/camera/rolling", json={"shake_confirms": True}).json["error"]
    assert path.read_text() == '{"format": 2, "areas": []}'
