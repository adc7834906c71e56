"""A book's `index.json`, which says what Comsat wrote into its folder."""

import hashlib
import json
import re
from pathlib import Path

from comsat.broodwar import ComsatError
from comsat.queries.books.rows import Row
from comsat.warehouse.storage.database import PathLike

INDEX = "index.json"

OUR_FILE = re.compile(r"([PTZ]v[PTZ]/)?\w[\w .()+-]*\.(json|txt)")


def book_rows(path: PathLike) -> list[Row]:
    """Those of a book that was written for a bot, from its folder or from its file there."""
    path = Path(path)
    index = read_index((path if path.is_dir() else path.parent) / INDEX)
    rows = [row for row in index["builds"] if "strategy" in row] if index else []
    rows = [row for row in rows if path.is_dir() or path.name in (row["file"], INDEX)]
    if not rows:
        raise ComsatError(f"{path} is no book that 'comsat book --bot' wrote, with its index.json.")
    if len({row["format"] for row in rows}) > 1:
        raise ComsatError(f"{path} has books for several bots. Name one of its files.")
    by_key = {(row["matchup"], row["strategy"]): {"weight": 1} | row for row in rows}
    return list(by_key.values())


def read_index(path: Path) -> Row | None:
    """The index, if it is one of ours. It may name only files of the kind that we write."""
    try:
        index: Row = json.loads(path.read_bytes())
        sound = (
            index["generator"] == "comsat"
            and isinstance(index["files"], dict)
            and all(isinstance(row, dict) for row in index.setdefault("left_out", []))
            and all(
                OUR_FILE.fullmatch(row["file"])
                and row["matchup"][0] + row["format"]
                and int(row["rank"])
                for row in index["builds"]
            )
        )
    except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        return None
    return index if sound else None


def is_ours(root: Path, name: str, index: Row | None) -> bool:
    if index is None or not (root / name).is_file():
        return False
    return bool(index["files"].get(name) == digest((root / name).read_bytes()))


def digest(content: bytes) -> str:
    """Git on Windows changes line endings, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
