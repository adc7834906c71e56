"""Timings against other players', on builds whose times are set here or read from the tables."""

import html
import json
import re
import shutil
import statistics

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.stats import kendalltau

from comsat import queries
from comsat.analytics.books.quartiles import Timed, step_timings
from comsat.analytics.trend import trend_of
from comsat.broodwar import ComsatError, item_named
from comsat.parsers import read_replay
from comsat.warehouse import add_alias, connect
from tests.dashboards.client import Client, listening, printed
from tests.support import SAMPLES

POOL, LAIR, DEN = ((item_named(name), 1) for name in ("pool", "lair", "den"))
REPLAY = SAMPLES / "04_Ironclad_vs_Goonsquad.rep"
CHARTS_FIT = """[...document.querySelectorAll(".chart")]
    .every((chart) => chart.parentNode.scrollWidth <= chart.parentNode.clientWidth + 1)"""
THEIRS = [Timed({POOL: 2000 + 100 * n, LAIR: 5000 + 100 * n}, 20_000) for n in range(5)]


@pytest.fixture(scope="module")
def client(sample_db):
    with connect(sample_db):
        yield Client(sample_db)


@pytest.fixture(scope="module")
def ladder(sample_db, tmp_path_factory):
    """The samples' 1 Gate Cores, all as PvT. Goonsquad's are 5 s earlier with each game."""
    db = shutil.copy(sample_db, tmp_path_factory.mktemp("ladder"))
    with connect(db, write=True) as connection:
        connection.execute(
            """
            UPDATE meeting_rows SET race = 'Terran' WHERE opponent_race = 'Protoss';
            UPDATE report_firsts f SET start_frames = [frame + late FOR frame IN start_frames]
            FROM (
                SELECT steps_id, steps_slot, 120 * rank() OVER (ORDER BY played_at DESC) AS late
                FROM meeting_rows WHERE opponent = 'Goonsquad'
            ) m
            WHERE (f.report_id, f.slot) = (m.steps_id, m.steps_slot)
            """
        )
    return db


def verdicts(*mine, theirs=THEIRS):
    return {step.label: step.verdict for step in step_timings(mine, theirs, 10_000)}


def test_quartiles_and_verdicts():
    pool, lair = step_timings([Timed({POOL: 1900, LAIR: 5350}, 20_000)], THEIRS, 10_000)
    assert pool.theirs == (5, 5, 0, 2200, 2100, 2300)
    assert (pool.late_frames, pool.verdict, lair.verdict) == (-300, "early", "on time")
    assert verdicts(Timed({POOL: 2400, DEN: 6000}, 20_000)) == {
        "Spawning Pool": "late",
        "Lair": "not made",
        "Hydralisk Den": "extra",
    }


def test_a_game_that_ended_too_soon_has_missed_nothing():
    short = Timed({POOL: 2200}, 5250)
    assert verdicts(short)["Lair"] == "game ended"
    assert verdicts(short, short, THEIRS[2])["Lair"] == "on time"
    assert verdicts(*[short._replace(end_frame=6000)] * 2, THEIRS[2])["Lair"] == "seldom made"
    _, lair = step_timings([THEIRS[0]], [*THEIRS, *[short] * 9], 10_000)
    assert lair.theirs == (5, 5, 9, 5200, 5100, 5300)


def test_one_long_game_makes_no_usual_step():
    theirs = [THEIRS[0], *[Timed({POOL: 2200}, 3000)] * 4]
    assert list(verdicts(Timed({POOL: 2200}, 20_000), theirs=theirs)) == ["Spawning Pool"]


def test_the_trend_is_kendalls_test_and_rare_in_noise():
    random = np.random.default_rng(0)
    values = random.integers(30, size=200) + np.arange(200) // 50.0
    expected = kendalltau(np.arange(200), values, method="asymptotic").pvalue
    assert trend_of(values).p_value == pytest.approx(expected, rel=0.01)
    assert trend_of(np.array([1, 2, 3, np.nan, 4, 5])) is None
    assert trend_of(np.ones(8)).direction(0.05, 0) == 0
    for games in (6, 10, 40):
        found = [trend_of(random.normal(size=games)).direction(0.05, 0) for _ in range(1000)]
        assert np.count_nonzero(found) < 65


def test_figures_are_those_of_the_public_tables(sample_db):
    def cores(player, matchup):
        return queries.sql(
            sample_db,
            f"""
            SELECT min(frame) AS frame FROM build_steps s JOIN players p USING (game_id, slot)
            JOIN games USING (game_id)
            WHERE p.name = '{player}' AND opening = '1 Gate Core' AND matchup = '{matchup}'
                AND s.name = 'Protoss_Cybernetics_Core' AND cancel_frame IS NULL
            GROUP BY game_id
            """,
        )["frame"].to_list()

    [one] = queries.compare_timings(
        sample_db, player="goonsquad", opening="1 gate core", against="warpfield", matchup="PvT"
    )
    mine, theirs = cores("Goonsquad", "PvT"), cores("Warpfield", "PvT")
    [row] = one.steps.filter(name="Protoss_Cybernetics_Core").to_dicts()
    assert (row["made"], row["their_made"]) == (len(mine), len(theirs))
    assert row["frame"] == pytest.approx(statistics.median(mine), abs=0.5)
    figures = [row[f"their_{key}_frame"] for key in ("q1", "median", "q3")]
    assert figures == pytest.approx(statistics.quantiles(theirs, method="inclusive"), abs=0.5)


def test_my_own_games_are_never_theirs_and_a_thin_matchup_is_widened(sample_db):
    comparisons = {
        one.matchup: one for one in queries.compare_timings(sample_db, player="Goonsquad")
    }
    own = set(queries.games(sample_db, player="Goonsquad")["game_id"])
    assert all(own.isdisjoint(one.their_games["game_id"]) for one in comparisons.values())
    played = queries.games(sample_db, player="Goonsquad", strategy="1 Gate Core")
    assert sum(one.my_games.height for one in comparisons.values()) == played.height
    assert comparisons["PvP"].their_matchup is None  # the only other Protoss met only Goonsquad
    assert "any matchup counts" in " ".join(comparisons["PvP"].notes)
    for one in comparisons.values():
        assert (one.their_games["matchup"] == one.matchup).all() == (one.their_matchup is not None)


def test_the_best_are_the_upper_half_of_the_standings(sample_db, db):
    shutil.copy(sample_db, db)
    with connect(db, write=True) as connection:  # Warpfield's wins and losses go to two players
        connection.execute(
            "UPDATE meeting_rows SET opponent = if(opponent_result = 'win', 'Strong', 'Weak')"
            " WHERE opponent = 'Warpfield';"
            "UPDATE meeting_rows SET player = if(result = 'win', 'Strong', 'Weak')"
            " WHERE player = 'Warpfield'"
        )
    for one in queries.compare_timings(db, player="Goonsquad"):
        assert set(one.their_games["player"]) == {"Strong"}


def test_a_trend_is_found_where_there_is_one(ladder):
    [mine] = queries.compare_timings(ladder, player="Goonsquad")
    assert mine.trend == "earlier"
    assert mine.steps.filter(step="Gateway")["trend"].item() == "earlier"
    assert mine.my_games["late_frames"][0] > mine.my_games["late_frames"][-1] + 1000
    [steady] = queries.compare_timings(ladder, player="Warpfield", opening="1 Gate Core")
    assert steady.trend == "no clear change"
    [few] = queries.compare_timings(
        ladder,
        player="Goonsquad",
        map=queries.overview(ladder).maps[0],
        until=str(mine.my_games["played_at"][4].date()),
    )
    assert few.trend is None
    assert few.steps["trend"].is_null().all()


def test_a_replay_is_its_game_under_an_alias_too(sample_db, db):
    shutil.copy(sample_db, db)
    add_alias(db, "Me", ["Goonsquad"])
    game_id = queries.games(db, source=REPLAY.name)["game_id"].item()
    [stored] = queries.compare_timings(db, game_id, player="Me", workers=True)
    [read] = queries.compare_timings(db, read_replay(REPLAY), player="Goonsquad", workers=True)
    assert read.player == "Me"
    assert read.steps.equals(stored.steps)
    assert game_id not in read.their_games["game_id"]
    steps = queries.build_order(db, game_id, player="Me")
    for step, name, nth in (("Pylon 2", "Protoss_Pylon", 2), ("Probe 14", "Protoss_Probe", 10)):
        assert (
            read.steps.filter(step=step)["frame"].item()
            == steps.filter(name=name)["frame"][nth - 1]
        )


def test_command_api_and_page_agree(sample_db, client):
    asked = {"player": "Goonsquad", "opening": "reaver", "against": "Warpfield"}
    options = [word for name, value in asked.items() for word in (f"--{name}", value)]
    rows = json.loads(printed("compare", *options, "--db", sample_db, "--format", "json")[0])
    assert rows == client.get("/api/compare-timings", **asked).json() != []
    shown = client.get("/best", **asked).table("timings-compared")
    assert [(r["step"], r["their_median_frame"]) for r in shown] == [
        (r["step"], str(r["their_median_frame"] or "")) for r in rows
    ]
    assert "Cybernetics Core" in printed("compare", *options, "--db", sample_db)[0]
    listed, _ = printed("compare", *options, "--games", "--db", sample_db, "--format", "json")
    assert json.loads(listed) == client.get("/api/compared-games", **asked).json()


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"player": "Goonsquad", "opening": "1 gate cor"}, "Did you mean '1 Gate Core'"),
        ({"player": "Goonsquad", "opening": "BBS"}, "Most played: 1 Gate Core"),
        ({"player": "Goonsquad", "against": "goonsquad"}, "both sides"),
        ({"player": "Goonsquad", "against": "Ironclad"}, "have played it: Warpfield"),
        ({"player": "Lingstorm", "opening": "9PoolSpire"}, "another player has 9 Pool"),
        ({}, "Name a game"),
    ],
)
def test_what_cannot_be_compared_is_explained(sample_db, client, asked, words):
    with pytest.raises(ComsatError, match=words):
        queries.compare_timings(sample_db, **asked)
    assert words in html.unescape(client.get("/best", **asked).text)


def test_the_opening_tells_whose_build_is_meant(sample_db):
    replay = read_replay(REPLAY)
    assert (
        queries.compare_timings(sample_db, replay, opening="1 Gate Core")[0].player == "Goonsquad"
    )
    [other] = queries.compare_timings(sample_db, replay, opening="BBS")
    assert other.player == "Ironclad"
    assert "and not BBS" in other.notes[0]
    with pytest.raises(ComsatError, match="Ironclad or Goonsquad"):
        queries.compare_timings(sample_db, replay)


def test_the_page_is_reached_from_a_player_and_a_game_and_draws(browser, client, sample_db):
    game_id = queries.games(sample_db, source=REPLAY.name)["game_id"].item()
    addresses = re.findall(r'href="(/best[^"]*)"', client.get(f"/game/{game_id}?matchup=TvP").text)
    assert "timings-compared" in client.get(html.unescape(addresses[1])).text
    with (
        listening(client.app) as port,
        browser.new_page(viewport={"width": 390, "height": 800}) as page,
    ):
        page.goto(f"http://127.0.0.1:{port}/player?name=Goonsquad&matchup=PvT")
        page.get_by_role("link", name="Timings against the best").click()
        expect(page.locator(".js-plotly-plot")).to_have_count(2)
        assert page.evaluate(CHARTS_FIT)
        assert page.locator(".barlayer .point").count() > 5
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
