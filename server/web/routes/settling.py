"""Settling up: choosing nights, and ticking off who has paid whom."""

from flask import Blueprint, render_template, url_for

from ledger.settlements import Settlements
from scoring.outcome import SUPPLY
from scoring.settling import Parties, dues, uncovered
from server.access import Role
from server.web.bodies import Body, read_json
from server.web.context import services
from server.web.roles import allow

blueprint = Blueprint("settling", __name__)


class Terms(Body):
    token_value: int | None = None
    supply: str = SUPPLY


class NewSettlement(Body):
    id: str
    nights: tuple[str, ...]
    token_value: int | None = None


class Payment(Body):
    number: int
    paid: bool


def _settlements() -> Settlements:
    return Settlements(services().ledger)


@blueprint.get("/settle")
@allow(Role.DEALER)
def choose() -> str:
    """The nights that wait to be settled, and the settlements so far."""
    nights = services().ledger.nights()
    settlements = _settlements().all()
    taken = {night_id for settlement in settlements for night_id in settlement.nights}
    by_id = {summary.night.id: summary.night for summary in nights}
    return render_template(
        "history/settle.html",
        free=[summary for summary in nights if summary.night.id not in taken],
        settlements=settlements,
        stale={each.id for each in settlements if uncovered(each, Parties([by_id[night] for night in each.nights]))},
        nights=by_id,
    )


@blueprint.get("/settle/<path:settlement_id>")
@allow(Role.DEALER)
def show(settlement_id: str) -> str:
    """Who pays whom."""
    settlement, parties = _settlements().get(settlement_id)
    return render_template(
        "history/settlement.html",
        settlement=settlement,
        parties=parties,
        dues=sorted(dues(settlement, parties).items(), key=lambda due: -due[1]),
        stale=bool(uncovered(settlement, parties)),
    )


@blueprint.post("/ui/settlements")
@allow(Role.DEALER)
def create() -> dict[str, object]:
    """Draws up the transfers for some nights."""
    wanted = read_json(NewSettlement)
    settlement = _settlements().create(wanted.id, wanted.nights, wanted.token_value)
    return {"next": url_for(".show", settlement_id=settlement.id)}


@blueprint.post("/ui/settlements/<path:settlement_id>/terms")
@allow(Role.DEALER)
def redraw(settlement_id: str) -> dict[str, object]:
    """Plans the unpaid transfers again, with this value for a token and this owner of the supply."""
    terms = read_json(Terms)
    _settlements().redraw(settlement_id, terms.token_value, terms.supply)
    return {}


@blueprint.post("/ui/settlements/<path:settlement_id>/payments")
@allow(Role.DEALER)
def mark(settlement_id: str) -> dict[str, object]:
    """Marks one transfer as paid or unpaid, and leaves the others as they were."""
    payment = read_json(Payment)
    _settlements().mark(settlement_id, payment.number, payment.paid)
    return {}


@blueprint.post("/ui/settlements/<path:settlement_id>/cancel")
@allow(Role.DEALER)
def cancel(settlement_id: str) -> dict[str, object]:
    """Cancels a settlement, so that its nights can be settled another way."""
    _settlements().cancel(settlement_id)
    return {"next": url_for(".choose")}
