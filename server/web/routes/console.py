"""The dealer's console: the page, what it follows, and the pictures that it shows."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, render_template

from scoring.refusal import Refusal
from server.access import Role
from server.table import demo
from server.web.admissions import admissions_feed
from server.web.context import services
from server.web.roles import allow
from server.web.streams import Feed, event_stream
from server.web.words import refusal_text
from server.web.words.reasons import outcome_words

blueprint = Blueprint("console", __name__)


@blueprint.get("/nights/<night_id>")
@allow(Role.DEALER)
def page(night_id: str) -> str:
    """The dealer's console."""
    night = in_words(night_id)
    samples = demo.sample_pictures() if services().demo else []
    return render_template(
        "console/page.html", night_id=night_id, night=night, token_value=night["token_value"], samples=samples
    )


@blueprint.get("/ui/nights/<night_id>/console")
@allow(Role.DEALER)
def stream(night_id: str) -> Response:
    return event_stream(Feed("night", night_id, partial(in_words, night_id)), admissions_feed(night_id))


@blueprint.get("/ui/nights/<night_id>/pictures/<picture_id>")
@allow(Role.DEALER)
def picture(night_id: str, picture_id: str) -> Response:
    return _jpeg(services().table.pictures.get(night_id, picture_id).jpeg)


@blueprint.get("/ui/nights/<night_id>/pictures/<picture_id>/<int:index>")
@allow(Role.DEALER)
def close_up(night_id: str, picture_id: str, index: int) -> Response:
    return _jpeg(services().table.pictures.get(night_id, picture_id).close_up(index))


@blueprint.get("/ui/samples/<name>")
@allow(Role.DEALER)
def sample(name: str) -> Response:
    return _jpeg(demo.thumbnail(name))


@blueprint.post("/ui/nights/<night_id>/samples/<name>")
@allow(Role.DEALER)
def read_sample(night_id: str, name: str) -> dict[str, str]:
    if not services().demo:
        raise Refusal("unknown-photo")
    return {"draft": demo.propose_sample(services().table, night_id, name)}


def _jpeg(data: bytes) -> Response:
    return Response(data, mimetype="image/jpeg")


def in_words(night_id: str) -> dict[str, Any]:
    """The table's snapshot, with its reasons and problems in the page's language."""
    night = services().table.snapshot(night_id)
    for shown in filter(None, [*night["waiting"], night["round"], night["last"]]):
        shown["words"] = shown["outcome"] and outcome_words(shown["outcome"], night["token_value"])
        if problem := shown.get("problem"):
            shown["problem"] = {
                "code": problem["code"],
                "text": refusal_text(Refusal(problem["code"], **problem["values"])),
            }
    return night
