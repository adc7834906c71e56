"""The lines that Steamhammer's skills add to a record."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any

from comsat.broodwar import ITEMS, Kind
from comsat.parsers.records.fields import frame_of, whole
from comsat.parsers.records.model import Timing
from comsat.parsers.records.unit_names import UNITS

_NO_PREDICTION = 34560
_TECHS = {item.id: item.name for item in ITEMS if item.kind is Kind.TECH}
_UPGRADES = {item.id: item.name for item in ITEMS if item.kind is Kind.UPGRADE}
_BOOK_END = (
    "frame workers army_minerals army_gas minerals gas first_producers factories airfields bases"
)

Details = dict[str, Any]


def read_skill(line: str, details: Details) -> list[Timing]:
    """The timings in a skill line. What is no timing, and any unknown line, goes into `details`."""
    name, _, text = line.partition(":")
    if name not in _SKILLS:
        details.setdefault("other_skills", {})[name] = text.strip()
        return []
    return list(_SKILLS[name](text, details))


def _numbers(text: str) -> Iterator[int]:
    return iter([whole(word) for word in text.split()])


def _pairs(numbers: Iterator[int], names: dict[int, str]) -> list[tuple[str, int]]:
    """Up to a -1 or the end."""
    ids = takewhile(lambda number: number != -1, numbers)
    pairs = []
    for id_ in ids:
        pairs.append((names.get(id_, f"#{id_}"), next(numbers)))
    return pairs


def _gas_steal(text: str, details: Details) -> list[Timing]:
    ordered, built, lost = _numbers(text)  # the last is a frame, whatever Steamhammer calls it
    details["stole"] = int(built > 0)
    frames = {"steal ordered": ordered, "steal built": built, "steal lost": lost}
    return [Timing(0, event, frame, False) for event, frame in frames.items() if frame_of(frame)]


def _unit_timings(text: str, details: Details) -> list[Timing]:
    # A building first seen unfinished has its predicted completion, negated in some versions.
    return [
        Timing(1, "unit" if frame > 0 else "predicted completion", abs(frame), True, name)
        for name, frame in _pairs(_numbers(text), UNITS)
        if frame_of(abs(frame)) and frame != -_NO_PREDICTION
    ]


def _battles(text: str, details: Details) -> list[Timing]:
    numbers, battles = _numbers(text), []
    for frame in numbers:
        from_us, from_enemy = (
            None if tiles < 0 else tiles for tiles in (next(numbers), next(numbers))
        )
        army = dict(_pairs(numbers, UNITS))
        battles.append(
            {
                "frame": frame,
                "tiles_from_us": from_us,
                "tiles_from_enemy": from_enemy,
                "enemy_army": army,
            }
        )
    details["battles"] = battles
    return []


def _opening_timing(text: str, details: Details) -> list[Timing]:
    numbers = _numbers(text)
    book_end = {name: next(numbers) for name in _BOOK_END.split()}
    if book_end["frame"]:
        details["book_end"] = book_end
    done = [pair for names in (UNITS, _UPGRADES, _TECHS) for pair in _pairs(numbers, names)]
    return [Timing(0, "completed", frame, False, name) for name, frame in done if frame_of(frame)]


def _bases(text: str, details: Details) -> list[Timing]:
    numbers, timings = _numbers(text), []
    for base in numbers:  # negative for the enemy's
        frame = next(numbers)
        event = "base lost" if frame < 0 else "base"
        timings.append(
            Timing(int(base < 0), event, frame_of(abs(frame)) or 0, base < 0, str(abs(base)))
        )
    return timings


def _enemy_upgrades(text: str, details: Details) -> list[Timing]:
    techs, _, upgrades = text.partition("+")
    found = [("tech", name, frame) for name, frame in _pairs(_numbers(techs), _TECHS)]
    numbers = _numbers(upgrades)
    for id_ in numbers:
        found.append((f"upgrade {next(numbers)}", _UPGRADES.get(id_, f"#{id_}"), next(numbers)))
    return [Timing(1, event, frame, True, name) for event, name, frame in found if frame_of(frame)]


_SKILLS: dict[str, Callable[[str, Details], list[Timing]]] = {
    "gas steal": _gas_steal,
    "unit timings": _unit_timings,
    "battles": _battles,
    "opening timing": _opening_timing,
    "bases": _bases,
    "enemy ups": _enemy_upgrades,
}
