"""The kernel cache is never stale, and heals itself."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from comsat.broodwar.interrupts import uninterrupted
from comsat.parsers.kernel_cache import dependencies
from tests.support import SAMPLES, comsat, content

KERNEL = """
import numpy as np

import costs
from comsat.parsers.kernel import kernel
from costs import PRICE, TIMES, Cost, price

@kernel
def total(start):
    return start + Cost.MARINE.value + PRICE + price() + TIMES[1] + costs.TABLE[0]

if __name__ == "__main__":
    print(total(0), total(np.int8(0)))
"""
COSTS = """
import enum

import numpy as np

class Cost(enum.IntEnum):
    MARINE = {}

PRICE = {}

def price():
    return {}

TIMES = (0, {})
TABLE = np.array([{}])
"""
USUAL = (1, 20, 300, 4000, 50_000)


def run(folder, costs=USUAL, **settings):
    """The answer, and whether anything had to be compiled for it."""
    if not (folder / "adding.py").exists():
        (folder / "adding.py").write_text(KERNEL)
    (folder / "costs.py").write_text(COSTS.format(*costs))
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "kept"), "NUMBA_DEBUG_CACHE": "1"}
    command = [sys.executable, "-B", folder / "adding.py"]
    printed = subprocess.check_output(command, env=environment, text=True, **settings)
    [answer] = set(printed.splitlines()[-1].split())
    return int(answer), printed.count("data loaded") < 2


def test_a_kept_kernel_is_used_until_something_that_it_uses_changes(tmp_path):
    assert run(tmp_path) == (54_321, True)
    assert run(tmp_path) == (54_321, False)
    for place in range(len(USUAL)):
        changed = [cost * (7 if at == place else 1) for at, cost in enumerate(USUAL)]
        assert run(tmp_path, changed) == (sum(changed), True)


@pytest.mark.parametrize(
    "source",
    [
        "X = ((1, (2, {})),)\ndef kernel(): return X",
        "X = (np.arange(5000) == 2500 + {},)\ndef kernel(): return X",
        "X = np.zeros(8, ['i8', 'f8'][{}])\ndef kernel(): return X",
        "X = np.dtype([('a', 'i4'), ('b{}', 'i4')])\ndef kernel(): return X",
        "X = 'text {}'\ndef kernel(): return X",
        "X = namedtuple('X', 'a b{}')\ndef kernel(): return X(1, 2)",
        "X = {}\ndef kernel(): return [X for _ in range(2)]",
        "def helper(x={}): return x\ndef kernel(): return helper()",
        "def make(x): return lambda: x\nhelper = make({})\ndef kernel(): return helper()",
    ],
)
def test_every_kind_of_constant_counts(source):
    def fingerprint(number):
        imports = "import numpy as np\nfrom collections import namedtuple\n"
        exec(imports + source.format(number), names := {"__name__": "module"})
        return dependencies(names["kernel"], {})[1]

    assert fingerprint(0) == fingerprint(0) != fingerprint(1)


def flip_a_byte(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 0xFF]) + data[middle + 1 :]


def test_the_padding_in_a_table_does_not_count():
    fingerprints = set()
    for padding in b"\0", b"\xff":
        fields = np.dtype([("small", "u1"), ("large", "<i4")], align=True)
        table = np.frombuffer(b"\1" + 3 * padding + b"\2\0\0\0", fields)
        fingerprints.add(dependencies(lambda table=table: table, {})[1])
    assert len(fingerprints) == 1


def test_a_damaged_cache_heals(tmp_path):
    run(tmp_path)
    for pattern, damage in (
        ("*.nbi", lambda data: b""),
        ("*.nbc", flip_a_byte),
        ("checksum", lambda data: data[:3]),
    ):
        file = next((tmp_path / "kept").rglob(pattern))
        file.write_bytes(damage(file.read_bytes()))
        assert run(tmp_path) == (54_321, True)
    assert run(tmp_path) == (54_321, False)


def test_a_cache_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "kept").write_text("a file is in the way")
    assert run(tmp_path) == (54_321, True)


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_a_full_disk_costs_only_the_cache(tmp_path):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert run(tmp_path, preexec_fn=fill) == (54_321, True)
    assert run(tmp_path) == (54_321, True)


def test_no_kernel_reads_memory_that_is_freed_or_unset(sample_db, db):
    """Here glibc fills such memory with rubbish, and gives large blocks back to the system."""
    tunables = ("perturb=165", "tcache_count=0", "mmap_threshold=65536")
    environment = {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{each}" for each in tunables)}
    assert comsat("ingest", SAMPLES, "--db", db, **environment).returncode == 0
    assert content(db) | {"sources": None} == content(sample_db) | {"sources": None}


def test_ctrl_c_waits_until_a_kernel_is_loaded():
    steps = []

    def load():
        with uninterrupted():
            signal.raise_signal(signal.SIGINT)
            steps.append("loaded")

    with pytest.raises(KeyboardInterrupt):
        load()
    assert steps == ["loaded"]


def test_a_kernel_that_is_left_to_another_process_runs_as_python():
    from comsat.parsers.kernel import compiling_only, kernel

    @kernel
    def uncompilable():
        return {"a": 1, 2: "b"}

    asked = []
    with compiling_only(asked.append):
        assert uncompilable() == {"a": 1, 2: "b"}
    assert [name.rpartition(".")[2] for name in asked] == ["uncompilable"]
