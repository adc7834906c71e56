"""What a file is, from its first bytes."""

import codecs
import re

MAX_FILE_BYTES = 64 << 20
TEXT_ENDINGS = (".csv", ".tsv", ".txt", ".json", ".js", ".ini")  # of records, and of their settings

BETA_SIGNATURE = b"qeRS"
REPLAY_SIGNATURES = (BETA_SIGNATURE, b"reRS", b"seRS")

EMPTY, HTML, TEXT, UNKNOWN = "an empty file", "an HTML page", "text", "a binary file"
ZIP = "a zip archive"

# With the ending that ingest knows each by, if it reads that kind.
ARCHIVES = {
    ZIP: ".zip",
    "a 7-Zip archive": ".7z",
    "a tar archive": ".tar",
    "a gzip file": ".gz",
    "an xz file": ".xz",
    "a bzip2 file": ".bz2",
    "a RAR archive": None,
    "a Zstandard file": None,
    "an LZ4 file": None,
    "a cabinet archive": None,
    "an ALZip archive": None,
}
_KINDS = {
    rb".{4}\x01\0\0\0\x04\0\0\0.eRS": "a Brood War replay",
    rb"MPQ\x1b": "a StarCraft II replay",
    rb"MPQ\x1a": "a map or another MPQ archive",
    rb"Warcraft III recorded game": "a Warcraft III replay",
    rb"version https://git-lfs": "a Git LFS pointer; run 'git lfs pull' to fetch the file",
    rb"PK\x03\x04.{26}(\[Content_Types]|_rels/|docProps/|xl/|mimetype)": (
        "a spreadsheet or another office document; save a table as CSV"
    ),
    rb"\xd0\xcf\x11\xe0": "a spreadsheet or another office document; save a table as CSV",
    rb"PK\x03\x04": ZIP,
    rb"7z\xbc\xaf": "a 7-Zip archive",
    rb".{257}ustar[ \0]": "a tar archive",
    rb"\x1f\x8b": "a gzip file",
    rb"\xfd7zXZ": "an xz file",
    rb"BZh\d1AY": "a bzip2 file",
    rb"Rar!\x1a": "a RAR archive",
    rb"\x28\xb5\x2f\xfd": "a Zstandard file",
    rb"\x04\x22\x4d\x18": "an LZ4 file",
    rb"MSCF\0": "a cabinet archive",
    rb"ALZ\x01|EGGA\0": "an ALZip archive",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}": "a picture",
    rb"%PDF-": "a PDF document",
    rb"MZ.{0,62}\0|\x7fELF": "a program or a library",
    rb".{8}DUCK.\0": "a DuckDB database",
    rb"SQLite format 3\0": "an SQLite database",
    rb"PAR1\x15": "a Parquet file",
    rb"\x00\x05\x16\x07": "a macOS metadata file",
}
_CONTROL_BYTE = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def is_replay(data: bytes) -> bool:
    """Of any version, known or not. The signature is a block of four bytes."""
    return data[12:16] in REPLAY_SIGNATURES or data[4:12] + data[13:16] == b"\1\0\0\0\4\0\0\0eRS"


def kind_of(data: bytes) -> str:
    """Complete the sentence "This is ..."."""
    if not data:
        return EMPTY
    for signature, kind in _KINDS.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    head = data[:1024]
    if not any(head):
        return "a run of zero bytes, probably an unfinished download or copy"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = head = head.decode("utf-16", "replace").encode()
    elif re.match(rb"\0?([\t-~]\0){4}", head):  # UTF-16 without its mark
        data = head = head.decode("utf-16-le" if head[0] else "utf-16-be", "replace").encode()
    if re.search(rb"(?i)<html|<!doctype html", head):
        return HTML
    if _CONTROL_BYTE.search(head):
        return UNKNOWN
    if (at := data.find(0)) >= 0:
        line = data.count(b"\n", 0, at) + 1
        return f"text with a NUL byte in line {line}, as a crash can leave; take that out"
    return TEXT


def instead_of_replay(data: bytes) -> str:
    """The same, where a replay was expected."""
    kind = kind_of(data)
    if kind == HTML:
        return f"{kind}, not a replay; if it was downloaded as one, fetch it again"
    if kind in ARCHIVES:
        ending = ARCHIVES[kind]
        return f"{kind}; unpack it" + f" (only ingest reads files named {ending})" * bool(ending)
    if kind.startswith(TEXT):
        return "a text file, not a replay"
    return kind if kind == EMPTY or ";" in kind else f"{kind}, not a Brood War replay"
