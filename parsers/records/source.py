"""A file as a reader sees it. Most are not records, so only the head is decoded until asked."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal, get_args

from comsat.parsers.records.model import RecordsError
from comsat.parsers.text_files import CODE_PAGES, decode_file, detect_encoding

HEAD_BYTES = 16 << 10
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 1 << 20

DateOrder = Literal["dmy", "mdy", "ymd"]

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json")
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")


@dataclass(frozen=True)
class RecordOptions:
    """What a file may not say for itself.

    `writer` is the bot that wrote it. `columns` maps a meaning, such as `winner`, to a table's
    heading. `dates` is how to read 01/02/24. `encoding` is that of files which are not in Unicode.
    `players` are those of a game of Planet Wars that names none, in order.
    """

    writer: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    dates: DateOrder | None = None
    encoding: str | None = None
    players: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.dates not in (None, *get_args(DateOrder)):
            raise RecordsError(f"'{self.dates}' is no order of a date. Use dmy, mdy or ymd.")
        try:
            b"\xff".decode(self.encoding or "utf-8", "replace")
        except (LookupError, ValueError):
            raise RecordsError(
                f"'{self.encoding}' is no encoding. Usual ones are cp949, cp1250, cp1251, cp1252, "
                "gbk and shift_jis."
            ) from None


@dataclass
class TextFile:
    path: PurePosixPath
    head_bytes: bytes
    load: Callable[[], bytes]
    beside: Callable[[str], bytes | None]  # a file by its path from this one's folder
    options: RecordOptions

    @cached_property
    def head(self) -> str:
        head = decode_file(self.head_bytes, self._encoding_of(self.head_bytes))
        is_text = self.path.suffix.lower() in _TEXT_SUFFIXES and not _BINARY.search(head)
        if "\0" in head.rstrip("\0") and is_text:  # zeros at the end cost a bot only its last line
            line = head.count("\n", 0, head.index("\0")) + 1
            raise RecordsError(
                f"Line {line} has a NUL byte, as a crash while writing can leave. Remove it."
            )
        return head.lstrip()

    @cached_property
    def encoding(self) -> str:
        return self._encoding_of(self.load())

    def _encoding_of(self, data: bytes) -> str:
        """The user's is only for code pages, so one option serves a folder of mixed files."""
        found = detect_encoding(data)
        return self.options.encoding or found if found in CODE_PAGES else found

    @property
    def encoding_warning(self) -> str | None:
        """What to tell the user if the code page had to be guessed."""
        if self.options.encoding or self.encoding not in CODE_PAGES:
            return None
        example = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", self.text)
        return (
            f"It is not in Unicode, and was read as {CODE_PAGES[self.encoding]} ({self.encoding}). "
            f"If '{example and example[0]}' is misspelt, name the right encoding with --encoding."
        )

    @cached_property
    def text(self) -> str:
        errors = "strict" if self.encoding == self.options.encoding else "replace"
        try:
            text = decode_file(self.load(), self.encoding, errors)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise RecordsError(
                f"Line {line} is not in {self.encoding}. Name another encoding with --encoding."
            ) from None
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
