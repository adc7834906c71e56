"""CherryPi's `<opponent>.json`: for each build, its games' results in order."""

import json
from typing import Any

from comsat.broodwar import Race
from comsat.parsers.records.fields import flag, known
from comsat.parsers.records.model import Authority, GameRecord, Records, RecordsError, Side
from comsat.parsers.records.source import TextFile


def read(file: TextFile) -> Records | None:
    if not (file.head.startswith("{") and '"buildOrderCounts"' in file.head):
        return None
    writer, opponent = file.options.writer or "CherryPi", file.opponent()
    records = Records("CherryPi", Authority.OWN, writer, opponent)
    try:
        builds = list(_find_counts(json.loads(file.text)))
    except (ValueError, TypeError) as error:
        raise RecordsError(f"CherryPi's record is cut off or damaged: {error}.") from None
    for number, build in enumerate(builds, 1):
        with records.record_at(number):
            sides = Side(writer, Race.ZERG, opening=known(build["key"])), Side(opponent, loose=True)
            results = [flag(won) for won in build["value"]["wins_"]]
            # A game is stored as a loss when it starts, and a later copy may have it as a win.
            records.games += [
                GameRecord(
                    number,
                    f"{build['key']}|{place}",
                    sides,
                    int(not won),
                    details=None if won else {"provisional": True},
                )
                for place, won in enumerate(results)
            ]
    return records


def _find_counts(content: Any) -> Any:
    """The cereal library may wrap the object in one named `value0`."""
    while isinstance(content, dict) and "buildOrderCounts" not in content:
        content = next((value for value in content.values() if isinstance(value, dict)), None)
    return content["buildOrderCounts"]
