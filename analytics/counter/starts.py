"""The lists that a search starts from, beside the books. They try every kind of fighter alike."""

from collections.abc import Iterator
from itertools import product

from comsat.analytics.counter.lists import mend_list
from comsat.analytics.counter.menu import Menu
from comsat.analytics.counter.mutating import is_unit
from comsat.broodwar import ITEMS
from comsat.broodwar.items import index_of
from comsat.broodwar.tech_tree import all_prerequisites

_FIRST_WORKERS = 4, 8  # before the first unit
_MOST_FIRST_WORKERS = 12
_FIRST_FIGHTERS = 1, 3


def bare_starts(menu: Menu) -> Iterator[list[int]]:
    """Workers alone, and workers in turn with each unit. Mending adds what those need."""
    yield [menu.worker]
    for unit, workers in product(filter(is_unit, menu.fighters), _FIRST_WORKERS):
        yield [menu.worker] * workers + [menu.worker, unit] * 4


def timely_starts(menu: Menu, frame: int) -> Iterator[list[int]]:
    """For each fighter, as many workers first as still let it be ready by the frame.

    Small changes seldom lead there, since a fighter that is nearly in time is worth nothing.
    """
    worker, terms = menu.worker, menu.terms(frame)
    unit = min(filter(is_unit, menu.fighters), key=lambda entry: len(_needed_for(entry, menu)))
    for fighter, count in product(menu.fighters, _FIRST_FIGHTERS):
        for workers in reversed(range(_MOST_FIRST_WORKERS)):
            entries = [worker] * workers + _needed_for(fighter, menu) + [worker] * 2
            entries += [fighter] * count
            rows = mend_list(terms, entries).rows
            if (rows["ready_frame"][rows["entry"] == fighter] <= frame).sum() >= count:
                yield entries + [worker, fighter if is_unit(fighter) else unit] * 4
                break


def _needed_for(fighter: int, menu: Menu) -> list[int]:
    """Each after what it needs itself, and the slower first. Mending adds a refinery in time."""
    needed = sorted(
        all_prerequisites(ITEMS[fighter]),
        key=lambda item: (len(all_prerequisites(item)), -item.build_frames, item.name),
    )
    entries = (index_of(item.name) for item in needed)
    return [it for it in entries if not is_unit(it) and it not in menu.growth]
