"""Small tables as people type them or spreadsheets save them."""

import csv
import io
import os
import re
from typing import Any

from comsat.broodwar import ComsatError
from comsat.parsers.text_files import read_text


def read_sheet(path: str | os.PathLike[str]) -> list[tuple[int, list[str]]]:
    """Each row that is not blank, with its line number and its cells, stripped."""
    text = re.sub(r"(?i)\Asep=.\n", "\n", read_text(path))  # Excel's hint
    try:
        return _rows(text, sniff_delimiter(re.sub(r"(?m)^ *#.*", "", text)))
    except csv.Error as error:
        raise ComsatError(f"{path} is not a table: {error}.") from None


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
