"""A table of unfinished buildings' hit points, as a bot logs them."""

import os
import re
from typing import NamedTuple

from comsat.broodwar import ComsatError, Item, item_named, parse_time
from comsat.parsers.sheets import plain_number, read_sheet

_HEADINGS = {
    "building": ("building", "name", "type", "unittype", "unit"),
    "frame": ("frame", "time", "seen", "framecount", "framenumber"),
    "hp": ("hp", "hitpoints", "health"),
    "id": ("id", "unitid", "tag"),
}
_PADDED = re.compile(r"(\d\d?):(\d\d):00(?: ([AP]M))?")


class HitPointRow(NamedTuple):
    line: int
    building: Item
    frame: int
    hit_points: int
    id: str | None


def read_hit_points(path: str | os.PathLike[str]) -> list[HitPointRow]:
    rows = read_sheet(path)
    for at, (_, cells) in enumerate(rows):
        squeezed = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
        places = {
            meaning: squeezed.index(found[0])
            for meaning, names in _HEADINGS.items()
            if (found := [name for name in names if name in squeezed])
        }
        if places.keys() >= {"building", "frame", "hp"}:
            body = {
                line: {meaning: row[n] if n < len(row) else "" for meaning, n in places.items()}
                for line, row in rows[at + 1 :]
                if row != cells
            }
            _undo_times_of_day(path, body)
            return [_row(path, line, row) for line, row in body.items()]
    raise ComsatError(
        f"{path} needs the columns building, frame (or time) and hp, and may have id."
    )


def _undo_times_of_day(path: str | os.PathLike[str], rows: dict[int, dict[str, str]]) -> None:
    """A spreadsheet takes 2:06 for a time of day, and saves it as 2:06:00 or 2:06:00 AM."""
    times = {line: row["frame"] for line, row in rows.items() if row["frame"].count(":") == 2}
    padded = {line: match for line, text in times.items() if (match := _PADDED.fullmatch(text))}
    if len(padded) < len(times):  # real seconds, so real hours
        return
    minutes = {
        line: int(match[1]) % 12 + 12 * (match[3] == "PM") if match[3] else int(match[1])
        for line, match in padded.items()
    }
    latest = max(minutes, key=minutes.__getitem__, default=None)
    if latest is None or minutes[latest] == 0:
        return
    if minutes[latest] == 1:
        raise ComsatError(
            f"{path}, line {latest}: '{times[latest]}' could be 1:{padded[latest][2]} as a "
            "spreadsheet saves it. Write m:ss or a frame number."
        )
    for line, match in padded.items():
        rows[line]["frame"] = f"{minutes[line]}:{match[2]}"


def _row(path: str | os.PathLike[str], line: int, row: dict[str, str]) -> HitPointRow:
    hit_points, frame = (_without_marks(row[meaning]) for meaning in ("hp", "frame"))
    try:
        if not re.fullmatch(r"[0-9]{1,9}", hit_points):
            raise ComsatError(f"'{row['hp']}' is not a number of hit points.")
        item = item_named(row["building"])
        return HitPointRow(line, item, parse_time(frame), int(hit_points), row.get("id") or None)
    except ComsatError as error:
        raise ComsatError(f"{path}, line {line}: {error}") from None


def _without_marks(number: str) -> str:
    """A spreadsheet may write 1802 as 1,802 or 1802.0."""
    return re.sub(r"(?<=\d)[,. '](?=\d{3}\b)|[.,]00?$", "", plain_number(number))
