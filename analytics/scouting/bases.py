"""A map's bases, made out from its resources. A place is a complex number, in pixels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.places import BASE_PIXELS, FEWEST_FIELDS
from comsat.parsers import GameMap

Points = NDArray[np.complex128]

_NEIGHBOUR_PIXELS = 200  # between the fields of one mineral line
_DEPOT_PIXELS = 210  # from the middle of a line to its depot
_SMALLEST_AMOUNT = 200  # fields with less only block a path
_NO_GAS_DETOUR = 1.35  # a base with no geyser has to be this much nearer to pass for the natural


class Home(NamedTuple):
    main: complex
    natural: complex | None


def find_bases(game_map: GameMap) -> list[tuple[complex, bool]]:
    """About where each depot goes, and whether it has gas. The mains are left out."""
    fields = _points([f[:2] for f in game_map.minerals if f.amount >= _SMALLEST_AMOUNT])
    geysers = _points([geyser[:2] for geyser in game_map.geysers])
    mains = _points([(start.x, start.y) for start in game_map.starts])
    fields = fields[_distance_to_nearest(fields, mains) > BASE_PIXELS]
    geysers = geysers[_distance_to_nearest(geysers, mains) > BASE_PIXELS]
    return [
        (_depot_site(line, near), bool(len(near)))
        for line in _lines(fields)
        if len(line) >= FEWEST_FIELDS
        for near in [geysers[_distance_to_nearest(geysers, line) < BASE_PIXELS]]
    ]


def find_homes(game_map: GameMap) -> dict[int, Home]:
    """Each start's main and natural, by slot. Terrain is not read, so distances are by air."""
    bases = find_bases(game_map)
    mains = {start.slot: complex(start.x, start.y) for start in game_map.starts}
    homes = {}
    for slot, main in mains.items():
        own = [
            (abs(site - main) * (1 if has_gas else _NO_GAS_DETOUR), site)
            for site, has_gas in bases
            if all(abs(site - main) <= abs(site - other) for other in mains.values())
        ]
        homes[slot] = Home(main, min(own, key=lambda base: base[0])[1] if own else None)
    return homes


def _points(places: list[tuple[int, ...]]) -> Points:
    return np.array([complex(*place) for place in places], np.complex128)


def _distance_to_nearest(points: Points, others: Points) -> NDArray[np.float64]:
    distances: NDArray[np.float64] = abs(points[:, None] - others).min(axis=1, initial=np.inf)
    return distances


def _lines(fields: Points) -> list[Points]:
    fields = np.unique(fields)  # money maps stack hundreds on one spot
    lines = []
    while len(fields):
        line, added, fields = fields[:1], fields[:1], fields[1:]
        while len(added):
            near = _distance_to_nearest(fields, added) <= _NEIGHBOUR_PIXELS
            added, fields = fields[near], fields[~near]
            line = np.append(line, added)
        lines.append(line)
    return lines


def _depot_site(line: Points, geysers: Points) -> complex:
    """Resources curve around their depot, so it stands where all are about equally far."""
    resources = np.append(line, geysers)
    sites = line.mean() + _DEPOT_PIXELS * np.exp(2j * np.pi * np.arange(16) / 16)
    misfit = ((abs(sites[:, None] - resources) - _DEPOT_PIXELS) ** 2).sum(axis=1)
    return complex(sites[misfit.argmin()])
