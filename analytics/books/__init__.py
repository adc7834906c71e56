"""Builds for bots: making them playable, playing them, comparing them and choosing them."""
