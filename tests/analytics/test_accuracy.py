"""Floors just under what has been reached, against the engine's logs and confirmed labels."""

import csv
import re

import pytest

from benchmarks.accuracy import compare, figures
from comsat.analytics import build_orders
from comsat.parsers import read_replay
from comsat.queries import sql

FLOORS = {
    "5:00 everything": 0.985,
    "10:00 everything": 0.96,
    "whole game everything": 0.91,
    "5:00 buildings": 0.99,
    "10:00 buildings": 0.975,
    "5:00 supply": 0.91,
}


@pytest.fixture(scope="module")
def labelled(shared_data):
    with (shared_data / "labels/openings.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [
        (row, build)
        for row in rows
        for build in build_orders(read_replay(shared_data / "replays" / row["file"]))
        if build.player.name == row["player"]
    ]


def test_against_the_engine(shared_data):
    reached = figures([s for path in (shared_data / "truth").rglob("*.rep") for s in compare(path)])
    assert {name: reached[name] for name, floor in FLOORS.items() if reached[name] < floor} == {}


def test_zerg_supplies_against_confirmed_labels(labelled):
    agreeing = [
        str(next(s.supply for s in build.steps if s.item.label in ("Spawning Pool", "Hatchery")))
        in re.findall(r"\d+", row["opening"])
        for row, build in labelled
        if row["race"] == "Zerg"
    ]
    assert len(agreeing) == 22
    assert sum(agreeing) >= 21


@pytest.mark.parametrize(
    "name", ["CC First", "Nexus First", "Factory Expand", "BBS", "1 Gate Core"]
)
def test_names_that_we_share_with_the_labels(labelled, name):
    assert {build.opening.name for row, build in labelled if row["opening"] == name} == {name}


def test_nearly_everyone_who_played_five_minutes_has_an_opening(corpus_db):
    players, named = sql(
        corpus_db,
        """SELECT count(*), count(opening) FROM players JOIN games USING (game_id)
           WHERE duel AND NOT computer AND coalesce(left_frame, frames) >= 7143""",
    ).row(0)
    assert players > 600
    assert named / players > 0.99
