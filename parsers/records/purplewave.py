"""PurpleWave's `_v4_history_<Opponent>.csv` and its earlier versions, newest game first."""

import re

from comsat.parsers.records.fields import clock_frame, flag, from_unix, name_of, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side
from comsat.parsers.records.source import TextFile

_FRAMES_PER_100_SECONDS = 2400
_RECOGNISED = re.compile(r"&|Fingerprint|Finger")
_RACES = ("Protoss", "Terran", "Zerg", "Random", "Unknown", "None")
_FIRST_TIME_MS = 10**12  # the very first files numbered their games instead


def read(file: TextFile) -> Records | None:
    if not (
        file.has_line(r"(?i)(\d{13}\s*,+\s*\d\s*,|\d+,,,[^,]).*,\s*(true|false)\s*(,|$)")
        or (re.match(r"_v\d+_history_", file.path.name) and file.has_line(r'"?\d'))
    ):
        return None
    writer = file.options.writer or "PurpleWave"
    records = Records("PurpleWave", Authority.OWN, writer)
    unended = file.text.count("\n") + 1  # the bot ends every line
    for number, line in file.lines():
        with records.record_at(number):
            if number == unended and _is_cut(line):
                raise ValueError("it is cut off")
            records.games.append(_game(number, line, writer))
    return records


def _is_cut(line: str) -> bool:
    """Since 2024 cells are padded, and the last too is followed by a comma."""
    if line.endswith("\0"):
        return True
    if re.match(r"\d+\s*, ", line):
        return not line.endswith(",") or bool(re.search(r"(true|false)\s*,$", line))
    return bool(re.search(r",(\[[^],]*|\d+|&|Fingerprint|Finger|true|false)$", line))


def _game(number: int, line: str, writer: str) -> GameRecord:
    separator = ",,," if re.match(r"\d+,,,", line) else ","  # three until 2021
    padded = line.split(separator)
    cells = [cell.strip() for cell in padded]
    results = (at for at, cell in enumerate(cells) if at > 2 and cell.lower() in ("true", "false"))
    if not (result_at := next(results, None)):
        raise ValueError("it has no true or false between plain commas")
    stamp, names = cells[0], padded[1:result_at]
    if cells[1].isdecimal():  # start positions, since version 2
        del names[0]
    own_race = enemy_race = None
    if len(names) > 2:  # races, since version 1
        *names, own_race, enemy_race = names
        if enemy_race.strip() not in _RACES:
            raise ValueError(f"'{enemy_race.strip()}' is not a race")
    map_name, enemy = _map_and_enemy(names)
    tags = [tag for tag in cells[result_at + 1 :] if tag]
    has_length = tags and re.match(r"\d+:", tags[0])  # since 2021
    frames = clock_frame(tags.pop(0), _FRAMES_PER_100_SECONDS) if has_length else None
    # The bot lists its choices from a set, in no fixed order. `[X]` was chosen and never played.
    played = sorted(tag for tag in tags if tag[0] != "[" and not _RECOGNISED.match(tag))
    unplayed = sorted(tag.strip("[]") for tag in tags if tag[0] == "[")
    theirs = sorted({tag[match.end() :] for tag in tags if (match := _RECOGNISED.match(tag))})
    sides = (
        Side(writer, race_of(own_race), opening=" ".join(played) or None),
        Side(name_of(enemy), race_of(enemy_race), plan=" ".join(theirs) or None),
    )
    return GameRecord(
        number,
        stamp,
        sides,
        int(not flag(cells[result_at])),
        map=map_name.strip(),
        frames=frames,
        played_at=from_unix(whole(stamp) // 1000) if whole(stamp) >= _FIRST_TIME_MS else None,
        details={"unplayed": unplayed} if unplayed else None,
    )


def _map_and_enemy(names: list[str]) -> tuple[str, str]:
    """Either can have commas, which are not quoted."""
    if len(names) == 2:
        return names[0], names[1]
    if match := re.fullmatch(r"(?i)(.+?\.sc[xm]),(.+)", ",".join(names)):
        return match[1], match[2]
    raise ValueError("it does not have one map and one opponent")
