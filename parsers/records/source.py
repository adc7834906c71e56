"""A file as a reader sees it. Most are not records, so only the head is decoded until asked."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

from comsat.parsers.records.model import RecordsError
from comsat.parsers.text_files import decode_file

HEAD_BYTES = 16 << 10
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 1 << 20


@dataclass(frozen=True)
class RecordOptions:
    """What a file may not say for itself.

    `writer` is the bot that wrote it. `columns` maps a meaning, such as `winner`, to a table's
    heading. `dates` is how to read 01/02/2024.
    """

    writer: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    dates: Literal["dmy", "mdy"] | None = None


@dataclass
class TextFile:
    path: PurePosixPath
    head_bytes: bytes
    load: Callable[[], bytes]
    beside: Callable[[str], bytes | None]  # a file by its path from this one's folder
    options: RecordOptions

    @cached_property
    def head(self) -> str:
        return decode_file(self.head_bytes, was_cut=len(self.head_bytes) >= HEAD_BYTES).lstrip()

    @cached_property
    def text(self) -> str:
        text = decode_file(self.load())
        if text.count("\n") > MAX_LINES:
            raise RecordsError(f"The file is above the limit of {MAX_LINES:,} lines. Split it.")
        if _has_long_line(text) and not re.match(r"[\[{]|var ", self.head):  # JSON is one line
            raise RecordsError(f"A line is above the limit of {MAX_LINE_LENGTH:,} characters.")
        return text

    def lines(self) -> Iterator[tuple[int, str]]:
        """Those that are not blank, stripped and numbered from 1."""
        for number, line in enumerate(self.text.split("\n"), 1):
            if stripped := line.strip():
                yield number, stripped

    def has_line(self, pattern: str) -> bool:
        """Whether one of the first lines begins so. The very first may be the one that is bad."""
        return any(re.match(pattern, line.strip()) for line in self.head.split("\n", 12)[:12])

    def opponent(self, prefix: str = "") -> str:
        """The name in a file name such as `om_Iron_bot.txt`, without a copy's ` (2)`."""
        stem = re.sub(r"( \(\d+\)| - Copy)+$", "", self.path.stem)
        return re.sub(f"(?i)^{prefix}", "", stem) or stem


def _has_long_line(text: str) -> bool:
    start = 0
    while len(text) - start > MAX_LINE_LENGTH:
        if not (start := text.rfind("\n", start, start + MAX_LINE_LENGTH + 1) + 1):
            return True
    return False
