"""BananaBrain's `Results_<Opponent>.txt`."""

import re
from datetime import datetime, timedelta
from typing import Any

from comsat.broodwar import FRAME_MS
from comsat.parsers.records.fields import flag, frame_of, known, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side, Timing
from comsat.parsers.records.source import TextFile

_START = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d, *\d+, *"
_THREATS = ("Protoss_Dark_Templar", "Zerg_Mutalisk", "Zerg_Lurker")
_OLD_CELLS, _CELLS = 7, 13


def read(file: TextFile) -> Records | None:
    if not (
        file.has_line(rf"{_START}-?\d+,-?\d+,.*(,-?\d+){{5}}$")
        or file.has_line(rf"{_START}.*, *[PTZ]v[PTZU]_")
        or (file.path.name.startswith("Results_") and file.has_line(rf"{_START}.*\.sc[xm],"))
    ):
        return None
    writer, opponent = file.options.writer or "BananaBrain", file.opponent("Results_")
    records = Records("BananaBrain", Authority.OWN, writer, opponent)
    for number, line in file.lines():
        with records.record_at(number):
            records.games.append(_game(number, line, writer, opponent))
    return records


def _game(number: int, line: str, writer: str, opponent: str) -> GameRecord:
    """Cells are counted from both ends, since a map's name can have commas."""
    cells = [cell.strip() for cell in line.split(",")]
    has_clock_positions = bool(re.fullmatch(r"-?\d+", cells[2]))
    if len(cells) < (_CELLS if has_clock_positions else _OLD_CELLS):
        raise ValueError(
            f"it is cut off, or in neither the layout of {_OLD_CELLS} cells nor that of {_CELLS}"
        )
    details: dict[str, Any] | None = None
    timings = []
    if has_clock_positions:
        map_name = ",".join(cells[4:-8])
        opening, late_game, enemy_opening, length, *threats, won = cells[-8:]
        frames = frame_of(length)
        seen = zip(_THREATS, map(frame_of, threats), strict=True)
        timings = [Timing(1, "unit", frame, True, name) for name, frame in seen if frame]
        details = {
            "own_clock": whole(cells[2]),
            "enemy_clock": frame_of(cells[3]),
            "late_game": known(late_game),
        }
    else:
        map_name = ",".join(cells[2:-4])
        opening, enemy_opening, minutes, won = cells[-4:]
        frames = _frames_in(minutes)
    if re.search(r"(?i)\.sc[xm],", map_name):
        raise ValueError(f"it has neither {_OLD_CELLS} cells nor {_CELLS}")
    plan = None if enemy_opening.endswith("_unknown") else known(enemy_opening)
    sides = (
        Side(writer, race_of(opening[:1] if opening[1:2] == "v" else ""), opening=known(opening)),
        Side(opponent, race_of(enemy_opening.partition("_")[0]), plan=plan),
    )
    return GameRecord(
        number,
        cells[0],
        sides,
        int(not flag(won)),
        map=map_name,
        frames=frames,
        played_at=datetime.fromisoformat(cells[0])
        - timedelta(seconds=(frames or 0) * FRAME_MS // 1000),
        timings=tuple(timings),
        details=details,
    )


def _frames_in(minutes: str) -> int | None:
    if not re.fullmatch(r"\d{1,3}(\.\d+)?", minutes):
        raise ValueError(f"'{minutes}' is not a length in minutes")
    return frame_of(round(float(minutes) * 60_000 / FRAME_MS))
