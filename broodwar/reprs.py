"""Reprs that fit a notebook's line."""

from collections.abc import Sized
from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_LETTERS, _MOST_FIELD_LETTERS = 300, 70


def short_repr(kind: type[T]) -> type[T]:
    """For a dataclass. A long field is shown by its size or its type."""

    def shown(record: Any) -> str:
        names = (field.name for field in fields(record) if not field.name.startswith("_"))
        parts = ", ".join(f"{name}={_brief(getattr(record, name))}" for name in names)
        if len(parts) > _MOST_LETTERS:
            parts = f"{parts[:_MOST_LETTERS].rpartition(', ')[0]}, ..."
        return f"{kind.__name__}({parts})"

    setattr(kind, "__repr__", shown)  # noqa: B010
    return kind


def _brief(value: object) -> str:
    if isinstance(value, str):
        return repr(str(value[:_MOST_FIELD_LETTERS]))
    size = len(value) if isinstance(value, Sized) else None
    if (size or 0) <= 8 and len(text := repr(value)) <= _MOST_FIELD_LETTERS and "\n" not in text:
        return text
    if isinstance(name := getattr(value, "name", None), str):
        return f"<{name}>"
    return f"<{type(value).__name__}>" if size is None else f"<{size:,} items>"
