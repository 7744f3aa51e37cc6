"""Who pays whom, in few transfers."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import comb

_MOST_TRIES = 30_000  # for each size of group; enough for every size among seventeen people


def few_transfers(dues: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """(payer, payee, amount) that clear dues summing to zero. Nobody both pays and is paid.

    A group of n needs at most n - 1 transfers, so each group that can settle among itself saves one.
    """
    return [transfer for group in _groups(dues) for transfer in _largest_first(group)]


def _groups(dues: Mapping[str, int]) -> Iterator[dict[str, int]]:
    left = {party: due for party, due in dues.items() if due}
    size = 2
    while 2 * size <= len(left) and comb(len(left), size) <= _MOST_TRIES:
        tries = zip(combinations(left, size), combinations(left.values(), size), strict=True)
        if group := next((parties for parties, amounts in tries if not sum(amounts)), None):
            yield {party: left.pop(party) for party in group}
        else:
            size += 1
    yield left


def _largest_first(dues: dict[str, int]) -> Iterator[tuple[str, str, int]]:
    while any(dues.values()):
        payer, payee = min(dues, key=dues.__getitem__), max(dues, key=dues.__getitem__)
        amount = min(-dues[payer], dues[payee])
        dues[payer] += amount
        dues[payee] -= amount
        yield payer, payee, amount
