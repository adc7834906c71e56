"""What one source says, ready to be written."""

from dataclasses import dataclass, field
from typing import Any

from comsat.analytics import BuildOrder, Label, Story
from comsat.parsers import Commands

Row = dict[str, Any]


@dataclass(slots=True)
class SourceRows:
    """One that failed has only a message."""

    source_id: str
    status: str
    message: str | None
    format: str | None = None
    retry: bool = False  # the failure may not be the file's

    # Of a record file.
    options: str | None = None
    tables: dict[str, Any] = field(default_factory=dict)

    # Of a replay.
    report: Row | None = None
    players: list[Row] = field(default_factory=list)
    chat: list[Row] = field(default_factory=list)
    map: Row | None = None
    builds: list[BuildOrder] = field(default_factory=list)
    story: Story | None = None  # without its squads
    packed_squads: bytes | None = None
    habits: dict[int, bytes] = field(default_factory=dict)  # by slot
    mechanics: dict[str, list[tuple[Any, ...]]] = field(default_factory=dict)  # by table
    terrain: Row | None = None
    commands: Commands | None = None
    slots: dict[int, int] = field(default_factory=dict)  # by the player id that commands carry


def label_columns(opening: Label | None, follow_up: Label | None) -> Row:
    names = ("opening", "opening_why", "follow_up", "follow_up_why")
    return dict(zip(names, (*(opening or (None, None)), *(follow_up or (None, None))), strict=True))
