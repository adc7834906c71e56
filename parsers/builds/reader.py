"""Builds from a file in any of the formats, told apart by content."""

import json
import os
import re
from pathlib import Path
from typing import Any

from comsat.parsers.builds.build import MAX_ITEMS, Build, BuildFileError
from comsat.parsers.builds.kasobot import parse_kasobot
from comsat.parsers.builds.opening_books import parse_opening
from comsat.parsers.text_files import read_text


def read_builds(path: str | os.PathLike[str]) -> list[Build]:
    """The builds of a KasoBot file or an opening book, as `parse_builds` reads them."""
    try:
        return parse_builds(read_text(path), Path(path).stem)
    except BuildFileError as error:
        raise BuildFileError(f"{path}: {error}") from None


def parse_builds(text: str, name: str = "build") -> list[Build]:
    """Takes a bot's whole configuration, or any part of it down to one opening.

    `name` is for a build that has none of its own.
    """
    content = _json(text)
    if isinstance(content, dict) and "items" in content:
        if isinstance(content["items"], list) and len(content["items"]) > MAX_ITEMS:
            raise BuildFileError(f"A build can have at most {MAX_ITEMS:,} items.")
        return [parse_kasobot(content["items"], name)]
    for key in ("Strategy", "Strategies"):
        if isinstance(content, dict) and key in content:
            content = content[key]
    if _is_opening(content):
        return [parse_opening(name, content)]
    if isinstance(content, dict) and any(map(_is_opening, content.values())):
        return [parse_opening(key, opening) for key, opening in content.items()]
    raise BuildFileError('It has neither KasoBot\'s "items" nor an "OpeningBuildOrder".')


def _is_opening(content: Any) -> bool:
    return isinstance(content, dict) and "OpeningBuildOrder" in content


def _json(text: str) -> Any:
    if re.match(r'\s*"[^"]*"\s*:', text):  # lines copied out of a configuration
        text = "{" + text.rstrip().rstrip(",") + "}"
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise BuildFileError("The file is empty.") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise BuildFileError(
            f"It is not valid JSON, which a bot needs. {error.msg} at {where}."
        ) from None
    except (RecursionError, ValueError):
        raise BuildFileError("It is nested too deeply, or has too long a number.") from None
