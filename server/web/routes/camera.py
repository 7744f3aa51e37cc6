"""The phone's camera page, and what the live views call."""

from dataclasses import astuple
from typing import Annotated, Any

from flask import Response, render_template, request
from pydantic import Field

from scoring.refusal import Refusal
from server.access import Role
from server.camera.outlook import Camera, CameraKind
from server.web import limits
from server.web.audience import room_view
from server.web.bodies import Body, read_query, read_upload
from server.web.context import Routes, services
from server.web.roles import allow, current_device
from server.web.words import refusal_text
from server.web.words.camera import hint_text, lost_text
from vision.live.area import PlayArea
from vision.live.events import Unseen
from vision.live.rolls import Stage
from vision.photos import encode

blueprint = Routes("camera", __name__)

STATUSES = {"no-live-camera": 409, "camera-settings-unsaved": 507}

FRAME_BYTES = 4 * limits.MEGABYTE
_VIEW_PIXELS = 960
_SURE_BEFORE_THE_OFFER = 3  # rounds


class _Query(Body):
    night: str | None = None  # only a dealer may name one
    tab: Annotated[str, Field(max_length=64)] = ""
    take: bool = False  # from another camera
    lesson: bool = False


@blueprint.get("/camera")
@allow(Role.DEALER, Role.CAMERA)
def page() -> str:
    """A phone as a camera on a stand."""
    return render_template("camera/phone.html")


@blueprint.post("/ui/camera/frames")
@allow(Role.DEALER, Role.CAMERA)
def frame() -> dict[str, Any]:
    """Takes a frame of live video, and says what is seen and whether the next may wait until something stirs."""
    query = read_query(_Query)
    night_id = _night(query)
    services().watch.upload(night_id, _camera(query), read_upload(FRAME_BYTES), take_over=query.take)
    called = _called(night_id) if night_id and not _named_night(query) else None
    return _outlook(night_id, query) | {"called": called}


@blueprint.delete("/ui/camera/frames")
@allow(Role.DEALER, Role.CAMERA)
def stop() -> None:
    services().watch.release(_camera(read_query(_Query)))


@blueprint.post("/ui/camera/photos")
@allow(Role.DEALER, Role.CAMERA)
def photo() -> dict[str, str]:
    return {"draft": services().watch.read_photo(_open_night(), read_upload())}


@blueprint.post("/ui/camera/read")
@allow(Role.DEALER, Role.CAMERA)
def read_now() -> dict[str, str]:
    """Proposes what the live camera sees, without waiting for a roll."""
    return {"draft": services().watch.read_now(_open_night())}


@blueprint.get("/ui/camera/outlook")
def outlook() -> dict[str, Any]:
    query = read_query(_Query)
    if query.lesson:
        services().watch.pause_for_lesson()
    return _outlook(_night(query), query)


@blueprint.get("/ui/camera/picture")
def picture() -> Response:
    """The newest frame of the night's camera; at full size for a lesson."""
    query = read_query(_Query)
    newest = services().watch.frame(_night(query))
    data = newest.jpeg or encode(newest.image, None if query.lesson else _VIEW_PIXELS)
    return Response(data, mimetype="image/jpeg")


@blueprint.put("/ui/camera/area")
def set_area(*, area: tuple[float, float, float, float]) -> None:
    """Sets the play area of the night's camera, for dice or for cards, whichever is being played."""
    services().watch.set_area(_open_night(), PlayArea(*area))


@blueprint.put("/ui/camera/rolling")
def rolling(*, shake_confirms: bool) -> None:
    """Sets whether the next shake confirms."""
    services().watch.settings.set_shake_confirms(shake_confirms)


@blueprint.post("/ui/camera/move")
def move() -> None:
    """Moves a phone on a stand, or `--camera`, from its table to this night."""
    services().watch.move_here(_open_night())


def _called(night_id: str) -> dict[str, Any]:
    """The latest result, for the phone on the stand to show and call."""
    room = room_view(night_id)
    shown = room["showing"] or room["last"]
    result = shown and {"number": shown["number"], "dice": shown["dice"], "headline": shown["headline"]}
    return {"night": night_id, "result": result, "cues": room["cues"]}


def _named_night(query: _Query) -> str | None:
    return query.night if current_device().role is Role.DEALER else None


def _night(query: _Query) -> str | None:
    if night_id := _named_night(query):
        services().watch.follow(night_id)
        return night_id
    watching = request.endpoint in ("camera.outlook", "camera.picture")
    return services().watch.night_in_view() if watching else services().watch.night_of(_camera(query))


def _open_night() -> str:
    if night_id := _night(read_query(_Query)):
        return night_id
    raise Refusal("nothing-to-watch")


def _camera(query: _Query) -> Camera:
    return Camera(CameraKind.CONSOLE if _named_night(query) else CameraKind.PHONE, current_device().id, query.tab)


def _outlook(night_id: str | None, query: _Query) -> dict[str, Any]:
    seen, settings = services().watch.outlook(night_id), services().watch.settings
    return {
        "camera": seen.camera and seen.camera.kind,
        "yours": seen.camera == _camera(query),
        "live": seen.live and seen.blind is not Unseen.FROZEN,
        "blind": seen.blind and lost_text(seen.blind),
        "subject": seen.subject,
        "phase": seen.phase,
        "marks": [mark._asdict() for mark in seen.marks],
        "hints": [hint_text(hint) for hint in seen.hints] + ([refusal_text(seen.problem)] if seen.problem else []),
        "area": astuple(seen.area),
        "grid": seen.grid,
        "settings": {"shake_confirms": settings.shake_confirms},
        "offer": settings.may_offer_hands_free and seen.sure_rounds >= _SURE_BEFORE_THE_OFFER,
        "elsewhere": bool(night_id and not seen.live and services().watch.camera_elsewhere(night_id)),
        "quiet": seen.live and seen.is_quiet,
        "lifting": seen.stage is Stage.LIFTING,
    }
