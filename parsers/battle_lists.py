"""A table of battles to fight: an attacker and a defender in each row."""

import os
from typing import NamedTuple

from comsat.broodwar import ComsatError
from comsat.parsers.sheets import read_sheet

_HEADINGS = (("attacker", "defender"), ("first", "second"))
_MOST_ROWS = 100_000


class BattleRow(NamedTuple):
    line: int
    attacker: str
    defender: str


def read_battle_list(path: str | os.PathLike[str]) -> list[BattleRow]:
    rows = read_sheet(path)
    if len(rows) > _MOST_ROWS + 1:
        raise ComsatError(f"{path} has more than {_MOST_ROWS:,} battles.")
    for at, (_, header) in enumerate(rows):
        headings = [cell.lower() for cell in header]
        for names in (names for names in _HEADINGS if set(names) <= set(headings)):
            places = [headings.index(name) for name in names]
            body = [(line, cells) for line, cells in rows[at + 1 :] if cells != header]
            for line, cells in body:
                if any(cells[len(header) :]):
                    raise ComsatError(
                        f"{path}, line {line}: put each army in quotes, since it has commas."
                    )
            return [
                BattleRow(line, *(cells[place] if place < len(cells) else "" for place in places))
                for line, cells in body
            ]
    raise ComsatError(f"{path} needs the columns attacker and defender.")
