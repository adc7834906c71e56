"""What a build sends at me, and when it sets off."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from comsat.analytics.scout_plan.past_builds import AT_HOME, LAST_FRAME, UNITS, PastBuild, Site
from comsat.analytics.step import centre_of
from comsat.broodwar import ComsatError, Item, Race, item_named, parse_time
from comsat.broodwar.bodies import BODIES
from comsat.broodwar.tech_tree import THREATS

_LAST_RUSH_FRAME = parse_time("4:30")
_LAST_EXPANSION_FRAME = parse_time("4:30")  # its start
_LAST_ATTACK_FRAME = parse_time("7:00")
_DETOUR = 1.25  # a way by ground against one by air, on a map that is not at hand
# The first wave that workers alone do not hold. A Zergling's egg has two.
_WAVES = {Race.ZERG: ("ling", 3), Race.TERRAN: ("marine", 3), Race.PROTOSS: ("zealot", 2)}
_GUNS = {"Cannons": "cannon", "Bunker": "bunker", "Sunkens": "creep colony"}  # by a rush's detail
_CLOAKED = [item for item in UNITS if item.name in THREATS["cloak"]]
_FLYERS = [item for item in UNITS if item.name in THREATS["air"] - THREATS["cloak"]]


class Danger(Enum):
    """Threats of one kind take one answer."""

    GROUND = auto()
    AIR = auto()
    CLOAK = auto()
    DROP = auto()
    AT_MY_DOOR = auto()  # workers, or guns that are going up
    EXPANSION = auto()


class Threat(NamedTuple):
    name: str
    danger: Danger
    item: Item  # what has to be made for it
    ready_frame: int
    mover: Item | None = None  # what travels, if anything has to
    proxy_pixels: float | None = None  # its way, if it is made away from home
    is_opening: bool = False  # or else it comes of the follow-up


def find_threats(build: PastBuild, my_race: Race) -> list[Threat]:
    """Those of the first eight minutes: of the opening, then of the tech or a first attack."""
    opening = [*_rushes(build)] or [*_expansion(build)]
    tech = [threat for threat in _tech(build, my_race) if threat.ready_frame <= LAST_FRAME]
    return [*opening, *_first_attack(build, [*opening, *tech]), *tech]


def arrival_frame(threat: Threat, ground_pixels: float | None, air_pixels: float) -> int | None:
    """When it is at my main, from theirs. None if it cannot come, for want of a way by ground."""
    if threat.danger is Danger.EXPANSION:
        return threat.ready_frame
    flies = threat.mover is not None and "flyer" in threat.mover.traits
    if (pixels := air_pixels if flies else ground_pixels) is None:
        return None
    if threat.mover is None:
        return threat.ready_frame
    if threat.proxy_pixels is not None:
        pixels = min(pixels, threat.proxy_pixels)
    return threat.ready_frame + round(pixels / BODIES[threat.mover.name].speed)


def _plural(unit: Item) -> str:
    return unit.label + "s" * (not unit.label.endswith("Templar"))


def _rushes(build: PastBuild) -> Iterator[Threat]:
    rushes = {event.detail: event.frame for event in build.events if event.kind == "rush"}
    for detail, frame in rushes.items():
        if detail in _GUNS:
            gun = item_named(_GUNS[detail])
            starts = (s.frame for site in AT_HOME for s in build.buildings.get((gun, site), ()))
            ready_frame = min(starts, default=frame) + gun.build_frames
            name = f"{detail.removesuffix('s')} rush"
            yield Threat(name, Danger.AT_MY_DOOR, gun, ready_frame, is_opening=True)
        elif detail == "workers":
            worker = next(i for i in UNITS if i.race is build.race and "worker" in i.traits)
            yield Threat("Worker rush", Danger.AT_MY_DOOR, worker, frame, is_opening=True)
    nickname, count = _WAVES[build.race]
    unit = item_named(nickname)
    ready_frame, proxy_pixels = build.ready_frame(unit, count), _proxy_pixels(build, unit)
    # A Zerg's heavy rush comes later than its first Zerglings, as an attack.
    plans = ("Fast rush",) if build.race is Race.ZERG else ("Fast rush", "Heavy rush")
    is_rush = _plural(unit) in rushes or build.plan in plans or proxy_pixels is not None
    if is_rush and ready_frame <= _LAST_RUSH_FRAME:
        name = f"{unit.label} rush" if proxy_pixels is None else f"Proxy {_plural(unit)}"
        yield Threat(name, Danger.GROUND, unit, ready_frame, unit, proxy_pixels, is_opening=True)


def _proxy_pixels(build: PastBuild, unit: Item) -> float | None:
    """How far from me the unit's maker stood, if the first or second of them was a proxy."""
    makers = [step for step in build.steps if step.item.name == unit.made_by][:2]
    centres = (centre_of(step) for step in makers if step.place == "proxy")
    return min((_DETOUR * abs(at - build.faced_main) for at in centres if at), default=None)


def _expansion(build: PastBuild) -> Iterator[Threat]:
    for step in build.steps:
        # A Command Center is often built at home and flown out.
        is_base = build.site_of(step) is Site.NATURAL or step.item.race is Race.TERRAN
        is_early = step.frame <= _LAST_EXPANSION_FRAME
        if "depot" in step.item.traits and is_base and is_early and step.complete_frame:
            ready_frame = step.complete_frame
            yield Threat("Expansion", Danger.EXPANSION, step.item, ready_frame, is_opening=True)
            return


def _tech(build: PastBuild, my_race: Race) -> Iterator[Threat]:
    for danger, units in ((Danger.CLOAK, _CLOAKED), (Danger.AIR, _FLYERS)):
        for unit in units:
            body = BODIES[unit.name]
            hunts_overlords = body.hits_air and my_race is Race.ZERG and unit.race is not Race.ZERG
            if unit.race is build.race and (body.hits_ground or hunts_overlords):
                ready_frame, pixels = build.ready_frame(unit), _proxy_pixels(build, unit)
                yield Threat(_plural(unit), danger, unit, ready_frame, unit, pixels)
    reaver, shuttle, dropship = map(item_named, ("reaver", "shuttle", "dropship"))
    ready_frame = max(build.ready_frame(reaver), build.ready_frame(shuttle))
    yield Threat("Reaver drop", Danger.DROP, reaver, ready_frame, shuttle)
    yield Threat("Drop", Danger.DROP, dropship, build.ready_frame(dropship), dropship)


def _first_attack(build: PastBuild, known: list[Threat]) -> Iterator[Threat]:
    """The first that no other threat accounts for, if no tech is ready before it."""
    tech_frames = [threat.ready_frame for threat in known if not threat.is_opening]
    for event in build.events:
        if event.kind == "rush" or event.frame > min([_LAST_ATTACK_FRAME, *tech_frames]):
            continue
        unit = _main_unit(event.detail)
        if unit is None or unit.name not in THREATS["combat unit"] - THREATS["air"]:
            continue
        walk_frames = _DETOUR * abs(build.main - build.faced_main) / BODIES[unit.name].speed
        ready_frame = max(event.frame - round(walk_frames), build.ready_frame(unit))
        if all(threat.item != unit for threat in known) and ready_frame <= event.frame:
            yield Threat(f"{unit.label} attack", Danger.GROUND, unit, ready_frame, unit)
            return


def _main_unit(make_up: str) -> Item | None:
    """The Dragoon, of `12 Dragoons, 2 Reavers`."""
    with suppress(ComsatError):
        unit = item_named(make_up.partition(",")[0].lstrip("0123456789 "))
        return unit if unit.name in BODIES else None
    return None
