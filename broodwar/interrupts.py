"""Ctrl-C inside libraries."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def interruptible() -> Iterator[None]:
    """Raise KeyboardInterrupt after a Ctrl-C, which DuckDB and others report as their own error."""
    with _counting_presses(held_back=0) as presses:
        try:
            yield
        except Exception:
            if presses:
                raise KeyboardInterrupt from None
            raise


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back a Ctrl-C until the block ends. A second one gets through."""
    presses: list[int] = []
    try:
        with _counting_presses(held_back=1) as presses:
            yield
    finally:
        if presses:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _counting_presses(held_back: int) -> Iterator[list[int]]:
    handler, presses = signal.getsignal(signal.SIGINT), list[int]()
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield presses
        return

    def on_interrupt(number: int, frame: FrameType | None) -> None:
        presses.append(number)
        if len(presses) > held_back:
            handler(number, frame)

    signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield presses
    finally:
        signal.signal(signal.SIGINT, handler)
