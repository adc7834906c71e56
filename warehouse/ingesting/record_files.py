"""Ingest's work on a file that is not a replay. It is light, and stays in the main process."""

import hashlib
from pathlib import PurePosixPath

from comsat.analytics import OpeningRules
from comsat.broodwar import ComsatError
from comsat.parsers import Records, RecordsError
from comsat.parsers.planetwars.reader import holds_planetwars
from comsat.parsers.records.reader import recognise
from comsat.parsers.records.source import HEAD_BYTES, TextFile
from comsat.parsers.replay.sniff import MAX_FILE_BYTES
from comsat.warehouse.ingesting.archives.streams import BAD_CHECKSUM, Content
from comsat.warehouse.ingesting.file_finder import READ_ERRORS, FoundFile
from comsat.warehouse.ingesting.record_options import options_from
from comsat.warehouse.ingesting.rows.planetwars_rows import planetwars_rows
from comsat.warehouse.ingesting.rows.record_rows import problems_in_words, record_tables
from comsat.warehouse.ingesting.rows.source_rows import SourceRows
from comsat.warehouse.ingesting.rows.trace_rows import is_of_trace, trace_rows
from comsat.warehouse.matching.copies import short_id


def analyse_records(
    found: FoundFile, head: bytes, options: str | None, rules_text: str, *, apart: bool = False
) -> tuple[str, SourceRows] | None:
    """The content's hash and what it says, or None if the file is of no known format.

    `apart` makes it another source than the same content from another writer.
    """
    content: list[Content] = []

    def load() -> bytes:
        content[:] = content or [found.read()]
        if len(content[0].data) > MAX_FILE_BYTES:
            raise RecordsError(f"The file is above the limit of {MAX_FILE_BYTES >> 20} MB.")
        return content[0].whole_lines()

    if found.depth and len(head) < HEAD_BYTES:  # it may have broken off
        head = load()
    given = options_from(options)
    path = PurePosixPath(found.unpacked_path.replace("\\", "/"))
    file = TextFile(path, head, load, found.beside, given)
    try:
        if is_of_trace(path):
            rows = trace_rows(file)
        elif holds_planetwars(file.head):
            rows = planetwars_rows(file)
        elif records := recognise(file):
            load()
            context = (given.writer or "") * apart + (content[0].damage or "")
            rows = _record_rows(file, records, context, rules_text)
        elif _is_viewer_page(file):
            rows = planetwars_rows(file)
        else:
            return None
    except OSError:
        raise
    except Exception as error:  # one bad file never stops the rest
        data, damage = content[0] if content else Content(head)
        failure = SourceRows(short_id(data), "failed", str(error), options=options)
        if not isinstance(error, (ComsatError, *READ_ERRORS)):
            failure.message, failure.retry = f"Comsat itself failed: {error!r}.", True
        return hashlib.sha256(data).hexdigest(), mark_damaged(failure, damage)
    rows.options = options
    return hashlib.sha256(load()).hexdigest(), mark_damaged(rows, content[0].damage)


def _is_viewer_page(file: TextFile) -> bool:
    """A page that a browser saved may have its game after long styles and scripts."""
    is_page = file.path.suffix.lower() in (".htm", ".html")
    return is_page and holds_planetwars(file.load().decode(errors="replace"))


def _record_rows(file: TextFile, records: Records, context: str, rules_text: str) -> SourceRows:
    # A file's name can be part of what it says, so the same bytes can be two sources.
    source_id = short_id(file.load() + (records.context + context).encode(errors="replace"))
    writer = file.options.writer
    is_empty = records.problems and not records.games and not records.tallies
    notes = problems_in_words(records) or _self_play(records, writer), file.encoding_warning
    return SourceRows(
        source_id,
        status="failed" if is_empty else "damaged" if records.problems else "ok",
        message=" ".join(filter(None, notes)) or None,
        format=None if is_empty else records.format,
        tables=record_tables(source_id, records, bool(writer), OpeningRules(rules_text)),
    )


def mark_damaged(rows: SourceRows, damage: str | None) -> SourceRows:
    """Add what is wrong with the file's packing to what is wrong with its content."""
    if damage:
        loss = "some of it may be wrong" if damage == BAD_CHECKSUM else "the rest of it is lost"
        rows.message = f"The packed file {damage}, so {loss}. {rows.message or ''}".rstrip()
        rows.status = "damaged" if rows.format else "failed"
    return rows


def _self_play(records: Records, writer: str | None) -> str | None:
    if writer and records.games and {side.name for side in records.games[0].sides} == {writer}:
        return f"It has {writer} play itself. If another bot wrote it, name that one with --as."
    return None
