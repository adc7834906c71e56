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
_SAMPLE = 2000  # rows, to tell whether a column repeats itself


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
    cells = [_table_column(column, raw) for column in frame]
    _write(cells, pl.concat_str(pl.all(), separator="  ").str.strip_chars_end())


def _table_column(column: pl.Series, raw: bool) -> pl.Series:
    """The heading, a rule and the cells, all of one width."""
    heading = printable(column.name if raw else heading_of(column.name))
    name, column = "" if raw else column.name, column.alias("")
    repeats = _is_simple(column) and column.head(_SAMPLE).n_unique() < _SAMPLE / 2
    values = column.unique() if repeats else column
    texts = pl.concat([pl.Series([heading]), _table_texts(values, name)])
    lengths = texts.str.len_chars()
    widths = _plain_or(texts.str.len_bytes() == lengths, lengths, texts, width_of)
    widest = widths.to_frame().max().item()
    is_number = texts[1:].str.contains(f"^(?:{NUMBER.pattern})$").all()
    padded = (texts.str.pad_start if is_number else texts.str.pad_end)(widest + lengths - widths)
    cells = column.replace_strict(values, padded[1:]) if repeats else padded[1:]
    return pl.concat([padded[:1], pl.Series(["-" * widest]), cells])


def _is_simple(column: pl.Series) -> bool:
    """Whether equal values always read the same, as 0.0 and -0.0 do not."""
    return column.dtype.is_integer() or column.dtype in (pl.Boolean, pl.String)


def _table_texts(values: pl.Series, name: str) -> pl.Series:
    words, clock = words_for(name), " %H:%M" if name == "played_at" else None
    return _texts(values, lambda v: "-" if v is None else printable(words(v)), clock=clock)


def _texts(
    column: pl.Series, words: Callable[[Any], str], quote: str = "", clock: str | None = None
) -> pl.Series:
    column = column.alias("")  # Polars takes a name such as ^a.*$ for a pattern
    if column.dtype == pl.String:
        plain = quote + column + quote if quote else column
        return _plain_or(column.str.contains(_PLAIN_TEXT), plain, column, words)
    if column.dtype == pl.Datetime("us"):
        plain = column.dt.strftime(f"{quote}%Y-%m-%d{clock or 'T%H:%M:%S'}{quote}")
        return _plain_or(column.dt.microsecond() == 0, plain, column, words)
    if _is_simple(column):
        return _mapped(column, words, pl.String)
    return pl.Series(list(map(words, column.to_list())), dtype=pl.String)


def _plain_or(
    is_plain: pl.Series, plain: pl.Series, values: pl.Series, convert: Callable[[Any], object]
) -> pl.Series:
    """`plain` where that holds, and elsewhere the converted value."""
    others = (~is_plain.fill_null(False)).arg_true()
    if others.is_empty():
        return plain
    return plain.clone().scatter(others, _mapped(values[others], convert, plain.dtype))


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
