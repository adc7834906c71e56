"""A program written against a release keeps working."""

import json

import pytest

from comsat.dashboards.routes import ROUTES
from tools.public_surface import RELEASED, broken_promises, surface


def test_nothing_released_is_gone_and_a_release_would_record_all_that_is_new(sample_db):
    today = surface(sample_db)
    assert broken_promises(json.loads(RELEASED.read_bytes()), today) == []

    printing = {name for name, features in today.items() if "--format csv" in features}
    examples = "\n".join(name for name in today if name.endswith("--format csv"))
    unrecorded = {name for name in printing if f"{name} " not in examples}
    assert unrecorded == {"comsat sql", "comsat export"}  # their columns are the tables'
    pages = {name.split("/")[1] for name in today if name.startswith("/")}
    assert ROUTES.keys() - pages == {"home", "book", "download", "trace", "battle-trial"}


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
