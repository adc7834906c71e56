import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat.parsers.replay.implode import explode
from tools.implode import implode

# Few distinct pieces, repeated, reach every length and distance code.
pieces = st.tuples(st.binary(min_size=1, max_size=90), st.integers(1, 600))
chunks = st.lists(pieces, min_size=1, max_size=8).map(
    lambda runs: b"".join((piece * times)[:900] for piece, times in runs * 2)[:8192]
)


@pytest.fixture(scope="module")
def stormlib():
    return pytest.importorskip("dclimplode", reason="dclimplode has no wheel for this Python")


def test_the_published_vector():
    assert explode(bytes.fromhex("00 04 82 24 25 8f 80 7f"), 100) == b"AIAIAIAIAIAIA"


@given(chunks, st.sampled_from([1024, 2048, 4096]))
def test_we_read_what_another_implementation_wrote(stormlib, data, window):
    packer = stormlib.compressobj(stormlib.CMP_BINARY, window)
    assert explode(packer.compress(data) + packer.flush(), len(data)) == data


@given(chunks, st.integers(4, 6))
def test_another_implementation_reads_what_we_wrote(stormlib, data, window_bits):
    assert stormlib.decompressobj().decompress(implode(data, window_bits)) == data


@given(chunks, st.integers(0, 400))
def test_a_cut_stream_gives_a_prefix(data, length):
    assert data.startswith(explode(implode(data)[:length], len(data)))


@given(st.binary(max_size=200), st.integers(0, 300))
def test_noise_never_overruns(noise, size):
    assert len(explode(b"\0\4" + noise, size)) <= size
