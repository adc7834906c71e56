"""The games that a warehouse holds, and the formats that are not Brood War's game records."""

from typing import Literal

Game = Literal["broodwar", "planetwars"]

PLANET_WARS = "Planet Wars"
TRACE, TRACE_PART = "CherryVis trace", "CherryVis part"


def game_of(source_format: str | None) -> Game | None:
    if source_format is None:
        return None
    return "planetwars" if source_format == PLANET_WARS else "broodwar"
