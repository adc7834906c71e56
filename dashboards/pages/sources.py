"""What was read, skipped or failed, and why."""

import re

import polars as pl

from comsat import queries
from comsat.dashboards.pages.game import shown_path
from comsat.dashboards.parts.cards import section, tile, tiles
from comsat.dashboards.parts.markup import Text, link, paragraph
from comsat.dashboards.parts.paging import MOST_ROWS, long_table
from comsat.dashboards.parts.tables import Column, Row
from comsat.dashboards.visit import Page, Visit
from comsat.warehouse.formats import PLANET_WARS

_STATUSES = {
    "ok": ("Read", "In full."),
    "damaged": ("Read in part", "The rest of each is in the warehouse."),
    "failed": ("Failed", "Nothing could be read."),
    "skipped": ("Skipped", "Of no known format."),
    "replaced": ("Replaced", "Earlier versions of files that have changed."),
}


def sources(visit: Visit) -> Page:
    counts = queries.source_counts(visit.db)
    static, status = visit.link.static, visit.get("status")
    rows = queries.sources(visit.db, limit=MOST_ROWS if static else None, status=status)
    if static:  # whatever else lay in the folders is nobody's business
        rows = rows.filter(pl.col("status") != "skipped")
        rows = rows.with_columns(
            path=pl.Series([shown_path(visit, path) for path in rows["path"]], dtype=pl.String)
        )
    folder = _shared_folder(rows["path"])
    rows = rows.with_columns(within=pl.col("path").str.strip_prefix(folder))

    def games(row: Row) -> str | None:
        if not row["games"]:
            return None
        if row["format"] in ("replay", PLANET_WARS) and not (static and _is_left_out(visit, row)):
            return visit.link("game", game=row["game_id"])
        return None if static else visit.link("games", source=row["path"], game=None)

    def counted(status: str) -> Text:
        count = counts.filter(status=status)["files"].sum()
        has_list = count and not (static and status == "skipped")
        return (
            link(visit.link("sources", status=status), f"{count:,}") if has_list else f"{count:,}"
        )

    columns = [
        Column("status", "Status", "badge"),
        Column("path", "File", "path"),
        Column("format", "Format"),
        Column("games", "Games", "count", games),
        Column("message", "Why", "prose", need="main"),
        *[Column("path", "", "forget", need="main")] * visit.can_write,
    ]
    current = counts.filter(pl.col("status") != "replaced").drop_nulls("format")
    formats = current.drop("status").group_by("format", maintain_order=True).sum()
    listed = (counts.filter(status=status) if status else counts)["files"].sum()
    cut = f" Only the first {MOST_ROWS:,} are listed." * (static and listed > MOST_ROWS)
    return Page(
        "Sources",
        ", ".join(f"{row['format']} ({row['files']:,})" for row in formats.to_dicts()),
        [
            tiles(*(tile(name, counted(key), words) for key, (name, words) in _STATUSES.items())),
            section(
                _STATUSES[status][0] if status in _STATUSES else "Files",
                long_table(visit, "sources", "sources", "sources", rows, columns, 25),
                note=f"Under {folder}. " * bool(folder) + f"Those with trouble come first.{cut}",
            )
            or paragraph("No file fits." if status else "No file has been ingested yet."),
        ],
        filterable=False,
    )


def _is_left_out(visit: Visit, source: Row) -> bool:
    is_of_other_game = (source["format"] == PLANET_WARS) != visit.is_planetwars
    return is_of_other_game and not visit.has_other_game


def _shared_folder(paths: pl.Series) -> str:
    """With its last slash, of either kind."""
    first, last = str(paths.min() or ""), str(paths.max() or "")
    ends = (slash.end() for slash in re.finditer(r"[\\/]", first))
    return first[: max((end for end in ends if last.startswith(first[:end])), default=0)]
