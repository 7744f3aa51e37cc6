"""Taking a night away: CSV, JSON, and something for the family chat."""

import io
from dataclasses import asdict

from flask import Blueprint, Response, send_file

from ledger.export import file_name, write_csv, write_json
from ledger.settlements import Settlements
from scoring.refusal import Refusal
from server.access import Role
from server.web.bodies import Body, read_query
from server.web.context import services
from server.web.review.sharing import share_night, share_statement
from server.web.roles import allow, current_device
from server.web.words.reasons import reason_text

blueprint = Blueprint("exports", __name__)


class Whose(Body):
    player: str | None = None


@blueprint.get("/api/nights/<night_id>/export.csv")
@allow(Role.DEALER)
def csv(night_id: str) -> Response:
    """A row for each player in each round, in UTF-8 with a byte order mark."""
    file = io.BytesIO()
    with services().ledger.reading(night_id) as rows:
        write_csv(rows, file, reason_text)
        return _download(file, file_name(rows, "csv"), "text/csv")


@blueprint.get("/api/nights/<night_id>/export.json")
@allow(Role.DEALER)
def json(night_id: str) -> Response:
    """The night with every entry, outcome and camera reading."""
    file = io.BytesIO()
    with services().ledger.reading(night_id) as rows:
        write_json(rows, file)
        return _download(file, file_name(rows, "json"), "application/json")


def _download(file: io.BytesIO, name: str, mimetype: str) -> Response:
    file.seek(0)
    return send_file(file, mimetype, as_attachment=True, download_name=name)


@blueprint.get("/ui/history/<night_id>/share")
@allow(Role.DEALER, Role.PLAYER)
def share(night_id: str) -> dict[str, object]:
    """The night's results, or one player's statement, as lines to draw and text to copy."""
    player, device = read_query(Whose).player, current_device()
    own = device.players(night_id)
    if device.role is Role.PLAYER and not (player in own if player else own):
        raise Refusal("not-allowed")
    settling = Settlements(services().ledger).with_night(night_id)
    with services().ledger.reading(night_id) as rows:
        shared = share_statement(rows, player, settling) if player else share_night(rows, settling)
        return asdict(shared) | {"text": shared.text, "file_name": file_name(rows, "png")}
