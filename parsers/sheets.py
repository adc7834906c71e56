"""Small tables as people type them or spreadsheets save them."""

import csv
import io
import os
import re

from comsat.broodwar import ComsatError
from comsat.parsers.text_files import read_text


def read_sheet(path: str | os.PathLike[str]) -> list[tuple[int, list[str]]]:
    """Each row that is not blank, with its line number and its cells, stripped."""
    text = re.sub(r"(?i)\Asep=.\n", "\n", read_text(path))  # Excel's hint
    try:
        readings = [_rows(text, delimiter) for delimiter in "\t;|,"]
    except csv.Error as error:
        raise ComsatError(f"{path} is not a table: {error}.") from None
    # A comma may be a decimal mark, so it comes last among equals.
    return max(readings, key=lambda rows: sum(len(cells) > 1 for _, cells in rows))


def _rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    return [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("#")]
