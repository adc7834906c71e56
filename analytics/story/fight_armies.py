"""What each player had at each fight, as text that `parse_army` reads.

Ingest writes many of these, so a set of research is an integer, with a bit for each of _RESEARCH.
"""

from collections.abc import Collection
from functools import cache, lru_cache

import numpy as np

from comsat.analytics.arrays import Singles
from comsat.analytics.builds.steps import ABSENT
from comsat.analytics.combat.armies import army_of, upgrades_of
from comsat.analytics.combat.unit_research import research_for
from comsat.analytics.story.fights import COMSAT_COLUMN, FIGHTING_ITEMS
from comsat.broodwar import ITEMS, Item, Kind
from comsat.broodwar.clock import NEVER
from comsat.parsers.replay.commands import Rows

_RESEARCH = [item for item in ITEMS if item.kind in (Kind.TECH, Kind.UPGRADE)]
_BIT_NUMBERS = {item: number for number, item in enumerate(_RESEARCH)}
_BITS = [1 << _BIT_NUMBERS[item] if item in _BIT_NUMBERS else 0 for item in ITEMS]
_IS_RESEARCH = np.array([item in _BIT_NUMBERS for item in ITEMS])


def _bits_of(names: Collection[str]) -> int:
    return sum(1 << number for number, item in enumerate(_RESEARCH) if item.name in names)


def _items_of(bits: int) -> list[Item]:
    items = []
    while bits:
        items.append(_RESEARCH[number := bits.bit_length() - 1])
        bits -= 1 << number
    return items


# By unit: the research that shows in its own words, and that which is listed after the army.
_IN_WORDS = [
    _bits_of({*upgrades_of(item), *research_for(item) & {"Tank_Siege_Mode"}})
    for item in FIGHTING_ITEMS
]
_LISTED = [_bits_of(research_for(item)) for item in FIGHTING_ITEMS]


def army_texts(counts: Singles, frames: list[int], steps: Rows) -> list[str]:
    """Of one player, whose `counts` are by fight and then by FIGHTING_ITEMS.

    The fights begin at `frames`, in order. Where the player had nothing, the text is empty.
    """
    finished, useful = _finished_by(frames, steps), [0] * len(frames)
    parts: list[list[str]] = [[] for _ in frames]
    fights, columns = (counts >= 0.5).nonzero()
    rounded = (counts[fights, columns] + 0.5).astype(int).tolist()
    for fight, column, count in zip(fights.tolist(), columns.tolist(), rounded, strict=True):
        words = _unit_words(column, finished[fight] & _IN_WORDS[column], count == 1)
        parts[fight].append(f"{count} {words}")
        useful[fight] |= _LISTED[column]
    only_comsat = [f"1 {_unit_words(COMSAT_COLUMN, 0, True)}"]
    return [
        "" if units == only_comsat else ", ".join(units) + _research_words(has & wanted)
        for units, has, wanted in zip(parts, finished, useful, strict=True)
    ]


def _finished_by(frames: list[int], steps: Rows) -> list[int]:
    rows = (_IS_RESEARCH.take(steps["item"]) & (steps["cancel_frame"] == ABSENT)).nonzero()
    ends = zip(steps["complete_frame"][rows].tolist(), steps["item"][rows].tolist(), strict=True)
    waiting, bits, finished = [(NEVER, 0), *sorted(ends, reverse=True)], 0, []
    for frame in frames:
        while waiting[-1][0] <= frame:
            bits |= _BITS[waiting.pop()[1]]
        finished.append(bits)
    return finished


@cache
def _unit_words(column: int, finished: int, is_one: bool) -> str:
    """What follows the count, such as "Marines +1"."""
    army = army_of({FIGHTING_ITEMS[column]: 1 if is_one else 2}, _items_of(finished))
    return str(army).partition(", ")[0].partition(" ")[2]


@lru_cache(4096)
def _research_words(finished: int) -> str:
    return "".join(sorted(f", {item.label}" for item in _items_of(finished)))
