"""Repairing a list that would jam.

A player who loses units has supply to spare that a bot playing the same list in peace has not, and
may research or build the same thing twice.
"""

from dataclasses import replace
from typing import NamedTuple

from comsat.analytics.books.production_manager import Checklist, ProductionManager, is_outline
from comsat.analytics.books.records import Started
from comsat.analytics.economy import rules
from comsat.broodwar import ITEMS, Item, format_time
from comsat.parsers import Build, BuildItem
from comsat.parsers.builds.build import with_levels

Entries = list[BuildItem | str]

# Later in a game, supply is ordered a few items before it is needed.
_EARLY_HALVES = 40
_LEAD_ITEMS = 3
_MOST_PASSES = 4


class Repaired(NamedTuple):
    """`started` has the supply of each item, unless the last pass still met a jam."""

    build: Build
    changes: tuple[str, ...]
    started: tuple[Started, ...] | None


def repair(build: Build, *, keep_times: bool) -> Repaired:
    """The build so changed that it plays through. Its times count only if they will be kept."""
    changes: list[str] = []
    unhindered: ProductionManager | None = None  # one that has played the build as it stands
    for _ in range(_MOST_PASSES):  # a repair can upset the supply, and so call for another
        played_as = build if keep_times else untimed(build)
        entries, supply_changes = _with_enough_supply(build, played_as)
        if unhindered and not supply_changes:
            break
        manager = (ProductionManager if is_outline(played_as) else Checklist)(played_as)
        jams: list[str] = []
        build = replace(build, entries=with_levels(_play_through(manager, entries, jams)))
        unhindered = None if jams else manager
        changes += supply_changes + jams
    started = unhindered.finish() if unhindered else None
    return Repaired(build, tuple(changes), started)


def untimed(build: Build) -> Build:
    entries = (
        e if isinstance(e, str) else e._replace(frame=None, supply=None) for e in build.entries
    )
    return replace(build, entries=tuple(entries))


def _with_enough_supply(build: Build, played_as: Build) -> tuple[Entries, list[str]]:
    race, entries, changes = build.race, list(build.entries), list[str]()
    if is_outline(played_as):
        return entries, changes
    supply_provider = ITEMS[rules.SUPPLY_PROVIDERS[race]]
    used, provided = rules.starting_supply(race)
    index = 0
    while index < len(entries) and provided < rules.MAX_SUPPLY_HALVES:
        entry = entries[index]
        if isinstance(entry, BuildItem):
            halves = (
                -rules.WORKER_HALVES if entry.via == "colony" else rules.used_halves(entry.item)
            )
            freed_halves = rules.WORKER_HALVES if entry.via == "trick" else 0
            if rules.missing_halves(halves, used, provided) > freed_halves:
                lead = 0 if used < _EARLY_HALVES else _LEAD_ITEMS
                _put_first(
                    supply_provider,
                    entries,
                    index,
                    max(index - lead, 0),
                    "supply would be full",
                    changes,
                )
                provided += supply_provider.provides_halves
                index += 1
                continue
            used, provided = used + halves, provided + rules.provided_halves(entry.item)
        index += 1
    return entries, changes


def _play_through(manager: ProductionManager, entries: Entries, changes: list[str]) -> Entries:
    index, tried = 0, set[tuple[int, Item]]()
    while index < len(entries):
        entry = entries[index]
        obstacle = manager.play(entry)
        if obstacle is None or isinstance(entry, str):
            index += 1
            continue
        remedy, where = obstacle.remedy, f"{entry.item.label}{at_time(entry)}"
        is_listed = any(
            isinstance(later, BuildItem) and later.item is remedy for later in entries[index:]
        )
        if (
            remedy
            and (is_listed or remedy is manager.game.supply_provider)
            and (index, remedy) not in tried
        ):
            tried.add((index, remedy))
            _put_first(
                remedy, entries, index, index, f"{where} would jam: {obstacle.reason}", changes
            )
        elif obstacle.is_supply:
            changes.append(f"Cut the build before {where}: {obstacle.reason}.")
            del entries[index:]
        else:
            changes.append(f"Left out {where}: {obstacle.reason}.")
            del entries[index]
    return entries


def _put_first(
    item: Item, entries: Entries, needed_at: int, put_at: int, why: str, changes: list[str]
) -> None:
    """Bring the next such item forward, or add one. It takes the time of what it goes before."""
    listed = (
        i
        for i in range(needed_at, len(entries))
        if isinstance(e := entries[i], BuildItem) and e.item is item
    )
    place = next(listed, None)
    entry = BuildItem(item) if place is None else entries.pop(place)
    before = next(e for e in entries[put_at:] if isinstance(e, BuildItem))
    assert isinstance(entry, BuildItem)
    entries.insert(put_at, entry._replace(frame=before.frame, supply=before.supply))
    verb = f"Added {item.label}" if place is None else f"Moved {item.label}{at_time(entry)} up"
    changes.append(
        f"{verb}{at_time(before).replace(' at ', ' to ' if place else ' at ')}, as {why}."
    )


def at_time(entry: BuildItem) -> str:
    return "" if entry.frame is None else f" at {format_time(entry.frame)}"
