"""From the files of a trace's folder to the warehouse's rows."""

import hashlib
from pathlib import PurePosixPath

from comsat.parsers.records.source import TextFile
from comsat.parsers.traces.names import FOLDER_ENDING, INDEX_NAMES, SUMMARY_NAME
from comsat.warehouse.formats import TRACE, TRACE_PART
from comsat.warehouse.ingesting.rows.source_rows import SourceRows
from comsat.warehouse.matching.copies import short_id
from comsat.warehouse.storage.arrow import frame_of_rows
from comsat.warehouse.storage.packed_tables import pack_table


def is_of_trace(path: PurePosixPath) -> bool:
    """The summary is a game record like any other."""
    is_json = path.name.endswith((".json", ".zstd")) and path.name != SUMMARY_NAME
    return is_json and path.parent.name.lower().endswith(FOLDER_ENDING)


def trace_rows(file: TextFile) -> SourceRows:
    from comsat.parsers.traces.reader import parse_trace

    if file.path.name not in INDEX_NAMES:  # the index reads it, if it needs it
        return SourceRows(short_id(file.load()), "ok", None, TRACE_PART)
    read = hashlib.sha256(file.load())

    def beside(name: str) -> bytes | None:
        read.update((data := file.beside(name)) or b"")
        return data

    trace = parse_trace(file.load(), beside)
    source_id = short_id(read.digest())
    facts = {
        "source_id": source_id,
        "start_x": trace.tracer.start_x,
        "start_y": trace.tracer.start_y,
        "race": trace.tracer.race and trace.tracer.race.value,
        "last_frame": trace.last_frame,
        "has_sightings": trace.sightings is not None,
        "decision_count": trace.decisions.height,
        "entries": pack_table(trace.entries),
        "decisions": pack_table(trace.decisions),
    }
    tables = {"source_traces": frame_of_rows([facts])}
    if trace.sightings:
        seen = ({"source_id": source_id} | one._asdict() for one in trace.sightings)
        tables["source_sightings"] = frame_of_rows(seen)
    status = "damaged" if trace.problems else "ok"
    return SourceRows(source_id, status, " ".join(trace.problems) or None, TRACE, tables=tables)
