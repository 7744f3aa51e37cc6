"""Restoring a backup. It is checked first, adds what is missing, and replaces only when asked."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from calibration.kits import KitShelf
from ledger.audit import verify_file
from ledger.failures import storage_refusals
from ledger.merging import Merge, merge
from scoring.refusal import Refusal
from server.store import archive
from server.store.checking import Progress, check_ledger
from server.store.data import Data, open_data
from server.store.folder import KITS, LEDGER, SAFETY_COPIES


@dataclass(frozen=True, slots=True)
class Restored:
    nights: Merge
    photos: int
    kits: int
    kits_kept: int  # they differ, and were left as they are here
    safety_copy: Path | None  # the folder that holds what was here before

    @property
    def left_alone(self) -> bool:
        return bool(self.nights.kept or self.kits_kept)


@contextmanager
def checked_backup(backup: Path, beside: Path, progress: Progress = iter) -> Iterator[Data]:
    """The backup's contents, unpacked into a passing folder inside `beside`, once every entry has been replayed."""
    with ExitStack() as stack:
        with storage_refusals(beside):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=beside, prefix=".restoring-")))
        archive.unpack(backup, folder)
        try:
            verify_file(folder / LEDGER)
            unpacked = stack.enter_context(open_data(folder))
            for problem in check_ledger(unpacked.ledger, progress=progress).problems:
                raise problem
            unpacked.kits.check()
        except Refusal as problem:
            if problem.code in ("disk-full", "write-failed"):
                raise
            raise Refusal("backup-newer" if "newer" in problem.code else "backup-damaged") from problem
        yield unpacked


def restore(data: Data, backup: Data, replace: bool = False, aside: Path | None = None) -> Restored:
    """`aside` is where damaged files have just been moved to, and the rest of what was here joins them."""
    safety_copy = _keep_safe(data, aside or _safety_folder(data.folder)) if replace else None
    nights = merge(data.ledger, backup.ledger, replace)
    photos = 0
    for night_id in nights.added + nights.replaced + nights.same + nights.kept:
        photos += _restore_photos(data, backup, night_id)
    kits, kits_kept = data.kits.take_from(backup.folder / KITS, replace)
    return Restored(nights, photos, kits, kits_kept, safety_copy)


def _restore_photos(data: Data, backup: Data, night_id: str) -> int:
    """Those that the night here should have, and lacks. One deleted on purpose stays deleted."""
    with backup.ledger.reading(night_id) as rows:
        offered = [name for name in rows.photos() if backup.photos.intact(night_id, name)]
    with data.ledger.reading(night_id) as rows:
        wanted = rows.photos()
    lacking = [name for name in offered if name in wanted and not data.photos.intact(night_id, name)]
    with storage_refusals(data.photos.folder):
        for name in lacking:
            data.photos.put(night_id, backup.photos.path(night_id, name).read_bytes())
    return len(lacking)


def _keep_safe(data: Data, folder: Path) -> Path:
    """Photos are never overwritten, so they need no copy."""
    if not (folder / LEDGER).exists():
        data.ledger.database.copy_to(folder / LEDGER)
    if not (folder / KITS).exists():
        with storage_refusals(folder):
            (folder / KITS).mkdir()
            data.kits.copy_to(folder / archive.KITS_MEMBER)
    return folder


def set_damage_aside(folder: Path, replace: bool) -> Path | None:
    """Refuse a folder with a damaged ledger or kits; with `replace`, move them away. No server may be running."""
    damaged: list[Path] = []
    for name, verify in ((LEDGER, partial(verify_file, folder / LEDGER)), (KITS, KitShelf(folder / KITS).check)):
        try:
            if (folder / name).exists():
                verify()
        except Refusal as refusal:
            if "damaged" not in refusal.code or not replace:
                raise
            damaged += sorted(folder.glob(f"{name}*"), reverse=True)  # a log goes first, never to meet a new file
    if not damaged:
        return None
    aside = _safety_folder(folder)
    with storage_refusals(folder):
        for path in damaged:
            path.rename(aside / path.name)
    return aside


def _safety_folder(data_folder: Path) -> Path:
    with storage_refusals(data_folder):
        (data_folder / SAFETY_COPIES).mkdir(exist_ok=True)
        prefix = f"before-restore-{datetime.now():%Y-%m-%d-%H%M}-"
        return Path(tempfile.mkdtemp(dir=data_folder / SAFETY_COPIES, prefix=prefix))
