"""Making a backup: ledger, photos and kits in one file, while play goes on. Keys are never in it."""

import tempfile
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from ledger import Ledger
from ledger.failures import storage_refusals
from ledger.rows import NightRows, night_ids
from scoring.refusal import Refusal
from server.store import archive
from server.store.checking import Progress, check_ledger
from server.store.data import Data
from server.store.folder import LEDGER, PHOTOS


def backup_name(data: Data) -> str:
    return f"tetmat-{data.ledger.clock():%Y-%m-%d-%H%M%S}{archive.SUFFIX}"


def write_backup(data: Data, file: IO[bytes], progress: Progress = iter) -> None:
    """Refuses to write a backup that could not be restored."""
    with storage_refusals(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as scratch:
        ledger_copy, kits_copy = Path(scratch, LEDGER), Path(scratch, "kits")
        data.ledger.database.copy_to(ledger_copy)
        photos = _checked_photos(ledger_copy, progress)
        data.kits.check()
        has_kits = data.kits.copy_to(kits_copy)
        with storage_refusals(data.folder), zipfile.ZipFile(file, "w", strict_timestamps=False) as packed:
            packed.write(ledger_copy, LEDGER, zipfile.ZIP_DEFLATED)
            if has_kits:
                packed.write(kits_copy, archive.KITS_MEMBER, zipfile.ZIP_DEFLATED)
            for night_id, name in photos:
                with suppress(FileNotFoundError):  # deleted meanwhile, or missing already, as `check` reports
                    packed.write(data.photos.path(night_id, name), f"{PHOTOS}/{night_id}/{name}")
            packed.writestr(archive.MANIFEST, archive.manifest(len(packed.namelist())))


def _checked_photos(ledger_copy: Path, progress: Progress) -> list[tuple[str, str]]:
    with closing(Ledger(ledger_copy)) as ledger:
        if check_ledger(ledger, progress=progress).problems:
            raise Refusal("backup-of-damage")
        with ledger.database.snapshot() as connection:
            nights = [NightRows(connection, night_id) for night_id in night_ids(connection)]
            return [(rows.night_id, name) for rows in nights for name in rows.photos()]
