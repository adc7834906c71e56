"""A book, its builds, and what it leaves out."""

import re
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from comsat.analytics.books.soundness import BOOK_FRAMES
from comsat.broodwar.reprs import short_repr
from comsat.broodwar.serialising import plural
from comsat.parsers import Build


@short_repr
@dataclass(frozen=True, slots=True)
class BookEntry:
    """A build, the record of its opening and follow-up, and the game that it was taken from.

    `matchup` has the builder's race first. `low` is the low end of the win rate's 95% interval.
    `marks` say why a strong player might not take it, and a sound build has none. `weight` is its
    share of its matchup's games, in percent.
    """

    matchup: str
    rank: int
    name: str
    opening: str
    follow_up: str | None
    games: int
    wins: int
    losses: int
    win_rate: float | None
    low: float
    game_id: str
    slot: int
    player: str
    replay: str
    changes: tuple[str, ...]
    build: Build
    unknown: int = 0
    opening_wins: int = 0  # with any follow-up
    opening_losses: int = 0
    eapm: int | None = None
    until_frame: int = BOOK_FRAMES
    marks: tuple[str, ...] = ()
    weight: int = 1


class LeftOut(NamedTuple):
    """An opening that a book lacks. `game_id` and `slot` are of its best game, if it has one."""

    matchup: str
    opening: str
    wins: int
    losses: int
    reason: str
    game_id: str | None
    slot: int | None


class Book(list[BookEntry]):
    """A list of builds that also knows which openings it has `left_out`."""

    def __repr__(self) -> str:
        names = [f"{entry.matchup} {entry.name}" for entry in self]
        return f"<Book of {plural(len(self), 'build')}: {reprlib.repr(names)}>"

    def __init__(self, entries: Iterable[BookEntry], left_out: Iterable[LeftOut]) -> None:
        super().__init__(entries)
        self.left_out = list(left_out)

    def summary(self) -> str:
        """How many openings it found and took, and why it left out the rest."""
        taken = len({(entry.matchup, entry.opening) for entry in self})
        reasons = Counter(opening.reason for opening in self.left_out).most_common()
        words = f"Found {plural(taken + len(self.left_out), 'opening')}, and took {taken:,}."
        counts = ", ".join(f"{reason} ({count:,})" for reason, count in reasons)
        return words + f" Left out: {counts}." * bool(reasons)


def plain_words(name: str) -> list[str]:
    """A name as words that are safe in any file system and any bot's parser."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.findall(r"[A-Za-z0-9]+", letters[:80]) or ["Build"]
