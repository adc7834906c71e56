"""Following files that were moved or renamed, and perhaps changed as well."""

import os
from pathlib import Path
from typing import NamedTuple

import polars as pl

from comsat.warehouse.ingesting.old_versions import load_entries
from comsat.warehouse.ingesting.record_options import move_writers
from comsat.warehouse.ingesting.summary import FileNote
from comsat.warehouse.matching.corrections import is_continued, is_much_alike
from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import Connection, script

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


class Moves(NamedTuple):
    notes: list[FileNote]
    lookalikes: list[_Candidate]  # undated tables with much the same rows, which are both there


def follow_moves(connection: Connection) -> Moves:
    """Give each file that is gone its new path in `incoming`, as if it had changed there."""
    rows = connection.sql(script("ingesting", "move_candidates")).fetchall()
    candidates = [_Candidate(*row) for row in rows]
    moves = {c.old_path: c.new_path for c in reversed(candidates) if c.is_copy and c.is_gone()}
    changed = [c for c in candidates if not c.is_copy and (c.is_undated_table or c.is_gone())]
    entries = load_entries(connection, (id_ for c in changed for id_ in (c.old_id, c.new_id)))
    notes, lookalikes = {}, []
    for candidate in (c for c in changed if c.old_path not in moves):
        shorter, longer = sorted((entries[candidate.old_id], entries[candidate.new_id]), key=len)
        old_path, new_path = candidate.old_path, candidate.new_path
        is_too_short = candidate.is_undated_table and len(shorter) < 2
        is_alike = is_much_alike(shorter, longer)
        if candidate.is_gone() and not is_too_short and (is_alike or is_continued(shorter, longer)):
            moves.setdefault(old_path, new_path)
            if candidate.is_undated_table:
                notes[new_path] = f"Took this for {old_path}, which is gone and had such rows."
        elif candidate.is_undated_table and is_alike:
            lookalikes.append(candidate)
    if moves:
        table = pl.DataFrame(list(moves.items()), ["old_path", "new_path"], orient="row")
        with as_table(connection, "moves", table):
            move_writers(connection, "carried_writers")
            connection.execute(script("ingesting", "follow_moves"))
    return Moves([FileNote(path, words) for path, words in notes.items()], lookalikes)


def may_count_twice(connection: Connection, lookalikes: list[_Candidate]) -> list[FileNote]:
    """After `merging`: a warning for each table that was not joined to its lookalike."""
    of_source = "SELECT game_id FROM reports WHERE source_id = ?"
    notes: dict[str, str] = {}
    for pair in lookalikes:
        shared = connection.execute(
            f"{of_source} INTERSECT {of_source} LIMIT 1", [pair.old_id, pair.new_id]
        )
        if not shared.fetchall():
            notes.setdefault(pair.new_path, _MAY_COUNT_TWICE.format(pair.old_path))
    return [FileNote(path, words) for path, words in notes.items()]
