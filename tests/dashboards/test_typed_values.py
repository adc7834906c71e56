"""Whatever a person types gets an answer or an explanation."""

import random
from urllib.parse import quote

import pytest

from comsat import queries
from comsat.dashboards.api.questions import QUESTIONS
from comsat.dashboards.links import FACETS, FILTERS
from comsat.dashboards.routes import ROUTES
from comsat.queries.catalogue.conditions import CONDITIONS

ODD = (
    *(
        "",
        " ",
        "0",
        "1",
        "-1",
        "255",
        "70000",
        "999999999",
        "9" * 30,
        "1,000",
        "180 ",
        "1.5",
        "1e9",
    ),
    *("²", "٣", "0:00", "9999:59", "999:99:59", "0001-01-01", "9999-12-31", "2024-02-30", "\0"),
    *("'", '"', "%", "{}", "{0}", "(", "\\", "/", ",", "-", "@", "<b>", "이영호", "ß", "a\nb"),
    *("x" * 3000, "1." * 90 + "!", "v", "TvTvT", "PPvZZ", "?v?", "none", "Unknown", "Ironclad"),
)
USUAL = {
    "matchup": ("TvZ", "zvt", "TvT"),
    "side": ("ZvT", "PvP"),
    "map": ("Twin Mesa", "ravine"),
    "since": ("2024-01-01", "2100-01-01"),
    "until": ("2030-01-01", "5:00"),
    "source": ("replay", "Steamhammer"),
    "player": ("Ironclad", "Mutaflock"),
    "opponent": ("Mutaflock", "Ironclad", "Nobody"),
    "name": ("Lingstorm",),
    "building": ("pool", "lair", "marine", "extractor", "comsat", "sunken", "nexus"),
    "hp": ("180", "0", "750", "100,200"),
    "frame": ("1802", "0", "1000,1100"),
    "time": ("1:15", "0"),
    "seen": ("pool@1:10", "no pool@0:00", "9 hatch@99:00", "gate@1:50,pool@2:00", "scv@0", "@"),
    "by": ("players", "openings", "plans", "7:00"),
    "among": ("players", "openings", "plans", "book"),
    "sort": ("games", "played_at", "frame", "changes", "minute_actions", "unlocks"),
    "format": ("csv", "steamhammer"),
    "method": ("nash", "exp3"),
    "timing": ("air",),
    "gas": ("gasless", "gas spent"),
    "result": ("win",),
    "made": ("muta", "3rd hatch@5:00"),
    "event": ("drop",),
    "race": ("Z",),
    "evaluations": ("1",),
    "bot": ("steamhammer", "locutus"),
    "slot": ("0", "1"),
    "start": ("5", "11"),
    "first": ("2 marine +1, stim", "obs"),
    "second": ("3 ling", "comsat"),
}
FOR_ALL = (*FILTERS, "side", "sort", "order", "from", "format", "player", "opponent")
LISTS = (*FACETS, "among", "top", "timing", "gas", "basis", "race", "races", "came", "sides")
LISTS += tuple(name for name in CONDITIONS if name not in FACETS)
COMPARED = (("player",), ("game", "slot", "opening", "against", "up_to", "workers"))
# What each address needs for an answer, and what else it takes.
OWN = {
    "": ((), ("search",)),
    "player": (("name",), ()),
    "opponent": (("opponent",), ()),
    "games": (("opponent",), LISTS),
    "build": (("game", "slot"), ()),
    "compare": (("a", "b"), ()),
    "best": COMPARED,
    "api/compare-timings": COMPARED,
    "api/openings": ((), ("by",)),
    "metagame": ((), ("by", "top")),
    "scout": (("building", "hp", "time"), ("seen", "hp2", "time2")),
    "scout-plan": (("opponent", "map"), ("start", "race", "workers", "enemy")),
    "api/scout-plan": (("opponent", "map"), ("start", "race", "workers")),
    "who": (("name",), ("game", "slot")),
    "battle": (("first", "second"), ("game", "fight", "team", "swap", "control")),
    "battle-trial": (("first", "second"), ("control", "only")),
    "counter": (("opponent", "race", "evaluations"), ("bot",)),
    "api/counter": (("opponent", "race", "evaluations"), ("bot", "seed")),
    "sources": ((), ("status",)),
    "book.zip": (("race", "player"), ()),
    "api/standings": ((), ("search",)),
    "api/opponents": (("player",), ()),
    "api/games": ((), ("limit", *CONDITIONS)),
    "api/matches": (("opponent",), LISTS),
    "api/timings": (("opponent",), ("by",)),
    "api/advise": (("player", "opponent"), ("method",)),
    "api/predict-plan": (("seen",), ()),
    "api/predict-completion": (("building", "hp", "frame"), ()),
    "api/metagame": ((), ("by", "top")),
    "api/plays-like": (("player",), ()),
    "api/sources": ((), ("status",)),
}
PATHS = {"home": "", "book": "book.zip", "game": "game/{game}"}
PATHS["download"] = "game/{game}/{slot}/{format}.json"
ADDRESSES = [*(PATHS.get(route, route) for route in ROUTES), *(f"api/{q}" for q in QUESTIONS)]
TRIES = 3  # of each address, besides one for each of its own parameters


@pytest.mark.parametrize("address", ADDRESSES)
def test_no_value_is_a_server_error(client, sample_db, address):
    draw = random.Random(address)
    game = queries.games(sample_db, limit=1)["game_id"][0]
    usual = USUAL | {"game": (game,), "a": (f"{game}-0",), "b": (f"{game}-1", f"{game}-99")}
    usual |= {"hp2": USUAL["hp"], "time2": USUAL["time"]}
    needed, optional = OWN.get(address, (("game", "slot"), ()))
    for odd in [*needed, *optional, *draw.sample(FOR_ALL, TRIES)]:
        names = [*needed, *draw.sample([*optional, *FOR_ALL], draw.randrange(3))]
        given = {name: draw.choice(usual.get(name, ("1",))) for name in names}
        given[odd] = draw.choice(ODD)
        parts = {"format": "kasobot"} | {k: quote(v, safe="") for k, v in given.items()}
        answer = client.get("/" + address.format_map(parts), **given)
        assert answer.status in (200, 400, 404), given
        if answer.status != 200 and address.startswith("api/"):
            assert answer.json()["error"]


@pytest.mark.parametrize("typed", ["1000", "1,000", " 1 000 ", "1000/1250"])
def test_hit_points_as_people_type_them(client, typed):
    # A Factory of 1,250 gains 90% of that in 1,200 frames, so 1,000 took some 933 frames.
    [row] = client.get("/api/predict-completion", building="factory", hp=typed, frame=5000).json()
    assert row["start_frame"] == pytest.approx(5000 - 933, abs=5)
    page = client.get("/scout", building="factory ", hp=typed, time="5000 ").text
    assert f'title="frame {row["start_frame"]}"' in page


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"hp": "180", "time": "1:15"}, "which building"),
        ({"building": "pool", "hp": "lots", "time": "1:15"}, "number of hit points"),
        ({"building": "pool", "hp": "180", "time": "1:15", "seen": "gate@2:00"}, "one player"),
        ({"building": "spire", "hp": "300", "time": "0:30"}, "cannot have 300"),
    ],
)
def test_scout_gives_the_reason_and_no_answer(client, given, words):
    page = client.get("/scout", **given).text
    assert words in page.partition('role="alert"')[2]
    assert 'class="tile"' not in page
