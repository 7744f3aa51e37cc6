"""Cards as they lie: apart, overlapping, fanned and held."""

import cv2
import numpy as np

from scoring.cards import FULL_DECK
from training.art.library import Library
from training.pictures import clutter, paint
from training.pictures.camera import photograph
from training.pictures.decks import HEIGHT, CardPicture, Deck
from training.pictures.labels import Scene, halved
from training.pictures.paint import Array, Rng, log_uniform, pick, placed_at, placement, project
from training.pictures.surfaces import draw_surface

SIDE = 256
LARGEST_STEP = 28
SMALLEST_STEP = 5
STEPS = [(1.5, 3.5), (SMALLEST_STEP, 7), (7, 15), (8, LARGEST_STEP), (LARGEST_STEP, 80)]
STEP_SHARES = [0.04, 0.02, 0.47, 0.41, 0.06]
_NAMES = {card: name for name, card in enumerate(FULL_DECK)}
# Points on a rank, then on its suit, in steps across and down: an index shows as far as these are uncovered.
_PROBES = np.array([(x, y) for y in (-0.35, 0, 0.35, 0.8, 1, 1.2) for x in (-0.22, 0, 0.22)])


class CardTable:
    """A canvas that is drawn on from the bottom up, and knows which indices still show. A card is one unit tall."""

    def __init__(self, rng: Rng, canvas: Array, view: Array) -> None:
        self.rng, self.canvas, self.view = rng, canvas, view
        self.shadow = (rng.normal(0, 1.5), rng.normal(0, 1.5), rng.uniform(0.08, 0.6))
        self._topmost: Array = np.zeros(canvas.shape[:2], np.uint8)
        self._layers = 0
        self._indices: list[tuple[int, Array, Array, int]] = []

    def lay(self, layer: Array, place: Array, height: float, covers: float = 0.99) -> Array:
        """Lay a sprite, which hides the given share of its box, and return its matrix."""
        matrix: Array = self.view @ place @ paint.centred(layer, height)
        paint.stamp(self.canvas, layer, matrix, self.shadow)
        self._layers += 1
        box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * covers * 0.5 + 0.5
        outline = project(matrix, box * layer.shape[1::-1])
        cv2.fillConvexPoly(self._topmost, outline.round().astype(np.int32), self._layers)
        return matrix

    def lay_card(self, picture: CardPicture, place: Array) -> None:
        shade = self.rng.uniform(0.93, 1)
        matrix = self.lay(cv2.multiply(picture.sprite, (shade, shade, shade, 1)), place, 1)
        middle = np.array(picture.sprite.shape[1::-1]) / 2
        for rank, suit in picture.indices:
            assert picture.card
            across = np.array([suit[1] - rank[1], rank[0] - suit[0]])
            origin, right, below, anchor = project(matrix, [rank, rank + across, suit, middle])
            spot = np.array([origin, right - origin, below - origin])
            self._indices.append((self._layers, spot, anchor, _NAMES[picture.card]))

    def labels(self) -> list[Array]:
        rows = []
        for layer, spot, anchor, name in self._indices:
            x, y = (spot[0] + _PROBES @ spot[1:]).round().astype(int).T
            inside = (x >= 0) & (y >= 0) & (x < self._topmost.shape[1]) & (y < self._topmost.shape[0])
            shown = inside & (self._topmost[y * inside, x * inside] == layer)
            rows.append(np.array([*spot.ravel(), *anchor, name, min(shown[:9].mean(), shown[9:].mean() * 1.2)]))
        return rows


def arrange_hand(rng: Rng, count: int, manner: str, index_width: float) -> list[Array]:
    """Each card's place about the middle of its hand, from the lowest card up."""
    steps = np.arange(count) - (count - 1) / 2
    match manner:
        case "fan":
            arm = rng.uniform(0.35, 0.7)
            spread = index_width / (arm + 0.3) * (rng.uniform(1.05, 2.4) if count < 6 else rng.uniform(0.85, 1.4))
            hinge = rng.uniform(-0.3, 0)
            return [placement(hinge, arm, step * spread) @ placement(-hinge, -arm) for step in steps]
        case "row":
            pitch, slide = rng.uniform(index_width * 1.25, 0.55), rng.normal(0, 0.06)
            return [placement(step * pitch, step * slide, rng.normal(0, 0.04)) for step in steps]
        case "apart":
            pitch = rng.uniform(0.74, 0.92)
            return [placement(step * pitch, rng.normal(0, 0.05), rng.normal(0, 0.08)) for step in steps]
    return [placed_at(rng.normal(0, 0.45, 2), rng.uniform(0, 7)) for _ in steps]


def tilted_view(rng: Rng, middle: tuple[float, float], scale: float, squeeze: float, depth: float) -> Array:
    """From the table to the canvas. `depth` is how much farther things are for each unit up the table."""
    perspective = np.array([[1, 0, 0], [0, 1, 0], [0, -depth, 1]])
    return np.asarray(placement(*middle, rng.normal(0, 0.05), scale, scale * squeeze) @ perspective)


def draw_card_scene(rng: Rng, library: Library, deck: Deck) -> Scene:
    """A training scene: a small window on a table, with steps from rank to suit of 5 to 28 pixels.

    A few are closer or farther still, so that large signs and whole tiny cards are known not to be indices.
    """
    rank, suit = deck.face(FULL_DECK[0]).indices[0]
    step = log_uniform(rng, *STEPS[rng.choice(len(STEPS), p=STEP_SHARES)])
    squeeze = rng.uniform(np.clip(5.5 / step, 0.36, 1), 1) if rng.random() < 0.55 else 1
    scale = 2 * step * HEIGHT / (suit[1] - rank[1])
    reach = SIDE / scale
    view = tilted_view(rng, (SIDE, SIDE), scale, squeeze, rng.uniform(0, 0.12) * (1 - squeeze) / max(reach, 1))
    view = placement(SIDE, SIDE, pick(rng, [0, 0, rng.uniform(0, 7)])) @ placement(-SIDE, -SIDE) @ view
    table = CardTable(rng, paint.resized(draw_surface(rng, library, SIDE, SIDE), 2 * SIDE, 2 * SIDE), view)

    def somewhere() -> Array:
        return placed_at(rng.uniform(-0.7, 0.7, 2) * (reach, reach / squeeze), rng.uniform(0, 7))

    for _ in range(rng.integers(4)):
        mark = clutter.draw_flat_mark(rng, library)
        paint.stamp(table.canvas, mark, view @ somewhere() @ paint.centred(mark, log_uniform(rng, 0.08, 0.6)))
    for _ in range(rng.poisson(0.5)):
        table.lay(clutter.draw_print(rng, library), somewhere(), rng.uniform(0.6, 1.4))
    for _ in range(0 if rng.random() < 0.06 else min(4, 1 + rng.poisson(reach**2 / squeeze * 0.5))):
        _deal_hand(table, deck, somewhere(), 2 * rank[0] / HEIGHT)
    for _ in range(rng.poisson(0.5)):
        thing = clutter.draw_coin(rng, library) if rng.random() < 0.5 else clutter.draw_sweet(rng)
        table.lay(thing, somewhere(), rng.uniform(0.15, 0.45), covers=0.85)
    picture = paint.resized(table.canvas, SIDE, SIDE)
    scene = Scene(photograph(rng, picture, min(step, LARGEST_STEP) * squeeze**0.5), halved(table.labels()))
    if step < SMALLEST_STEP:
        return Scene(scene.picture, scene.labels[:0])
    return scene.optional() if step > LARGEST_STEP else scene


def _deal_hand(table: CardTable, deck: Deck, place: Array, index_width: float) -> None:
    rng = table.rng
    manner = pick(rng, ["fan", "fan", "row", "row", "apart", "pile", "pile"])
    count = int(rng.integers(6, 14) if manner == "fan" and rng.random() < 0.2 else rng.integers(1, 5))
    for within in arrange_hand(rng, count, manner, index_width):
        table.lay_card(deck.no_card() if rng.random() < 0.07 else deck.face(pick(rng, FULL_DECK)), place @ within)
    if rng.random() < 0.2:
        thumb = placement(rng.normal(0, 0.2), rng.uniform(0.4, 0.7), rng.normal(0, 0.5))
        table.lay(clutter.draw_finger(rng), place @ thumb, rng.uniform(0.7, 0.95), covers=0.92)
