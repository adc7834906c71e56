"""The units of a trace: whose they are, when they were seen, and what they were told to do."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from comsat.broodwar import ITEMS, Item, Kind, item_named
from comsat.parsers.traces.items import Items, number
from comsat.parsers.traces.model import Entry, FirstSeen, Tracer

_LAST_STARTING_FRAME = 24
_SIEGED_TANK = 30
_TYPES = {item.id: item for item in ITEMS if item.kind in (Kind.UNIT, Kind.BUILDING)}
_TYPES[_SIEGED_TANK] = item_named("tank")


class _Appearance(NamedTuple):
    frame: int
    unit: int
    item: Item | None  # none for eggs, minerals and the like
    x: int
    y: int


class Units:
    """A trace lists all units alike, without an owner."""

    def __init__(self, index: dict[str, Any], items: Items) -> None:
        self._items = items
        self._firsts = [
            first
            for frame, units in items.by_number(index.get("units_first_seen"))
            for first in items.each(units, partial(_appearance, frame))
        ]
        self._updates = {
            unit: [(at, new) for at, new in items.by_number(updates) if isinstance(new, dict)]
            for unit, updates in items.by_number(index.get("units_updates"))
        }
        of_players = [first for first in self._firsts if first.item]
        self._starting = [first for first in of_players if first.frame == of_players[0].frame]
        depots = [f for f in self._starting if f.item and "depot" in f.item.traits]
        is_start = len(depots) == 1 and depots[0].frame <= _LAST_STARTING_FRAME
        self.tracer = Tracer()
        if is_start and (item := depots[0].item):
            self.tracer = Tracer(item.race, depots[0].x, depots[0].y)

    def sightings(self) -> list[FirstSeen]:
        """Only the bot's own units get tasks. Stardust has none, which leaves a mirror in doubt."""
        tasked = {
            unit
            for unit, updates in self._updates.items()
            if any(update.get("task", -1) != -1 for _, update in updates)
        }
        own = tasked | {first.unit for first in self._starting if self.tracer.race}
        seen: dict[tuple[int, str], FirstSeen] = {}
        races = set()
        for frame, unit, item, x, y in sorted(self._appearances(), key=lambda one: one.frame):
            if item and unit not in own:
                is_doubtful = item.race is self.tracer.race and not tasked
                seen.setdefault(
                    (unit, item.name), FirstSeen(frame, item.name, x, y, unit, is_doubtful)
                )
                races.add(item.race)
        is_mirror = races <= {self.tracer.race}
        return [
            s for s in seen.values() if is_mirror or item_named(s.name).race is not self.tracer.race
        ]

    def _appearances(self) -> Iterator[_Appearance]:
        """CherryPi tells of a morph only as an update, which has no place."""
        yield from self._firsts
        for first in {first.unit: first for first in reversed(self._firsts)}.values():
            for frame, update in self._updates.get(first.unit, ()):
                if item := _item_of(update):
                    yield first._replace(frame=frame, item=item)

    def orders(self, tasks: Sequence[Entry | None]) -> Iterator[Entry]:
        """Each time that a unit was given to a task, which it names by its place in the list."""
        for unit, updates in self._updates.items():
            name = None
            for frame, update in updates:
                if "type" in update:
                    name = item.name if (item := _item_of(update)) else None
                at = update.get("task")
                if isinstance(at, int) and 0 <= at < len(tasks) and (task := tasks[at]):
                    yield Entry(frame, "order", task.module, name, task.key, unit, task.decision)

    def name_at(self, unit: int, frame: int) -> str | None:
        typed = [new for at, new in self._updates.get(unit, ()) if at <= frame and "type" in new]
        return item.name if typed and (item := _item_of(typed[-1])) else None


def _item_of(unit: dict[str, Any]) -> Item | None:
    type_id = unit.get("type")
    return _TYPES.get(type_id) if isinstance(type_id, int) else None


def _appearance(frame: int, unit: dict[str, Any]) -> _Appearance:
    return _Appearance(
        frame, number(unit["id"]), _item_of(unit), number(unit["x"]), number(unit["y"])
    )
