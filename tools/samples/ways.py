"""Ways by ground on a sample map, found apart from Comsat's own."""

from functools import cache
from itertools import pairwise, product

from comsat.analytics.maps.terrain import Ground
from tools.samples.maps import MAP_TILES, SampleMap, ground_of, pixels_of


def rounded(point: complex) -> complex:
    """Whole pixels keep a game the same on every machine."""
    return complex(round(point.real), round(point.imag))


def _tile_centre(point: complex) -> complex:
    return complex(point.real // 32 * 32 + 16, point.imag // 32 * 32 + 16)


class Ways:
    """A walker goes straight, or from corner to corner: of passages and of rocks."""

    def __init__(self, game_map: SampleMap) -> None:
        self._ground = ground_of(game_map)
        tiles = [end for way in game_map.passages for end in (way.start, way.end)]
        tiles += [patch.centre for patch in game_map.plateaus + game_map.plains]
        tiles += [
            rock.centre + complex(x * (rock.half_width + 2), y * (rock.half_height + 2))
            for rock, x, y in product(game_map.rocks, (-1, 1), (-1, 1))
        ]
        corners = dict.fromkeys(pixels_of(tile, slot) for tile in tiles for slot in (0, 1))
        self._corners = list(filter(self.is_open, corners))
        self._in_sight = {
            at: [other for other in self._corners if self.is_clear(other, at)]
            for at in self._corners
        }
        self._nearest = cache(self._nearest_corner)
        self._ways_to = cache(self._ways_from_corners)

    def is_open(self, point: complex) -> bool:
        x, y = int(point.real // 32), int(point.imag // 32)
        return (
            0 <= x < MAP_TILES and 0 <= y < MAP_TILES and self._ground[y][x] is not Ground.BLOCKED
        )

    def is_clear(self, start: complex, end: complex) -> bool:
        steps = int(abs(end - start)) // 40 + 1
        return all(self.is_open(start + (end - start) * n / steps) for n in range(1, steps + 1))

    def between(self, start: complex, end: complex) -> list[complex]:
        """The points to walk to in turn, or none if there is no way."""
        if self.is_clear(start, end):
            return [end]
        ways = self._ways_to(self._nearest(_tile_centre(end)))
        first = self._nearest(_tile_centre(start))
        if first not in ways:
            return []
        stops = ways[first][1]
        if len(stops) > 1 and self.is_clear(start, stops[1]):
            stops = stops[1:]
        if len(stops) > 1 and self.is_clear(stops[-2], end):
            stops = stops[:-1]
        return [*stops, end]

    def pixels(self, start: complex, end: complex) -> int:
        return sum(int(abs(b - a)) for a, b in pairwise([start, *self.between(start, end)]))

    def _nearest_corner(self, point: complex) -> complex:
        corners = sorted(self._corners, key=lambda corner: int(abs(corner - point)))
        return next((corner for corner in corners if self.is_clear(point, corner)), corners[0])

    def _ways_from_corners(self, end: complex) -> dict[complex, tuple[int, list[complex]]]:
        """For each corner, how far it is to this one and by which."""
        ways, reached = {end: (0, [end])}, [end]
        for at in reached:
            for corner in self._in_sight[at]:
                pixels = ways[at][0] + int(abs(corner - at))
                if corner not in ways or pixels < ways[corner][0]:
                    ways[corner] = pixels, [corner, *ways[at][1]]
                    reached.append(corner)
        return ways


ways_of = cache(Ways)
