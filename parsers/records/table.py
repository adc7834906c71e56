"""Any table of results as CSV: winner and loser, or player, opponent and result."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import islice

from comsat.broodwar.maps import map_key
from comsat.parsers.records import model
from comsat.parsers.records.fields import known, name_of, race_of
from comsat.parsers.records.model import Authority, GameRecord, Records, RecordsError, Side
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.table_columns import Header, find_header, squeeze
from comsat.parsers.records.table_values import is_day_first, read_date, read_length

_RESULTS = {
    word: result
    for result, words in {
        "win": "win w won victory 1 +1 1-0 true yes y 승",
        "loss": "loss l lose lost defeat 0 -1 0-1 false no n 패",
        "draw": "draw d tie 0.5 1/2 1/2-1/2 ½-½ 무",
    }.items()
    for word in words.split()
}
_BLANKS = ("", "-", "?", "n/a", "na", "null", "none", "unknown")
_UNITS = ("frames", "seconds", "minutes", "length")

Cells = dict[str, str]


def read(file: TextFile) -> Records | None:
    options = file.options
    if file.path.suffix.lower() == ".md":  # a README's example
        return None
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
        row["length"] for _, row in rows if re.fullmatch(r"0*[1-9.,][\d.,]*", row.get("length", ""))
    ]:
        raise RecordsError(
            f"The length {bare[0]} could be in frames, seconds or minutes. "
            "Say which, as in --column frames=HEADING."
        )
    for line, row in rows:
        with records.record_at(line):
            records.games.append(_game(line, row, file, day_first))
    if "opponent" in header.places:
        records.games = _without_mirrors(records.games)
    return records


def _without_mirrors(games: list[GameRecord]) -> list[GameRecord]:
    """Some tables have a row for each side. Only the time of day shows that two are one game."""
    kept: list[GameRecord] = []
    unpaired: dict[tuple[str, str, str], int] = {}
    for game in games:
        one, other = (squeeze(side.name) for side in game.sides)
        at = unpaired.pop((game.key, other, one), None) if _has_time(game.played_at) else None
        if at is None or {game.winner, kept[at].winner} not in ({0, 1}, {None}):
            unpaired[game.key, one, other] = len(kept)
            kept.append(game)
        else:
            kept[at] = kept[at]._replace(sides=(kept[at].sides[0], game.sides[0]))
    return kept


def _has_time(moment: datetime | None) -> bool:
    return moment is not None and moment.time() != time.min


def _rows(text: str, header: Header, skipped: int, records: Records) -> Iterator[tuple[int, Cells]]:
    # An open quote takes in the lines after it. Unless it is closed, it costs only its own.
    lines, done = text.split("\n"), 0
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
                if any(cell.strip("-: ") for cell in row.values()):
                    yield skipped + done, row
        if done < len(lines):
            done += 1
            records.problems.append(
                (skipped + done, "a quote is not closed, or a cell is too long")
            )


def _left_open(cells: list[str], header: Header, lines: list[str]) -> bool:
    """A note may run over several lines. A name or a result may not."""
    broken = {at for at, cell in enumerate(cells) if "\n" in cell}
    unpaired = broken and "".join(lines).count('"') % 2
    return bool(unpaired or broken.intersection(header.places.values()))


def _game(line: int, cells: Cells, file: TextFile, day_first: bool) -> GameRecord:
    row = {meaning: cell for meaning, cell in cells.items() if cell.lower() not in _BLANKS}
    names: tuple[str | None, str | None]
    if "loser" in cells and ("opponent" not in cells or "winner" in cells):
        names, prefixes, result = (
            (cells.get("winner"), cells["loser"]),
            ("winner_", "loser_"),
            "draw" if _RESULTS.get(row.get("result", "").lower()) == "draw" else "win",
        )
    else:
        names, prefixes = (
            (cells.get("player", file.options.writer), cells.get("opponent")),
            ("", "opponent_"),
        )
        result = _result(row, names)
    crashed, timed_out = row.get("crash", "").casefold(), row.get("timeout", "").casefold()
    one, other = (
        Side(
            _name(name),
            race_of(row.get(f"{prefix}race")),
            True,  # people are loose with capitals
            _name(name).casefold() == crashed,
            _name(name).casefold() == timed_out,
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
    # Without a date, the same row in another file is another game. A time of day is proof enough.
    when = played_at or f"{file.path.parent.name}/{file.opponent()}".lower()
    won_by = result if winner is None else squeeze((one, other)[winner].name)
    key = f"{when}|{map_key(row.get('map', ''))}|{frames}|{'' if _has_time(played_at) else won_by}"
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
    by_name = {
        squeeze(name or "") or name: result
        for name, result in zip(names[::-1], ("loss", "win"), strict=True)
    }
    plain = re.sub(r"\s|\.0+$", "", word.casefold().replace(",", ".").replace(":", "-"))
    named, stated = by_name.get(squeeze(word) or word), _RESULTS.get(plain)
    if "result" not in row:
        stated = {"1": "win", "2": "loss"}.get(plain, stated)
    if not (result := stated or named if "result" in row else named or stated):
        raise ValueError(f"'{word}' is no result, and names neither player")
    return result
