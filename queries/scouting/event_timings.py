"""When an opponent first scouts, attacks, drops and so on, as rows for `timings`."""

from difflib import get_close_matches

import polars as pl

from comsat.analytics.story.events.finding import EVENT_KINDS

BASIS = "inferred"
NAMES = [f"first {kind}" for kind in EVENT_KINDS]

# That one of these never came is worth a row. The rest belong to one race, or to long games.
_ALWAYS = pl.LazyFrame({"kind": ["scout", "move-out", "attack", "harass", "drop"]})


def names_for(typed: str) -> list[str]:
    """Those that `events`, `attack` or `first attack` stand for."""
    words = " ".join(typed.lower().replace("-", " ").split())
    if words in ("event", "events"):
        return NAMES
    return [name for name in NAMES if name.replace("-", " ") in (words, f"first {words}")]


def kind_like(typed: str) -> str | None:
    """The kind of event that a plural or a slip of the hand is likely to mean."""
    return next(iter(get_close_matches(typed.lower(), EVENT_KINDS, n=1, cutoff=0.8)), None)


def first_events(games: pl.LazyFrame, firsts: pl.DataFrame) -> pl.LazyFrame:
    """Each kind in each of the games that `first_events.sql` knows a story of."""
    games = games.filter(pl.col("end_frame") > 0).join(firsts.lazy(), "meeting", "semi")
    came = firsts.lazy().join(games, "meeting").filter(pl.col("frame") <= pl.col("end_frame"))
    always = games.select("race").unique().join(_ALWAYS, how="cross")
    kinds = pl.concat([came.select("race", "kind"), always]).unique()
    return (
        games.join(kinds, "race", nulls_equal=True)
        .join(came.select("meeting", "kind", "frame"), ["meeting", "kind"], "left")
        .with_columns(basis=pl.lit(BASIS), kind=pl.lit("event"), name="first " + pl.col("kind"))
    )
