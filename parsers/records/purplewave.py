"""PurpleWave's `_v4_history_<Opponent>.csv`, newest game first."""

import re

from comsat.parsers.records.fields import flag, from_unix, name_of, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side
from comsat.parsers.records.source import TextFile

_RECOGNISED = re.compile(r"&|Fingerprint|Finger")


def read(file: TextFile) -> Records | None:
    if not file.has_line(r"\d{13}\s*,+\s*\d\s*,.*,\s*(true|false)\s*(,|$)"):
        return None
    writer = file.options.writer or "PurpleWave"
    records = Records("PurpleWave", Authority.OWN, writer)
    for number, line in file.lines():
        with records.record_at(number):
            cells = [cell.strip() for cell in line.replace(",,,", ",").split(",")]
            won, tags = flag(cells[6]), [tag for tag in cells[7:] if tag]
            own = " ".join(tag for tag in tags if not _RECOGNISED.match(tag))
            theirs = " ".join(
                tag[match.end() :] for tag in tags if (match := _RECOGNISED.match(tag))
            )
            sides = (
                Side(writer, race_of(cells[4]), opening=own or None),
                Side(name_of(cells[3]), race_of(cells[5]), plan=theirs or None),
            )
            played_at = from_unix(whole(cells[0]) // 1000)
            records.games.append(
                GameRecord(number, cells[0], sides, int(not won), map=cells[2], played_at=played_at)
            )
    return records
