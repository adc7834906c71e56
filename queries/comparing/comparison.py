"""One comparison of timings, as rows and in words."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from comsat.analytics.arrays import Floats
from comsat.analytics.books.comparing import late_words
from comsat.analytics.books.quartiles import (
    FEWEST_FOR_QUARTILES,
    SLACK_SECONDS,
    StepTiming,
    Timed,
    lateness,
    step_timings,
)
from comsat.analytics.trend import FEWEST_GAMES, Trend, trend_of
from comsat.broodwar import FRAME_MS
from comsat.broodwar.reprs import short_repr
from comsat.broodwar.serialising import plural

# A build has some twenty steps, so each is held to a stricter test than the whole.
_WHOLE_LEVEL, _STEP_LEVEL = 0.05, 0.01
_TRENDS = {-1: "earlier", 0: "no clear change", 1: "later"}
_STEP_COLUMNS = {
    **dict.fromkeys(("opening", "matchup", "their_matchup", "step", "name"), pl.String),
    **dict.fromkeys(("level", "number", "frame", "q1_frame", "q3_frame"), pl.Int64),
    **dict.fromkeys(("made", "games", "too_short"), pl.Int64),
    **dict.fromkeys(("their_median_frame", "their_q1_frame", "their_q3_frame"), pl.Int64),
    **dict.fromkeys(("their_made", "their_games", "their_too_short", "late_frames"), pl.Int64),
    **dict.fromkeys(("verdict", "trend"), pl.String),
    **dict.fromkeys(("trend_games", "change_frames"), pl.Int64),
}
_GAME_COLUMNS = (
    "game_id",
    "played_at",
    "player",
    "slot",
    "opponent",
    "matchup",
    "result",
    "strategy",
)


class Games(NamedTuple):
    """Rows of `duel_builds`, and the steps of each."""

    rows: pl.DataFrame
    builds: list[Timed]


@short_repr
@dataclass(frozen=True, slots=True)
class TimingComparison:
    """A player's starts in one matchup, beside other players'. All of them are inferred.

    `steps` has a row a step, in which `frame` is the game's time, or the median of the player's
    games. `my_games` has each of the player's games with this opening and matchup, oldest first,
    with `late_frames`: how long after their median its steps came, in the median. `trend` is
    `earlier`, `later`, `no clear change`, or None with too few dated games. `their_matchup` is
    None if theirs had too few games of this one. `notes` say whose games count, and why.
    """

    player: str
    opening: str
    matchup: str | None
    their_matchup: str | None
    is_one_game: bool
    steps: pl.DataFrame
    my_games: pl.DataFrame
    their_games: pl.DataFrame
    late_frames: int | None
    trend: str | None
    summary: str
    trend_words: str
    notes: list[str]

    @property
    def title(self) -> str:
        games = "this game" if self.is_one_game else plural(self.my_games.height, "game")
        return (
            f"{self.player}'s {self.opening}{f' in {self.matchup}' * bool(self.matchup)}, {games}"
        )

    @property
    def games(self) -> pl.DataFrame:
        """Both sides' games, with `whose` and `compared_in`, the matchup of this comparison."""
        sides = {"mine": self.my_games, "theirs": self.their_games}
        rows = (some.with_columns(whose=pl.lit(whose)) for whose, some in sides.items())
        return pl.concat(rows, how="diagonal").with_columns(
            compared_in=pl.lit(self.matchup, pl.String)
        )


def comparison_of(
    names: tuple[str, str, str | None, str | None],
    game: Games | None,
    mine: Games,
    theirs: Games,
    until_frame: int,
    notes: list[str],
) -> TimingComparison:
    """`names` are the first four fields. With a `game`, `mine` gives only the trend."""
    history = step_timings(mine.builds, theirs.builds, until_frame)
    steps = step_timings(game.builds, theirs.builds, until_frame) if game else history
    dated = mine.rows["played_at"].is_not_null().to_numpy()
    lates = lateness(history, mine.rows.height)
    trend = trend_of(lates[dated])
    trends = {(s.item, s.number): trend_of(s.my_frames[dated]) for s in history}
    rows = [(*names[1:], *_row(step, trends.get((step.item, step.number)))) for step in steps]
    late_frames = _median(lateness(steps, 1) if game else lates)
    if theirs.rows.height < FEWEST_FOR_QUARTILES:
        notes = [*notes, f"Quartiles need {FEWEST_FOR_QUARTILES} games."]
    each_game = pl.Series(lates, dtype=pl.Float64, nan_to_null=True).round().cast(pl.Int64)
    return TimingComparison(
        *names,
        is_one_game=game is not None,
        steps=pl.DataFrame(rows, _STEP_COLUMNS, orient="row"),
        my_games=mine.rows[_GAME_COLUMNS].with_columns(late_frames=each_game),
        their_games=theirs.rows[_GAME_COLUMNS],
        late_frames=late_frames,
        trend=_verdict(trend, _WHOLE_LEVEL),
        summary=_summary(steps, late_frames),
        trend_words=_trend_words(trend, int((~np.isnan(lates[dated])).sum())),
        notes=notes,
    )


def _row(step: StepTiming, trend: Trend | None) -> tuple[object, ...]:
    mine, theirs = step.mine, step.theirs
    return (
        *(step.label, step.item.name, step.item.level, step.number),
        *(mine.median_frame, mine.q1_frame, mine.q3_frame, mine.made, mine.games, mine.too_short),
        *(theirs.median_frame, theirs.q1_frame, theirs.q3_frame),
        *(theirs.made, theirs.games, theirs.too_short),
        *(step.late_frames, step.verdict, _verdict(trend, _STEP_LEVEL)),
        *((trend.games, round(trend.newer - trend.older)) if trend else (None, None)),
    )


def _verdict(trend: Trend | None, level: float) -> str | None:
    return _TRENDS[trend.direction(level, SLACK_SECONDS * 1000 / FRAME_MS)] if trend else None


def _median(values: Floats) -> int | None:
    known = values[~np.isnan(values)]
    return round(float(np.median(known))) if len(known) else None


def _summary(steps: list[StepTiming], late_frames: int | None) -> str:
    counts = Counter(step.verdict for step in steps)
    extra = counts.pop("extra", 0)
    if not counts:
        return "They have no usual step by then."
    order = "on time", "early", "late", "seldom made", "not made", "game ended"
    words = {"game ended": "due after the game ended"}
    parts = ", ".join(f"{counts[key]} {words.get(key, key)}" for key in order if counts[key])
    typical = "" if late_frames is None else f" The typical step is {late_words(late_frames)}."
    steps_words = plural(counts.total(), "step")
    return f"Of {steps_words} that they make: {parts}.{f' {extra} extra.' * bool(extra)}{typical}"


def _trend_words(trend: Trend | None, dated_games: int) -> str:
    if trend is None:
        needs = f"{FEWEST_GAMES} dated games of this opening and matchup"
        return f"No trend: that takes {needs}, not {dated_games}."
    verdict = _verdict(trend, _WHOLE_LEVEL)
    lead = "No clear change" if verdict == _TRENDS[0] else f"Getting {verdict}"
    older, newer = (late_words(round(frames)) for frames in (trend.older, trend.newer))
    half = trend.games // 2
    return (
        f"{lead} over {trend.games} games: {older} in the first {half}, {newer} in the last {half}."
    )
