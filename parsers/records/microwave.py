"""Microwave's `history_<Opponent>.txt`, and its running totals in `result_<Opponent>.txt`."""

import re
from dataclasses import replace

from comsat.parsers.records.fields import flag, from_unix, known, name_of, race_of, uncut, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side
from comsat.parsers.records.source import HEAD_BYTES, TextFile
from comsat.parsers.records.strategy_totals import add_totals, first_strategies, is_known_as_a_bots

_START = r"v\d+\.\d+;\d+;\d+;"
_PLANS = (
    "Unknown",
    "Proxy",
    "WorkerRush",
    "FastRush",
    "NotFastRush",
    "HeavyRush",
    "Factory",
    "SafeExpand",
    "NakedExpand",
    "Turtle",
)


def read(file: TextFile) -> Records | None:
    if not file.has_line(_START):
        return _totals(file)
    records = Records("Microwave", Authority.OWN, file.options.writer)
    for number, line in file.lines():
        with records.record_at(number):
            game = _game(number, line, file.options.writer)
            records.writer = records.writer or game.sides[0].name
            records.games.append(game)
    return records


def _game(number: int, line: str, writer: str | None) -> GameRecord:
    cells = [cell.strip() for cell in line.split(";")]
    label, opening = cells[0], cells[10]
    _, seconds, _, map_name, own_name, own_race, enemy, enemy_race, random, won = cells[:10]
    predicted = recognised = None
    if label == "v2.7" or any(cells[11:]):  # v2.1 has no plans
        predicted, recognised = _plan(cells[11]), _plan(uncut(cells[12], _PLANS))
    elif not uncut(opening, ()):
        raise IndexError
    sides = (
        Side(writer or name_of(own_name), race_of(own_race), opening=known(opening)),
        Side(name_of(enemy), race_of(enemy_race), True, plan=recognised, predicted_plan=predicted),
    )
    return GameRecord(
        number,
        f"{seconds}|{map_name}|{opening}|{won}",
        sides,
        int(not flag(won)),
        map=map_name,
        played_at=from_unix(whole(seconds)),
        details={"enemy_random": flag(random)},
    )


def _plan(name: str) -> str | None:
    """`HeavyRush` is Steamhammer's `Heavy rush`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.strip()).capitalize() or None


def _totals(file: TextFile) -> Records | None:
    if not file.path.name.lower().startswith("result_") or not (names := first_strategies(file)):
        return None
    opponent = file.opponent("result_")
    name_in_history = _own_name(file, f"history_{opponent}.txt")
    has_its_names = any(re.search("(?i)pool|hatch", name) for name in names)
    if not (name_in_history or has_its_names or is_known_as_a_bots(file)):
        return None
    writer = file.options.writer or name_in_history or "Microwave"
    records = Records("Microwave", Authority.OWN, writer, file.opponent())
    add_totals(file, records, writer, opponent)
    return records


def _own_name(file: TextFile, history_name: str) -> str | None:
    """Only the history has the name that the bot played under."""
    history = replace(file, head_bytes=(file.beside(history_name) or b"")[:HEAD_BYTES])
    match = re.search(rf"{_START}[^;\n]*;([^;\n]+);", history.head)
    return match[1].strip() if match else None
