import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.refusal import Refusal
from server.web.words import refusal_text
from server.web.words.amounts import amount, parse_amount, signed


@pytest.mark.parametrize(
    "text",
    ["10000", "10.000", "10,000", "10 000", "10\u202f000", " 10k ", "10K", "10 k", "10 nghìn", "10 ngàn", "10.000đ",
     "10.000 ₫", "+10000", "10.000 VNĐ", "0,01tr", unicodedata.normalize("NFD", "10 nghìn")],
)  # fmt: skip
def test_ten_thousand_as_people_type_it(text):
    assert parse_amount(text) == 10_000


@pytest.mark.parametrize(
    ("text", "number"),
    [("0", 0), ("007", 7), ("1k5", 1500), ("1,5k", 1500), ("1.25k", 1250), ("2tr", 2_000_000), ("1tr2", 1_200_000),
     ("1.000.000", 1_000_000)],
)  # fmt: skip
def test_other_spellings(text, number):
    assert parse_amount(text) == number


@pytest.mark.parametrize(
    "text",
    ["10.5", "10,50", "10.00", "1.0000", "0.500", "1.500k", "1,000.000", "1k50", "1e3", "0x10", "1_000", "5 5", "mười",
     "10²", "½", "--5", "5-", "k", "đ", "10kk", "9" * 31],
)  # fmt: skip
def test_what_could_be_misread_is_refused_by_name(text):
    with pytest.raises(Refusal, match="amount-unclear") as refused:
        parse_amount(text, signed=True)
    assert text[:30] in refusal_text(refused.value)


def test_nothing_typed():
    with pytest.raises(Refusal, match="amount-missing"):
        parse_amount("  ")


def test_a_minus_needs_asking_for():
    assert parse_amount("-5k", signed=True) == parse_amount("−5.000", signed=True) == -5000
    with pytest.raises(Refusal, match="amount-negative"):
        parse_amount("-5")


def test_money_becomes_whole_tokens():
    assert parse_amount("10k", 2000) == parse_amount("5 xu", 2000) == 5
    with pytest.raises(Refusal) as refused:
        parse_amount("5k", 2000)
    assert refusal_text(refused.value) == "“5k” is not a multiple of 2,000, the value of one token."


@settings(derandomize=True)
@given(st.integers(-(10**9), 10**9), st.sampled_from([None, 500, 1000, 10_000]))
def test_what_is_shown_can_be_typed_back(tokens, value):
    for shown in (amount(tokens, value), signed(tokens, value), amount(tokens, value).replace(",", ".")):
        assert parse_amount(shown, value, signed=True) == tokens
