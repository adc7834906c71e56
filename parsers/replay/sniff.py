"""What a file is, when it is not a replay."""

MAX_FILE_BYTES = 64 << 20
_SIGNATURES = (
    (b"MPQ\x1b", "a StarCraft II replay; Comsat reads Brood War's"),
    (b"MPQ\x1a", "a map or another MPQ archive, not a replay"),
    (b"Warcraft III recorded game", "a Warcraft III replay; Comsat reads Brood War's"),
    (b"version https://git-lfs", "a Git LFS pointer; run 'git lfs pull' to fetch the replay"),
    (b"PK\x03\x04", "a zip archive; unpack it (only ingest reads files named .zip)"),
    (b"\x1f\x8b", "a gzip file; unpack it (only ingest reads files named .gz)"),
    (b"Rar!", "a RAR archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (b"\x00\x05\x16\x07", "a macOS metadata file, not a replay"),
)


def describe(data: bytes) -> str:
    """Complete the sentence "This is ..."."""
    if not data:
        return "an empty file"
    for signature, description in _SIGNATURES:
        if data.startswith(signature):
            return description
    if data[257:262] == b"ustar":
        return "a tar archive; unpack it first"
    head = data[:1024].lower()
    if b"<html" in head or b"<!doctype html" in head:
        return "an HTML page, probably a failed download; fetch the replay again"
    if not any(head):
        return "a run of zero bytes, probably an unfinished download or copy"
    if all(byte >= 0x20 or byte in b"\t\r\n" for byte in head):
        return "a text file, not a replay"
    return "not a Brood War replay"
