"""The players' comings and goings, and the other entries that the dealer makes outside a draft."""

from typing import Any

from flask import Blueprint, render_template

from ledger.codec import action_from_json
from server.access import Role
from server.web.bodies import Body, read_json
from server.web.context import services
from server.web.roles import allow

blueprint = Blueprint("people", __name__)


class NewEntry(Body):
    id: str
    action: dict[str, Any]


@blueprint.get("/nights/<night_id>/people")
@allow(Role.DEALER)
def page(night_id: str) -> str:
    """Join, sit out, rename, change seats, borrow, repay and give."""
    night = services().table.snapshot(night_id)
    return render_template("nights/people.html", night_id=night_id, night=night, token_value=night["token_value"])


@blueprint.post("/ui/nights/<night_id>/entries")
@allow(Role.DEALER)
def add_entry(night_id: str) -> dict[str, str]:
    body = read_json(NewEntry)
    return {"id": services().table.act(night_id, body.id, action_from_json(body.action)).id}
