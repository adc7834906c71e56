"""A map's bases, made out from its resources."""

from typing import NamedTuple

import numpy as np

from comsat.analytics.maps.geometry import Points, distances_to_nearest

BASE_PIXELS = 380  # a base's resources lie this near its depot
FEWEST_FIELDS = 4  # fewer are a wall, or a block on an island

_NEIGHBOUR_PIXELS = 200  # between the fields of one mineral line
_DEPOT_PIXELS = 210  # from the middle of a line to its depot
_DIRECTIONS = np.exp(2j * np.pi * np.arange(16) / 16)


class Base(NamedTuple):
    centre: complex  # about where its depot goes
    has_gas: bool


def find_bases(mains: Points, fields: Points, geysers: Points) -> list[Base]:
    """All but the mains."""
    fields = fields[distances_to_nearest(fields, mains) > BASE_PIXELS]
    geysers = geysers[distances_to_nearest(geysers, mains) > BASE_PIXELS]
    bases = []
    for line in _mineral_lines(fields):
        if len(line) >= FEWEST_FIELDS:
            own_geysers = geysers[distances_to_nearest(geysers, line) < BASE_PIXELS]
            bases.append(Base(_depot_site(line, own_geysers), len(own_geysers) > 0))
    return bases


def _mineral_lines(fields: Points) -> list[Points]:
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
