"""Any table of results as CSV: winner and loser, or player, opponent and result."""

import csv
import io
import re
from collections.abc import Iterator

from comsat.parsers.records import model
from comsat.parsers.records.model import (
    Authority,
    GameRecord,
    Records,
    RecordsError,
    Side,
    known,
    name_of,
    race_of,
)
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.table_columns import Header, find_header, squeeze
from comsat.parsers.records.table_values import is_day_first, read_date, read_length

_RESULTS = {
    word: result
    for result, words in {
        "win": "win w won victory 1 10 true yes y 승",
        "loss": "loss l lose lost defeat 0 01 false no n 패",
        "draw": "draw d tie 05 1212 무",
    }.items()
    for word in words.split()
}
_BLANKS = ("", "-", "?", "n/a", "na", "null", "none", "unknown")
_UNITS = ("frames", "seconds", "minutes", "length")

Cells = dict[str, str]


def read(file: TextFile) -> Records | None:
    options = file.options
    if not find_header(file.head.split("\n"), options.columns, bool(options.writer)):
        return None
    lines = file.text.split("\n")
    while not lines[0].strip():  # as the head was stripped
        lines.pop(0)
    header = find_header(lines, options.columns, bool(options.writer))
    assert header
    records = Records("table", Authority.TABLE)
    skipped = file.text.count("\n") + 1 - len(lines) + header.line + 1
    rows = list(_rows("\n".join(lines[header.line + 1 :]), header, skipped, records))
    headings = {
        meaning: squeeze(cell)
        for _, row in _rows(lines[header.line], header, 0, records)
        for meaning, cell in row.items()
    }
    # Tables that were joined repeat their header.
    rows = [
        (line, row) for line, row in rows if {k: squeeze(v) for k, v in row.items()} != headings
    ]
    day_first = is_day_first((row.get("date", "") for _, row in rows), options.dates)
    if bare := [
        row["length"] for _, row in rows if re.fullmatch(r"[\d.,]+", row.get("length", ""))
    ]:
        raise RecordsError(
            f"The length {bare[0]} could be in frames, seconds or minutes. "
            "Say which, as in --column frames=HEADING."
        )
    for line, row in rows:
        with records.record_at(line):
            records.games.append(_game(line, row, file, day_first))
    return records


def _rows(text: str, header: Header, skipped: int, records: Records) -> Iterator[tuple[int, Cells]]:
    reader = csv.reader(io.StringIO(text), delimiter=header.delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            row = {
                meaning: " ".join(cells[at].split())
                for meaning, at in header.places.items()
                if at < len(cells)
            }
            if any(cell.strip("-: ") for cell in row.values()):
                yield skipped + reader.line_num, row
    except csv.Error as error:
        records.problems.append((skipped + reader.line_num, f"{error}; the rest is not read"))


def _game(line: int, cells: Cells, file: TextFile, day_first: bool) -> GameRecord:
    row = {meaning: cell for meaning, cell in cells.items() if cell.lower() not in _BLANKS}
    names: tuple[str | None, str | None]
    if "loser" in cells and ("opponent" not in cells or "winner" in cells):
        names, prefixes, result = (
            (cells.get("winner"), cells["loser"]),
            ("winner_", "loser_"),
            "win",
        )
    else:
        names, prefixes = (
            (cells.get("player", file.options.writer), cells.get("opponent")),
            ("", "opponent_"),
        )
        result = _result(row, names)
    crashed, timed_out = row.get("crash"), row.get("timeout")
    one, other = (
        Side(
            _name(name),
            race_of(row.get(f"{prefix}race")),
            True,  # people are loose with capitals
            name == crashed,
            name == timed_out,
            opening=known(row.get(f"{prefix}opening")),
        )
        for name, prefix in zip(names, prefixes, strict=True)
    )
    unit = next((unit for unit in _UNITS if unit in row), None)
    frames = read_length(row[unit], unit) if unit else None
    played_at = read_date(row["date"], day_first) if "date" in row else None
    endings = {
        model.NEVER_STARTED: unit and not frames,  # how the Starcraft AI Ladder shows one
        model.TIME_OUT: one.timed_out or other.timed_out,
        model.CRASH: one.crashed or other.crashed,
    }
    ending = next((ending for ending, holds in endings.items() if holds), model.PLAYED_OUT)
    winner = None if ending == model.NEVER_STARTED else {"win": 0, "loss": 1}.get(result)
    # Without a date, the same row in a file of another name is another game.
    won_by = result if winner is None else squeeze((one, other)[winner].name)
    key = f"{played_at or file.path.stem.lower()}|{squeeze(row.get('map', ''))}|{frames}|{won_by}"
    return GameRecord(
        line, key, (one, other), winner, ending, row.get("map"), frames, played_at, result == "draw"
    )


def _name(cell: str | None) -> str:
    """Without the mark that keeps a spreadsheet from taking it for a formula."""
    return re.sub(r"^'(?=[=+@-])", "", name_of(cell))


def _result(row: Cells, names: tuple[str | None, str | None]) -> str:
    """From the first player's side."""
    word = row.get("result") or row.get("winner")
    if word is None:
        return "unknown"
    by_name = {squeeze(names[1] or ""): "loss", squeeze(names[0] or ""): "win"}
    meanings = _RESULTS | by_name if "result" not in row else by_name | _RESULTS
    if "result" not in row and word in ("1", "2") and word not in by_name:
        return "win" if word == "1" else "loss"
    if squeeze(word) not in meanings:
        raise ValueError(f"'{word}' is no result, and names neither player")
    return meanings[squeeze(word)]
