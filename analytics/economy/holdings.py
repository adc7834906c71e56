"""What a player owns, in an economy driven from a list: makers, requirements and larvae."""

from bisect import insort
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter

from comsat.analytics.economy import rules
from comsat.broodwar import ITEMS, Item, Race, item_named
from comsat.broodwar.production import Production, production_of
from comsat.broodwar.tech_tree import requirements

_HATCHERY = "Zerg_Hatchery"


@dataclass(slots=True)
class Owned:
    """A unit, a building or finished research. A Lair is still a Hatchery, so it has two names."""

    serial: int
    item: Item
    ready_frames: dict[str, int]
    busy_until: int = 0
    start_frame: int = 0
    researching_until: int = 0
    addon: "Owned | None" = None
    larvae: int = 0
    next_larva_frame: int | None = None  # None while it has three, or makes none


class Holdings:
    def __init__(self, race: Race) -> None:
        self.owned: list[Owned] = []
        self._by_name: dict[str, list[Owned]] = defaultdict(list)
        self._serials = 0
        depot = self.add(ITEMS[rules.DEPOTS[race]], 0)
        if race is Race.ZERG:
            depot.larvae, depot.next_larva_frame = rules.LARVAE_PER_HATCHERY, None

    def add(self, item: Item, ready_frame: int) -> Owned:
        self._serials += 1
        owned = Owned(self._serials, item, {item.name: ready_frame}, ready_frame)
        if item.name == _HATCHERY:  # its first larva comes as it finishes
            owned.next_larva_frame = ready_frame
        self.owned.append(owned)
        self._by_name[item.name].append(owned)
        return owned

    def morph(self, building: Owned, item: Item, ready_frame: int) -> None:
        building.item, building.ready_frames[item.name] = item, ready_frame
        insort(self._by_name[item.name], building, key=lambda owned: owned.serial)

    def use_up(self, unit: Owned) -> None:
        self.owned.remove(unit)
        self._by_name[unit.item.name].remove(unit)

    def named(self, name: str) -> Sequence[Owned]:
        return self._by_name[name]

    def missing(self, item: Item) -> str | None:
        """The name of a requirement that is not even under way."""
        return next((name for name in requirements(item) if not self.named(name)), None)

    def unlocked_frame(self, item: Item) -> int:
        """When its requirements, and any earlier level of it, are complete."""
        frames = [0]
        for name in requirements(item):
            frames.append(min([owned.ready_frames[name] for owned in self.named(name)]))
        if item.level > 1:
            frames += [owned.ready_frames[item.name] for owned in self.named(item.name)]
        return max(frames)

    def makers(self, item: Item) -> list[tuple[int, Owned]]:
        """What could make the item, each with the frame from which it is free, soonest first."""
        production, attached = production_of(item), _addons_for(item)
        makers = []
        for owned in self.named(item.made_by):
            if production == Production.MORPHED_BUILDING and owned.item.name != item.made_by:
                continue
            if production == Production.ADDED_ON and owned.addon:
                continue
            if attached and not (owned.addon and owned.addon.item.name in attached):
                continue
            makers.append((owned.busy_until, owned))
        return sorted(makers, key=itemgetter(0))

    def grow_larvae(self, frame: int) -> None:
        for hatchery in self.named(_HATCHERY):
            while hatchery.next_larva_frame is not None and hatchery.next_larva_frame <= frame:
                hatchery.larvae += 1
                full = hatchery.larvae == rules.LARVAE_PER_HATCHERY
                hatchery.next_larva_frame = (
                    None if full else hatchery.next_larva_frame + rules.LARVA_FRAMES
                )

    def larva_frame(self, frame: int) -> int:
        """When a larva is there, from `frame` on."""
        hatcheries = self.named(_HATCHERY)
        if any(owned.larvae for owned in hatcheries):
            return frame
        return min(o.next_larva_frame for o in hatcheries if o.next_larva_frame is not None)

    def take_larva(self, frame: int) -> None:
        hatchery = max(self.named(_HATCHERY), key=lambda owned: owned.larvae)
        hatchery.larvae -= 1
        if hatchery.next_larva_frame is None:  # the countdown stood still
            hatchery.next_larva_frame = frame + rules.LARVA_FRAMES


@cache
def _addons_for(item: Item) -> tuple[str, ...]:
    """Those that its maker must have attached."""
    required = map(item_named, item.requires)
    return tuple(it.name for it in required if "addon" in it.traits and it.made_by == item.made_by)
