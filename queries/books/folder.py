"""Writing a book into a folder, without touching what Comsat did not write there."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

from comsat.analytics.books.exporting import Target, bot_for
from comsat.broodwar import ComsatError
from comsat.broodwar.serialising import plural
from comsat.parsers import BuildFileError, kasobot_json
from comsat.parsers.builds.bots import Bot
from comsat.parsers.builds.configs import (
    Config,
    EnemyWeights,
    bot_config,
    config_json,
    merged_config,
)
from comsat.parsers.builds.reader import parse_json
from comsat.parsers.builds.recognising import named_bot
from comsat.parsers.text_files import read_text
from comsat.queries.books.entries import Book, BookEntry, plain_words
from comsat.queries.books.index import INDEX, OUR_FILE, digest, is_ours, read_index
from comsat.queries.books.rows import Row, index_row, matchup_weights, named_builds
from comsat.warehouse.storage.database import PathLike

log = logging.getLogger(__name__)


def write_book(
    entries: Sequence[BookEntry],
    folder: PathLike,
    target: Target = "kasobot",
    *,
    force: bool = False,
    bot: str | Bot | None = None,
    enemies: EnemyWeights | None = None,
    config: PathLike | None = None,
    matchup: str | None = None,
) -> list[Row]:
    """Write the builds and `index.json`, and return the index's rows for them.

    A `bot` gets one file, with its choice against `enemies`. With a `config`, that file is a copy
    of it with the book merged in, and the original is never written to.

    Comsat's own earlier files for the same format and races, or for the `matchup` if the book is of
    only that, are replaced. If any other file is in the way, or one of those was edited, nothing
    is written unless `force`.
    """
    root, chosen = Path(folder), bot_for(target, "sunken", bot)
    if chosen is None and (enemies or config):
        raise ComsatError("Timed builds have no configuration. Name a bot with --bot.")
    if chosen is None:
        form, (rows, files) = "kasobot", _kasobot_files(entries)
    else:
        form = format_name(chosen)
        rows, files = _book_file(
            entries, chosen, enemies, Path(config) if config else None, matchup
        )
    if config and any(_is_same(root / name, Path(config)) for name in (*files, INDEX)):
        raise ComsatError(f"That would overwrite {config}. Give --out another folder.")
    try:
        old = read_index(root / INDEX)
        in_the_way = [
            name for name in files if (root / name).exists() and not is_ours(root, name, old)
        ]
        in_the_way += [INDEX] * (old is None and (root / INDEX).exists())
        if in_the_way and not force:
            raise ComsatError(
                f"{root / in_the_way[0]} is not as Comsat wrote it, so nothing was written. "
                "Move it, or add --force to overwrite it."
            )
        scope = matchup or tuple({entry.matchup[0] for entry in entries})

        def is_replaced(row: Row) -> bool:
            is_same = row.get("format") == form and str(row.get("matchup")).startswith(scope)
            # A bot may be running from a merged configuration, so only its like replaces it.
            return is_same and (not (row.get("merged") or config) or row.get("file") in files)

        old_rows = old["builds"] if old else []
        others = {row["file"] for row in old_rows if not is_replaced(row)}
        if lost := others & files.keys():
            raise ComsatError(
                f"{root / lost.pop()} holds other builds too. Give --out another folder."
            )
        kept = [row for row in old_rows if row["file"] in others]
        stale = sorted({row["file"] for row in old_rows} - others - files.keys())
        ours = [name for name in stale if is_ours(root, name, old)]
        digests = {row["file"]: old["files"].get(row["file"]) for row in kept if old}
        digests |= {name: digest(_encoded(text)) for name, text in files.items()}
        builds = sorted(kept + rows, key=lambda row: (row["format"], row["matchup"], row["rank"]))
        left_out = [
            row
            for row in (old["left_out"] if old else ())
            if not (row.get("format") == form and str(row.get("matchup")).startswith(scope))
        ]
        if isinstance(entries, Book):
            left_out += [{"format": form} | opening._asdict() for opening in entries.left_out]
        index = {
            "generator": "comsat",
            "builds": builds,
            "left_out": left_out,
            "files": dict(sorted(digests.items())),
        }
        _replace_files(
            root, files | {INDEX: json.dumps(index, indent=2, ensure_ascii=False) + "\n"}
        )
        for name in ours:
            (root / name).unlink()
        if ours:
            log.warning("Removed what this book lacks of the earlier one: %s.", ", ".join(ours))
        for name in stale:
            if (root / name).exists():
                log.warning(
                    "Kept %s, which was edited, though it is not in this book.", root / name
                )
    except OSError as error:
        raise ComsatError(f"Cannot write {error.filename or root}: {error.strerror}.") from error
    return rows


def format_name(bot: Bot) -> str:
    """Plain `kasobot` is the format of timed builds."""
    return "kasobot-openers" if bot.format == "openers" else bot.profile


def read_config(path: PathLike) -> Config:
    try:
        config = parse_json(read_text(Path(path)))
    except BuildFileError as error:
        raise BuildFileError(f"{path}: {error}") from None
    if not isinstance(config, dict):
        raise BuildFileError(f"{path}: It is no bot's configuration.")
    return config


def opening_names(path: PathLike) -> list[str]:
    """Those that a configuration has already."""
    strategy = read_config(path).get("Strategy")
    openings = strategy.get("Strategies") if isinstance(strategy, dict) else None
    return list(openings) if isinstance(openings, dict) else []


def _kasobot_files(entries: Sequence[BookEntry]) -> tuple[list[Row], dict[str, str]]:
    rows, files = [], {}
    for entry in entries:
        name = f"{entry.matchup}/{entry.rank:02}-{'-'.join(plain_words(entry.name)).lower()}.json"
        files[name] = kasobot_json(entry.build)
        rows.append(index_row(entry) | {"format": "kasobot", "file": name})
    return rows, files


def _book_file(
    entries: Sequence[BookEntry],
    bot: Bot,
    enemies: EnemyWeights | None,
    own: Path | None,
    matchup: str | None,
) -> tuple[list[Row], dict[str, str]]:
    rows, builds = named_builds(entries, bot)
    if unnamed := len(entries) - len(rows):
        log.warning(
            "Left out %s: %s makes an army only under a few names, and those that fit are taken.",
            *(plural(unnamed, "build"), bot.title),
        )
    races = {build.race.lower() for build in builds}
    file = (
        "-".join(
            [
                format_name(bot),
                *([matchup.lower()] if matchup else races if len(races) == 1 else ()),
            ]
        )
        + ".json"
    )
    config = bot_config(bot, builds, matchup_weights(rows), enemies)
    if own:
        file = own.name if OUR_FILE.fullmatch(own.name) and own.name != INDEX else file
        mine = read_config(own)
        if (its := named_bot(own.name, mine)) and its.profile != bot.profile:
            raise ComsatError(f"{own} is for {its.title}. Give --bot {its.profile}.")
        rows = [row | {"merged": True} for row in rows]
        try:
            config = merged_config(mine, config, bot)
        except BuildFileError as error:
            raise BuildFileError(f"{own}: {error}") from None
    return [row | {"format": format_name(bot), "file": file} for row in rows], {
        file: config_json(config)
    }


def _is_same(path: Path, other: Path) -> bool:
    return path.exists() and other.exists() and path.samefile(other)


def _encoded(text: str) -> bytes:
    """JSON can hold half of a surrogate pair, which goes back as the escape that it was."""
    return text.encode(errors="backslashreplace")


def _replace_files(root: Path, files: dict[str, str]) -> None:
    """All are written before any is put in place, so that a failure leaves the old book whole."""
    drafts = {root / f"{name}.comsat-part": root / name for name in files}
    try:
        for draft, text in zip(drafts, files.values(), strict=True):
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_encoded(text))
        for draft, path in drafts.items():
            draft.replace(path)
    finally:
        for draft in filter(Path.exists, drafts):
            draft.unlink()
