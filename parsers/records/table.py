"""Any table of results as CSV: winner and loser, or player, opponent and result."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import islice
from typing import NamedTuple

from comsat.broodwar.maps import map_key
from comsat.parsers.records import model
from comsat.parsers.records.fields import known, name_of, race_of
from comsat.parsers.records.model import Authority, GameRecord, Records, RecordsError, Side
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.table_columns import Header, find_header, refuse_near_miss, squeeze
from comsat.parsers.records.table_dates import DateColumn
from comsat.parsers.records.table_lengths import LengthColumns
from comsat.parsers.records.table_results import ResultColumns, is_draw

_BLANKS = ("", "-", "?", "n/a", "na", "null", "none", "unknown")
_BLANKS_OF_PROGRAMS = ("NaN", "nan", "NaT", "#N/A")  # a player may be called Nat
_EMPTY_SEATS = ("tbd", "tba", "tbc", "bye", "(bye)")  # in a bracket or a schedule

Cells = dict[str, str]


class _Columns(NamedTuple):
    """Readers of values, each of which has seen how its whole column is written."""

    dates: DateColumn
    lengths: LengthColumns
    results: ResultColumns


def read(file: TextFile) -> Records | None:
    options, suffix = file.options, file.path.suffix.lower()
    if suffix == ".md":  # a README's example
        return None
    head = file.head.split("\n")
    if not find_header(head, options.columns, bool(options.writer)):
        if suffix in (".csv", ".tsv"):
            refuse_near_miss(head, options.columns, bool(options.writer))
        return None
    lines = file.text.split("\n")
    blank_lines = next(at for at, line in enumerate(lines) if line.strip())
    del lines[:blank_lines]  # as the head was stripped
    if not (header := find_header(lines, options.columns, bool(options.writer))):
        raise RecordsError("Its parts seem to differ in encoding. Name one with --encoding.")
    records = Records("table", Authority.TABLE)
    headings = {meaning: squeeze(header.heading(meaning)) for meaning in header.places}
    rows = [
        (line, row)
        for line, row in _rows(
            lines[header.line + 1 :], header, blank_lines + header.line + 1, records
        )
        # Tables that were joined repeat their header.
        if any(squeeze(row.get(meaning, "")) != heading for meaning, heading in headings.items())
    ]
    filled = [_filled(row) for _, row in rows]
    columns = _Columns(
        DateColumn(filled, header.heading("date") if "date" in headings else "", options.dates),
        LengthColumns(filled),
        ResultColumns(filled, header),
    )
    for (line, cells), row in zip(rows, filled, strict=True):
        with records.record_at(line):
            records.games.append(_game(line, cells, row, file, columns))
    records.problems.sort()
    if "opponent" in header.places:
        records.games = _without_mirrors(records.games)
    return records


def _filled(cells: Cells) -> Cells:
    return {
        meaning: cell
        for meaning, cell in cells.items()
        if cell.lower() not in _BLANKS and cell not in _BLANKS_OF_PROGRAMS
    }


def _without_mirrors(games: list[GameRecord]) -> list[GameRecord]:
    """Some tables have a row for each side. The time of day, or a date and a length, pair them."""
    kept: list[GameRecord] = []
    unpaired: dict[tuple[str, str, str], int] = {}
    for game in games:
        one, other = (squeeze(side.name) for side in game.sides)
        is_told = _has_time(game.played_at) or (game.played_at and game.frames)
        at = unpaired.pop((game.key, other, one), None) if is_told else None
        if at is None or {game.winner, kept[at].winner} not in ({0, 1}, {None}):
            unpaired[game.key, one, other] = len(kept)
            kept.append(game)
        else:
            kept[at] = kept[at]._replace(sides=(kept[at].sides[0], game.sides[0]))
    return kept


def _has_time(moment: datetime | None) -> bool:
    return moment is not None and moment.time() != time.min


def _rows(
    lines: list[str], header: Header, skipped: int, records: Records
) -> Iterator[tuple[int, Cells]]:
    # An open quote takes in the lines after it. Unless it is closed, it costs only its own.
    done = 0
    while done < len(lines):
        rest = islice(lines, done, None)
        reader = csv.reader(
            (line + "\n" for line in rest), delimiter=header.delimiter, skipinitialspace=True
        )
        begun = done
        with suppress(csv.Error):
            for cells in reader:
                if _left_open(cells, header, lines[done : begun + reader.line_num]):
                    break
                done = begun + reader.line_num
                row = {
                    meaning: " ".join(cells[at].split())
                    for meaning, at in header.places.items()
                    if at < len(cells)
                }
                if any("\0" in cell for cell in row.values()):
                    records.problems.append((skipped + done, "it has a NUL byte"))
                elif any(cell.strip() for cell in cells[len(header.cells) :]):
                    problem = f"it has more cells than the header. Quote any '{header.delimiter}'"
                    records.problems.append((skipped + done, problem))
                elif any(cell.strip("-:` ") for cell in row.values()):
                    yield skipped + done, row
        if done < len(lines):
            done += 1
            records.problems.append(
                (skipped + done, "a quote is not closed, or a cell is too long")
            )


def _left_open(cells: list[str], header: Header, lines: list[str]) -> bool:
    """A cell may run over several lines, if its quote ends properly and it swallows no row."""
    broken = [at for at, cell in enumerate(cells) if "\n" in cell]
    if not broken:
        return False
    try:
        next(csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return any(
        cells[at].count(header.delimiter) >= len(header.cells) - 1
        for at in broken
        if at in header.places.values()
    )


def _game(line: int, cells: Cells, row: Cells, file: TextFile, columns: _Columns) -> GameRecord:
    """`row` is those of the `cells` that are not blank."""
    names: tuple[str | None, str | None]
    if "loser" in cells and ("opponent" not in cells or "winner" in cells):
        names, prefixes, result = (
            (cells.get("winner"), cells["loser"]),
            ("winner_", "loser_"),
            "draw" if is_draw(row.get("result", "")) else "win",
        )
    else:
        names, prefixes = (
            (cells.get("player", file.options.writer), cells.get("opponent")),
            ("", "opponent_"),
        )
        result = columns.results.read(row, names)
    for name in names:
        if name and name.lower() in _EMPTY_SEATS and name != name.title():  # Bye is also a name
            raise ValueError(f"'{name}' is no player, so it is no game")
    crashed, timed_out = row.get("crash", "").casefold(), row.get("timeout", "").casefold()
    one, other = (
        Side(
            _name(name),
            race_of(squeeze(row.get(f"{prefix}race", ""))),
            True,  # people are loose with capitals
            _name(name).casefold() == crashed,
            _name(name).casefold() == timed_out,
            opening=known(row.get(f"{prefix}opening")),
        )
        for name, prefix in zip(names, prefixes, strict=True)
    )
    frames, played_at = columns.lengths.read(row), columns.dates.read(row)
    endings = {
        model.NEVER_STARTED: frames == 0,  # how the Starcraft AI Ladder shows one
        model.TIME_OUT: one.timed_out or other.timed_out,
        model.CRASH: one.crashed or other.crashed,
    }
    ending = next((ending for ending, holds in endings.items() if holds), model.PLAYED_OUT)
    frames = frames or None
    winner = None if ending == model.NEVER_STARTED else {"win": 0, "loss": 1}.get(result)
    won_by = result if winner is None else squeeze((one, other)[winner].name)
    mark = "" if _has_time(played_at) else won_by  # a time of day is proof enough
    key = f"{played_at or ''}|{map_key(row.get('map', ''))}|{frames}|{mark}"
    return GameRecord(
        line, key, (one, other), winner, ending, row.get("map"), frames, played_at, result == "draw"
    )


def _name(cell: str | None) -> str:
    """Without the mark that keeps a spreadsheet from taking it for a formula."""
    return re.sub(r"^'(?=[=+@-])", "", name_of(cell))
