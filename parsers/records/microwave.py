"""Microwave's `history_<Opponent>.txt`."""

import re

from comsat.parsers.records.fields import flag, from_unix, known, name_of, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side
from comsat.parsers.records.source import TextFile


def read(file: TextFile) -> Records | None:
    if not file.has_line(r"v\d\.\d+;\d+;\d+;"):
        return None
    records = Records("Microwave", Authority.OWN, file.options.writer)
    for number, line in file.lines():
        with records.record_at(number):
            cells = [cell.strip() for cell in line.split(";")]
            opening = cells[10]
            _, seconds, _, map_name, own_name, own_race, enemy, enemy_race, random, won = cells[:10]
            predicted, recognised, *_ = [*map(_plan, cells[11:]), None, None]  # v2.1 has no plans
            records.writer = records.writer or name_of(own_name)
            sides = (
                Side(
                    file.options.writer or name_of(own_name),
                    race_of(own_race),
                    opening=known(opening),
                ),
                Side(
                    name_of(enemy),
                    race_of(enemy_race),
                    True,
                    plan=recognised,
                    predicted_plan=predicted,
                ),
            )
            key = f"{seconds}|{map_name}|{opening}|{won}"
            records.games.append(
                GameRecord(
                    number,
                    key,
                    sides,
                    int(not flag(won)),
                    map=map_name,
                    played_at=from_unix(whole(seconds)),
                    details={"enemy_random": flag(random)},
                )
            )
    return records


def _plan(name: str) -> str | None:
    """`HeavyRush` is Steamhammer's `Heavy rush`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.strip()).capitalize() or None
