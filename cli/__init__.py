"""The `comsat` command. Its Python names are not a public interface."""

from comsat.cli.app import main

__all__ = ["main"]
