"""What can be asked, and with which parameters. The API, its description and MCP all read this."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl

from comsat import queries
from comsat.analytics import predict_completion, solve, unlocked_by
from comsat.analytics.metagame.choosing import DEFAULT_METHOD
from comsat.broodwar import item_named, parse_time
from comsat.dashboards.game_search import asked_conditions, asked_search
from comsat.dashboards.game_subsets import asked_strategies, asked_win_table, picked_games
from comsat.dashboards.links import DERIVED_FACETS, FACETS
from comsat.dashboards.pages.best import asked_comparisons
from comsat.dashboards.pages.counter import asked_counter
from comsat.dashboards.pages.home import found_players
from comsat.dashboards.pages.scout import read_hit_points, typed_sightings
from comsat.dashboards.pages.scout_plan import asked_plan
from comsat.dashboards.pages.who import asked_identification
from comsat.dashboards.visit import Visit
from comsat.queries.catalogue.build_names import NoSuchBuildError

Rows = pl.DataFrame | Sequence[dict[str, Any]]


class Question(NamedTuple):
    """`needs` and `takes` name parameters. `filters` and `conditions` stand for all those."""

    answer: Callable[[Visit], Rows]
    summary: str
    needs: str = ""
    takes: str = ""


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
    labels = v.is_on("labels")
    if game_id := v.get("game"):
        return queries.states(v.db, game_id, every_frames=every, player=player, labels=labels)
    return queries.states(
        v.db,
        every_frames=every,
        player=player,
        opponent=v.get("opponent"),
        labels=labels,
        **v.filters,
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


def _games(v: Visit) -> Rows:
    player, opponent, limit = v.get("player"), v.get("opponent"), v.number("limit", 1000)
    return queries.games(v.db, player=player, opponent=opponent, limit=limit, **asked_search(v))


def _report(v: Visit) -> Rows:
    return queries.report(v.db, v.need("opponent"), player=v.get("player"), **v.filters).rows


_PAIR = "player opponent filters"
_COMPARED = "game player slot opening against up_to workers filters"
_SCOUTING = "start race workers player filters"
_BOTH_GAMES = "game=planetwars"

QUESTIONS = {
    "overview": Question(
        lambda v: [v.overview._asdict()],
        "Counts, dates, players, and what the filters can take",
        "",
        _BOTH_GAMES,
    ),
    "standings": Question(
        lambda v: found_players(v, queries.standings(v.db, **v.filters)),
        "Every player's record and rating",
        "",
        f"search filters {_BOTH_GAMES}",
    ),
    "race-balance": Question(
        lambda v: queries.race_balance(v.db, **v.filters),
        "The first race's record in each matchup",
        "",
        "filters",
    ),
    "opponents": Question(
        lambda v: queries.opponents(v.db, v.need("player"), **v.filters),
        "A player's record against each opponent",
        "player",
        f"filters {_BOTH_GAMES}",
    ),
    "games": Question(
        _games,
        "The newest games that fit, with their ids",
        "",
        f"{_PAIR} limit conditions {_BOTH_GAMES}",
    ),
    "matches": Question(
        _matches,
        "Each game from one side, with both openings",
        "",
        f"{_PAIR} conditions opponent_opening plan ending {_BOTH_GAMES}",
    ),
    "game": Question(_about_game(queries.game), "The facts of one game", "game"),
    "game-players": Question(_about_game(queries.game_players), "A game's players", "game"),
    "build-order": Question(
        _about_game(queries.build_order), "What each player started, as inferred", "game"
    ),
    "chat": Question(_about_game(queries.chat), "What was said in a game", "game"),
    "minute-actions": Question(
        _about_game(queries.minute_actions), "APM and multitasking, minute by minute", "game"
    ),
    "mechanics": Question(
        _about_game(queries.mechanics),
        "APM, with hotkeys, multitasking and gaps in production",
        "game",
    ),
    "hotkeys": Question(_about_game(queries.hotkeys), "The use of each control group", "game"),
    "production-gaps": Question(
        _about_game(queries.production_gaps),
        "When no worker or no army was being made, as inferred",
        "game",
    ),
    "army-mix": Question(
        _about_game(queries.army_mix), "Each player's units by kind over time, as estimated", "game"
    ),
    "alliances": Question(
        _about_game(queries.alliances), "Who was allied with whom, and when", "game"
    ),
    "fights": Question(
        lambda v: queries.fights(v.db, v.need("game"), player=v.get("player")),
        "A game's fights and losses, as estimated",
        "game",
        "player",
    ),
    "events": Question(
        _events, "A game's scouts, attacks, drops and so on, as inferred", "game", "kind player"
    ),
    "states": Question(
        _states,
        "Estimated workers, army and chance to win over time, in one game or in all",
        "",
        f"game every labels {_PAIR}",
    ),
    "report": Question(_report, "A coach's note on an opponent", "opponent", "player filters"),
    "why": Question(
        _why, "Why one game was lost, or what sets a player's losses apart", "", f"game {_PAIR}"
    ),
    "trace": Question(
        _trace, "What a bot recorded in its trace", "game", "kind search unit decision"
    ),
    "trace-beliefs": Question(
        _about_game(queries.trace_beliefs), "What a traced bot saw, beside the truth", "game"
    ),
    "planetwars-forecast": Question(
        _planetwars_forecast, "Each planet once the fleets in flight have landed", "game turn"
    ),
    "planetwars-review": Question(
        _planetwars_review,
        "The review of a game of Planet Wars, or a player's totals",
        "",
        f"game {_PAIR} {_BOTH_GAMES}",
    ),
    "openings": Question(_openings, "The record of each opening", "", f"by {_PAIR}"),
    "compare-timings": Question(
        lambda v: pl.concat(one.steps for one in asked_comparisons(v)),
        "A player's timings against other players'",
        "",
        _COMPARED,
    ),
    "compared-games": Question(
        lambda v: pl.concat(one.games for one in asked_comparisons(v)),
        "Both sides' games in that comparison",
        "",
        _COMPARED,
    ),
    "gas": Question(_about_opponent(queries.gas), "When an opponent takes gas", "", _PAIR),
    "steals": Question(
        _about_opponent(queries.gas_steals), "Gas steals, and whether to try one", "", _PAIR
    ),
    "plans": Question(
        _about_opponent(queries.plans), "How often an opponent rushes, expands or techs", "", _PAIR
    ),
    "timings": Question(_timings, "When an opponent has each threat ready", "", f"by {_PAIR}"),
    "timing-games": Question(
        _about_opponent(queries.timing_games), "The same, game by game", "", _PAIR
    ),
    "advise": Question(_advise, "The opening to play next", "player", "opponent method filters"),
    "predict-plan": Question(
        _predict_plan,
        "What an opponent will do, by their past and by sightings",
        "",
        f"seen {_PAIR}",
    ),
    "predict-completion": Question(
        _predict_completion, "When an unfinished building will be done", "building hp frame"
    ),
    "battle": Question(_battle, "A simulated battle of two armies", "first second", "control"),
    "counter": Question(
        lambda v: [asked_counter(v).to_dict()],
        "A simulated build against an opponent's. It takes up to a minute",
        "opponent race",
        "player bot evaluations seed filters",
    ),
    "scout-plan": Question(
        lambda v: asked_plan(v).rows,
        "When and where to scout an opponent",
        "opponent map",
        _SCOUTING,
    ),
    "scout-builds": Question(
        lambda v: asked_plan(v).builds,
        "The deadlines and tells of an opponent's builds",
        "opponent map",
        _SCOUTING,
    ),
    "metagame": Question(
        _metagame,
        "The mixture of strategies that cannot be exploited",
        "",
        f"by top {_PAIR} {_BOTH_GAMES}",
    ),
    "who": Question(
        lambda v: asked_identification(v).rows,
        "The known players who may be behind a name in a game",
        "game",
        "player slot",
    ),
    "plays-like": Question(
        lambda v: queries.plays_like(v.db, v.need("player")),
        "The names with the closest habits",
        "player",
    ),
    "alias-suggestions": Question(
        lambda v: queries.alias_suggestions(v.db, player=v.get("player")),
        "Names that may be one person",
        "",
        "player",
    ),
    "aliases": Question(lambda v: queries.aliases(v.db), "Names that were joined"),
    "sources": Question(
        lambda v: queries.sources(v.db, status=v.get("status")),
        "The files that ingest met",
        "",
        f"status {_BOTH_GAMES}",
    ),
}
