"""BananaBrain's `Results_<Opponent>.txt`."""

from datetime import datetime, timedelta

from comsat.broodwar import FRAME_MS
from comsat.parsers.records.fields import flag, frame_of, known, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side, Timing
from comsat.parsers.records.source import TextFile

_THREATS = ("Protoss_Dark_Templar", "Zerg_Mutalisk", "Zerg_Lurker")


def read(file: TextFile) -> Records | None:
    if not file.has_line(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d+,-?\d+,-?\d+,.*(,-?\d+){5}$"):
        return None
    writer, opponent = file.options.writer or "BananaBrain", file.opponent("Results_")
    records = Records("BananaBrain", Authority.OWN, writer, opponent)
    for number, line in file.lines():
        with records.record_at(number):
            cells = [cell.strip() for cell in line.split(",")]
            if len(cells) < 13:
                raise IndexError
            opening, late_game, enemy_opening, length, *threats, won = cells[-8:]
            frames = frame_of(length)
            plan = None if enemy_opening.endswith("_unknown") else known(enemy_opening)
            sides = (
                Side(
                    writer,
                    race_of(opening[:1] if opening[1:2] == "v" else ""),
                    opening=known(opening),
                ),
                Side(opponent, race_of(enemy_opening.partition("_")[0]), plan=plan),
            )
            seen = zip(_THREATS, map(frame_of, threats), strict=True)
            records.games.append(
                GameRecord(
                    number,
                    cells[0],
                    sides,
                    int(not flag(won)),
                    map=",".join(cells[4:-8]),
                    frames=frames,
                    played_at=datetime.fromisoformat(cells[0])
                    - timedelta(milliseconds=(frames or 0) * FRAME_MS // 1000 * 1000),
                    timings=tuple(
                        Timing(1, "unit", frame, True, name) for name, frame in seen if frame
                    ),
                    details={
                        "own_clock": whole(cells[2]),
                        "enemy_clock": frame_of(cells[3]),
                        "late_game": known(late_game),
                    },
                )
            )
    return records
