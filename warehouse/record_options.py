"""The options that record files are read with, which a warehouse remembers."""

import json
from dataclasses import asdict
from pathlib import Path

from comsat.parsers import RecordOptions
from comsat.warehouse.database import Connection

_FOLDER = "writer of "


def options_text(options: RecordOptions) -> str | None:
    """As `sources` keeps them."""
    return None if options == RecordOptions() else json.dumps(asdict(options), sort_keys=True)


def options_from(text: str | None) -> RecordOptions:
    return RecordOptions(**json.loads(text or "{}"))


def layered(*texts: str | None) -> str | None:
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


def folder_writers(
    connection: Connection, roots: list[Path], writer: str | None
) -> dict[Path, str]:
    """The `--as` of each folder that was ever given one, with this run's."""
    for root in roots if writer else ():
        if root.is_dir():
            name = _FOLDER + json.dumps(str(root.resolve()))
            connection.execute("DELETE FROM settings WHERE name = ?", [name])
            connection.execute("INSERT INTO settings VALUES (?, ?)", [name, writer])
    rows = connection.sql(f"SELECT name, value FROM settings WHERE name LIKE '{_FOLDER}%'")
    return {Path(json.loads(name.removeprefix(_FOLDER))): value for name, value in rows.fetchall()}


def forget_writers(connection: Connection, roots: list[Path]) -> None:
    for folder in folder_writers(connection, [], None):
        if any(folder.is_relative_to(root.resolve()) for root in roots):
            name = _FOLDER + json.dumps(str(folder))
            connection.execute("DELETE FROM settings WHERE name = ?", [name])


def inherited(file: Path, writers: dict[Path, str]) -> str | None:
    """The options of the nearest folder that has any."""
    found = (writers[folder] for folder in (file.parents if writers else ()) if folder in writers)
    return options_text(RecordOptions(next(found, None)))
