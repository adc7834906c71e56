from .advice.advice import Advice, advise
from .advice.book_choices import enemy_specific_strategy
from .advice.next_opening import NextOpening, next_openings
from .books.entries import Book, BookEntry, LeftOut
from .books.folder import write_book
from .books.ranking import book
from .catalogue.conditions import Conditions, Search
from .catalogue.found_games import Untested, untested_games
from .catalogue.games import games, running_totals, undated_games
from .catalogue.overview import Overview, overview
from .catalogue.sources import aliases, conflicts, source_counts, sources
from .comparing.comparison import TimingComparison
from .comparing.timings import compare_timings
from .errors import QueryError
from .filters import Filters
from .findings import Findings
from .identity.identifying import Identification, replay_who, who
from .identity.suggestions import alias_suggestions, plays_like
from .meetings import matches
from .one_game.builds import build_order, orders, replay_build_order
from .one_game.commands import replay_commands
from .one_game.facts import chat, game, game_map, game_players, game_sources, minute_actions
from .one_game.mechanics import alliances, army_mix, hotkeys, mechanics, production_gaps
from .one_game.narrative import narrative
from .planetwars.one_game import (
    planetwars_forecast,
    planetwars_game,
    planetwars_review,
    planetwars_turns,
)
from .planetwars.opponents import planetwars_summary
from .report.report import report
from .results.metagame import mixture_table, read_win_table, tournament, win_table
from .results.ratings import progress
from .results.win_rates import openings, opponents, race_balance, standings
from .review.losses import why
from .review.one_game import why_game, why_replay
from .scouting.gas import gas, gas_games, gas_steals
from .scouting.plans import plan_games, plan_predictions, plans
from .scouting.prediction import Prediction, predict_plan
from .scouting.scout_map import ScoutMap
from .scouting.scout_plan import ScoutPlan, scout_plan
from .scouting.timings import timing_games, timings
from .story.coverage import Lean, NoStoryError, StoryCoverage, replay_story_coverage, story_coverage
from .story.events import events, replay_events
from .story.fights import fights, replay_fights
from .story.playback import MapTerrain, buildings, squads, terrain
from .story.states import replay_states, states
from .traces.beliefs import replay_beliefs, trace_beliefs
from .traces.entries import NoTraceError, decision_chain, trace, trace_decision_chain, trace_rows
from .user_sql import sql, tables
from .what_if.battles import BattleOptions, battle, battles
from .what_if.counter import CounterBuild, counter
from .what_if.counter_file import write_counter

__all__ = [
    "Advice",
    "BattleOptions",
    "Book",
    "BookEntry",
    "Conditions",
    "CounterBuild",
    "Filters",
    "Findings",
    "Identification",
    "Lean",
    "LeftOut",
    "MapTerrain",
    "NextOpening",
    "NoStoryError",
    "NoTraceError",
    "Overview",
    "Prediction",
    "QueryError",
    "ScoutMap",
    "ScoutPlan",
    "Search",
    "StoryCoverage",
    "TimingComparison",
    "Untested",
    "advise",
    "alias_suggestions",
    "aliases",
    "alliances",
    "army_mix",
    "battle",
    "battles",
    "book",
    "build_order",
    "buildings",
    "chat",
    "compare_timings",
    "conflicts",
    "counter",
    "decision_chain",
    "enemy_specific_strategy",
    "events",
    "fights",
    "game",
    "game_map",
    "game_players",
    "game_sources",
    "games",
    "gas",
    "gas_games",
    "gas_steals",
    "hotkeys",
    "matches",
    "mechanics",
    "minute_actions",
    "mixture_table",
    "narrative",
    "next_openings",
    "openings",
    "opponents",
    "orders",
    "overview",
    "plan_games",
    "plan_predictions",
    "planetwars_forecast",
    "planetwars_game",
    "planetwars_review",
    "planetwars_summary",
    "planetwars_turns",
    "plans",
    "plays_like",
    "predict_plan",
    "production_gaps",
    "progress",
    "race_balance",
    "read_win_table",
    "replay_beliefs",
    "replay_build_order",
    "replay_commands",
    "replay_events",
    "replay_fights",
    "replay_states",
    "replay_story_coverage",
    "replay_who",
    "report",
    "running_totals",
    "scout_plan",
    "source_counts",
    "sources",
    "sql",
    "squads",
    "standings",
    "states",
    "story_coverage",
    "tables",
    "terrain",
    "timing_games",
    "timings",
    "tournament",
    "trace",
    "trace_beliefs",
    "trace_decision_chain",
    "trace_rows",
    "undated_games",
    "untested_games",
    "who",
    "why",
    "why_game",
    "why_replay",
    "win_table",
    "write_book",
    "write_counter",
]
