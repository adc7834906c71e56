"""Ingest's work on a file that is not a replay. It is light, and stays in the main process."""

import hashlib
import json
from dataclasses import asdict
from pathlib import PurePosixPath

from comsat.analytics import OpeningRules
from comsat.parsers import RecordOptions, RecordsError
from comsat.parsers.records.reader import recognise
from comsat.parsers.records.source import HEAD_BYTES, TextFile
from comsat.parsers.replay.reader import MAX_FILE_BYTES
from comsat.warehouse.analysis import Analysis
from comsat.warehouse.copies import short_id
from comsat.warehouse.finder import Found
from comsat.warehouse.record_rows import problems_in_words, record_tables


def options_text(options: RecordOptions) -> str | None:
    """As `sources` keeps them."""
    return None if options == RecordOptions() else json.dumps(asdict(options), sort_keys=True)


def analyse_records(
    found: Found, head: bytes, options: str | None, rules_text: str
) -> tuple[str, Analysis] | None:
    """The content's hash and what it says, or None if the file is of no known format."""
    content = [head] if len(head) < HEAD_BYTES else []

    def load() -> bytes:
        content[:] = content or [found.read()]
        if len(content[0]) > MAX_FILE_BYTES:
            raise RecordsError(f"The file is above the limit of {MAX_FILE_BYTES >> 20} MB.")
        return content[0]

    given = RecordOptions(**json.loads(options or "{}"))
    path = PurePosixPath(found.path.replace("\\", "/").removesuffix(".gz"))
    try:
        records = recognise(TextFile(path, head, load, found.beside, given))
        if records is None:
            return None
        data = load()
    except RecordsError as error:
        data = content[0] if content else head
        return hashlib.sha256(data).hexdigest(), Analysis(
            short_id(data), "failed", str(error), options=options
        )
    # A file's name can be part of what it says, so the same bytes under two names are two sources.
    source_id = short_id(data + records.context.encode())
    is_empty = records.problems and not records.games and not records.tallies
    return hashlib.sha256(data).hexdigest(), Analysis(
        source_id,
        status="failed" if is_empty else "damaged" if records.problems else "ok",
        message=problems_in_words(records),
        format=None if is_empty else records.format,
        options=options,
        tables=record_tables(source_id, records, bool(given.writer), OpeningRules(rules_text)),
    )
