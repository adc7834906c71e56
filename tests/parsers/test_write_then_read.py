import struct

from hypothesis import given
from hypothesis import strategies as st

from tests.support import parsed
from tools.replay_writer import GENERATIONS, Command, Recording, Seat, placed_unit, write_map

u8, u16, u32 = (st.integers(0, 2**bits - 1) for bits in (8, 16, 32))


def command(layout, opcode, *fields, reads_as=None):
    """A command's bytes, and the columns that it should fill."""
    widths = {"B": u8, "H": u16, "I": u32}
    return st.tuples(*(widths[width] for width in layout)).map(
        lambda values: (
            struct.pack(f"<B{layout}", opcode, *values),
            dict(zip(fields, values, strict=True), opcode=reads_as or opcode),
        )
    )


def selection(opcode, width, reads_as):
    return st.lists(u16 if width == "H" else u32, max_size=12).map(
        lambda tags: (
            struct.pack(f"<BB{len(tags)}{width}", opcode, len(tags), *tags),
            {"opcode": reads_as, "value": len(tags)},
        )
    )


commands = st.one_of(
    command("BHHH", 0x0C, "value", "x", "y", "unit_type"),
    command("I", 0x0E, "value"),
    command("BB", 0x13, "modifier", "value"),
    command("HHHHB", 0x14, "x", "y", "tag", "unit_type", "modifier"),
    command("HHIHB", 0x60, "x", "y", "tag", "unit_type", "modifier", reads_as=0x14),
    command("HHHHBB", 0x15, "x", "y", "tag", "unit_type", "value", "modifier"),
    command("HHIHBB", 0x61, "x", "y", "tag", "unit_type", "value", "modifier", reads_as=0x15),
    command("I", 0x62, "tag", reads_as=0x29),
    command("", 0x18),
    command("B", 0x1A, "modifier"),
    command("H", 0x1F, "unit_type"),
    command("H", 0x20, "value"),
    command("HH", 0x2F, "x", "y"),
    command("B", 0x30, "value"),
    command("B", 0x57, "value"),
    selection(0x09, "H", 0x09),
    selection(0x64, "I", 0x0A),
)
names = st.text("abcXYZ[]_.-1이영호é", min_size=1, max_size=8)


@given(
    st.sampled_from(GENERATIONS),
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 7), commands), max_size=40),
    st.sampled_from([1, 60]),  # enough to fill several records of a frame, and several chunks
)
def test_commands(generation, given_commands, repeats):
    written = sorted(given_commands * repeats, key=lambda entry: entry[0])
    bodies = [Command(frame, player, body) for frame, player, (body, _) in written]
    replay = parsed(Recording([], 40, bodies), generation)
    assert (replay.generation, replay.warnings) == (generation, ())
    for row, (frame, player, (_, columns)) in zip(replay.commands.rows, written, strict=True):
        assert (row["frame"], row["player_id"]) == (frame, player)
        assert {column: row[column] for column in columns} == columns


@given(
    st.sampled_from(GENERATIONS),
    st.dictionaries(st.integers(0, 7), st.tuples(names, st.sampled_from(["Zerg", "Protoss"]))),
    names,
    st.lists(st.tuples(st.integers(0, 3583), st.integers(0, 3583), u32), max_size=20),
)
def test_players_and_map(generation, players, map_name, minerals):
    seats = [Seat(slot, 7 - slot, name.encode(), race) for slot, (name, race) in players.items()]
    fields = [placed_unit(177, x, y, amount=amount) for x, y, amount in minerals]
    replay = parsed(Recording(seats, 9, chk=write_map(map_name.encode(), 112, fields)), generation)
    assert {p.slot: (p.name, p.race) for p in replay.participants} == players
    assert all(p.player_id == 7 - p.slot for p in replay.participants)
    assert (replay.map.name, replay.map.width_tiles) == (map_name, 112)
    assert list(replay.map.minerals) == minerals
