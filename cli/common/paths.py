"""Paths as users type them."""

import glob
from collections.abc import Sequence
from pathlib import Path


def expand_paths(paths: Sequence[Path]) -> list[Path]:
    """A Windows shell leaves wildcards to the program."""
    return [Path(match) for path in paths for match in _expand(path)]


def _expand(path: Path) -> Sequence[str | Path]:
    pattern = str(path.expanduser() if path.parts[:1] == ("~",) else path)
    return [path] if path.exists() else sorted(glob.glob(pattern)) or [path]  # noqa: PTH207
