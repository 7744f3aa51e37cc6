"""Bầu cua: a bet wins itself once for each die that shows its face, and is lost if none does."""

from scoring.faces import Face
from scoring.night import Night
from scoring.outcome import Outcome, Reason
from scoring.refusal import Refusal
from scoring.rounds import DiceRound
from scoring.settings import Bank
from scoring.verify import verify_face, verify_wager


def score_roll(night: Night, roll: DiceRound) -> Outcome:
    if len(roll.dice) != 3:
        raise Refusal("dice-count", count=len(roll.dice))
    for face in roll.dice:
        verify_face(night.settings, face)
    net: dict[str, int] = {}
    reasons: dict[str, tuple[Reason, ...]] = {}
    for player, wager in roll.bets.items():
        verify_wager(night, roll.game, roll.dealer, player, wager)
        paid = [_pay(face, wager[face], roll.dice.count(face)) for face in Face if wager.get(face)]
        if paid:
            net[player] = sum(change for change, _ in paid)
            reasons[player] = tuple(reason for _, reason in paid)
    winners = night.in_turn([player for player, change in net.items() if change > 0], roll.dealer)
    summary = Reason("rolled", {"dice": [str(face) for face in roll.dice]})
    banked = -sum(net.values())
    if night.settings.bank == Bank.SUPPLY:
        return Outcome(net, summary, reasons, supply=banked, winners=winners)
    if net:
        net[roll.dealer] = banked
        reasons[roll.dealer] = (Reason("banked", {"amount": banked}),)
    return Outcome(net, summary, reasons, winners=winners)


def _pay(face: Face, bet: int, count: int) -> tuple[int, Reason]:
    if count:
        return bet * count, Reason("face-won", {"face": str(face), "bet": bet, "count": count, "amount": bet * count})
    return -bet, Reason("face-lost", {"face": str(face), "bet": bet})
