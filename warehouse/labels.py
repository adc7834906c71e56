"""A warehouse remembers its opening rules, and names all its games by the same ones."""

import polars as pl

from comsat.analytics import OpeningRules
from comsat.analytics.openings.rulebook import LAST_FRAME
from comsat.analytics.step import steps_of
from comsat.warehouse.analysis import label_columns
from comsat.warehouse.database import Connection, script, transaction
from comsat.warehouse.frames import as_table

_REPORTS_AT_A_TIME = 2000


def adopt_rules(connection: Connection, rules: OpeningRules | None) -> str:
    """The text of the rules to use. New ones rename every game, from its stored steps."""
    rows = connection.sql("SELECT value FROM settings WHERE name = 'opening_rules'").fetchall()
    stored: str = rows[0][0] if rows else ""
    if rules is None or rules.text == stored:
        return stored
    with transaction(connection):
        connection.execute("DELETE FROM settings WHERE name = 'opening_rules'")
        connection.execute("INSERT INTO settings VALUES ('opening_rules', ?)", [rules.text])
        ids = pl.DataFrame(connection.sql("SELECT report_id FROM reports"))
        for some in ids.iter_slices(_REPORTS_AT_A_TIME):
            _rename(connection, some, rules)
        connection.execute(
            "DELETE FROM meeting_rows;"
            "INSERT INTO meeting_rows FROM meeting_facts ORDER BY opponent, player"
        )
    return rules.text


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
        with as_table(connection, "renamed", pl.DataFrame(rows, infer_schema_length=None)):
            connection.execute(script("rename_openings"))
