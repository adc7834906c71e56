"""Any point of a map, in players' words."""

from collections.abc import Mapping
from typing import NamedTuple

from comsat.analytics.maps.bases import CENTRE, clock_of
from comsat.analytics.maps.clock_names import clock_names
from comsat.analytics.maps.layout import Layout, base_at, main_of
from comsat.analytics.maps.routes import ground_pixels, is_connected

_OUTSIDE_PIXELS = 800  # from a natural's depot, by ground


class Spot(NamedTuple):
    """Bases are given by their place in `layout.bases`."""

    base: int | None  # whose area it is in
    outside: int | None  # if it is in none, the natural that it is in front of
    slot: int | None  # of the start whose main or natural that is, whether or not anyone is there
    clock: int  # of the base that it is in, or else its own: 1 to 12, or CENTRE


def locate(layout: Layout, point: complex) -> Spot:
    at = base_at(layout, point)
    if at is not None:
        return Spot(at, None, _slot_of(layout, at), layout.bases[at].clock)
    clock = clock_of(point, *layout.regions.shape)
    pixels, natural = min(
        (
            (ground_pixels(layout.routes, point, base.centre), at)
            for at, base in enumerate(layout.bases)
            if base.natural_of is not None
            and abs(point - base.centre) < _OUTSIDE_PIXELS
            and is_connected(layout.routes, point, base.centre)
        ),
        default=(_OUTSIDE_PIXELS, 0),
    )
    if pixels < _OUTSIDE_PIXELS:
        return Spot(None, natural, _slot_of(layout, natural), clock)
    return Spot(None, None, None, clock)


def place_words(layout: Layout, point: complex, names_by_slot: Mapping[int, str]) -> str:
    """Such as "Bisu's natural", "the 3 o'clock base" or "near 9 o'clock"."""
    return spot_words(layout, locate(layout, point), names_by_slot)


def spot_words(layout: Layout, spot: Spot, names_by_slot: Mapping[int, str]) -> str:
    if spot.base is not None:
        return base_words(layout, spot.base, names_by_slot)
    if spot.outside is not None:
        return f"outside {base_words(layout, spot.outside, names_by_slot)}"
    return "the centre" if spot.clock == CENTRE else f"near {spot.clock} o'clock"


def base_words(layout: Layout, at: int, names_by_slot: Mapping[int, str]) -> str:
    """A natural goes by its main's player or hour."""
    main = main_of(layout, at)
    for slot, name in names_by_slot.items():
        if main is not None and layout.main_bases.get(slot) == main:
            return f"{name}'s {'main' if at == main else 'natural'}"
    return clock_names(tuple(layout.bases), *layout.regions.shape)[at]


def _slot_of(layout: Layout, at: int) -> int | None:
    main = main_of(layout, at)
    return next((slot for slot, base in layout.main_bases.items() if base == main), None)
