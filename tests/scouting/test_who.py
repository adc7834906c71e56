"""`who` and suggested aliases, on made-up people whose habits are known, and on real ones."""

import csv
import io
import json
import random
import shlex
import shutil

import pytest

from comsat import queries
from comsat.analytics.habits.counting import habits_by_slot
from comsat.analytics.habits.packing import STARTS
from comsat.broodwar import item_named
from comsat.dashboards import export_site
from comsat.parsers import parse_replay, read_replay
from comsat.queries.identity.commands import alias_command
from comsat.warehouse import add_alias, connect, forget, ingest
from tests.dashboards.client import Client, printed
from tests.support import HOSTILE, game, parsed, save
from tools import clicks
from tools.replay_writer import Command, write_replay

FRAMES = 6000
ODD = "-$(id) 'x'"
# Whose hands, and under which names. Ann is also ODD, and Bob lends his style to his rival Twin.
GAMES = [
    *[(("Ann", "Ann"), ("Bob", "Bob")), (("Cat", "Cat"), ("Dan", "Dan"))] * 2,
    (("Ann", "Ann"), ("Eve", "(nobody known)")),
    (("Ann", ODD), ("Cat", "Cat")),
    (("Bob", "Bob"), ("Bob", "Twin")),
    (("Dan", "Dan"), ("Fay", HOSTILE)),
]


def hands(person, seed):
    """Each person has a round of clicks and keys, which they repeat at their own pace."""
    style, luck = random.Random(person), random.Random(f"{person} {seed}")
    number = "ABCDEFG".index(person[0])
    keys = number, (number + 3) % 10, 9
    choices = [
        *(clicks.recall_group(key) for key in keys),
        *(clicks.assign_group(keys[0]), clicks.select(*range(1, style.randrange(2, 12)))),
        *(clicks.right_click(500, 500), clicks.aim(14, 900, 900), clicks.select(7)),
        *(clicks.right_click(500, 500, 9), clicks.aim(6, 900, 900), clicks.aim(152, 900, 900)),
    ]
    choices = [*choices[:2], *style.sample(choices[2:], 3), clicks.produce(item_named("scv"))]
    if person == "Gus":  # the stranger, who plays by mouse
        choices = [clicks.select(7), clicks.select(8, 9), clicks.right_click(500, 500), choices[-1]]
    pace = (7, 3, 10, 5, 14, 22, 1)[number]
    round_ = [(body, pace) for body in choices + style.choices(choices, k=4)]
    style.shuffle(round_)
    frame = 0
    while frame < FRAMES - 300:
        for body, pause in round_:
            frame += pause + luck.randrange(2)
            yield frame, body if luck.random() < 0.9 else luck.choice(choices)


def played(sides, seed, **settings):
    recording = game(
        *(name for _, name in sides), frames=FRAMES, seed=1_700_000_000 + seed, **settings
    )
    recording.commands = [
        Command(frame, 7 - slot, body)
        for slot, (person, _) in enumerate(sides)
        if person
        for frame, body in hands(person, seed)
    ]
    return recording


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    folder = tmp_path_factory.mktemp("who")
    for seed, sides in enumerate(GAMES):
        save(folder / f"{seed}.rep", played(sides, seed))
    ingest(folder, folder / "known.duckdb")
    return folder / "known.duckdb"


@pytest.fixture
def copied(known, db):
    return shutil.copy(known, db)


def game_of(db, name):
    return queries.games(db, player=name)["game_id"][0]


def test_habits_are_the_shares_of_what_was_pressed():
    presses = [(100 + n * 10, 0, clicks.recall_group(4 if n % 4 else 2)) for n in range(40)]
    late = [(15_000 + n, 0, clicks.recall_group(9)) for n in range(40)]
    replay = parsed(game("Ann", "Bob", idle=[0, 1], extra=presses + late, frames=16_000))
    [(slot, habits)] = habits_by_slot(replay, [0, 1]).items()
    # 255 times the square roots of 10 and 30 in 45, since five unseen presses are added.
    assert list(habits[STARTS["keys used"] :][:10]) == [0, 0, 120, 0, 208, 0, 0, 0, 0, 0]
    assert (slot, habits[-2:]) == (0, b"\x28\0")
    assert len(habits) <= 1024


@pytest.mark.parametrize("generation", ["legacy", "1.21+"])
def test_hands_count_and_names_do_not(known, generation):
    replay = parsed(played([("Dan", "Cat"), ("Gus", "Dan")], 50), generation)
    disguised, stranger = (queries.replay_who(known, replay, player=n).rows for n in ("cat", "Dan"))
    assert disguised.row(0)[0] == "Dan"
    assert disguised.row(0, named=True)["games"] == 3
    assert stranger["name"][0] is None
    for rows in (disguised, stranger):
        assert rows["probability"][0] > 0.8
        assert rows["probability"].sum() == pytest.approx(1)
        assert rows["probability"].is_sorted(descending=True)


def test_a_player_known_only_with_another_race(known):
    recording = played([("Dan", "x"), ("Gus", "y")], 51)
    recording.seats[0] = recording.seats[0]._replace(race="Protoss")
    first = queries.replay_who(known, parsed(recording), player="x").rows.row(0, named=True)
    assert (first["name"], first["race_games"]) == ("Dan", 0)


def test_the_game_and_its_copies_are_left_out(known):
    whole = played(GAMES[-1], len(GAMES) - 1)
    renamed = played([("Dan", "Dan"), ("Fay", "Other")], len(GAMES) - 1)
    renamed.commands = [command for command in renamed.commands if command.frame < 4000]
    cut_off = parse_replay(write_replay(whole)[:4500])
    answers = [
        queries.who(known, game_of(known, HOSTILE), player=HOSTILE),
        *(queries.replay_who(known, r, slot=1) for r in (parsed(whole), parsed(renamed), cut_off)),
    ]
    for answer in answers:
        assert answer.rows["name"][0] is None
        assert HOSTILE not in answer.rows["name"]
        assert answer.rows.filter(name="Dan")["games"].item() == 2
    assert "damaged" in " ".join(answers[-1].notes)


def test_nobody_known_is_no_name(known, tmp_path):
    file = save(tmp_path / "new.rep", played([("Eve", "x"), ("Gus", "y")], 52))
    asked = ("who", file, "--db", known, "--player")
    rows = json.loads(printed(*asked, "x", "--format", "json")[0])
    assert rows[0]["name"] == "(nobody known)"
    assert [row["games"] for row in rows if row["name"] is None] == [None]
    first = next(csv.DictReader(io.StringIO(printed(*asked, "y", "--format", "csv")[0])))
    assert first["name"] == ""
    table, notes = printed(*asked, "y")
    assert table.splitlines()[2].startswith("(nobody known)")
    assert "inferred" in notes


def test_where_everyone_plays_alike_nobody_stands_out(tmp_path, db):
    for seed in range(3):
        save(tmp_path / f"{seed}.rep", played([("Ann", f"a{seed}"), ("Ann", f"b{seed}")], seed))
    ingest(tmp_path, db)
    rows = queries.replay_who(db, parsed(played([("Ann", "x"), ("Gus", "y")], 9)), slot=0).rows
    assert rows.filter(rows["name"].is_null())["probability"].item() > 0.1


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"player": "AI"}, "built-in computer"),
        ({"player": "Eye"}, "only watched"),
        ({"player": "Same"}, r"Same \(slot 0\), Same \(slot 1\)"),
        ({"player": "Sam"}, "Did you mean 'Same'"),
        ({"player": "Eye", "slot": 0}, "The slots are"),
        ({}, "Say which player"),
    ],
)
def test_whom_nothing_can_be_said_of(known, asked, words):
    recording = played([("Ann", "Same"), ("Bob", "Same"), (None, "AI"), (None, "Eye")], 53)
    with pytest.raises(queries.QueryError, match=words):
        queries.replay_who(known, parsed(recording), **asked)


def test_short_games_and_shared_bases_say_so(known):
    recording = played([("Dan", "a"), ("Cat", "b")], 54, game_type=11)
    assert "shared one base" in queries.replay_who(known, parsed(recording), slot=0).notes[0]
    recording.commands = [c for c in recording.commands if c.frame < (700, 40)[7 - c.player_id]]
    assert "few of their commands" in queries.replay_who(known, parsed(recording), slot=0).notes[1]
    with pytest.raises(queries.QueryError, match="too few commands"):
        queries.replay_who(known, parsed(recording), slot=1)


def test_an_older_warehouse_awaits_the_next_ingest(known, copied):
    with connect(copied, write=True) as connection:
        connection.execute("DELETE FROM report_habits; UPDATE sources SET analysis_version = 6")
    new = parsed(played([("Dan", "x"), ("Gus", "y")], 55))
    for question in (
        lambda: queries.who(copied, game_of(copied, "Twin"), slot=0),
        lambda: queries.replay_who(copied, new, slot=0),
        lambda: queries.alias_suggestions(copied),
    ):
        with pytest.raises(queries.QueryError, match="comsat ingest"):
            question()
    ingest(known.with_name("1.rep"), copied)  # which renews the others too
    answer = queries.replay_who(copied, new, slot=0)
    assert (answer.rows["name"][0], answer.notes) == ("Dan", ())
    with connect(copied, write=True) as connection:
        twins = game_of(known, "Twin")
        connection.execute("UPDATE sources SET analysis_version = 6 WHERE source_id = ?", [twins])
    assert "read 1 game," in queries.replay_who(copied, new, slot=0).notes[0]


def test_with_no_other_game_it_is_nobody(known, copied):
    forget(copied, [known.with_name(f"{seed}.rep") for seed in range(1, len(GAMES))])
    answer = queries.who(copied, game_of(copied, "Ann"), player="Ann")
    assert answer.rows["name", "probability"].rows() == [(None, 1)]


def test_a_suggestion_is_confirmed_by_its_command(copied):
    [row] = queries.alias_suggestions(copied).to_dicts()  # not Twin, who met Bob
    assert (row["name"], row["spelling"], row["games"]) == ("Ann", ODD, 3)
    assert queries.alias_suggestions(copied, player=ODD)["command"].item() == row["command"]
    twin = queries.plays_like(copied, "Bob").filter(name="Twin").row(0, named=True)
    assert (twin["met"], twin["probability"], twin["likeness"] > 0.9) == (True, 0, True)
    assert row["command"] in printed("alias", "--suggest", "--db", copied)[0]
    assert queries.aliases(copied).is_empty()
    printed(*shlex.split(row["command"])[1:])
    assert queries.aliases(copied).rows() == [("Ann", ODD)]
    assert queries.alias_suggestions(copied).is_empty()


def test_an_alias_is_asked_for_by_either_name(copied):
    game_id = game_of(copied, ODD)
    add_alias(copied, "Ann", [ODD])
    for name in ("Ann", ODD):
        assert queries.who(copied, game_id, player=name).rows.row(0)[::2][:2] == ("Ann", 3)


@pytest.mark.parametrize(
    ("name", "posix", "windows"),
    [
        ("a&b c", '"a&b c"', '"a&b c"'),
        ("$x&calc", "'$x&calc'", None),
        ("%A% b", "'%A% b'", None),
        ("a\nb", None, None),
    ],
)
def test_names_stay_text_in_a_shell(name, posix, windows):
    for quoted, on_windows in ((posix, False), (windows, True)):
        command = alias_command("comsat.duckdb", "Ann", name, windows=on_windows)
        assert command == (quoted and f"comsat alias Ann {quoted}")


def test_the_pages_and_the_api(known, tmp_path):
    client, game_id = Client(known), game_of(known, ODD)
    assert f"/who?game={game_id}&amp;slot=0" in client.get(f"/game/{game_id}").text
    assert "/who?name=Ann" in client.get("/player", name="Ann").text
    assert client.get("/who", game=game_id, slot=0).table("who")[0]["name"] == "Ann"
    assert client.get("/api/who", game=game_id, player=ODD).json()[0]["name"] == "Ann"
    page = client.get("/who", name="Ann")
    assert page.table("plays-like")[0]["name"] == ODD
    assert HOSTILE not in page.text
    assert client.get("/who").table("suggestions")[0]["spelling"] == ODD
    export_site(known, tmp_path, source="5.rep")
    assert not list(tmp_path.glob("who*"))


def test_real_people_behind_seat_names(shared_data, db):
    """The files' names say who sat there. In the finals they played under their own."""
    folder = shared_data / "replays/wcg2003"
    ingest([*folder.glob("A[1-3]R_*"), *folder.glob("E[1245]R_*")], db)
    for file, name, seat in (
        ("F3_pG_FisheYe_de_ogogo", "FiSheYe[pG]", "A1"),
        ("F3_pG_FisheYe_de_ogogo", "Ogogo[InCa]", "E7"),
        ("34R3_skehgus_kr_grrrr_ca", "Silent_Control", "A8"),
        ("34R3_skehgus_kr_grrrr_ca", "Grrrr_ca", None),
    ):
        rows = queries.replay_who(db, read_replay(folder / f"{file}.rep"), player=name).rows
        assert rows["name"][0] == seat
