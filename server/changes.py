"""Tells whoever is waiting that something has changed, and nothing more: they then look for themselves."""

import contextlib
import threading
from collections import Counter
from collections.abc import Iterable, Iterator

DEVICES = "devices"  # the key for joined devices and the network; a night's key is its id


class Subscription:
    """The keys published since the last wait. A slow reader sees many changes as one, so nothing piles up."""

    def __init__(self, keys: Iterable[str]) -> None:
        self.keys = frozenset(keys)
        self.ended = False
        self._changed: set[str] = set()
        self._condition = threading.Condition()

    def wait(self, timeout: float) -> set[str]:
        with self._condition:
            self._condition.wait_for(lambda: self._changed or self.ended, timeout)
            changed, self._changed = self._changed, set()
            return changed

    def notify(self, key: str) -> None:
        with self._condition:
            self._changed.add(key)
            self._condition.notify()

    def end(self) -> None:
        with self._condition:
            self.ended = True
            self._condition.notify()


class Changes:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._subscriptions: set[Subscription] = set()
        self._versions: Counter[str] = Counter()
        self._closed = False

    def version(self, key: str) -> int:
        """Rises before any waiter wakes, so that many of them can share one look at what has changed."""
        return self._versions[key]

    def publish(self, key: str) -> None:
        with self._lock:
            self._versions[key] += 1
            for subscription in self._subscriptions:
                if key in subscription.keys:
                    subscription.notify(key)

    @contextlib.contextmanager
    def subscribe(self, *keys: str) -> Iterator[Subscription]:
        subscription = Subscription(keys)
        with self._lock:
            self._subscriptions.add(subscription)
            if self._closed:
                subscription.end()
        try:
            yield subscription
        finally:
            with self._lock:
                self._subscriptions.remove(subscription)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for subscription in self._subscriptions:
                subscription.end()
