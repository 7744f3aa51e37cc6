import pytest

from ledger.settlements import Settlements
from scoring.actions import Borrow, Give, Rename, Void
from scoring.settling import uncovered
from scoring.totals import Total, totals
from tests.support.nights import Evening
from tests.support.refusals import refused


@pytest.fixture
def settlements(services):
    return Settlements(services.ledger)


@pytest.fixture
def evening(services):
    return lambda token_value=None, **setup: Evening(
        services.ledger, opening={"settle_later": True, "token_value": token_value}, **setup
    )


def plan(settlements, settlement_id="s"):
    settlement, parties = settlements.get(settlement_id)
    names = {"supply": "supply", **parties.names}
    return [(names[each.payer], names[each.payee], each.amount, each.paid) for each in settlement.transfers]


def test_loans_are_counted_and_the_supply_is_a_party_an_owners_or_shared(evening, settlements):
    table = evening(broke="borrow")
    table.do(Borrow(table.b, 50))
    table.roll({table.b: {"gourd": 130}})
    settlements.create("s", [table.id], token_value=1000)
    assert plan(settlements) == [("Bình", "supply", 130_000, False)]
    settlements.redraw("s", 1000, f"{table.id}/{table.c}")
    assert plan(settlements) == [("Bình", "Chi", 130_000, False)]
    settlements.redraw("s", None, "shared")
    assert plan(settlements) == [("Bình", "An", 33, False), ("Bình", "Chi", 32, False), ("Bình", "Dũng", 32, False)]


def test_nights_settled_together_match_people_by_name_and_keep_their_own_values(evening, settlements):
    first, second = evening(1000), evening(names=["BÌNH", "chi"])
    first.do(Give(first.a, first.b, 10))
    second.do(Give(second.a, second.b, 5))
    with refused("token-value-needed"):
        settlements.create("s", [first.id, second.id])
    settlements.create("s", [first.id, second.id], token_value=2000)
    assert plan(settlements) == [("An", "Chi", 10_000, False)]
    assert totals([first.night, second.night])[0] == Total("Bình", nights=2, tokens=-5, money=10_000)


def test_marking_one_transfer_leaves_the_others_as_they_were(evening, settlements):
    table = evening()
    table.play("free", changes=dict(zip(table.ids, (-30, -12, 25, 17), strict=True)))
    first = settlements.create("s", [table.id]).transfers[0]
    before = plan(settlements)
    settlements.mark("s", first.number, True)
    settlements.redraw("s", None, "supply")
    assert plan(settlements) == [(*before[0][:3], True), *before[1:]]
    settlements.mark("s", first.number, False)
    assert plan(settlements) == before


def test_after_a_void_what_was_paid_is_paid_back(evening, settlements):
    table = evening()
    table.play("free", "r", changes={table.a: -30, table.b: 20, table.c: 10})
    paid, unpaid = settlements.create("s", [table.id]).transfers
    settlements.mark("s", paid.number, True)
    table.do(Rename(table.a, "Ân"))
    assert not uncovered(*settlements.get("s"))
    table.do(Void("r"))
    assert uncovered(*settlements.get("s"))
    settlements.redraw("s", None, "supply")
    assert plan(settlements) == [("Ân", "Bình", 20, True), ("Bình", "Ân", 20, False)]
    with refused("unknown-transfer"):
        settlements.mark("s", unpaid.number, True)


def test_a_night_is_settled_once_and_never_if_paid_at_the_table(services, evening, settlements):
    table = evening()
    with refused("paid-at-table"):
        settlements.create("s", [Evening(services.ledger).id])
    assert settlements.create("s", [table.id]) == settlements.create("s", [table.id])
    with refused("already-settling"):
        settlements.create("other", [table.id])
    settlements.cancel("s")
    settlements.create("other", [table.id])
    services.ledger.delete_night(table.id)
    assert settlements.all() == []
