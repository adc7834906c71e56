"""Comparisons of timings, as `compare` prints them."""

import polars as pl

from comsat.analytics.books.comparing import late_words
from comsat.broodwar import format_time
from comsat.cli.common.options import Format
from comsat.cli.common.output import note, print_frame, print_table, say
from comsat.queries import TimingComparison
from comsat.queries.comparing.step_words import (
    LEGEND,
    made_words,
    quartile_words,
    trend_words,
    verdict_words,
)


def print_comparisons(comparisons: list[TimingComparison], output: Format, games: bool) -> None:
    if output is not Format.TABLE:
        print_frame(pl.concat(one.games if games else one.steps for one in comparisons), output)
        for one in comparisons:
            note(" ".join([f"{one.title}.", *one.notes, one.summary, one.trend_words]))
        return
    for one in comparisons:
        say(f"{one.title}.")
        for line in one.notes:
            say(line)
        say()
        (_print_games if games else _print_steps)(one)
        say()
        say(one.summary)
        say(one.trend_words)
        if one is not comparisons[-1]:
            say()
    note(LEGEND)


def _print_games(one: TimingComparison) -> None:
    rows = one.games.drop("slot", "compared_in", "late_frames")
    lates = [None if late is None else late_words(late) for late in one.games["late_frames"]]
    print_frame(rows.with_columns(typical_step=pl.Series(lates, dtype=pl.String)), Format.TABLE)


def _print_steps(one: TimingComparison) -> None:
    rows = one.steps.to_dicts()
    columns = {
        "step": [row["step"] for row in rows],
        "game" if one.is_one_game else "mine": [_time(row["frame"]) for row in rows],
        "made": [] if one.is_one_game else [made_words(row, "") for row in rows],
        "their median": [_time(row["their_median_frame"]) for row in rows],
        "quartiles": [quartile_words(row) or "-" for row in rows],
        "they made": [made_words(row, "their_") for row in rows],
        "verdict": [verdict_words(row) for row in rows],
        "trend": [trend_words(row) or "-" for row in rows],
    }
    if shown := {name: cells for name, cells in columns.items() if set(cells) - {"-"}}:
        print_table(list(shown), list(zip(*shown.values(), strict=True)))


def _time(frame: int | None) -> str:
    return "-" if frame is None else format_time(frame)
