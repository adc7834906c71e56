"""Why a file gave no game, when it is neither a replay nor of a known format of records."""

import re

from comsat.parsers.replay import sniff

MAY_HOLD_GAMES = "if it holds games."  # ends the reasons that are worth a warning

_ARCHIVE_NAME = re.compile(r"(?i)\.(rar|zst|tzst|lz4|lzma|lz|alz|egg|zipx|(7z|zip)\.\d+|z\d\d)$")
_PART_NAME = re.compile(r"(?i)\.((7z|zip)\.\d+|z\d\d)$")
_UNPACK = f"Unpack it {MAY_HOLD_GAMES}"
_OF_KINDS = {
    sniff.TEXT: "text in no format that Comsat knows. For a table, name its columns with --column",
    sniff.HTML: "an HTML page. Comsat reads a tournament's result files, and not its pages",
    sniff.UNKNOWN: "a binary file in no format that Comsat knows",
}


def skip_reason(head: bytes) -> str:
    kind = sniff.kind_of(head)
    return f"This is {_OF_KINDS.get(kind, kind)}."


def unread_archive(path: str, head: bytes) -> str | None:
    """Why an archive is not opened. Programs keep all sorts of things as zips under other names."""
    kind = sniff.kind_of(head)
    if _PART_NAME.search(path):
        return f"This is one part of a split archive, which Comsat does not join. {_UNPACK}"
    if ending := sniff.ARCHIVES.get(kind):
        is_of_a_program = kind == sniff.ZIP and path.lower().endswith((".jar", ".whl", ".npz"))
        advice = f"Add {ending} to its name {MAY_HOLD_GAMES}"
        return None if is_of_a_program else f"This is {kind} that is not named as one. {advice}"
    if kind in sniff.ARCHIVES:
        return f"This is {kind}, which Comsat does not read. {_UNPACK}"
    if name := _ARCHIVE_NAME.search(path):
        return f"Comsat does not read {name[0].lower()} archives. {_UNPACK}"
    return None
