"""Evolving a build against an opponent's real ones. All that comes of it is simulated."""
