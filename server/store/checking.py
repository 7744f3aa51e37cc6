"""Checking everything in a data folder."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from ledger import Ledger
from ledger.audit import night_problem, settlement_problems, verify_file
from ledger.rows import NightRows, night_ids
from scoring.refusal import Refusal
from server.store.data import Data
from server.store.photos import Photos

Progress: TypeAlias = Callable[[list[str]], Iterable[str]]  # wraps the night ids, as tqdm does


@dataclass(slots=True)
class Report:
    nights: int = 0
    entries: int = 0
    photos: int = 0
    problems: list[Refusal] = field(default_factory=list)


def check(data: Data, progress: Progress = iter) -> Report:
    report = check_ledger(data.ledger, data.photos, progress)
    try:
        data.kits.check()
    except Refusal as problem:
        report.problems.append(problem)
    return report


def check_ledger(ledger: Ledger, photos: Photos | None = None, progress: Progress = iter) -> Report:
    report = Report()
    try:
        verify_file(ledger.database.path)
        with ledger.database.snapshot() as connection:
            for night_id in progress(night_ids(connection)):
                rows = NightRows(connection, night_id)
                report.nights += 1
                if problem := night_problem(rows):
                    report.problems.append(problem)
                    continue
                report.entries += rows.last_seq
                if photos:
                    kept = rows.photos()
                    report.photos += len(kept)
                    report.problems += _photo_problems(rows, kept, photos)
            report.problems += settlement_problems(connection)
    except Refusal as problem:
        report.problems.append(problem)
    return report


def _photo_problems(rows: NightRows, kept: dict[str, int], photos: Photos) -> Iterator[Refusal]:
    night = rows.state().name
    for name, number in kept.items():
        if not photos.has(rows.night_id, name):
            yield Refusal("photo-missing", night=night, number=number)
        elif not photos.intact(rows.night_id, name):
            yield Refusal("photo-damaged", night=night, number=number)
