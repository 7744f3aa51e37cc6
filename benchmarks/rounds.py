"""Generated rounds with every upset, through the live pipeline: python -m benchmarks.rounds."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from tests.support.filming.play import PlayedRound
from tests.support.filming.teaching import taught, watched
from tests.support.filming.upsets import UPSETS, upset_play
from vision.live.events import Settled
from vision.readings import SeenDie

COLUMNS = ("rounds", "proposed", "right", "alone", "extra", "twice", "wrongly")


def reasons(made: Settled) -> list[str]:
    """Why it would wait for a person. With none, it books itself."""
    unsure = [f"{die.face}?" for die in made.reading.items if isinstance(die, SeenDie) and not die.sure]
    unsure += [f"{seen.kind}?" for seen in (made.mat.counters if made.mat else ()) if not seen.is_certain]
    return [*map(str, (*made.doubts, *made.reading.hints, *(made.mat.doubts if made.mat else ["no-mat"]))), *unsure]


def is_right(made: Settled, played: PlayedRound) -> tuple[bool, bool]:
    """Its dice, and its bets."""
    laid = Counter((stake.kind, stake.face) for stake in played.stakes)
    read = Counter(
        (seen.kind, seen.face) for seen in (made.mat.counters if made.mat else ()) for _ in range(seen.count)
    )
    return sorted(str(getattr(die, "face", "")) for die in made.reading.items) == sorted(played.faces), read == laid


def play_table(seed: int, each: int, brisk: bool) -> Iterator[tuple[str, Counter[str], float | None]]:
    """For each round its upset, its counts, and the seconds from rest to its first sure reading."""
    play, upsets = upset_play(seed, each)
    with tempfile.TemporaryDirectory() as folder:
        settled = watched(play.film, taught(play.stage.staging, Path(folder)), brisk=brisk)
    ends = [played.lifted for played in play.rounds[1:]] + [play.now]
    for upset, played, end in zip(upsets, play.rounds, ends, strict=True):
        during = [one for one in settled if (played.lifted if played is not play.rounds[0] else 0) <= one.at < end]
        made = list({one.number: one for one in during}.values())
        twice = sum(not reasons(one) for one in made[1:])
        counts = Counter(rounds=1, proposed=bool(made), extra=len(made[1:]), twice=twice)
        if made:
            dice, bets = is_right(made[0], played)
            alone = not reasons(made[0])
            counts.update(right=dice, alone=alone and dice and bets, wrongly=alone and not (dice and bets))
        if not counts["right"] or counts["extra"] or counts["wrongly"] or (upset == "none" and not counts["alone"]):
            told = [(one.at, *is_right(one, played), *reasons(one)) for one in made]
            click.echo(f"table {seed}, {upset}, lifted at {played.lifted:.1f}: {told}", err=True)
        sure = (one.at - played.clear for one in during if all(die.sure for die in one.reading.items))
        yield upset, counts, None if upset.endswith(("betting", "reveal")) else next(sure, None)


@click.command()
@click.option("--tables", default=50, show_default=True)
@click.option("--each", default=10, show_default=True, type=click.IntRange(1, len(UPSETS)), help="Rounds at a table.")
@click.option("--seed", default=1000, show_default=True, help="Of the first table.")
@click.option("--brisk", is_flag=True, help="Twenty frames a second while the bowl moves, as a live camera sends.")
def main(tables: int, each: int, seed: int, brisk: bool) -> None:
    """Each table has its own cover, floor, people and lens, and a taught kit.

    Counts the rounds that were proposed; with the right dice; and right and sure in all, so that they book themselves.
    Then second proposals; those of them that would book themselves; and first ones that would, and are wrong.
    """
    totals, delays = defaultdict[str, Counter[str]](Counter), []
    for table in range(seed, seed + tables):
        for upset, counts, delay in play_table(table, each, brisk):
            totals[upset].update(counts)
            delays += [] if delay is None else [delay]
    click.echo(f"{'upset':20}" + "".join(f"{column:>9}" for column in COLUMNS))
    for name, counts in (*sorted(totals.items()), ("all", sum(totals.values(), Counter[str]()))):
        click.echo(f"{name:20}" + "".join(f"{counts[column]:9}" for column in COLUMNS))
    click.echo(f"Rest to a sure reading, in the film's time: {np.percentile(delays, 95):.2f} s at the 95th percentile")


if __name__ == "__main__":
    main()
