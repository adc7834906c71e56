"""What comes of playing a build."""

from dataclasses import dataclass
from typing import NamedTuple

from comsat.broodwar import Item, format_time
from comsat.broodwar.reprs import short_repr


class Started(NamedTuple):
    """An item as played. `added` marks what the bot makes by itself, unlisted."""

    item: Item
    frame: int
    supply: int
    complete_frame: int
    waited_for: str | None
    added: bool = False


class Jam(NamedTuple):
    """The item, counted from 1, that can never start, or at which a bot gives up its book."""

    number: int
    item: Item
    frame: int
    reason: str
    is_supply: bool


class Dropped(NamedTuple):
    """An item, counted from 1, that a bot passes over or gets wrong."""

    number: int
    item: Item
    frame: int
    reason: str


@short_repr
@dataclass(frozen=True, slots=True)
class Play:
    """`misread` has a sentence for each thing in the file that the bot would take wrongly."""

    started: tuple[Started, ...]
    jam: Jam | None
    dropped: tuple[Dropped, ...] = ()
    misread: tuple[str, ...] = ()

    @property
    def faults(self) -> list[str]:
        """All that goes wrong, as sentences. A build that plays through has none."""
        items: list[tuple[str, Dropped | Jam]] = [("Loses", one) for one in self.dropped]
        items += [("Jams at", self.jam)] if self.jam else []
        return list(self.misread) + [
            f"{verb} item {it.number}, {it.item.label}, at {format_time(it.frame)}: {it.reason}."
            for verb, it in items
        ]
