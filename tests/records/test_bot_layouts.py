"""Each layout and file name that the bots' sources show, and their half-written lines."""

import pytest

from comsat.parsers import RecordOptions, RecordsError, read_records
from comsat.warehouse import connect, ingest
from tests.records.files import json_report, read, steamhammer, write

MICROWAVE = (
    "v2.7;1700000000;2;(2)Benzene.scx;Toaster;Zerg;Iron_bot;Terran;0;1;9Pool;Turtle;HeavyRush\n"
)
MCRAVE = (
    "Won,Benzene,20:00,2Rax,Main,Academy,HatchPool,12Hatch,Muta,2:10,2:40,999:00,9,Zerg_Drone\n"
)
PURPLE = (
    "1700000000123, 2, (2)Benzene.scx, Iron bot, Protoss, Terran, true,  10:05, Nexus, &2Fac, \n"
)
BANANA = "2024-03-01 10:00:00,2,8,2,(2)Benzene.scx,PvZ_bisu,none,Z_9pool,16060,-1,-1,14791,1\n"
OLD_BANANA = "2020-03-01 10:00:00,2,(2)Benzene.scx,PvZ_bisu,Z_9pool,10.5,1\n"
STARDUST = '{"firstMutaliskCompleted":9000,"mapHash":"ab","pylonInOurMain":2147483647,"won":true}\n'


def ingested(folder, **options):
    db = folder.parent / "games.duckdb"
    ingest(folder, db, records=RecordOptions(**options))
    with connect(db) as connection:
        rows = connection.sql("SELECT name, result, count(*) FROM players GROUP BY ALL").fetchall()
        tallies = connection.sql("SELECT DISTINCT player, opponent FROM tallies").fetchall()
    return sorted(rows), tallies


@pytest.mark.parametrize("writer", [None, "Mine"])
def test_microwaves_totals_are_of_the_same_players_as_its_history(tmp_path, writer):
    write(tmp_path / "write/history_Iron_bot.txt", MICROWAVE)
    write(tmp_path / "write/result_Iron_bot.txt", "9Pool 1 0\n")
    name = writer or "Toaster"
    assert ingested(tmp_path / "write", writer=writer) == (
        [("Iron_bot", "loss", 1), (name, "win", 1)],
        [(name, "Iron_bot")],
    )


def test_microwaves_totals_alone(tmp_path):
    assert read(tmp_path / "result_Bob.txt", "9Pool 3 1\n10Hatch9Pool9gas 0 2\n").tallies == [
        ("Microwave", "Bob", "9Pool", 3, 1),
        ("Microwave", "Bob", "10Hatch9Pool9gas", 0, 2),
    ]
    with pytest.raises(RecordsError, match="no format"):
        read(tmp_path / "result_7.txt", "width 800 600\n")


def test_microwave_with_and_without_plans(tmp_path):
    old = "v2.1;1500000000;2;(2)Benzene.scx;Toaster;Zerg;Iron_bot;Terran;0;0;5Pool\n"
    games = read(tmp_path / "history_Iron_bot.txt", old + MICROWAVE).games
    assert [(g.sides[0].opening, g.sides[1].plan, g.winner) for g in games] == [
        ("5Pool", None, 1),
        ("9Pool", "Heavy rush", 0),
    ]


@pytest.mark.parametrize(
    ("stem", "opponent", "frames"),
    [
        ("ZvT Iron bot", "Iron bot", 28_800),
        ("ZvT Iron bot CoG2021", "Iron bot", 28_800),
        ("ZvT Iron bot Offseason2022", "Iron bot", 28_800),
        ("ZvT Bot_2000 AIIDE2022", "Bot_2000", 28_572),
        ("ZvT_Iron bot_BASIL_2024_2", "Iron bot", 28_572),
        ("ZvT_Iron_bot_BASIL_2031_12", "Iron_bot", 28_572),
        ("ZvT_Hao_Pan2025_AIIDE2027", "Hao_Pan2025", 28_572),
    ],
)
def test_mcraves_file_names_and_clocks(tmp_path, stem, opponent, frames):
    (game,) = read(tmp_path / f"{stem} Info.txt", MCRAVE).games
    assert (game.sides[1].name, game.sides[1].race, game.frames) == (opponent, "Terran", frames)
    assert game.key == f"{stem} Info|{MCRAVE.strip()}"  # as warehouses have it


def test_mcraves_times_of_recognition(tmp_path):
    def timings(stem):
        (game,) = read(tmp_path / f"{stem} Info.txt", MCRAVE).games
        return [(timing.name, timing.frame) for timing in game.timings]

    assert timings("ZvT Bob CoG2021") == [("2Rax", 3120), ("Main", 3840)]  # 999:00 is never
    assert timings("ZvT Bob") == []  # these could as well be 2:40 and 2:10


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("Benzene,Bob,2Rax,HatchPool,12Hatch,Muta,Lost,20:00,9,Zerg_Drone", "2Rax"),
        (
            " Lost             Benzene020:00,2Rax,Main,None,HatchPool,12Hatch,Muta,2:10,2:10,999:00",
            "2Rax Main",
        ),
    ],
)
def test_mcraves_other_layouts(tmp_path, line, plan):
    game, later = read(tmp_path / "ZvT Bob Info.txt", f"{line}\n{MCRAVE}").games
    assert (game.winner, game.map, game.frames, later.winner) == (1, "Benzene", 28_800, 0)
    assert (game.sides[0].opening, game.sides[1].plan) == ("HatchPool 12Hatch Muta", plan)


def test_mcraves_rows_as_a_spreadsheet_fills_them_up(tmp_path):
    (game,) = read(tmp_path / "ZvT Bob Info.txt", MCRAVE.replace("\n", ",,,\n")).games
    assert game.details == {"units": "9,Zerg_Drone"}


def test_mcrave_appends_to_a_half_written_line(tmp_path):
    records = read(tmp_path / "ZvT Bob Info.txt", MCRAVE[:40] + MCRAVE)
    assert ([game.frames for game in records.games], len(records.problems)) == ([28_800], 1)


def test_mcraves_folder_and_the_official_result_are_one_game(tmp_path):
    write(tmp_path / "in/write/ZvT_Bob_BASIL_2026_1 Info.txt", MCRAVE.replace("20:00", "40:00"))
    for name in ("ZvT_Bob_BASIL_2026_1 Learning", "ZvT Bob AIIDE2021"):
        write(tmp_path / f"in/write/{name}.txt", "Total 1 0\nHatchPool 1 0\n12Hatch 1 0\n")
    reports = [
        json_report("McRave", "Bob", won=True, finalFrame=57_150),
        json_report("Bob", "McRave", finalFrame=57_150),
    ]
    write(tmp_path / "in/results.txt", "".join(reports))
    assert ingested(tmp_path / "in") == ([("Bob", "loss", 1), ("McRave", "win", 1)], [])


def test_mcraves_totals_of_2018(tmp_path):
    text = "3 2\n-\n2Gate 1 2\n-\nMain 1 1\nProxy 0 1\n-\nDT 1 2\n-\nFFE 2 0\n-\nGate 2 0\n-\nSair 2 0\n"
    assert read(tmp_path / "write/PvZ Bob.txt", text).tallies == [
        ("McRave", "Bob", "2Gate", 1, 2),
        ("McRave", "Bob", "FFE", 2, 0),
    ]
    with pytest.raises(RecordsError, match="do not add up to its total of 3-2"):
        read(tmp_path / "write/PvZ Bob.txt", text[:40])
    write(tmp_path / "write/PvZ Bob Info.txt", MCRAVE)
    with pytest.raises(RecordsError, match="no format"):
        read(tmp_path / "write/PvZ Bob.txt", text)


@pytest.mark.parametrize(
    ("cells", "race", "frames", "year"),
    [
        ("0,,,(2)A, B.scx,,,Bob, Jr,,,false,,,Nexus", None, None, None),
        (
            "1500000000123,,,(2)A, B.scx,,,Bob, Jr,,,Protoss,,,Zerg,,,false,,,Nexus",
            "Zerg",
            None,
            2017,
        ),
        (
            "1500000000123,,,2,,,(2)A, B.scx,,,Bob, Jr,,,Protoss,,,Unknown,,,false,,,Nexus",
            None,
            None,
            2017,
        ),
        (
            "1630000000123,2,(2)A, B.scx,Bob, Jr,Protoss,Zerg,false,10:05,Nexus",
            "Zerg",
            14_520,
            2021,
        ),
    ],
)
def test_purplewaves_layouts(tmp_path, cells, race, frames, year):
    (game,) = read(tmp_path / "a.csv", cells + "\n").games
    us, them = game.sides
    assert (game.map, them.name, us.opening, game.winner) == ("(2)A, B.scx", "Bob, Jr", "Nexus", 1)
    assert (them.race, game.frames, game.played_at and game.played_at.year) == (race, frames, year)


def test_purplewaves_opening_is_what_it_played_in_any_order(tmp_path):
    tags = ["Nexus, Carrier, &2Fac", "Carrier, [Arbiter], Nexus, Fingerprint2Fac"]
    text = "".join(PURPLE.replace("Nexus, &2Fac", some) for some in tags)
    games = read(tmp_path / "_v4_history_Iron bot.csv", text).games
    assert [(g.sides[0].opening, g.sides[1].plan) for g in games] == [("Carrier Nexus", "2Fac")] * 2
    assert games[1].details == {"unplayed": ["Arbiter"]}


def test_purplewave_as_a_spreadsheet_spoils_it(tmp_path):
    records = read(tmp_path / "_v4_history_Bob.csv", PURPLE.replace(",", ";"))
    assert records.problems == [(1, "it has no true or false between plain commas")]
    records = read(tmp_path / "_v4_history_Bob.csv", PURPLE.replace("1700000000123", "1.7E+12"))
    assert records.problems == [(1, "'1.7E+12' is not a whole number")]


def test_bananabrains_two_layouts_and_no_other(tmp_path):
    between = "2022-03-01 10:00:00,2,(2)Benzene.scx,PvZ_bisu,none,Z_9pool,10.5,1\n"
    records = read(tmp_path / "Results_Bob.txt", OLD_BANANA + between + BANANA)
    assert [(g.map, g.sides[0].opening, g.sides[1].plan, g.frames) for g in records.games] == [
        ("(2)Benzene.scx", "PvZ_bisu", "Z_9pool", 15_000),
        ("(2)Benzene.scx", "PvZ_bisu", "Z_9pool", 16_060),
    ]
    assert records.problems == [(2, "it has neither 7 cells nor 13")]


def test_stardust_before_it_named_strategies(tmp_path):
    first, second = read(tmp_path / "bob.json", '{"mapHash":"ab","won":false}\n' + STARDUST).games
    assert (first.winner, first.timings, second.winner) == (1, (), 0)
    assert second.timings == ((1, "unit", 9000, True, "Zerg_Mutalisk"),)


def test_steamhammer_before_it_labelled_records(tmp_path):
    lines = "ZvT|(2)Benzene.scx|9Pool|1|0|3007|0|0|0|0|0|0|9000|2880|1 41 9|1 7 12|END GAME|"
    records = read(tmp_path / "om_Bob.txt", lines.replace("|", "\n") + steamhammer()[5:])
    (game,) = records.games  # a later record that lost its label is not taken for one
    assert (game.sides[0].opening, game.winner, game.frames) == ("9Pool", 0, 9000)
    assert game.timings == ((1, "combat unit", 3007, True, None),)
    assert len(records.problems) == 1


def test_ualbertabot_before_it_named_strategies(tmp_path):
    assert [
        tally[1:] for tally in read(tmp_path / "write/Bob.txt", "5\n1\n0\n2\n3\n4\n").tallies
    ] == [
        ("Bob", "ProtossZealotRush", 5, 1),
        ("Bob", "ProtossDarkTemplar", 0, 2),
        ("Bob", "ProtossDragoons", 3, 4),
    ]
    with pytest.raises(RecordsError, match="no format"):
        read(tmp_path / "lottery.txt", "5\n1\n0\n2\n3\n4\n")


def test_any_opponent_and_strategy_of_ualbertabot(tmp_path):
    assert read(tmp_path / "write/DeepLearning.txt", "10/12Gate 2 1\n").tallies == [
        ("UAlbertaBot", "DeepLearning", "10/12Gate", 2, 1)
    ]


@pytest.mark.parametrize(("moods", "name"), [(5, "bob"), (6, "bob.txt"), (6, "AIUR_bob.txt")])
def test_aiurs_layouts(tmp_path, moods, name):
    size = 1 + 2 * moods
    numbers = [0] * 7 * size
    numbers[2 * size], numbers[2 * size + 3], numbers[2 * size + 4] = 7, 5, 2
    text = "".join(f"{number}\n" for number in numbers)
    assert read(tmp_path / name, text).tallies == [("Aiur", "bob", "rush (4 players)", 5, 2)]


def test_aiur_cut_to_the_length_of_its_older_layout(tmp_path):
    numbers = [0] * 13 + [7, 5, 2] + [0] * 61
    with pytest.raises(RecordsError, match="cut off after 77 of 91 lines"):
        read(tmp_path / "bob.txt", "\n".join(map(str, numbers)))


@pytest.mark.parametrize(
    ("name", "line", "unseen_after"),
    [
        ("history_Bob.txt", MICROWAVE, ()),
        ("Results_Bob.txt", BANANA, ()),
        ("Results_Bob.txt", OLD_BANANA, ()),
        ("stardust_bob.json", STARDUST, ()),
        ("om_Bob.txt", steamhammer("4.2.2", skills=["bases: 9 0"]), ()),
        # These end in a list of any length.
        ("ZvT Bob CoG2022 Info.txt", MCRAVE, ("999:00",)),
        ("_v4_history_Bob.csv", PURPLE, ("10:05,", "Nexus,")),
    ],
    ids=lambda value: value if str(value).endswith(("txt", "json", "csv")) else "",
)
def test_a_line_cut_anywhere_is_refused(tmp_path, name, line, unseen_after):
    for length in range(1, len(line.strip())):
        if not line[:length].strip().endswith(unseen_after):
            records = read(tmp_path / name, line + line[:length])
            assert (len(records.games), len(records.problems)) == (1, 1), line[:length]
    for length in (0, len(line.strip()) - 3):
        records = read(tmp_path / name, line + line[:length] + "\0" * 50)
        assert (len(records.games), [at for at, _ in records.problems]) == (
            1,
            [line.count("\n") + 1],
        )
    unended = read_records(write(tmp_path / name, line + line.strip()))
    assert (len(unended.games), unended.problems) == (2, [])
