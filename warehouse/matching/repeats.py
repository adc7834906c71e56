"""Telling apart identical games, which deterministic bots play, across copies of a record file."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Protocol

Run = tuple[str, ...]


class ReportInFile(Protocol):
    @property
    def report_id(self) -> str: ...
    @property
    def source_id(self) -> str: ...
    @property
    def identity(self) -> str: ...
    @property
    def position(self) -> int: ...


def number_repeats(reports: Sequence[ReportInFile], *, rolling: bool) -> dict[str, int]:
    """For each report, how many games with its identity came before its own.

    A `rolling` file drops its oldest games, so its copies are first joined where they overlap.
    """
    files: dict[str, list[ReportInFile]] = defaultdict(list)
    for report in sorted(reports, key=lambda report: report.position):
        files[report.source_id].append(report)
    runs = {
        source: tuple(report.identity for report in in_file) for source, in_file in files.items()
    }
    histories = _assemble(set(runs.values())) if rolling else []
    numbers = {}
    for source, in_file in files.items():
        earlier = (
            history[:at] for history in histories if (at := _find(runs[source], history)) >= 0
        )
        counts = Counter(next(earlier, ()))
        for report in in_file:
            numbers[report.report_id] = counts[report.identity]
            counts[report.identity] += 1
    return numbers


def _assemble(runs: set[Run]) -> list[Run]:
    """Join runs by their longest overlaps first, which gives the fewest games that explain them."""
    pieces = sorted(
        run for run in runs if not any(run != other and _find(run, other) >= 0 for other in runs)
    )
    overlaps = [
        (size, one, other)
        for one in pieces
        for other in pieces
        if one != other and (size := _overlap(one, other))
    ]
    following: dict[Run, tuple[Run, int]] = {}
    followers: set[Run] = set()
    for size, one, other in sorted(overlaps, key=lambda overlap: -overlap[0]):
        last = other
        while last in following:
            last = following[last][0]
        if one not in following and other not in followers and last != one:
            following[one] = other, size
            followers.add(other)
    histories = []
    for piece in (piece for piece in pieces if piece not in followers):
        history = piece
        while piece in following:
            piece, size = following[piece]
            history += piece[size:]
        histories.append(history)
    return histories


def _find(run: Run, history: Run) -> int:
    places = (at for at in range(len(history) - len(run) + 1) if history[at] == run[0])
    return next((at for at in places if history[at : at + len(run)] == run), -1)


def _overlap(one: Run, other: Run) -> int:
    """The length of the longest end of `one` that begins `other`."""
    places = (at for at in range(1, len(one)) if one[at] == other[0])
    return next((len(one) - at for at in places if one[at:] == other[: len(one) - at]), 0)
