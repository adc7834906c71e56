"""PKWARE implode, the compression of replays up to patch 1.16.1."""

import numpy as np
from numpy.typing import NDArray

from comsat.parsers.kernel import kernel

END_LENGTH = 519

# (code in arrival order, least length, extra bits)
LENGTH_CODES = (
    ("101", 2, 0),
    ("11", 3, 0),
    ("100", 4, 0),
    ("011", 5, 0),
    ("0101", 6, 0),
    ("0100", 7, 0),
    ("0011", 8, 0),
    ("00101", 9, 0),
    ("00100", 10, 1),
    ("00011", 12, 2),
    ("00010", 16, 3),
    ("000011", 24, 4),
    ("000010", 40, 5),
    ("000001", 72, 6),
    ("0000001", 136, 7),
    ("0000000", 264, 8),
)
# The code of each distance's high part. Within one width, codes count down.
DISTANCE_CODES = tuple(
    f"{first - step:0{bits}b}"
    for bits, first, count in (
        (2, 3, 1),
        (4, 11, 2),
        (5, 19, 4),
        (6, 31, 15),
        (7, 33, 26),
        (8, 15, 16),
    )
    for step in range(count)
)


def _by_next_byte(rows: list[tuple[str, int, int]]) -> NDArray[np.int64]:
    """(code width, value, extra bits) for each value of the stream's next eight bits."""
    table = np.zeros((256, 3), np.int64)
    for code, value, extra_bits in rows:
        table[int(code[::-1], 2) :: 1 << len(code)] = len(code), value, extra_bits
    return table


_LENGTHS = _by_next_byte(list(LENGTH_CODES))
_DISTANCES = _by_next_byte([(code, high, 0) for high, code in enumerate(DISTANCE_CODES)])


def explode(packed: bytes, size: int) -> bytes:
    """Decode up to `size` bytes. Damaged or cut-off input gives fewer."""
    out = np.empty(size, np.uint8)
    return out[: _explode(np.frombuffer(packed, np.uint8), out)].tobytes()


@kernel
def _explode(packed: NDArray[np.uint8], out: NDArray[np.uint8]) -> int:
    if len(packed) < 3 or packed[0] != 0 or not 4 <= packed[1] <= 6:
        return 0
    window_bits = np.int64(packed[1])
    read, written = 2, 0
    bits, held = np.int64(0), np.int64(0)
    while written < len(out):
        while held <= 48 and read < len(packed):  # the longest token takes 30 bits
            bits |= np.int64(packed[read]) << held
            held += 8
            read += 1
        if bits & 1 == 0:
            if held < 9:
                break
            out[written] = (bits >> 1) & 0xFF
            written += 1
            bits >>= 9
            held -= 9
            continue
        code = (bits >> 1) & 0xFF
        used = 1 + _LENGTHS[code, 0]
        length = _LENGTHS[code, 1] + ((bits >> used) & ((1 << _LENGTHS[code, 2]) - 1))
        used += _LENGTHS[code, 2]
        code = (bits >> used) & 0xFF
        used += _DISTANCES[code, 0]
        low_bits = np.int64(2) if length == 2 else window_bits
        distance = (_DISTANCES[code, 1] << low_bits) + ((bits >> used) & ((1 << low_bits) - 1)) + 1
        used += low_bits
        if length == END_LENGTH or used > held or distance > written:
            break
        bits >>= used
        held -= used
        end = min(written + int(length), len(out))
        for target in range(written, end):  # unsigned indices skip the test for negative ones
            out[np.uint64(target)] = out[np.uint64(target - distance)]
        written = end
    return written
