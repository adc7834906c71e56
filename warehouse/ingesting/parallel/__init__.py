"""Analysing replays on several cores, or on a cluster."""
