"""Rows as a table for people, or as CSV or JSON for programs."""

import csv
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from comsat.broodwar.items import label_of
from comsat.broodwar.serialising import csv_cell, to_json
from comsat.cli.cells import NUMBER, heading_of, printable, width_of, words_for
from comsat.cli.options import Format

if TYPE_CHECKING:
    import polars as pl

Row = Mapping[str, Any]

_LONG_ROWS = 2000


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
    names = frame[column].cast(str)
    return frame.with_columns(names.replace({n: label_of(n) for n in names.drop_nulls().unique()}))


def print_frame(
    frame: "pl.DataFrame", output: Format, *, raw: bool = False, sparse: bool = False
) -> None:
    """A `sparse` table leaves out its empty columns."""
    if sparse and output is Format.TABLE and frame.height:
        frame = frame.drop(column.name for column in frame if column.null_count() == frame.height)
    if frame.height > _LONG_ROWS and frame.width > 1:  # CSV quotes a lone empty cell
        from comsat.cli.long_output import print_long

        print_long(frame, output, raw)
    elif output is Format.TABLE:
        _print_values(frame.columns, [column.to_list() for column in frame], raw)
    else:
        print_rows(frame.columns, frame.iter_rows(named=True), output)


def print_rows(columns: Sequence[str], rows: Iterable[Row], output: Format) -> None:
    if output is Format.JSON:
        lines = ",\n".join(f"  {to_json({name: row[name] for name in columns})}" for row in rows)
        print(f"[\n{lines}\n]" if lines else "[]")
    elif output is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(csv_cell, columns))
        writer.writerows([csv_cell(row[name]) for name in columns] for row in rows)
    else:
        rows = list(rows)
        _print_values(columns, [[row[name] for row in rows] for name in columns], raw=False)


def _print_values(names: Sequence[str], columns: Sequence[Sequence[Any]], raw: bool) -> None:
    """Frames become `m:ss` and rates percentages, unless `raw`."""
    words = [words_for("" if raw else name) for name in names]
    _print_columns(
        [
            name if raw else heading_of(name),
            *("-" if value is None else word(value) for value in values),
        ]
        for name, word, values in zip(names, words, columns, strict=True)
    )
    if not any(columns):
        note("No rows.")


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
