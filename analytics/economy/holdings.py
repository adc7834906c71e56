"""What a player owns, in a game that is played forward: makers, requirements and larvae.

Each name has a list of rows, newest first. A Lair is still a Hatchery, so it is in two lists.
"""

from comsat.analytics.economy import needs, rules
from comsat.analytics.economy.game import Game
from comsat.analytics.economy.needs import NOTHING
from comsat.broodwar.clock import NEVER

HATCHERY = needs.name_index("Zerg_Hatchery")


def add(game: Game, item: int, start_frame: int, ready_frame: int) -> int:
    """Gives its serial."""
    serial = _list(game, item, game["row_count"] + 1, ready_frame)
    game["start_frame"][serial], game["busy_until"][serial] = start_frame, ready_frame
    game["addon"][serial] = NOTHING
    if item == HATCHERY:  # its first larva comes as it finishes
        game["next_larva_frame"][serial] = ready_frame
    return serial


def morph(game: Game, serial: int, item: int, ready_frame: int) -> None:
    _list(game, item, serial, ready_frame)


def _list(game: Game, item: int, serial: int, ready_frame: int) -> int:
    game["row_count"] += 1
    row, name = int(game["row_count"]), int(needs.NAME[item])
    game["serial"][row], game["ready_frame"][row], game["item"][serial] = serial, ready_frame, item
    newer, older = _neighbours(game, name, serial)
    game["next_row"][row] = older
    _link(game, name, newer, row)
    game["owned_count"][name] += 1
    return row


def use_up(game: Game, serial: int) -> None:
    name = int(needs.NAME[game["item"][serial]])
    newer, row = _neighbours(game, name, serial)
    _link(game, name, newer, game["next_row"][row])
    game["owned_count"][name] -= 1


def _neighbours(game: Game, name: int, serial: int) -> tuple[int, int]:
    """The last row that is newer than the serial, and the one after that."""
    newer, row = 0, game["first_row"][name]
    while row and game["serial"][row] > serial:
        newer, row = row, game["next_row"][row]
    return newer, row


def _link(game: Game, name: int, newer: int, row: int) -> None:
    if newer:
        game["next_row"][newer] = row
    else:
        game["first_row"][name] = row


def missing(game: Game, item: int) -> int:
    """A requirement that is not even under way, or NOTHING."""
    for at in range(needs.REQUIRED_COUNT[item]):
        if not game["owned_count"][needs.REQUIRED[item, at]]:
            return int(needs.REQUIRED[item, at])
    return NOTHING


def unlocked_frame(game: Game, item: int) -> int:
    """When its requirements, and any earlier level of it, are complete."""
    frame = 0
    for at in range(needs.REQUIRED_COUNT[item]):
        soonest, row = NEVER, game["first_row"][needs.REQUIRED[item, at]]
        while row:
            soonest, row = min(soonest, game["ready_frame"][row]), game["next_row"][row]
        frame = max(frame, soonest)
    if needs.LEVEL[item] > 1:
        row = game["first_row"][needs.NAME[item]]
        while row:
            frame, row = max(frame, game["ready_frame"][row]), game["next_row"][row]
    return frame


def _can_make(game: Game, serial: int, item: int) -> bool:
    if needs.IS_MORPHED_BUILDING[item]:
        return bool(game["item"][serial] == needs.MAKER[item])
    if needs.IS_ADDED_ON[item]:
        return bool(game["addon"][serial] == NOTHING)
    addon = int(needs.ADDON[item])
    return addon == NOTHING or bool(game["addon"][serial] == addon)


def makers(game: Game, item: int) -> tuple[int, int]:
    """How many could make the item, and when enough are free: NEVER if there are too few."""
    count, first, second = 0, NEVER, NEVER
    row = game["first_row"][int(needs.MAKER[item])]
    while row:
        if _can_make(game, game["serial"][row], item):
            frame = game["busy_until"][game["serial"][row]]
            count, first, second = count + 1, min(first, frame), min(second, max(first, frame))
        row = game["next_row"][row]
    return count, second if needs.UNITS_USED[item] == 2 else first


def free_maker(game: Game, item: int) -> int:
    """The serial of the one that has been idle longest. Those with an add-on are kept for last."""
    best, least = 0, (True, NEVER)
    row = game["first_row"][int(needs.MAKER[item])]
    while row:
        serial, row = game["serial"][row], game["next_row"][row]
        rank = game["addon"][serial] != NOTHING, int(game["busy_until"][serial])
        if rank[1] <= game["frame"] and rank <= least and _can_make(game, serial, item):
            best, least = serial, rank
    return best


def grow_larvae(game: Game) -> None:
    row = game["first_row"][HATCHERY]
    while row:
        while game["next_larva_frame"][row] <= game["frame"]:
            game["larvae"][row] += 1
            game["next_larva_frame"][row] += rules.LARVA_FRAMES
            if game["larvae"][row] == rules.LARVAE_PER_HATCHERY:
                game["next_larva_frame"][row] = NEVER
        row = game["next_row"][row]


def larva_frame(game: Game) -> int:
    """When a larva is there, from now on."""
    soonest, row = NEVER, game["first_row"][HATCHERY]
    while row:
        if game["larvae"][row]:
            return int(game["frame"])
        soonest, row = min(soonest, game["next_larva_frame"][row]), game["next_row"][row]
    return soonest


def take_larva(game: Game) -> None:
    """From the oldest of the Hatcheries that have most."""
    fullest = row = game["first_row"][HATCHERY]
    while row:
        if game["larvae"][row] >= game["larvae"][fullest]:
            fullest = row
        row = game["next_row"][row]
    game["larvae"][fullest] -= 1
    if game["next_larva_frame"][fullest] == NEVER:  # the countdown stood still
        game["next_larva_frame"][fullest] = game["frame"] + rules.LARVA_FRAMES
