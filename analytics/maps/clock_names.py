"""A name for each base of a map, by the clock, that no other base there has."""

from collections import defaultdict
from functools import lru_cache

from comsat.analytics.maps.bases import CENTRE, Base
from comsat.analytics.maps.geometry import TILE_PIXELS

_DEEPER_PIXELS = 4 * TILE_PIXELS  # with less between them, neither of two bases is the inner


@lru_cache(16)  # a ladder has few maps
def clock_names(bases: tuple[Base, ...], height_tiles: int, width_tiles: int) -> tuple[str, ...]:
    """Such as "the 3 o'clock mineral-only". A natural goes by its main's hour."""
    alike: dict[tuple[int, str], list[int]] = defaultdict(list)
    for at, base in enumerate(bases):
        if base.natural_of is None:
            alike[base.clock, _kind(base, bases)].append(at)
    middle, names = complex(width_tiles, height_tiles) * TILE_PIXELS / 2, {}
    for (clock, kind), group in alike.items():
        hour = "centre" if clock == CENTRE else f"{clock} o'clock"
        sides = _sides([bases[at].centre - middle for at in group])
        for at, side in zip(group, sides, strict=True):
            names[at] = " ".join(filter(None, ("the", side, hour))), kind
    for at, base in enumerate(bases):
        if base.natural_of is not None:
            names[at] = names[base.natural_of][0], "natural"
    return tuple(" ".join(names[at]) for at in range(len(bases)))


def _kind(base: Base, bases: tuple[Base, ...]) -> str:
    if base.is_main or base.is_island:
        return "main" if base.is_main else "island"
    is_beside_gas = any(
        other.clock == base.clock and other.has_gas
        for other in bases
        if not (other.is_main or other.is_island) and other.natural_of is None
    )
    return "mineral-only" if is_beside_gas and not base.has_gas else "base"


def _sides(offsets: list[complex]) -> list[str]:
    """A word for each of these points, which are given from the map's middle."""
    if len(offsets) == 1:
        return [""]
    keys, words = [abs(offset) for offset in offsets], ["inner", "outer"]
    if max(keys) - min(keys) < _DEEPER_PIXELS:
        xs, ys = [offset.real for offset in offsets], [offset.imag for offset in offsets]
        is_wide = max(xs) - min(xs) > max(ys) - min(ys)
        keys, words = (xs, ["left", "right"]) if is_wide else (ys, ["upper", "lower"])
    if len(offsets) == 3:
        words.insert(1, "middle")
    elif len(offsets) > 3:
        words = [_ordinal(number + 1) for number in range(len(offsets))]
    order = sorted(range(len(offsets)), key=keys.__getitem__)
    return [words[order.index(at)] for at in range(len(offsets))]


def _ordinal(number: int) -> str:
    suffix = None if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"
