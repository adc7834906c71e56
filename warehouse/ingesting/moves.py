"""Following files that were moved or renamed, and perhaps changed as well."""

import os
from pathlib import Path
from typing import NamedTuple

import polars as pl

from comsat.warehouse.ingesting.old_versions import load_entries
from comsat.warehouse.ingesting.summary import FileNote
from comsat.warehouse.matching.corrections import Entry, is_continued
from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import Connection, script

_FEWEST_ROWS_OF_A_COPY = 3
_MAY_COUNT_TWICE = (
    "Its rows are much like those of {}. Without dates both count, so if that is a copy of this "
    "table, 'comsat forget' it."
)


class _Candidate(NamedTuple):
    old_file: bytes
    is_left_out: bool | None
    old_path: str
    new_path: str
    old_id: str
    new_id: str
    is_copy: bool
    is_undated_table: bool

    def is_gone(self) -> bool:
        return self.is_left_out or not Path(os.fsdecode(self.old_file)).exists()


def follow_moves(connection: Connection) -> list[FileNote]:
    """Give each file that is gone its new path in `incoming`, as if it had changed there."""
    rows = connection.sql(script("ingesting", "move_candidates")).fetchall()
    candidates = [_Candidate(*row) for row in rows]
    moves = {c.old_path: c.new_path for c in reversed(candidates) if c.is_copy and c.is_gone()}
    changed = [c for c in candidates if not c.is_copy and (c.is_undated_table or c.is_gone())]
    entries = load_entries(connection, (id_ for c in changed for id_ in (c.old_id, c.new_id)))
    notes = {}
    for candidate in (c for c in changed if c.old_path not in moves):
        shorter, longer = sorted((entries[candidate.old_id], entries[candidate.new_id]), key=len)
        old_path, new_path = candidate.old_path, candidate.new_path
        is_too_short = candidate.is_undated_table and len(shorter) < 2
        if candidate.is_gone() and not is_too_short and is_continued(shorter, longer):
            moves.setdefault(old_path, new_path)
            if candidate.is_undated_table:
                notes[new_path] = f"Took this for {old_path}, which is gone and began alike."
        elif candidate.is_undated_table and _may_count_twice(candidate, shorter, longer):
            notes.setdefault(new_path, _MAY_COUNT_TWICE.format(old_path))
    if moves:
        table = pl.DataFrame(list(moves.items()), ["old_path", "new_path"], orient="row")
        with as_table(connection, "moves", table):
            connection.execute(script("ingesting", "follow_moves"))
    return [FileNote(path, words) for path, words in notes.items()]


def _may_count_twice(candidate: _Candidate, shorter: list[Entry], longer: list[Entry]) -> bool:
    """Tables of one name that begin alike are joined anyway."""
    paths = (Path(path) for path in (candidate.old_path, candidate.new_path))
    names = {(path.parent.name, path.stem.split(" (")[0]) for path in paths}
    if len(shorter) < _FEWEST_ROWS_OF_A_COPY or (len(names) == 1 and is_continued(shorter, longer)):
        return False
    for skipped in (0, len(longer) - len(shorter)):  # new rows may stand at the end or on top
        alike = sum(a.content == b.content for a, b in zip(shorter, longer[skipped:], strict=False))
        if 3 * alike > 2 * len(shorter):
            return True
    return False
