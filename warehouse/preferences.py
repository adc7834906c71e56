"""What the dashboard is told once: who its user is, and what to follow."""

import json
from pathlib import Path

from comsat.warehouse.storage.database import Connection, PathLike, connect
from comsat.warehouse.storage.settings import read_settings, write_setting

_ME, _FOLDERS, _FORGOTTEN = "me", "followed folders", "forgotten files"


def stored_me(connection: Connection) -> str | None:
    """Empty if the user is none of the players, and None until they have said."""
    return read_settings(connection).get(_ME)


def set_me(db: PathLike, name: str) -> None:
    """Say who the user is. An empty name is nobody."""
    with connect(db, write=True) as connection:
        write_setting(connection, _ME, name)


def followed_folders(db: PathLike) -> list[Path]:
    if not Path(db).exists():
        return []
    with connect(db) as connection:
        return [Path(path) for path in json.loads(read_settings(connection).get(_FOLDERS, "[]"))]


def set_followed_folders(db: PathLike, folders: list[Path]) -> None:
    with connect(db, write=True) as connection:
        write_setting(connection, _FOLDERS, json.dumps([str(folder) for folder in folders]))


def forgotten_files(db: PathLike) -> dict[str, int]:
    """Those in followed folders, each with its time of change in nanoseconds."""
    if not Path(db).exists():
        return {}
    with connect(db) as connection:
        return dict(json.loads(read_settings(connection).get(_FORGOTTEN, "{}")))


def set_forgotten_files(db: PathLike, files: dict[str, int]) -> None:
    with connect(db, write=True) as connection:
        write_setting(connection, _FORGOTTEN, json.dumps(files) if files else None)
