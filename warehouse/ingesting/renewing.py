"""The analyses that are done again from stored rows, when they or their rules have changed."""

import polars as pl

from comsat.analytics import OpeningRules
from comsat.analytics.openings.rulebook import LAST_FRAME
from comsat.analytics.step import steps_of
from comsat.broodwar.maps import map_key
from comsat.warehouse.ingesting.old_versions import trim_old_versions
from comsat.warehouse.ingesting.rows.source_rows import label_columns
from comsat.warehouse.matching.merge import merging
from comsat.warehouse.storage.arrow import as_table, frame_of_rows
from comsat.warehouse.storage.database import Connection, script, transaction
from comsat.warehouse.storage.settings import read_settings, write_setting
from comsat.warehouse.versions import UNRECORDED, VERSIONS

_REPORTS_AT_A_TIME = 2000


def renew_openings(connection: Connection, rules: OpeningRules | None) -> str:
    """The text of the rules to use, which is remembered. All games are named by the same rules."""
    stored = read_settings(connection).get("opening_rules", "")
    rules = rules or OpeningRules(stored)
    if rules.text != stored or _is_stale(connection, "openings"):
        with transaction(connection):
            write_setting(connection, "opening_rules", rules.text)
            _note_version(connection, "openings")
            if (ids := pl.DataFrame(connection.sql("SELECT report_id FROM reports"))).height:
                with merging(connection):
                    for some in ids.iter_slices(_REPORTS_AT_A_TIME):
                        _rename(connection, some, rules)
    return rules.text


def renew_matching(connection: Connection) -> None:
    if not _is_stale(connection, "matching"):
        return
    with transaction(connection):
        if connection.sql("FROM sources LIMIT 1").fetchall():
            with merging(connection):
                _renew_map_keys(connection)
                connection.execute(
                    "INSERT INTO touched SELECT report_id FROM reports;"
                    "CREATE TEMP TABLE changed AS"
                    " SELECT path, source_id, NULL::BIGINT AS size_bytes FROM former_paths"
                )
                trim_old_versions(connection)
                connection.execute("DROP TABLE changed")
        _note_version(connection, "matching")


def _renew_map_keys(connection: Connection) -> None:
    titles = connection.sql("SELECT DISTINCT map FROM reports WHERE map_key IS NOT NULL").fetchall()
    schema = {"map": pl.String, "map_key": pl.String}
    keys = pl.DataFrame([(title, map_key(title)) for (title,) in titles], schema, orient="row")
    with as_table(connection, "keys", keys):
        connection.execute(
            "UPDATE reports SET map_key = k.map_key FROM keys k"
            " WHERE reports.map = k.map AND reports.map_key <> k.map_key"
        )


def _is_stale(connection: Connection, analysis: str) -> bool:
    stored = read_settings(connection).get(f"version of {analysis}", UNRECORDED)
    return int(stored) < VERSIONS[analysis]


def _note_version(connection: Connection, analysis: str) -> None:
    write_setting(connection, f"version of {analysis}", str(VERSIONS[analysis]))


def _rename(connection: Connection, report_ids: pl.DataFrame, rules: OpeningRules) -> None:
    with as_table(connection, "chosen", report_ids):
        steps = pl.DataFrame(
            connection.sql(
                "FROM report_steps SEMI JOIN chosen USING (report_id)"
                f" WHERE frame <= {LAST_FRAME} ORDER BY step"
            )
        )
    rows = [
        {"report_id": report_id, "slot": slot}
        | label_columns(*rules.name(build[0].item.race, build))
        for (report_id, slot), table in steps.group_by("report_id", "slot")
        for build in [steps_of(table)]
    ]
    if rows:
        with as_table(connection, "renamed", frame_of_rows(rows)):
            connection.execute(script("ingesting", "rename_openings"))
