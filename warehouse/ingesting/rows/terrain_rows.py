"""A map's ground and bases, as a row of `terrains`."""

import json
import zlib
from functools import lru_cache

from comsat.analytics.maps.layout import Layout
from comsat.analytics.maps.naming import base_words
from comsat.warehouse.ingesting.rows.source_rows import Row
from comsat.warehouse.matching.copies import short_id

_ROWS_KEPT = 16  # a ladder has few maps


def terrain_row(layout: Layout) -> Row:
    """The same for all games on a map, whoever starts where."""
    ground = layout.terrain.ground
    bases = json.dumps([_base_row(layout, at) for at in range(len(layout.bases))])
    islands = any(base.is_island for base in layout.bases if base.is_main)
    row = _packed(ground.tobytes(), ground.shape, layout.terrain.is_known, bases)
    return row | {"has_island_starts": islands}


@lru_cache(_ROWS_KEPT)
def _packed(ground: bytes, shape: tuple[int, int], is_known: bool, bases: str) -> Row:
    row = {"is_known": is_known, "height_tiles": shape[0], "width_tiles": shape[1], "bases": bases}
    terrain_id = short_id(repr(row).encode() + ground)
    return row | {"terrain_id": terrain_id, "ground": zlib.compress(ground)}


def _base_row(layout: Layout, at: int) -> Row:
    base = layout.bases[at]
    if base.is_main:
        kind, main = "main", base
    elif base.natural_of is not None:
        kind, main = "natural", layout.bases[base.natural_of]
    else:
        kind, main = "island" if base.is_island else "base", None
    return {
        "name": base_words(layout, at, {}),
        "kind": kind,
        "clock": base.clock,
        "x": int(base.centre.real),
        "y": int(base.centre.imag),
        "has_gas": base.has_gas,
        "main_x": main and int(main.centre.real),
        "main_y": main and int(main.centre.imag),
    }
