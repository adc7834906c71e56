"""The made-up games that come with Comsat."""

from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "sample_replays"
