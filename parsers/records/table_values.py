"""Dates and lengths as people and spreadsheets write them."""

import re
import warnings
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from comsat.broodwar import FRAME_MS, parse_time
from comsat.parsers.records.fields import frame_of, from_unix
from comsat.parsers.records.model import RecordsError

_DAY_AND_MONTH = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2\d{2,4}(?!\d)")
_EXCEL_EPOCH = datetime(1899, 12, 30)


def is_day_first(dates: Iterable[str], order: str | None) -> bool:
    """One date such as 13/01/2024 settles a whole column. With dots, the day is always first."""
    if order:
        return order == "dmy"
    pairs = [
        (int(m[1]), m[2], int(m[3]), m[0]) for date in dates if (m := _DAY_AND_MONTH.match(date))
    ]
    day_first = any(first > 12 or mark == "." for first, mark, _, _ in pairs)
    month_first = any(second > 12 for _, _, second, _ in pairs)
    doubtful = [text for first, _, second, text in pairs if first != second]
    if doubtful and day_first == month_first:
        raise RecordsError(
            f"The date {doubtful[0]} could have the day or the month first. "
            "Add --dates dmy or --dates mdy."
        )
    return day_first


def read_date(text: str, day_first: bool) -> datetime:
    """In UTC, if it names a zone."""
    if re.fullmatch(r"\d{10}|\d{13}", text):
        return from_unix(int(text[:10]))
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):  # a spreadsheet's count of days
        return _EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = _spelt(text, day_first)
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _spelt(text: str, day_first: bool) -> datetime:
    from dateutil import parser

    day_first = day_first and bool(_DAY_AND_MONTH.match(text))
    plain = re.sub(r"(\d)\s*[年년月월]\s*", r"\1-", text).replace("日", " ").replace("일", " ")
    try:
        with warnings.catch_warnings(action="ignore"):
            # Two defaults show whether any part of the date had to be made up.
            one, other = (
                parser.parse(plain, dayfirst=day_first, default=datetime(year, month, month))
                for year, month in ((2000, 1), (2004, 3))
            )
    except (ValueError, OverflowError):
        one, other = datetime.min, datetime.max
    if one != other:
        raise ValueError(f"'{text}' is not a whole date")
    moment: datetime = one
    return moment


def read_length(text: str, unit: str) -> int | None:
    """In frames. `unit` is the column's meaning: length, frames, seconds or minutes."""
    if ":" in text:
        return frame_of(parse_time(text))
    if re.fullmatch(r"\d\.\d+E\+0?\d", text):  # a spreadsheet's narrow column
        text = str(round(float(text)))
    if unit == "frames":
        return frame_of(re.sub(r"[,.'’\s](?=\d{3}\b)|\.0+$", "", text))
    if not re.fullmatch(r"\d+([.,]\d+)?", text):
        raise ValueError(f"'{text}' is not a length")
    seconds = float(text.replace(",", ".")) * (60 if unit == "minutes" else 1)
    return frame_of(round(seconds * 1000 / FRAME_MS))
