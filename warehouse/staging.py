"""Putting a game's replay where the game's client lists it."""

import hashlib
import os
import re
from itertools import count
from pathlib import Path

from comsat.broodwar import ComsatError
from comsat.warehouse.ingesting.archives.unpacking import unpack
from comsat.warehouse.ingesting.file_finder import find_files
from comsat.warehouse.storage.database import PathLike, connect, script

STAGING_FOLDER = "000 Comsat"  # which the client lists first
_MOST_LETTERS = 26  # patch 1.16 lists no longer name


def stage_replay(db: PathLike, game_id: str, replays_folder: Path) -> Path:
    """Copy a game's longest replay that is still on disk. No file is overwritten."""
    with connect(db) as connection:
        copies = connection.execute(script("ingesting", "replay_copies"), [game_id]).fetchall()
    for path, file, sha256, names in copies:
        if data := _content(path, Path(os.fsdecode(file)), sha256):
            name = " v ".join(re.sub(r"[^\w-]", "", name)[:9] for name in names[:2])
            return _write_new(
                replays_folder / STAGING_FOLDER, f"{game_id[:4]} {name}"[:_MOST_LETTERS], data
            )
    raise ComsatError("This game's replay is no longer where it was ingested from.")


def _content(path: str, file: Path, sha256: str) -> bytes | None:
    for on_disk in find_files([file], set()):
        for found in unpack(on_disk) if on_disk.is_archive else [on_disk]:
            if found.open and (found.path == path or not on_disk.is_archive):
                data = found.read().data
                return data if hashlib.sha256(data).hexdigest() == sha256 else None
    return None


def _write_new(folder: Path, stem: str, data: bytes) -> Path:
    folder.mkdir(exist_ok=True)
    for number in count(1):
        target = folder / (f"{stem.strip()}.rep" if number == 1 else f"{stem[:20]} ({number}).rep")
        try:
            with target.open("xb") as file:
                file.write(data)
            break
        except FileExistsError:
            if target.is_file() and target.read_bytes() == data:
                break
    return target
