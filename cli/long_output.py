"""The same output for very many rows, a column at a time.

Polars writes the plain values. Each other one goes through the usual function, once.
"""

import csv
import io
import sys
from collections.abc import Callable
from typing import Any

import polars as pl

from comsat.broodwar.serialising import csv_cell, to_json
from comsat.cli.cells import NUMBER, heading_of, printable, width_of, words_for
from comsat.cli.options import Format

_ROWS_AT_ONCE = 20_000
_PLAIN_TEXT = "^[0-9A-Za-z][0-9A-Za-z _.]*$"  # needs no quoting or escaping in any format
_ASCII = "^[ -~]*$"


def print_long(frame: pl.DataFrame, output: Format, raw: bool) -> None:
    if output is Format.JSON:
        cells = [f"{to_json(c.name)}: " + _texts(c, to_json, quote='"') for c in frame]
        sys.stdout.write("[\n")
        _write(cells, "  {" + pl.concat_str(pl.all(), separator=", ") + "}", between=",\n")
        sys.stdout.write("]\n")
    elif output is Format.CSV:
        print(",".join(map(_csv_text, frame.columns)))
        _write([_texts(c, _csv_text) for c in frame], pl.concat_str(pl.all(), separator=","))
    else:
        _print_table(frame, raw)


def _print_table(frame: pl.DataFrame, raw: bool) -> None:
    cells, padded = [], []
    for place, column in enumerate(frame):
        heading = printable(column.name if raw else heading_of(column.name))
        texts = pl.concat([pl.Series([heading]), _table_texts(column, raw)])
        widths = _plain_or(texts.str.contains(_ASCII), texts.str.len_chars(), texts, width_of)
        widest = widths.to_frame().max().item()
        lengths = widest + texts.str.len_chars() - widths
        is_number = texts[1:].str.contains(f"^(?:{NUMBER.pattern})$").all()
        text, length = pl.nth(2 * place).str, pl.nth(2 * place + 1)
        padded.append(text.pad_start(length) if is_number else text.pad_end(length))
        for part, rule in ((texts, "-" * widest), (lengths, widest)):
            cells.append(pl.concat([part[:1], pl.Series([rule], dtype=part.dtype), part[1:]]))
    _write(cells, pl.concat_str(padded, separator="  ").str.strip_chars_end())


def _table_texts(column: pl.Series, raw: bool) -> pl.Series:
    words = words_for("" if raw else column.name)
    clock = " %H:%M" if column.name == "played_at" and not raw else None
    return _texts(column, lambda v: "-" if v is None else printable(words(v)), clock=clock)


def _texts(
    column: pl.Series, words: Callable[[Any], str], quote: str = "", clock: str | None = None
) -> pl.Series:
    column = column.alias("")  # Polars takes a name such as ^a.*$ for a pattern
    if column.dtype == pl.String:
        return _plain_or(column.str.contains(_PLAIN_TEXT), quote + column + quote, column, words)
    if column.dtype == pl.Datetime("us"):
        plain = column.dt.strftime(f"{quote}%Y-%m-%d{clock or 'T%H:%M:%S'}{quote}")
        return _plain_or(column.dt.microsecond() == 0, plain, column, words)
    if column.dtype.is_integer() or column.dtype == pl.Boolean:
        return _mapped(column, words, pl.String)
    return pl.Series(list(map(words, column.to_list())), dtype=pl.String)


def _plain_or(
    is_plain: pl.Series, plain: pl.Series, values: pl.Series, convert: Callable[[Any], object]
) -> pl.Series:
    """`plain` where that holds, and elsewhere the converted value."""
    others = (~is_plain.fill_null(False)).arg_true()
    if others.is_empty():
        return plain
    return plain.scatter(others, _mapped(values[others], convert, plain.dtype))


def _mapped(values: pl.Series, convert: Callable[[Any], object], dtype: Any) -> pl.Series:
    distinct = values.unique()
    converted = pl.Series(list(map(convert, distinct.to_list())), dtype=dtype)
    return values.replace_strict(distinct, converted)


def _csv_text(value: object) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow([csv_cell(value), ""])
    return line.getvalue()[:-2]


def _write(cells: list[pl.Series], line: pl.Expr, between: str = "\n") -> None:
    table = pl.DataFrame([column.alias(str(place)) for place, column in enumerate(cells)])
    for number, some in enumerate(table.iter_slices(_ROWS_AT_ONCE)):
        sys.stdout.write(between * bool(number) + some.select(line.str.join(between)).item())
    sys.stdout.write("\n")
