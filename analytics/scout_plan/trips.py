"""Places to go, and a scout's way to one."""

from math import ceil
from typing import NamedTuple

from comsat.analytics.maps.walks import Path, path_pixels, point_on
from comsat.analytics.scout_plan.past_builds import Site
from comsat.analytics.scout_plan.tells import Tell
from comsat.broodwar.bodies import BODIES, WORKER_SPEED
from comsat.broodwar.clock import NEVER

_OVERLORD_SPEED = BODIES["Zerg_Overlord"].speed
_OVERLORD_SIGHT_PIXELS = BODIES["Zerg_Overlord"].sight_range


class Spot(NamedTuple):
    name: str
    point: complex
    site: Site | None = None
    purpose: str = ""  # what it is watched for, where no tell is due
    closing_frame: int = NEVER  # when an Overlord has to be gone
    blocking_frame: int = NEVER  # when a worker has to be in


class Start(NamedTuple):
    name: str  # such as 7 o'clock
    main: Spot
    natural: Spot | None


class Trip(NamedTuple):
    scout: str
    spot: Spot
    leave_frame: int
    arrive_frame: int
    path: Path

    def point_at(self, frame: int) -> complex:
        if frame >= self.arrive_frame:
            return self.path[-1]
        share = (frame - self.leave_frame) / max(self.arrive_frame - self.leave_frame, 1)
        return point_on(self.path, share * path_pixels(self.path))


class Look(NamedTuple):
    """A trip can have several, if the scout stays."""

    trip: Trip
    frame: int
    tells: tuple[Tell, ...] = ()


def walk_frames(path: Path) -> int:
    return ceil(path_pixels(path) / WORKER_SPEED)


def walk(scout: str, spot: Spot, path: Path, leave_frame: int) -> Trip:
    return Trip(scout, spot, leave_frame, leave_frame + walk_frames(path), path)


def fly(scout: str, spot: Spot, point: complex, leave_frame: int) -> Trip:
    """An Overlord stops as soon as the spot is in sight."""
    pixels = max(abs(spot.point - point) - _OVERLORD_SIGHT_PIXELS, 0)
    path = point, point_on((point, spot.point), pixels)
    return Trip(scout, spot, leave_frame, leave_frame + ceil(pixels / _OVERLORD_SPEED), path)
