"""Decks: each is a style, from which its 52 cards, its back and its joker are drawn."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scoring.cards import Card, Rank, Suit
from training.art.library import Library
from training.pictures import paint
from training.pictures.lettering import draw_ranks, draw_signs, draw_words, reweighted
from training.pictures.paint import Array, Colour, Rng, inked, near, paste, pick, resized

HEIGHT = 280
# Where the large signs stand: column -1, 0 or 1, and row from -1 to 1.
_CORNERS = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
SIGN_PLACES: dict[Rank, list[tuple[float, float]]] = {
    Rank.TWO: [(0, -1), (0, 1)],
    Rank.THREE: [(0, -1), (0, 0), (0, 1)],
    Rank.FOUR: _CORNERS,
    Rank.FIVE: [*_CORNERS, (0, 0)],
    Rank.SIX: _SIX,
    Rank.SEVEN: [*_SIX, (0, -0.5)],
    Rank.EIGHT: [*_SIX, (0, -0.5), (0, 0.5)],
    Rank.NINE: [*_EIGHT, (0, 0)],
    Rank.TEN: [*_EIGHT, (0, -0.67), (0, 0.67)],
}


@dataclass(frozen=True)
class CardPicture:
    sprite: Array
    indices: list[Array]  # for each corner index, the middles of its rank and its suit in the sprite
    card: Card | None = None


class Deck:
    def __init__(self, rng: Rng, library: Library, plain: bool = False) -> None:
        """A plain deck is white, with red and black signs."""
        self.rng, self.library = rng, library
        self.width = round(HEIGHT * rng.uniform(0.63, 0.74))
        self.printed = pick(rng, library.decks) if library.decks and rng.random() < 0.2 else None
        self.courts = pick(rng, library.courts) if library.courts else None
        self.signs = pick(rng, library.signs) if library.signs and rng.random() < 0.55 else draw_signs(rng)
        self.ranks = self._choose_ranks()
        self.jumbo, self.four_corners = rng.random() < 0.2, rng.random() < 0.3
        self.rank_height = HEIGHT * (rng.uniform(0.125, 0.2) if self.jumbo else rng.uniform(0.07, 0.125))
        self.rank_width = self.rank_height * rng.uniform(0.48, 0.8)
        self.sign_height = self.rank_height * rng.uniform(0.48, 0.9 if self.jumbo else 1.0)
        self.sign_shape, self.ten_width = rng.uniform(0.66, 1.0), rng.uniform(1.05, 1.5)
        self.rank_x = max(self.rank_width * self.ten_width, self.sign_height) / 2 + rng.uniform(2, 11)
        self.rank_y = self.rank_height / 2 + rng.uniform(7, 19)
        self.suit_y = self.rank_y + (self.rank_height + self.sign_height) / 2 + rng.uniform(1.5, 8)
        self.inner = self.rank_x + self.rank_width * 0.6 + rng.uniform(0, 7)
        self.large_sign = (self.width - 2 * self.inner) * rng.uniform(0.29, 0.42)
        self.sign_reach = HEIGHT * (rng.uniform(0.2, 0.3) if self.jumbo else rng.uniform(0.27, 0.33))
        self.framed = rng.random() < (0.6 if self.jumbo else 0.05)
        self.paper, self.inks = self._choose_colours(plain)
        self.outline = np.pad(paint.rounded_mask(self.width - 2, HEIGHT - 2, int(rng.integers(6, 17))), 1)
        self._drawn: dict[Card, CardPicture] = {}

    def face(self, card: Card) -> CardPicture:
        if card not in self._drawn:
            self._drawn[card] = self._printed_face(card) if self.printed else self._drawn_face(card)
        return self._drawn[card]

    @cached_property
    def back(self) -> CardPicture:
        page = paint.filled(self.width, HEIGHT, self.paper)
        ink, pitch = paint.any_colour(self.rng, 0, 190), int(self.rng.integers(5, 14))
        lattice = np.add.outer(np.arange(HEIGHT), np.arange(self.width)) % pitch < 2
        page[12:-12, 12:-12][~(lattice | lattice[:, ::-1])[12:-12, 12:-12]] = ink
        return self._cut_out(page, [])

    def no_card(self) -> CardPicture:
        """A back or a joker: something of a card's shape that is no card."""
        rng = self.rng
        if self.library.extras and rng.random() < 0.5:
            return self._cut_out(resized(pick(rng, self.library.extras), self.width, HEIGHT), [])
        if rng.random() < 0.4:
            return self.back
        page = paint.filled(self.width, HEIGHT, self.paper)
        ink, size = pick(rng, list(self.inks.values())), rng.uniform(12, 26)
        self._emblem(page, ink, self.width * 0.55)
        letters = [resized(draw_words(rng, letter), size * 0.8, size) for letter in "JOKER"]
        for _ in range(2):
            for row, letter in enumerate(letters):
                paste(page, inked(letter, ink), self.rank_x, 22 + row * size * 1.2)
            page = cv2.rotate(page, cv2.ROTATE_180)
        return self._cut_out(page, [])

    def _choose_ranks(self) -> dict[str, Array]:
        rng, chance = self.rng, self.rng.random()
        if chance < 0.35 or not self.library.fonts:
            return draw_ranks(rng)
        masks = pick(rng, self.library.deck_glyphs if chance < 0.6 else self.library.fonts)
        light = masks["8"].mean() < 110
        change = pick(rng, [1, 2, 3, 4] if light else [0, 0, 1, 2])
        return {rank: reweighted(mask, change) for rank, mask in masks.items()}

    def _choose_colours(self, plain: bool) -> tuple[Colour, dict[Suit, Colour]]:
        rng = self.rng
        paper = near(rng, pick(rng, [(246, 246, 246), (246, 246, 246), (222, 238, 245)]), 3)
        red = near(rng, pick(rng, [(35, 30, 215), (45, 25, 165), (45, 65, 235), (70, 45, 215)]), 12)
        black = near(rng, (rng.uniform(10, 55),) * 3, 5)
        inks = {Suit.HEARTS: red, Suit.DIAMONDS: red, Suit.SPADES: black, Suit.CLUBS: black}
        novelty = 1 if plain or self.printed else rng.random()
        if novelty < 0.025:
            warm, cold = pick(rng, [red, (60, 170, 215)]), near(rng, (205, 205, 205), 10)
            return black, {suit: warm if ink is red else cold for suit, ink in inks.items()}
        if novelty < 0.035:
            inks |= {Suit.DIAMONDS: near(rng, (190, 80, 20), 15), Suit.CLUBS: near(rng, (50, 130, 20), 15)}
        return paper, inks

    def _printed_face(self, card: Card) -> CardPicture:
        assert self.printed
        cards, place = self.printed
        page = resized(cards[str(card)], self.width, HEIGHT)
        page = cv2.multiply(page, paint.filled(self.width, HEIGHT, self.paper), scale=1 / 255)
        index = np.reshape(place, (2, 2)) * (self.width, HEIGHT) - 0.5
        return self._cut_out(page, [index, (self.width - 1, HEIGHT - 1) - index], card)

    def _drawn_face(self, card: Card) -> CardPicture:
        page, ink = paint.filled(self.width, HEIGHT, self.paper), self.inks[card.suit]
        self._draw_middle(page, card, ink)
        glyph = self.ranks[card.rank]
        width = self.rank_width * glyph.shape[1] / self.ranks["8"].shape[1]
        width = min(width, self.rank_width * (self.ten_width if card.rank == Rank.TEN else 1.3))
        height = self.rank_height * min(1.15, glyph.shape[0] / self.ranks["8"].shape[0])
        rank, sign = inked(resized(glyph, width, height), ink), self._sign(card.suit, self.sign_height)
        columns = [self.rank_x, self.width - 1 - self.rank_x][: 1 + self.four_corners]
        for _ in range(2):
            page = cv2.rotate(page, cv2.ROTATE_180)
            for x in columns:
                paste(page, rank, x, self.rank_y)
                paste(page, sign, x, self.suit_y)
        upper = [np.array([(x, self.rank_y), (x, self.suit_y)]) for x in columns]
        return self._cut_out(page, upper + [(self.width - 1, HEIGHT - 1) - index for index in upper], card)

    def _draw_middle(self, page: Array, card: Card, ink: Colour) -> None:
        rng, x, y = self.rng, self.width / 2, HEIGHT / 2
        left, top = round(self.inner), round(y - self.sign_reach - self.large_sign * 0.65)
        panel = (left, max(top, 8)), (self.width - left, HEIGHT - max(top, 8))
        if self.framed:
            cv2.rectangle(page, *panel, near(rng, pick(rng, [(185, 235, 245), self.paper]), 4), -1)
        if card.rank in SIGN_PLACES:
            sign = self._sign(card.suit, self.large_sign)
            reach = x - self.inner - sign.shape[1] * 0.55
            for column, row in SIGN_PLACES[card.rank]:
                paste(page, sign[::-1] if row > 0 else sign, x + column * reach, y + row * self.sign_reach)
        elif card.rank == Rank.ACE:
            ornate = rng.random() < (0.8 if card.suit == Suit.SPADES else 0.15)
            size = (self.width - 2 * left) * rng.uniform(0.6, 1) if ornate else self.large_sign * rng.uniform(1, 1.5)
            sign = self._sign(card.suit, size)
            if ornate and rng.random() < 0.7:  # engraved like lace, which reads as grey from afar
                lace = paint.clouds(rng, sign.shape[1], sign.shape[0], 24, 24)
                sign = sign * (np.minimum(lace, lace[:, ::-1]) < rng.uniform(-0.5, 0.3))[..., None]
            paste(page, sign, x, y)
            if ornate:
                self._emblem(page, self.paper, size * 0.55)
                for row in range(rng.integers(4)):
                    paste(
                        page,
                        inked(resized(draw_words(rng), size * 0.8, 8), ink),
                        x,
                        y + pick(rng, [-1, 1]) * (size * 0.6 + 12 * row),
                    )
        else:
            self._draw_court(page[panel[0][1] : panel[1][1], left : self.width - left], card, ink)
        if self.framed or (card.rank in "JQK" and rng.random() < 0.75):
            cv2.rectangle(page, *panel, pick(rng, [(140, 70, 30), (40, 40, 40), ink]), int(rng.integers(1, 3)))

    def _draw_court(self, panel: Array, card: Card, ink: Colour) -> None:
        rng, (height, width) = self.rng, panel.shape[:2]
        if self.courts:
            art = resized(self.courts[str(card)][22:-22, 29:-29], width, height)
            panel[:] = cv2.multiply(art, paint.filled(width, height, tuple(np.maximum(self.paper, 140))), scale=1 / 255)
            return
        robe = np.array([(0, 0.5), (0.1, 0.33), (0.5, 0.24), (0.9, 0.33), (1, 0.5)]) * (width, height)
        cv2.fillPoly(panel, [robe.astype(np.int32)], pick(rng, [(150, 70, 30), (40, 40, 200)]), cv2.LINE_AA)
        for _ in range(14):
            ends = (rng.uniform((0.12, 0.34), (0.88, 0.5), (2, 2)) * (width, height)).astype(int).tolist()
            cv2.line(panel, *ends, pick(rng, [(40, 200, 245), (30, 30, 30), self.paper]), 3, cv2.LINE_AA)  # type: ignore[call-overload]
        cv2.circle(panel, (width // 2, height // 5), width // 7, (170, 205, 240), -1, cv2.LINE_AA)
        crown = np.array(
            [(0.38, 0.16), (0.35, 0.04), (0.44, 0.1), (0.5, 0.03), (0.56, 0.1), (0.65, 0.04), (0.62, 0.16)]
        )
        cv2.fillPoly(panel, [(crown * (width, height)).astype(np.int32)], (30, 185, 240), cv2.LINE_AA)
        paste(panel, self._sign(card.suit, self.large_sign * 0.7), width * 0.17, height * 0.12)
        panel[-(height // 2) :] = panel[: height // 2][::-1, ::-1]

    def _emblem(self, page: Array, ink: Colour, size: float) -> None:
        mask = pick(self.rng, self.library.icons)[..., 3] if self.library.icons else self.signs["D"]
        paste(page, inked(resized(mask, size, size), ink), self.width / 2, HEIGHT / 2)

    def _sign(self, suit: Suit, height: float) -> Array:
        shape = self.sign_shape * (0.9 if suit == Suit.DIAMONDS else 1)
        return inked(resized(self.signs[suit], height * shape, height), self.inks[suit])

    def _cut_out(self, page: Array, indices: list[Array], card: Card | None = None) -> CardPicture:
        if self.rng.random() < 0.3:  # worn ink
            wear = np.clip(paint.clouds(self.rng, self.width, HEIGHT, 30, 40) * 0.15, 0, 0.4)
            page = cv2.blendLinear(page, paint.filled(self.width, HEIGHT, self.paper), 1 - wear, wear)
        return CardPicture(paint.sprite(page, self.outline), indices, card)
