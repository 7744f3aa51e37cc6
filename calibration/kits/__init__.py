"""Kits: named sets of dice, learnt from lessons and from play, and stored as crops."""

from calibration.kits.database import FILE_NAME
from calibration.kits.records import KitInfo, Lesson, NamedDie, RoundRef
from calibration.kits.shelf import KitShelf

__all__ = ["FILE_NAME", "KitInfo", "KitShelf", "Lesson", "NamedDie", "RoundRef"]
