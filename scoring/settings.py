"""The rules that a night is played under."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from scoring.cards import FULL_DECK, NORTHERN_DECK, Card
from scoring.faces import Face, six_faces
from scoring.fields import boolean, excerpt, mapping, whole
from scoring.limits import MOST_AGREED_ROUNDS, MOST_AMOUNT
from scoring.refusal import Refusal


class Bank(StrEnum):
    SUPPLY = "supply"
    DEALER = "dealer"


class Style(StrEnum):
    SOUTH = "south"
    NORTH = "north"


class PotTies(StrEnum):
    SPLIT = "split"
    PLAYOFF = "playoff"


class DealerTies(StrEnum):
    PUSH = "push"
    DEALER = "dealer"


class Rotation(StrEnum):
    FIXED = "fixed"
    ROTATE = "rotate"
    CAPTURE = "capture"


class Broke(StrEnum):
    OUT = "out"
    BORROW = "borrow"
    TAB = "tab"


CHOICES: dict[str, tuple[StrEnum, ...]] = {
    "sixth": (Face.STAG, Face.TIGER),
    "bank": tuple(Bank),
    "style": tuple(Style),
    "pot_ties": tuple(PotTies),
    "dealer_ties": tuple(DealerTies),
    "rotation": tuple(Rotation),
    "broke": tuple(Broke),
}
_SWITCHES = ("triples", "multipliers")
_HIGHEST = {"rounds": MOST_AGREED_ROUNDS, "min_bet": MOST_AMOUNT, "max_bet": MOST_AMOUNT}


@dataclass(frozen=True, slots=True)
class Settings:
    sixth: Face = Face.STAG
    bank: Bank = Bank.SUPPLY
    style: Style = Style.SOUTH
    pot_ties: PotTies = PotTies.SPLIT
    dealer_ties: DealerTies = DealerTies.PUSH
    rounds: int | None = None
    rotation: Rotation = Rotation.FIXED
    broke: Broke = Broke.OUT
    triples: bool = False
    multipliers: bool = False
    min_bet: int | None = None
    max_bet: int | None = None

    def __post_init__(self) -> None:
        _read("sixth", self.sixth)
        for setting in _HIGHEST:
            _read(setting, getattr(self, setting))
        if self.min_bet and self.max_bet and self.min_bet > self.max_bet:
            raise Refusal("bet-limits-crossed", least=self.min_bet, most=self.max_bet)

    @property
    def faces(self) -> tuple[Face, ...]:
        return six_faces(self.sixth)

    @property
    def deck(self) -> tuple[Card, ...]:
        return NORTHERN_DECK if self.style == Style.NORTH else FULL_DECK

    @property
    def most_hands(self) -> int:
        return len(self.deck) // 3

    def changed(self, rules: object) -> "Settings":
        """These settings with those named in a JSON object replaced."""
        return replace(self, **{name: _read(name, value) for name, value in mapping(rules, "rules").items()})

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def _read(setting: str, value: object) -> Any:
    if setting in CHOICES:
        for choice in CHOICES[setting]:
            if value == choice:
                return choice
        raise Refusal("bad-setting", setting=setting, value=excerpt(value), choices=list(map(str, CHOICES[setting])))
    if setting in _SWITCHES:
        return boolean(value, setting)
    if setting in _HIGHEST:
        return None if value is None else whole(value, setting, 1, _HIGHEST[setting])
    raise Refusal("unknown-setting", setting=excerpt(setting))


PRESETS = {
    "southern": Settings(bank=Bank.DEALER, broke=Broke.TAB),
    "northern": Settings(bank=Bank.DEALER, broke=Broke.TAB, style=Style.NORTH),
    "children": Settings(bank=Bank.SUPPLY, broke=Broke.BORROW),
}
