"""The dice reader: find each top face, straighten it, and match it against a kit."""

from vision.dice.kit import Example, Kit
from vision.dice.reader import read_dice
from vision.dice.thresholds import SAME_PICTURE

__all__ = ["SAME_PICTURE", "Example", "Kit", "read_dice"]
