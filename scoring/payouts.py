"""What any round would pay at a table."""

from scoring.bau_cua import score_roll
from scoring.cao_cai import score_bank
from scoring.cao_rua import score_playoff, score_pot
from scoring.night import Night
from scoring.outcome import SUPPLY, Outcome, Reason
from scoring.refusal import Refusal
from scoring.rounds import BankRound, DiceRound, FreeRound, Playoff, PotRound, Round
from scoring.verify import verify_active, verify_open


def score(night: Night, played: Round, round_id: str = "") -> Outcome:
    """The outcome of a round played now, or a refusal that says why it cannot be. Nothing is booked."""
    verify_open(night)
    if night.pots and not isinstance(played, Playoff):
        raise Refusal("pot-waiting")
    night.player(played.dealer)
    if not (isinstance(played, Playoff) and played.split):  # a pot is shared out even if its dealer has gone
        verify_active(night, played.dealer)
    match played:
        case DiceRound():
            return score_roll(night, played)
        case PotRound():
            return score_pot(night, played, round_id)
        case Playoff():
            return score_playoff(night, played, round_id)
        case BankRound():
            return score_bank(night, played)
        case FreeRound():
            return _score_free(night, played)


def _score_free(night: Night, played: FreeRound) -> Outcome:
    net = {night.player(player).id: change for player, change in played.changes.items() if player != SUPPLY and change}
    if total := sum(played.changes.values()):
        raise Refusal("changes-unbalanced", total=total)
    if not net:
        raise Refusal("no-changes")
    typed = Reason("typed", {"note": played.note})
    winners = night.in_turn([player for player, change in net.items() if change > 0], played.dealer)
    return Outcome(net, typed, dict.fromkeys(net, (typed,)), played.changes.get(SUPPLY, 0), winners=winners)
