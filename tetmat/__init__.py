"""A companion for the Tết game table. The names in `__all__` are all that other programs may rely on."""

from scoring.refusal import Refusal
from tetmat.api import read_cards, read_dice

__all__ = ["Refusal", "read_cards", "read_dice"]
