"""Values as words, JSON or CSV, the same from the command line and from the dashboard."""

import json
import math
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, indent=indent)


def _plain(value: object) -> object:
    match value:
        case float() if not math.isfinite(value):
            return None
        case None | str() | int() | float():
            return value
        case Decimal():
            return int(value) if value.as_tuple().exponent == 0 else float(value)
        case datetime():
            return value.isoformat()
        case bytes():
            return value.hex()
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
    return str(value)


def as_text(value: object) -> str:
    if type(value) in (int, str):
        return str(value)
    plain = _plain(value)
    return "" if plain is None else plain if isinstance(plain, str) else to_json(plain)


def csv_cell(value: object) -> str:
    """A spreadsheet would run text that begins like a formula."""
    is_formula = isinstance(value, str) and value.startswith(_FORMULA_STARTS)
    text = f"'{value}" if is_formula else as_text(value)
    return text.replace("\r\n", "\n").replace("\r", "\n")  # `csv` does not quote a lone return


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
