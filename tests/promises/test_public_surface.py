"""A program written against a release keeps working."""

import json

import pytest

from tools.public_surface import RELEASED, broken_promises, surface


def test_nothing_released_is_gone(sample_db):
    assert broken_promises(json.loads(RELEASED.read_bytes()), surface(sample_db)) == []


@pytest.mark.parametrize(
    ("today", "expected"),
    [
        ({}, ["f is gone"]),
        ({"f": ["takes a at 1", "needs a"]}, ["f has lost 'takes a at 0'"]),
        ({"f": ["takes a at 0", "needs a", "takes b", "needs b"]}, ["f now needs b"]),
        ({"f": ["takes a at 0", "takes b"], "g": ["needs c"]}, []),
    ],
)
def test_what_counts_as_a_break(today, expected):
    assert broken_promises({"f": ["takes a at 0", "needs a"]}, today) == expected
