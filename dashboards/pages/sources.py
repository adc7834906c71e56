"""What was read, skipped or failed, and why."""

from comsat import queries
from comsat.dashboards.markup import paragraph, section, tile, tiles
from comsat.dashboards.pages.game import shown_path
from comsat.dashboards.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit

_MOST_FILES = 1000
_STATUSES = {
    "ok": ("Read", "In full."),
    "damaged": ("Read in part", "The rest of each is in the warehouse."),
    "failed": ("Failed", "Nothing could be read."),
    "skipped": ("Skipped", "Of no known format."),
}


def sources(visit: Visit) -> Page:
    counts = queries.source_counts(visit.db)
    rows = queries.sources(visit.db, limit=_MOST_FILES).to_dicts()
    if visit.link.static:  # whatever else lay in the folders is nobody's business
        rows = [row for row in rows if row["status"] != "skipped"]
    rows = [row | {"path": shown_path(visit, row["path"])} for row in rows]

    def game(row: Row) -> str | None:
        return (
            visit.link("game", game=row["game_id"])
            if row["game_id"] and row["format"] == "replay"
            else None
        )

    columns = [
        Column("status", "Status", "badge"),
        Column("path", "File", "prose"),
        Column("format", "Format"),
        Column("games", "Games", "count", game),
        Column("message", "Why", "prose"),
    ]
    formats = (
        counts.drop("status").drop_nulls("format").group_by("format", maintain_order=True).sum()
    )
    cut = f" Only the first {_MOST_FILES:,} are listed." * (counts["files"].sum() > _MOST_FILES)
    return Page(
        "Sources",
        ", ".join(f"{row['format']} ({row['files']:,})" for row in formats.to_dicts()),
        [
            tiles(
                *(
                    tile(name, f"{counts.filter(status=key)['files'].sum():,}", words)
                    for key, (name, words) in _STATUSES.items()
                )
            ),
            section(
                "Files",
                table("sources", rows, columns, page_rows=25),
                note=f"Those with trouble come first.{cut}",
            )
            or paragraph("No file has been ingested yet."),
        ],
        filterable=False,
    )
