"""Showing how far a long job has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from comsat.broodwar.serialising import plural
from comsat.cli.common.output import note

Show = Callable[[int, int], None]

_LOG_EVERY_SECONDS = 5


@contextmanager
def progress_bar(doing: str, did: str, noun: str = "file") -> Iterator[Show]:
    with progress_bars() as bar:
        yield bar(doing, did, noun)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, str, str], Show]]:
    """For a job of several stages: a bar on a terminal, and a line now and then in a log."""
    if not sys.stderr.isatty():
        yield _log_lines
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield (
            lambda doing, *_: (
                lambda done, total: bar.update(task, description=doing, completed=done, total=total)
            )
        )


def _log_lines(_doing: str, did: str, noun: str) -> Show:
    last = 0.0

    def log_line(done: int, total: int) -> None:
        nonlocal last
        last = last or time.monotonic()
        if time.monotonic() - last >= _LOG_EVERY_SECONDS:
            note(f"{did} {done:,} of {plural(total, noun)}.")
            last = time.monotonic()

    return log_line
