import re

import pytest

from comsat.analytics import OpeningRules, RulesError, Step
from comsat.broodwar import Race, item_named
from tests.support import ROOT


def labels(race, build, rules=""):
    """`build` is as players post it, `9 pool, 8 proxy gate`, at a step every 25 seconds."""
    steps = []
    for number, entry in enumerate(build.split(", "), 1):
        supply, name = entry.split(" ", 1)
        place = "proxy" if name.startswith("proxy") else "home"
        steps.append(
            Step(item_named(name.removeprefix("proxy ")), 600 * number, int(supply), place=place)
        )
    return OpeningRules(rules).name(Race(race), steps)


@pytest.mark.parametrize(
    ("race", "build", "opening", "follow_up"),
    [
        ("Zerg", "9 pool, 9 overlord", "9 Pool", None),
        ("Zerg", "9 overlord, 9 pool, 11 hatch", "Overpool", None),
        (
            "Zerg",
            "9 overlord, 12 hatch, 11 pool, 13 hatch, 16 lair, 24 spire, 30 muta",
            "12 Hatch",
            "3 Hatch Muta",
        ),
        ("Protoss", "8 pylon, 10 gate, 12 gate", "2 Gate", None),
        ("Protoss", "8 proxy pylon, 9 proxy gate, 9 proxy gate", "Proxy 2 Gate", None),
        ("Protoss", "8 pylon, 11 forge, 14 nexus, 15 gate", "Forge Expand", None),
        ("Protoss", "8 pylon, 10 gate, 13 core, 26 robo, 34 support bay", "1 Gate Core", "Reaver"),
        ("Terran", "8 rax, 8 rax, 9 depot", "BBS", None),
        ("Terran", "9 depot, 11 rax, 15 cc, 20 rax, 22 academy, 28 stim", "1 Rax Expand", "Bio"),
        ("Terran", "9 depot, 12 rax, 16 fact, 21 cc, 24 siege, 32 fact", "Siege Expand", "Mech"),
        ("Terran", "9 depot, 12 rax, 16 fact, 22 starport, 30 cc", "1-1-1", None),
    ],
)
def test_well_known_builds(race, build, opening, follow_up):
    assert [label and label.name for label in labels(race, build)] == [opening, follow_up]


def test_a_label_says_why():
    opening, _ = labels("Zerg", "9 overlord, 12 hatch, 11 pool")
    assert (
        opening.why == "2nd Hatchery (0:50) before Spawning Pool (1:15); 2nd Hatchery at 12 supply"
    )


def test_the_manuals_rules_come_before_the_built_in_ones():
    rules = re.search(r"```toml\n(.*?)```", (ROOT / "docs/openings.md").read_text("utf-8"), re.S)[1]
    assert labels("Zerg", "9 extractor, 8 pool", rules)[0].name == "8 Gas Pool"
    assert labels("Zerg", "9 pool, 8 extractor", rules)[0].name == "9 Pool"
    assert labels("Terran", "9 rax, 9 rax, 9 vessel", rules)[1].name == "Fast Vessel"
    assert labels("Terran", "9 rax, 9 rax, 9 rax, 9 vessel", rules)[1] is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[opening]\n", "not valid TOML.*line 1"),
        ("[opening]\nname = 'A'", r"\[\[opening\]\]"),
        ("[[opening]]\nrace = 'Zerg'", "no name"),
        ("[[opening]]\nname = 'A'\nrace = 'Zerg'\nwhen = 'gate'", "Gateway is not Zerg"),
        ("[[opening]]\nname = '{hatch}'\nrace = 'Zerg'\nwhen = 'pool'", "Write '2nd Hatchery'"),
        ("[[opening]]\nname = 'A'\nrace = 'Zerg'\nwhen = 'pool after gas'", "'A before B'"),
        ("[[opening]]\nname = 'A'\nrace = 'Orc'", "'A'.*race must be"),
        ("[[opening]]\nname = 'A'\nrace = 'Zerg'\nwen = []", "Did you mean 'when'"),
        (
            "[[opening]]\nname = 'A'\nrace = 'Zerg'\nwhen = 'spawning pol'",
            "Did you mean 'Spawning Pool'",
        ),
        (
            "[[opening]]\nname = 'A'\nrace = 'Zerg'\nwhen = '2:00 before pool'",
            "only after 'before'",
        ),
    ],
)
def test_mistakes_in_rules_are_explained(text, words):
    with pytest.raises(RulesError, match=words):
        OpeningRules(text)
