"""From reports to games. Whatever a change touches is decided afresh, so order does not matter."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

import polars as pl

from comsat.analytics.scouting.plan_words import plan_meant
from comsat.warehouse.matching.copies import Copy, game_ids
from comsat.warehouse.matching.linking import link_reports
from comsat.warehouse.matching.names import refresh_map_names, refresh_names
from comsat.warehouse.matching.reports import REPLAY, Report
from comsat.warehouse.matching.summaries import name_summaries
from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import Connection, script


@contextmanager
def merging(connection: Connection) -> Iterator[None]:
    """Rebuild games after the block, which lists the reports that it changes in `touched`.

    The `pair` of any report that it deletes also goes into `touched_pairs`.
    """
    connection.execute(
        "CREATE TEMP TABLE touched (report_id VARCHAR);"
        "CREATE TEMP TABLE touched_pairs (pair VARCHAR)"
    )
    yield
    name_summaries(connection)
    refresh_names(connection)
    refresh_map_names(connection)
    _join_copies(connection)
    connection.execute(script("matching", "assign_pairs"))
    with (
        as_table(connection, "regrouped", _link(connection)),
        as_table(connection, "plan_words", _plan_words(connection)),
    ):
        connection.execute(script("matching", "merge_games"))
    connection.execute("DROP TABLE touched; DROP TABLE touched_pairs")


def _join_copies(connection: Connection) -> None:
    """Copies of a replay get the id of the longest as their identity."""
    lobbies = defaultdict(list)
    for key, *copy in connection.sql(script("matching", "lobby_copies")).fetchall():
        lobbies[key].append(Copy(*copy))
    pairs = [pair for copies in lobbies.values() for pair in game_ids(copies).items()]
    if pairs:
        with as_table(
            connection, "copies", pl.DataFrame(pairs, ["report_id", "identity"], orient="row")
        ):
            connection.execute(
                "UPDATE reports SET identity = c.identity FROM copies c"
                " WHERE reports.report_id = c.report_id AND reports.identity <> c.identity;"
                "INSERT INTO touched SELECT report_id FROM copies"
            )


def _plan_words(connection: Connection) -> pl.DataFrame:
    recognised = connection.sql("SELECT DISTINCT plan FROM report_players WHERE plan IS NOT NULL")
    rows = [(words, plan_meant(words)) for (words,) in recognised.fetchall()]
    return pl.DataFrame(rows, {"words": pl.String, "plan": pl.String}, orient="row")


def _link(connection: Connection) -> pl.DataFrame:
    rows = []
    reports = pl.DataFrame(connection.sql(script("matching", "pair_reports"))).iter_rows()
    for _, of_pair in groupby(reports, lambda row: row[0]):
        for game in link_reports([Report(*row[1:]) for row in of_pair]):
            replay = next((report for report in game.reports if report.channel == REPLAY), None)
            game_id = replay.identity if replay else game.reports[0].report_id
            channels = set()
            for rank, report in enumerate(game.reports):
                leads = report.channel not in channels
                rows.append((report.report_id, game_id, rank, leads, game.ambiguous))
                channels.add(report.channel)
    schema = {
        "report_id": pl.String,
        "game_id": pl.String,
        "rank": pl.Int32,
        "leads": pl.Boolean,
        "ambiguous": pl.Boolean,
    }
    return pl.DataFrame(rows, schema, orient="row")
