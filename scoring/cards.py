"""Playing cards, and the two decks."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.refusal import Refusal


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        if text not in _BY_NAME:
            raise Refusal("unknown-card", card=text)
        return _BY_NAME[text]

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"


# The card reader's outputs are in this order.
FULL_DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
NORTHERN_DECK = tuple(Card(rank, suit) for rank in list(Rank)[:9] for suit in Suit)
_BY_NAME = {str(card): card for card in FULL_DECK}
