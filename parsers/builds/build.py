"""A build as a bot is given it: a list to work through."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from comsat.broodwar import ITEMS, ComsatError, Item, Race, item_named
from comsat.broodwar.reprs import short_repr

MAX_ITEMS = 5000

_TOP_LEVELS = {item.name: item.level for item in ITEMS}


class BuildFileError(ComsatError):
    """A file holds no build, or one that cannot be understood."""


class BuildItem(NamedTuple):
    """One thing to make. `place` is in Steamhammer's words, and `supply` as on screen.

    `via` is `trick` for a unit made by the extractor trick, and `colony` for a Sunken or Spore
    Colony that stands for its Creep Colony too.
    """

    item: Item
    place: str | None = None
    via: Literal["trick", "colony"] | None = None
    frame: int | None = None
    supply: int | None = None


@short_repr
@dataclass(frozen=True, slots=True)
class Build:
    """`entries` are items, and Steamhammer's commands such as `go scout`.

    `warnings` tell of what Comsat understood in the file, but no bot would. One that was read from
    a bot's book has its `lines` as written, and `group` is its `OpeningGroup`.
    """

    name: str
    race: Race
    entries: tuple[BuildItem | str, ...]
    warnings: tuple[str, ...] = field(default=(), compare=False)
    lines: tuple[str, ...] = field(default=(), compare=False, repr=False)
    group: str | None = field(default=None, compare=False)

    @property
    def items(self) -> list[BuildItem]:
        return [entry for entry in self.entries if isinstance(entry, BuildItem)]


def with_levels(entries: Iterable[BuildItem | str]) -> tuple[BuildItem | str, ...]:
    """No format gives an upgrade's level: it is listed again for the next one."""
    counts: Counter[str] = Counter()
    levelled = []
    for entry in entries:
        if isinstance(entry, BuildItem) and _TOP_LEVELS[name := entry.item.name] > 1:
            counts[name] += 1
            entry = entry._replace(item=item_named(name, min(counts[name], _TOP_LEVELS[name])))
        levelled.append(entry)
    return tuple(levelled)
