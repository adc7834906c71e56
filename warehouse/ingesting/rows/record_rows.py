"""From a record file's games to the warehouse's rows."""

import hashlib
import json
from collections import Counter

import polars as pl

from comsat.analytics import OpeningRules, Step
from comsat.analytics.scouting.gas import gas_timing
from comsat.broodwar.maps import map_key
from comsat.parsers import GameRecord, Records
from comsat.parsers.records import cherryvis, model
from comsat.warehouse.ingesting.rows.source_rows import label_columns
from comsat.warehouse.storage.arrow import frame_of_rows

Tables = dict[str, pl.DataFrame]

_NO_VERDICT_WEIGHT = 5  # below even a replay's guess
_MOST_PROBLEMS_LISTED = 10
# A claim that another copy of the same file may well put right.
_WEAKNESSES = ("one_sided", "provisional", "rounded_length", "unrefereed")

_REPORTS: dict[str, pl.DataType | type[pl.DataType]] = {
    "report_id": pl.String,
    "identity": pl.String,
    "line": pl.Int32,
    "link": pl.String,
    "played_at": pl.Datetime("us"),
    "map": pl.String,
    "frames": pl.Int32,
    "ending": pl.String,
    "evidence_weight": pl.Int32,
    "inference": pl.String,
    "details": pl.String,
    "partial": pl.Boolean,
}
_PLAYERS = {
    "report_id": pl.String,
    "slot": pl.Int8,
    "name": pl.String,
    "race": pl.String,
    "loose": pl.Boolean,
    "crashed": pl.Boolean,
    "timed_out": pl.Boolean,
    "score": pl.Int64,
    "own_opening": pl.String,
    "plan": pl.String,
    "predicted_plan": pl.String,
    "result": pl.String,
}


def problems_in_words(records: Records) -> str | None:
    listed = [
        f"Line {line}: {problem}." for line, problem in records.problems[:_MOST_PROBLEMS_LISTED]
    ]
    more = len(records.problems) - len(listed)
    return " ".join(listed + [f"And {more:,} more."] * bool(more)) or None


def record_tables(
    source_id: str, records: Records, named_writer: bool, rules: OpeningRules
) -> Tables:
    """The rows for each table. A writer whom the user did not name is matched loosely."""
    ids = [
        hashlib.blake2b(f"{source_id} {n}".encode(), digest_size=7).hexdigest()
        for n in range(len(records.games))
    ]
    games = list(zip(ids, records.games, strict=True))
    loose_writer = records.authority is model.Authority.OWN and not named_writer
    tables = {
        "reports": _reports(source_id, records, games),
        "report_players": _players(games, loose_writer, rules),
        "report_timings": frame_of_rows(
            {"report_id": id_} | timing._asdict() for id_, game in games for timing in game.timings
        ).rename({"side": "slot"}, strict=False),
        "report_steps": _logged_steps(games),
        "source_tallies": frame_of_rows(
            {"source_id": source_id} | tally._asdict() for tally in records.tallies
        ),
    }
    return {name: table for name, table in tables.items() if table.height}


def _reports(source_id: str, records: Records, games: list[tuple[str, GameRecord]]) -> pl.DataFrame:
    def weight(game: GameRecord) -> int:
        if game.winner is None and not game.draw and game.ending != model.NEVER_STARTED:
            return _NO_VERDICT_WEIGHT
        return records.authority - bool(
            game.details and any(key in game.details for key in _WEAKNESSES)
        )

    rows = [
        (
            id_,
            game.key,
            game.line,
            game.link,
            game.played_at,
            game.map,
            game.frames,
            game.ending,
            weight(game),
            game.details.get(model.INFERENCE) if game.details else None,
            game.details and json.dumps(game.details, ensure_ascii=True),
            bool(game.details and "one_sided" in game.details),
        )
        for id_, game in games
    ]
    keys = {name: map_key(name) for name in {game.map for _, game in games} if name}
    if records.format == cherryvis.FORMAT:  # whose writer goes by the replay's name
        evidence = "From the summary of a bot's trace."
    elif records.authority is model.Authority.OWN:
        evidence = f"From {records.writer}'s own record."
    elif records.authority is model.Authority.TABLE:
        evidence = "From a table of results."
    else:
        evidence = f"From the official result ({records.format})."
    reports = pl.DataFrame(rows, _REPORTS, orient="row").with_columns(
        source_id=pl.lit(source_id),
        game_id=pl.col("report_id"),
        position=pl.int_range(pl.len(), dtype=pl.Int32),
        format=pl.lit(records.format),
        has_writer=pl.lit(records.writer is not None),
        rolling=pl.lit(records.rolling),
        map_key=pl.col("map").replace_strict(keys, default=None, return_dtype=pl.String),
        evidence=pl.concat_str(pl.lit(evidence), "inference", separator=" ", ignore_nulls=True),
    )
    return reports.drop("inference")


def _players(
    games: list[tuple[str, GameRecord]], loose_writer: bool, rules: OpeningRules
) -> pl.DataFrame:
    rows = [
        (id_, slot, *side, _result(game, slot))
        for id_, game in games
        for slot, side in enumerate(game.sides)
    ]
    faults = pl.when("crashed").then(pl.lit("crash")), pl.when("timed_out").then(pl.lit("time-out"))
    players = (
        pl.DataFrame(rows, _PLAYERS, orient="row")
        .with_columns(
            team=pl.col("slot") + 1,
            observer=False,
            computer=False,
            loose=pl.col("loose") | ((pl.col("slot") == 0) & loose_writer),
            fault=pl.concat_str(faults, separator=", ", ignore_nulls=True).replace("", None),
        )
        .drop("crashed", "timed_out")
    )
    labels = [
        {"report_id": id_, "slot": slot, "has_build": True}
        | label_columns(*rules.name(steps[0].item.race, steps))
        | gas_timing(steps)._asdict()
        for id_, game in games
        if game.starts
        for slot in (0, 1)
        if (
            steps := [
                Step(s.item, s.frame, s.supply or 0, s.complete_frame, cancel_frame=s.cancel_frame)
                for s in game.starts
                if s.side == slot
            ]
        )
    ]
    if not labels:
        return players
    return players.join(
        frame_of_rows(labels).cast({"slot": pl.Int8}), ["report_id", "slot"], "left"
    )


def _result(game: GameRecord, slot: int) -> str:
    if game.draw or game.winner is None:
        return "draw" if game.draw else "unknown"
    return "win" if game.winner == slot else "loss"


def _logged_steps(games: list[tuple[str, GameRecord]]) -> pl.DataFrame:
    rows, numbers = [], Counter[tuple[str, int]]()
    for id_, game in games:
        for side, item, frame, supply, complete_frame, cancel_frame in game.starts:
            numbers[id_, side] += 1
            rows.append(
                {"report_id": id_, "slot": side, "step": numbers[id_, side], "confidence": 1.0}
                | {"kind": item.kind.value, "name": item.name, "level": 1, "place": None}
                | {"supply": supply or 0, "supply_sure": supply is not None}
                | {"frame": frame, "complete_frame": complete_frame, "cancel_frame": cancel_frame}
            )
    return frame_of_rows(rows)
