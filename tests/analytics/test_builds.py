"""Each rule of the game that the inference leans on, in a game made for it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat.analytics import build_orders
from comsat.analytics.build_notation import posted_lines
from comsat.broodwar import ITEMS, item_named
from comsat.parsers import read_replay
from tests.analytics.script import BASE, DEPOT, NEARBY, WORKER, Script
from tests.plain_map import BASES
from tests.support import SAMPLES, comsat, save
from tools import clicks

RICH = 6000  # by this frame, four idle workers have gathered about a thousand minerals


def frames(steps):
    return [step.frame for step in steps]


def test_clicks_without_money_do_nothing():
    script = Script("Terran")
    for frame in (5, 9, 100, 260, 460):
        script.make(frame, DEPOT, "scv")
    assert script.verdicts() == ["started", *["no minerals"] * 3, "started"]


def test_a_queue_holds_five_and_starts_them_302_frames_apart():
    script = Script("Terran")
    for click in range(6):
        script.make(RICH + click, DEPOT, "scv")
    assert frames(script.starts("scv")) == [RICH + 1 + 302 * place for place in range(5)]
    assert script.verdicts()[-1] == "queue full"


def test_a_queued_unit_waits_for_supply():
    script = Script("Protoss")
    for frame in (0, 310, 620, 930, 1240, 1300):
        script.make(RICH + frame, DEPOT, "probe")
    script.make(RICH + 1400, WORKER, "pylon")
    (pylon,), last = script.starts("pylon"), script.starts("probe")[-1]
    assert (last.frame, last.supply) == (pylon.frame + 521, 9)


def test_an_order_at_an_idle_building_needs_supply():
    script = Script("Protoss")
    for number in range(6):
        script.make(RICH + 400 * number, DEPOT, "probe")
    assert script.verdicts() == [*["started"] * 5, "no supply"]


def test_cancelled_training():
    script = Script("Terran").make(RICH, DEPOT, "scv").make(RICH + 5, DEPOT, "scv")
    script.do(RICH + 50, DEPOT, clicks.cancel_training()).do(
        RICH + 90, DEPOT, clicks.cancel_training(0)
    )
    assert script.verdicts() == ["started", "cancelled in queue"]
    assert [(s.cancel_frame, s.complete_frame) for s in script.starts("scv")] == [(RICH + 90, None)]


def test_a_control_group_picks_the_queue():
    script = Script("Terran").do(50, DEPOT, clicks.assign_group(4)).make(RICH, DEPOT, "scv")
    script.do(RICH + 10, WORKER, clicks.recall_group(4), clicks.produce(item_named("scv")))
    assert frames(script.starts("scv")) == [RICH + 1, RICH + 303]


def test_a_bots_orders_are_trusted_where_a_persons_are_not():
    def second_verdict(bot):
        return Script("Terran", bot=bot).make(5, DEPOT, "scv").make(330, DEPOT, "scv").verdicts()[1]

    assert (second_verdict(bot=False), second_verdict(bot=True)) == ("no minerals", "started")


def test_one_morph_makes_an_egg_of_each_larva_not_morphed_later():
    script = Script("Zerg").make(RICH, [21, 22, 23], "drone").make(RICH + 3, [21, 22, 23], "drone")
    script.make(RICH + 200, 23, "overlord")
    assert [(s.item.label, s.supply) for s in script.infer().steps] == [
        ("Drone", 4),
        ("Drone", 5),
        ("Overlord", 6),
    ]
    assert [(o.verdict, o.started_count) for o in script.infer().orders][:2] == [
        ("started", 2),
        ("ordered again", 0),
    ]


def test_the_extractor_trick():
    script = Script("Zerg").make(RICH, [21, 22, 23], "drone").make(RICH + 700, [24, 25], "drone")
    script.make(RICH + 1100, WORKER, "extractor", BASE.geyser).make(RICH + 1150, 26, "drone")
    script.do(RICH + 1170, 901, clicks.CANCEL_CONSTRUCTION).make(RICH + 1500, 27, "overlord")
    lines = posted_lines(script.infer().steps, workers=True)
    assert [(line.supply.strip("~"), line.words) for line in lines[-3:]] == [
        ("9", "Extractor trick"),
        ("8", "Drone"),
        ("10", "Overlord"),
    ]


def test_a_cancelled_egg_gives_its_supply_back():
    script = Script("Zerg").make(RICH, 21, "drone").do(RICH + 99, 21, clicks.CANCEL_MORPH)
    script.make(RICH + 200, 22, "drone")
    assert [(s.supply, s.cancel_frame) for s in script.starts("drone")] == [
        (4, RICH + 99),
        (4, None),
    ]


def test_a_site_that_is_ordered_again_was_still_free():
    script = (
        Script("Protoss")
        .make(RICH, WORKER, "pylon")
        .make(RICH + 200, WORKER + 1, "pylon", (16, 11))
    )
    assert script.verdicts() == ["site reused", "started"]


def test_a_probe_builds_twice_where_an_scv_cannot():
    def verdicts(race, name):
        return (
            Script(race)
            .make(RICH, WORKER, name)
            .make(RICH + 200, WORKER, name, (15, 14))
            .verdicts()
        )

    assert verdicts("Protoss", "pylon") == ["started", "started"]
    assert verdicts("Terran", "depot") == ["called away", "started"]


def test_a_drone_that_mines_again_built_nothing():
    assert Script("Zerg").make(RICH, WORKER, "pool").mine(RICH + 300, WORKER).verdicts() == [
        "called away"
    ]


def test_a_later_order_proves_a_doubtful_building():
    script = Script("Terran").make(RICH, WORKER, "rax").mine(RICH + 5, WORKER)
    assert script.starts("rax") == []
    assert script.make(RICH + 1400, 50, "marine").starts("rax")[0].confidence == 1


def test_using_a_tech_proves_its_research():
    script = Script("Terran").make(RICH, WORKER, "rax").make(RICH + 1400, WORKER, "refinery")
    script.make(RICH + 2200, WORKER, "academy").make(RICH + 3600, 60, "stim")
    assert script.starts("stim") == []  # nobody was sent to the gas
    assert script.do(RICH + 5000, 70, b"\x36").starts("stim")[0].confidence == 1


def test_a_far_building_starts_after_the_walk_and_is_a_proxy():
    (gate,) = Script("Protoss").make(RICH, WORKER, "gate", (70, 70)).starts("gate")
    assert (gate.frame - gate.ordered_frame, gate.place) == (pytest.approx(580, abs=60), "proxy")


def test_a_hatchery_is_an_expansion_only_at_new_minerals():
    script = (
        Script("Zerg")
        .make(RICH, WORKER, "hatch")
        .make(RICH + 9, WORKER + 1, "hatch", BASES[0][1].depot)
    )
    assert [step.place for step in script.starts("hatch")] == ["home", "natural"]


def test_landing_builds_nothing():
    script = Script("Terran").do(RICH, DEPOT, clicks.land(item_named("cc"), NEARBY))
    assert (script.verdicts(), script.infer().steps) == (["landing"], [])


def test_a_cancelled_building_keeps_its_start():
    script = (
        Script("Protoss").make(RICH, WORKER, "pylon").do(RICH + 300, 60, clicks.CANCEL_CONSTRUCTION)
    )
    script.make(RICH + 350, WORKER, "pylon")
    assert [step.cancel_frame for step in script.starts("pylon")] == [RICH + 300, None]


def test_upgrade_levels_follow_from_what_was_finished():
    script = Script("Protoss").make(RICH, WORKER, "assimilator", BASE.geyser)
    script.do(
        RICH + 700,
        [WORKER, WORKER + 1],
        clicks.right_click(*(32 * n + 40 for n in BASE.geyser), 901),
    )
    for frame in (8000, 8500, 9500, 14_000):
        script.make(frame, 70, "ground weapons")
    script.do(9000, 70, clicks.CANCEL_UPGRADE)
    assert [(s.frame, s.item.level, s.cancel_frame) for s in script.starts("ground weapons")] == [
        (8500, 1, 9000),
        (9500, 1, None),
        (14_000, 2, None),
    ]


def test_a_colony_morphs_once():
    script = Script("Zerg").make(RICH, WORKER, "creep colony")
    script.make(RICH + 500, WORKER, "sunken").make(RICH + 600, WORKER, "sunken").make(
        RICH + 603, WORKER, "sunken"
    )
    assert script.verdicts() == ["started", "ordered again", "started", "repeated"]


def test_two_templar_make_one_archon():
    script = Script("Protoss").do(RICH, [31, 32, 33, 34], clicks.MERGE_ARCHON, clicks.MERGE_ARCHON)
    assert len(script.starts("archon")) == 2


@pytest.mark.parametrize(("new_tag", "supply"), [(WORKER + (1 << 11), 4), (20, 5)])
def test_a_silent_scout_frees_its_supply_if_its_place_is_used_again(new_tag, supply):
    script = Script("Terran").do(1000, WORKER, clicks.right_click(3200, 3300))
    script.make(500, DEPOT, "scv").make(3000, DEPOT, "scv").mine(3320, new_tag)
    assert [(step.supply, step.supply_sure) for step in script.starts("scv")] == [
        (4, True),
        (supply, False),
    ]


orders = st.tuples(
    st.integers(0, 9000),
    st.lists(st.integers(1, 16), max_size=3),
    st.sampled_from(ITEMS).map(lambda item: clicks.produce(item, NEARBY))
    | st.sampled_from(
        [b"\x18", b"\x19", b"\x31", b"\x33", b"\x34", b"\x2a", clicks.cancel_training(0)]
    ),
)


@given(st.sampled_from(["Zerg", "Terran", "Protoss"]), st.lists(orders, max_size=60))
def test_any_clicks_give_a_consistent_build(race, given_orders):
    script = Script(race)
    for frame, tags, body in given_orders:
        script.do(frame, tags, body)
    build = script.infer(frames=9000)
    assert frames(build.steps) == sorted(frames(build.steps))
    assert sum(order.started_count for order in build.orders) == len(build.steps)
    for step in build.steps:
        assert step.ordered_frame <= step.frame <= 9000
        assert 0 <= step.supply <= 200


def test_a_cancel_spares_a_building_that_later_orders_need():
    script = (
        Script("Protoss").make(RICH, WORKER, "pylon").make(RICH + 600, WORKER, "pylon", (15, 14))
    )
    script.make(RICH + 700, WORKER, "gate", (20, 10)).do(RICH + 900, 60, clicks.CANCEL_CONSTRUCTION)
    script.make(RICH + 1800, 61, "zealot")
    assert [step.item.label for step in script.infer().steps if step.cancel_frame] == ["Pylon"]


def test_a_shared_base_has_the_race_and_place_that_its_commands_show(shared_data):
    for name in ("team_melee_231004_203010.rep", "team_ffa_221217_032704.rep"):
        for build in build_orders(read_replay(shared_data / "replays/bwscrep" / name)):
            assert build.steps[0].item.race is build.player.race
            assert next(step.place for step in build.steps if step.place) in ("home", "natural")


def test_plain_python_gives_what_the_kernels_give():
    arguments = "build-order", next(SAMPLES.glob("01_*.rep")), "--format", "csv"
    plain = comsat(*arguments, NUMBA_DISABLE_JIT="1")
    assert (plain.stdout, plain.stderr) == (comsat(*arguments).stdout, "")


def test_cancelling_in_an_empty_queue_wraps_no_number_as_plain_python(tmp_path):
    script = Script("Terran").make(40, DEPOT, "scv").do(2000, DEPOT, clicks.cancel_training())
    done = comsat(
        "build-order",
        save(tmp_path / "a.rep", script.recording(3000)),
        NUMBA_DISABLE_JIT="1",
        PYTHONWARNINGS="error::RuntimeWarning",
    )
    assert done.returncode == 0, done.stderr


def test_a_level_that_lacks_its_building_is_the_level_below():
    script = Script("Protoss").make(RICH, WORKER, "assimilator", BASE.geyser)
    geyser = clicks.right_click(*(32 * n + 40 for n in BASE.geyser), 901)
    script.do(RICH + 700, [WORKER, WORKER + 1], geyser)
    script.make(RICH + 800, WORKER + 2, "pylon", (20, 20)).make(RICH + 2000, WORKER + 2, "forge")
    for frame in (9500, 14_000):  # without the Templar Archives that +2 needs
        script.make(frame, 70, "ground weapons")
    assert [(s.frame, s.item.level) for s in script.starts("ground weapons")] == [(14_000, 1)]
