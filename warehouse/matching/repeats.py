"""Telling apart identical games, which deterministic bots play, across copies of a record file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from comsat.warehouse.matching.reports import Report

Run = str  # a file's games in order, with a character for each identity


def number_repeats(reports: Sequence[Report], *, rolling: bool) -> dict[str, int]:
    """For each report, how many games with its identity came before its own.

    A `rolling` file drops its oldest games, so its copies are first joined where they overlap.
    """
    files: dict[str, list[Report]] = defaultdict(list)
    for report in sorted(reports, key=lambda report: report.position):
        files[report.source_id].append(report)
    befores = _numbers_before(files) if rolling and len(files) > 1 else {}
    numbers = {}
    for source, in_file in files.items():
        counts = Counter(befores.get(source, {}))
        for report in in_file:
            numbers[report.report_id] = counts[report.identity]
            counts[report.identity] += 1
    return numbers


def _numbers_before(files: dict[str, list[Report]]) -> dict[str, dict[str, int]]:
    """For each file, how often each of its identities came before the file begins."""
    identities = sorted({report.identity for in_file in files.values() for report in in_file})
    letters = dict(zip(identities, map(chr, count()), strict=False))
    runs = {
        source: "".join(letters[report.identity] for report in in_file)
        for source, in_file in files.items()
    }
    holding = _by_letter(_assemble(set(runs.values())))
    places = defaultdict(list)
    for source, run in runs.items():
        history = next(history for history in holding[run[0]] if run in history)
        places[history].append((history.index(run), source))
    befores = {}
    for history, starts in places.items():
        counts, counted = Counter[str](), 0
        for start, source in sorted(starts):
            counts.update(history[counted:start])
            counted = start
            befores[source] = {identities[ord(letter)]: counts[letter] for letter in runs[source]}
    return befores


def _by_letter(runs: Iterable[Run]) -> dict[str, list[Run]]:
    holding = defaultdict(list)
    for run in runs:
        for letter in set(run):
            holding[letter].append(run)
    return holding


def _assemble(runs: set[Run]) -> list[Run]:
    """Join runs by their longest overlaps first, which gives the fewest games that explain them."""
    holding = _by_letter(runs)
    pieces = sorted(
        run for run in runs if not any(run != other and run in other for other in holding[run[0]])
    )
    holding = _by_letter(pieces)
    overlaps = sorted(
        (-size, one, other)
        for other in pieces
        for one in holding[other[0]]
        if one != other and (size := _overlap(one, other))
    )
    following: dict[Run, tuple[Run, int]] = {}
    followers: set[Run] = set()
    other_end = {piece: piece for piece in pieces}  # of the chain that a piece begins or ends
    for negative_size, one, other in overlaps:
        if one not in following and other not in followers and other_end[other] != one:
            following[one] = other, -negative_size
            followers.add(other)
            first, last = other_end[one], other_end[other]
            other_end[first], other_end[last] = last, first
    histories = []
    for piece in (piece for piece in pieces if piece not in followers):
        history = piece
        while piece in following:
            piece, size = following[piece]
            history += piece[size:]
        histories.append(history)
    return histories


def _overlap(one: Run, other: Run) -> int:
    """The length of the longest end of `one` that begins `other`."""
    at = 0
    while (at := one.find(other[0], at + 1)) > 0:
        if other.startswith(one[at:]):
            return len(one) - at
    return 0
