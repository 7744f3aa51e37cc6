"""Whole generated tables with their labels, for the sample pictures and the benchmarks.

Each table keeps its surface, light and camera from one picture to the next. With `Library.own()` a picture holds
nothing but the project's own drawings; with `Library.load(held_out=True)`, art that no network was trained on.
"""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scoring.cards import FULL_DECK, Card
from scoring.faces import Face
from training.art.library import Library
from training.pictures import clutter, paint
from training.pictures.camera import photograph
from training.pictures.card_scenes import CardTable, arrange_hand, tilted_view
from training.pictures.decks import HEIGHT, Deck
from training.pictures.dice_scenes import DiceTable, scatter
from training.pictures.dice_sets import DiceSet, plain_dice_set
from training.pictures.labels import CLEAR, NAME, SHOWN, SPOT
from training.pictures.paint import Array, pick, placement, project
from training.pictures.surfaces import draw_mat, draw_surface, draw_wood
from vision.readings import Box
from vision.spots import box_round


@dataclass(frozen=True)
class Roll:
    picture: Array
    faces: tuple[Face, ...]  # from left to right
    boxes: tuple[Box, ...]


class DiceStills:
    """A plate on a mat."""

    PLATE = 6.4  # edges of a die

    def __init__(
        self, seed: int, library: Library, size: tuple[int, int] = (1280, 720), harshness: float = 0.3
    ) -> None:
        self.seed, self.size, self.harshness = seed, size, harshness
        self._rng = rng = np.random.default_rng(seed)
        self.dice: DiceSet = plain_dice_set(pick(rng, [one for one in library.drawing_sets if "stag" in one]))
        self._table = DiceTable(rng, draw_wood(rng, *size), size[0] * rng.uniform(0.042, 0.056), rng.uniform(8, 38))
        mat = draw_mat(rng, library, cell=320)
        self._table.lay(paint.sprite(mat, np.full(mat.shape[:2], 255, np.uint8)), np.zeros(2), 12, 0.02, turn=0)
        self._middle = rng.uniform(-1, 1, 2) * (3, 0.8)
        for _ in range(rng.integers(3, 9)):
            coin = clutter.draw_coin(rng, library)
            self._table.lay(coin, rng.uniform(-1, 1, 2) * (8, 5), rng.uniform(0.8, 1.1))
        self._table.lay(clutter.draw_plate(rng, library), self._middle, self.PLATE, thickness=0.3)
        self.plate_centre = tuple(project(self._table.view, [self._middle])[0].tolist())
        self.plate_radius = self._table.edge * self.PLATE / 2

    def roll(self, faces: Sequence[Face] = ()) -> Roll:
        """These faces, at new places on the plate."""
        table = copy.copy(self._table)
        table.canvas, table.labels = table.canvas.copy(), []
        places = [self._middle + place for place in scatter(self._rng, len(faces), 1.5, huddle=0.15)]
        table.roll_dice(self.dice, [self.dice.faces.index(face) for face in faces], places)
        labels = sorted(table.labels, key=lambda label: label[0])
        return Roll(
            photograph(np.random.default_rng(self.seed), table.canvas, 10, self.harshness),
            tuple(Face(str(self.dice.faces[int(label[NAME])])) for label in labels),
            tuple(box_round(label[SPOT].reshape(3, 2), 0.5, (-0.5, 0.5), self.size) for label in labels),
        )


@dataclass(frozen=True)
class Deal:
    picture: Array
    readable: frozenset[Card]  # those with an index in full view


class DealStills:
    """A ring of hands of three, clockwise from the bottom of the picture."""

    def __init__(
        self, seed: int, library: Library, seats: int, size: tuple[int, int] = (1920, 1080), harshness: float = 0.3
    ) -> None:
        self.seed, self.harshness = seed, harshness
        rng = np.random.default_rng(seed)
        self.deck = Deck(rng, library, plain=True)
        rank, suit = self.deck.face(FULL_DECK[0]).indices[0]
        squeeze, radius = rng.uniform(0.7, 1), max(1.35, seats * 0.36)
        scale = size[1] / (2 * radius + 1.9) / squeeze**0.5
        self._step = scale * (suit[1] - rank[1]) / HEIGHT
        self._view = tilted_view(rng, (size[0] / 2, size[1] * 0.48), scale, squeeze, (1 - squeeze) * 0.12)
        self._surface = draw_surface(rng, library, *size) if library.surfaces else draw_wood(rng, *size)
        self._places, self.seat_points = [], []
        for bearing in np.linspace(0, 2 * np.pi, seats, endpoint=False):
            x, y = -np.sin(bearing) * radius * 1.45, np.cos(bearing) * radius
            hand = placement(x + rng.normal(0, 0.1), y + rng.normal(0, 0.1), bearing + rng.normal(0, 0.3))
            manner = pick(rng, ["fan", "fan", "row", "row", "apart"] if seats < 8 else ["fan", "row"])
            self._places.append([hand @ within for within in arrange_hand(rng, 3, manner, 2.2 * rank[0] / HEIGHT)])
            self.seat_points.append(tuple(project(self._view, [(x * 1.15, y * 1.15)])[0].tolist()))

    def deal(self, hands: Mapping[int, Sequence[Card | None]]) -> Deal:
        """Up to three cards for any of the seats; None lies face down."""
        table = CardTable(np.random.default_rng(self.seed), self._surface.copy(), self._view)
        for seat, cards in hands.items():
            for card, place in zip(cards, self._places[seat], strict=False):
                table.lay_card(self.deck.face(card) if card else self.deck.back, place)
        return Deal(
            photograph(np.random.default_rng(self.seed), table.canvas, self._step * 0.7, self.harshness),
            frozenset(FULL_DECK[int(label[NAME])] for label in table.labels() if label[SHOWN] >= CLEAR),
        )


def shuffled_hands(seed: int, seats: int, deck: Sequence[Card] = FULL_DECK) -> dict[int, list[Card]]:
    order = np.random.default_rng(seed).permutation(len(deck))
    return {seat: [deck[at] for at in order[3 * seat : 3 * seat + 3]] for seat in range(seats)}
