"""The command set: each opcode's name and payload length."""

import numpy as np

SELECT = 0x09
SELECT_ADD = 0x0A
SELECT_REMOVE = 0x0B
BUILD = 0x0C
VISION = 0x0D
ALLIANCE = 0x0E
GROUP = 0x13
RIGHT_CLICK = 0x14
TARGETED_ORDER = 0x15
CANCEL_CONSTRUCTION = 0x18
CANCEL_MORPH = 0x19
STOP = 0x1A
CARRIER_STOP = 0x1B
REAVER_STOP = 0x1C
RETURN_CARGO = 0x1E
TRAIN = 0x1F
CANCEL_TRAIN = 0x20
CLOAK = 0x21
MORPH = 0x23
UNSIEGE = 0x25
SIEGE = 0x26
TRAIN_FIGHTER = 0x27
UNLOAD_ALL = 0x28
UNLOAD = 0x29
MERGE_ARCHON = 0x2A
HOLD = 0x2B
BURROW = 0x2C
CANCEL_NUKE = 0x2E
LIFT_OFF = 0x2F
RESEARCH = 0x30
CANCEL_RESEARCH = 0x31
UPGRADE = 0x32
CANCEL_UPGRADE = 0x33
CANCEL_ADDON = 0x34
MORPH_BUILDING = 0x35
STIM = 0x36
LEAVE = 0x57
PING = 0x58
MERGE_DARK_ARCHON = 0x5A
CHAT = 0x5C
STATE_EDIT = 0xD2

# What a GROUP command does.
ASSIGN_GROUP, RECALL_GROUP, ADD_TO_GROUP = 0, 1, 2

# The engine's order ids, carried by BUILD and TARGETED_ORDER.
ORDER_MOVE = 6
ORDER_ATTACK = 8
ORDER_ATTACK_MOVE = 14
ORDER_PROBE_BUILD = 31
ORDER_REPAIR = 34
ORDER_ADDON = 36
ORDER_RALLY_TO_UNIT = 39
ORDER_RALLY_TO_GROUND = 40
ORDER_NYDUS_EXIT = 46
ORDER_CARRIER_ATTACK = 53
ORDER_REAVER_ATTACK = 59
ORDER_LAND = 71
ORDER_GATHER = 79
ORDER_UNLOAD_AT = 112
ORDER_NUKE = 128
ORDER_PLACE_MINE = 132
ORDER_RECALL = 137
ORDER_SCAN = 139
ORDER_PATROL = 152
ORDER_HEAL = 176
ORDER_HEAL_MOVE = 177
RALLY_ORDERS = (ORDER_RALLY_TO_UNIT, ORDER_RALLY_TO_GROUND)

# Payload lengths that are not fixed.
UNKNOWN, TAG_LIST, REST_OF_RECORD, BY_EDIT_KIND = -1, -2, -3, -4

# What players do with their units. Only these count towards APM.
_UNIT_COMMANDS = {
    SELECT: ("select", TAG_LIST),
    SELECT_ADD: ("add to selection", TAG_LIST),
    SELECT_REMOVE: ("remove from selection", TAG_LIST),
    BUILD: ("build", 7),
    GROUP: ("control group", 2),
    RIGHT_CLICK: ("right click", 9),
    TARGETED_ORDER: ("targeted order", 10),
    CANCEL_CONSTRUCTION: ("cancel construction", 0),
    CANCEL_MORPH: ("cancel morph", 0),
    STOP: ("stop", 1),
    CARRIER_STOP: ("carrier stop", 0),
    REAVER_STOP: ("reaver stop", 0),
    0x1D: ("order nothing", 0),
    RETURN_CARGO: ("return cargo", 1),
    TRAIN: ("train", 2),
    CANCEL_TRAIN: ("cancel training", 2),
    CLOAK: ("cloak", 1),
    0x22: ("decloak", 1),
    MORPH: ("morph", 2),
    UNSIEGE: ("unsiege", 1),
    SIEGE: ("siege", 1),
    TRAIN_FIGHTER: ("build interceptor or scarab", 0),
    UNLOAD_ALL: ("unload all", 1),
    UNLOAD: ("unload", 2),
    MERGE_ARCHON: ("merge archon", 0),
    HOLD: ("hold position", 1),
    BURROW: ("burrow", 1),
    0x2D: ("unburrow", 1),
    CANCEL_NUKE: ("cancel nuke", 0),
    LIFT_OFF: ("lift off", 4),
    RESEARCH: ("research", 1),
    CANCEL_RESEARCH: ("cancel research", 0),
    UPGRADE: ("upgrade", 1),
    CANCEL_UPGRADE: ("cancel upgrade", 0),
    CANCEL_ADDON: ("cancel add-on", 0),
    MORPH_BUILDING: ("morph building", 2),
    STIM: ("stim", 0),
    MERGE_DARK_ARCHON: ("merge dark archon", 0),
}
_OTHER_COMMANDS = {
    0x05: ("keep alive", 0),
    0x06: ("save game", REST_OF_RECORD),
    0x07: ("load game", REST_OF_RECORD),
    0x08: ("restart", 0),
    VISION: ("share vision", 2),
    ALLIANCE: ("set alliances", 4),
    0x0F: ("game speed", 1),
    0x10: ("pause", 0),
    0x11: ("resume", 0),
    0x12: ("cheat", 4),
    0x37: ("sync", 6),
    0x38: ("voice on", 0),
    0x39: ("voice off", 0),
    0x3A: ("voice squelch", 1),
    0x3B: ("voice unsquelch", 1),
    0x3C: ("lobby start", 0),
    0x3D: ("lobby download progress", 1),
    0x3E: ("lobby change slot", 5),
    0x3F: ("lobby new player", 7),
    0x40: ("lobby joined", 17),
    0x41: ("lobby change race", 2),
    0x42: ("lobby team-game team", 1),
    0x43: ("lobby force", 1),
    0x44: ("lobby melee team", 2),
    0x45: ("lobby swap players", 2),
    0x48: ("lobby seed", 12),
    0x54: ("briefing start", 0),
    0x55: ("latency", 1),
    0x56: ("replay speed", 9),
    LEAVE: ("leave", 1),
    PING: ("minimap ping", 4),
    0x5B: ("make game public", 0),
    CHAT: ("chat", 81),
    0x5F: ("turn rate", 1),
    0x66: ("network speed", 3),
    STATE_EDIT: ("state edit", BY_EDIT_KIND),
}
# Patch 1.21 gave new opcodes to the commands that carry tags, now of 32 bits.
_WIDE_FORMS = {
    0x60: (RIGHT_CLICK, 11),
    0x61: (TARGETED_ORDER, 12),
    0x62: (UNLOAD, 4),
    0x63: (SELECT, TAG_LIST),
    0x64: (SELECT_ADD, TAG_LIST),
    0x65: (SELECT_REMOVE, TAG_LIST),
}

NAMES = {opcode: name for opcode, (name, _) in (_UNIT_COMMANDS | _OTHER_COMMANDS).items()}
_LENGTHS = _UNIT_COMMANDS | _OTHER_COMMANDS | _WIDE_FORMS
PAYLOAD_BYTES = np.array([_LENGTHS.get(opcode, (0, UNKNOWN))[1] for opcode in range(256)])
CLASSIC_FORM = np.array([_WIDE_FORMS.get(opcode, (opcode, 0))[0] for opcode in range(256)])
IS_UNIT_COMMAND = np.array([opcode in _UNIT_COMMANDS for opcode in range(256)])
