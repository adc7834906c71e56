"""Bots' game records and tournament results: one module for each format, each with `read`."""
