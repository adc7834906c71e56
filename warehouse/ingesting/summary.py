"""What a run of ingest reports."""

from dataclasses import dataclass, field
from typing import NamedTuple


class FileNote(NamedTuple):
    path: str
    message: str


@dataclass(slots=True)
class IngestSummary:
    """What became of each file. Several files can tell of one game, and one file of many.

    `ambiguous_games` are those in the warehouse that another source may tell of too, unjoined.
    """

    added: int = 0
    known: int = 0
    renewed: int = 0
    skipped: int = 0
    damaged: int = 0  # among the added, known and renewed
    failed: list[FileNote] = field(default_factory=list)
    warnings: list[FileNote] = field(default_factory=list)
    new_games: int = 0
    total_games: int = 0
    ambiguous_games: int = 0
    waiting: int = 0  # files left for later, because they may still be being written
    new_planetwars_games: int = 0  # the counts above are of Brood War
    planetwars_games: int = 0

    @property
    def files(self) -> int:
        return self.added + self.known + self.renewed + self.skipped + len(self.failed)
