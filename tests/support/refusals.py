"""Expecting a refusal by its code."""

import contextlib

import pytest

from scoring.refusal import Refusal
from server.web.words import refusal_text


@contextlib.contextmanager
def refused(code, **values):
    """The block must raise that refusal, with at least these values, and the refusal must have words."""
    with pytest.raises(Refusal) as raised:
        yield
    assert raised.value.code == code
    assert {name: raised.value.values[name] for name in values} == values
    assert refusal_text(raised.value)
