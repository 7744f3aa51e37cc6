"""The family's guide names each button by the words that are on it."""

import re

import pytest

from server.web import i18n
from tests.words.missing import ROOT, source_files, strings_in

NOT_ON_A_PAGE = {"Start tetmat", "?"}


def bold_words(language):
    guide = (ROOT / "docs" / f"guide.{language}.md").read_text(encoding="utf-8")
    return [words for words in re.findall(r"\*\*(.+?)\*\*", guide) if words not in NOT_ON_A_PAGE]


@pytest.fixture
def english():
    return bold_words("en")


def test_the_english_guide_names_real_buttons(english):
    assert set(english) - {message for message, _ in strings_in(source_files(["server"]))} == set()


def test_the_vietnamese_guide_names_the_same_ones(english):
    assert bold_words("vi") == [i18n.catalog("vi")[words].string for words in english]
