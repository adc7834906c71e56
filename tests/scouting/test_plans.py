"""The expected plans of real games are model-labelled, from their build orders."""

import pytest

from comsat import queries
from comsat.analytics import Step, build_orders
from comsat.analytics.maps.expansions import Home, find_home
from comsat.analytics.maps.layout import map_layout
from comsat.analytics.scouting.plan_words import plan_meant
from comsat.analytics.scouting.plans import name_plan
from comsat.analytics.step import centre_of
from comsat.broodwar import item_named
from comsat.parsers import read_replay
from comsat.warehouse import ingest
from tests.records.files import steamhammer, write
from tests.support import game, parsed, save
from tools import clicks


@pytest.mark.parametrize(
    ("file", "plans"),
    [
        ("bo_2gate_pvt_proxy_iiii", {"Proxy", "Unknown"}),
        ("bo_bbs_tvp_sstjumja", {"Proxy", "Unknown"}),
        ("rush_cannon_lyx2008", {"Proxy", "Naked expand"}),  # against a 12 Hatch
        ("rush_cannon_afdjkdsfaf", {"Proxy", "Naked expand"}),
        ("rush_zergling_asdas", {"Heavy rush", "Turtle"}),
        ("rush_zergling_llil", {"Heavy rush", "Unknown"}),  # 9 Pool speed against a quick Spire
        ("bo_2port_wraith_tvt_boogeeyoon", {"Wraith"}),  # one adds an Academy afterwards
        ("bo_goliath_expa_1fac_tvz_ss619", {"Factory", "Naked expand"}),  # a Hatchery placed twice
        ("bo_8pool_zvt_loveaddio", {"Fast rush", "Naked expand"}),
        ("bo_7pool_zvp_herwater", {"Proxy", "Fast rush"}),
        ("bo_z_5pool_eulsann", {"Fast rush", "Turtle"}),  # Probes flee by the enemy's minerals
    ],
)
def test_real_games(shared_data, file, plans):
    builds = build_orders(read_replay(shared_data / f"replays/screpdb/{file}.rep"))
    assert {build.plan.name for build in builds} == plans


def test_a_12_hatch_is_nearly_always_an_expansion(corpus_db):
    counts = dict(
        queries.sql(
            corpus_db,
            "SELECT plan, count(*) FROM players JOIN games USING (game_id)"
            " WHERE opening = '12 Hatch' AND duel GROUP BY plan",
        ).rows()
    )
    assert counts["Naked expand"] > 0.75 * sum(counts.values())
    assert "Fast rush" not in counts


def test_naturals_are_where_players_expand(shared_data):
    right = []
    for path in sorted((shared_data / "replays/screpdb").glob("bo_*_tvz_*.rep")):
        replay = read_replay(path)
        layout = map_layout(replay.map)
        for build in build_orders(replay):
            taken = [s for s in build.steps if "depot" in s.item.traits and s.place == "natural"]
            natural = find_home(layout, build.player.slot).natural
            right += [abs(centre_of(s) - natural) < 128 for s in taken]
    assert sum(right) > 0.85 * len(right) > 20


HOME = Home(300 + 300j, 300 + 1200j)
ENEMY = Home(3700 + 3700j, 3700 + 2700j)
AT_HOME, IN_MAIN, AT_NATURAL = (10, 14), (112, 112), (110, 80)


def plan(*buildings, natural_frame=None):
    steps = [
        Step(item, frame, 0, frame + item.build_frames, place=place, tile_x=x, tile_y=y)
        for name, frame, (x, y), *rest in buildings
        for item, place in [(item_named(name), rest[0] if rest else "home" if x < 64 else "proxy")]
    ]
    return name_plan(steps, HOME, [ENEMY._replace(natural_frame=natural_frame)], None).name


@pytest.mark.parametrize("name", ["pylon", "depot", "ebay", "assimilator"])
def test_a_lone_harmless_building_is_no_proxy(name):
    assert plan((name, 2000, IN_MAIN, "proxy")) == "Unknown"


def test_a_cannon_contains_until_the_natural_is_taken():
    assert plan(("cannon", 3000, AT_NATURAL)) == "Contain"
    assert plan(("cannon", 3000, AT_NATURAL), natural_frame=2500) == "Proxy"
    assert plan(("cannon", 3000, IN_MAIN)) == "Proxy"


def test_a_building_at_our_own_choke_is_no_proxy_at_a_neighbours_natural():
    neighbour = Home(1600 + 300j, 1100 + 1100j)
    gate = Step(item_named("gate"), 1900, 10, 2870, tile_x=28, tile_y=32)
    home = HOME._replace(natural=None)
    for place, expected in (("proxy", "Proxy"), ("natural", "Unknown")):
        assert name_plan([gate._replace(place=place)], home, [neighbour], None).name == expected


def zerg(pool_frame, pool_supply, *ling_frames, end_frame=20_000):
    pool = Step(item_named("pool"), pool_frame, pool_supply, pool_frame + 1209)
    lings = [Step(item_named("ling"), frame, 9, frame + 453) for frame in ling_frames]
    return name_plan([pool, *lings], HOME, [ENEMY], None, end_frame)


def test_an_early_pool_is_a_rush_if_zerglings_follow():
    assert zerg(1500, 8, 2720).name == "Fast rush"
    assert zerg(1500, 8, 4100).name == zerg(1500, 9, 2720).name == "Unknown"


def test_a_game_that_zerglings_end_early_is_a_rush():
    assert zerg(1600, 9, 2820, 2820, 2820, end_frame=4200).name == "Heavy rush"
    assert zerg(1600, 9, end_frame=2500).why.endswith("before it ended at 1:45")


@pytest.mark.parametrize(
    ("depot", "defence"), [("hatch", "Sunken Colony"), ("cc", "Bunker"), ("nexus", "Photon Cannon")]
)
def test_an_expansion_is_described_in_its_races_words(depot, defence):
    base = Step(item_named(depot), 2500, 12, 4300, place="natural")
    assert f"with no {defence}" in name_plan([base], HOME, [ENEMY], None).why
    gun = Step(item_named(defence), 4000, 12, 4500)
    assert name_plan([base, gun], HOME, [ENEMY], None).name == "Safe expand"


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Z_12hatch", "Naked expand"),
        ("Z_12hatchmain", "Unknown"),
        ("Z_4/5pool", "Fast rush"),
        ("P_ffe", "Safe expand"),
        ("ProxyRush", "Proxy"),
        ("ZerglingAllIn", "Heavy rush"),
        ("2Gate Proxy_9/9 DT", "Proxy"),
        ("RaxFact 1FactFE 5Fact", "Factory"),
        ("Hydra bust", "Heavy rush"),
        ("Turtle", "Turtle"),
        ("DarkTemplarRush", "Unknown"),
    ],
)
def test_other_bots_words(words, meant):
    assert plan_meant(words) == meant


def test_one_list_has_one_vocabulary(tmp_path, db):
    line = "2024-02-1{} 20:00:00,2,12,6,(2)Benzene.scx,PvZ_1basespeedzeal,none,{},9000,-1,-1,-1,1\n"
    lines = line.format(1, "Z_12hatch") + line.format(2, "Z_10hatch")
    write(tmp_path / "in/Results_Bob.txt", lines)
    write(tmp_path / "in/om_Bob.txt", steamhammer().replace("Fast rush", "Naked expand"))
    ingest(tmp_path / "in", db)
    rows = queries.plans(db, "Bob").select("plan", "games", "recognised_as").rows()
    assert rows == [("Naked expand", 3, "Z_10hatch, Z_12hatch")]


def test_rushes():
    assert plan(("pool", 1400, AT_HOME)) == "Fast rush"
    assert plan(("pool", 1560, AT_HOME)) == "Unknown"
    gates = ("gate", 1800, AT_HOME), ("gate", 2500, AT_HOME)
    assert plan(*gates) == "Heavy rush"
    assert plan(("assimilator", 2200, AT_HOME), *gates) == "Unknown"
    assert plan(*gates, ("battery", 6000, IN_MAIN)) == "Heavy rush"


def test_expansions_and_tech():
    nexus, cannon = ("nexus", 3000, (8, 36), "natural"), ("cannon", 3200, (12, 40))
    assert plan(nexus) == "Naked expand"
    assert plan(nexus, cannon) == "Safe expand"
    assert plan(cannon, cannon) == "Turtle"
    factory, port = ("factory", 3800, AT_HOME), ("starport", 5200, AT_HOME)
    assert plan(factory, factory) == "Factory"
    assert plan(factory, port, port) == "Wraith"
    assert plan(factory, factory, ("academy", 3700, AT_HOME)) == "Unknown"
    assert plan(factory, factory, ("academy", 5000, AT_HOME)) == "Factory"
    assert plan(nexus, ("cannon", 6000, IN_MAIN)) == "Naked expand"


def workers_sent(*tags, frames=(200, 900)):
    replay = parsed(game("Ann", "Bob"))
    minerals, enemy = replay.map.minerals[0], replay.map.starts[1]
    mine = clicks.right_click(minerals.x, minerals.y, 900)
    extra = [(2, 0, clicks.select(*tags)), (3, 0, mine)]
    for frame in frames:
        extra += [
            (frame, 0, clicks.select(*tags)),
            (frame, 0, clicks.right_click(enemy.x, enemy.y)),
        ]
    return game("Ann", "Bob", extra=extra)


def test_a_worker_rush(tmp_path, db):
    ingest(save(tmp_path / "a.rep", workers_sent(1, 2, 3)), db)
    assert queries.plans(db, "Ann")["plan"].to_list() == ["Worker rush"]


@pytest.mark.parametrize("recording", [(1, 2), (1, 2, 3)])
def test_two_scouts_or_one_stray_click_are_no_rush(recording):
    frames = (200, 900) if len(recording) == 2 else (200,)
    assert build_orders(parsed(workers_sent(*recording, frames=frames)))[0].plan.name == "Unknown"


def test_workers_that_fight_after_an_expansion_are_no_rush(shared_data):
    builds = build_orders(read_replay(shared_data / "replays/screpdb/bo_goliath_tvz_f1ssasad.rep"))
    assert {build.plan.name for build in builds if build.player.race == "Zerg"} == {"Naked expand"}
