"""The items of a trace's lists and objects. One that makes no sense costs only itself."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from comsat.broodwar.serialising import as_text

T = TypeVar("T")

_MOST_NUMBER = 2**31 - 1
_MOST_LETTERS = 10_000


class Items:
    def __init__(self) -> None:
        self.bad_count = 0

    def each(self, collection: Any, read: Callable[..., T]) -> Iterator[T]:
        """`read` takes an item of a list, or a key of an object and its value."""
        items: list[tuple[Any, ...]]
        if isinstance(collection, dict):
            items = list(collection.items())
        else:
            items = [(item,) for item in collection] if isinstance(collection, list) else []
        for item in items:
            try:
                yield read(*item)
            except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
                self.bad_count += 1

    def by_number(self, collection: Any) -> list[tuple[int, Any]]:
        """Frames and ids are keys, and so stand in the order of text."""
        pairs = self.each(collection, lambda key, value: (number(key), value))
        return sorted(pairs, key=lambda pair: pair[0])


def number(value: Any) -> int:
    if not 0 <= (whole := int(value)) <= _MOST_NUMBER:
        raise ValueError
    return whole


def optional_number(value: Any) -> int | None:
    """CherryPi writes -1 for none."""
    return None if value in (None, -1) else number(value)


def text(value: Any) -> str | None:
    return None if value is None else as_text(value)[:_MOST_LETTERS]
