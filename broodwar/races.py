"""The three races."""

from enum import StrEnum


class Race(StrEnum):
    ZERG = "Zerg"
    TERRAN = "Terran"
    PROTOSS = "Protoss"
