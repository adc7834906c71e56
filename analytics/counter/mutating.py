"""Random changes to a build. They know the tech tree, and nothing of what beats what."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from random import Random

from comsat.analytics.counter.lists import MACRO_HATCHERY, MOST_ENTRIES
from comsat.analytics.counter.menu import Menu
from comsat.analytics.economy import needs
from comsat.broodwar import ITEMS, parse_time
from comsat.broodwar.tech_tree import all_prerequisites
from comsat.parsers.replay.commands import Rows

_REPEATED_UNITS = 8
_MOST_LEAD_FRAMES = parse_time("0:45")
_SECOND_CHANGE_CHANCE = 0.3
_URGENCY = 20  # the weight of adding something in time, for an attack that meets nothing


def continued(entries: list[int], menu: Menu) -> list[int]:
    """A list that runs out goes on with its last few units, as a bot would."""
    units = [it for it in entries if is_unit(it) and it != menu.supply_provider]
    last = units[-_REPEATED_UNITS:] or [menu.worker]
    return (entries + last * (MOST_ENTRIES // len(last)))[:MOST_ENTRIES]


def is_unit(entry: int) -> bool:
    return entry in _UNITS


_UNITS = frozenset(
    (needs.IS_TRAINED | needs.IS_HATCHED | (needs.UNITS_USED > 0)).nonzero()[0].tolist()
)


class Mutation:
    """One child of a played list. `harms` are of the attacks that hurt it, by their frames."""

    def __init__(
        self, menu: Menu, dice: Random, rows: Rows, harms: Mapping[int, float], mate: Rows
    ) -> None:
        self._menu, self._dice, self._harms, self._mate = menu, dice, harms, mate
        self._entries, self._frames = self._without_supply(rows)

    def child(self) -> list[int]:
        changes: dict[Callable[[], None], float] = {
            self._move: 4,
            self._remove: 3,
            self._remove_kind: 1.5,
            self._add_workers: 2,
            self._add_fighters: 2,
            self._add_in_time: _URGENCY * max(self._harms.values(), default=0),
            self._add_maker: 2,
            self._add_growth: 1,
            self._add_research: 1 if self._menu.research else 0,
            self._replace: 3,
            self._replace_kind: 1,
            self._cross: 1,
        }
        for _ in range(1 + (self._dice.random() < _SECOND_CHANGE_CHANCE)):
            self._entries = self._entries or [self._menu.worker]
            self._dice.choices([*changes], [*changes.values()])[0]()
        return continued(self._entries, self._menu)

    def _without_supply(self, rows: Rows) -> tuple[list[int], list[int]]:
        """All but the first, since mending puts the rest where the child needs it."""
        is_kept = rows["entry"] != self._menu.supply_provider
        is_kept[is_kept.argmin() if len(rows) else slice(0)] = True
        return rows["entry"][is_kept].tolist(), rows["frame"][is_kept].tolist()

    def _place(self) -> int:
        """Early ones more often, as all that follows turns on them."""
        return int(len(self._entries) * self._dice.random() ** 1.3)

    def _place_of_kind(self) -> int:
        """The one Academy is as likely as one of thirty SCVs, half of the time."""
        if self._dice.random() < 0.5:
            return self._place()
        kind = self._dice.choice(sorted(set(self._entries)))
        return self._dice.choice([at for at, entry in enumerate(self._entries) if entry == kind])

    def _fighter(self) -> int:
        """More often one that the build has, or could make at once."""
        have, fighters = set(self._entries), self._menu.fighters
        needed = {it: {*needs.REQUIRED[it].tolist()} - {needs.NOTHING} for it in fighters}
        weights = [6 if it in have else 1 / (0.5 + len(needed[it] - have)) for it in fighters]
        return self._dice.choices(fighters, weights)[0]

    def _spread(self, entry: int, at: int, count: int) -> None:
        gap = self._dice.randint(1, 5)
        for number in range(count):
            self._entries.insert(at + number * gap, entry)

    def _move(self) -> None:
        at = self._place_of_kind()
        places = self._dice.choice((-1, 1)) * self._dice.choice((1, 1, 2, 3, 5, 8, 14))
        self._entries.insert(max(at + places, 0), self._entries.pop(at))

    def _remove(self) -> None:
        del self._entries[self._place_of_kind()]

    def _remove_kind(self) -> None:
        """From some place on, with all that needs it if none is left."""
        at = self._place_of_kind()
        kind = self._entries[at]
        self._entries[at:] = [entry for entry in self._entries[at:] if entry != kind]
        if kind not in self._entries:
            self._entries = without_dependants(self._entries, kind, self._menu)

    def _add_workers(self) -> None:
        self._spread(self._menu.worker, self._place(), self._dice.choice((1, 1, 2, 4, 8)))

    def _add_fighters(self) -> None:
        self._spread(self._fighter(), self._place(), self._dice.choice((1, 1, 2, 4, 8)))

    def _add_in_time(self) -> None:
        """As often any fighter at all, since what the build has did not do."""
        is_any = self._dice.random() < 0.5
        fighter = self._dice.choice(self._menu.fighters) if is_any else self._fighter()
        [frame] = self._dice.choices([*self._harms], [*self._harms.values()])
        frame -= needs.FRAMES[fighter]
        at = bisect_left(self._frames, frame - self._dice.randrange(_MOST_LEAD_FRAMES))
        at = max(at - 1, 0)
        replaced = self._dice.choice((0, 0, 2, 4))
        near = self._entries[at : at + replaced]
        kept = [entry for entry in near if not is_unit(entry)]
        self._entries[at : at + replaced] = [fighter] * self._dice.choice((1, 1, 2, 3)) + kept
        if self._dice.random() < 0.6:
            self._hurry(fighter, at)

    def _hurry(self, fighter: int, at: int) -> None:
        """What it needs passes some of the workers before it, who are made after it instead."""
        needed, worker = all_prerequisites(ITEMS[fighter]), self._menu.worker
        before = self._entries[:at]
        places = (p for p, it in enumerate(before) if it != MACRO_HATCHERY and ITEMS[it] in needed)
        first = max(max(places, default=at) - self._dice.randint(1, 6), 0)
        workers = before[first:].count(worker)
        kept = [entry for entry in before[first:] if entry != worker]
        passed = [worker] * self._dice.randint(0, workers)
        self._entries[first : at + 1] = [*kept, *passed, fighter] + [worker] * (
            workers - len(passed)
        )

    def _add_maker(self) -> None:
        """With something for it to make."""
        fighter, at = self._fighter(), self._place()
        maker = int(needs.MAKER[fighter])
        if needs.IS_HATCHED[fighter]:
            macro = MACRO_HATCHERY in self._menu.growth
            maker = MACRO_HATCHERY if macro else self._menu.growth[0]
        if needs.IS_TRAINED[fighter] or needs.IS_HATCHED[fighter]:
            self._entries.insert(at, maker)
            self._spread(fighter, at + self._dice.randint(4, 12), self._dice.randint(0, 8))

    def _add_growth(self) -> None:
        at = self._place()
        self._entries.insert(at, self._dice.choice(self._menu.growth))
        self._spread(self._menu.worker, at + self._dice.randint(4, 16), self._dice.randint(0, 8))

    def _add_research(self) -> None:
        self._entries.insert(self._place(), self._dice.choice(self._menu.research))

    def _unit(self) -> int:
        return self._menu.worker if self._dice.random() < 0.3 else self._fighter()

    def _replace(self) -> None:
        at, unit = self._place(), self._unit()
        for place in range(at, min(at + self._dice.choice((1, 1, 2, 5)), len(self._entries))):
            if is_unit(self._entries[place]):
                self._entries[place] = unit

    def _replace_kind(self) -> None:
        at, unit, share = self._place(), self._unit(), self._dice.choice((0.3, 1))
        kind = self._entries[at]
        for place in range(at, len(self._entries)) if is_unit(kind) else ():
            if self._entries[place] == kind and self._dice.random() < share:
                self._entries[place] = unit

    def _cross(self) -> None:
        """It goes on as the mate does from some time, or begins as the mate does."""
        entries, frames = self._without_supply(self._mate)
        frame = self._dice.choice(self._frames or [0])
        mine, theirs = bisect_left(self._frames, frame), bisect_left(frames, frame)
        if self._dice.random() < 0.5:
            self._entries[mine:] = entries[theirs:]
        else:
            self._entries[:mine] = entries[:theirs]


def without_dependants(entries: list[int], gone: int, menu: Menu) -> list[int]:
    """Or else mending would bring back what they need."""
    if gone in (menu.worker, menu.supply_provider, menu.growth[0], MACRO_HATCHERY):
        return entries
    needing = {
        it for it in set(entries) - {MACRO_HATCHERY} if ITEMS[gone] in all_prerequisites(ITEMS[it])
    }
    return [entry for entry in entries if entry not in needing]
