"""What linking knows of a report, and of the game that some reports make up."""

from dataclasses import dataclass, field
from typing import NamedTuple

REPLAY = "replay"


class Report(NamedTuple):
    report_id: str
    channel: str
    identity: str
    source_id: str
    position: int
    rolling: bool
    link: str | None
    map_key: str | None
    frames: int | None
    seconds: int | None  # since 1970
    folder: str


@dataclass(slots=True, eq=False)
class Game:
    """`reports` are best first, and each fact is from the best that has it."""

    reports: list[Report]
    ambiguous: bool = False
    links: set[str] = field(default_factory=set)
    map_key: str | None = None
    frames: int | None = None
    seconds: int | None = None

    @property
    def may_be_cut(self) -> bool:
        """A replay stops when its saver crashes, and so does one machine's report."""
        return all(r.channel == REPLAY or r.channel.endswith(" in part") for r in self.reports)

    def gather_facts(self) -> "Game":
        for report in self.reports:
            self.links |= {report.link} if report.link else set()
            self.map_key = self.map_key or report.map_key
            self.frames = self.frames or report.frames
            self.seconds = self.seconds or report.seconds
        return self
