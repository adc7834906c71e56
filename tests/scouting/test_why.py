"""Why games were lost: patterns and changes that are planted, and lapses in scripted macro."""

import json
import random
from datetime import datetime, timedelta

import numpy as np
import pytest

from comsat import queries
from comsat.analytics import Step
from comsat.analytics.review.changes import exact_chance
from comsat.analytics.review.lapses import Macro, Stay, find_lapses
from comsat.broodwar import Race, item_named, parse_time
from comsat.parsers import read_replay
from comsat.warehouse import ingest
from tests.records.files import write
from tests.support import SAMPLES, comsat

pytestmark = pytest.mark.usefixtures("empty_warehouse")

HEADER = "player,opponent,result,map,opening,opponent_opening,frames,date,crash\n"


def games(count, win_rate, pair="Ann,Bob", seed=0, theirs=None):
    """`win_rate` is given each game's number and facts."""
    chance, lines = random.Random(f"{seed} {pair}"), []
    for number in range(count):
        game = {
            "map": chance.choice(["Python", "Luna", "Destination", "Andromeda"]),
            "ours": chance.choice(["Bio", "Mech", "Wraiths"]),
            "theirs": theirs(number) if theirs else chance.choice(["Muta", "Lurker", "4 Pool"]),
            "frames": chance.randrange(4000, 30000),
            "date": datetime(2024, 1, 1, 12) + timedelta(days=number),
            "crash": "Ann" * (chance.random() < 0.08),
        }
        result = "win" if chance.random() < win_rate(number, game) else "loss"
        lines.append(",".join(map(str, (pair, result, *game.values()))) + "\n")
    return "".join(lines)


def why(tmp_path, db, text):
    ingest(write(tmp_path / "games.csv", HEADER + text), db)
    return queries.why(db, "Ann", "Bob").rows


@pytest.mark.parametrize(
    ("topic", "is_bad", "words"),
    [
        ("map", lambda game: game["map"] == "Luna", "on Luna"),
        ("opening", lambda game: game["ours"] == "Mech", "when opening Mech"),
        ("opening", lambda game: game["theirs"] == "4 Pool", "against 4 Pool"),
        (
            "opening",
            lambda game: (game["ours"], game["theirs"]) == ("Bio", "4 Pool"),
            "with Bio against 4 Pool",
        ),
        ("length", lambda game: game["frames"] < 9000, "that were over before"),
        ("crash", lambda game: game["crash"], "by crashing"),
    ],
)
def test_a_planted_pattern_is_found_and_nothing_else(tmp_path, db, topic, is_bad, words):
    [row] = why(tmp_path, db, games(200, lambda _, g: 0 if is_bad(g) else 0.8)).to_dicts()
    assert row["topic"] == topic
    assert row["finding"].startswith("Ann lost")
    assert words in row["finding"]


def test_noise_gets_a_finding_for_at_most_one_pair_in_twenty(tmp_path, db):
    names = [f"Bot{number}" for number in range(40)]
    why(tmp_path, db, "".join(games(40, lambda *_: 0.5, f"Ann,{name}") for name in ["Bob", *names]))
    assert sum(queries.why(db, "Ann", name).rows.height > 0 for name in names) <= 2


def test_a_change_is_dated_and_put_down_to_their_opening(tmp_path, db):
    text = games(90, lambda n, _: n < 60, theirs=lambda n: "Muta" if n < 60 else "4 Pool")
    [change] = why(tmp_path, db, text).filter(topic="change")["finding"]
    assert change.startswith("From 2024-03-01 (game 61 of 90), Ann won 0 of 30")
    assert "Bob moved from Muta to 4 Pool" in change


@pytest.mark.parametrize(
    ("who", "words"), [("Ann", "Ann then did worse"), ("Bob", "Bob then did better")]
)
def test_whoever_changed_shows_it_against_others(tmp_path, db, who, words):
    rates = {"Ann": lambda n, _: 0.5, "Bob": lambda n, _: 0.5}
    rates[who] = lambda n, _: 0.9 if (n < 50) == (who == "Ann") else 0.1
    text = games(100, lambda n, _: 0.9 if n < 50 else 0.1)
    text += "".join(games(100, rate, f"{name},Cat") for name, rate in rates.items())
    [change] = why(tmp_path, db, text).filter(topic="change")["finding"]
    assert words in change
    assert change.count("against others") == 1


def test_other_opponents_are_no_change_of_form(tmp_path, db):
    later = games(60, lambda *_: 0.1, "Ann,Cat").replace("2024-", "2028-")
    why(tmp_path, db, games(60, lambda *_: 0.9) + later)
    [change] = queries.why(db, "Ann").rows.filter(topic="change")["finding"]
    assert "The opponents changed too, from Bob to Cat" in change


def test_a_start_position_from_a_bots_record(tmp_path, db):
    lines = [
        f"2024-01-{day:02} 10:00:00,2,{clock},{12 - clock},(2)Destination.scx,PvZ_sairdt,none,"
        f"Z_12hatch,{9000 + day},-1,-1,-1,{int(clock == 1)}\n"
        for day, clock in enumerate([1, 7, 7, 1] * 6, 1)
    ]
    ingest(write(tmp_path / "Results_Bob.txt", "".join(lines)), db)
    [finding] = queries.why(db, "BananaBrain", "Bob").rows["finding"]
    assert "lost 12 of 12 (100%) starting at 7 o'clock on Destination" in finding


def test_fishers_test_on_the_lady_tasting_tea():
    assert exact_chance(4, 4, 4, 8) == pytest.approx(2 / 70)
    assert exact_chance(3, 4, 4, 8) == pytest.approx(2 * 17 / 70)


FRAMES = np.ceil(np.arange(121) * 5000 / 42)  # ten minutes
STOP = parse_time("4:00"), parse_time("6:00")
IN_STOP = np.array([STOP[0] <= frame < STOP[1] for frame in FRAMES])


def protoss(stopped=(), **states):
    """One Nexus and one Gateway that work all the time, but for what is `stopped`."""
    steps = [
        Step(item, frame, 0, frame + item.build_frames)
        for item in map(item_named, ("probe", "zealot"))
        for frame in range(0, int(FRAMES[-1]), item.build_frames)
        if not (item.label in stopped and STOP[0] <= frame < STOP[1])
    ]
    usual = {"workers": 12, "supply": 30, "supply_limit": 41, "bases": 1, "mineral_income": 720}
    arrays = {k: np.zeros(121) + v for k, v in (usual | {"minerals": 100} | states).items()}
    return find_lapses(
        Macro(
            Race.PROTOSS,
            steps,
            [Stay(f"Protoss_{name}", 0, None) for name in ("Nexus", "Gateway")],
            FRAMES,
            **arrays,
        )
    )


def test_steady_macro_has_no_lapse():
    assert protoss() == []


@pytest.mark.parametrize(
    ("kind", "macro"),
    [
        ("stopped workers", {"stopped": ["Probe"]}),
        ("idle production", {"stopped": ["Zealot"], "minerals": 500}),
        ("bank", {"minerals": 100 + 1400 * IN_STOP}),
        (
            "supply blocks",
            {
                "stopped": ["Probe", "Zealot"],
                "supply": 30 + 11 * IN_STOP,
                "supply_limit": 41 + 8 * (STOP[1] <= FRAMES),
                "minerals": 100 + 20 * IN_STOP.cumsum() * IN_STOP,
            },
        ),
    ],
)
def test_each_lapse_is_found_at_its_time(kind, macro):
    [lapse] = protoss(**macro)
    assert lapse.kind == kind
    assert (lapse.frame, lapse.end_frame) == pytest.approx(STOP, abs=parse_time("0:25"))


def test_a_gateway_that_has_no_money_is_no_lapse():
    assert protoss(stopped=["Zealot"]) == []


def test_a_zerg_who_spends_no_larvae():
    zeros, egg = np.zeros(121), Step(item_named("ling"), 0, 0, 450)
    states = zeros + 12, zeros + 12, zeros + 17, zeros + 1, zeros + 700, zeros + 600
    [lapse] = find_lapses(
        Macro(Race.ZERG, [egg], [Stay("Zerg_Hatchery", 0, None)], FRAMES, *states)
    )
    assert "missed ~41 larvae" in lapse.text  # one every 342 frames, but for the one replaced


def test_a_replay_and_its_game_get_the_same_answer(sample_db):
    path = SAMPLES / "04_Ironclad_vs_Goonsquad.rep"
    game_id = queries.games(sample_db, source=path.name)["game_id"].item()
    rows = queries.why_game(sample_db, game_id).rows
    assert rows.equals(queries.why_replay(read_replay(path)).rows)
    turns = queries.narrative(sample_db, game_id).filter(kind="turning point")
    assert rows.filter(topic="turning point")["frame"].to_list() == turns["frame"].to_list() != []
    assert json.loads(comsat("why", path, "--format", "json").stdout) == rows.to_dicts()


def test_why_needs_a_game_or_a_player(sample_db):
    assert "Give a game, or --player" in comsat("why", "--db", sample_db).stderr
