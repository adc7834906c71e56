"""One of the enemy's past builds, as a scout would have found it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from comsat.analytics.maps.expansions import NATURAL_PIXELS
from comsat.analytics.step import Step, centre_of
from comsat.broodwar import ITEMS, Item, Kind, Race, parse_time
from comsat.broodwar.bodies import BODIES
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import bwapi_names
from comsat.broodwar.tech_tree import THREATS

LAST_FRAME = parse_time("8:00")  # what is ready later is no part of an opening

_MY_MAIN_PIXELS = 700  # from the start of whoever faced the build
_CHASE_FRAMES, _BLOCKING_FRAMES = parse_time("0:15"), parse_time("0:30")
# A worker outruns Zealots and slow Zerglings, but nothing that shoots.
_WORKER_KILLERS = bwapi_names(
    "marine", "vulture", "goon", "cannon", "hydra", "muta", "ling speed", "zealot speed"
)
UNITS = [item for item in ITEMS if item.kind is Kind.UNIT and item.name in BODIES]
_ANTI_AIR = [item for item in UNITS if BODIES[item.name].hits_air]
_OVERLORD_KILLERS = frozenset(item.name for item in _ANTI_AIR)
_OVERLORD_HUNTERS = frozenset(item.name for item in _ANTI_AIR if "flyer" in item.traits)


class Site(StrEnum):
    """Where a building may be found."""

    MAIN = "their main"
    NATURAL = "their natural"
    PROXY = "a proxy site"
    MY_NATURAL = "my natural"
    MY_MAIN = "my main"


AT_HOME = Site.MY_NATURAL, Site.MY_MAIN


class PastEvent(NamedTuple):
    kind: str
    frame: int
    detail: str


@dataclass(frozen=True, eq=False)
class PastBuild:
    """`steps` are in order, and need only the first few of each thing."""

    game_id: str
    race: Race
    opening: str
    follow_up: str | None
    plan: str | None
    steps: list[Step]
    events: list[PastEvent]
    end_frame: int
    main: complex
    faced_main: complex  # the start of whoever faced it
    terrain_id: str | None = None

    @property
    def strategy(self) -> str:
        return f"{self.opening} into {self.follow_up}" if self.follow_up else self.opening

    @cached_property
    def buildings(self) -> dict[tuple[Item, Site], list[Step]]:
        found = defaultdict(list)
        for step in self.steps:
            if step.item.kind is Kind.BUILDING and (site := self.site_of(step)):
                found[step.item, site].append(step)
        return dict(found)

    @cached_property
    def _ready_frames(self) -> dict[str, list[int]]:
        frames = defaultdict(list)
        for step in self.steps:
            if step.complete_frame is not None:
                frames[step.item.name].append(step.complete_frame)
        return {name: sorted(some) for name, some in frames.items()}

    def site_of(self, step: Step) -> Site | None:
        """None at a later base. A Lair or an add-on has no place, and is taken to be at home."""
        if step.place == "proxy" and (centre := centre_of(step)):
            pixels = abs(centre - self.faced_main)
            if pixels < NATURAL_PIXELS:
                return Site.MY_MAIN if pixels < _MY_MAIN_PIXELS else Site.MY_NATURAL
            return Site.PROXY
        return {None: Site.MAIN, "home": Site.MAIN, "natural": Site.NATURAL}.get(step.place)

    def ready_frame(self, item: Item, number: int = 1) -> int:
        frames = self._ready_frames.get(item.name, ())
        return frames[number - 1] if len(frames) >= number else NEVER

    def closing_frame(self, site: Site, flies: bool) -> int:
        """From when a scout there is killed.

        A worker can always peek at a natural, and an Overlord watches one from a cliff.
        """
        killers: Collection[str] = ()
        if site is Site.MAIN:
            killers = _OVERLORD_KILLERS if flies else _WORKER_KILLERS
        elif site is Site.NATURAL and flies:
            killers = _OVERLORD_HUNTERS
        return min(self._first_frame(killers) + _CHASE_FRAMES, NEVER)

    @property
    def blocking_frame(self) -> int:
        """From when their first fighters hold the ramp against a worker that is not in yet."""
        return min(self._first_frame(THREATS["combat unit"]) + _BLOCKING_FRAMES, NEVER)

    def _first_frame(self, names: Collection[str]) -> int:
        firsts = (frames[0] for name, frames in self._ready_frames.items() if name in names)
        return min(firsts, default=NEVER)
