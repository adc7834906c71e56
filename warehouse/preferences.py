"""What the dashboard is told once: who its user is, and what to follow."""

import json
from pathlib import Path
from typing import Any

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
    return [Path(path) for path in _stored_json(db, _FOLDERS) or ()]


def set_followed_folders(db: PathLike, folders: list[Path]) -> None:
    with connect(db, write=True) as connection:
        write_setting(connection, _FOLDERS, json.dumps([str(folder) for folder in folders]))


def forgotten_files(db: PathLike) -> dict[str, int]:
    """Those in followed folders, each with its time of change in nanoseconds."""
    return dict(_stored_json(db, _FORGOTTEN) or {})


def set_forgotten_files(db: PathLike, files: dict[str, int]) -> None:
    with connect(db, write=True) as connection:
        write_setting(connection, _FORGOTTEN, json.dumps(files) if files else None)


def _stored_json(db: PathLike, setting: str) -> Any:
    if not Path(db).exists():
        return None
    with connect(db) as connection:
        return json.loads(read_settings(connection).get(setting, "null"))
