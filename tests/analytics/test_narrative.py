"""Stories of made-up games, whose fights and chances are written out here."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat.analytics.story.first_and_last_lines import Ending
from comsat.analytics.story.narrative import narrate
from comsat.analytics.story.records import Event, Fight, Fighter
from comsat.analytics.story.turning_points import Curve, State, largest_swings
from comsat.analytics.story.wording import Player, fight_words, loss_words
from comsat.broodwar import format_time
from comsat.broodwar import parse_time as at

END = Ending(at("15:00"))
ANN = Player(0, "Ann", 1, "win", opening="12 Hatch", follow_up="3 Hatch Muta")
BOB = Player(1, "Bob", 2, "loss", opening="1 Rax Expand", left_frame=END.frame)
UNDECIDED = [ANN._replace(result="unknown"), BOB._replace(result="unknown")]


def fight(time, place, *losses, army=1000, x=1000):
    fighters = tuple(Fighter(slot, army, lost, 0, 0) for slot, lost in enumerate(losses))
    return Fight(at(time), at(time) + 300, x, 1000, place, fighters)


def event(kind, time, detail=None):
    return Event(kind, at(time), 0, 1, 1000, 1000, "Bob's main", detail)


def told(players=(ANN, BOB), fights=(), events=(), chances=None, ending=END):
    """`chances` are Ann's, by time. She has twice Bob's workers."""
    states = []
    for frame in range(0, ending.frame, 120) if chances else ():
        chance = float(np.interp(frame, list(map(at, chances)), list(chances.values())))
        states.append(State(0, frame, 40, 1000, 121, 2, chance))
        states.append(State(1, frame, 20, 1000, 58, 2, 1 - chance))
    lines = narrate(players, fights, events, states, ending)
    return [
        " ".join(filter(None, (format_time(line.frame), line.text, line.detail))) for line in lines
    ]


def test_a_duel_from_its_openings_to_its_end():
    fights = [
        fight("2:00", "Ann's main", 0, 50),  # a scout
        fight("5:00", "Ann's natural", 310, 0),
        fight("7:00", "the centre", 150, 140),
        fight("10:00", "Bob's main", 420, 2480),
    ]
    chances = {"5:00": 0.5, "5:15": 0.3, "10:00": 0.3, "10:15": 0.85}
    assert told(
        fights=fights, events=[event("harass", "9:50", "9 Mutalisks")], chances=chances
    ) == [
        "0:00 Ann opened with 12 Hatch into 3 Hatch Muta, and Bob with 1 Rax Expand.",
        "5:00 Bob won the first real fight at Ann's natural. Ann lost ~300, Bob next to nothing."
        " That put Bob ahead.",
        "10:00 Ann harassed Bob's main with ~9 Mutalisks, and it paid off."
        " Bob lost ~2,500, Ann ~400. That turned the game around for Ann.",
        "15:00 Bob left, and Ann won, with ~120 supply to ~60.",
    ]


def test_a_fight_that_flares_up_again_is_told_once():
    here = [fight("8:00", "the centre", 100, 600), fight("8:20", "the centre", 100, 900)]
    elsewhere = fight("8:10", "Ann's main", 50, 0, x=3000)
    assert told(fights=[*here, elsewhere])[1:-1] == [
        "8:00 Ann won the first real fight in the centre. Bob lost ~1,500, Ann ~200."
    ]


def test_a_shuttle_beside_a_whole_army_makes_no_drop_of_a_battle():
    lines = told(
        fights=[fight("9:00", "Bob's main", 900, 3000, army=6000)], events=[event("drop", "9:05")]
    )
    assert "9:00 Ann won the first real fight in Bob's main. Bob lost ~3,000, Ann ~900." in lines


def test_a_lost_fight_does_not_explain_a_rise():
    lines = told(fights=[fight("6:00", "the centre", 900, 100)], chances={"6:00": 0.5, "6:30": 0.8})
    assert "That" not in lines[1]
    assert lines[2].endswith("Ann pulled ahead, with ~40 workers to ~20.")


@pytest.mark.parametrize(
    ("players", "chances", "ending", "words"),
    [
        (UNDECIDED, None, END, "The result is unknown."),
        (
            UNDECIDED,
            {"0:00": 0.5},
            END,
            "The result is unknown, and the game was too close to call.",
        ),
        (
            UNDECIDED,
            {"0:00": 0.3},
            END._replace(lean=(2, 0.71)),
            "The result is unknown. The game leant to Bob (~70%).",
        ),
        (
            [ANN, BOB._replace(fault="crash")],
            {"0:00": 0.1},
            END,
            "Bob crashed, and Ann won, though the estimates had them behind.",
        ),
        ([ANN, BOB], None, END._replace(was_disconnect=True), "Bob was disconnected, and Ann won."),
    ],
)
def test_endings(players, chances, ending, words):
    assert told(players, chances=chances, ending=ending)[-1] == f"15:00 {words}"


def test_against_the_computer_the_events_are_the_story():
    players = [UNDECIDED[0], Player(1, "Bob", 2, computer=True)]
    events = [event("attack", "6:00", "12 Zerglings, 2 Lurkers"), event("attack", "9:00")]
    assert told(players, events=events) == [
        "0:00 Ann opened with 12 Hatch into 3 Hatch Muta.",
        "6:00 Ann attacked Bob's main with ~12 Zerglings and 2 Lurkers.",
        "15:00 The result is unknown.",
    ]


def test_allies_lose_together_and_a_bystander_wins_nothing():
    players = [ANN, BOB, Player(2, "Cat", 1), Player(3, "Dan", 3)]
    battle = fight("9:00", "near 3 o'clock", 500, 2000, 300)
    battle = battle._replace(fighters=(*battle.fighters, Fighter(3, 100, 0, 0, 0)))
    assert fight_words(battle, players) == "Ann and Cat won a battle near 3 o'clock"
    assert loss_words(battle, players) == "Bob lost ~2,000, Ann and Cat ~800"


@given(st.lists(st.floats(0, 1), min_size=2, max_size=60))
def test_swings_rise_and_never_overlap(chances):
    frames = list(range(0, 120 * len(chances), 120))
    swings = largest_swings(
        {1: Curve(frames, chances), 2: Curve(frames, [1 - c for c in chances])}, 6
    )
    assert all(swing.frame < swing.end_frame and swing.before < swing.after for swing in swings)
    assert all(one.end_frame <= later.frame for one, later in pairwise(sorted(swings)))


@pytest.mark.parametrize("place", ["Ann's main", "outside Ann's natural"])
def test_nobody_attacks_their_own_base(place):
    lines = told(
        fights=[fight("9:00", place, 200, 900)], events=[event("attack", "9:00", "9 Zealots")]
    )
    assert not any("their" in line and "attacked" in line for line in lines)


def test_each_players_rush_is_told_once_as_it_begins():
    events = [
        event("rush", "1:43", "Marines"),
        event("rush", "3:03", "Bunker"),
        event("rush", "3:14", "Cannons")._replace(slot=1, target_slot=0),
        event("attack", "3:25", "4 Marines"),
    ]
    assert told(events=events)[1:-1] == [
        "1:43 Ann began a Marine rush against Bob, and a Bunker rush at 3:03.",
        "3:14 Bob began a Cannon rush against Ann.",
    ]


@pytest.mark.parametrize(("force", "is_credited"), [("3 Zealots", False), ("20 Dragoons", True)])
def test_only_a_force_of_its_size_is_credited_with_a_battle(force, is_credited):
    battle = fight("9:00", "Bob's main", 4000, 3700)
    lines = told(fights=[battle], events=[event("attack", "9:00", force)])
    assert any("attacked" in line and "lost" in line for line in lines) == is_credited


@pytest.mark.parametrize(
    ("bobs_loss", "before", "after", "effects"),
    [
        (1100, 0.2, 0.9, []),
        (3000, 0.37, 0.61, ["put Ann ahead."]),
        (3000, 0.25, 0.75, ["turned the game around for Ann."]),
    ],
)
def test_strong_words_need_a_won_fight_and_a_strong_swing(bobs_loss, before, after, effects):
    battle = fight("6:00", "the centre", 1000, bobs_loss)
    lines = told(fights=[battle], chances={"6:00": before, "6:20": after})
    assert [line.split(" That ")[1] for line in lines if " That " in line] == effects


@pytest.mark.parametrize(("workers", "army", "count"), [(20, 900, 0), (26, 650, 1), (17, 1200, 1)])
def test_only_a_material_lead_is_told(workers, army, count):
    states = []
    for frame in range(0, END.frame, 120):
        chance = 0.45 if frame < at("4:00") else 0.75
        states += (
            State(0, frame, workers, army, 30, 1, chance),
            State(1, frame, 17, 650, 25, 1, 1 - chance),
        )
    lines = narrate([ANN, BOB], [], [], states, END)
    assert sum("pulled ahead" in line.text for line in lines) == count
