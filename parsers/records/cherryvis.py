"""The `game_summary.json` of a CherryVis trace. Player 0 is the bot that wrote it."""

import json
import re

from comsat.parsers.records.fields import flag, frame_of, known, name_of, race_of
from comsat.parsers.records.model import (
    CRASH,
    PLAYED_OUT,
    UNKNOWN,
    Authority,
    GameRecord,
    Records,
    RecordsError,
    Side,
)
from comsat.parsers.records.source import TextFile

FORMAT = "CherryVis"


def read(file: TextFile) -> Records | None:
    if not (file.head.startswith("{") and re.search(r'"(cp_final_bo|p0_win)"', file.head)):
        return None
    try:
        summary = json.loads(file.text)
        writer = file.options.writer or name_of(summary["p0_name"])
    except (ValueError, TypeError, KeyError) as error:
        raise RecordsError(f"The trace's summary is cut off or damaged: {error}.") from None
    records = Records(FORMAT, Authority.OWN, writer, file.path.parent.name)
    with records.record_at(1):
        won = [flag(summary[f"p{side}_win"]) for side in (0, 1)]
        crashed, draw = (flag(summary.get(key, False)) for key in ("p0_cherrypi_crash", "draw"))
        opening, opponent = known(summary.get("cp_opening_bo")), name_of(summary["p1_name"])
        sides = (
            Side(writer, race_of(summary.get("p0_race")), crashed=crashed, opening=opening),
            Side(opponent, race_of(summary.get("p1_race"))),
        )
        # A game that the bot was made to leave has no winner.
        winner = won.index(True) if sum(won) == 1 else 1 if crashed else None
        frames = frame_of(summary.get("game_duration_frames"))
        game = GameRecord(
            1,
            f"{records.context}|{frames}|{winner}",
            sides,
            None if draw else winner,
            CRASH if crashed else PLAYED_OUT if draw or winner is not None else UNKNOWN,
            known(summary.get("map")),
            frames,
            draw=draw,
            details={"names": [writer, opponent], "final_build": known(summary.get("cp_final_bo"))},
        )
        records.games.append(game)
    return records
