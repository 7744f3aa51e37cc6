"""The page that settles arguments."""

from flask import Blueprint, render_template

from scoring.refusal import Refusal
from server.access import Role
from server.web.context import services
from server.web.roles import allow, current_device

blueprint = Blueprint("tonights_rules", __name__)


@blueprint.get("/nights/<night_id>/rules")
@allow(Role.DEALER, Role.PLAYER)
def page(night_id: str) -> str:
    """The rules that the next round will be played under."""
    device = current_device()
    on_phone = device.role is Role.PLAYER
    if on_phone and not device.players(night_id):
        raise Refusal("not-allowed")
    night = services().ledger.night(night_id)
    return render_template("rules/tonight.html", night=night, rules=night.settings, night_id=night.id, bare=on_phone)
