"""Progress over a ledger's nights. Internal."""

from collections.abc import Iterable

from tqdm import tqdm


def by_night(night_ids: list[str]) -> Iterable[str]:
    """Shown only on a terminal, and only if the work takes a while."""
    bar: Iterable[str] = tqdm(night_ids, "Checking", unit="night", delay=1, disable=None, leave=False)
    return bar
