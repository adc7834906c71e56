"""The detail of an event, as players would say it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from comsat.analytics.arrays import Integers
from comsat.analytics.story.events.log import EventKind
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.broodwar import ITEMS, format_time
from comsat.broodwar.items import counted
from comsat.broodwar.spells import SPELLS
from comsat.parsers.replay.commands import Rows


class Deed(NamedTuple):
    """An event whose place has no name yet. `army` and `target` are start slots."""

    kind: int
    frame: int
    army: int
    target: int
    point: complex
    detail: str | None


def logged_deeds(entries: Rows, make_ups: Integers) -> Iterator[Deed]:
    for entry, units in zip(entries.tolist(), make_ups.tolist(), strict=True):
        kind, frame, army, target, x, y, item, order, count, left_frame, _ = entry
        detail: str | None
        match kind:
            case EventKind.ATTACK | EventKind.MOVE_OUT | EventKind.HARASS:
                detail = ", ".join([_counted(*unit) for unit in units if unit[1]])
                if not detail:  # each of them was likelier dead than not
                    continue
                if kind == EventKind.ATTACK and sum(count for _, count in units) == 1:
                    continue
            case EventKind.SPELL:
                detail = SPELLS[order].name + (f" x{count}" if count > 1 else "")
            case EventKind.SCOUT:
                detail = f"{ITEMS[item].label}, left home at {format_time(left_frame)}"
            case EventKind.DROP:
                detail = _drop_words(item, count, units)
            case EventKind.RUSH:
                detail = "workers" if "worker" in ITEMS[item].traits else ITEMS[item].plural_label
            case EventKind.EXPAND:
                detail = f"{ITEMS[item].label}, flown in"
            case EventKind.RECALL | EventKind.NYDUS | EventKind.NUKE:
                detail = None
            case _:  # it was struck out
                continue
        yield Deed(kind, frame, army, target, complex(x, y), detail)


def make_up_value(detail: str) -> int:
    """The minerals plus gas of a make-up such as "12 Dragoons, 1 Reaver"."""
    parts = (part.partition(" ") for part in detail.split(", "))
    return sum(int(count) * _army_values().get(label, 0) for count, _, label in parts)


@cache
def _army_values() -> dict[str, int]:
    return {
        label: value
        for item, value in zip(ITEMS, KINDS["army_value"].tolist(), strict=True)
        for label in (item.label, item.plural_label)
        if value
    }


@cache
def _counted(item: int, count: int) -> str:
    return counted(ITEMS[item], count)


def _drop_words(transport: int, count: int, units: list[list[int]]) -> str | None:
    """The cargo has no numbers, since more are told to board than fit."""
    if not count:
        return None
    cargo = [ITEMS[item].plural_label if n > 1 else ITEMS[item].label for item, n in units if n]
    return _counted(transport, count) + (f" with {', '.join(cargo)}" if cargo else "")
