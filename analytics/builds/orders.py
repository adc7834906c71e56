"""One army's share of a game's commands, and what each of them orders."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.movements import ERRAND
from comsat.analytics.builds.selections import ACTION, Trace
from comsat.analytics.economy import rules
from comsat.analytics.economy.rules import INDEX, MERGED, RULES
from comsat.broodwar import ITEMS, Kind
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows


class Orders(NamedTuple):
    """One army's actions. `items` is what each orders, or -1."""

    actions: Rows
    errands: Rows
    items: NDArray[np.int32]
    opcodes: NDArray[np.uint8]
    production: NDArray[np.intp]  # the actions that order something
    members: NDArray[np.int32]
    units: Rows

    def where(self, *opcodes: int) -> NDArray[np.intp]:
        return _is_one_of(opcodes).take(self.opcodes).nonzero()[0]

    def making(self, *methods: int) -> NDArray[np.intp]:
        return self.production[_is_made_by(methods).take(self.items.take(self.production))]


def orders_of(trace: Trace, errands: Rows, army: int) -> Orders:
    return Orders(*_pick(trace.actions, errands, army), trace.members, trace.units)


@kernel
def _pick(all_actions: Rows, all_errands: Rows, army: int) -> tuple[Rows, Rows, Rows, Rows, Rows]:
    count, earlier = 0, np.empty(len(all_actions), np.int32)  # how many of ours come before each
    for index in range(len(all_actions)):
        earlier[index] = count
        count += int(all_actions[index]["army"] == army)
    actions, errands = np.empty(count, ACTION), np.empty(count, ERRAND)
    items, opcodes = np.empty(count, np.int32), np.empty(count, np.uint8)
    production, production_count = np.empty(count, np.intp), 0
    for index in range(len(all_actions)):
        action, own = all_actions[index], earlier[index]
        if action["army"] != army:
            continue
        actions[own], errands[own] = action, all_errands[index]
        then = all_errands[index]["next"]
        errands[own]["next"] = earlier[then] if then >= 0 and earlier[then] < count else -1
        items[own], opcodes[own] = item_ordered(action), action["opcode"]
        if items[own] >= 0:
            production[production_count] = own
            production_count += 1
    return actions, errands, items, opcodes, production[:production_count]


def item_ordered(command: Any) -> int:
    """Its place in ITEMS, or -1."""
    researches = command["opcode"] == op.RESEARCH or command["opcode"] == op.UPGRADE
    game_id = command["value"] if researches else command["unit_type"]
    return int(_ITEM_TABLE[command["opcode"], min(game_id, 255)])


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


@cache
def _is_one_of(opcodes: tuple[int, ...]) -> NDArray[np.bool]:
    return np.isin(np.arange(256), opcodes)


@cache
def _is_made_by(methods: tuple[int, ...]) -> NDArray[np.bool]:
    return np.isin(RULES["method"], methods)
