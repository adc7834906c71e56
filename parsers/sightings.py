"""A table of unfinished buildings' hit points, as a bot logs them."""

import os
import re
from typing import NamedTuple

from comsat.broodwar import ComsatError, Item, item_named, parse_time
from comsat.parsers.sheets import read_sheet

_HEADINGS = {
    "building": ("building", "name", "type", "unittype", "unit"),
    "frame": ("frame", "time", "seen", "framecount", "framenumber"),
    "hp": ("hp", "hitpoints", "health"),
    "id": ("id", "unitid", "tag"),
}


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
            return [_row(path, *row, places) for row in rows[at + 1 :] if row[1] != cells]
    raise ComsatError(
        f"{path} needs the columns building, frame (or time) and hp, and may have id."
    )


def _row(
    path: str | os.PathLike[str], line: int, cells: list[str], places: dict[str, int]
) -> HitPointRow:
    row = {meaning: cells[at] if at < len(cells) else "" for meaning, at in places.items()}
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
    return re.sub(r"(?<=\d)[,. '](?=\d{3}\b)|[.,]00?$", "", number)
