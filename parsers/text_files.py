"""Text files as people save them."""

import codecs
import os
from pathlib import Path

from comsat.broodwar import ComsatError
from comsat.parsers.replay.text import decode_unknown

MAX_TEXT_BYTES = 16 << 20


def read_text(path: str | os.PathLike[str]) -> str:
    """A file in UTF-8, UTF-16 (as PowerShell writes), or a Korean or Western code page."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise ComsatError(f"{path}: {error.strerror}.") from error
    if len(data) > MAX_TEXT_BYTES:
        raise ComsatError(
            f"{path} is above the limit of {MAX_TEXT_BYTES >> 20} MB for a text file."
        )
    return decode_file(data)


def decode_file(data: bytes, *, was_cut: bool = False) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:  # UTF-16 without its mark
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    else:
        text = decode_unknown(data.removeprefix(codecs.BOM_UTF8), was_cut=was_cut)
    return text.replace("\r\n", "\n").replace("\r", "\n")
