"""Whose each bet and card is, on generated films through the live pipeline: python -m benchmarks.owners."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import quantiles
from typing import Any

import click

from scoring.cards import FULL_DECK
from scoring.refusal import Refusal
from tests.support.filming.lessons import play_a_round, seat_lesson, seat_name
from tests.support.filming.play import Play, PlayedRound
from tests.support.filming.staging import Staging
from tests.support.filming.teaching import taught, watched
from vision.cards import read_cards
from vision.live.deals import as_it_ended
from vision.live.events import Settled
from vision.live.pipeline import Setup
from vision.live.visits import reaching_arm
from vision.marks import name_of
from vision.seats import Seats

WAYS = ("own", "same", "piles", "cash", "cards")
COLUMNS = ("once", "pieces", "whole", "alone", "silent")
GROWING = 2, 3, 4, 5  # the sizes of a hand in xì dách
Owned = Counter[tuple[str | None, str]]


def staged(way: str, seed: int) -> Staging:
    """Five to twelve seats at a mat, and two to ten at cards."""
    staging = Staging.any(seed)
    kinds = {"own": staging.kinds, "same": staging.kinds[:1], "piles": ("red-chip", "blue-chip", "green-chip")}
    seats = {"own": staging.seats, "cards": 2 + seed % 9}.get(way, 5 + seed % 8)
    return replace(staging, seats=seats, kinds=kinds.get(way, ()), cards=way == "cards")


def seats_of(staging: Staging) -> Seats:
    seats = Seats()
    for seat in range(not staging.cards, staging.seats):
        with suppress(Refusal):  # a head may hide the arm
            seats = seats.taught(seat_name(seat), reaching_arm(seat_lesson(staging, seat)))
    return seats


def deal_growing_hands(play: Play) -> None:
    """Each shows two or three cards, and some add one later."""
    rng, seats = play.rng, play.rng.permutation(play.stage.staging.seats).tolist()
    cards = iter(rng.permutation(list(map(str, FULL_DECK))))
    play.deal(sorted(seats), 2)
    for seat in seats:
        play.show({seat: " ".join(next(cards) for _ in range(rng.integers(2, 4)))}).wait(rng.uniform(0.1, 0.6))
    for seat in seats[::3]:
        play.show({seat: next(cards)})
    play.wait(1.5).gather()


def truth_of(played: PlayedRound) -> Owned:
    cards = [(seat_name(seat), card) for seat, hand in played.hands.items() for card in hand]
    stakes = [(seat_name(each.seat), f"{each.kind}@{each.face}") for each in played.stakes for _ in range(each.count)]
    return Counter(cards + stakes)


def read_of(made: Settled, sizes: tuple[int, ...]) -> tuple[Owned, bool]:
    """What it holds, and whether it needs nobody."""
    items: list[Any] = [seen for seen in made.mat.counters if seen.face] if made.mat else [*made.reading.items]
    owned = Counter[tuple[str | None, str]]()
    for seen in items:
        name = f"{seen.kind}@{seen.face}" if made.mat else name_of(seen)
        owned[seen.whose and seen.whose.player, name] += getattr(seen, "count", 1)
    is_sure = all(seen.as_json()["sure"] for seen in (*items, *made.reading.items))
    hints = as_it_ended(made.reading, sizes).hints
    return owned, is_sure and not (made.doubts or hints or (made.mat and made.mat.doubts))


def unowned(owned: Owned) -> Owned:
    return Counter((None, name) for _, name in owned.elements())


def play_table(way: str, seed: int, each: int, delays: list[float]) -> Iterator[Counter[str]]:
    staging = staged(way, seed)
    play, grows = Play(staging, seed=seed), way == "cards" and seed % 3 == 0
    for _ in range(each):
        if grows:
            deal_growing_hands(play)
        else:
            play_a_round(play, own_kinds=way == "own", piles=way == "piles", notes=way == "cash")
    with tempfile.TemporaryDirectory() as folder:
        sizes = GROWING if grows else (3,)
        cards = Setup("cards", partial(read_cards, hand_sizes=sizes), sizes)
        setup = cards if staging.cards else taught(staging, Path(folder))
    settled = watched(play.film, replace(setup, seats=None if way == "own" else seats_of(staging)))
    for played, end in zip(play.rounds, [*(later.lifted for later in play.rounds[1:]), play.now], strict=True):
        made = list({one.number: one for one in settled if played.lifted <= one.at < end}.values())
        truth = unowned(truth_of(played)) if way == "own" else truth_of(played)
        read, is_sure = read_of(made[0], sizes) if made else (Counter(), False)
        once = len(made) == 1
        delays += [one.at - played.clear for one in made[:1]]
        if read != truth or not once:
            wrong = f"missed {[*(truth - read).elements()]}, added {[*(read - truth).elements()]}"
            click.echo(f"{way} {seed} at {played.lifted:.1f}, {len(made)} proposed, sure {is_sure}: {wrong}", err=True)
        whole, pieces = once and read == truth, once and unowned(read) == unowned(truth)
        counts = Counter(rounds=1, once=once, pieces=pieces, whole=whole, alone=whole and is_sure)
        yield counts + Counter(silent=is_sure and read != truth, owned=(read & truth).total(), laid=truth.total())


@click.command()
@click.argument("ways", nargs=-1, type=click.Choice(WAYS))
@click.option("--tables", default=40, show_default=True)
@click.option("--each", default=5, show_default=True, help="Rounds at a table.")
@click.option("--seed", default=2000, show_default=True, help="Of the first table.")
def main(ways: tuple[str, ...], tables: int, each: int, seed: int) -> None:
    """Tables with a kind of counter each, the same counters, piles, cash and cards. Nobody corrects anything.

    Shares of the rounds: proposed once; with the right bets or cards; with every owner too; sure as well; sure and
    wrong. Then the share of bets or cards that were read with their owner, and the seconds from all
    lying open to the last word on them, at the 95th percentile.
    """
    click.echo(f"{'':8}{'rounds':>8}" + "".join(f"{column:>8}" for column in (*COLUMNS, "owned", "late")))
    for way in ways or WAYS:
        delays: list[float] = []
        rounds = (counts for table in range(seed, seed + tables) for counts in play_table(way, table, each, delays))
        total = sum(rounds, Counter[str]())
        shares = (
            *(total[column] / total["rounds"] for column in COLUMNS),
            total["owned"] / total["laid"],
            quantiles(delays, n=20, method="inclusive")[-1],
        )
        click.echo(f"{way:8}{total['rounds']:8}" + "".join(f"{share:8.2f}" for share in shares))


if __name__ == "__main__":
    main()
