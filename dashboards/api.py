"""The pages' answers as rows, for scripts."""

import csv
import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import polars as pl

from comsat import queries
from comsat.analytics import predict_completion, solve, unlocked_by
from comsat.analytics.metagame.choosing import DEFAULT_METHOD
from comsat.broodwar import item_named, parse_time
from comsat.broodwar.serialising import csv_cell, to_json
from comsat.dashboards.game_search import asked_conditions, asked_search, untested_games
from comsat.dashboards.game_subsets import asked_strategies, asked_win_table, picked_games
from comsat.dashboards.layout import undated_games
from comsat.dashboards.links import DERIVED_FACETS, FACETS
from comsat.dashboards.pages.best import asked_comparisons
from comsat.dashboards.pages.counter import asked_counter
from comsat.dashboards.pages.home import found_players
from comsat.dashboards.pages.scout import read_hit_points, typed_sightings
from comsat.dashboards.pages.scout_plan import asked_plan
from comsat.dashboards.pages.who import asked_identification
from comsat.dashboards.paging import in_asked_order
from comsat.dashboards.visit import Download, Visit
from comsat.queries.catalogue.build_names import NoSuchBuildError

_OF_PLANET_WARS = (
    *("overview", "standings", "opponents", "games", "matches", "metagame", "sources"),
    "planetwars-review",
)

Rows = pl.DataFrame | Sequence[dict[str, Any]]


def _about_opponent(question: Callable[..., pl.DataFrame]) -> Callable[[Visit], Rows]:
    return lambda v: question(v.db, v.get("opponent"), player=v.get("player"), **v.filters)


def _about_game(question: Callable[..., pl.DataFrame]) -> Callable[[Visit], Rows]:
    return lambda v: question(v.db, v.need("game"))


def _timings(v: Visit) -> Rows:
    by_frame = parse_time(v.get("by") or "5:00")
    return queries.timings(
        v.db, v.get("opponent"), player=v.get("player"), by_frame=by_frame, **v.filters
    )


def _events(v: Visit) -> Rows:
    return queries.events(v.db, v.need("game"), kind=v.get("kind"), player=v.get("player"))


def _states(v: Visit) -> Rows:
    every, player = parse_time(v.get("every") or "1:00"), v.get("player")
    if game_id := v.get("game"):
        return queries.states(v.db, game_id, every_frames=every, player=player)
    return queries.states(
        v.db, every_frames=every, player=player, opponent=v.get("opponent"), **v.filters
    )


def _why(v: Visit) -> Rows:
    if game_id := v.get("game"):
        return queries.why_game(v.db, game_id, player=v.get("player")).rows
    return queries.why(v.db, v.need("player"), v.get("opponent"), **v.filters).rows


def _matches(v: Visit) -> Rows:
    try:
        return picked_games(v).drop(DERIVED_FACETS)
    except NoSuchBuildError:
        if not asked_conditions(v).keys() <= set(FACETS):
            raise
        # As with any other facet, a value that no game has gives no rows.
        others = {name: value for name, value in v.parameters.items() if name != "opening"}
        return picked_games(replace(v, parameters=others)).drop(DERIVED_FACETS).clear()


def _openings(v: Visit) -> Rows:
    by: Any = v.get("by") or "opening"
    return queries.openings(v.db, v.get("player"), v.get("opponent"), by=by, **v.filters)


def _advise(v: Visit) -> Rows:
    method = v.get("method") or DEFAULT_METHOD
    advice = queries.advise(v.db, v.need("player"), v.get("opponent"), method=method, **v.filters)
    return [one.to_dict() for one in advice]


def _predict_plan(v: Visit) -> Rows:
    seen = typed_sightings(v)
    return queries.predict_plan(
        v.db, v.get("opponent"), player=v.get("player"), seen=seen, **v.filters
    ).rows


def _predict_completion(v: Visit) -> Rows:
    building = item_named(v.need("building"))
    frames = v.need("frame").split(",")
    points = v.need("hp").split(",") if len(frames) > 1 else [v.need("hp")]  # it may be 1,000
    if len(frames) != len(points):
        raise queries.QueryError("Give a whole number of 'hp' for each 'frame'.")
    glances = zip(map(parse_time, frames), map(read_hit_points, points), strict=True)
    answer = predict_completion(building, glances)
    return [
        answer._asdict()
        | {"unlocks": {i.name: at for i, at in unlocked_by(building, answer.earliest)}}
    ]


def _battle(v: Visit) -> Rows:
    control: Any = v.get("control") or "script"
    return queries.battle(v.need("first"), v.need("second"), control=control)


def _trace(v: Visit) -> Rows:
    if v.get("decision"):
        return queries.decision_chain(v.db, v.need("game"), v.number("decision"))
    kinds = [kind for kind in (v.get("kind") or "").split(",") if kind]
    unit = v.number("unit") if v.get("unit") else None
    return queries.trace(v.db, v.need("game"), kind=kinds, search=v.get("search"), unit=unit)


def _planetwars_forecast(v: Visit) -> Rows:
    return queries.planetwars_forecast(
        queries.planetwars_game(v.db, v.need("game")), v.number("turn")
    )


def _planetwars_review(v: Visit) -> Rows:
    if (game_id := v.get("game")) and not v.is_planetwars:
        return queries.planetwars_review(
            queries.planetwars_game(v.db, game_id), player=v.get("player")
        )
    return queries.planetwars_summary(v.db, v.need("player"), v.get("opponent"), **v.filters)


def _metagame(v: Visit) -> Rows:
    table = asked_win_table(v, asked_strategies(v), v.get("player"), v.get("opponent"))
    return queries.mixture_table(solve(table))


QUESTIONS: dict[str, Callable[[Visit], Rows]] = {
    "overview": lambda v: [v.overview._asdict()],
    "standings": lambda v: found_players(v, queries.standings(v.db, **v.filters)),
    "race-balance": lambda v: queries.race_balance(v.db, **v.filters),
    "opponents": lambda v: queries.opponents(v.db, v.need("player"), **v.filters),
    "games": lambda v: queries.games(
        v.db,
        player=v.get("player"),
        opponent=v.get("opponent"),
        limit=v.number("limit", 1000),
        **asked_search(v),
    ),
    "matches": _matches,
    "game": _about_game(queries.game),
    "game-players": _about_game(queries.game_players),
    "build-order": _about_game(queries.build_order),
    "chat": _about_game(queries.chat),
    "minute-actions": _about_game(queries.minute_actions),
    "fights": lambda v: queries.fights(v.db, v.need("game"), player=v.get("player")),
    "events": _events,
    "states": _states,
    "report": lambda v: (
        queries.report(v.db, v.need("opponent"), player=v.get("player"), **v.filters).rows
    ),
    "why": _why,
    "trace": _trace,
    "trace-beliefs": _about_game(queries.trace_beliefs),
    "planetwars-forecast": _planetwars_forecast,
    "planetwars-review": _planetwars_review,
    "openings": _openings,
    "compare-timings": lambda v: pl.concat(one.steps for one in asked_comparisons(v)),
    "compared-games": lambda v: pl.concat(one.games for one in asked_comparisons(v)),
    "gas": _about_opponent(queries.gas),
    "steals": _about_opponent(queries.gas_steals),
    "plans": _about_opponent(queries.plans),
    "timings": _timings,
    "timing-games": _about_opponent(queries.timing_games),
    "advise": _advise,
    "predict-plan": _predict_plan,
    "predict-completion": _predict_completion,
    "battle": _battle,
    "counter": lambda v: [asked_counter(v).to_dict()],
    "scout-plan": lambda v: asked_plan(v).rows,
    "scout-builds": lambda v: asked_plan(v).builds,
    "metagame": _metagame,
    "who": lambda v: asked_identification(v).rows,
    "plays-like": lambda v: queries.plays_like(v.db, v.need("player")),
    "alias-suggestions": lambda v: queries.alias_suggestions(v.db, player=v.get("player")),
    "aliases": lambda v: queries.aliases(v.db),
    "sources": lambda v: queries.sources(v.db, status=v.get("status")),
}


def headers(visit: Visit) -> dict[str, str]:
    """The counts of games that an answer leaves out for want of knowing."""
    counts = {"Comsat-Undated-Games": undated_games(visit, {})}
    if visit.get("question") in ("games", "matches"):
        with suppress(NoSuchBuildError):
            counts["Comsat-Untested-Games"] = untested_games(visit).games
    return {name: str(count) for name, count in counts.items() if count}


def answer(visit: Visit, name: str) -> Download:
    if name not in QUESTIONS:
        raise queries.QueryError(f"The questions are {', '.join(QUESTIONS)}.")
    if visit.is_planetwars and name not in _OF_PLANET_WARS:
        raise queries.QueryError(f"Of Planet Wars, one can ask {', '.join(_OF_PLANET_WARS)}.")
    rows = QUESTIONS[name](visit)
    rows = in_asked_order(visit, rows) if isinstance(rows, pl.DataFrame) else rows
    records = rows.to_dicts() if isinstance(rows, pl.DataFrame) else rows
    if visit.get("format") != "csv":
        return Download("application/json", to_json(records).encode())
    text = io.StringIO()
    columns = rows.columns if isinstance(rows, pl.DataFrame) else list(rows[0] if rows else ())
    csv.writer(text).writerows([columns, *(map(csv_cell, row.values()) for row in records)])
    return Download("text/csv; charset=utf-8", text.getvalue().encode("utf-8-sig"))
