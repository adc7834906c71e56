"""What a command orders to be made."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.broodwar import ITEMS, Kind
from comsat.broodwar.items import index_of
from comsat.broodwar.production import Production, production_of
from comsat.parsers.replay import opcodes as op

_OPCODES = {
    Production.TRAINED: op.TRAIN,
    Production.HATCHED: op.MORPH,
    Production.MORPHED: op.MORPH,
    Production.PLACED: op.BUILD,
    Production.ADDED_ON: op.BUILD,
    Production.MORPHED_BUILDING: op.MORPH_BUILDING,
    Production.RESEARCHED: op.UPGRADE,
}


def item_ordered(command: Any) -> int:
    """Its index in ITEMS, or -1. An upgrade's command names no level, so this is the first."""
    researches = command["opcode"] == op.RESEARCH or command["opcode"] == op.UPGRADE
    game_id = command["value"] if researches else command["unit_type"]
    return int(_BY_OPCODE_AND_ID[command["opcode"], min(game_id, 255)])


def items_ordered(commands: Any) -> Integers:
    """The same for many commands at once."""
    researches = np.isin(commands["opcode"], (op.RESEARCH, op.UPGRADE))
    ids = np.where(researches, commands["value"], commands["unit_type"])
    found: Integers = _BY_OPCODE_AND_ID[commands["opcode"], ids.clip(max=255)]
    return found


def _item_table() -> Integers:
    table = np.full((256, 256), -1, np.int32)
    for index, item in enumerate(ITEMS):
        if item.level == 1 and (opcode := _OPCODES.get(production_of(item))):
            table[op.RESEARCH if item.kind is Kind.TECH else opcode, item.id] = index
    table[op.MERGE_ARCHON] = index_of("Archon")
    table[op.MERGE_DARK_ARCHON] = index_of("Dark Archon")
    return table


_BY_OPCODE_AND_ID = _item_table()
