"""The options that record files are read with, which a warehouse remembers."""

import json
from dataclasses import asdict
from pathlib import Path

from comsat.parsers import RecordOptions
from comsat.warehouse.storage.database import Connection, script
from comsat.warehouse.storage.settings import read_settings, write_setting

_WRITER_OF = "writer of "


def options_text(options: RecordOptions) -> str | None:
    """As `sources` keeps them. Another text for the same options would have a file read again."""
    if options == RecordOptions():
        return None
    values = asdict(options)
    for name in ("encoding", "players"):
        if not values[name]:
            del values[name]  # older warehouses have no such key
    return json.dumps(values, sort_keys=True)


def options_from(text: str | None) -> RecordOptions:
    return RecordOptions(**json.loads(text or "{}"))


def merged_options(*texts: str | None) -> str | None:
    """Each option from the first that gives it."""
    if not any(texts):
        return None
    given = {
        name: value
        for text in reversed(texts)
        for name, value in json.loads(text or "{}").items()
        if value
    }
    return options_text(RecordOptions(**given))


def remember_writer(connection: Connection, roots: list[Path], writer: str) -> None:
    for folder in filter(Path.is_dir, roots):
        write_setting(connection, _setting_of(folder.resolve()), writer)


def folder_writers(connection: Connection) -> dict[Path, str]:
    """The `--as` of each folder that was ever given one."""
    return {
        Path(json.loads(name.removeprefix(_WRITER_OF))): writer
        for name, writer in read_settings(connection).items()
        if name.startswith(_WRITER_OF)
    }


def forget_writers(connection: Connection, roots: list[Path]) -> None:
    for folder in folder_writers(connection):
        if any(folder.is_relative_to(root.resolve()) for root in roots):
            write_setting(connection, _setting_of(folder), None)


def _setting_of(folder: Path) -> str:
    return _WRITER_OF + json.dumps(str(folder))


def inherited_options(file: Path, writers: dict[Path, str]) -> str | None:
    """The options of the nearest folder that has any."""
    found = (writers[folder] for folder in (file.parents if writers else ()) if folder in writers)
    return options_text(RecordOptions(next(found, None)))


def move_writers(connection: Connection, query: str) -> None:
    """Within `merging`: give the sources that the query lists to the writers that it names."""
    connection.execute(f"CREATE TEMP TABLE moved AS {script('ingesting', query)}")
    connection.execute(script("ingesting", "move_writers"))
    connection.execute("DROP TABLE moved")
