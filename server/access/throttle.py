"""Slows down guessing, address by address, so that one guesser never locks the table out."""

import math
import threading
import time

from scoring.refusal import Refusal

FREE_TRIES = 5
SECONDS_A_TRY = 10


class Throttle:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._forgiven_at: dict[str, float] = {}

    def attempt(self, address: str) -> None:
        """Counts a try before it is checked, so that many at once gain nothing. Refuses one that comes too soon."""
        now = time.monotonic()
        with self._lock:
            self._forgiven_at = {other: until for other, until in self._forgiven_at.items() if until > now}
            until = self._forgiven_at.get(address, now)
            wait = until - now - (FREE_TRIES - 1) * SECONDS_A_TRY
            if wait > 0:
                raise Refusal("too-many-tries", seconds=math.ceil(wait))
            self._forgiven_at[address] = until + SECONDS_A_TRY

    def succeeded(self, address: str) -> None:
        """Takes back that one try only: knowing one code must not buy guesses at another."""
        with self._lock:
            if address in self._forgiven_at:
                self._forgiven_at[address] -= SECONDS_A_TRY
