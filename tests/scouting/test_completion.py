import csv
import json
from collections import Counter, defaultdict

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from comsat.analytics import predict_completion, unlocked_by
from comsat.broodwar import ComsatError, item_named
from tests.records.files import write
from tests.support import comsat


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_the_engines_zerg_readings(shared_data):
    rows = rows_of(shared_data / "truth/construction-hp/zerg_hp_samples.csv")
    undamaged = [row for row in rows if not row["note"]]
    assert len(undamaged) == 4
    for row in undamaged:
        answer = predict_completion(row["name"], [(int(row["frame"]), int(row["hp"]))])
        assert abs(answer.start_frame - int(row["start_frame"])) <= 2


def test_the_engines_terran_readings(shared_data):
    ages = defaultdict(Counter)
    for row in rows_of(shared_data / "truth/construction-hp/terran_80_percent.csv"):
        ages[row["name"]][int(row["frame_above_80_percent"]) - int(row["start_frame"])] += 1
    assert len(ages) > 10
    for name, counts in ages.items():
        # The first frame with a reading above four fifths is the youngest that gives it.
        hit_points = item_named(name).hit_points * 4 // 5 + 1
        answer = predict_completion(name, [(5000 + counts.most_common(1)[0][0], hit_points)])
        assert abs(answer.start_frame - 5000) <= 2, name


def engine(name, gains):
    """Hit points by adding up frame after frame, as the engine does."""
    item = item_named(name)
    value = item.hit_points * 256 // 10
    gain = -((value - item.hit_points * 256) // item.build_frames)
    for _ in range(gains):
        value = min(value + gain, item.hit_points * 256)
    return -(-value // 256)


DURATIONS = {"pylon": 521, "nexus": 1871, "cannon": 821, "spire": 1809, "creep colony": 309}


@given(st.sampled_from(sorted(DURATIONS)), st.data())
def test_the_window_holds_the_truth_whatever_the_damage(name, data):
    ages = data.draw(st.lists(st.integers(0, DURATIONS[name] - 1), min_size=2, max_size=2))
    damage = data.draw(st.sampled_from([0, 0, 5, 60]))
    first, second = sorted(ages)
    glances = [(3000 + first, engine(name, first)), (3000 + second, engine(name, second) - damage)]
    assume(glances[1][1] > 0 and first < second)
    answer = predict_completion(name, glances)
    assert answer.earliest <= 3000 + DURATIONS[name] <= answer.latest
    assert answer.earliest <= answer.complete_frame <= answer.latest


def test_a_depot_adds_its_supply_602_frames_after_it_appears():
    answer = predict_completion("depot", [(1300, engine("depot", 299))])
    assert answer.earliest <= 1602 <= answer.latest <= answer.earliest + 1


def test_a_hatchery_under_attack():
    answer = predict_completion("hatch", [(3602, 452), (4202, 819), (4802, 1038)])
    assert answer.state == "damaged"
    assert abs(answer.complete_frame - (3080 + 1809)) <= 2
    assert answer.earliest == 4803


def test_an_scv_that_left():
    answer = predict_completion("rax", [(2401, 400), (2600, 400)])
    assert (answer.state, answer.complete_frame, answer.latest) == ("stalled", None, None)
    assert abs(answer.earliest - (2600 + 800)) <= 2  # 600 points at three quarters a frame


def test_an_scv_that_may_have_left_for_a_while():
    answer = predict_completion("rax", [(2401, 400), (2901, 700)])
    assert (answer.state, answer.complete_frame) == ("hindered", None)
    assert abs(answer.earliest - 3202) <= 2
    assert abs(answer.latest - 3302) <= 2


def test_a_morph_has_only_a_window():
    answer = predict_completion("lair", [(5000, 1250), (5600, 1250)], absent_frame=4700)
    assert answer[:5] == (None, None, 4700 + 1505, 5000 + 1510, "morphing")


def test_full_hit_points_while_closing():
    answer = predict_completion("gateway", [(3000, 500)])
    assert (answer.state, answer.earliest) == ("closing", 3001)
    assert 3071 <= answer.latest <= 3085


@pytest.mark.parametrize(
    ("name", "glances", "message"),
    [
        ("marine", [(100, 10)], "not a building"),
        ("gateway", [(3000, 800)], "shields"),
        ("pool", [(100, 700)], "before 0:00"),
        ("pool", [(2000, 100), (2010, 700)], "two buildings"),
        ("pool", [(2000, 700), (4000, 700)], "was done by"),
    ],
)
def test_what_cannot_be(name, glances, message):
    with pytest.raises(ComsatError, match=message):
        predict_completion(name, glances)


def test_what_a_citadel_unlocks():
    unlocked = {item.label: frame for item, frame in unlocked_by(item_named("citadel"), 6000)}
    assert unlocked["Dark Templar"] == 6000 + 971 + 751
    assert "Arbiter" not in unlocked


def test_a_file_of_sightings(tmp_path):
    text = (
        "Seen today\nID;Building;Time;Hit points\n"
        "7;hatch;3602;452\n8;pool;0:01;700\n7;Hatchery;4.802;1038\n"
    )
    path = write(tmp_path / "seen.csv", text.encode("utf-16"))
    done = comsat("predict", "completion", "--sightings", path, "--format", "json")
    assert [row["state"] for row in json.loads(done.stdout)] == [
        "building",
        "impossible",
        "damaged",
    ]
    assert "line 4" in done.stderr


def test_no_hit_points_are_refused_with_the_range():
    with pytest.raises(ComsatError, match="from 1 to 750"):
        predict_completion("pool", [(1802, 0)])


def test_a_time_that_no_ordinary_game_allows_is_pointed_out():
    assert "too early" in predict_completion("spire", [(476, 100)]).note
    assert "too early" not in predict_completion("spire", [(6000, 100)]).note
