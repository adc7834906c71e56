"""The time zone in a table's date. dateutil would invert `UTC+9`, and ignore `KST`."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

# Names with several meanings, such as CST and IST, are left out.
_HOURS_EAST = {
    **{"UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2},
    **{"EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "AWST": 8, "KST": 9, "JST": 9},
    **{"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3, "EDT": -4, "EST": -5},
    **{"CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "HST": -10},
}
_OFFSET = r"(?P<sign>[-+−])\s?(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?(?![\d:.])"
_NAME = "|".join(_HOURS_EAST)
_PLACE = r"(?:Africa|America|Asia|Atlantic|Australia|Etc|Europe|Indian|Pacific|US)(?:/[\w+-]+)+"
# The first that fits counts. A name after an offset only repeats it: `+0900 (Korean Time)`.
_REPEAT = r"(?:\s*(?:\(.*\)|\[.*\]|[A-Z]{2,5}\b))?"
_PLAIN_ISO = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?")
_ZONES = [
    re.compile(pattern)
    for pattern in (
        rf"[(\[]?(?<![A-Za-z/])(?i:UTC|GMT)\s?{_OFFSET}[)\]]?{_REPEAT}",
        rf"(?:(?<=:\d\d )|(?<=[AP]M ))(?![AP]M)(?P<label>[A-Z]{{2,5}})\s?{_OFFSET}",
        rf"(?:^|(?<=:\d\d)|(?<=\d [AP]M)|(?<=\d[AP]M)|(?<=\d)(?=\s?\+))\s?\(?{_OFFSET}\)?{_REPEAT}",
        rf"[(\[]?(?P<place>{_PLACE})[)\]]?",
        rf"[(\[]?(?<![A-Za-z])(?P<name>(?i:{_NAME}))(?![A-Za-z])[)\]]?",
    )
]


def without_zone(text: str) -> str:
    match = _find(text)
    return f"{text[: match.start()]} {text[match.end() :]}".strip() if match else text


def zone_in(text: str) -> tzinfo | None:
    if not (match := _find(text)):
        return None
    parts = match.groupdict()
    if name := parts.get("name"):
        return timezone(timedelta(hours=_HOURS_EAST[name.upper()]))
    if place := parts.get("place"):
        from dateutil import tz

        zone: tzinfo | None = tz.gettz(place)
    else:
        offset = timedelta(hours=int(parts["hours"]), minutes=int(parts["minutes"] or 0))
        is_real = offset <= timedelta(hours=14) and parts["minutes"] in (None, "00", "30", "45")
        zone = timezone(offset if parts["sign"] == "+" else -offset) if is_real else None
        named = _HOURS_EAST.get(parts.get("label", ""))
        if zone and named and zone.utcoffset(None) != timedelta(hours=named):
            zone = None  # in EST+5, POSIX counts westwards
    if zone is None:
        raise unknown_zone(match[0].strip())
    return zone


def unknown_zone(name: str) -> ValueError:
    return ValueError(f"'{name}' is not one known time zone. Write its offset, as in UTC+9")


def to_utc(moment: datetime, zone: tzinfo) -> datetime:
    from dateutil import tz

    if tz.datetime_ambiguous(moment, zone) or not tz.datetime_exists(moment, zone):
        raise ValueError(f"the clocks changed at {moment}. Write the offset, as in UTC+2")
    return moment.replace(tzinfo=zone).astimezone(UTC).replace(tzinfo=None)


def _find(text: str) -> re.Match[str] | None:
    if _PLAIN_ISO.fullmatch(text):  # most dates, which are worth a short cut
        return None
    return next(filter(None, (pattern.search(text) for pattern in _ZONES)), None)
