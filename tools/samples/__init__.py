"""The made-up games of `sample_replays`: a ladder, its maps, and a small simulation of play."""
