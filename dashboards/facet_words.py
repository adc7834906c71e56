"""What a list of games was narrowed to, in words."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from comsat.broodwar import format_time, parse_time
from comsat.queries.catalogue.conditions import read_result, timed_words

# By a facet, or by a facet with its value. The script of an exported list reads these too.
PHRASES = {
    "result=win": "won",
    "result=loss": "lost",
    "result=draw": "drawn",
    "result=unknown": "with no known result",
    "opponent": "against {}",
    "matchup": "{}",
    "ending": "ending: {}",
    "fault": "with their own {}",
    "at_fault": "with their own crash or time-out",
    "opponent_race": "against {}",
    "as_race=P": "as Protoss",
    "as_race=T": "as Terran",
    "as_race=Z": "as Zerg",
    "as_race": "as {}",
    "on_map": "on {}",
    "length": "lasting {}",
    "opening": "opening with {}",
    "follow_up=none": "with no follow-up",
    "follow_up": "into {}",
    "opponent_opening": "against {}",
    "plan": "against the plan {}",
    "predicted_plan": "{} was predicted",
    "recognised_plan": "{} was recognised",
}
_CONDITION_PHRASES = {
    "opening": "opening with {}",
    "strategy": "playing {}",
    "made": "making {}",
    "event": "with their own {}",
    "their_opening": "against {}",
    "their_strategy": "against {}",
    "their_made": "the opponent making {}",
    "their_event": "with the opponent's {}",
    "longer_than": "longer than {}",
    "shorter_than": "shorter than {}",
}


def condition_words(conditions: Mapping[str, Any]) -> list[str]:
    words = []
    for name, typed in conditions.items():
        if name == "result":
            words.append(facet_words(name, read_result(typed)))
        elif name.endswith(("made", "event")):
            listed = timed_words(typed, conditions.get("before"), are_events=name.endswith("event"))
            words.append(f"{_CONDITION_PHRASES[name].format(listed)} (inferred)")
        elif name != "before":
            shown = format_time(parse_time(typed)) if name.endswith("_than") else typed
            words.append(_CONDITION_PHRASES[name].format(shown))
    return words


def facet_words(facet: str, value: str) -> str:
    return PHRASES.get(f"{facet}={value}") or PHRASES[facet].format(value)


def period_words(games: pl.DataFrame) -> str:
    times = games["played_at"].drop_nulls().sort().dt.strftime("%Y-%m-%d %H:%M")
    return f"played from {times[0]} to {times[-1]}" if len(times) else "in a period without games"
