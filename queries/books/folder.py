"""Writing a book into a folder, without touching what Comsat did not write there."""

import hashlib
import json
import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from comsat.analytics.books.exporting import Target
from comsat.broodwar import ComsatError
from comsat.parsers import kasobot_json, steamhammer_json, ualbertabot_json
from comsat.queries.books.ranking import BookEntry
from comsat.warehouse.storage.database import PathLike

INDEX = "index.json"

Row = dict[str, Any]

log = logging.getLogger(__name__)


def write_book(
    entries: Sequence[BookEntry],
    folder: PathLike,
    target: Target = "kasobot",
    *,
    force: bool = False,
) -> list[Row]:
    """Write the builds and `index.json`, and return the index's rows for them.

    Comsat's own earlier files for the same races and format are replaced. If any other file is in
    the way, or one of those was edited, nothing is written unless `force`.
    """
    root = Path(folder)
    rows, files = _kasobot_files(entries) if target == "kasobot" else _book_file(entries, target)
    try:
        old = _read_index(root / INDEX)
        in_the_way = [
            name for name in files if (root / name).exists() and not _is_ours(root, name, old)
        ]
        in_the_way += [INDEX] * (old is None and (root / INDEX).exists())
        if in_the_way and not force:
            raise ComsatError(
                f"{root / in_the_way[0]} is not as Comsat wrote it, so nothing was written. "
                "Move it, or add --force to overwrite it."
            )
        races, old_rows = {entry.matchup[0] for entry in entries}, old["builds"] if old else []
        others = {
            r["file"] for r in old_rows if r["format"] != target or r["matchup"][0] not in races
        }
        if lost := others & files.keys():
            raise ComsatError(
                f"{root / lost.pop()} holds other races' builds. Give --out another folder."
            )
        kept = [row for row in old_rows if row["file"] in others]
        stale = sorted({row["file"] for row in old_rows} - others - files.keys())
        ours = [name for name in stale if _is_ours(root, name, old)]
        digests = {row["file"]: old["files"].get(row["file"]) for row in kept if old}
        digests |= {name: _digest(text.encode()) for name, text in files.items()}
        builds = sorted(kept + rows, key=lambda row: (row["format"], row["matchup"], row["rank"]))
        index = {"generator": "comsat", "builds": builds, "files": dict(sorted(digests.items()))}
        _replace_files(
            root, files | {INDEX: json.dumps(index, indent=2, ensure_ascii=False) + "\n"}
        )
        for name in ours:
            (root / name).unlink()
        if ours:
            log.warning("Removed %d of the earlier book's files, which this one lacks.", len(ours))
        for name in stale:
            if (root / name).exists():
                log.warning(
                    "Kept %s, which was edited, though it is not in this book.", root / name
                )
    except OSError as error:
        raise ComsatError(f"Cannot write {error.filename or root}: {error.strerror}.") from error
    return rows


def plain_words(name: str) -> list[str]:
    """A name as words that are safe in any file system and any bot's parser."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.findall(r"[A-Za-z0-9]+", letters[:80]) or ["Build"]


def _kasobot_files(entries: Sequence[BookEntry]) -> tuple[list[Row], dict[str, str]]:
    rows, files = [], {}
    for entry in entries:
        name = f"{entry.matchup}/{entry.rank:02}-{'-'.join(plain_words(entry.name)).lower()}.json"
        files[name] = kasobot_json(entry.build)
        rows.append(_row(entry, "kasobot", name))
    return rows, files


def _book_file(entries: Sequence[BookEntry], target: Target) -> tuple[list[Row], dict[str, str]]:
    rows, builds, used = [], [], Counter[str]()
    weights: dict[str, dict[str, int]] = defaultdict(dict)
    races = {entry.build.race.lower() for entry in entries}
    file = f"{target}-{races.pop()}.json" if len(races) == 1 else f"{target}.json"
    for entry in entries:
        # No rank in the name: the bot's own records know an opening by it.
        words = (word[0].upper() + word[1:] for word in plain_words(entry.name))
        name = f"{entry.matchup}_{''.join(words)}"
        used[name] += 1
        name += f"_{used[name]}" * (used[name] > 1)
        builds.append(replace(entry.build, name=name))
        # No build outweighs one that ranks above it.
        weight = min([max(round(100 * entry.low), 1), *weights[entry.matchup].values()])
        weights[entry.matchup][name] = weight
        if entry.rank == 1:  # against Random, the best of each matchup
            weights[f"{entry.matchup[0]}vU"][name] = weights[entry.matchup][name]
        rows.append(_row(entry, target, file) | {"strategy": name})
    if target == "steamhammer":
        return rows, {file: steamhammer_json(builds, dict(sorted(weights.items())))}
    best_first = sorted(zip(entries, builds, strict=True), key=lambda pair: -pair[0].low)
    return rows, {file: ualbertabot_json([build for _, build in best_first])}


def _row(entry: BookEntry, target: Target, file: str) -> Row:
    facts = {
        field.name: getattr(entry, field.name) for field in fields(entry) if field.name != "build"
    }
    rounded = {key: round(value, 4) for key, value in facts.items() if isinstance(value, float)}
    return facts | rounded | {"format": target, "file": file}


def _read_index(path: Path) -> Row | None:
    """The index, if it is one of ours. It may name only files of the kind that we write."""
    try:
        index: Row = json.loads(path.read_bytes())
        sound = (
            index["generator"] == "comsat"
            and isinstance(index["files"], dict)
            and all(
                re.fullmatch(r"([PTZ]v[PTZ]/)?[a-z0-9-]+\.json", row["file"])
                and row["matchup"][0] + row["format"]
                and int(row["rank"])
                for row in index["builds"]
            )
        )
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return None
    return index if sound else None


def _is_ours(root: Path, name: str, index: Row | None) -> bool:
    if index is None or not (root / name).is_file():
        return False
    return bool(index["files"].get(name) == _digest((root / name).read_bytes()))


def _digest(content: bytes) -> str:
    """Git on Windows changes line endings, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _replace_files(root: Path, files: dict[str, str]) -> None:
    """All are written before any is put in place, so that a failure leaves the old book whole."""
    drafts = {root / f"{name}.comsat-part": root / name for name in files}
    try:
        for draft, text in zip(drafts, files.values(), strict=True):
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(text.encode())
        for draft, path in drafts.items():
            draft.replace(path)
    finally:
        for draft in filter(Path.exists, drafts):
            draft.unlink()
