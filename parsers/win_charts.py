"""A table of win rates as people type it."""

import os
import re
from collections import Counter
from typing import NamedTuple

from comsat.broodwar import ComsatError
from comsat.parsers.sheets import plain_number, read_sheet, seems_a_date

MOST_STRATEGIES = 100

_BLANK = re.compile(r"[-\u2010-\u2015\u2212]*|[x/\\?*.]|n/?a|nan|null|none", re.I)
_RATE = re.compile(r"(\d{1,3}(?:[.,]\d*)?(?:e[-+]?\d{1,2})?|[.,]\d+) ?(%?)", re.I)
_COUNT = re.compile(r"(\d{1,9}) ?([-/:\u2013]) ?(\d{1,9})")
_ASIDE = re.compile(
    r"totals?|overall|average|avg|mean|sum|notes?|remarks|comments?|games|played|score|wins|losses"
    r"|(total |overall )?win ?(%|rate|pct)|%|elo|rating",
    re.I,
)


class Cell(NamedTuple):
    """Either a rate, with no games, or a count."""

    wins: float
    games: int | None


class Chart(NamedTuple):
    rows: list[str]
    columns: list[str]
    cells: dict[tuple[str, str], Cell]


def read_chart(path: str | os.PathLike[str]) -> Chart:
    """Cells are percentages, fractions, or counts such as `7-3` (won-lost) and `7/10`."""
    header, body = _split(read_sheet(path), path)
    columns = [(at, name) for at, name in enumerate(header) if at and _is_strategy(name)]
    body = [(line, cells) for line, cells in body if _is_strategy(cells[0])]
    rows = [cells[0] for _, cells in body]
    _check_names(path, rows, [name for _, name in columns])
    spelt = {name.casefold(): name for name in rows}
    columns = [(at, spelt.get(name.casefold(), name)) for at, name in columns]
    texts = {}
    for line, cells in body:
        if any(cells[len(header) :]):
            raise ComsatError(f"{path}, line {line}: there are more cells than headings.")
        for at, column in columns:
            if at < len(cells) and not _BLANK.fullmatch(cells[at]):
                texts[cells[0], column] = line, plain_number(cells[at])
    numbers = [match for _, text in texts.values() if (match := _RATE.fullmatch(text))]
    bare = [float(match[1].replace(",", ".")) for match in numbers if not match[2]]
    scale = 100 if max(bare, default=0) > 1 else 1
    cells_read = {}
    for (row, column), (line, text) in texts.items():
        cell = _cell(text, scale)
        if seems_a_date(text):
            raise ComsatError(
                f"{path}, line {line}: '{text}' for {row} against {column} may be a count that a "
                "spreadsheet took for a date or time. Format the cells as text, and type it again."
            )
        if cell is None or cell.wins > (cell.games if cell.games is not None else 1):
            raise ComsatError(
                f"{path}, line {line}: '{text}' for {row} against {column} is no win rate. "
                "Write 62%, 0.62, or wins and losses as 31-19."
            )
        cells_read[row, column] = cell
    if len({cell.games is None for cell in cells_read.values()}) != 1:
        raise ComsatError(f"{path} needs either rates or counts in its cells, and not both.")
    if scale == 100 and max(bare) < 5:
        raise ComsatError(f"{path}: {max(bare):g} is too much for a fraction. Add % if it is one.")
    if scale == 100 and (small := [number for number in bare if 0 < number < 1]):
        raise ComsatError(
            f"{path} mixes {small[0]:g} with {max(bare):g}. Add % to the percentages."
        )
    return Chart(rows, [name for _, name in columns], cells_read)


def _split(
    sheet: list[tuple[int, list[str]]], path: object
) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The headings, from the corner on, and the rows below them. Titles and notes are dropped."""
    margin = min((next(at for at, c in enumerate(cells) if c) for _, cells in sheet), default=0)
    sheet = [(line, cells[margin:]) for line, cells in sheet]
    scored = [any(map(_is_value, cells[1:])) for _, cells in sheet]
    named = [
        at
        for at, (_, cells) in enumerate(sheet)
        if any(not _BLANK.fullmatch(cell) for cell in cells[1:])
    ]
    # The headings may themselves be numbers, such as versions.
    first = next((at for at in named[1:] if scored[at]), None)
    if first is None:
        raise ComsatError(
            f"{path} is no win table. It needs names along the top and down the side."
        )
    top = max(at for at in named if at < first)
    header = sheet[top][1]
    known = {name.casefold() for name in header}
    body = [
        (line, cells)
        for at, (line, cells) in enumerate(sheet)
        if at > top and cells != header and (at in named or cells[0].casefold() in known)
    ]
    if header[0] and max(len(cells) for _, cells in body) == len(header) + 1:
        names = {cells[0].casefold() for _, cells in body}
        header = ["", *header] if header[0].casefold() in names else header  # no corner cell
    return header, body


def _is_value(cell: str) -> bool:
    return bool(_cell(plain_number(cell), 1)) or seems_a_date(cell)


def _is_strategy(name: str) -> bool:
    return bool(name) and not _ASIDE.fullmatch(name)


def _check_names(path: object, *sides: list[str]) -> None:
    for names in sides:
        if not 0 < len(names) <= MOST_STRATEGIES:
            raise ComsatError(f"{path} needs from 1 to {MOST_STRATEGIES} strategies a side.")
        name, count = Counter(names).most_common(1)[0]
        if count > 1:
            raise ComsatError(f"{path} names '{name}' twice.")


def _cell(text: str, scale: int) -> Cell | None:
    if rate := _RATE.fullmatch(text):
        return Cell(float(rate[1].replace(",", ".")) / (100 if rate[2] else scale), None)
    if count := _COUNT.fullmatch(text):
        wins, rest = int(count[1]), int(count[3])
        return Cell(wins, rest if count[2] == "/" else wins + rest)
    return None
