"""Replays from the beta of patch 1.08 have another signature, and a shorter header."""

import pytest

from comsat.parsers import DamagedReplayError, ReplayError, parse_replay, read_replay
from comsat.parsers.replay.reader import open_blocks
from comsat.warehouse import ingest
from tests.support import SHARED_DATA, duel
from tools.replay_writer import block, write_replay

LEGACY = write_replay(duel())


def signed(signature, header_bytes=625):
    _, blocks = open_blocks(LEGACY)
    header = blocks.read(633).data[:header_bytes]
    return block(signature, False) + block(header, False) + LEGACY[blocks.offset :]


@pytest.mark.parametrize("header_bytes", [625, 633])
def test_it_is_read_whole_with_a_warning(header_bytes):
    replay, later = parse_replay(signed(b"qeRS", header_bytes)), parse_replay(LEGACY)
    assert [player.name for player in replay.participants] == ["Ann", "Bob"]
    assert replay.commands.rows.tolist() == later.commands.rows.tolist()
    assert (replay.frames, replay.map, replay.damaged) == (3000, later.map, False)
    assert ["costs" in warning for warning in replay.warnings] == [True]


def test_ingest_knows_it_under_any_name(tmp_path, db):
    (tmp_path / "game.bin").write_bytes(signed(b"qeRS"))
    summary = ingest(tmp_path / "game.bin", db)
    assert (summary.total_games, summary.damaged, len(summary.warnings)) == (1, 0, 1)


@pytest.mark.parametrize("length", [10, 40])
def test_a_lost_header(length):
    with pytest.raises(DamagedReplayError, match="cut off"):
        parse_replay(signed(b"qeRS")[:length])


def test_another_signature_is_named():
    with pytest.raises(ReplayError, match="unknown version: 'peRS'"):
        parse_replay(signed(b"peRS"))


def test_a_real_one_as_screp_reads_it():
    path = SHARED_DATA.parent / "faults/replays-2001/IceGod vs JJared.rep"
    if not path.exists():
        pytest.skip("needs other people's replays")
    replay = read_replay(path)
    assert [player.race for player in replay.participants] == ["Protoss", "Protoss"]
    assert (replay.map.name, replay.frames) == ("The Lost Temple", 39_724)
    assert (len(replay.commands), replay.damaged) == (5608, False)
