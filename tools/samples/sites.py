"""Where a sample player puts buildings."""

from functools import cache
from itertools import product

from comsat.analytics.maps.terrain import Ground
from comsat.broodwar import Item, Race
from tools.samples.maps import MAP_TILES, Base, SampleMap, Tile, ground_of

_PSI_TILES = 6, 4  # a Pylon powers at least this far across and down


def centre_of(item: Item, tile: Tile) -> complex:
    return complex(32 * tile[0] + 16 * item.tile_width, 32 * tile[1] + 16 * item.tile_height)


class Sites:
    def __init__(self, game_map: SampleMap, slot: int, wall: int) -> None:
        self._bases, self._wall = game_map.bases(slot), wall
        self._lots = [_lots(game_map, base) for base in self._bases[:2]]
        self._free = {tile for lots in self._lots for tile in lots}
        self._pylons: list[tuple[complex, int]] = []
        self._depots, self._refineries = 1, 0

    def take(self, item: Item, frame: int, ready_frame: int) -> Tile:
        if "depot" in item.traits:
            self._depots += 1
            return self._bases[self._depots - 1].depot
        if "refinery" in item.traits:
            self._refineries += 1
            return self._bases[self._refineries - 1].geyser
        main, natural = self._lots
        is_in_front = self._wall > 0 or (item.label == "Creep Colony" and self._depots > 1)
        self._wall -= 1
        width = item.tile_width + 2 * (item.label == "Factory")  # for its add-on
        lots = natural + main if is_in_front else main + natural
        fitting = (tile for tile in lots if self._fits(tile, width, item.tile_height))
        x, y = next(tile for tile in fitting if self._suits(item, centre_of(item, tile), frame))
        gap = item.race is Race.PROTOSS or item.tile_width == 4  # for units to come out
        self._free -= set(product(range(x, x + width + gap), range(y, y + item.tile_height + gap)))
        if item.label == "Pylon":
            self._pylons.append((centre_of(item, (x, y)), ready_frame))
        return x, y

    def _fits(self, tile: Tile, width: int, height: int) -> bool:
        x, y = tile
        return tile in self._free and self._free.issuperset(
            product(range(x, x + width), range(y, y + height))
        )

    def _suits(self, item: Item, centre: complex, frame: int) -> bool:
        if item.label == "Pylon":  # spread out, to power more ground
            apart_pixels = 200 if len(self._pylons) < 10 else 0
            return all(abs(centre - pylon) > apart_pixels for pylon, _ in self._pylons)
        return "needs_psi" not in item.traits or any(
            ready_frame <= frame
            and abs((centre - pylon).real) <= 32 * _PSI_TILES[0]
            and abs((centre - pylon).imag) <= 32 * _PSI_TILES[1]
            for pylon, ready_frame in self._pylons
        )


@cache
def _lots(game_map: SampleMap, base: Base) -> list[Tile]:
    """The tiles of a base's plateau that are out of the miners' way, nearest first."""
    ground, (left, top) = ground_of(game_map), base.depot
    plateau, seen = [base.depot], {base.depot}
    for x, y in plateau:
        for tile in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            is_on_map = min(tile) >= 0 and max(tile) < MAP_TILES - 1
            if is_on_map and tile not in seen and ground[tile[1]][tile[0]] is Ground.BUILDABLE:
                seen.add(tile)
                plateau.append(tile)

    def is_mined(x: int, y: int) -> bool:
        return base.turn * (x - left - 1.5) < 3 and -7 < base.turn * (y - top - 1) < 6

    yard_x, yard_y = left + 1 + 5 * base.turn, top + 1
    lots = [tile for tile in plateau if not is_mined(*tile)]
    return sorted(lots, key=lambda tile: (tile[0] - yard_x) ** 2 + (tile[1] - yard_y) ** 2)
