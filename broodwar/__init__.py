"""Facts of the game: races, what can be built or researched, and the clock."""

from comsat.broodwar.clock import FRAME_MS, format_time, parse_time
from comsat.broodwar.errors import ComsatError
from comsat.broodwar.items import ITEMS, Item, Kind, item_named
from comsat.broodwar.races import Race

__all__ = [
    "FRAME_MS",
    "ITEMS",
    "ComsatError",
    "Item",
    "Kind",
    "Race",
    "format_time",
    "item_named",
    "parse_time",
]
