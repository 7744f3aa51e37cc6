"""Cào rùa: everyone pays the same stake, and the best hand takes the pot."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from scoring.hands import Kind, compare, rank_hands, value_of
from scoring.night import Night
from scoring.outcome import Outcome, Pot, Reason
from scoring.refusal import Refusal
from scoring.rounds import Hand, Playoff, PotRound
from scoring.settings import PotTies, Style
from scoring.verify import verify_cards, verify_dealt, verify_wager


def score_pot(night: Night, deal: PotRound, round_id: str) -> Outcome:
    dealt = deal.players if deal.hands is None else tuple(deal.hands)
    verify_dealt(night, dealt, night.settings)
    for player in dealt:
        verify_wager(night, deal.game, deal.dealer, player, deal.stake)
    players = night.in_turn(dealt, deal.dealer)
    pot = Pot(round_id, night.last_number + 1, deal.stake * len(players), players, deal.dealer, night.settings)
    decided = _called(night, pot, deal.winners) if deal.hands is None else _shown(night, pot, deal.hands)
    return _pay(decided, pot, deal.stake, ties_wait=night.settings.pot_ties == PotTies.PLAYOFF)


def waiting_pot(night: Night, tie: str) -> Pot:
    for pot in night.pots:
        if pot.tie == tie:
            return pot
    raise Refusal("no-such-pot")


def score_playoff(night: Night, deal: Playoff, round_id: str) -> Outcome:
    waiting = waiting_pot(night, deal.playoff_of)
    if deal.hands is not None and set(deal.hands) != set(waiting.players):
        raise Refusal("playoff-players", names=[night.player(player).name for player in waiting.players])
    pot = replace(waiting, tie=round_id, dealer=deal.dealer, players=night.in_turn(waiting.players, deal.dealer))
    decided = _called(night, pot, deal.winners) if deal.hands is None else _shown(night, pot, deal.hands)
    return _pay(decided, pot, 0, ties_wait=not deal.split)


def _shown(night: Night, pot: Pot, hands: Mapping[str, Hand]) -> Outcome:
    verify_cards(night, hands, pot.settings)
    values = {player: value_of(hands[player], pot.settings) for player in pot.players}
    best, second = sorted(values.values(), reverse=True)[:2]
    if best.kind == Kind.FOLDED:
        raise Refusal("nobody-shows")
    summary = Reason("others-folded", {"hand": best.label}) if second.kind == Kind.FOLDED else compare(best, second)
    reasons = {player: (summary if value == best else compare(best, value),) for player, value in values.items()}
    ranking = rank_hands(values)
    labels = {player: value.label for player, value in values.items()}
    return Outcome({}, summary, reasons, hands=labels, ranking=ranking, winners=ranking[0])


def _called(night: Night, pot: Pot, winners: Collection[str]) -> Outcome:
    if not winners:
        raise Refusal("no-winner")
    for winner in winners:
        if winner not in pot.players:
            raise Refusal("winner-not-dealt", name=night.player(winner).name)
    in_turn = night.in_turn(winners, pot.dealer)
    if len(in_turn) > 1 and pot.settings.style == Style.NORTH:
        raise Refusal("no-ties-in-north")
    best = Reason("called-won" if len(in_turn) == 1 else "called-tied")
    reasons = {player: (best if player in in_turn else Reason("called-lost"),) for player in pot.players}
    return Outcome({}, Reason("called"), reasons, winners=in_turn)


def _pay(decided: Outcome, pot: Pot, stake: int, ties_wait: bool) -> Outcome:
    net = dict.fromkeys(pot.players, -stake)
    reasons = dict(decided.reasons)
    winners = decided.winners
    if not pot.amount:
        return replace(decided, net=net)
    if len(winners) > 1 and ties_wait:
        for winner in winners:
            reasons[winner] += (Reason("pot-waits", {"pot": pot.amount}),)
        return replace(decided, net=net, reasons=reasons, winners=(), pot=replace(pot, players=winners))
    share, left_over = divmod(pot.amount, len(winners))
    taken = Reason("pot-taken", {"pot": pot.amount})
    split = Reason("pot-split", {"pot": pot.amount, "ways": len(winners), "share": share})
    for turn, winner in enumerate(winners):
        net[winner] += share
        reasons[winner] += (taken if len(winners) == 1 else split,)
        if turn < left_over:
            net[winner] += 1
            reasons[winner] += (Reason("odd-token"),)
    return replace(decided, net=net, reasons=reasons)
