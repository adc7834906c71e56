"""What a script or a notebook needs."""

import csv

import nbformat
import pytest
from nbclient import NotebookClient

from comsat import analytics, dashboards, queries
from comsat.parsers import read_replay
from comsat.warehouse import ingest
from tests.dashboards.client import _ASIDE
from tests.support import ROOT, SAMPLES, duel, parsed, save

REPLAY = SAMPLES / "04_Ironclad_vs_Goonsquad.rep"


def test_the_example_runs(tmp_path, sample_db):
    notebook = nbformat.read(ROOT / "docs/example.ipynb", as_version=4)
    (tmp_path / "example.duckdb").write_bytes(sample_db.read_bytes())
    client = NotebookClient(notebook, resources={"metadata": {"path": tmp_path}})
    _ASIDE.submit(client.execute).result()
    shown = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    assert "Ironclad" in shown[0]["text/plain"]
    assert sum("application/vnd.plotly.v1+json" in data for data in shown) == 2


def test_parameters_stay_values(sample_db):
    query = "SELECT $name AS name, count(*) AS games FROM players WHERE name = $name"
    assert queries.sql(sample_db, query, parameters={"name": "Ironclad"}).row(0) == ("Ironclad", 20)
    assert (
        queries.sql(sample_db, "SELECT ?, now()", ["'; DROP TABLE players"]).item(0, 0)
        == "'; DROP TABLE players"
    )
    with pytest.raises(queries.QueryError):
        queries.sql(sample_db, query, parameters={"other": 1})


def test_items_cost_what_bwapi_says(sample_db, shared_data):
    with (shared_data / "facts/units.csv").open(encoding="utf-8") as file:
        facts = {row["name"]: row for row in csv.DictReader(file)}
    rows = queries.sql(
        sample_db, "SELECT name, id, minerals, gas FROM items WHERE kind IN ('unit', 'building')"
    )
    assert rows.height > 80
    for name, *figures in rows.rows():
        assert figures == [int(facts[name][key]) for key in ("id", "minerals", "gas")], name


def test_every_step_has_its_item_and_every_replay_its_path(sample_db):
    assert queries.sql(sample_db, "FROM build_steps ANTI JOIN items USING (name, level)").is_empty()
    paths = queries.sql(sample_db, "SELECT path FROM replays JOIN games USING (game_id)")["path"]
    assert sorted(paths) == sorted(str(path) for path in SAMPLES.glob("*.rep"))


def test_commands_have_names():
    rows = queries.replay_commands(parsed(duel()))
    assert rows.filter(player="Bob")["command", "item"].unique(maintain_order=True).rows() == [
        ("select", None),
        ("train", "Terran_SCV"),
        ("leave", None),
    ]


def test_labels_are_the_winner_and_the_next_building(sample_db):
    game_id = queries.games(sample_db, source=REPLAY.name)["game_id"].item()
    rows = queries.states(sample_db, every_frames=1429, labels=True).filter(game_id=game_id)
    assert rows.equals(queries.states(sample_db, game_id, every_frames=1429, labels=True))
    winner = queries.games(sample_db, source=REPLAY.name)["winner"].item()
    buildings = queries.build_order(sample_db, game_id).filter(kind="building").to_dicts()
    for row in rows.to_dicts():
        later = [b for b in buildings if b["slot"] == row["slot"] and b["frame"] > row["frame"]]
        assert row["next_building"] == (later[0]["name"] if later else None)
        assert row["won"] == (row["player"] == winner)


def test_reprs_are_short(sample_db):
    replay, book = read_replay(REPLAY), queries.book(sample_db, player="Ironclad")
    [build, _] = analytics.build_orders(replay)
    things = (
        replay,
        replay.map,
        replay.commands,
        build,
        build.steps[0],
        analytics.tell_story(replay),
    )
    assert max(len(repr(thing)) for thing in (*things, book, book[0], book[0].build)) < 400
    assert "Ironclad" in repr(build)


def test_figures_show_the_queries_answers(sample_db):
    rates = queries.opponents(sample_db, "Ironclad")["win_rate"]
    assert list(dashboards.opponents_figure(sample_db, "Ironclad").data[0].x) == sorted(rates)
    game_id = queries.games(sample_db, source=REPLAY.name)["game_id"].item()
    last = queries.states(sample_db, game_id, player="Ironclad")["workers"][-1]
    assert dashboards.game_figure(sample_db, game_id, "workers").data[0].y[-1] == last
    [compared] = queries.compare_timings(sample_db, player="Goonsquad", against=["Warpfield"])[:1]
    figures = [
        dashboards.win_rate_figure(sample_db, "Ironclad"),
        dashboards.plans_figure(sample_db, "Mutaflock"),
        dashboards.threats_figure(sample_db, "Mutaflock"),
        dashboards.game_figure(sample_db, game_id, "win_probability"),
        dashboards.game_figure(sample_db, game_id, "switches"),
        dashboards.army_figure(sample_db, game_id, "ironclad"),
        dashboards.comparison_figure(compared),
        dashboards.mixture_figure(analytics.solve(queries.win_table(sample_db), draws=0)),
    ]
    assert all(figure.data and figure.layout.title.text for figure in figures)


def test_a_figure_of_nothing_is_explained(db, tmp_path):
    ingest(save(tmp_path / "a.rep", duel()), db)
    with pytest.raises(queries.QueryError, match="Too little"):
        dashboards.win_rate_figure(db, "Ann")
