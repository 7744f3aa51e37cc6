"""Rounds as the dealer confirms them. Players are named by id."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, TypeAlias

from scoring.cards import Card
from scoring.faces import Face

Hand: TypeAlias = tuple[Card, ...] | None  # None is a folded hand


class Game(StrEnum):
    BAU_CUA = "bau-cua"
    CAO_RUA = "cao-rua"
    CAO_CAI = "cao-cai"
    FREE = "free"


class Result(StrEnum):
    """How the dealer called one bet."""

    WON = "won"
    LOST = "lost"
    TIED = "tied"


@dataclass(frozen=True, slots=True)
class DiceRound:
    game: ClassVar[Game] = Game.BAU_CUA
    dealer: str
    dice: tuple[Face, ...]
    bets: Mapping[str, Mapping[Face, int]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PotRound:
    """Cào rùa: with `hands`, or called with the `players` dealt in and the `winners`."""

    game: ClassVar[Game] = Game.CAO_RUA
    dealer: str
    stake: int
    hands: Mapping[str, Hand] | None = None
    players: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Playoff:
    """Decides a waiting pot: with `hands`, or called. With `split`, winners who tie again share it."""

    game: ClassVar[Game] = Game.CAO_RUA
    dealer: str
    playoff_of: str
    hands: Mapping[str, Hand] | None = None
    winners: tuple[str, ...] = ()
    split: bool = False


@dataclass(frozen=True, slots=True)
class BankRound:
    """Cào cái: with `hands`, or called with a result for each bet."""

    game: ClassVar[Game] = Game.CAO_CAI
    dealer: str
    bets: Mapping[str, int]
    hands: Mapping[str, Hand] | None = None
    results: Mapping[str, Result] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class FreeRound:
    """A side bet or another game: typed changes, for players or the supply, that sum to zero."""

    game: ClassVar[Game] = Game.FREE
    dealer: str
    changes: Mapping[str, int]
    note: str = ""


Round: TypeAlias = DiceRound | PotRound | Playoff | BankRound | FreeRound
