import os
import subprocess
import sys

import pytest

KERNEL = """
from comsat.parsers.kernel import kernel
from costs import Cost, PRICE, price

@kernel
def total():
    return Cost.MARINE.value + PRICE + price()

print(total())
"""
COSTS = """
import enum

class Cost(enum.IntEnum):
    MARINE = {}

PRICE = {}

def price():
    return {}
"""


@pytest.mark.parametrize("changed", [(7, 20, 300), (1, 70, 300), (1, 20, 700)])
def test_a_kept_kernel_follows_what_it_uses_from_other_files(tmp_path, changed):
    (tmp_path / "adding.py").write_text(KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "kept")}
    for costs in ((1, 20, 300), changed):
        (tmp_path / "costs.py").write_text(COSTS.format(*costs))
        printed = subprocess.check_output(
            [sys.executable, "-B", tmp_path / "adding.py"], env=environment
        )
        assert int(printed) == sum(costs)
