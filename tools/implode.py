"""A small PKWARE implode encoder. Unlike zlib's, its output is the same on every machine."""

from comsat.parsers.replay.implode import DISTANCE_CODES, END_LENGTH, LENGTH_CODES


def implode(data: bytes, window_bits: int = 6) -> bytes:
    bits: list[str] = []
    last_seen: dict[bytes, int] = {}
    at = 0
    while at < len(data):
        key = data[at : at + 3]
        earlier = last_seen.get(key)
        last_seen[key] = at
        if earlier is None or len(key) < 3 or at - earlier > 64 << window_bits:
            bits.append("0" + _number(data[at], 8))
            at += 1
            continue
        length, longest = 3, min(END_LENGTH - 1, len(data) - at)
        while length < longest and data[earlier + length] == data[at + length]:
            length += 1
        high, low = divmod(at - earlier - 1, 1 << window_bits)
        bits.append(_length(length) + DISTANCE_CODES[high] + _number(low, window_bits))
        at += length
    stream = "".join(bits) + _length(END_LENGTH)
    return bytes([0, window_bits]) + int(stream[::-1], 2).to_bytes(-(-len(stream) // 8), "little")


def _number(value: int, width: int) -> str:
    return f"{value:0{width}b}"[::-1] if width else ""


def _length(length: int) -> str:
    code, least, extra_bits = next(row for row in reversed(LENGTH_CODES) if row[1] <= length)
    return "1" + code + _number(length - least, extra_bits)
