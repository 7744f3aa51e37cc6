import contextlib
import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.codec import KINDS, action_from_json
from scoring.actions import Play
from scoring.refusal import Refusal
from scoring.round_json import round_from_json, round_to_json
from scoring.settings import CHOICES
from server.web.words import refusal_text
from tests.support.nights import Evening, random_round

RULES = st.fixed_dictionaries(
    {name: st.sampled_from(choices) for name, choices in CHOICES.items()}
    | {"triples": st.booleans(), "multipliers": st.booleans()}
)


@given(RULES, st.integers(2, 17), st.integers(0, 10**6))
@settings(max_examples=60)
def test_every_round_sums_to_zero_and_survives_its_json(rules, players, seed):
    rng = random.Random(seed)
    table = Evening(names=[f"P{number}" for number in range(players)], tokens=30, **rules)
    for _ in range(12):
        if not table.night.active:
            break
        played = round_from_json(random_round(rng, table.night))
        assert round_from_json(json.loads(json.dumps(round_to_json(played)))) == played
        step = table.do(Play(played))
        night = step.night
        assert sum(step.changes.values()) == 0
        assert sum(table.balances) + night.supply + sum(pot.amount for pot in night.pots) == 0
        assert all(step.outcome.reasons[player] for player in step.outcome.net)


WORDS = st.sampled_from(["p1-abcd", "p2-abcd", "crab", "AS", "folded", "won", "supply", "", "\ud800", "\x00", "free"])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS
ANYTHING = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3), max_leaves=6
)
FIELDS = ["game", "dealer", "dice", "bets", "hands", "stake", "players", "winners", "results", "playoff_of", "changes"]


@contextlib.contextmanager
def at_worst_refused_in_words():
    try:
        yield
    except Refusal as refusal:
        assert refusal_text(refusal).encode()


@given(st.integers(0, 1000), st.sampled_from(FIELDS), ANYTHING)
@settings(max_examples=400)
def test_a_mangled_round_is_played_or_refused(seed, field, value):
    table = Evening()
    with at_worst_refused_in_words():
        table.do(Play(round_from_json(random_round(random.Random(seed), table.night) | {field: value})))


@given(st.sampled_from(list(KINDS)), st.lists(SCALARS | ANYTHING, min_size=3, max_size=3))
@settings(max_examples=400)
def test_a_mangled_action_is_taken_or_refused(shape, values):
    with at_worst_refused_in_words():
        Evening().do(action_from_json({"kind": KINDS[shape], **dict(zip(shape.__match_args__, values, strict=False))}))
