"""A draft seen with its night: who deals, who takes part, and the round that Confirm would book."""

import hashlib
import json
from dataclasses import dataclass

from scoring.cards import Card
from scoring.faces import Face
from scoring.night import Night
from scoring.outcome import Outcome, Pot
from scoring.payouts import score
from scoring.refusal import Refusal
from scoring.round_json import round_to_json
from scoring.rounds import BankRound, DiceRound, Game, Hand, Playoff, PotRound, Round
from scoring.settings import Bank, Rotation
from scoring.verify import verify_wager
from server.table.draft import HAND, Bets, Draft, Mat
from server.table.seating import Seating


@dataclass(frozen=True)
class Preview:
    """What Confirm would do. With neither outcome nor problem, there is no result yet."""

    round: Round | None = None
    outcome: Outcome | None = None
    problem: Refusal | None = None

    @property
    def seal(self) -> str | None:
        """Changes whenever the round or what it pays does."""
        if self.round is None or self.outcome is None:
            return None
        shown = json.dumps([round_to_json(self.round), self.outcome.changes], sort_keys=True)
        return hashlib.sha256(shown.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Turn:
    night: Night
    mat: Mat
    draft: Draft

    @property
    def position(self) -> int:
        """How many drafts wait before this one."""
        return [draft.id for draft in self.mat.drafts].index(self.draft.id)

    @property
    def pot(self) -> Pot | None:
        """The waiting pot that this draft is the playoff for."""
        return None if self.position or self.draft.dice else self.night.pot

    @property
    def game(self) -> Game:
        return Game.CAO_RUA if self.pot else self.draft.game

    @property
    def active(self) -> list[str]:
        return [player.id for player in self.night.active]

    @property
    def dealer(self) -> str:
        if self.draft.dealer in self.active:
            return self.draft.dealer
        if not self.position or not self.active:
            return self.night.dealer
        before = Turn(self.night, self.mat, self.mat.drafts[self.position - 1]).dealer
        return self.night.in_turn(self.active, before)[0] if self.night.settings.rotation == Rotation.ROTATE else before

    @property
    def spots(self) -> tuple[str, ...]:
        """Where a bet may be put."""
        if self.game == Game.BAU_CUA:
            return tuple(map(str, self.night.settings.faces))
        return (HAND,) if self.game == Game.CAO_CAI else ()

    @property
    def bettors(self) -> list[str]:
        banker = self.dealer if self.game == Game.CAO_CAI or self.night.settings.bank == Bank.DEALER else None
        return [player for player in self.active if player != banker] if self.spots else []

    @property
    def bets(self) -> Bets:
        return self.playable(self.draft.bets)

    def playable(self, bets: Bets) -> Bets:
        """Those bets that count here. A bet carried over rests while its player is away, out or banking."""
        spots = self.spots
        laid = {
            player: {spot: amount for spot, amount in bets.get(player, {}).items() if spot in spots}
            for player in self.bettors
        }
        return {player: wager for player, wager in laid.items() if wager}

    @property
    def seated(self) -> list[str]:
        """Who is dealt a hand, in seat order."""
        if self.game == Game.BAU_CUA:
            return []
        if self.pot:
            return [player.id for player in self.night.players if player.id in self.pot.players]
        if self.game == Game.CAO_RUA:
            staking = [player for player in self.active if player not in self.draft.passing]
            in_time = [player for player in staking if player in self.draft.present]
            return in_time if self.draft.has_result and len(self.draft.hands) <= len(in_time) else staking
        playing = {self.dealer, *self.bets}
        if len(playing) == 1 or len(self.draft.hands) > len(playing):  # cards were dealt to those with no bet too
            return self.active
        return [player for player in self.active if player in playing]

    @property
    def seating(self) -> Seating:
        return Seating(self.mat, self.draft, self.seated)

    def verify_bets_of(self, player: str) -> None:
        laid = {spot: amount for spot, amount in self.draft.bets.get(player, {}).items() if spot in self.spots}
        wager = (
            {Face(spot): amount for spot, amount in laid.items()} if self.game == Game.BAU_CUA else laid.get(HAND, 0)
        )
        verify_wager(self.night, self.game, self.dealer, player, wager)

    def verify_stake(self) -> None:
        for player in self.seated if self.game == Game.CAO_RUA and not self.pot else ():
            verify_wager(self.night, self.game, self.dealer, player, self.draft.stake)

    def preview(self) -> Preview:
        try:
            if not self.position:  # a later draft's balances are not known yet
                self.verify_stake()
                for player in self.bets:
                    self.verify_bets_of(player)
            if len(self.seated) > self.night.settings.most_hands:
                raise Refusal("too-many-hands", limit=self.night.settings.most_hands)
            if not self.draft.has_result:
                return Preview()
            if self.position:
                raise Refusal("earlier-round-waits")
            played = self._round()
            return Preview(played, score(self.night, played, self.draft.id))
        except Refusal as refusal:
            return Preview(problem=refusal)

    def _round(self) -> Round:
        draft, dealer = self.draft, self.dealer
        if self.game == Game.BAU_CUA:
            bets = {player: {Face(spot): bet for spot, bet in wager.items()} for player, wager in self.bets.items()}
            return DiceRound(dealer, tuple(Face(die.value) for die in draft.dice), bets)
        if self.game == Game.CAO_CAI:
            amounts = {player: wager[HAND] for player, wager in self.bets.items()}
            called = {
                player: draft.results[player] for player in self.seated if player in draft.results.keys() - {dealer}
            }
            return BankRound(dealer, amounts, results=called) if called else BankRound(dealer, amounts, self._hands())
        winners = tuple(player for player in self.seated if player in draft.winners)
        hands = None if winners else self._hands()
        if self.pot:
            return Playoff(dealer, self.pot.tie, hands, winners)
        return PotRound(dealer, draft.stake, hands, tuple(self.seated) if winners else (), winners)

    def _hands(self) -> dict[str, Hand]:
        holders = self.seating.holders()
        if extra := len(self.draft.hands) - len(holders):
            raise Refusal("hands-without-seats", count=extra)
        shown = {holders[hand.id]: tuple(Card.parse(card.value) for card in hand.cards) for hand in self.draft.hands}
        seated = self.seated
        if missing := [player for player in seated if player not in shown and player not in self.draft.folded]:
            raise Refusal("hands-to-come", names=[self.night.player(player).name for player in missing])
        return {player: None if player in self.draft.folded else shown[player] for player in seated}
