"""The map of the tests' own games: two starts with three bases each, and no terrain."""

from tools.samples.maps import Base, write_bases

BASES = (
    (Base((10, 10)), Base((12, 42)), Base((50, 10))),
    (Base((100, 104)), Base((108, 72)), Base((66, 112))),
)
PLAIN_MAP = write_bases(b"\x03Twin \x04Mesa 1.1", BASES, tile_ids=())
