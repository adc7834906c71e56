"""An attempt is one order's try at making one thing. A morph order makes a try for each larva."""

from dataclasses import dataclass
from functools import cache, reduce
from math import inf
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy import rules
from comsat.analytics.economy.rules import INDEX, MERGED, RULES
from comsat.analytics.economy.state import NEVER
from comsat.broodwar import ITEMS, Kind
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

# A player's screen lags the game, so clicks go on for a moment after one has taken effect.
LATENCY_FRAMES = 10

PROVEN, DISPROVEN = inf, -inf

ATTEMPT = np.dtype(
    [
        ("action", "i4"),
        ("item", "i4"),
        ("unit", "i4"),
        ("frame", "i4"),  # when the cost would be taken
        ("odds", "f8"),  # the log odds that it took effect, money and supply aside
        ("doubt", "i4"),  # the verdict if it did not, and money and supply are not to blame
        ("cancel_frame", "i4"),
    ]
)


@dataclass(slots=True)
class Attempt:
    """A row of ATTEMPT, for the rules that weigh few enough orders to be plain Python."""

    action: int
    item: int
    unit: int
    frame: int
    odds: float
    doubt: int = Verdict.NO_MINERALS
    cancel_frame: int = NEVER

    def disprove(self, verdict: Verdict) -> None:
        self.odds, self.doubt = DISPROVEN, verdict


class Orders(NamedTuple):
    """One army's actions. `items` is what each orders, or -1."""

    actions: Rows
    errands: Rows
    items: NDArray[np.int32]
    members: NDArray[np.int32]
    units: Rows
    opcodes: NDArray[np.uint8]
    production: NDArray[np.intp]  # the actions that order something

    def where(self, *opcodes: int) -> NDArray[np.intp]:
        return np.flatnonzero(reduce(or_, (self.opcodes == opcode for opcode in opcodes)))

    def making(self, *methods: int) -> NDArray[np.intp]:
        return self.production[
            _is_one_of(methods).take(RULES["method"][self.items[self.production]])
        ]

    def each_member(self, chosen: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """The chosen actions, once for each unit that they went to, and those units."""
        counts = self.actions["count"][chosen].astype(np.intp)
        shift = self.actions["first"][chosen] - (np.cumsum(counts) - counts)
        places = np.arange(counts.sum()) + np.repeat(shift, counts)
        return np.repeat(chosen, counts), self.members[places]


def as_rows(attempts: list[Attempt]) -> Rows:
    rows = [(a.action, a.item, a.unit, a.frame, a.odds, a.doubt, a.cancel_frame) for a in attempts]
    return np.array(rows, ATTEMPT)


def join_rows(parts: list[Rows]) -> Rows:
    """Like `np.concatenate`, which is slow to compare the fields of structured arrays."""
    return np.frombuffer(bytearray().join(part.tobytes() for part in parts), parts[0].dtype)


def new_rows(orders: Orders, chosen: NDArray[np.intp], units: NDArray[np.int32]) -> Rows:
    rows = np.zeros(len(chosen), ATTEMPT)
    rows["action"], rows["item"], rows["unit"] = chosen, orders.items[chosen], units
    rows["frame"], rows["cancel_frame"] = orders.actions["frame"][chosen], NEVER
    rows["doubt"] = Verdict.NO_MINERALS
    return rows


def _item_table() -> NDArray[np.int32]:
    """The item for each opcode and id."""
    opcodes = {
        rules.TRAINED: op.TRAIN,
        rules.HATCHED: op.MORPH,
        rules.MORPHED: op.MORPH,
        rules.PLACED: op.BUILD,
        rules.ADDED_ON: op.BUILD,
        rules.UPGRADED_BUILDING: op.MORPH_BUILDING,
        rules.RESEARCHED: op.UPGRADE,
    }
    table = np.full((256, 256), -1, np.int32)
    for index, item in enumerate(ITEMS):
        method = int(RULES["method"][index])
        if item.level == 1 and method != MERGED:
            table[op.RESEARCH if item.kind is Kind.TECH else opcodes[method], item.id] = index
    table[op.MERGE_ARCHON] = INDEX["Protoss_Archon", 1]
    table[op.MERGE_DARK_ARCHON] = INDEX["Protoss_Dark_Archon", 1]
    return table


_ITEM_TABLE = _item_table()
_IS_RESEARCH = np.isin(np.arange(256), (op.RESEARCH, op.UPGRADE))


def items_ordered(actions: Rows) -> NDArray[np.int32]:
    opcodes = actions["opcode"].astype(np.intp)
    ids = np.where(_IS_RESEARCH.take(opcodes), actions["value"], actions["unit_type"])
    items: NDArray[np.int32] = _ITEM_TABLE.take(opcodes << 8 | np.minimum(ids, 255))
    return items


@cache
def _is_one_of(values: tuple[int, ...]) -> NDArray[np.bool]:
    return np.isin(np.arange(256), values)
