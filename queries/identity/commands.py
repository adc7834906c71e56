"""The command that confirms an alias, fit to paste. Names come from strangers' replays."""

import os
import re
import shlex
from pathlib import Path

from comsat.warehouse.storage.database import PathLike

_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
# What some shell acts on even between double quotes. PowerShell takes curly quotes for straight.
_LIVE_IN_QUOTES = re.compile(r'["$`%!\u201c-\u201e]|\\$|\\\\')


def alias_command(
    db: PathLike, name: str, spelling: str, *, windows: bool = os.name == "nt"
) -> str | None:
    """None if a name cannot be typed, or on Windows cannot be quoted for both of its shells."""
    is_default = Path(db) == Path(os.environ.get("COMSAT_DB") or "comsat.duckdb")
    words = [] if is_default else ["--db", os.fspath(db)]
    words += ["--"] * (name.startswith("-") or spelling.startswith("-"))
    quoted = [_quoted(word, windows) for word in (*words, name, spelling)]
    return " ".join(["comsat alias", *filter(None, quoted)]) if all(quoted) else None


def _quoted(word: str, windows: bool) -> str | None:
    if word in ("--db", "--") or _PLAIN.fullmatch(word):
        return word
    if not word.isprintable():
        return None
    if not _LIVE_IN_QUOTES.search(word):
        return f'"{word}"'
    return None if windows else shlex.quote(word)
