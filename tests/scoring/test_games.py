import pytest

from scoring.outcome import Reason
from tests.support.nights import BA_CAO, BU, NINE, OTHER_NINE, SEVEN, THIRD_NINE, Evening
from tests.support.refusals import refused


def test_crab_crab_fish_pays_each_face_with_its_reason():
    table = Evening()
    outcome = table.roll({table.b: {"crab": 5, "gourd": 2}, table.a: {"fish": 1}})
    assert outcome.changes == {table.b: 8, table.a: 1, "supply": -9}
    assert outcome.reasons[table.b] == (
        Reason("face-lost", {"face": "gourd", "bet": 2}),
        Reason("face-won", {"face": "crab", "bet": 5, "count": 2, "amount": 10}),
    )


def test_a_banking_dealer_pays_in_full_and_goes_out():
    table = Evening(bank="dealer")
    table.roll({table.b: {"crab": 100}})
    assert table.balances == [-100, 300, 100, 100]
    assert table.night.player(table.a).out
    assert table.night.dealer == table.b


@pytest.mark.parametrize(
    ("rules", "winner", "loser", "code", "values"),
    [
        ({}, SEVEN, BU, "hand-beats", ("7", "0")),
        ({}, BA_CAO, "4S 5H KC", "hand-beats", ("ba-cao", "9")),
        ({}, "AS KC QC", "10S JH QD", "hand-beats", ("1", "0")),
        ({"style": "north"}, "AS 7C 2D", "3H 4C 3S", "card-beats", ("10", "2D", "3H")),
        ({"style": "north"}, "AD 3C 6H", "2S 2C 6D", "card-beats", ("10", "AD", "6D")),
        ({"style": "north"}, "2D 3C 5S", "9H 7C 4S", "card-beats", ("10", "2D", "9H")),
        ({"style": "north"}, "2H 3C 4S", "AH 5C 3S", "card-beats", ("9", "2H", "AH")),
        ({"style": "north"}, "2C 3S 4S", "9S 8S 2S", "card-beats", ("9", "2C", "9S")),
        ({"style": "north"}, "AS 7C 2S", "AD 5D 3D", "hand-beats", ("10", "9")),
        ({"triples": True}, "2S 2H 2D", BA_CAO, "hand-beats", ("sap-2", "ba-cao")),
        ({"triples": True}, "AS AH AD", "KS KH KD", "hand-beats", ("sap-A", "sap-K")),
        ({"triples": True}, "JS JH JD", "10S 10H 10D", "hand-beats", ("sap-J", "sap-10")),
        ({"triples": True, "style": "north"}, "AS AH AC", "9S 9H 9D", "hand-beats", ("sap-A", "sap-9")),
        ({}, SEVEN, "2S 2H 2D", "hand-beats", ("7", "6")),
    ],
)
def test_which_hand_wins_and_why(rules, winner, loser, code, values):
    table = Evening(**rules)
    outcome = table.play("cao-rua", stake=5, hands={table.a: loser, table.b: winner})
    assert outcome.net == {table.a: -5, table.b: 5}
    assert (outcome.summary.code, tuple(outcome.summary.values.values())) == (code, values)


def test_suits_never_count_in_the_south_and_odd_tokens_go_after_the_dealer():
    table = Evening()
    hands = {table.a: NINE, table.b: OTHER_NINE, table.c: BU, table.d: THIRD_NINE}
    outcome = table.play("cao-rua", dealer=table.b, stake=2, hands=hands)
    assert outcome.net == {table.d: 1, table.a: 1, table.b: 0, table.c: -2}
    assert outcome.ranking == ((table.d, table.a, table.b), (table.c,))


def test_a_folded_hand_loses_even_to_bu():
    table = Evening()
    assert table.play("cao-rua", stake=5, hands={table.a: "folded", table.b: BU}).net == {table.a: -5, table.b: 5}
    assert table.play("cao-cai", bets={table.b: 5}, hands={table.a: BU, table.b: "folded"}).net[table.b] == -5


def test_a_playoff_narrows_until_one_wins():
    table = Evening(pot_ties="playoff", tokens=10)
    a, b, c, d = table.ids
    tie = table.play("cao-rua", "tie", stake=10, hands={a: NINE, b: OTHER_NINE, c: THIRD_NINE, d: BU})
    assert set(tie.playoff) == {a, b, c}
    assert [player.out for player in table.night.players] == [False, False, False, True]
    with refused("pot-waiting"):
        table.roll()
    with refused("playoff-players"):
        table.play("cao-rua", playoff_of="tie", hands={a: NINE, b: BU})
    again = table.play("cao-rua", "again", playoff_of="tie", hands={a: NINE, b: OTHER_NINE, c: BU})
    assert (set(again.playoff), again.changes) == ({a, b}, {})
    with refused("no-such-pot"):
        table.play("cao-rua", playoff_of="tie", hands={a: NINE, b: BU})
    table.play("cao-rua", playoff_of="again", hands={a: BU, b: SEVEN})
    assert (table.balances, table.night.played, table.night.pot) == ([0, 40, 0, 0], 1, None)


def test_with_no_stake_hands_are_ranked_and_no_pot_waits():
    table = Evening(pot_ties="playoff")
    outcome = table.play("cao-rua", stake=0, hands={table.a: NINE, table.b: OTHER_NINE})
    assert (outcome.changes, outcome.playoff, len(outcome.winners), table.night.played) == ({}, (), 2, 1)


@pytest.mark.parametrize(
    ("rules", "dealer", "player", "net"),
    [
        ({}, SEVEN, NINE, 5),
        ({}, NINE, SEVEN, -5),
        ({}, NINE, OTHER_NINE, 0),
        ({"dealer_ties": "dealer"}, NINE, OTHER_NINE, -5),
        ({}, NINE, BA_CAO, 5),
        ({"multipliers": True}, SEVEN, NINE, 5),
        ({"multipliers": True}, NINE, BA_CAO, 10),
        ({"multipliers": True}, BA_CAO, NINE, -10),
        ({"multipliers": True}, BA_CAO, "folded", -10),
        ({"multipliers": True}, BA_CAO, "QS QH KS", 0),
        ({"multipliers": True, "dealer_ties": "dealer"}, BA_CAO, "QS QH KS", -10),
        ({"multipliers": True}, NINE, "QS QH QD", 10),
        ({"multipliers": True, "triples": True}, BA_CAO, "QS QH QD", 15),
        ({"multipliers": True, "triples": True}, "10S 10H 10D", BA_CAO, -15),
        ({"multipliers": True, "style": "north"}, "3H 4C 3S", "AS 7C 2D", 10),
    ],
)
def test_cao_cai_pays(rules, dealer, player, net):
    table = Evening(**rules)
    outcome = table.play("cao-cai", bets={table.b: 5}, hands={table.a: dealer, table.b: player})
    assert outcome.net == {table.b: net, table.a: -net}


def test_called_results_need_no_cards():
    table = Evening(dealer_ties="dealer")
    a, b, c, d = table.ids
    assert table.play("cao-rua", stake=3, players=[a, b, c], winners=[a, c]).net == {a: 1, b: -3, c: 2}
    called = table.play("cao-cai", bets={b: 1, c: 2, d: 4}, results={b: "won", c: "lost", d: "tied"})
    assert (called.net, called.summary.code) == ({a: 5, b: 1, c: -2, d: -4}, "called")


def test_a_free_round_moves_what_is_typed():
    table = Evening()
    table.play("free", changes={table.a: 7, table.b: -4, "supply": -3}, note="Lô tô")
    assert (table.balances, table.night.supply_result) == ([107, 96, 100, 100], -3)


A, B, C = (f"p{seat}-abcd" for seat in (1, 2, 3))
ROLL = {"game": "bau-cua", "dice": "crab crab fish"}
POT = {"game": "cao-rua", "stake": 5}
BANK = {"game": "cao-cai", "bets": {B: 5}}
NORTH = {"style": "north"}


@pytest.mark.parametrize(
    ("rules", "fields", "code"),
    [
        ({}, ROLL | {"dice": "crab crab"}, "dice-count"),
        ({}, ROLL | {"dice": "crab crab tiger"}, "face-not-in-set"),
        ({}, ROLL | {"dice": "crab crab cat"}, "unknown-face"),
        ({"sixth": "tiger"}, ROLL | {"bets": {B: {"stag": 1}}}, "face-not-in-set"),
        ({}, ROLL | {"bets": {B: {"crab": 60, "fish": 41}}}, "bet-above-balance"),
        ({"broke": "borrow"}, ROLL | {"bets": {B: {"crab": 101}}}, "bet-above-balance"),
        ({}, ROLL | {"bets": {B: {"crab": -1}}}, "number-out-of-range"),
        ({"broke": "tab"}, ROLL | {"bets": {B: {"crab": 10**30}}}, "number-out-of-range"),
        *[({}, ROLL | {"bets": {B: {"crab": bet}}}, "not-whole-number") for bet in (True, 5.0, "5", None)],
        ({}, ROLL | {"bets": {"nobody": {}}}, "unknown-player"),
        ({}, ROLL | {"bets": {"supply": {"crab": 1}}}, "unknown-player"),
        ({}, ROLL | {"dealer": "nobody"}, "unknown-player"),
        ({}, ROLL | {"bet": {}}, "unknown-field"),
        ({"bank": "dealer"}, ROLL | {"bets": {A: {"crab": 1}}}, "dealer-cannot-bet"),
        ({"min_bet": 5}, ROLL | {"bets": {B: {"crab": 5, "fish": 4}}}, "bet-too-small"),
        ({"max_bet": 4}, POT | {"hands": {A: NINE, B: BU}}, "bet-too-large"),
        ({}, {"game": "poker"}, "unknown-game"),
        ({}, POT, "missing-field"),
        ({}, POT | {"stake": 101, "hands": {A: NINE, B: BU}}, "bet-above-balance"),
        ({}, POT | {"hands": {A: NINE}}, "too-few-hands"),
        ({}, POT | {"hands": {A: NINE, B: "3H 5C 6C"}}, "card-twice"),
        ({}, POT | {"hands": {A: NINE, B: "5C 6C"}}, "hand-size"),
        ({}, POT | {"hands": {A: NINE, B: "5C 6C 1S"}}, "unknown-card"),
        (NORTH, POT | {"hands": {A: NINE, B: "5C 6C KS"}}, "card-not-in-deck"),
        ({}, POT | {"hands": {A: "folded", B: "folded"}}, "nobody-shows"),
        ({}, POT | {"hands": {A: NINE, B: BU}, "winners": [B]}, "cards-and-call"),
        ({}, POT | {"players": [A, B], "winners": [C]}, "winner-not-dealt"),
        ({}, POT | {"players": [A, B], "winners": []}, "no-winner"),
        ({}, POT | {"players": [A, A], "winners": [A]}, "player-twice"),
        (NORTH, POT | {"players": [A, B], "winners": [A, B]}, "no-ties-in-north"),
        ({}, POT | {"playoff_of": "r", "hands": {A: NINE, B: BU}}, "playoff-has-stake"),
        ({}, BANK | {"hands": {A: "folded", B: BU}}, "dealer-must-show"),
        ({}, BANK | {"hands": {C: NINE, B: BU}}, "dealer-must-show"),
        ({}, BANK | {"hands": {A: NINE, C: BU}}, "hand-missing"),
        ({}, BANK | {"bets": {A: 5}, "hands": {A: NINE, B: BU}}, "dealer-cannot-bet"),
        ({}, BANK | {"results": {C: "won"}}, "result-missing"),
        ({}, BANK | {"results": {B: "drew"}}, "unknown-result"),
        ({}, {"game": "free", "changes": {A: 5, B: -4}}, "changes-unbalanced"),
        ({}, {"game": "free", "changes": {A: 5, "pot": -5}}, "unknown-player"),
        ({}, {"game": "free", "changes": {}}, "no-changes"),
    ],
)
def test_a_bad_round_is_refused_by_name_and_moves_nothing(rules, fields, code):
    table = Evening(**rules)
    before = table.night
    with refused(code):
        table.play(**fields)
    assert table.night == before


def test_the_north_deals_at_most_twelve_hands():
    table = Evening(names=[f"P{number}" for number in range(13)], **NORTH)
    with refused("too-many-hands", limit=12):
        table.play("cao-rua", stake=1, players=table.ids, winners=[table.a])
