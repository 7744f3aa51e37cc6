"""The card reader: find corner indices, name them, join each card's corners, and group the cards into hands."""

from vision.cards.reader import read_cards

__all__ = ["read_cards"]
