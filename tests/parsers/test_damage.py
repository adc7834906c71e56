import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from comsat.analytics import build_orders
from comsat.parsers import (
    DamagedReplayError,
    NotAReplayError,
    ReplayError,
    parse_replay,
    read_replay,
)
from comsat.parsers.replay.game_map import parse_map
from tests.support import duel, parsed
from tools.replay_writer import GENERATIONS, Command, Recording, block, write_replay

FILES = [write_replay(duel(frames=200_000), generation) for generation in GENERATIONS]
WHOLE = parse_replay(FILES[0])
files = st.sampled_from(range(len(FILES))).map(FILES.__getitem__)
fractions = st.integers(0, 9999).map(lambda number: number / 10_000)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty file"),
        (b"MPQ\x1b\0\2\0\0" + bytes(40), "StarCraft II replay"),
        (b"\n<!DOCTYPE HTML>\n<title>404 Not Found</title>", "HTML page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a", "git lfs pull"),
        (bytes(5000), "zero bytes"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture, not a Brood War replay"),
        (b"%PDF-1.7\n", "a PDF document"),
        (b"MPQ\x1a \0\0\0", "a map"),
        (b"Rar!\x1a\7\1\0", "a RAR archive; unpack it.$"),
        ("winner,loser".encode("utf-16"), "a text file"),
    ],
)
def test_other_files_are_named_for_what_they_are(content, words):
    with pytest.raises(NotAReplayError, match=words):
        parse_replay(content)


def test_errors_name_the_file(tmp_path):
    with pytest.raises(ReplayError, match=r"gone\.rep: No such file"):
        read_replay(tmp_path / "gone.rep")


@pytest.mark.parametrize("length", [10, 40])
def test_a_lost_header_is_an_error(length):
    with pytest.raises(DamagedReplayError, match="cut off"):
        parse_replay(FILES[0][:length])


@settings(max_examples=200)
@given(files, fractions)
def test_a_cut_file_gives_its_first_commands_and_a_warning(data, fraction):
    replay = parse_replay(data[: 200 + int(fraction * (len(data) - 200))])
    assert [player.name for player in replay.participants] == ["Ann", "Bob"]
    assert replay.commands.rows.tolist() == WHOLE.commands.rows[: len(replay.commands)].tolist()
    assert "cut off" in replay.warnings[0]


@pytest.mark.parametrize("data", FILES, ids=GENERATIONS)
def test_half_a_file_gives_about_half_its_commands(data):
    assert len(parse_replay(data[: len(data) // 2]).commands) > 0.35 * len(WHOLE.commands)


@settings(max_examples=400)
@given(files, st.lists(st.tuples(fractions, st.integers(1, 255)), min_size=1, max_size=4))
def test_changed_bytes_are_noticed_or_change_nothing(data, changes):
    mutated = bytearray(data)
    for fraction, flips in changes:
        mutated[int(fraction**2 * len(data))] ^= flips
    try:
        replay = parse_replay(bytes(mutated))
    except ReplayError:
        return
    build_orders(replay)
    if not replay.warnings:
        assert replay.commands.rows.tolist() == WHOLE.commands.rows.tolist()
        assert (replay.participants, replay.map) == (WHOLE.participants, WHOLE.map)


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, 0x66), st.binary(max_size=14)), max_size=30))
def test_noise_behind_a_good_checksum(noise):
    recording = duel()
    recording.commands += [Command(n, 7, bytes([op]) + rest) for n, (op, rest) in enumerate(noise)]
    assert len(build_orders(parsed(recording, "1.21+"))) == 2


@given(
    st.lists(
        st.tuples(
            st.sampled_from([b"UNIT", b"STR ", b"STRx", b"SPRP", b"DIM ", b"ERA "]),
            st.integers(-60, 60),
            st.binary(max_size=40),
        )
    )
)
def test_noise_as_a_map(sections):
    chk = b"".join(name + struct.pack("<i", size) + data for name, size, data in sections)
    assert parse_map(chk, "Header", (64, 64)).name


def test_a_huge_declared_size_is_refused():
    empty = write_replay(Recording([], 9))
    size_block = block(bytes(4), False)
    replay = parse_replay(empty.replace(size_block, block(b"\xf0\xff\xff\xff", False), 1))
    assert "above the limit" in replay.warnings[0]
