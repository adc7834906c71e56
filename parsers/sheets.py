"""Small tables as people type them or spreadsheets save them."""

import csv
import io
import os
import re
import unicodedata
from decimal import Decimal
from typing import Any

from comsat.broodwar import ComsatError
from comsat.parsers.text_files import read_text

_FULL_WIDTH = re.compile("[\\uff01-\\uff5e]+")
_DATE_OR_TIME = re.compile(
    r"\d\d?[-. ]+[^\W\d]{3}|[^\W\d]{3}[- ]\d\d?|\d+([-/.:])\d+\1\d+( [AP]M)?|\d+[월月] ?\d+[일日]"
)


def read_sheet(path: str | os.PathLike[str]) -> list[tuple[int, list[str]]]:
    """Each row that is not blank, with its line number and its cells, stripped."""
    text = re.sub(r"(?i)\Asep=.\n", "\n", read_text(path))  # Excel's hint
    text = re.sub(r"(?m)^```\w*$", "", text)  # pasted from Markdown
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ComsatError(f"{path}, line {line}: there is a NUL byte, which no CSV file has.")
    try:
        return _rows(text, sniff_delimiter(re.sub(r"(?m)^ *#.*", "", text)))
    except csv.Error as error:
        raise ComsatError(f"{path} is not a table: {error}.") from None


def plain_number(cell: str) -> str:
    """In ASCII digits, and without the exponent that a spreadsheet gives a narrow column."""
    text = _FULL_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), cell)
    if re.fullmatch(r"\d([.,]\d+)?[Ee]\+0?\d", text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    return text


def seems_a_date(cell: str) -> bool:
    """Whether it looks like what a spreadsheet makes of a score, such as 3-Jul of 7-3."""
    return bool(_DATE_OR_TIME.fullmatch(cell))


def sniff_delimiter(text: str) -> str:
    """The one that splits the most rows, and then into the most cells."""

    def splits(delimiter: str) -> tuple[int, int]:
        widths = [len(cells) for cells in _reader(text, delimiter) if any(cells)]
        return sum(width > 1 for width in widths), min(widths, default=0)

    return max("\t;|,", key=splits)  # a comma may be a decimal mark, so it comes last among equals


def _reader(text: str, delimiter: str) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = _reader(text, delimiter)
    rows = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    return [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("#")]
