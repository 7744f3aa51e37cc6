"""A phone asks to play as someone, and the dealer says yes or no."""

from flask import Blueprint

from scoring.refusal import Refusal
from server.access import Role
from server.web.admissions import player_names
from server.web.bodies import Body, read_json
from server.web.context import services
from server.web.roles import allow, current_device

blueprint = Blueprint("claims", __name__)
STATUSES = {"claim-gone": 409, "too-many-claims": 429}


class Seat(Body):
    night: str
    player: str


@blueprint.post("/ui/claims")
@allow(Role.PLAYER, Role.GUEST)
def ask() -> dict[str, str]:
    """Asks the dealer to let this phone look after a player."""
    seat, device = read_json(Seat), current_device()
    if seat.player not in player_names(seat.night):
        raise Refusal("not-playing-tonight")
    services().access.devices.ask(device.id, seat.night, seat.player)
    return {"tag": device.tag}


@blueprint.delete("/ui/claims")
@allow(Role.PLAYER, Role.GUEST)
def give_up() -> dict[str, str]:
    """Stops looking after a player, or asking to."""
    seat = read_json(Seat)
    services().access.devices.release(current_device().id, seat.night, seat.player)
    return {}


@blueprint.post("/ui/devices/<device_id>/claims")
@allow(Role.DEALER)
def admit(device_id: str) -> dict[str, str]:
    """Lets a phone look after the player that it asked for."""
    seat = read_json(Seat)
    services().access.devices.admit(device_id, seat.night, seat.player)
    return {}


@blueprint.delete("/ui/devices/<device_id>/claims")
@allow(Role.DEALER)
def turn_down(device_id: str) -> dict[str, str]:
    """Refuses a phone's request, or takes a player away from it."""
    seat = read_json(Seat)
    services().access.devices.release(device_id, seat.night, seat.player)
    return {}
