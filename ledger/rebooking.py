"""Booking again a round that was voided by mistake."""

from dataclasses import replace

from ledger.book import Ledger
from ledger.records import Entry
from scoring.actions import Play
from scoring.refusal import Refusal


def book_again(ledger: Ledger, night_id: str, round_id: str) -> Entry:
    """As the newest round, with the photos that are still kept. It can be done once, and must pay what it paid."""
    with ledger.reading(night_id) as rows:
        record, kept = rows.booked(round_id), rows.photos()
    if not record.voided:
        raise Refusal("round-stands")
    entry_id = f"again-{record.seq}"
    if booked := ledger.entry(night_id, entry_id):
        return booked
    if ledger.preview(night_id, record.round).changes != record.outcome.changes:
        raise Refusal("would-pay-otherwise")
    sightings = [seen if seen.photo in kept else replace(seen, photo=None) for seen in record.sightings]
    return ledger.append(night_id, entry_id, Play(record.round), sightings=sightings)
