"""Builds from a file in any of the formats, told apart by content."""

import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from lzma import LZMAError
from operator import itemgetter
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from comsat.broodwar import ComsatError
from comsat.parsers.builds.bots import Bot
from comsat.parsers.builds.build import MAX_ITEMS, Build, BuildFileError
from comsat.parsers.builds.choices import unknown_choices
from comsat.parsers.builds.kasobot import parse_kasobot
from comsat.parsers.builds.opening_books import parse_opener, parse_opening
from comsat.parsers.builds.recognising import bot_of_file
from comsat.parsers.replay import sniff
from comsat.parsers.text_files import MAX_TEXT_BYTES, decode_file, read_text

# RuntimeError is what zipfile raises for a password or an unknown compression method.
_ZIP_ERRORS = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
    LZMAError,
)


class BuildFile(NamedTuple):
    """One that cannot be read has a `problem`, which names it, in place of builds."""

    path: PurePath
    builds: list[Build]
    problem: str | None = None
    bot: Bot | None = None  # that it seems to be for
    faults: tuple[str, ...] = ()  # of its choices


def read_builds(path: str | os.PathLike[str]) -> list[Build]:
    """The builds of a KasoBot file, an opening book or a zip of them. See `parse_builds`."""
    if not _is_zip(Path(path)):
        return _file(Path(path), partial(_text_on_disk, Path(path))).builds
    files = read_build_files(path)
    for file in files:
        if file.problem:
            raise BuildFileError(file.problem)
    return [build for file in files for build in file.builds]


def read_build_files(path: str | os.PathLike[str]) -> list[BuildFile]:
    """One file, or those in a folder or a zip. A bad one stops no other."""
    path = Path(path)
    if _is_zip(path):
        files = _files_in_zip(path)
    else:
        paths = sorted(filter(_is_listed, path.rglob("*"))) if path.is_dir() else [path]
        files = [_attempt(p, partial(_text_on_disk, p)) for p in paths if not p.is_dir()]
    return files or [BuildFile(path, [], f"There are no .json files in {path}.")]


def _is_listed(path: PurePath) -> bool:
    """A book's index is no build, and macOS keeps a file's metadata under `._NAME`."""
    name = path.name.lower()
    is_other = name == "index.json" or name.startswith("._")
    return name.endswith((".json", "_config.txt")) and not is_other


def _is_zip(path: Path) -> bool:
    return sniff.kind_of(_head(path)) == sniff.ZIP


def _head(path: Path) -> bytes:
    """Nothing of a pipe, which can be read only once."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(1024)
    return b""


def _files_in_zip(path: Path) -> list[BuildFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [m for m in archive.infolist() if _is_listed(PurePath(m.filename))]
            if sum(member.file_size for member in members) > MAX_TEXT_BYTES:
                limit = f"the limit of {MAX_TEXT_BYTES >> 20} MB"
                return [BuildFile(path, [], f"{path}: Its builds are above {limit}.")]
            named = sorted(
                ((PurePath(f"{path}/{m.filename}"), m) for m in members), key=itemgetter(0)
            )
            return [_attempt(name, partial(_text_in_zip, archive, m)) for name, m in named]
    except _ZIP_ERRORS:
        return [BuildFile(path, [], f"{path}: The zip archive is cut off or damaged.")]


def _text_in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> str:
    try:
        with archive.open(member) as file:
            return decode_file(file.read(member.file_size + 1))
    except _ZIP_ERRORS as error:
        raise BuildFileError("It is damaged, or needs a password.") from error


def _text_on_disk(path: Path) -> str:
    kind = sniff.kind_of(_head(path))
    if kind in sniff.ARCHIVES:
        raise BuildFileError(f"This is {kind}. Unpack it first; only a zip is read as it is.")
    if not kind.startswith((sniff.EMPTY, sniff.HTML, sniff.TEXT)):
        raise BuildFileError(f"This is not a build file, but {kind}.")
    return read_text(path)


def _file(path: PurePath, text: Callable[[], str]) -> BuildFile:
    try:
        content = parse_json(text())
        builds = _builds_in(content, path.stem)
    except BuildFileError as error:
        raise BuildFileError(f"{path}: {error}") from None
    bot = bot_of_file(path.name, content, builds)
    return BuildFile(path, builds, None, bot, tuple(unknown_choices(content)))


def _attempt(path: PurePath, text: Callable[[], str]) -> BuildFile:
    try:
        return _file(path, text)
    except ComsatError as error:
        return BuildFile(path, [], str(error))


def parse_builds(text: str, name: str = "build") -> list[Build]:
    """Takes a bot's whole configuration, or any part of it down to one opening.

    `name` is for a build that has none of its own.
    """
    return _builds_in(parse_json(text), name)


def _builds_in(content: Any, name: str) -> list[Build]:
    if isinstance(content, dict) and "items" in content:
        if isinstance(content["items"], list) and len(content["items"]) > MAX_ITEMS:
            raise BuildFileError(f"A build can have at most {MAX_ITEMS:,} items.")
        return [parse_kasobot(content["items"], name)]
    if (
        isinstance(content, dict)
        and isinstance(openers := content.get("openers"), dict)
        and openers
    ):
        return [parse_opener(key, lines) for key, lines in openers.items()]
    for key in ("Strategy", "Strategies"):
        if isinstance(content, dict) and key in content:
            content = content[key]
    if _is_opening(content):
        return [parse_opening(name, content)]
    if isinstance(content, dict) and any(map(_is_opening, content.values())):
        return [parse_opening(key, opening) for key, opening in content.items()]
    raise BuildFileError(
        'It has neither KasoBot\'s "items" or "openers" nor an "OpeningBuildOrder".'
    )


def _is_opening(content: Any) -> bool:
    return isinstance(content, dict) and "OpeningBuildOrder" in content


def parse_json(text: str) -> Any:
    if re.match(r'\s*"[^"]*"\s*:', text):  # lines copied out of a configuration
        text = "{" + text.rstrip().rstrip(",") + "}"
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise BuildFileError("The file is empty.") from None
        if text.lstrip().startswith("<"):
            raise BuildFileError("This is not a build file, but an HTML or XML page.") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise BuildFileError(
            f"It is not valid JSON, which a bot needs. {error.msg} at {where}."
        ) from None
    except (RecursionError, ValueError):
        raise BuildFileError("It is nested too deeply, or has too long a number.") from None
