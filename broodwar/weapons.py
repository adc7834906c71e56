"""Weapons, by BWAPI's names and figures."""

import csv
from importlib.resources import files
from typing import NamedTuple

MELEE_PIXELS = 32  # the longest range that counts as melee


class Weapon(NamedTuple):
    """Ranges are pixels, between the edges of bodies. One hit is `damage_factor` blows."""

    name: str
    damage: int
    damage_per_upgrade: int
    damage_factor: int
    cooldown_frames: int
    damage_type: str
    min_range: int
    max_range: int
    explosion: str
    splash_inner: int
    splash_middle: int
    splash_outer: int
    upgrade: str


def _weapon(row: dict[str, str]) -> Weapon:
    return Weapon._make(int(cell) if cell.isdecimal() else cell for cell in row.values())


_TABLE = files("comsat.broodwar").joinpath("weapons.csv").read_text(encoding="utf-8")
WEAPONS = {row["name"]: _weapon(row) for row in csv.DictReader(_TABLE.splitlines())}
