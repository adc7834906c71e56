"""Buildings that a worker places.

The order is stamped when it is given. The worker still has to walk there, and may be called away,
blocked or short of money on arrival.
"""

from dataclasses import dataclass
from itertools import repeat

import numpy as np

from comsat.analytics.builds import movements
from comsat.analytics.builds.attempts import DISPROVEN, LATENCY_FRAMES, PROVEN, Attempt
from comsat.analytics.builds.orders import Orders
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import PLACED, RULES, WORKER_SPEED
from comsat.analytics.economy.state import NEVER
from comsat.broodwar import ITEMS, Item, Race
from comsat.parsers.replay import opcodes as op

# The least frames from order to start, and how far off in pixels the worker can stop walking.
_APPROACH = {Race.PROTOSS: (3, 70), Race.TERRAN: (13, 10), Race.ZERG: (35, 10)}
_APPROACHES = np.array([_APPROACH[item.race] for item in ITEMS])
_LONGEST_WALK_FRAMES = 600
_RETRY_FRAMES = 700  # someone who wanted a building orders it again within this time
_QUICK_RETRY_FRAMES = 100
_UNDISTURBED_ODDS = 5.5
_WALK_ERROR_FRAMES = 60
_FRAMES = RULES["frames"].tolist()


@dataclass(slots=True)
class _Site:
    attempt: Attempt
    item: Item
    ordered_frame: int
    tile_x: int
    tile_y: int
    next_frame: int  # of the worker's next order
    next_errand: int

    def overlaps(self, other: "_Site") -> bool:
        return (
            -self.item.tile_width < self.tile_x - other.tile_x < other.item.tile_width
            and -self.item.tile_height < self.tile_y - other.tile_y < other.item.tile_height
        )

    def holds(self, x: int, y: int) -> bool:
        """Whether a click could be on it. A building's picture stands above its tiles."""
        across, down = x // 32 - self.tile_x, y // 32 - self.tile_y
        return 0 <= across < self.item.tile_width and -1 <= down < self.item.tile_height


class Sites:
    """Each order's odds, from the orders around it."""

    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self._sites, self.attempts = _read_sites(orders)
        self._following = _next_on_the_site(self._sites)
        retry_frames: dict[int, int] = {}
        for site, later in zip(reversed(self._sites), reversed(self._following), strict=True):
            _weigh(site, later, retry_frames.get(site.attempt.item, NEVER) - site.ordered_frame)
            retry_frames[site.attempt.item] = site.ordered_frame
        _follow_drones(orders, self._sites)

    def place_cancels(self, taken_frames: set[int], needed: set[int]) -> None:
        """Find the building that each cancel hit.

        `taken_frames` are of cancels that a morph accounts for. `needed` are the actions whose
        buildings later orders depend on.
        """
        cancels = self._orders.actions.take(self._orders.where(op.CANCEL_CONSTRUCTION))
        for frame, unit in zip(cancels["frame"].tolist(), cancels["unit"].tolist(), strict=True):
            if unit >= 0 and frame not in taken_frames:
                _cancel(self._orders, self._sites, self._following, frame, unit, needed)


def _read_sites(orders: Orders) -> tuple[list[_Site], list[Attempt]]:
    chosen = orders.making(PLACED)
    actions, errands = orders.actions.take(chosen), orders.errands.take(chosen)
    items, nexts = orders.items.take(chosen), errands["next"]
    least_frames, reach = _APPROACHES.take(items, axis=0).T
    walks = np.maximum(errands["distance"] - reach, 0) / WORKER_SPEED
    walks = np.minimum(walks, _LONGEST_WALK_FRAMES).astype(int)
    start_frames = actions["frame"] + least_frames + walks
    columns = chosen, items, actions["unit"], start_frames
    attempts = list(map(Attempt, *(column.tolist() for column in columns), repeat(0.0)))
    sites = []
    for attempt, order, frame, x, y, next_frame, next_errand in zip(
        attempts,
        *(actions[name].tolist() for name in ("value", "frame", "x", "y")),
        np.where(nexts >= 0, orders.actions["frame"][nexts], NEVER).tolist(),
        np.where(nexts >= 0, orders.errands["kind"][nexts], movements.NO_ERRAND).tolist(),
        strict=True,
    ):
        if order == op.ORDER_LAND:
            attempt.disprove(Verdict.LANDING)
        elif order == op.ORDER_NYDUS_EXIT:  # it is free, and takes no Drone
            attempt.disprove(Verdict.NYDUS_EXIT)
        else:
            sites.append(_Site(attempt, ITEMS[attempt.item], frame, x, y, next_frame, next_errand))
    return sites, attempts


def _next_on_the_site(sites: list[_Site]) -> list[_Site | None]:
    """For each order, the next one on any of its tiles."""
    following: list[_Site | None] = []
    cells: dict[tuple[int, int], list[_Site]] = {}
    for site in reversed(sites):
        x, y = site.tile_x, site.tile_y
        nearest = None
        right, bottom = x + site.item.tile_width - 1, y + site.item.tile_height - 1
        left, top, right, bottom = x >> 3, y >> 3, right >> 3, bottom >> 3
        for cell in {(left, top), (right, top), (left, bottom), (right, bottom)}:
            others = cells.setdefault(cell, [])
            for other in reversed(others):
                if site.overlaps(other):
                    if nearest is None or other.attempt.action < nearest.attempt.action:
                        nearest = other
                    break
            others.append(site)
        following.append(nearest)
    return following[::-1]


def _weigh(site: _Site, later: _Site | None, retry_gap: int) -> None:
    """`later` is the next order on the site, and `retry_gap` the wait for the next of its kind."""
    attempt, duration = site.attempt, _FRAMES[site.attempt.item]
    done_frame = (
        site.ordered_frame + duration + min(attempt.frame - site.ordered_frame, _WALK_ERROR_FRAMES)
    )
    if later and later.ordered_frame < done_frame:  # the game refuses a site that is taken
        again = later.item is site.item and later.ordered_frame <= attempt.frame + LATENCY_FRAMES
        attempt.disprove(Verdict.REPEATED if again else Verdict.SITE_REUSED)
        return
    weigh_next_order = _weigh_probe if site.item.race is Race.PROTOSS else _weigh_builder
    odds = weigh_next_order(site, retry_gap)
    attempt.odds = _UNDISTURBED_ODDS if odds is None else odds
    if later:  # it may have been destroyed or lifted since, the likelier the longer ago
        attempt.doubt = Verdict.SITE_REUSED
        soon = later.ordered_frame < done_frame + _RETRY_FRAMES
        attempt.odds -= 3.0 * (soon and "can_lift" not in site.item.traits) + (odds is not None)
    if odds is not None:
        attempt.doubt = Verdict.CALLED_AWAY
        attempt.frame = max(min(attempt.frame, site.next_frame - 1), site.ordered_frame + 1)


def _weigh_probe(site: _Site, retry_gap: int) -> float | None:
    """The odds, or None if it was left alone. A Probe is often sent on within a few frames."""
    walk, late = site.attempt.frame - site.ordered_frame, site.attempt.frame - site.next_frame
    if late <= -25:
        return None
    return max(2.5 - max(late, 0) / 15, -1.0) - (retry_gap < _QUICK_RETRY_FRAMES and walk > 12)


def _weigh_builder(site: _Site, retry_gap: int) -> float | None:
    """The same for an SCV or a Drone, which stays until the building is done."""
    attempt, duration = site.attempt, _FRAMES[site.attempt.item]
    walk, allowed = attempt.frame - site.ordered_frame, site.next_frame - site.ordered_frame
    if allowed > duration:
        if site.item.race is Race.TERRAN and allowed < walk + duration - 2 * LATENCY_FRAMES:
            attempt.frame = site.next_frame - duration
        return None
    if site.next_errand == movements.BUILD:
        return DISPROVEN
    # A click with a Hatchery selected sets its rally point.
    rallied = site.item.race is Race.ZERG and "depot" in site.item.traits and allowed > walk
    if rallied and retry_gap > _RETRY_FRAMES:
        return None
    odds = -2.0 if allowed < walk / 2 + 3 else 1.0 + rallied
    return odds - 2.5 * (retry_gap < _RETRY_FRAMES)


def _follow_drones(orders: Orders, sites: list[_Site]) -> None:
    """A Drone keeps its tag as a building, so it builds once, and what the tag does next tells."""
    drones = [site for site in sites if site.item.race is Race.ZERG]
    if not drones:
        return
    chosen = orders.where(op.MORPH_BUILDING, op.RESEARCH, op.UPGRADE)
    used_as_building = set(orders.actions["unit"][chosen].tolist())
    seen: set[int] = set()
    for site in reversed(drones):
        attempt = site.attempt
        if attempt.unit < 0:
            continue
        if attempt.unit in seen:
            if attempt.odds > DISPROVEN:
                attempt.disprove(Verdict.CALLED_AWAY)
        elif attempt.unit in used_as_building:
            attempt.odds = PROVEN
        elif site.next_frame < NEVER and "depot" not in site.item.traits:
            attempt.odds, attempt.doubt = min(attempt.odds, -2.0), Verdict.CALLED_AWAY
        seen.add(attempt.unit)


def _cancel(
    orders: Orders,
    sites: list[_Site],
    following: list[_Site | None],
    frame: int,
    unit: int,
    needed: set[int],
) -> None:
    """A cancel names no building, and the tag of one is known only where it was a Drone's."""
    _, first_seen, _, x, y, _ = orders.units[unit].tolist()
    candidates = [
        site
        for site, later in zip(sites, following, strict=True)
        if site.ordered_frame
        < frame
        < site.attempt.frame + _FRAMES[site.attempt.item] + _WALK_ERROR_FRAMES
        and not (later and later.ordered_frame < frame)
    ]
    cancel_frames = [site.attempt.cancel_frame for site in candidates]
    if any(max(first_seen, frame - 3 * LATENCY_FRAMES) <= done <= frame for done in cancel_frames):
        return  # the same cancel, clicked again

    def fit(site: _Site) -> tuple[bool, bool, bool, int]:
        attempt = site.attempt
        return attempt.unit == unit, site.holds(x, y), attempt.odds > -2, site.ordered_frame

    candidates = [
        site
        for site in candidates
        if site.attempt.cancel_frame == NEVER
        and site.attempt.action not in needed
        and (
            site.attempt.unit == unit
            or "refinery" in site.item.traits  # it takes over the geyser's tag
            or (site.item.race is not Race.ZERG and site.ordered_frame < first_seen)
        )
    ]
    if candidates:
        attempt = max(candidates, key=fit).attempt
        attempt.odds, attempt.cancel_frame = PROVEN, frame
        attempt.frame = max(min(attempt.frame, frame - 1), frame + 1 - _FRAMES[attempt.item])
