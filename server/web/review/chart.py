"""Each balance over the rounds, as lines for an SVG. x runs from 0 to 100, y is in pixels from the top."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from ledger.timeline import Event
from scoring.night import Night, Player
from scoring.outcome import POT, SUPPLY

_MOST_POINTS = 300
_LABEL_HEIGHT = 18
_LEAST_HEIGHT = 260


@dataclass(frozen=True, slots=True)
class Trace:
    player: Player
    points: str
    end_y: float
    label_y: float


@dataclass(frozen=True, slots=True)
class Chart:
    height: int
    traces: list[Trace]
    levels: list[tuple[int, float]]  # tokens, y
    rounds: list[tuple[int, float]]  # round number, x


def balance_chart(night: Night, events: Sequence[Event]) -> Chart | None:
    moments = _moments(night, events)
    if len(moments) < 2:
        return None
    balances = [balance for _, held in moments for balance in held.values()]
    step = _round_step(max(balances) - min(balances))
    levels = range(min(balances) // step * step, (max(balances) // step + 1) * step + 1, step)
    height = max(_LEAST_HEIGHT, _LABEL_HEIGHT * len(night.players))

    def x(place: int) -> float:
        return round(100 * place / (len(moments) - 1), 2)

    def y(tokens: int) -> float:
        return round(height * (levels[-1] - tokens) / (levels[-1] - levels[0]), 1)

    ranked = sorted(night.players, key=lambda player: -player.balance)
    labels = dict(zip(ranked, _spread([y(player.balance) for player in ranked], height), strict=True))
    traces = []
    for player in night.players:
        points = (f"{x(place)},{y(held[player.id])}" for place, (_, held) in enumerate(moments) if player.id in held)
        traces.append(Trace(player, " ".join(points), y(player.balance), labels[player]))
    marked = {moments[place][0]: x(place) for place in range(0, len(moments), -(-len(moments) // 5))}
    return Chart(height, traces, [(level, y(level)) for level in levels], list(marked.items()))


def _moments(night: Night, events: Sequence[Event]) -> list[tuple[int, dict[str, int]]]:
    """The round number and players' balances at the start, after every so many rounds, and now."""
    stride = 1 + sum(event.stands for event in events) // _MOST_POINTS
    held = {player.id: 0 for player in night.players if not player.start}  # the others appear when they are paid in
    moments = []
    number = rounds = 0
    for event in events:
        for account, change in event.changes.items():
            if account not in (SUPPLY, POT):
                held[account] = held.get(account, 0) + change
        if event.stands:
            rounds += 1
            number = max(number, event.number or 0)
        if event.kind == "open" or (event.stands and rounds % stride == 0):
            moments.append((number, dict(held)))
    if moments[-1] != (number, held):
        moments.append((number, held))
    return moments


def _round_step(span: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= 5 * step))


def _spread(wanted: list[float], height: int) -> list[float]:
    """Heights, from the top down, moved as little as keeps their labels apart and in the chart."""
    spread: list[float] = []
    for place, y in enumerate(wanted):
        lowest = height - _LABEL_HEIGHT * (len(wanted) - 1 - place)
        spread.append(min(max(y, spread[-1] + _LABEL_HEIGHT if spread else 0), lowest))
    return spread
