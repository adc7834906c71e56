"""Text files as people save them."""

import os
import re
from pathlib import Path

from comsat.broodwar import ComsatError

MAX_TEXT_BYTES = 16 << 20

# A few names cannot tell more code pages apart: each further one costs Korean and Western files.
CODE_PAGES = {"cp949": "Korean", "cp1252": "Western", "cp1251": "Cyrillic"}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")


def read_text(path: str | os.PathLike[str]) -> str:
    """A file in UTF-8, UTF-16 (as PowerShell writes), or one of the `CODE_PAGES`."""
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


def decode_file(data: bytes, encoding: str | None = None, errors: str = "replace") -> str:
    text = data.decode(encoding or detect_encoding(data), errors)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def detect_encoding(data: bytes) -> str:
    """A form of Unicode, or a guess among the `CODE_PAGES`."""
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet

    # English headings and numbers would outvote the names. UTF-16 shows in where its NULs stand.
    sample = data if b"\0" in data[:100] else b" ".join(dict.fromkeys(_FOREIGN_WORD.findall(data)))
    found = chardet.detect(sample, include_encodings=[*_UNICODE, *CODE_PAGES], compat_names=False)
    return found["encoding"] or "utf-8"
