"""Files that are dropped on the page. They are kept beside the warehouse, each drop in a folder."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from comsat.broodwar import ComsatError
from comsat.warehouse.storage.database import PathLike

MOST_DROPPED_BYTES = 1 << 30

_MOST_FOLDERS, _MOST_LETTERS = 12, 150
_UNSAFE = re.compile(r'[\0-\x1f<>:"|?*]|[. ]$')  # on Windows
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")


def drop_folder(db: PathLike, drop: str) -> Path:
    if not re.fullmatch(r"\d[\d-]{0,39}", drop):
        raise ComsatError("A drop is named by digits and dashes.")
    warehouse = Path(db).resolve()
    return warehouse.with_name(f"{warehouse.stem}-dropped") / drop


async def save_dropped(folder: Path, name: str, pieces: AsyncIterator[bytes]) -> None:
    """`name` may have folders in it, as a trace's files do. Nothing is left of one that fails."""
    parts = [_plain(part) for part in re.split(r"[\\/]", name) if part not in ("", ".", "..")]
    if not parts:
        raise ComsatError("The file has no name.")
    for number in count(1):  # a namesake gets a folder, since a record's name tells whose it is
        target = folder.joinpath(f"({number})" * (number > 1), *parts[-_MOST_FOLDERS:])
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            file = target.open("xb")
            break
    try:
        with file:
            async for piece in pieces:
                file.write(piece)
    except BaseException:
        target.unlink()
        raise


def _plain(part: str) -> str:
    part = _UNSAFE.sub("_", part.encode(errors="replace").decode()[-_MOST_LETTERS:])
    return f"_{part}" if _DEVICE.match(part) else part
