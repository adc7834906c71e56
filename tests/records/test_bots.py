from datetime import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from comsat.parsers import RecordsError, read_records
from tests.records.files import (
    BASIL_BOT,
    BASIL_LADDER,
    CHERRY,
    MCRAVE,
    PURPLE,
    json_report,
    read,
    result_line,
    steamhammer,
)


def told(game):
    return *(side.name for side in game.sides), game.winner


def times(game):
    return {(t.side, t.event, t.name): (t.frame, t.seen) for t in game.timings}


def test_steamhammers_four_formats_in_one_file(tmp_path):
    labels = ["1.4", "2018-07-02", "3.0", "4.2.2"]
    games = read(tmp_path / "om_Iron_bot.txt", "".join(map(steamhammer, labels))).games
    assert len({game.key for game in games}) == 1  # a rewrite under a newer label is the same game
    for label, game in zip(labels, games, strict=True):
        us, them = game.sides
        assert (told(game), game.frames) == (("Steamhammer", "Iron_bot", 0), 9000)
        assert (us.race, us.opening, them.race, them.predicted_plan, them.plan) == (
            "Zerg",
            "9Pool",
            "Terran",
            "Turtle",
            "Fast rush",
        )
        assert times(game)[1, "mobile anti-air", None] == (3006, True)
        assert (1, "air", None) not in times(game)
        event = (1, "gas spent", None) if label in labels[2:] else (0, "steal ordered", None)
        assert times(game)[event] == ((4444, True) if label in labels[2:] else (2791, False))


def test_skill_lines(tmp_path):
    skills = [
        "gas steal: 2791 3000 3900",
        "unit timings:  7 2435 111 -3300 113 -34560",
        "battles: 8261 -1 -1 43 3 -1 8643 193 13 0 5 -1",
        "opening timing: 5000 16 1 2 3 4 2 0 0 2 142 4056 -1 27 4800 -1 11 4992",
        "bases:  9 0 -1 3120 -1 -8320",
        "enemy ups:  5 7000 + 7 2 8800",
        "tea: two sugars",
    ]
    (game,) = read(tmp_path / "om_X.txt", steamhammer("4.2.2", skills=skills)).games
    assert (
        times(game).items()
        >= {
            (0, "steal lost", None): (3900, False),
            (1, "unit", "Terran_SCV"): (2435, True),
            (1, "predicted completion", "Terran_Barracks"): (3300, True),
            (0, "completed", "Metabolic_Boost"): (4800, False),
            (0, "completed", "Burrowing"): (4992, False),
            (1, "base lost", "1"): (8320, True),
            (1, "tech", "Tank_Siege_Mode"): (7000, True),
            (1, "upgrade 2", "Terran_Infantry_Weapons"): (8800, True),
        }.items()
    )
    assert "Terran_Factory" not in {timing.name for timing in game.timings}
    assert [(b["tiles_from_us"], b["enemy_army"]) for b in game.details["battles"]] == [
        (None, {"Zerg_Mutalisk": 3}),
        (193, {"Terran_Marine": 5}),
    ]
    assert game.details["other_skills"] == {"tea": "two sugars"}


def test_a_bad_record_costs_only_itself(tmp_path):
    good, lines = steamhammer(), steamhammer().count("\n")
    records = read(
        tmp_path / "om_X.txt", steamhammer(won="x") + good[:40] + "\r\n" + good + good[:-12]
    )
    assert len(records.games) == 1
    assert [line for line, _ in records.problems][:2] == [1, lines + 1]
    assert len(records.problems) == 3


def test_purplewave(tmp_path):
    (game,) = read(tmp_path / "any name.csv", PURPLE).games
    assert (told(game), game.played_at) == (
        ("PurpleWave", "Iron bot", 0),
        datetime(2023, 11, 14, 22, 13, 20),
    )
    assert (game.sides[0].opening, game.sides[1].plan) == ("PvT13Nexus", "2Fac")


def test_mcrave(tmp_path):
    (game,) = read(tmp_path / "ZvT_Iron_bot_v7 Info.txt", MCRAVE, writer="Mine").games
    assert (told(game), game.frames, game.sides[1].race) == (
        ("Mine", "Iron_bot", 1),
        14_406,  # 605 seconds of 23.81 frames
        "Terran",
    )
    assert game.sides[0].opening == "HatchPool 12Hatch 2HatchMuta"
    assert [timing.frame for timing in game.timings] == [3096, 8572]


def test_cherrypi(tmp_path):
    assert [told(g) for g in read(tmp_path / "iron.json", CHERRY).games] == [
        ("CherryPi", "iron", 0),
        ("CherryPi", "iron", 1),
    ]


def test_basils_two_files(tmp_path):
    first, second = read(tmp_path / "Ann/allGameResults.json", BASIL_BOT).games
    assert (told(first), first.map, first.played_at) == (
        ("Ann", "a: b", 0),
        "Tau Cross",
        datetime(2023, 11, 14, 21),
    )
    assert (told(second), second.map) == (("Ann", "Bob", 1), None)
    (game,) = read(tmp_path / "games_24h.json", BASIL_LADDER).games
    assert (told(game), game.ending, game.link) == (("Bob", "Ann", 1), "crash", "name CTR_1A2B")


def test_the_real_files(shared_data):
    folder = shared_data / "records"

    def games(pattern):
        files = [read_records(path) for path in folder.glob(pattern)]
        assert [problem for records in files for problem in records.problems] == []
        return [game for records in files for game in records.games]

    # The counts, and that these two hold only wins, are as the files' collector states them.
    assert [game.winner for game in games("steamhammer-om/y*/*")] == [0] * 20
    assert [game.winner for game in games("microwave-history/*/*")] == [0] * 22
    assert len(games("bananabrain-results/*/*")) == 98
    assert len(games("stardust-jsonl/*/*/*")) == 5
    assert {told(game) for game in games("sc-docker/*/*")} == {
        ("UITtest2", "PurpleWave", 1),
        ("PeregrineBot", "Travis Shelton", None),
    }
    assert games("steamhammer-om/s*/*")[0].frames == 28553
    first = read_records(next(folder.glob("aiur-learning/*/skynet.txt"))).tallies[0]
    assert first == ("Aiur", "skynet", "cheese (2 players)", 10, 3)


SAMPLES = [
    steamhammer("4.2.2", skills=["bases: 9 0"]),
    PURPLE,
    MCRAVE,
    CHERRY,
    BASIL_BOT,
    BASIL_LADDER,
    result_line(1, "A", "B", 9),
    json_report("A", "B"),
    "winner,loser,date\nA,B,2024-01-02\n",
]


@settings(max_examples=400)
@given(
    st.sampled_from(SAMPLES),
    st.integers(0, 400),
    st.integers(0, 9),
    st.sampled_from(["", "-1", "\n", ",", "null", "[]", "9" * 30, "é"]),
)
def test_any_edit_gives_records_or_a_clear_error(tmp_path_factory, text, at, length, edit):
    at %= len(text)
    try:
        records = read(
            tmp_path_factory.getbasetemp() / "edited.txt",
            text * 2 if length % 2 else text[:at] + edit + text[at + length :],
        )
    except RecordsError:
        return
    assert all(game.winner in (None, 0, 1) and len(game.sides) == 2 for game in records.games)
