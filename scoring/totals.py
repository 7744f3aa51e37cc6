"""Results across nights. People are known from night to night by name."""

from collections.abc import Iterable
from dataclasses import dataclass

from scoring.names import name_key
from scoring.night import Night


@dataclass(frozen=True, slots=True)
class Total:
    name: str
    nights: int = 0
    tokens: int = 0  # won on nights played for tokens alone
    money: int = 0  # won on nights whose tokens had a value


def totals(nights: Iterable[Night]) -> list[Total]:
    """Best first. A name is spelt as in the first night given."""
    people: dict[str, Total] = {}
    for night in nights:
        for player in night.players:
            key = name_key(player.name)
            so_far = people.get(key, Total(player.name))
            tokens, money = (0, player.result * night.token_value) if night.token_value else (player.result, 0)
            people[key] = Total(so_far.name, so_far.nights + 1, so_far.tokens + tokens, so_far.money + money)
    return sorted(people.values(), key=lambda total: (-total.money, -total.tokens))
