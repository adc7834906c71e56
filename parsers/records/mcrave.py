"""McRave's `<R>v<R>_<Opponent>_<version> Info.txt`, and its totals from before it had that file."""

import re
from typing import NamedTuple

from comsat.broodwar import Race
from comsat.parsers.records.fields import clock_frame, known, race_of, uncut, whole
from comsat.parsers.records.model import (
    Authority,
    GameRecord,
    Records,
    RecordsError,
    Side,
    Tally,
    Timing,
)
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.strategy_totals import TOTAL
from comsat.parsers.records.unit_names import UNITS

_PARTS = ("build", "opener", "transition")
_NEVER = "999:00"
_UNIT_NAMES = frozenset(UNITS.values())
_START = r"(?:Won|Lost),[^,]*,\d+:\d\d,"
_START_OF_2019 = r"([^,]*),(.+),([^,]*),([^,]*,[^,]*,[^,]*),(Won|Lost),(\d+:\d\d)(?=,|$)"
_PADDED_START = r"(Won|Lost) *([A-Za-z]*)(\d{3}:\d\d),"  # for a few days of 2023
# `ZvT Rival` until 2021, then `ZvT Rival AIIDE2021`, and since 2024 `ZvT_Rival_BASIL_2024_1`.
_FILE_NAMES = (
    r"(\w)v(\w) (.+?)(?: ([A-Za-z]+_?20[2-9]\d\w*))? Info",
    r"(\w)v(\w)_(.+?)_([A-Za-z]+_?20[2-9]\d(?:_\d+)*) Info",
    r"(\w)v(\w)_(.+?)(?:_([^_]*))? Info",
)


class _FileName(NamedTuple):
    opponent: str
    own_race: Race | None = None
    enemy_race: Race | None = None
    version: str | None = None
    is_before_versions: bool = False

    @property
    def frames_per_100_seconds(self) -> int:
        """The bot's clock changed in July 2022."""
        is_old = self.is_before_versions or re.search("2021|Offseason2022", self.version or "")
        return 2400 if is_old else 2381


def read(file: TextFile) -> Records | None:
    is_named_so = file.opponent().endswith(" Info")
    if not (
        file.has_line(_START if is_named_so else _START + "([^,]*,){6}")
        or (is_named_so and any(map(file.has_line, (_START_OF_2019, _PADDED_START))))
    ):
        return _totals(file)
    name, writer = _file_name(file.opponent()), file.options.writer or "McRave"
    records = Records("McRave", Authority.OWN, writer, file.opponent())
    unended = file.text.count("\n") + 1
    for number, line in file.lines():
        # The bot appends, so the game after a half-written one is on the same line.
        for text in re.split(f"(?<=.)(?={_START})", line):
            with records.record_at(number):
                key = f"{file.opponent()}|{text}"  # each version of the bot has its own file
                cells = _cells(text if number == unended else text.rstrip(","))
                records.games.append(_game(number, key, cells, writer, name))
    return records


def _file_name(stem: str) -> _FileName:
    for pattern in _FILE_NAMES:
        if match := re.fullmatch(pattern, stem):
            own_race, enemy_race, opponent, version = match.groups()
            is_before_versions = stem[3] == " " and not version
            return _FileName(
                opponent, race_of(own_race), race_of(enemy_race), version, is_before_versions
            )
    return _FileName(stem)


def _cells(line: str) -> list[str]:
    """In today's order: result, map, length, the enemy's build, its own, three times, units."""
    if match := re.match(_PADDED_START, line):
        line = ",".join([*match.groups(), line[match.end() :]])
    elif not re.match(_START, line) and (match := re.match(_START_OF_2019, line)):
        map_name, _, enemy_build, own_build, result, length = match.groups()
        start = [result, map_name, length, enemy_build, "", "", own_build, *[_NEVER] * 3]
        line = ",".join(start) + line[match.end() :]
    cells = [cell.strip() for cell in line.split(",")]
    if len(cells) < 12 or len(cells) % 2:
        raise IndexError
    if cells[0] not in ("Won", "Lost"):
        raise ValueError(f"'{cells[0]}' is neither Won nor Lost")
    if units := cells[12:]:
        for count in units[::2]:
            whole(count)
        uncut(units[-1], _UNIT_NAMES)
    return cells


def _game(number: int, key: str, cells: list[str], writer: str, name: _FileName) -> GameRecord:
    times = cells[9:12]
    frames = [
        None if time == _NEVER else clock_frame(time, name.frames_per_100_seconds) for time in times
    ]
    # For part of 2020 the first two had each other's seconds, and the file has no dates.
    if name.is_before_versions and times[0][-2:] != times[1][-2:]:
        frames[:2] = None, None
    timings = tuple(
        Timing(1, f"{part} recognised", frame, True, seen)
        for part, seen, frame in zip(_PARTS, map(known, cells[3:6]), frames, strict=True)
        if seen and frame
    )
    sides = (
        Side(writer, name.own_race, opening=_joined(cells[6:9])),
        Side(name.opponent, name.enemy_race, plan=_joined(cells[3:6])),
    )
    return GameRecord(
        number,
        key,
        sides,
        int(cells[0] == "Lost"),
        map=cells[1],
        frames=clock_frame(cells[2], name.frames_per_100_seconds),
        timings=timings,
        details={"units": ",".join(cells[12:])},
    )


def _joined(names: list[str]) -> str | None:
    return " ".join(filter(None, map(known, names))) or None


def _totals(file: TextFile) -> Records | None:
    """`ZvT Rival.txt`: the sum, then each build, its openers and its transitions between dashes."""
    named = re.fullmatch(r"\wv\w (.+)", file.opponent())
    total = re.match(r"(\d{1,9}) (\d{1,9}) *\n\s*-", file.head)
    if not (named and total) or file.beside(f"{file.opponent()} Info.txt"):
        return None
    writer = file.options.writer or "McRave"
    builds = [group.strip() for group in re.split(r"(?m)^ *- *$", file.text)[1::3]]
    tallies = [
        Tally(writer, named[1], match[1], int(match[2]), int(match[3]))
        for match in map(TOTAL.fullmatch, builds)
        if match
    ]
    sums = sum(tally.wins for tally in tallies), sum(tally.losses for tally in tallies)
    if sums != (int(total[1]), int(total[2])):
        raise RecordsError(f"McRave's builds do not add up to its total of {total[1]}-{total[2]}.")
    return Records("McRave", Authority.OWN, writer, file.opponent(), tallies=tallies)
