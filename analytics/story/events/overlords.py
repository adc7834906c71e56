"""The flight of a Zerg's first Overlord, by its orders alone.

It is often picked along with Drones and larvae, so its tag may have been given to one of them.
"""

from comsat.analytics.maps.geometry import air_pixels
from comsat.analytics.story.events.log import NOBODY
from comsat.analytics.story.events.territory import Territory, base_in, holder_at, holders_at
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.analytics.tracking.records import Task, point_of
from comsat.broodwar import parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.parsers.replay.commands import Rows

OVERLORD = index_of("Overlord")

_LAST_SENDING_FRAME = parse_time("0:20")  # no Drone can be spared so soon
_STEP_FRAMES = 48
_STEP_PIXELS = _STEP_FRAMES * float(KINDS["speed"][OVERLORD])


def mistaken_overlord(land: Territory, actions: Rows, lives: Rows, army: int) -> int:
    """The unit sent off alone in the first seconds, if the known Overlord was not, or -1."""
    known, is_zerg, first = -1, False, -1
    for life in lives:
        if life["army"] == army and life["item"] == OVERLORD and life["start_frame"] < 0:
            known, is_zerg = life["unit"], True
    for action in actions:
        if not is_zerg or action["frame"] > _LAST_SENDING_FRAME:
            break
        is_move = action["army"] == army and action["task"] == Task.MOVE and action["unit"] >= 0
        if is_move and holder_at(land, point_of(action), action["frame"]) != army:
            if action["unit"] == known:
                return -1
            if first < 0 and action["selected_count"] == 1:
                first = action["unit"]
    return int(first)


def fly_overlord(
    land: Territory, actions: Rows, army: int, unit: int, last_frame: int
) -> tuple[int, int, int, complex]:
    """When it left home, when it reached an enemy's base (or NEVER), whose, and where."""
    point, row, left_frame = 0j, 0, 0
    for base, start in enumerate(land.starts):
        if start == army:
            point = land.depots[base]
    goal = point
    for frame in range(0, last_frame, _STEP_FRAMES):
        pixels = air_pixels(point, goal)
        point = goal if pixels <= _STEP_PIXELS else point + (goal - point) * _STEP_PIXELS / pixels
        while row < len(actions) and actions[row]["frame"] <= frame:
            if actions[row]["unit"] == unit and actions[row]["task"] == Task.MOVE:
                goal = point_of(actions[row])
            row += 1
        base = base_in(land.regions, point)
        holder = NOBODY if base == NOBODY else int(holders_at(land, frame)[base])
        if holder == army:
            left_frame = frame
        is_enemys = holder != NOBODY and land.teams[holder] != land.teams[army]
        if is_enemys and land.mined_frames[base] <= frame:
            return left_frame, frame, holder, point
    return left_frame, NEVER, NOBODY, point
