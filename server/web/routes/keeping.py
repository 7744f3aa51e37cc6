"""Keeping the data: check, backup, restore, photos, and deleting a night."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from flask import Blueprint, Response, render_template, send_file, url_for

from ledger.failures import storage_refusals
from server.access import Role
from server.store import archive
from server.store.backup import backup_name, write_backup
from server.store.checking import check
from server.store.data import Data
from server.store.restoring import checked_backup, restore
from server.web.bodies import Body, read_json, read_query, save_upload
from server.web.context import services
from server.web.roles import allow
from server.web.words.keeping import check_lines, restore_lines

blueprint = Blueprint("keeping", __name__)


class Restoring(Body):
    replace: bool = False


class PhotoChoice(Body):
    enabled: bool


class WhichPhotos(Body):
    round: str | None = None


def _data() -> Data:
    return Data(services().ledger, services().photos, services().kits)


@blueprint.get("/keeping")
@allow(Role.DEALER)
def page() -> str:
    """Backup, restore, check and photos."""
    data = _data()
    return render_template("history/keeping.html", folder=data.folder, photos_on=data.photos.enabled)


@blueprint.post("/ui/keeping/check", endpoint="check")
@allow(Role.DEALER)
def run_check() -> dict[str, object]:
    """Replays every entry, and looks for every photo."""
    report = check(_data())
    return {"good": not report.problems, "lines": check_lines(report)}


@blueprint.get("/ui/keeping/backup")
@allow(Role.DEALER)
def backup() -> Response:
    """Downloads one file with the ledger, photos and kits."""
    data = _data()
    with ExitStack() as unless_sent, storage_refusals(data.folder):
        file = unless_sent.enter_context(tempfile.TemporaryFile())
        write_backup(data, file)
        size = file.tell()
        file.seek(0)
        unless_sent.pop_all()
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=backup_name(data))
    response.content_length = size
    return response


@blueprint.post("/ui/keeping/restore", endpoint="restore")
@allow(Role.DEALER)
def run_restore() -> dict[str, object]:
    """Checks the backup in the body, and adds what is missing. With `?replace=1`, also replaces what differs."""
    data, replace = _data(), read_query(Restoring).replace
    with storage_refusals(data.folder), tempfile.TemporaryDirectory(dir=data.folder, prefix=".upload-") as scratch:
        upload = Path(scratch, "backup")
        save_upload(upload, archive.MOST_BYTES)
        with checked_backup(upload, data.folder) as unpacked:
            restored = restore(data, unpacked, replace)
    return {"good": not restored.left_alone, "lines": restore_lines(restored, data)}


@blueprint.post("/ui/keeping/photos")
@allow(Role.DEALER)
def keep_photos() -> dict[str, object]:
    """Turns the keeping of photos on or off."""
    services().photos.enable(read_json(PhotoChoice).enabled)
    return {}


@blueprint.post("/ui/keeping/photos/delete")
@allow(Role.DEALER)
def delete_all_photos() -> dict[str, object]:
    """Deletes the photos of every night."""
    _data().delete_all_photos()
    return {}


@blueprint.post("/ui/history/<night_id>/photos/delete")
@allow(Role.DEALER)
def delete_photos(night_id: str) -> dict[str, object]:
    """Deletes the photos of a night, or of one of its rounds."""
    _data().delete_photos(night_id, read_json(WhichPhotos).round)
    return {}


@blueprint.post("/ui/history/<night_id>/delete")
@allow(Role.DEALER)
def delete_night(night_id: str) -> dict[str, object]:
    """Deletes a night for good, with its photos."""
    _data().delete_night(night_id)
    return {"next": url_for("history.nights")}
