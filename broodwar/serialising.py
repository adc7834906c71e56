"""Values as words, JSON or CSV, the same from the command line and from the dashboard."""

import json
import math
import re
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Those that `json` leaves as they are, with the marks that reorder text.
_CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def to_json(value: object, indent: int | None = None) -> str:
    text = json.dumps(_plain(value), ensure_ascii=False, indent=indent)
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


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
    match value:
        case str():
            return str(value)
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case int():
            return str(int(value))
        case datetime():
            return value.isoformat()
    plain = _plain(value)
    return "" if plain is None else plain if isinstance(plain, str) else to_json(plain)


def csv_cell(value: object) -> str:
    """A spreadsheet would run text that begins like a formula."""
    is_formula = isinstance(value, str) and value.startswith(_FORMULA_STARTS)
    text = f"'{value}" if is_formula else as_text(value)
    return text.replace("\r\n", "\n").replace("\r", "\n")  # `csv` does not quote a lone return


def percent(share: float) -> str:
    """Never 0% or 100% unless it is: 995 wins in 1,000 are 99.5%, and 4,999 in 5,000 are >99.9%."""
    share = round(share, 9)  # a sum of chances may be a hair off
    whole = f"{share:.0%}"
    if whole not in ("0%", "100%") or share in (0, 1):
        return whole
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    suffix = None if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"
