"""Rows as a table for people, or as CSV or JSON for programs."""

import csv
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any

from comsat.broodwar.items import label_of
from comsat.broodwar.serialising import csv_cell, to_json
from comsat.cli.common.cells import NUMBER, heading_of, printable, width_of, words_for
from comsat.cli.common.options import Format

if TYPE_CHECKING:
    import polars as pl

Row = Mapping[str, Any]


def note(text: str) -> None:
    """Tell the user something that is not data."""
    print(printable(text), file=sys.stderr)


def say(text: str = "") -> None:
    """A line of prose that belongs with a table."""
    print(printable(text))


def with_labels(frame: "pl.DataFrame", column: str) -> "pl.DataFrame":
    """BWAPI's names in a column as players write them."""
    names = frame[column].cast(str)
    return frame.with_columns(names.replace({n: label_of(n) for n in names.drop_nulls().unique()}))


def print_frame(
    frame: "pl.DataFrame", output: Format, *, raw: bool = False, sparse: bool = False
) -> None:
    """A `sparse` table leaves out its empty columns."""
    if sparse and output is Format.TABLE and frame.height:
        frame = frame.drop(column.name for column in frame if column.null_count() == frame.height)
    _print_values(frame.columns, [column.to_list() for column in frame], output, raw)


def print_rows(columns: Sequence[str], rows: Iterable[Row], output: Format) -> None:
    rows = list(rows)
    _print_values(columns, [[row[name] for row in rows] for name in columns], output, raw=False)


def _print_values(
    names: Sequence[str], columns: Sequence[Sequence[Any]], output: Format, raw: bool
) -> None:
    """In a table, frames become `m:ss` and rates percentages, unless `raw`."""
    if output is Format.JSON:
        rows = (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))
        lines = ",\n".join(f"  {to_json(row)}" for row in rows)
        print(f"[\n{lines}\n]" if lines else "[]")
    elif output is Format.CSV:
        # A file gets the names as they are. A terminal would obey what some of them hold.
        cell = (lambda value: printable(csv_cell(value))) if sys.stdout.isatty() else csv_cell
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(cell, names))
        writer.writerows(zip(*(map(cell, column) for column in columns), strict=True))
    else:
        _print_columns(map(_table_column, names, columns, repeat(raw)))
        if not any(columns):
            note("No rows.")


def _table_column(name: str, values: Sequence[Any], raw: bool) -> list[str]:
    words = words_for("" if raw else name)
    cells = ("-" if value is None else words(value) for value in values)
    return [name if raw else heading_of(name), *cells]


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns that are never cut or wrapped, so that they can be copied and searched."""
    _print_columns(zip(headings, *rows, strict=True))


def _print_columns(columns: Iterable[Sequence[str]]) -> None:
    lines = zip(*map(_aligned, columns), strict=True)
    sys.stdout.writelines(f"{'  '.join(line).rstrip()}\n" for line in lines)


def _aligned(column: Sequence[str]) -> list[str]:
    """The heading, a rule and the cells, all of one width. A long column repeats itself a lot."""
    shown = {cell: printable(cell) for cell in set(column)}
    widths = {cell: width_of(text) for cell, text in shown.items()}
    widest = max(widths.values())
    pad = str.rjust if all(map(NUMBER.fullmatch, set(column[1:]))) else str.ljust
    padded = {cell: pad(text, len(text) + widest - widths[cell]) for cell, text in shown.items()}
    return [padded[column[0]], "-" * widest, *map(padded.__getitem__, column[1:])]


def note_whose(what: str, player: str | None, opponent: str | None) -> None:
    """`--player` alone is easily taken for the one whom a question is about."""
    if player and not opponent:
        note(f"These are the {what} of {player}'s opponents. --opponent {player} gives their own.")
