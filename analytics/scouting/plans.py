"""A player's plan in Steamhammer's words. docs/enemy.md says where the rules differ from its."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from comsat.analytics.maps.expansions import Home
from comsat.analytics.maps.geometry import TILE_PIXELS
from comsat.analytics.maps.layout import Layout, base_at
from comsat.analytics.maps.routes import ground_pixels
from comsat.analytics.openings import Label
from comsat.analytics.step import Step, centre_of
from comsat.broodwar import Kind, Race, format_time, item_named
from comsat.broodwar.items import bwapi_names

# The first that fits is the plan.
PLANS = (
    "Proxy",
    "Contain",
    "Worker rush",
    "Fast rush",
    "Heavy rush",
    "Wraith",
    "Factory",
    "Safe expand",
    "Naked expand",
    "Turtle",
    "Unknown",
)
UNKNOWN = PLANS[-1]
LAST_FRAME = 7200


# Finished this early, each is about a 7 Rax, a 7 Gate or an 8 Pool.
RUSH_FRAMES = {  # for the first, and for the second
    "Terran_Barracks": (2375, 3200),
    "Protoss_Gateway": (2540, 3200),
    "Zerg_Spawning_Pool": (2675,),
}
# A slower hand's 8 Pool is no less a rush, if Zerglings follow at once.
_RUSH_POOL_SUPPLY, _LAST_RUSH_LING_FRAME = 8, 3200
_RUSH_EGGS, _SHORT_GAME_RUSH_EGGS = 8, 3
_LAST_RUSH_FRAME = 5000  # what starts after 3:30 is no rush
_NO_PROXIES = bwapi_names(
    "depot", "ebay", "pylon", "turret", "refinery", "assimilator", "extractor"
)
_DEFENSIVE = bwapi_names("bunker", "cannon", "forge", "creep colony", "battery")
_PRODUCERS = bwapi_names("rax", "gate", "factory", "starport", "robo", "stargate")
_STATIC_DEFENCE = {Race.TERRAN: "bunker", Race.PROTOSS: "cannon", Race.ZERG: "sunken"}
_BIO = bwapi_names("academy", "firebat", "medic", "ghost")


class _Build:
    def __init__(self, steps: Sequence[Step], end_frame: int) -> None:
        self.end_frame = min(end_frame, LAST_FRAME)
        self.begun = [step for step in steps if step.frame <= LAST_FRAME]
        self.steps = [step for step in self.begun if step.cancel_frame is None]
        self.expansions = [s for s in self.steps if is_expansion(s)]

    def all(self, *names: str) -> list[Step]:
        return self.among(bwapi_names(*names))

    def among(self, names: frozenset[str]) -> list[Step]:
        return [step for step in self.steps if step.item.name in names]


def is_expansion(step: Step) -> bool:
    """A Command Center is often built at home and flown out. A Hatchery at home is for larvae."""
    if step.item.name == "Zerg_Hatchery":
        return step.place in ("natural", "expansion")
    return step.item.name in ("Terran_Command_Center", "Protoss_Nexus")


def name_plan(
    steps: Sequence[Step],
    home: Home | None,
    enemies: Sequence[Home],
    worker_rush: str | None,
    end_frame: int = LAST_FRAME,
    layout: Layout | None = None,
) -> Label:
    """`worker_rush` is the evidence for one, if there was one. With no layout, all is by air."""
    build = _Build(steps, end_frame)
    forward = list(_forward_buildings(build, home, enemies, layout))
    fitting = chain(
        _by_rank(label for step, label in forward if step.frame <= _LAST_RUSH_FRAME),
        [Label("Worker rush", worker_rush)] if worker_rush else [],
        _fast_rush(build),
        _heavy_rush(build),
        # What is built forward later only follows up the plan, unless it is a hidden producer.
        (label for step, label in forward if step.item.name in _PRODUCERS and not build.expansions),
        _terran_tech(build),
        _expansion(build),
        _by_rank(label for step, label in forward if step.cancel_frame is None),
        _turtle(build),
    )
    until = f" before it ended at {format_time(end_frame)}" * (end_frame < LAST_FRAME)
    why = f"no sign of a rush, an expansion or static defence{until}"
    for gun in build.all(*_STATIC_DEFENCE.values())[:1]:
        why = f"no sign of a rush or an expansion{until}, and only one {gun.item.label}"
    return next(fitting, Label(UNKNOWN, why))


def _by_rank(labels: Iterable[Label]) -> list[Label]:
    return sorted(labels, key=lambda label: PLANS.index(label.name))


def _describe(step: Step, number: str = "") -> str:
    return f"{number}{step.item.label} at {format_time(step.frame)}"


def _forward_buildings(
    build: _Build, home: Home | None, enemies: Sequence[Home], layout: Layout | None
) -> Iterator[tuple[Step, Label]]:
    # A cancelled one counts: it is cancelled because it was found.
    for step in build.begun:
        site = centre_of(step)
        if site is None or home is None or step.item.name in _NO_PROXIES:
            continue
        if layout and _is_in_region(layout, site, home.main):
            continue
        defensive = step.item.name in _DEFENSIVE
        ways = None if defensive else layout  # guns shoot across cliffs
        from_home = min(_tiles(ways, site, home.main), _tiles(ways, site, home.natural))
        for main, natural, taken, others in enemies:
            to_main, to_natural = _tiles(ways, site, main), _tiles(ways, site, natural)
            if layout and layout.terrain.is_known:
                is_in_main = _is_in_region(layout, site, main) or to_main < min(13, from_home)
            else:
                is_in_main = to_main < min(24, max(13, to_natural), from_home)
            if (from_home < min(to_main, to_natural) and not is_in_main) or is_expansion(step):
                continue
            owned = taken is not None and taken <= step.frame
            if is_in_main:
                yield step, Label("Proxy", f"{_describe(step)} in the enemy's main")
            elif step.place in ("home", "natural"):
                continue  # on a crowded map, what passes for their natural lies at our own door
            elif to_natural < 18 and (not defensive or (owned and to_natural < 12)):
                yield step, Label("Proxy", f"{_describe(step)} at the enemy's natural")
            elif any(b.frame <= step.frame and _tiles(ways, site, b.centre) < 12 for b in others):
                yield step, Label("Proxy", f"{_describe(step)} at the enemy's expansion")
            elif to_natural < 24 and defensive:
                yield step, Label("Contain", f"{_describe(step)} outside the enemy's base")
        on_one_base = all(step.frame < base.frame for base in build.expansions)
        if step.place == "proxy" and step.item.name in _PRODUCERS and on_one_base:
            yield step, Label("Proxy", f"{_describe(step)} far from home")


def _is_in_region(layout: Layout, site: complex, depot: complex) -> bool:
    at = base_at(layout, site)
    return layout.terrain.is_known and at is not None and at == base_at(layout, depot)


def _tiles(layout: Layout | None, site: complex, base: complex | None) -> float:
    if base is None:
        return float("inf")
    return (ground_pixels(layout.routes, site, base) if layout else abs(site - base)) / TILE_PIXELS


def _done_frame(step: Step) -> int:
    return step.complete_frame or step.frame


def _fast_rush(build: _Build) -> Iterator[Label]:
    for name, limit_frames in RUSH_FRAMES.items():
        for step, limit, nth in zip(build.all(name), limit_frames, ("", "2nd "), strict=False):
            if _done_frame(step) < limit:
                yield Label(
                    "Fast rush", f"{_describe(step, nth)}, done at {format_time(_done_frame(step))}"
                )
    for pool, ling in zip(build.all("pool")[:1], build.all("ling"), strict=False):
        if pool.supply <= _RUSH_POOL_SUPPLY and ling.frame < _LAST_RUSH_LING_FRAME:
            why = f"{_describe(pool)} on {pool.supply} supply, and a {_describe(ling)}"
            yield Label("Fast rush", why)


def _heavy_rush(build: _Build) -> Iterator[Label]:
    gas = [s for s in build.steps if "refinery" in s.item.traits and s.place != "proxy"]
    teching = min((s.frame for s in gas + build.expansions), default=LAST_FRAME)
    for step in build.all("rax")[1:2] + build.all("gate")[1:2]:
        if step.frame < min(teching, _LAST_RUSH_FRAME):
            yield Label("Heavy rush", f"{_describe(step, '2nd ')}, before gas or an expansion")
    # Every Zerg has a second Hatchery early. It is a rush if the larvae go into an army.
    for pool in build.all("pool")[:1]:
        tech = build.all("spire", "lurker aspect")
        tech_frame = min((step.frame for step in tech), default=build.end_frame)
        army, drones = (
            sum(_done_frame(pool) <= step.frame <= tech_frame for step in eggs)
            for eggs in (build.all("ling", "hydra"), build.all("drone"))
        )
        is_cut_short = build.end_frame < _LAST_RUSH_FRAME and not build.expansions
        if army >= (_SHORT_GAME_RUSH_EGGS if is_cut_short else _RUSH_EGGS) and army > 2 * drones:
            why = f"{army} eggs of army to {drones} of Drones by {format_time(tech_frame)}"
            yield Label("Heavy rush", why)


def _terran_tech(build: _Build) -> Iterator[Label]:
    factories = build.all("factory")
    if not factories:
        return
    # Infantry that comes after the tech has shown does not undo it.
    bio_frame = min((step.frame for step in build.among(_BIO)), default=LAST_FRAME + 1)
    for step in build.all("wraith")[:1] + build.all("starport")[1:2]:
        if step.frame < bio_frame:
            yield Label("Wraith", _describe(step, "" if step.item.kind is Kind.UNIT else "2nd "))
    infantry = build.all("rax")[1:2] + build.all("marine")[6:7]
    too_late = min([bio_frame, *(step.frame for step in infantry)])
    made = build.all("vulture", "tank", "goliath", "armory") + factories[1:]
    first = min(made, key=lambda step: step.frame, default=None)
    bases = build.expansions[:1]
    if first and first.frame < too_late and all(factories[0].frame < b.frame for b in bases):
        yield Label("Factory", ", ".join(map(_describe, (factories[0], first, *bases))))


def _expansion(build: _Build) -> Iterator[Label]:
    for base in build.expansions[:1]:
        defence = _STATIC_DEFENCE[base.item.race]
        if cover := [gun for gun in build.all(defence) if gun.frame <= _done_frame(base)]:
            yield Label("Safe expand", f"{_describe(base)}, with a {_describe(cover[0])}")
        else:
            lack = f"with no {item_named(defence).label} before it was done"
            yield Label("Naked expand", f"{_describe(base)}, {lack}")


def _turtle(build: _Build) -> Iterator[Label]:
    for gun in build.all(*_STATIC_DEFENCE.values())[1:2]:
        yield Label("Turtle", f"{_describe(gun, '2nd ')}, on one base")
