"""A map's bases, made out from its resources. A place is a complex number, in pixels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Points
from comsat.analytics.places import BASE_PIXELS, FEWEST_FIELDS, distances_to_nearest
from comsat.parsers import GameMap, Resource

_NEIGHBOUR_PIXELS = 200  # between the fields of one mineral line
_DEPOT_PIXELS = 210  # from the middle of a line to its depot
_DIRECTIONS = np.exp(2j * np.pi * np.arange(16) / 16)
_SMALLEST_AMOUNT = 200  # fields with less only block a path
_NO_GAS_DETOUR = 1.35  # a base with no geyser has to be this much nearer to pass for the natural


class Home(NamedTuple):
    main: complex
    natural: complex | None


@lru_cache(64)  # a ladder has few maps
def find_bases(
    mains: frozenset[complex], minerals: tuple[Resource, ...], geysers: tuple[Resource, ...]
) -> list[tuple[complex, bool]]:
    """About where each depot goes, and whether it has gas. The mains are left out."""
    fields = _points([field[:2] for field in minerals if field.amount >= _SMALLEST_AMOUNT])
    gas, starts = _points([geyser[:2] for geyser in geysers]), np.array(list(mains), np.complex128)
    fields = fields[distances_to_nearest(fields, starts) > BASE_PIXELS]
    gas = gas[distances_to_nearest(gas, starts) > BASE_PIXELS]
    return [
        (_depot_site(line, near), bool(len(near)))
        for line in _lines(fields)
        if len(line) >= FEWEST_FIELDS
        for near in [gas[distances_to_nearest(gas, line) < BASE_PIXELS]]
    ]


def find_homes(game_map: GameMap) -> dict[int, Home]:
    """Each start's main and natural, by slot. Terrain is not read, so distances are by air."""
    mains = {start.slot: complex(start.x, start.y) for start in game_map.starts}
    bases = find_bases(frozenset(mains.values()), game_map.minerals, game_map.geysers)
    own: dict[complex, list[tuple[float, complex]]] = {main: [] for main in mains.values()}
    for site, has_gas in bases if own else ():
        nearest = min(abs(site - main) for main in own)
        for main, sites in own.items():
            if abs(site - main) == nearest:
                sites.append((nearest * (1 if has_gas else _NO_GAS_DETOUR), site))
    return {
        slot: Home(main, min(own[main], key=lambda base: base[0])[1] if own[main] else None)
        for slot, main in mains.items()
    }


def _points(places: list[tuple[int, ...]]) -> Points:
    return np.array([complex(*place) for place in places], np.complex128)


def _lines(fields: Points) -> list[Points]:
    fields = np.unique(fields)  # money maps stack hundreds on one spot
    lines = []
    while len(fields):
        line, added, fields = fields[:1], fields[:1], fields[1:]
        while len(added):
            near = distances_to_nearest(fields, added) <= _NEIGHBOUR_PIXELS
            added, fields = fields[near], fields[~near]
            line = np.append(line, added)
        lines.append(line)
    return lines


def _depot_site(line: Points, geysers: Points) -> complex:
    """Resources curve around their depot, so it stands where all are about equally far."""
    resources = np.append(line, geysers)
    sites = line.mean() + _DEPOT_PIXELS * _DIRECTIONS
    misfit = ((abs(sites[:, None] - resources) - _DEPOT_PIXELS) ** 2).sum(axis=1)
    return complex(sites[misfit.argmin()])
