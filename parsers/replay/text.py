"""Text fields, whose encoding a replay does not record."""

import codecs

# Colour and alignment codes stand inside words, so they are deleted and not made spaces.
_CODES = bytes([*range(0x20), 0x7F])
_Utf8Decoder = codecs.getincrementaldecoder("utf-8")


def until_nul(field: bytes) -> bytes:
    """A field's content. What follows the first NUL is leftover memory."""
    return field.partition(b"\0")[0]


def decode_text(field: bytes, *, utf8: bool = False) -> str:
    """Read a field as UTF-8, else as Korean, else as Western text.

    `utf8` says that the game wrote UTF-8, as it has since patch 1.18.
    """
    raw = until_nul(field).translate(None, _CODES)
    if raw.isascii():
        return raw.decode("ascii")
    if utf8:
        # The game cuts by bytes, so a field can end in part of a character.
        return _Utf8Decoder("replace").decode(raw, final=False)
    return decode_unknown(raw, was_cut=len(until_nul(field)) >= len(field) - 1)


def decode_unknown(raw: bytes, *, was_cut: bool) -> str:
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return _cut_utf8(raw) or _korean(raw, was_cut) or raw.decode("cp1252", "replace")


def _cut_utf8(raw: bytes) -> str | None:
    try:
        text = _Utf8Decoder().decode(raw, final=False)
    except UnicodeDecodeError:
        return None
    return None if text.isascii() else text


def _korean(raw: bytes, was_cut: bool) -> str | None:
    try:
        text = codecs.getincrementaldecoder("cp949")().decode(raw, final=not was_cut)
    except UnicodeDecodeError:
        return None
    # An accent and the ASCII letter after it pass as a rare syllable. In everyday Korean both
    # bytes are high.
    pairs = [character.encode("cp949") for character in text if not character.isascii()]
    everyday = sum(min(pair) > 0xA0 for pair in pairs)
    return text if pairs and 2 * everyday >= len(pairs) else None
