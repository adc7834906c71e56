"""The JSON files of a trace. Any of them may be in Zstandard, whatever its name says."""

import io
import sys
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json

from comsat.broodwar import ComsatError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MOST_FILE_BYTES = 64 << 20
_SIGNATURE = b"\x28\xb5\x2f\xfd"


class TraceError(ComsatError):
    """There is no trace, or nothing of it can be read."""


class Content(NamedTuple):
    value: Any
    size_bytes: int
    is_cut: bool


def read_json(data: bytes) -> Content:
    """As much as there is of a file that was cut off, or has rubbish after a whole value."""
    text = _unpacked(data) if data.startswith(_SIGNATURE) else data
    if len(text) > MOST_FILE_BYTES:
        raise TraceError(f"is above the limit of {MOST_FILE_BYTES >> 20} MB, unpacked")
    decoded = text.decode("utf-8-sig", "replace")
    with suppress(ValueError):
        return Content(from_json(decoded), len(text), False)
    try:
        return Content(from_json(decoded, allow_partial=True), len(text), True)
    except ValueError as error:
        raise TraceError(f"is not JSON, or is damaged: {error}") from None


def _unpacked(data: bytes) -> bytes:
    text = bytearray()
    try:
        with zstd.open(io.BytesIO(data)) as stream:
            while len(text) <= MOST_FILE_BYTES and (piece := stream.read1(1 << 20)):
                text += piece
    except EOFError:
        pass  # the JSON is then cut off too
    except zstd.ZstdError as error:
        raise TraceError(f"is damaged: {error}") from None
    return bytes(text)
