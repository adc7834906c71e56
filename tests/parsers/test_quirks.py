import struct
from datetime import UTC, datetime
from uuid import UUID

import pytest

from comsat.parsers.replay.game_map import parse_map
from comsat.parsers.replay.text import decode_text
from tests.support import duel, game, parsed
from tools import clicks
from tools.replay_writer import Command, Recording, Seat, block, placed_unit, section, write_map

# Payload lengths of the opcodes that no real replay at hand contains.
RARE = (
    "05:0 08:0 10:0 11:0 1D:0 2E:0 37:6 38:0 39:0 3A:1 3B:1 3C:0 3D:1 3E:5 3F:7 40:17 41:2 42:1 "
    "43:1 44:2 45:2 48:12 54:0 55:1 56:9 5B:0 5F:1 66:3"
)


def opcodes_read(*bodies):
    replay = parsed(Recording([], 9, [Command(1, 0, body) for body in bodies]))
    return replay.commands.rows["opcode"].tolist(), replay


@pytest.mark.parametrize("entry", RARE.split())
def test_rare_opcodes(entry):
    opcode, length = int(entry[:2], 16), int(entry[3:])
    assert opcodes_read(bytes([opcode]) + b"\xff" * length, b"\x18")[0] == [opcode, 0x18]


@pytest.mark.parametrize("edit", [b"\0\0" + bytes(6), b"\1\1" + bytes(3), b"\1\2" + bytes(5)])
def test_openbw_state_edits_are_read_and_flagged(edit):
    opcodes, replay = opcodes_read(b"\xd2" + edit, b"\x18")
    assert opcodes == [0xD2, 0x18]
    assert "edited" in replay.warnings[0]


def test_saving_the_game_takes_the_rest_of_its_record():
    opcodes, replay = opcodes_read(b"\x06\1\2\3\4name.sav\0")
    assert (opcodes, replay.warnings) == ([0x06], ())


def test_an_unknown_opcode_costs_only_its_record():
    commands = [(1, 0, b"\x18"), (1, 0, b"\xee"), (1, 0, b"\x19"), (2, 0, b"\x36")]
    replay = parsed(Recording([], 9, [Command(*command) for command in commands]))
    assert replay.commands.rows["opcode"].tolist() == [0x18, 0x36]
    assert (replay.commands.unread_records, replay.damaged) == (1, True)


@pytest.mark.parametrize("length", [0xFFFF1234, 400_000_000, 5])
def test_a_nonsense_length_gives_way_to_the_last_command(length):
    recording = duel()
    recording.frames = length
    replay = parsed(recording)
    assert (replay.frames, replay.damaged) == (2990, False)
    assert "nonsense" in replay.warnings[0]


def test_the_seed_is_the_date_unless_it_cannot_be():
    assert parsed(duel(seed=1_000_000_000)).started_at == datetime(2001, 9, 9, 1, 46, 40, 0, UTC)
    assert parsed(duel(seed=1_000_000_000, host=b"openbw game")).started_at is None
    assert parsed(duel(seed=42)).started_at is None
    assert parsed(duel(seed=4_200_000_000)).started_at is None


def test_chat_names_the_speaker_by_slot_and_the_saver_by_id():
    replay = parsed(game("Ann", "Bob", extra=[(50, 0, clicks.say(1, "ㅈㅈ".encode("cp949")))]))
    assert (replay.chat, replay.saver_id) == (((50, 1, "ㅈㅈ"),), 7)


def test_a_long_name_outranks_the_headers():
    name = "아주아주아주긴이름입니다"
    replay = parsed(Recording([Seat(2, 0, name.encode(), "Zerg")], 9), "1.21+")
    assert replay.participants[0].name == name


def test_tagged_sections():
    limits = block(struct.pack("<7I", 10000, 5000, 1000, 3400, 400, 4000, 1000), True)
    battery = bytes(0x26) + bytes(range(16)) + bytes(32)
    tail = section(b"What", b"?") + section(b"LMTS", limits) + section(b"Sbat", battery) + b"\n"
    replay = parsed(duel(tail=tail), "1.21+")
    assert (replay.unit_limit, replay.warnings) == (3400, ())
    assert replay.shieldbattery_id == UUID("00010203-0405-0607-0809-0a0b0c0d0e0f")


@pytest.mark.parametrize(
    ("field", "text"),
    [
        (b"\x03A\x04ttitude \x051.0\0junk", "Attitude 1.0"),
        ("투혼 1.3\0\0".encode("cp949"), "투혼 1.3"),
        ("투혼".encode("cp949") + b"\xc8", "투혼"),
        ("투혼".encode() + b"\xed\x98", "투혼"),
        ("Jérôme\0\0".encode("cp1252"), "Jérôme"),
        ("André\0\0".encode("cp1252"), "André"),
        ("Šarlota\0\0".encode("cp1252"), "Šarlota"),
    ],
)
def test_legacy_text(field, text):
    assert decode_text(field) == text


def test_modern_text_drops_half_a_character():
    assert decode_text("a이".encode()[:-1], utf8=True) == "a"


def test_a_protected_map():
    chk = (
        section(b"\xff\0ju", b"junk")
        + write_map(b"Old name, which is long", 64, [placed_unit(214, 64, 48, 3)])
        + section(b"DIM ", struct.pack("<HH", 96, 112))
        + section(b"DIM ", b"short")
        + section(b"ERA ", struct.pack("<H", 0xABCE))
        + section(b"STR ", struct.pack("<HH", 999, 4) + b"New")
        + section(b"UNIT", placed_unit(214, 640, 480, 3) + placed_unit(188, 9, 9, 200) + b"part")
        + section(b"UNIT", placed_unit(188, 128, 64, amount=5000), size=1 << 30)
    )
    game_map = parse_map(chk, "header", (0, 0))
    assert (game_map.name, game_map.tileset) == ("New name, which is long", "Arctic")
    assert (game_map.width_tiles, game_map.height_tiles) == (96, 112)
    assert (game_map.starts, game_map.geysers) == (((3, 640, 480),), ((128, 64, 5000),))


def test_a_negative_section_size_steps_back_but_cannot_loop():
    hidden = section(b"DIM ", struct.pack("<HH", 64, 64))
    assert (
        parse_map(section(b"junk", hidden) + section(b"back", b"", -20), "", (1, 1)).width_tiles
        == 64
    )


def test_remastered_maps_keep_strings_in_a_wide_table():
    chk = section(b"STRx", struct.pack("<II", 1, 8) + b"Polypoid") + section(b"SPRP", b"\1\0\0\0")
    assert parse_map(chk, "header", (1, 1)).name == "Polypoid"
