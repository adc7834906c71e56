"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo

from comsat.parsers.records.fields import from_unix
from comsat.parsers.records.model import RecordsError
from comsat.parsers.records.table_columns import DATE_PARTS
from comsat.parsers.records.table_zones import to_utc, unknown_zone, without_zone, zone_in

_ORDERS = ("dmy", "mdy", "ymd")
_EXCEL_EPOCH = datetime(1899, 12, 30)
_MAX_DATE_LENGTH = 100

# Three numbers in an order that the date itself does not give: 01/02/2024, 1. 2. 24 or 240201.
_NUMBERS = re.compile(
    r"(?<![\d:/.-])(\d\d?)([/-]|\. ?| [/-] | )(\d\d?)\2(\d{4}|\d\d?)(?![\d:])\.?"
    r"|^(\d\d)()(\d\d)(\d\d)(?![\d.,])"
)
_YEAR_FIRST = re.compile(
    r"(?<!\d)(\d{4}|\d\d(?= ?[년年])) ?[-/.년年] ?(\d\d?) ?[-/.월月] ?(\d\d?)(?!\d) ?[.일日]?"
)
_HALF_OF_DAY = re.compile(r"(?:(오전|上午|午前)|오후|下午|午後) ?([\d:]+)")
_TIME_WITHOUT_COLONS = re.compile(r"^[ _T]+(\d\d?)([.-])(\d\d)(?:\2(\d\d))?$")
_TIME_OF_DAY = re.compile(r"\d:\d|\d[Th]\d|\d ?[ap]\.?m|\d{4} \d{4}|\d{12}", re.I)


class DateColumn:
    """One date such as 13/01/2024 settles the order for all. `order` is the user's word on it."""

    def __init__(self, rows: Sequence[Mapping[str, str]], heading: str, order: str | None) -> None:
        self._heading, self._order = heading, order
        texts = dict.fromkeys(row["date"] for row in rows if "date" in row)
        unsettled = {
            match[0]: _likely_days(match)
            for text in texts
            if (match := _unordered(text)) and not self._is_settled(match)
        }
        self._orders = set(_ORDERS).intersection(*filter(None, unsettled.values()))
        for text, days in unsettled.items():
            fitting = {order: day for order, day in days.items() if order in self._orders} or days
            if len(set(fitting.values())) > 1:
                raise RecordsError(
                    f"The date {text} could be {' or '.join(map(str, fitting.values()))}. "
                    f"Add {' or '.join(f'--dates {order}' for order in fitting)}."
                )

    def _is_settled(self, numbers: re.Match[str]) -> bool:
        return bool(self._order) and not (self._order == "ymd" and len(numbers[4] or "") == 4)

    def read(self, row: Mapping[str, str]) -> datetime | None:
        """In UTC, if the cell, its row or its heading names a zone."""
        if not (day := row.get("date") or _from_parts(row)):
            return None
        if re.fullmatch(r"\d{10}(\.\d+)?|\d{13}(\.0)?|\d{16}|\d{19}", day):
            return from_unix(int(day[:10]))
        if re.fullmatch(r"\d[.,]\d+E\+\d+", day):
            raise ValueError(f"a spreadsheet has rounded the date to {day}")
        if re.fullmatch(r"\d{5}([.,]\d+)?", day):  # a spreadsheet's count of days
            moment = _EXCEL_EPOCH + timedelta(seconds=round(float(day.replace(",", ".")) * 86_400))
            day = str(moment).removesuffix(" 00:00:00")
        text = f"{day} {row.get('time', '')}".strip()
        if len(text) > _MAX_DATE_LENGTH:
            raise ValueError(f"'{text[:20]}...' is not a date")
        plain = without_zone(text)
        moment = self._parse(plain, text)
        # A day alone is the same day everywhere.
        if moment.time() == time.min and not _TIME_OF_DAY.search(plain):
            return moment.replace(tzinfo=None)
        zone = moment.tzinfo or zone_in(text) or self._zone_of(row)
        return to_utc(moment.replace(tzinfo=None), zone) if zone else moment

    def _zone_of(self, row: Mapping[str, str]) -> tzinfo | None:
        if not (cell := row.get("zone")):
            return zone_in(self._heading)
        if not (zone := zone_in(f"+{cell}" if cell[0].isdigit() else cell)):
            raise unknown_zone(cell)
        return zone

    def _parse(self, text: str, cell: str) -> datetime:
        if not re.search(r"[ T]\d\d\.\d", text):  # Python takes 20.30 for 0.3 s past 20:00
            with suppress(ValueError):
                return datetime.fromisoformat(text)
        if match := _YEAR_FIRST.search(text):
            day = _day(*match.groups())
        elif match := _unordered(text):
            day = self._day_of(match)
        else:
            return _spelt(text, cell, year_first=self._order == "ymd")
        if day is None:
            raise ValueError(f"there is no such day as '{match[0].strip()}'")
        rest = f"{text[: match.start()]} {text[match.end() :]}"
        rest = _TIME_WITHOUT_COLONS.sub(lambda m: ":".join(filter(None, m.group(1, 3, 4))), rest)
        moment = _spelt(f"{day} {rest}", cell, year_first=True)
        if moment.date() != day:
            raise ValueError(f"'{cell}' is not a date")
        return moment

    def _day_of(self, numbers: re.Match[str]) -> date | None:
        if self._order and self._is_settled(numbers):
            days = _possible_days(numbers)
            if days and self._order not in days:
                raise ValueError(f"'{numbers[0]}' does not fit --dates {self._order}")
            return days.get(self._order)
        days = _likely_days(numbers)
        return next((days[order] for order in (*self._orders, *days) if order in days), None)


def _from_parts(row: Mapping[str, str]) -> str | None:
    parts = [row[part].removesuffix(".0") for part in DATE_PARTS if part in row]
    if len(parts) < len(DATE_PARTS):
        if parts:
            raise ValueError(f"'{' '.join(parts)}' is not a whole date")
        return None
    year, month, day = parts
    year = str(_year(year)) if re.fullmatch(r"\d\d?", year) else year
    return f"{year}-{month}-{day}" if month.isdigit() else f"{day} {month} {year}"


def _unordered(text: str) -> re.Match[str] | None:
    return None if _YEAR_FIRST.search(text) else _NUMBERS.search(text)


def _possible_days(numbers: re.Match[str]) -> dict[str, date]:
    first, _, second, third = (part for part in numbers.groups() if part is not None)
    days = {
        "dmy": _day(third, second, first),
        "mdy": _day(third, first, second),
        "ymd": _day(first, second, third),
    }
    return {order: day for order, day in days.items() if day}


def _likely_days(numbers: re.Match[str]) -> dict[str, date]:
    days = _possible_days(numbers)
    if "." in numbers[0] and "dmy" in days:  # nobody who writes dots puts the month first
        days.pop("mdy", None)
    return days


def _day(year: str, month: str, day: str) -> date | None:
    try:
        return date(_year(year), int(month), int(day)) if len(year) > 1 else None
    except ValueError:
        return None


def _year(digits: str) -> int:
    """The game came out in 1998."""
    return int(digits) + (0 if len(digits) > 2 else 1900 if int(digits) >= 98 else 2000)


def _spelt(text: str, cell: str, *, year_first: bool) -> datetime:
    from dateutil import parser

    text = _HALF_OF_DAY.sub(lambda match: f"{match[2]} {'AM' if match[1] else 'PM'}", text)
    other_zones: list[str] = []
    try:
        # Two defaults show whether any part of the date had to be made up.
        one, other = (
            parser.parse(
                text,
                yearfirst=year_first,
                default=datetime(year, month, month),
                tzinfos=lambda name, offset: other_zones.append(name) if name else offset,
            )
            for year, month in ((2000, 1), (2004, 3))
        )
    except (ValueError, ArithmeticError):
        one, other = datetime.min, datetime.max
    if one != other:
        raise ValueError(f"'{cell}' is not a whole date")
    if other_zones:
        raise unknown_zone(other_zones[0])
    moment: datetime = one
    return moment
