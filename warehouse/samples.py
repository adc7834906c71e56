"""The made-up games that come with Comsat."""

import os
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "sample_replays"
SAMPLES_PREFIX = f"{SAMPLES}{os.sep}"  # of their paths in a warehouse
