"""Cào cái: each player is compared with the dealer alone, who banks."""

from collections.abc import Mapping
from dataclasses import replace

from scoring.hands import HandValue, compare, rank_hands, value_of
from scoring.night import Night
from scoring.outcome import Outcome, Reason
from scoring.refusal import Refusal
from scoring.rounds import BankRound, Hand, Result
from scoring.settings import DealerTies, Rotation, Settings, Style
from scoring.verify import verify_cards, verify_dealt, verify_wager


def score_bank(night: Night, deal: BankRound) -> Outcome:
    dealt = [deal.dealer, *deal.results] if deal.hands is None else list(deal.hands)
    for player, bet in deal.bets.items():
        verify_wager(night, deal.game, deal.dealer, player, bet)
        if bet and player not in dealt:
            name = night.player(player).name
            raise Refusal("result-missing", name=name) if deal.hands is None else Refusal("hand-missing", name=name)
    verify_dealt(night, dealt, night.settings)
    outcome = _called(night, deal) if deal.hands is None else _shown(night, deal, deal.hands)
    banked = -sum(outcome.net.values())
    reasons = {**outcome.reasons, deal.dealer: (Reason("banked", {"amount": banked}),)}
    return replace(outcome, net={**outcome.net, deal.dealer: banked}, reasons=reasons)


def _shown(night: Night, deal: BankRound, hands: Mapping[str, Hand]) -> Outcome:
    settings = night.settings
    if hands.get(deal.dealer) is None:
        raise Refusal("dealer-must-show", name=night.player(deal.dealer).name)
    verify_cards(night, hands, settings)
    values = {player: value_of(hands[player], settings) for player in night.in_turn(hands, deal.dealer)}
    house = values[deal.dealer]
    net: dict[str, int] = {}
    reasons: dict[str, tuple[Reason, ...]] = {}
    for player, value in values.items():
        if player != deal.dealer:
            net[player], reasons[player] = _against_dealer(value, house, deal.bets.get(player, 0), settings)
    winners = tuple(player for player, value in values.items() if value > house)
    captor = None
    if settings.rotation == Rotation.CAPTURE:
        strong = [player for player in winners if values[player].multiplier > 1]
        captor = max(strong, key=values.__getitem__, default=None)  # of equals, the first in turn
    if captor:
        reasons[captor] += (Reason("deal-captured", {"hand": values[captor].label}),)
    return Outcome(
        net,
        Reason("dealer-shows", {"hand": house.label}),
        reasons,
        hands={player: value.label for player, value in values.items()},
        ranking=rank_hands(values),
        winners=winners,
        captor=captor,
    )


def _against_dealer(hand: HandValue, house: HandValue, bet: int, settings: Settings) -> tuple[int, tuple[Reason, ...]]:
    if hand == house and settings.dealer_ties == DealerTies.PUSH:
        return 0, (compare(hand, house),)
    reason = Reason("tie-to-dealer", {"hand": house.label}) if hand == house else compare(hand, house)
    change = bet if hand > house else -bet
    best = max(hand, house)
    if bet and settings.multipliers and best.multiplier > 1:
        return change * best.multiplier, (reason, Reason("multiplied", {"times": best.multiplier, "hand": best.label}))
    return change, (reason,)


def _called(night: Night, deal: BankRound) -> Outcome:
    if night.settings.style == Style.NORTH and Result.TIED in deal.results.values():
        raise Refusal("no-ties-in-north")
    pushed = night.settings.dealer_ties == DealerTies.PUSH
    paying = {
        Result.WON: (1, Reason("called-won")),
        Result.LOST: (-1, Reason("called-lost")),
        Result.TIED: (0, Reason("called-tied")) if pushed else (-1, Reason("called-tie-to-dealer")),
    }
    players = night.in_turn(deal.results, deal.dealer)
    return Outcome(
        {player: paying[deal.results[player]][0] * deal.bets.get(player, 0) for player in players},
        Reason("called"),
        {player: (paying[deal.results[player]][1],) for player in players},
        winners=tuple(player for player in players if deal.results[player] == Result.WON),
    )
