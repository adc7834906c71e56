"""Following files that were moved or renamed, and perhaps changed as well."""

import os
from pathlib import Path
from typing import NamedTuple

import polars as pl

from comsat.warehouse.ingesting.old_versions import load_entries
from comsat.warehouse.ingesting.summary import FileNote
from comsat.warehouse.matching.corrections import is_continued
from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import Connection, script


class _Candidate(NamedTuple):
    old_file: bytes
    old_path: str
    new_path: str
    old_id: str
    new_id: str
    is_copy: bool
    is_undated_table: bool


def follow_moves(connection: Connection) -> list[FileNote]:
    """Give each file that is gone its new path in `incoming`, as if it had changed there."""
    rows = connection.sql(script("ingesting", "move_candidates")).fetchall()
    gone = [_Candidate(*row) for row in rows if not Path(os.fsdecode(row[0])).exists()]
    changed = [candidate for candidate in gone if not candidate.is_copy]
    entries = load_entries(connection, (id_ for c in changed for id_ in (c.old_id, c.new_id)))
    moves, notes = {c.old_path: c.new_path for c in reversed(gone) if c.is_copy}, []
    for candidate in changed:
        old, new = entries[candidate.old_id], entries[candidate.new_id]
        is_too_short = candidate.is_undated_table and min(len(old), len(new)) < 2
        if candidate.old_path not in moves and not is_too_short and is_continued(old, new):
            moves[candidate.old_path] = candidate.new_path
            if candidate.is_undated_table:
                words = f"Took this for {candidate.old_path}, which is gone and began alike."
                notes.append(FileNote(candidate.new_path, words))
    if moves:
        table = pl.DataFrame(list(moves.items()), ["old_path", "new_path"], orient="row")
        with as_table(connection, "moves", table):
            connection.execute(script("ingesting", "follow_moves"))
    return notes
