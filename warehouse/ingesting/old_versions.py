"""What the warehouse keeps of a record file that was overwritten: the games that only it knew."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import polars as pl

from comsat.broodwar.serialising import plural
from comsat.warehouse.ingesting.summary import FileNote
from comsat.warehouse.matching.corrections import Comparison, Entry, compare_versions
from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import Connection, script
from comsat.warehouse.versions import RETRY

_MOST_LINES_LISTED = 5


class _OldVersion(NamedTuple):
    """`size_bytes` is known only at the ingest that finds it overwritten."""

    source_id: str
    sha256: str
    has_same_bytes: bool  # as its successor, which was read with other files beside it
    size_bytes: int | None
    path: str
    file: bytes
    successor_id: str
    is_table: bool
    is_one_game: bool  # as a replay is, so that what follows it is another
    is_rolling: bool
    has_greater_totals: bool


@dataclass(slots=True)
class Outdated:
    """The sources that are no longer whole in the warehouse, and what the user should know."""

    source_ids: set[str] = field(default_factory=set)
    notes: list[FileNote] = field(default_factory=list)


def trim_old_versions(connection: Connection) -> Outdated:
    """Within `merging`. The table `changed` has each `path` with what it held until now."""
    if not connection.sql("FROM changed LIMIT 1").fetchall():
        return Outdated()
    rows = connection.sql(script("ingesting", "old_versions")).fetchall()
    versions = [_OldVersion(*row) for row in rows]
    dropped = {version.source_id for version in versions if _has_only_grown(version)}
    versions = [version for version in versions if version.source_id not in dropped]
    versions = [version for version in versions if not version.is_one_game]
    entries = load_entries(connection, (i for v in versions for i in (v.source_id, v.successor_id)))
    corrected, notes = [], []
    for version in versions:
        found = compare_versions(entries[version.source_id], entries[version.successor_id])
        corrected += [(version.path, old.report_id) for old, _ in found.corrected]
        if _adds_nothing(version, found):
            dropped.add(version.source_id)
        if version.is_table and version.size_bytes is not None:
            notes += [FileNote(version.path, words) for words in _in_words(found)]
    trimmed = _remove_corrected(connection, corrected) if corrected else set()
    if dropped:
        remove(connection, dropped)
    return Outdated(dropped | trimmed, notes)


def _remove_corrected(connection: Connection, corrected: list[tuple[str, str]]) -> set[str]:
    """Gives the sources that lose a report. Should one come back, it has to be read again."""
    table = pl.DataFrame(corrected, ["path", "report_id"], orient="row")
    with as_table(connection, "corrected", table):
        reports = pl.DataFrame(connection.sql(script("ingesting", "corrected_reports")))
    source_ids = set(reports["source_id"])
    connection.execute(
        "UPDATE sources SET analysis_version = ? WHERE source_id IN (SELECT unnest(?))",
        [RETRY, list(source_ids)],
    )
    remove(connection, reports["report_id"])
    return source_ids


def load_entries(connection: Connection, source_ids: Iterable[str]) -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    if ids := set(source_ids):
        with as_table(connection, "compared", pl.DataFrame({"source_id": list(ids)})):
            rows = pl.DataFrame(connection.sql(script("ingesting", "entries")))
        for source_id, *entry in rows.iter_rows():
            entries[source_id].append(Entry(*entry))
    return entries


def remove(connection: Connection, ids: Iterable[str]) -> None:
    """Within `merging`: old versions with all their reports, or single reports."""
    with as_table(connection, "to_remove", pl.DataFrame({"source_id": list(ids)})):
        connection.execute("DELETE FROM former_paths WHERE source_id IN (FROM to_remove)")
        connection.execute(script("ingesting", "forget_sources"))


def _has_only_grown(version: _OldVersion) -> bool:
    """Then nothing in it can be better, and its last line may have been half written."""
    if version.has_same_bytes or version.size_bytes is None:
        return version.has_same_bytes
    try:
        with Path(os.fsdecode(version.file)).open("rb") as file:
            return hashlib.sha256(file.read(version.size_bytes)).hexdigest() == version.sha256
    except OSError:
        return False


def _adds_nothing(version: _OldVersion, found: Comparison) -> bool:
    # In a rolling file, an identical game in another place may be another game.
    has_rolled = version.is_rolling and any(a.position != b.position for a, b in found.unchanged)
    return not (found.missing or found.abridged or has_rolled or version.has_greater_totals)


def _in_words(found: Comparison) -> list[str]:
    """A table that was replaced by wholly other rows needs no word."""
    sentences = []
    if found.corrected:
        lines = [str(new.line) for _, new in found.corrected[:_MOST_LINES_LISTED]]
        more = ", ..." * (len(found.corrected) > len(lines))
        sentences.append(
            f"Took {plural(len(found.corrected), 'changed row')} as a correction of the game that "
            f"was there before (line {', '.join(lines)}{more})."
        )
    if found.missing and (found.unchanged or found.corrected or found.has_lookalikes):
        sentences.append(
            f"Kept {plural(len(found.missing), 'game')} that this file no longer has. "
            "If those rows were wrong, 'comsat forget' the file and ingest it again."
        )
    return sentences
