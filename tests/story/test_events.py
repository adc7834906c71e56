"""Events: scripted games for the rules, and real games for what people saw in them."""

import random
import struct
from dataclasses import replace

import pytest

from benchmarks.events import is_match, read_labels, told
from comsat.analytics.story.telling import tell_story
from comsat.broodwar import item_named, parse_time
from tests.analytics.script import DEPOT, WORKER, Script
from tests.plain_map import BASES, PLAIN_MAP
from tests.support import parsed
from tools import clicks
from tools.replay_writer import Command, Seat

(HOME, NATURAL, THIRD), (BOBS_MAIN, BOBS_NATURAL, _) = BASES
ANN, BOB = 0, 1
CENTRE = 2048, 2048
BY_BOBS_MINERALS = BOBS_MAIN.centre[0] - 128, BOBS_MAIN.centre[1]
# The engine's ids of orders
ATTACK_MOVE, NYDUS_EXIT, UNLOAD_AT, NUKE_PAINT, RECALL, STORM, CONSUME = (
    14,
    46,
    112,
    126,
    137,
    142,
    145,
)


def aim(order, point):
    return struct.pack("<B4H2B", 0x15, *point, 0, 228, order, 0)


def move(point):
    return clicks.right_click(*point)


def unload(tag):
    return struct.pack("<BH", 0x29, tag)


def tile(point):
    return point[0] // 32, point[1] // 32


def recording(script, frames=16_000):
    """Bob makes a Drone now and then, so that he is no observer."""
    game = script.recording(frames)
    drone = clicks.produce(item_named("drone"))
    bobs = [
        Command(frame, BOB, body)
        for frame in range(10, 3000, 400)
        for body in (clicks.select(700 + frame // 400), drone)
    ]
    return replace(game, commands=game.commands + bobs)


def events(script, *kinds):
    return [event for event in tell_story(parsed(recording(script))).events if event.kind in kinds]


def gist(found):
    return [(event.kind, event.target_slot, event.place, event.detail) for event in found]


def build(script, frame, name, site, worker=WORKER):
    """The worker walks there first, and goes back to mining after."""
    script.do(frame - 1100, worker, clicks.right_click(site[0] * 32, site[1] * 32))
    return script.make(frame, worker, name, site).mine(frame + 200, worker)


def march(script, frame, tags, point, seconds=60):
    """Picked and sent again every few seconds, as by a player who watches them."""
    for when in range(frame, frame + 24 * seconds, 100):
        script.do(when, tags, aim(ATTACK_MOVE, point))
    return script


def with_zealots(count):
    script = Script("Protoss").make(700, WORKER, "pylon", (15, 10)).mine(800, WORKER)
    script.make(1700, WORKER, "gateway", (18, 10)).mine(1800, WORKER)
    script.make(2500, WORKER, "pylon", (15, 14)).mine(2600, WORKER)
    for number in range(count):
        script.make(3200 + 700 * number, 30, "zealot")
        script.do(3900 + 700 * number, 40 + number, move((700, 700)))
    return script, list(range(40, 40 + count))


def with_zerglings(pool_frame):
    script = Script("Zerg").make(pool_frame, WORKER, "pool")
    tags = list(range(40, 46))
    script.make(pool_frame + 1350, tags[:3], "zergling")
    return march(script, pool_frame + 1900, tags, BOBS_MAIN.centre)


def test_a_scout_arrives_after_its_walk():
    script = Script("Terran").do(1500, WORKER, move(BOBS_MAIN.centre)).mine(3000, WORKER)
    (scout,) = events(script, "scout")
    assert (scout.slot, scout.target_slot, scout.place) == (ANN, BOB, "Bob's main")
    assert scout.detail.startswith("SCV, left home at 1:")
    assert 1500 + 3400 / 4.92 < scout.frame < 1500 + 4160 / 4  # from the main's edge to its middle


def test_a_worker_that_turns_back_scouts_nothing():
    script = Script("Terran").do(1500, WORKER, move(BOBS_MAIN.centre)).mine(1800, WORKER)
    assert not events(script, "scout")


def test_a_depot_at_new_minerals_is_an_expansion():
    script = build(Script("Protoss"), 4000, "nexus", NATURAL.depot)
    build(script, 8000, "nexus", (20, 16))
    assert gist(events(script, "expand")) == [("expand", None, "Ann's natural", "Nexus")]


def test_a_natural_that_another_has_taken_goes_by_the_clock():
    script = Script("Terran").do(5000, 50, aim(NUKE_PAINT, BOBS_NATURAL.centre))
    script.do(7000, DEPOT, clicks.land(item_named("cc"), BOBS_NATURAL.depot))
    script.do(9000, 51, aim(NUKE_PAINT, BOBS_NATURAL.centre))
    assert [e.place for e in events(script, "nuke")] == ["Bob's natural", "the 5 o'clock natural"]


def test_so_is_a_command_center_that_lands_there():
    landing = clicks.land(item_named("cc"), NATURAL.depot)
    script = Script("Terran").do(3000, DEPOT, landing).do(3050, DEPOT, landing)
    (expansion,) = events(script, "expand")
    assert (expansion.frame, expansion.place) == (3000, "Ann's natural")


def test_gateways_that_stand_together_are_one_proxy():
    script = build(Script("Protoss"), 1300, "pylon", (70, 70))
    script.do(1600, WORKER, move((2300, 2300))).make(2300, WORKER, "gateway", (73, 70))
    script.make(3300, WORKER, "gateway", (73, 74))
    (proxy,) = events(script, "proxy", "rush")
    assert (proxy.kind, proxy.frame, proxy.target_slot) == ("proxy", 2300, BOB)
    assert proxy.detail == "2 Gateways"


@pytest.mark.parametrize(
    ("point", "details"),
    [(BY_BOBS_MINERALS, ["Pylon in the mineral line"]), ((3700, 3600), [])],
)
def test_a_pylon_is_a_proxy_only_in_the_mineral_line(point, details):
    script = build(Script("Protoss"), 2500, "pylon", tile(point))
    assert [event.detail for event in events(script, "proxy")] == details


@pytest.mark.parametrize(("site", "count"), [(tile((3000, 3000)), 1), ((18, 16), 0)])
def test_cannons_are_a_rush_only_at_the_enemys(site, count):
    script = Script("Protoss").make(700, WORKER + 1, "pylon").mine(800, WORKER + 1)
    script.make(1700, WORKER + 1, "forge", (18, 10)).mine(1800, WORKER + 1)
    build(script, 2700, "pylon", (site[0] + 2, site[1]))
    build(script, 4000, "cannon", site)
    assert gist(events(script, "rush")) == [("rush", BOB, "Bob's main", "Cannons")] * count


def test_a_zergling_rush_dates_from_its_eggs_and_its_attack_from_their_arrival():
    rush, attack = events(with_zerglings(1000), "rush", "attack")
    assert (rush.kind, rush.detail, rush.target_slot) == ("rush", "Zerglings", BOB)
    assert rush.frame == pytest.approx(2350, abs=24)
    assert (attack.kind, attack.detail) == ("attack", "6 Zerglings")
    assert attack.frame > 2900 + 3000 / 5.49


def test_later_zerglings_are_no_rush():
    assert gist(events(with_zerglings(3000), "rush", "harass")) == [
        ("harass", BOB, "Bob's main", "6 Zerglings")
    ]


def test_workers_that_go_together_are_a_rush():
    script = march(Script("Terran"), 200, list(range(WORKER, WORKER + 4)), BOBS_MAIN.centre)
    assert [event.detail for event in events(script, "scout", "rush")] == ["workers"]


def test_an_army_moves_out_and_attacks_once_for_all_its_clicks():
    script, zealots = with_zealots(6)
    march(script, 8000, zealots, BOBS_MAIN.centre, seconds=150)
    move_out, attack = events(script, "move-out", "attack", "harass", "rush")
    assert (move_out.kind, move_out.detail) == ("move-out", "6 Zealots")
    assert (attack.kind, attack.target_slot, attack.detail) == ("attack", BOB, "6 Zealots")
    assert 8000 < move_out.frame < 8500 < attack.frame < 9300


def test_an_army_that_comes_back_attacks_again():
    script, zealots = with_zealots(6)
    march(script, 8000, zealots, BOBS_MAIN.centre)
    march(script, 9500, zealots, HOME.centre, seconds=120)
    march(script, 12_500, zealots, BOBS_MAIN.centre)
    kinds = [event.kind for event in events(script, "move-out", "attack")]
    assert kinds == ["move-out", "attack"] * 2


def test_an_army_at_its_natural_has_not_moved_out():
    script, zealots = with_zealots(6)
    assert not events(march(script, 8000, zealots, NATURAL.centre), "move-out", "attack")


def test_unloading_at_the_enemys_is_one_drop():
    script = Script("Protoss").do(8000, 50, move(BOBS_MAIN.centre))
    script.do(9000, 50, aim(UNLOAD_AT, BOBS_MAIN.centre)).do(9100, 50, unload(51), unload(52))
    (drop,) = events(script, "drop")
    assert (drop.frame, drop.target_slot, drop.place) == (9000, BOB, "Bob's main")


def test_unloading_by_portrait_is_where_the_transport_is():
    script = Script("Protoss").do(8000, 50, move(BOBS_NATURAL.centre)).do(9100, 50, unload(51))
    assert [(e.frame, e.place) for e in events(script, "drop")] == [(9100, "Bob's natural")]


@pytest.mark.parametrize("point", [HOME.centre, THIRD.centre, CENTRE])
def test_ferrying_is_no_drop(point):
    script = Script("Protoss").do(8000, 50, move(point)).do(9000, 50, aim(UNLOAD_AT, point))
    assert not events(script.do(9100, 50, unload(51)), "drop")


def test_unloading_a_bunker_at_the_enemys_is_no_drop():
    script = Script("Terran").make(1200, WORKER + 1, "barracks").make(2600, 30, "marine")
    build(script, 3500, "bunker", tile((3000, 3000)))
    script.do(4400, 40, clicks.right_click(3000, 3000, 60))
    script.do(5500, 60, unload(40)).do(5600, 60, b"\x28\x00")
    assert gist(events(script, "rush", "drop")) == [("rush", BOB, "Bob's main", "Bunker")]


def test_a_recall_is_where_the_arbiter_is_and_not_at_the_click():
    script = Script("Protoss").do(8000, 50, move(HOME.centre)).do(8500, 50, move(BOBS_MAIN.centre))
    script.do(9600, 50, aim(RECALL, HOME.centre)).do(9610, 50, aim(RECALL, HOME.centre))
    assert gist(events(script, "recall")) == [("recall", BOB, "Bob's main", None)]


def test_only_a_nydus_exit_at_the_enemys_is_told():
    script = Script("Zerg")
    for frame, base in ((8000, NATURAL), (12_000, BOBS_MAIN), (12_020, BOBS_MAIN)):
        script.do(frame, 50, struct.pack("<BB3H", 0x0C, NYDUS_EXIT, *base.depot, 134))
    assert gist(events(script, "nydus")) == [("nydus", BOB, "Bob's main", None)]


def test_a_nuke_is_told_once():
    script = Script("Terran")
    for frame in (9000, 9010, 9200):
        script.do(frame, 50, aim(NUKE_PAINT, BOBS_NATURAL.centre))
    assert gist(events(script, "nuke", "spell")) == [("nuke", BOB, "Bob's natural", None)]


def test_spells_are_grouped_and_repeated_clicks_count_once():
    script = Script("Protoss")
    for templar in range(4):
        for frame in range(9000 + 100 * templar, 9080 + 100 * templar, 2):
            script.do(frame, 50 + templar, aim(STORM, (2048 + 50 * templar, 2048)))
    script.do(12_000, 50, aim(STORM, CENTRE)).do(13_000, 60, aim(CONSUME, CENTRE))
    assert gist(events(script, "spell")) == [
        ("spell", BOB, "the centre", "Storm x4"),
        ("spell", BOB, "the centre", "Storm"),
    ]


def test_the_computer_can_be_a_target():
    script, zealots = with_zealots(6)
    game = march(script, 8000, zealots, BOBS_MAIN.centre).recording(16_000)
    game = replace(game, seats=[game.seats[0], Seat(1, 255, b"Bob", "Zerg", computer=True)])
    attacks = [event for event in tell_story(parsed(game)).events if event.kind == "attack"]
    assert gist(attacks) == [("attack", BOB, "Bob's main", "6 Zealots")]


@pytest.mark.parametrize("chk", [PLAIN_MAP, b""], ids=["map", "lost map"])
def test_nonsense_orders_give_events_in_order(chk):
    script, rng = Script("Zerg"), random.Random(1)
    for frame in range(100, 15_000, 3):
        point = rng.choice([BOBS_MAIN.centre, (rng.randrange(1 << 16), rng.randrange(1 << 16))])
        order = rng.choice([UNLOAD_AT, RECALL, STORM, NUKE_PAINT, rng.randrange(256)])
        exit_order = struct.pack("<BB3H", 0x0C, rng.choice([NYDUS_EXIT, 71]), *point, order)
        body = rng.choice([aim(order, point), move(point), unload(point[0]), exit_order])
        script.do(frame, rng.sample(range(60), rng.randrange(3)), body)
    found = tell_story(parsed(replace(recording(script), chk=chk))).events
    assert found
    assert [event.frame for event in found] == sorted(event.frame for event in found)


# The label says the natural at 5 o'clock, which is the caster's own. But the Arbiter was following
# Carriers that had left it 14 seconds before, and was last sent into the natural of 6 o'clock.
DISPUTED_HOURS = {"screpdb/recalls_single_natural.rep": "6"}


def test_every_confirmed_event_is_found(shared_data):
    labels, missed = read_labels(shared_data), []
    for label in labels:
        game, story = told(shared_data / "replays" / label.file)
        expected = label._replace(oclock=DISPUTED_HOURS.get(label.file, label.oclock))
        if not any(is_match(expected, event, game) for event in story.events):
            missed.append(label)
    assert labels
    assert not missed


def test_real_nukes_and_mutalisk_harassment(shared_data):
    """screpdb keeps these two games as its examples of them."""
    _, story = told(shared_data / "replays/screpdb/bo_nukes_tvp_iliilii.rep")
    assert 1 <= sum(event.kind == "nuke" for event in story.events) <= 3  # missiles were made
    _, story = told(shared_data / "replays/screpdb/bo_mutaharass_zvt_iliil.rep")
    first = next(event for event in story.events if event.kind == "harass")
    assert first.detail.endswith("Mutalisks")
    assert first.frame > parse_time("5:00")


def test_a_lone_unit_is_no_attack(shared_data):
    _, story = told(shared_data / "replays/pyreplib/sea_savior.rep")
    attacks = [event.detail for event in story.events if event.kind == "attack"]
    assert attacks
    assert not [detail for detail in attacks if detail.startswith("1 ") and "," not in detail]


@pytest.mark.parametrize(
    ("since", "until", "unit", "kind"),
    [("7:20", "7:40", "Mutalisk", "harass"), ("29:00", "29:10", "Marine", "attack")],
)
def test_one_force_makes_one_event(shared_data, since, until, unit, kind):
    _, story = told(shared_data / "replays/pyreplib/sea_savior.rep")
    then = [e for e in story.events if parse_time(since) <= e.frame <= parse_time(until)]
    assert [e.kind for e in then if e.kind != "move-out" and unit in (e.detail or "")] == [kind]


@pytest.mark.parametrize("name", ["rush_cannon_afdjkdsfaf", "bo_11hatch_tvz_lyx2008"])
def test_what_a_zerg_sends_off_at_once_is_the_overlord(shared_data, name):
    """At 0.83 pixels a frame, it needs over a minute to reach another main."""
    game, story = told(shared_data / f"replays/screpdb/{name}.rep")
    (zerg,) = (army.build.player.slot for army in game.armies if army.race == "Zerg")
    (scout,) = (event for event in story.events if (event.kind, event.slot) == ("scout", zerg))
    assert not scout.detail.startswith("Drone, left home at 0:0")
    assert scout.frame > parse_time("1:00")
