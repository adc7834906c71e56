"""The engine's fixed limits."""

SLOTS = 12
PLAYER_IDS = 256  # a command gives its player's in one byte
CONTROL_GROUPS = 10
MOST_SELECTED = 12
MOST_UPGRADE_LEVELS = 3
BUNKER_SPACE = 4
TRANSPORT_SPACE = 8
