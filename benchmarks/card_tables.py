"""Read generated 1920x1080 tables of six hands, drawn from decks and surfaces that were kept out of training.

Needs the packed art: see docs/training.md. A table is wholly right when every card is on its own seat.
"""

import click
import numpy as np

from calibration.seats import Point, by_place
from scoring.cards import Card
from training.art.library import Library
from training.stills import DealStills, shuffled_hands
from vision.cards import read_cards
from vision.readings import Reading, SeenCard

SEATS = 6


def seated(reading: Reading[SeenCard], places: dict[str, Point]) -> dict[str | None, set[Card]]:
    hands: dict[int, list[SeenCard]] = {}
    for seen in reading.items:
        hands.setdefault(seen.hand, []).append(seen)
    middles = {hand: np.mean([seen.box.centre for seen in cards], axis=0) for hand, cards in hands.items()}
    seats = by_place({hand: (x / reading.size[0], y / reading.size[0]) for hand, (x, y) in middles.items()}, places)
    return {seats.get(hand): {seen.card for seen in cards} for hand, cards in hands.items()}


@click.command(help=__doc__)
@click.option("--tables", default=200, show_default=True)
@click.option("--misses", is_flag=True, help="List the tables that are not wholly right.")
def main(tables: int, misses: bool) -> None:
    library, right, named, tried, seed = Library.load(held_out=True), 0, 0, 0, 0
    while tried < tables:
        seed += 1
        stills, hands = DealStills(seed, library, SEATS, harshness=0.6), shuffled_hands(seed, SEATS)
        deal = stills.deal(hands)
        if len(deal.readable) < 3 * SEATS:  # a card lies covered, and nobody could read it
            continue
        reading = read_cards(deal.picture)
        width = reading.size[0]
        places = {str(seat): (x / width, y / width) for seat, (x, y) in enumerate(stills.seat_points)}
        all_named = sorted(map(str, deal.readable)) == sorted(str(seen.card) for seen in reading.items)
        all_seated = seated(reading, places) == {str(seat): set(hand) for seat, hand in hands.items()}
        tried, named, right = tried + 1, named + all_named, right + (all_named and all_seated)
        if misses and not (all_named and all_seated):
            print(f"seed {seed}: {'wrong seats' if all_named else 'wrong cards'}")
    print(f"{tables} tables: every card named in {named / tables:.3f}, and on its seat in {right / tables:.3f}")


if __name__ == "__main__":
    main()
