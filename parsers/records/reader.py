"""Finding out from its content which format a file has. To add a bot, list its module here."""

import os
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from comsat.parsers.records import (
    aiur,
    bananabrain,
    basil,
    cherrypi,
    cherryvis,
    mcrave,
    microwave,
    purplewave,
    sc_docker,
    stardust,
    steamhammer,
    table,
    tournament_detailed,
    tournament_reports,
    tournament_script,
    ualbertabot,
)
from comsat.parsers.records.model import Records, RecordsError
from comsat.parsers.records.source import HEAD_BYTES, RecordOptions, TextFile

# The least particular come last.
_BOTS = (
    microwave.read,
    bananabrain.read,
    stardust.read,
    purplewave.read,
    mcrave.read,
    cherrypi.read,
    aiur.read,
    ualbertabot.read,
)
READERS: tuple[Callable[[TextFile], Records | None], ...] = (
    steamhammer.read,
    tournament_reports.read,
    tournament_detailed.read,
    tournament_script.read,
    sc_docker.read,
    basil.read,
    cherryvis.read,
    *_BOTS,
    table.read,
)


def recognise(file: TextFile) -> Records | None:
    """The file's records, or None if it is of no known format."""
    # When a machine stops during a write, the rest of the file can be zeros.
    written = file.head.rstrip("\0")
    if not written or "\0" in written:
        return None
    readers = READERS if written == file.head else (steamhammer.read, *_BOTS)
    try:
        return next(filter(None, (read(file) for read in readers)), None)
    except RecursionError:
        raise RecordsError("It is nested too deeply.") from None


def read_records(path: str | os.PathLike[str], options: RecordOptions | None = None) -> Records:
    """Read a bot's record or a tournament's results. Bad records are listed in `problems`."""
    on_disk = Path(path).absolute()

    def beside(name: str) -> bytes | None:
        other = on_disk.parent / name
        return other.read_bytes() if other.is_file() else None

    try:
        data = on_disk.read_bytes()
        file = TextFile(
            PurePosixPath(on_disk.as_posix()),
            data[:HEAD_BYTES],
            lambda: data,
            beside,
            options or RecordOptions(),
        )
        if not (records := recognise(file)):
            raise RecordsError("It is in no format of game records that Comsat knows.")
    except OSError as error:
        raise RecordsError(f"{path}: {error.strerror}.") from error
    except RecordsError as error:
        raise RecordsError(f"{path}: {error}") from None
    return records
