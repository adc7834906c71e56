"""Measurements of speed and accuracy. docs/performance.md gives the current figures."""
