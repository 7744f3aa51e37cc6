"""What a data folder keeps, as one value."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from calibration.kits import KitShelf
from ledger import Ledger
from ledger.failures import storage_refusals
from scoring.actions import ErasePhotos
from scoring.refusal import Refusal
from server.store.folder import KITS, LEDGER, PHOTOS
from server.store.photos import Photos


@dataclass(frozen=True, slots=True)
class Data:
    ledger: Ledger
    photos: Photos
    kits: KitShelf

    @property
    def folder(self) -> Path:
        return self.ledger.database.path.parent

    def delete_photos(self, night_id: str, round_id: str | None = None) -> None:
        """One round's, or the whole night's. The entry comes first, so that no photo is ever merely missing."""
        sightings = None if round_id is None else self.ledger.round(night_id, round_id).sightings
        self.ledger.append(night_id, None, ErasePhotos(round_id))
        if sightings is None:
            self.photos.delete_night(night_id)
        for sighting in sightings or ():
            if sighting.photo:
                self.photos.delete(night_id, sighting.photo)

    def delete_all_photos(self) -> None:
        for summary in self.ledger.nights():
            with self.ledger.reading(summary.night.id) as rows:
                has_photos = bool(rows.photos())
            if has_photos:
                self.delete_photos(summary.night.id)

    def delete_night(self, night_id: str) -> None:
        self.ledger.delete_night(night_id)
        self.photos.delete_night(night_id)


@contextmanager
def open_data(folder: Path, *, create: bool = False) -> Iterator[Data]:
    """Open a folder from outside its server, which may be running."""
    if not create:
        _verify_used(folder)
    with closing(Ledger(folder / LEDGER)) as ledger:
        yield Data(ledger, Photos(folder / PHOTOS), KitShelf(folder / KITS))


def verify_not_lost(folder: Path) -> None:
    """SQLite takes a missing or empty file for a new ledger, which would pass any check."""
    path = folder / LEDGER
    with storage_refusals(folder):
        lost = not path.stat().st_size if path.exists() else any((folder / PHOTOS).glob("*/*"))
    if lost:
        raise Refusal("ledger-damaged", path=str(path), detail="empty or missing")


def _verify_used(folder: Path) -> None:
    verify_not_lost(folder)
    if not (folder / LEDGER).exists() and not (folder / KITS).exists():
        raise Refusal("no-data", path=str(folder))
