"""A question's answer as JSON or CSV."""

import csv
import io
from contextlib import suppress

import polars as pl

from comsat import queries
from comsat.broodwar.serialising import csv_cell, to_json
from comsat.dashboards.api.questions import QUESTIONS, Rows
from comsat.dashboards.game_search import untested_games
from comsat.dashboards.layout import undated_games
from comsat.dashboards.parts.paging import in_asked_order
from comsat.dashboards.visit import Download, Visit
from comsat.queries.catalogue.build_names import NoSuchBuildError


def headers(visit: Visit) -> dict[str, str]:
    """The counts of games that an answer leaves out for want of knowing."""
    counts = {"Comsat-Undated-Games": undated_games(visit, {})}
    if visit.get("question") in ("games", "matches"):
        with suppress(NoSuchBuildError):
            counts["Comsat-Untested-Games"] = untested_games(visit).games
    return {name: str(count) for name, count in counts.items() if count}


def rows_for(visit: Visit, name: str) -> Rows:
    if name not in QUESTIONS:
        raise queries.QueryError(f"The questions are {', '.join(QUESTIONS)}.")
    shared = [name for name, question in QUESTIONS.items() if "game=planetwars" in question.takes]
    if visit.is_planetwars and name not in shared:
        raise queries.QueryError(f"Of Planet Wars, one can ask {', '.join(shared)}.")
    rows = QUESTIONS[name].answer(visit)
    return in_asked_order(visit, rows) if isinstance(rows, pl.DataFrame) else rows


def answer(visit: Visit, name: str) -> Download:
    rows = rows_for(visit, name)
    records = rows.to_dicts() if isinstance(rows, pl.DataFrame) else rows
    if visit.get("format") != "csv":
        return Download("application/json", to_json(records).encode())
    text = io.StringIO()
    columns = rows.columns if isinstance(rows, pl.DataFrame) else list(rows[0] if rows else ())
    csv.writer(text).writerows([columns, *(map(csv_cell, row.values()) for row in records)])
    return Download("text/csv; charset=utf-8", text.getvalue().encode("utf-8-sig"))
