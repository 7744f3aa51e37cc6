"""Score the readers on any labelled folder, through the command line: python -m benchmarks.score FOLDER."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from benchmarks.labelled import Labelled, as_lesson, groups_in
from benchmarks.scorecard import Marked, miss_lines, table

TETMAT = (sys.executable, "-m", "tetmat")
_FILES_PER_RUN = 100  # Windows allows a command line 32,000 characters


def read_group(pictures: Sequence[Labelled], *, untaught: bool) -> list[Marked]:
    """Read a group's pictures, after teaching a fresh kit with those marked "teach"."""
    lessons = [as_lesson(picture) for picture in pictures if picture.teach]
    tests = [picture for picture in pictures if not picture.teach]
    marked = []
    with tempfile.TemporaryDirectory() as data:
        options = ["--data", data]
        if lessons and not untaught and _run("teach", "dice", *options, "--kit", "scored", "--", *lessons):
            options += ["--kit", "scored"]
        for batch in _batches(tests):
            lines = _run("read", batch[0].kind, "--json", *options, "--", *(str(picture.path) for picture in batch))
            if len(lines) != len(batch):
                raise click.ClickException(f"tetmat read gave {len(lines)} lines for {len(batch)} pictures")
            marked += [Marked(picture, json.loads(line)) for picture, line in zip(batch, lines, strict=True)]
    return marked


def _batches(pictures: Sequence[Labelled]) -> Iterator[list[Labelled]]:
    """Each is of one kind, and fits a command line."""
    for kind in ("cards", "dice"):
        alike = [picture for picture in pictures if picture.kind == kind]
        yield from (alike[start : start + _FILES_PER_RUN] for start in range(0, len(alike), _FILES_PER_RUN))


def _run(*arguments: str) -> list[str]:
    """The lines that tetmat prints. Its complaints, such as a lesson that failed, are passed on."""
    done = subprocess.run([*TETMAT, *arguments], capture_output=True, text=True, check=False)
    click.echo(done.stderr, err=True, nl=False)
    return done.stdout.splitlines()


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--untaught", is_flag=True, help="Skip the teaching pictures, and read dice with the built-in kit.")
@click.option("--misses", is_flag=True, help="List what went wrong in each picture that is not exact.")
def main(folder: Path, *, untaught: bool, misses: bool) -> None:
    """Score the readers on FOLDER, which holds pictures and a labels.jsonl.

    \b
    found       labelled cards or dice that were read
    right       readings that are in the label
    exact       photos with nothing missed and nothing added
    sure        labelled cards or dice that were read and marked sure
    sure_wrong  of the readings marked sure, those that are wrong
    hands       labelled hands that were grouped exactly
    ms          the median time of a reading
    """
    groups = {name: read_group(pictures, untaught=untaught) for name, pictures in groups_in(folder).items()}
    click.echo("\n".join([table(groups), *(miss_lines(groups) if misses else ())]))


if __name__ == "__main__":
    main()
