"""What sc-docker's referee logs for one bot: its economy, and the engine's events."""

import csv
from bisect import bisect_right
from collections.abc import Iterator

from comsat.broodwar import ITEMS, Kind
from comsat.parsers.records.fields import frame_of, whole
from comsat.parsers.records.model import LoggedStart, Records, Timing

_ITEMS = {item.name: item for item in ITEMS if item.kind in (Kind.UNIT, Kind.BUILDING)}
_SHELLS = ("Zerg_Egg", "Zerg_Lurker_Egg", "Zerg_Cocoon")

Supplies = list[tuple[int, int]]


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """A crash can leave a log cut off inside quotes, or padded with zeros. A short row is empty."""
    lines = (line[:1000] + '"' * (line[:1000].count('"') % 2) for line in text.split("\n"))
    rows = csv.DictReader(lines, skipinitialspace=True)
    return ((rows.line_num, {} if None in row.values() else row) for row in rows)


def read_frames(
    text: str, side: int, records: Records
) -> tuple[int | None, list[Timing], Supplies]:
    """The last frame, the first gas gathered, and the supply on screen about every second.

    Early referees logged only frame times, and then resources without supply.
    """
    last_frame = None
    supplies: Supplies = []
    gas: list[Timing] = []
    for line, row in _rows(text):
        try:
            frame, gathered = whole(row["frame_count"]), whole(row.get("gas_gathered", 0))
            used = whole(row["supply_used"]) if "supply_used" in row else None
        except (ValueError, KeyError):
            records.problems.append((line, f"that line of logs_{side}/frames.csv is bad"))
            continue
        if not frame_of(frame):
            continue
        last_frame = frame
        if used is not None:
            supplies.append((frame, min(max(used + 1, 0) // 2, 200)))
        if gathered > 0 and not gas:
            gas.append(Timing(side, "gas gathered", frame, False))
    return last_frame, gas, supplies


def read_starts(text: str, side: int, supplies: Supplies, records: Records) -> list[LoggedStart]:
    """The units and buildings that the bot started. Research is not logged."""
    starts: list[LoggedStart] = []
    latest: dict[str, int] = {}  # by unit id, the index of its unfinished start
    eggs: dict[str, int] = {}
    for line, row in _rows(text):
        try:
            frame, event, unit = whole(row["frame_number"]) - 1, row["event_type"], row["unit_id"]
            name, ours = row["unit_type"].replace(" ", "_"), row["player_owned"] == "true"
        except (ValueError, KeyError):
            records.problems.append((line, f"that line of logs_{side}/unit_events.csv is bad"))
            continue
        if not frame_of(frame):  # the units that a player begins with
            continue
        item, unfinished = _ITEMS.get(name), latest.get(unit)
        if event == "unitComplete" and unfinished is not None:
            starts[unfinished] = starts[latest.pop(unit)]._replace(complete_frame=frame)
        elif event == "unitDestroy" and unfinished is not None:
            starts[unfinished] = starts[latest.pop(unit)]._replace(cancel_frame=frame)
        elif not ours or event not in ("unitCreate", "unitMorph"):
            continue
        elif name in _SHELLS:
            eggs[unit] = frame
        elif item and item.kind is Kind.UNIT and item.race == "Zerg" and unit not in eggs:
            if unfinished is not None:  # a cancelled building is a Drone again
                starts[unfinished] = starts[latest.pop(unit)]._replace(cancel_frame=frame)
        elif item and (
            event == "unitCreate" or name != "Terran_Siege_Tank_Tank_Mode"
        ):  # not unsieging
            start_frame = eggs.pop(unit, frame)
            sample = bisect_right(supplies, (start_frame - 1, 999))
            supply = supplies[sample - 1][1] if sample else 4 if supplies else None
            latest[unit] = len(starts)
            starts.append(LoggedStart(side, item, start_frame, supply, None, None))
    return sorted(starts, key=lambda start: start.frame)
