"""Real maps' bases and hours are model-labelled, from how players name them."""

import random
import struct
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from comsat.analytics import build_orders
from comsat.analytics.maps.bases import CENTRE, Base
from comsat.analytics.maps.clock_names import clock_names
from comsat.analytics.maps.expansions import Site, find_home, natural_of
from comsat.analytics.maps.layout import map_layout
from comsat.analytics.maps.naming import locate, place_words
from comsat.analytics.maps.places import Place, find_places
from comsat.analytics.maps.routes import ground_pixels, is_connected, next_waypoint, point_along
from comsat.analytics.maps.terrain import Ground, parse_table
from comsat.analytics.scouting.plans import name_plan
from comsat.analytics.step import Step
from comsat.broodwar import item_named
from comsat.parsers import GameMap, Resource, StartLocation, read_replay
from comsat.parsers.replay.game_map import GEYSER, MINERAL_FIELDS, START_LOCATION, parse_map
from tests.analytics.script import WORKER, Script
from tests.support import parsed
from tools import clicks
from tools.learn_terrain import learn_table, table_lines
from tools.replay_writer import TILES_BY_SIGN, placed_unit, section, write_map
from tools.terrain_evidence import MapEvidence, Sign

# A sign is 8 tiles by 8. A and B are starts, and the other letters are bases: `t` is the nearest
# to A by air, `n` is the nearest by ground, and `i` is an island.
PICTURE = [
    "...#....#...",
    ".A.#.t..#.i.",
    "...#....#...",
    "#-##....####",
    "............",
    ".n..........",
    "............",
    "..........m.",
    "............",
    "#####...##-#",
    "#####...#...",
    "#####...#.B.",
]
NAMES = {0: "Ann", 1: "Bob"}


def at(column, row):
    return complex(256 * column + 128, 256 * row + 112)


def where(letter):
    return next(at(line.index(letter), row) for row, line in enumerate(PICTURE) if letter in line)


def drawn_map(*how, **more):
    return parse_map(drawn_map_bytes(*how, **more), "", (0, 0))


def drawn_map_bytes(tiles=TILES_BY_SIGN, more_units=()):
    units = list(more_units)
    for letter in "ABtnmi":
        x, y = int(where(letter).real), int(where(letter).imag)
        units += [placed_unit(START_LOCATION, x, y, "AB".index(letter))] if letter in "AB" else []
        units += [
            placed_unit(MINERAL_FIELDS[0], x - 192, y + 32 * n, 11, 1500) for n in range(-2, 3)
        ]
        units += [placed_unit(GEYSER, x, y - 176, 11, 5000)]
    signs = np.array([list(line) for line in PICTURE]).repeat(8, 0).repeat(8, 1)
    ids = [tiles.get(sign, tiles["."]) for sign in signs.flat] if tiles else []
    return write_map(b"Drawn", 96, units, ids)


@pytest.fixture(scope="module")
def layout():
    return map_layout(drawn_map())


def test_a_later_tile_section_overwrites_only_the_beginning():
    def tiles(*copies):
        chk = b"".join(section(b"MTXM", struct.pack(f"<{len(c)}H", *c)) for c in copies)
        return np.frombuffer(parse_map(chk, "", (2, 2)).tiles, "<u2").tolist()

    assert tiles([1, 2, 3, 4, 5], [9]) == [9, 2, 3, 4]
    assert tiles([1, 2]) == [1, 2, 0, 0]
    assert tiles() == []


def test_the_ground_is_as_drawn(layout):
    assert layout.terrain.is_known
    ground = layout.terrain.ground
    assert [ground[0, 0], ground[0, 24], ground[24, 8]] == [
        Ground.BUILDABLE,
        Ground.BLOCKED,
        Ground.WALKABLE,
    ]


def test_the_natural_is_the_nearest_base_by_ground(layout):
    assert abs(natural_of(layout, 0) - where("n")) < 100
    assert abs(natural_of(layout, 1) - where("m")) < 100
    assert [base.clock for base in layout.bases if base.is_island] == [1]


@pytest.mark.parametrize("tiles", [None, {".": TILES_BY_SIGN["?"]}])
def test_without_known_tiles_everything_is_by_air(tiles):
    layout, start, end = map_layout(drawn_map(tiles)), where("A"), where("i")
    assert not layout.terrain.is_known
    assert not layout.terrain.ground.any()
    assert ground_pixels(layout.routes, start, end) == abs(start - end)
    assert next_waypoint(layout.routes, start, end) == end
    assert not any(base.is_island for base in layout.bases)
    assert place_words(layout, start, NAMES) == "Ann's main"


def test_the_way_goes_round_the_cliff(layout):
    start, end = where("A"), where("t")
    corners = [start, 512 + 768j, 512 + 1024j, 1024 + 1024j, end]
    shortest = sum(abs(a - b) for a, b in pairwise(corners))
    assert shortest <= ground_pixels(layout.routes, start, end) < 1.2 * shortest
    way = [point_along(layout.routes, start, end, pixels) for pixels in range(0, 3000, 32)]
    assert (way[0], way[-1]) == (start, end)
    tiles = [layout.terrain.ground[int(p.imag) // 32, int(p.real) // 32] for p in way]
    assert Ground.WALKABLE in tiles
    assert tiles.count(Ground.BLOCKED) <= 2


def test_a_builder_walks_round_the_cliff():
    site = where("t") + 256j
    script = Script("Protoss").do(2000, WORKER, clicks.right_click(384, 400))
    script.make(3000, WORKER, "pylon", (int(site.real) // 32, int(site.imag) // 32))
    (build, _) = build_orders(parsed(replace(script.recording(6000), chk=drawn_map_bytes())))
    (pylon,) = build.steps
    corners = [where("A"), 512 + 768j, 512 + 1024j, 1024 + 1024j, site]
    pixels = sum(abs(a - b) for a, b in pairwise(corners))
    assert pylon.frame - pylon.ordered_frame == pytest.approx(pixels / 4.92, rel=0.2)


def test_open_ground_and_islands_are_in_a_straight_line(layout):
    for start, end, has_way in ((at(3, 5), at(8, 7), True), (where("A"), where("i"), False)):
        assert is_connected(layout.routes, start, end) == has_way
        assert next_waypoint(layout.routes, start, end) == end
        assert ground_pixels(layout.routes, start, end) == pytest.approx(abs(start - end))


def test_a_point_off_the_ground_counts_as_the_nearest(layout):
    assert is_connected(layout.routes, -500 - 500j, where("B"))
    assert is_connected(layout.routes, at(8, 1) - 100, where("B"))
    assert not is_connected(layout.routes, at(8, 1) + 100, where("B"))


@pytest.mark.parametrize(
    ("point", "names", "words"),
    [
        (at(2, 2), NAMES, "Ann's main"),
        (at(1, 4), NAMES, "Ann's natural"),
        (at(3.5, 5), NAMES, "outside Ann's natural"),
        (at(10, 7), NAMES, "Bob's natural"),
        (at(0, 0), {}, "the 11 o'clock main"),
        (at(1, 5), {}, "the 11 o'clock natural"),
        (at(5, 1), NAMES, "the 12 o'clock base"),
        (at(10, 1), NAMES, "the 1 o'clock island"),
        (at(5.5, 5.5), NAMES, "the centre"),
        (at(6, 11), NAMES, "near 6 o'clock"),
    ],
)
def test_places_in_words(layout, point, names, words):
    assert place_words(layout, point, names) == words


@pytest.mark.parametrize(
    ("second", "has_gas", "names"),
    [
        (3200 + 2048j, False, ("the 3 o'clock base", "the 3 o'clock mineral-only")),
        (3200 + 2048j, True, ("the outer 3 o'clock base", "the inner 3 o'clock base")),
        (3900 + 2348j, True, ("the upper 3 o'clock base", "the lower 3 o'clock base")),
    ],
)
def test_bases_at_one_hour_have_different_names(second, has_gas, names):
    first = Base(3900 + 1748j, True, 3, False, None, False)
    assert clock_names((first, first._replace(centre=second, has_gas=has_gas)), 128, 128) == names


def test_a_spot_gives_the_base_and_whose_it_is(layout):
    spot = locate(layout, at(10, 7))
    assert (spot.slot, spot.outside, layout.bases[spot.base].is_main) == (1, None, False)
    assert locate(layout, at(5.5, 5.5)) == (None, None, None, CENTRE)


def test_observers_starts_are_no_mains():
    x, y = int(where("t").real), int(where("t").imag)
    huddle = [placed_unit(START_LOCATION, x + 128 * n, y, 2 + n) for n in range(2)]
    layout = map_layout(drawn_map(more_units=[*huddle, placed_unit(START_LOCATION, 1500, 1500, 4)]))
    assert sorted(layout.main_bases) == [0, 1]


def test_buildings_are_placed_by_region(layout):
    built = [
        ("gate", at(2, 2), Place.HOME),
        ("forge", at(1, 4), Place.NATURAL),
        ("nexus", where("t"), Place.EXPANSION),
        ("nexus", where("n"), Place.NATURAL),
        ("gate", at(9, 10), Place.PROXY),
    ]
    sites = [Site(item_named(name), centre, 3000, False) for name, centre, _ in built]
    assert find_places(layout, 0, [1], sites) == [place for *_, place in built]
    assert find_places(layout, 0, [2], sites[-1:], ally_slots=[1]) == [Place.HOME]


@pytest.mark.parametrize(
    ("site", "why"),
    [
        (at(9, 10), "Gateway at 1:24 in the enemy's main"),
        (at(10, 6), "Gateway at 1:24 at the enemy's natural"),
        (at(7, 11), "Gateway at 1:24 far from home"),  # behind the main's cliff
    ],
)
def test_plans_say_where_a_proxy_is(layout, site, why):
    x, y = int(site.real) // 32, int(site.imag) // 32
    gate = Step(item_named("gate"), 2000, 10, 2900, place="proxy", tile_x=x, tile_y=y)
    home, enemy = find_home(layout, 0), find_home(layout, 1)
    assert name_plan([gate], home, [enemy], None, layout=layout) == ("Proxy", why)


@pytest.mark.parametrize("seed", range(12))
def test_on_any_map_every_walk_arrives(seed):
    dice = random.Random(seed)
    width, height = dice.choice([(0, 0), (1, 1), (3, 200), (64, 40), (96, 96), (5000, 64)])

    def spot():
        return dice.randrange(32 * width + 1), dice.randrange(32 * height + 1)

    ids = dice.choices(list(TILES_BY_SIGN.values()), (9, 2, dice.randrange(9), 1), k=width * height)
    layout = map_layout(
        GameMap(
            "Noise",
            width,
            height,
            "Jungle",
            tuple(StartLocation(slot, *spot()) for slot in range(dice.randrange(9))),
            tuple(Resource(*spot(), 1500) for _ in range(dice.randrange(200))),
            tuple(Resource(*spot(), 5000) for _ in range(dice.randrange(20))),
            np.array(ids, "<u2").tobytes(),
        )
    )
    for start, end in ((complex(*spot()), complex(*spot())) for _ in range(30)):
        assert ground_pixels(layout.routes, start, end) >= abs(start - end) - 1e-6
        assert point_along(layout.routes, start, end, 1e9) == end
        assert place_words(layout, start, NAMES)


def test_tiles_are_learnt_from_buildings_and_clicks():
    game_map = drawn_map({".": 320, "-": 480, "#": 640})
    ids, dice = np.frombuffer(game_map.tiles, "<u2").reshape(96, 96), np.random.default_rng(1)
    rates = np.full((len(Sign), 96, 96), 0.5)
    rates[Sign.BUILT, ids != 320] = rates[Sign.STOOD, ids == 640] = 0
    rates[Sign.SENT, ids == 640] = 0.1  # stray clicks
    counts = dice.poisson(rates).astype(float)
    table = parse_table(table_lines(learn_table([MapEvidence(game_map, counts)])))
    assert table["Jungle"][[321, 480, 640, 800]].tolist() == [
        Ground.BUILDABLE,
        Ground.WALKABLE,
        Ground.BLOCKED,
        Ground.UNKNOWN,
    ]


@pytest.mark.parametrize(
    ("file", "mains", "islands", "count"),
    [
        ("bwreplay/test_replay_bw_ladder_game_3", [1, 5, 7, 11], [], 13),
        ("justesen-ladder/L_E_R_CT_SnJ_SuPreP_d4ndp", [1, 2, 7, 8], [1, 7], 14),
        ("torchcraft/bwrep_gwhxe", [5, 11], [], 12),
        ("screpdb/bgh", [1, 3, 5, 6, 7, 9, 11, 12], [], 17),
    ],
)
def test_real_maps(shared_data, file, mains, islands, count):
    layout = map_layout(read_replay(shared_data / f"replays/{file}.rep").map)
    assert sorted(base.clock for base in layout.bases if base.is_main) == mains
    assert sorted(base.clock for base in layout.bases if base.is_island) == islands
    assert len(layout.bases) == count
