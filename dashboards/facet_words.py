"""What a list of games was narrowed to, in words."""

import polars as pl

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


def facet_words(facet: str, value: str) -> str:
    return PHRASES.get(f"{facet}={value}") or PHRASES[facet].format(value)


def period_words(games: pl.DataFrame) -> str:
    times = games["played_at"].drop_nulls().sort().dt.strftime("%Y-%m-%d %H:%M")
    return f"played from {times[0]} to {times[-1]}" if len(times) else "in a period without games"
