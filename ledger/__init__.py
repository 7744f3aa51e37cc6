"""Nights and their entries, in SQLite. Internal."""

from ledger.book import Ledger
from ledger.records import Change, Entry, Line, Mark, NightSummary, RoundRecord, Sighting

__all__ = ["Change", "Entry", "Ledger", "Line", "Mark", "NightSummary", "RoundRecord", "Sighting"]
