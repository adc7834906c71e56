"""Lists of aliases as CSV: the name to keep, and another spelling of it."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from comsat.broodwar import ComsatError
from comsat.broodwar.serialising import csv_cell
from comsat.parsers.sheets import read_sheet

_NAME_HEADING = re.compile(r"(?i)(main|real|canonical|player)?[ _]?name|player|main")
_SPELLING_HEADING = re.compile(r"(?i)(spellings?|alias(es)?|aka|other[ _]names?)[ _]?\d*")
_GUARDED = re.compile(r"'[=+@-]")  # from being run as a formula
_RULE = re.compile(r":?-{3,}:?")  # under the headings of a Markdown table
_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d\d")


class ListedAlias(NamedTuple):
    line: int
    name: str
    spelling: str


def read_alias_list(path: str | os.PathLike[str]) -> list[ListedAlias]:
    """Columns go by their headings. With none, each row is a name and then its spellings."""
    rows = read_sheet(path)
    if not rows:
        raise ComsatError(f"{path} is empty. It needs the columns name and spelling.")
    header = next((at for at, (_, cells) in enumerate(rows) if _columns(cells)), None)
    headings = [] if header is None else rows[header][1]
    found = []
    for line, cells in rows if header is None else rows[header + 1 :]:
        if cells == headings or all(map(_RULE.fullmatch, filter(None, cells))):
            continue
        if headings and any(cells[len(headings) :]):
            raise ComsatError(
                f"{path}, line {line}: there are more cells than headings."
                " Give each spelling a row, and put a name with a comma in quotes."
            )
        name, *spellings = (
            cells[at] if at < len(cells) else "" for at in _columns(headings) or range(len(cells))
        )
        if not name or not any(spellings):
            raise ComsatError(f"{path}, line {line}: a row needs a name and another spelling.")
        if rounded := next(filter(_ROUNDED_NUMBER.fullmatch, (name, *spellings)), None):
            raise ComsatError(
                f"{path}, line {line}: a spreadsheet has rounded a name to {rounded}."
                " Type it again, in a column of text."
            )
        found += [ListedAlias(line, _name_in(name), _name_in(text)) for text in spellings if text]
    return found


def alias_list_csv(aliases: Iterable[tuple[str, str]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([("name", "spelling"), *(map(_cell_of, row) for row in aliases)])
    return text.getvalue().encode("utf-8-sig")


def _columns(headings: list[str]) -> list[int]:
    """That of the name and then those of spellings, or none if these are no headings."""
    names, spellings = (
        [at for at, heading in enumerate(headings) if pattern.fullmatch(heading)]
        for pattern in (_NAME_HEADING, _SPELLING_HEADING)
    )
    return names[:1] + spellings if names and spellings else []


def _cell_of(name: str) -> str:
    """A name that reading a sheet would alter, such as `H4 ` or `#1`, goes as a JSON string."""
    is_altered = name != " ".join(name.split()) or name.startswith(("#", "'", '"', "```"))
    if is_altered or not name.isprintable() or _ROUNDED_NUMBER.fullmatch(name):
        return json.dumps(name).replace("  ", " \\u0020")
    return csv_cell(name)


def _name_in(cell: str) -> str:
    if cell.startswith('"'):
        with suppress(ValueError):  # which half of a surrogate pair also is
            return str(json.loads(cell)).encode().decode()
    return cell[1:] if _GUARDED.match(cell) else cell
