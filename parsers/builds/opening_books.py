"""The opening books of Steamhammer and its forks, and of their ancestor UAlbertaBot."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from comsat.broodwar import ComsatError, Kind, Race, item_named
from comsat.broodwar.errors import did_you_mean
from comsat.parsers.builds.build import MAX_ITEMS, Build, BuildFileError, BuildItem, with_levels

# For each matchup such as `TvP`, the weight of each build's name.
Weights = Mapping[str, Mapping[str, int]]

_ENTRY = re.compile(r"(?:(\d{1,9}) ?x )?(.+?)(?: ?@ ?(.+))?")
_STRICT_ENTRY = re.compile(r"\s*(?:\d+\s+x\s+)?([^\d@][^@]*?)(?:\s+@\s+(.+))?\s*")
_AMMUNITION = ("scarab", "interceptor")
_PLACES = (
    *("main", "natural", "front", "macro", "expo", "min only", "gas only", "hidden", "center"),
    *("proxy", "enemy main", "enemy natural", "gas steal", "wall", "choke"),
)
_TRICK = "go extractor trick "
_COLONIES = ("Zerg_Sunken_Colony", "Zerg_Spore_Colony")

# What Steamhammer can go on to make after the book, and how far each unit speaks for it.
_GROUPS = {
    Race.PROTOSS: {
        "zealots": {"zealot": 1},
        "dragoons": {"goon": 1},
        "dark templar": {"dt": 5},
        "drop": {"shuttle": 10},
        "carriers": {"fleet beacon": 99},
    },
    Race.TERRAN: {
        "tanks": {"tank": 3, "goliath": 3, "factory": 2},
        "bio": {"marine": 1, "medic": 3},
        "vultures": {"vulture": 2},
        "drop": {"dropship": 12},
    },
}


def parse_opening(name: str, opening: Any) -> Build:
    """One entry of `Strategies`. Steamhammer's syntax includes UAlbertaBot's."""
    lines = opening.get("OpeningBuildOrder") if isinstance(opening, dict) else None
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise BuildFileError(f"In '{name}': \"OpeningBuildOrder\" must be a list of texts.")
    race = str(opening.get("Race")).strip().title()
    if race not in list(Race):
        raise BuildFileError(f"In '{name}': \"Race\" must be Zerg, Terran or Protoss.")
    entries: list[BuildItem | str] = []
    for line in lines:
        try:
            for part in " ".join(line.replace("_", " ").lower().split()).split(" then "):  # Locutus
                entries += _entries(part, room=MAX_ITEMS - len(entries))
        except ComsatError as error:
            raise BuildFileError(f"In '{name}', at \"{line[:60]}\": {error}") from None
    faults = (fault for line in lines for part in line.split(" then ") if (fault := _fault(part)))
    levelled = with_levels(_mark_whole_colonies(entries))
    return Build(name, Race(race), levelled, tuple(dict.fromkeys(faults)))


def _fault(line: str) -> str | None:
    """What Steamhammer would skip with a warning. It knows no abbreviations."""
    if not (match := _STRICT_ENTRY.fullmatch(line)):
        return f'"{line}" needs blanks around x and @.'
    name, place = _normal(match[1]), match[2]
    if place and _normal(place) not in _PLACES:
        return f'"{line}" names no place that the bot knows.{did_you_mean(place, _PLACES)}'
    if name.startswith("go ") or name in _AMMUNITION or name == _normal(item_named(name).name):
        return None
    return f'"{line}" must be spelt "{_line(BuildItem(item_named(name)))}".'


def _normal(name: str) -> str:
    return re.sub(r"^(terran|protoss|zerg) ", "", name.replace("_", " ").lower().strip())


def _entries(text: str, room: int) -> list[BuildItem | str]:
    if not (match := _ENTRY.fullmatch(text)):
        return []
    count, name, place = int(match[1] or 1), match[2], match[3]
    if count > room:
        raise ComsatError(f"A build can have at most {MAX_ITEMS:,} items.")
    if name.startswith(_TRICK):
        return [BuildItem(item_named(name.removeprefix(_TRICK)), via="trick")] * count
    if name.startswith("go ") or _normal(name) in _AMMUNITION:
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


def steamhammer_json(builds: Sequence[Build], weights: Weights | None = None) -> str:
    """The `Strategy` part of a configuration. Also right for Locutus and other forks."""
    choices = {
        matchup: {
            next(race for race in Race if race[0] == matchup[0]): [
                {"Weight": weight, "Strategy": name} for name, weight in by_name.items()
            ]
        }
        for matchup, by_name in (weights or {}).items()
    }
    openings = {
        build.name: {"Race": build.race, **_group(build), "OpeningBuildOrder": list(_lines(build))}
        for build in builds
    }
    return _book(choices, openings)


def ualbertabot_json(builds: Sequence[Build]) -> str:
    """The same for UAlbertaBot, without counts, places or weights. It plays each race's first."""
    openings = {
        build.name: {
            "Race": build.race,
            "OpeningBuildOrder": [entry.item.name for entry in build.items],
        }
        for build in builds
    }
    firsts = {str(build.race): build.name for build in reversed(builds)}
    return _book(dict(sorted(firsts.items())), openings)


def _group(build: Build) -> dict[str, str]:
    if build.race not in _GROUPS:
        return {}
    counts = Counter(entry.item.name for entry in build.items)
    scores = {
        group: sum(weight * counts[item_named(name).name] for name, weight in signs.items())
        for group, signs in _GROUPS[build.race].items()
    }
    return {"OpeningGroup": max(scores, key=scores.__getitem__)}


def _lines(build: Build) -> Iterator[str]:
    for line, repeats in groupby(map(_line, build.entries)):
        count = len(list(repeats))
        # Only letters may follow a count.
        if count > 1 and re.fullmatch(r"(?!go )[a-z ]+", line):
            yield f"{count} x {line}"
        else:
            yield from [line] * count


def _line(entry: BuildItem | str) -> str:
    if isinstance(entry, str):
        return entry
    name = entry.item.name
    if entry.item.kind is not Kind.UPGRADE:  # older versions need an upgrade's prefix
        name = name.removeprefix(f"{entry.item.race}_")
    words = name.replace("_", " ").lower()
    return _TRICK * (entry.via == "trick") + words + (f" @ {entry.place}" if entry.place else "")


def _book(choices: Mapping[str, object], openings: Mapping[str, object]) -> str:
    """One choice or opening a line, as the bots' own files have them."""

    def lines(entries: Mapping[str, object], indent: int) -> list[str]:
        return [
            f"{' ' * indent}{json.dumps(key)}: {json.dumps(value)}"
            for key, value in entries.items()
        ]

    strategies = '    "Strategies": {\n' + ",\n".join(lines(openings, 6)) + "\n    }"
    return '{\n  "Strategy": {\n' + ",\n".join([*lines(choices, 4), strategies]) + "\n  }\n}\n"
