"""Reading the openings of Steamhammer and its forks, of UAlbertaBot, and of KasoBot."""

import re
from collections.abc import Iterator
from typing import Any

from comsat.broodwar import ComsatError, Race, item_named
from comsat.parsers.builds.bots import bot_named
from comsat.parsers.builds.build import MAX_ITEMS, Build, BuildFileError, BuildItem, with_levels
from comsat.parsers.builds.spelling import AMMUNITION, TRICK, misread_lines, without_race

_ENTRY = re.compile(r"(?:(\d{1,9}) ?x )?(.+?)(?: ?@ ?(.+?))?(?: ?\$(\d{1,9}))?")
_COLONIES = ("Zerg_Sunken_Colony", "Zerg_Spore_Colony")


def parse_opening(name: str, opening: Any) -> Build:
    """One entry of `Strategies`. Steamhammer's syntax includes UAlbertaBot's."""
    lines = opening.get("OpeningBuildOrder") if isinstance(opening, dict) else None
    entries = _entries_of(name, lines, '"OpeningBuildOrder"')
    race = str(opening.get("Race")).strip().title()
    if race not in list(Race):
        raise BuildFileError(f"In '{name}': \"Race\" must be Zerg, Terran or Protoss.")
    lines = tuple(opening["OpeningBuildOrder"])
    faults = (
        misread_lines(bot_named("steamhammer"), [line])
        for line in dict.fromkeys(lines)
        if misread_lines(bot_named("locutus"), [line])
    )
    warnings = [fault for of_line in faults for fault in of_line]
    if race != opening["Race"]:
        warnings.append(f'"Race" must be spelt "{race}".')
    group = opening.get("OpeningGroup")
    return Build(name, Race(race), entries, tuple(warnings), lines, group and str(group))


def parse_opener(name: str, lines: Any) -> Build:
    """One entry of KasoBot's `openers`."""
    entries = _entries_of(name, lines, "An opener")
    warnings = misread_lines(bot_named("kasobot"), lines)
    return Build(name, Race.TERRAN, entries, tuple(warnings), tuple(lines))


def _entries_of(name: str, lines: Any, what: str) -> tuple[BuildItem | str, ...]:
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise BuildFileError(f"In '{name}': {what} must be a list of texts.")
    entries: list[BuildItem | str] = []
    for line in lines:
        try:
            for part in " ".join(line.replace("_", " ").lower().split()).split(" then "):  # Locutus
                entries += _entries(part, room=MAX_ITEMS - len(entries))
        except ComsatError as error:
            raise BuildFileError(f"In '{name}', at \"{line[:60]}\": {error}") from None
    return with_levels(_mark_whole_colonies(entries))


def _entries(text: str, room: int) -> list[BuildItem | str]:
    if not (match := _ENTRY.fullmatch(text)):
        return []
    count, name, place = int(match[1] or match[4] or 1), match[2], match[3]
    if count > room:
        raise ComsatError(f"A build can have at most {MAX_ITEMS:,} items.")
    if name.startswith(TRICK):
        return [BuildItem(item_named(name.removeprefix(TRICK)), via="trick")] * count
    if name.startswith("go ") or without_race(name) in AMMUNITION:
        return [f"{name} @ {place}" if place else name] * count
    return [BuildItem(item_named(name), place)] * count


def _mark_whole_colonies(entries: list[BuildItem | str]) -> Iterator[BuildItem | str]:
    spare = 0
    for entry in entries:
        name = entry.item.name if isinstance(entry, BuildItem) else ""
        if isinstance(entry, BuildItem) and name in _COLONIES and not spare:
            yield entry._replace(via="colony")
        else:
            spare += (name == "Zerg_Creep_Colony") - (name in _COLONIES)
            yield entry
