"""McRave's `<R>v<R>_<Opponent>_<version> Info.txt`."""

import re

from comsat.parsers.records.fields import frame_of, known, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side, Timing
from comsat.parsers.records.source import TextFile

_PARTS = ("build", "opener", "transition")


def read(file: TextFile) -> Records | None:
    if not file.has_line(r"(Won|Lost),[^,]*,\d+:\d\d?,([^,]*,){6}"):
        return None
    named = re.fullmatch(r"(\w)v(\w)[_ ](.+?)(?:_[^_]*)? Info", file.opponent())
    own_race, enemy_race, opponent = named.groups() if named else (None, None, file.opponent())
    writer = file.options.writer or "McRave"
    records = Records("McRave", Authority.OWN, writer, file.opponent())
    for number, line in file.lines():
        with records.record_at(number):
            cells = [cell.strip() for cell in line.split(",")]
            if cells[0] not in ("Won", "Lost") or len(cells) < 9:
                raise ValueError("it is not a game's line")
            sides = (
                Side(writer, race_of(own_race), opening=_joined(cells[6:9])),
                Side(opponent, race_of(enemy_race), plan=_joined(cells[3:6])),
            )
            seen = zip(_PARTS, map(known, cells[3:6]), map(_frame, cells[9:12]), strict=False)
            timings = tuple(
                Timing(1, f"{part} recognised", frame, True, name)
                for part, name, frame in seen
                if name and frame
            )
            records.games.append(
                GameRecord(
                    number,
                    f"{file.opponent()}|{line}",  # each version of the bot has its own file
                    sides,
                    int(cells[0] == "Lost"),
                    map=cells[1],
                    frames=_frame(cells[2]),
                    timings=timings,
                    details={"units": ",".join(cells[12:])},
                )
            )
    return records


def _joined(names: list[str]) -> str | None:
    return " ".join(filter(None, map(known, names))) or None


def _frame(time: str) -> int | None:
    """Bots count 24 frames to a second."""
    minutes, _, seconds = time.partition(":")
    return frame_of((whole(minutes) * 60 + whole(seconds)) * 24) if seconds else None
