"""Rows as a table for people, or as CSV or JSON for programs."""

import csv
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from comsat.broodwar import format_time
from comsat.broodwar.items import label_of
from comsat.broodwar.serialising import as_text, csv_cell, to_json
from comsat.cli.options import Format

if TYPE_CHECKING:
    import polars as pl

Row = Mapping[str, Any]

# Control codes and the marks that reorder text could make a terminal lie.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_RATES = frozenset(
    {"low", "high", "share", "gasless", "chance", "probability", "support", "weight"}
)
_NUMBER = re.compile(r"[-~+]?[\d.:]+%?|-|")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def note(text: str) -> None:
    """Tell the user something that is not data."""
    print(printable(text), file=sys.stderr)


def say(text: str = "") -> None:
    """A line of prose that belongs with a table."""
    print(printable(text))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_labels(frame: "pl.DataFrame", column: str) -> "pl.DataFrame":
    """BWAPI's names in a column as players write them."""
    import polars as pl

    labels = pl.Series(column, [name and label_of(name) for name in frame[column]], pl.String)
    return frame.with_columns(labels)


def print_frame(
    frame: "pl.DataFrame", output: Format, *, raw: bool = False, sparse: bool = False
) -> None:
    """A `sparse` table leaves out its empty columns."""
    if sparse and output is Format.TABLE and frame.height:
        frame = frame.drop(column.name for column in frame if column.null_count() == frame.height)
    print_rows(frame.columns, frame.iter_rows(named=True), output, raw=raw)


def print_rows(
    columns: Sequence[str], rows: Iterable[Row], output: Format, *, raw: bool = False
) -> None:
    """In a table, frames become `m:ss` and rates percentages, unless `raw`."""
    if output is Format.JSON:
        lines = ",\n".join(f"  {to_json({name: row[name] for name in columns})}" for row in rows)
        print(f"[\n{lines}\n]" if lines else "[]")
    elif output is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(csv_cell, columns))
        writer.writerows([csv_cell(row[name]) for name in columns] for row in rows)
    else:
        cells = [[_table_cell("" if raw else name, row[name]) for name in columns] for row in rows]
        print_table(columns if raw else [_heading(name) for name in columns], cells)
        if not cells:
            note("No rows.")


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns that are never cut or wrapped, so that they can be copied and searched."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    numeric = [all(map(_NUMBER.fullmatch, column[1:])) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        padded = (
            " " * (width - cell_len(cell)) + cell
            if right
            else cell + " " * (width - cell_len(cell))
            for cell, width, right in zip(line, widths, numeric, strict=True)
        )
        print("  ".join(padded).rstrip())


def _heading(column: str) -> str:
    return {"frames": "length", "frame": "time"}.get(column, re.sub("_frames?$", "", column))


def _table_cell(column: str, value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, bool) and column:
        return "yes" if value else "no"
    if column in _RATES or column.startswith("win_rate"):
        return f"{value:.0%}"
    if column in ("frame", "frames") or column.endswith(("_frame", "_frames")):
        return ("-" if value < 0 else "") + format_time(abs(value))
    if column == "played_at":
        return f"{value:%Y-%m-%d %H:%M}"
    return as_text(value)
