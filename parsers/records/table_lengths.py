"""Games' lengths as people and spreadsheets write them."""

import re
from collections.abc import Mapping, Sequence

from comsat.broodwar import FRAME_MS, parse_time
from comsat.parsers.records.fields import frame_of, whole
from comsat.parsers.records.model import RecordsError
from comsat.parsers.sheets import plain_number

_UNITS = ("frames", "seconds", "minutes", "length")
_TOO_MANY_HOURS = 5  # for a game
_NEVER = (1 << 31) - 1

_CLOCK = re.compile(
    r"(?:(\d{1,3}) days?,? )?(\d{1,4}):([0-5]\d)(?::([0-5]\d))?(?:[.,]\d+)? ?(?:([ap])m)?", re.I
)
_WITH_UNITS = re.compile(
    r"(?:PT)?(?:(\d{1,2}) ?(?:h|hrs?|hours?|시간) ?)?"
    r"(?:(\d{1,4}) ?(?:m|mins?|minutes?|['′분]) ?)?"
    r"(?:(\d{1,6})(?:\.\d+)? ?(?:s|secs?|seconds?|[\"″초]))?",
    re.I,
)
_DECIMAL = re.compile(r"\d{1,12}([.,]\d+)?")
_THOUSAND_OR_DECIMAL = re.compile(r"[1-9][.,]\d{3}")


class LengthColumns:
    """A spreadsheet takes 12:30 for a time of day, and saves it as 12:30:00 or 12:30:00 PM."""

    def __init__(self, rows: Sequence[Mapping[str, str]]) -> None:
        cells = {cell for row in rows if (cell := _cell_of(row))}
        if bare := [t for unit, t in cells if unit == "length" and _is_bare_number(t)]:
            raise _no_unit(min(bare))
        clocks = [clock for _, text in cells if (clock := _clock(text))]
        self._has_padded = any(
            first >= _TOO_MANY_HOURS and third == 0 for first, _, third in clocks
        )
        self._has_hours = any(third for _, _, third in clocks)
        seconds = [t for u, t in cells if u == "seconds" and not _THOUSAND_OR_DECIMAL.fullmatch(t)]
        self._has_decimals = any(re.search("[.,]", text) for text in seconds)
        self._has_whole_seconds = any(re.fullmatch(r"\d{3}", text) for text in seconds)

    def read(self, row: Mapping[str, str]) -> int | None:
        """In frames: 0 for a game that never started, and None if the row does not say."""
        if not (cell := _cell_of(row)):
            return None
        frames = self._frames(*cell)
        if frames > 0 and frames != _NEVER and not frame_of(frames):
            raise ValueError(f"'{cell[1]}' is too long for a game")
        return frame_of(frames) or 0

    def _frames(self, unit: str, text: str) -> int:
        if clock := _clock(text):
            return _frame_at(self._seconds_on_clock(text, *clock))
        if (spelt := _WITH_UNITS.fullmatch(text)) and any(spelt.groups()):
            hours, minutes, seconds = (int(part or 0) for part in spelt.groups())
            return _frame_at(hours * 3600 + minutes * 60 + seconds)
        if re.search(r"\b(1899|190[04])\b.* \d+:\d\d", text):
            raise ValueError(f"a spreadsheet has made the date '{text}' of a length")
        if unit == "frames":
            return whole(re.sub(r"[,.'’\s](?=\d{3}\b)|[.,]0+$", "", text))
        return round(self._number(unit, text) * (60 if unit == "minutes" else 1) * 1000 / FRAME_MS)

    def _seconds_on_clock(self, text: str, first: int, second: int, third: int | None) -> int:
        short, long = first * 60 + second, first * 3600 + second * 60 + (third or 0)
        if third is None or short == 0 == third:
            return short
        if first >= _TOO_MANY_HOURS:
            if third:
                raise ValueError(f"'{text}' is too long for a game")
            return short
        if third:
            return long
        # The other rows have to tell. Among m:ss, a game of over an hour is still typed 1:02:00.
        if self._has_padded and not self._has_hours and first != 1:
            return short
        if not self._has_padded and (self._has_hours or first <= 1):
            return long
        raise ValueError(
            f"'{text}' could be {first}:{second:02} as a spreadsheet saves it. "
            f"Write {first}m {second}s or {first}h {second}m"
        )

    def _number(self, unit: str, text: str) -> float:
        if unit == "seconds" and _THOUSAND_OR_DECIMAL.fullmatch(text) and not self._has_decimals:
            if not self._has_whole_seconds:
                raise ValueError(f"the mark in '{text}' could be for thousands or for decimals")
            return int(text[0] + text[2:])
        plain = re.sub(r"['’\s](?=\d{3}\b)|,(?=\d{3}\.)|\.(?=\d{3},)", "", text)
        if not _DECIMAL.fullmatch(plain) or (unit == "length" and _is_bare_number(plain)):
            raise ValueError(f"'{text}' is not a length")
        return float(plain.replace(",", "."))


def _cell_of(row: Mapping[str, str]) -> tuple[str, str] | None:
    return next(((unit, plain_number(row[unit])) for unit in _UNITS if unit in row), None)


def _clock(text: str) -> tuple[int, int, int | None] | None:
    """Its two or three numbers, as a 24-hour clock has them."""
    if not (match := _CLOCK.fullmatch(text)):
        return None
    days, first, second, third, half = match.groups()
    hours = int(first) % 12 + 12 * (half.lower() == "p") if half else int(first)
    return hours + 24 * int(days or 0), int(second), int(third) if third else None


def _frame_at(seconds: int) -> int:
    hours, rest = divmod(seconds, 3600)
    return parse_time(f"{hours}:{rest // 60:02}:{rest % 60:02}")


def _is_bare_number(text: str) -> bool:
    return bool(re.fullmatch(r"[\d.,]+(E[-+]\d+)?", text) and text.strip("0.,"))


def _no_unit(number: str) -> RecordsError:
    if re.match(r"0[.,]\d{3}|.*E-", number):
        return RecordsError(
            f"The length {number} seems to be a spreadsheet's fraction of a day. Format the column "
            "as a time, or name its unit, as in --column minutes=HEADING."
        )
    return RecordsError(
        f"The length {number} could be in frames, seconds or minutes. "
        "Say which, as in --column frames=HEADING."
    )
