import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat import queries
from comsat.parsers import TraceError, read_trace
from comsat.parsers.traces.files import MOST_FILE_BYTES, zstd
from comsat.parsers.traces.reader import parse_trace
from tests.records.files import write
from tests.support import comsat
from tests.traces.folders import TREE, cherrypi, packed, stardust, unit


def test_cherrypis_form(tmp_path):
    read = read_trace(cherrypi(tmp_path / "a.rep"))
    assert queries.trace_rows(read).drop("unit", "decision").rows() == [
        (2, "board", None, "buildorder", "early"),
        (7, "log", "top.cpp", "warning", "Hello"),
        (10, "task", "Combat", "Squad", None),
        (900, "sighting", None, "Terran_Marine", "2000,2000"),  # the one without a task
        (3000, "board", None, "buildorder", "late"),
    ]
    [order] = queries.trace_rows(read, unit=3).to_dicts()
    chain = queries.trace_decision_chain(read, order["decision"])
    assert chain["module", "description"].rows() == [
        ("Init", "Origin"),
        ("Top", None),
        ("Tactics", "Move=1"),
    ]


def test_stardusts_form(tmp_path):
    seen = {
        "1": [unit(1, "nexus")],
        "90": [unit(2, "zealot"), unit(9, "drone")],
        "200": [unit(9, "pool")],
    }
    stardust(tmp_path / "a.rep", seen)
    read = read_trace(tmp_path / "a.rep")
    assert (read.problems, [one.name for one in read.sightings]) == (
        [],
        ["Zerg_Drone", "Zerg_Spawning_Pool"],
    )
    assert queries.trace_rows(read, search="MINING")["frame", "unit"].rows() == [(50, 7)]
    assert queries.trace_rows(read, kind="board")["value"].to_list() == ["Normal"]


def test_the_real_traces(shared_data):
    """The counts are those that their README gives."""
    read = read_trace(shared_data / "traces/cherrypi_vs_skynet_1.rep")
    assert (read.problems, read.decisions.height) == ([], 183_970)
    tasks = queries.trace_rows(read, kind="task")
    assert tasks.height == 39_382
    chain = queries.trace_decision_chain(read, tasks["decision"][-1])["module"].to_list()
    assert chain[:3] == ["Init", "TopModule", "CreateGatherAttackModule"]


def test_a_cut_index_is_read_in_part_and_tells_no_sightings(tmp_path):
    folder = cherrypi(tmp_path / "a.rep")
    text = zstd.decompress((folder / "trace.json").read_bytes())
    write(folder / "trace.json", text[: text.index(b'"900"')])
    done = comsat("trace", folder, "--kind", "log", "--format", "json")
    assert ("cut off" in done.stderr, json.loads(done.stdout)[0]["value"]) == (True, "Hello")
    assert read_trace(folder).sightings is None


def test_a_cut_index_does_not_list_own_units_as_the_enemys(tmp_path):
    folder = cherrypi(tmp_path / "a.rep")
    text = zstd.decompress((folder / "trace.json").read_bytes())
    write(folder / "trace.json", text[: text.index(b'"units_updates"')])
    assert queries.trace_rows(read_trace(folder), kind="sighting").is_empty()


def test_a_cut_tree_keeps_its_whole_branches(tmp_path):
    folder = cherrypi(tmp_path / "a.rep")
    text = json.dumps(TREE, sort_keys=True)  # as CherryPi writes it
    write(folder / "tree.json.zstd", text[: text.index('"Origin"')])
    read = read_trace(folder)
    assert "cut off" in read.problems[0]
    assert queries.trace_decision_chain(read, 8)["module"].to_list() == ["Top", "Tactics"]


@pytest.mark.parametrize(
    ("logs", "words"),
    [
        ("../secret.json", "not in the trace's folder"),
        ("cut.json", "cut off"),
        ("padded.json", "damaged, and is read up to there"),
        ("page.json", "not JSON"),
        ("huge.json.zstd", "64 MB"),
    ],
)
def test_a_bad_side_file_costs_only_itself(tmp_path, logs, words):
    folder = stardust(tmp_path / "a.rep", {}, logs)
    write(tmp_path / "secret.json", '[{"frame": 1, "message": "secret"}]')
    write(folder / "cut.json", '[{"frame": 1, "message": "kept"}, {"frame": 2, "mess')
    write(folder / "padded.json", '[{"frame": 1, "message": "kept"}]\0\0\0')
    write(folder / "page.json", "<html>")
    write(folder / "huge.json.zstd", zstd.compress(b" " * (MOST_FILE_BYTES + 1)))
    read = read_trace(folder)
    assert words in read.problems[0]
    expected = ["kept"] * (logs in ("cut.json", "padded.json")) + ["Mining"]
    assert queries.trace_rows(read, kind="log")["value"].to_list() == expected


@pytest.mark.parametrize(
    "data",
    [b"", b"[1]", b"{}", b"[" * 9999, packed({"logs": []})[:9], b"\x28\xb5\x2f\xfdnonsense"],
    ids=range(6),
)
def test_what_is_no_trace_is_refused(data):
    with pytest.raises(TraceError):
        parse_trace(data, lambda name: None)


WORDS = st.sampled_from(
    ["1", "id", "type", "task", "frame", "x", "y", "name", "owner", "message", "children"]
)
ANYTHING = st.recursive(
    st.none() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=6),
)


@given(ANYTHING)
def test_nonsense_in_any_section_is_passed_over(nonsense):
    sections = "board_updates tasks units_logs units_first_seen units_updates game_values"
    index = dict.fromkeys(sections.split(), nonsense) | {"logs": [{"frame": 1, "message": "kept"}]}
    index["trees"] = [{"name": "gameupcs", "filename": "tree"}]
    read = parse_trace(packed(index), lambda name: packed(nonsense))
    assert "kept" in read.entries["value"]
