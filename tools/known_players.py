"""Who sat in each seat of a folder's replays, by evidence other than their habits.

A name is taken for a person, except in the World Cyber Games of 2003. There people played under
seat names such as A1, which changed hands between stages, and the files' names say who they were.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

_LISTING_ROW = re.compile(r"(?m)^\| (\S+\.rep) \|.*/Replays/([^/]+)/.*?@(.+)@(.+)\.rep \|")
# By the notes of the folder torchcraftai.
_BOTS = {"BWEnv1_Zerg": "CherryPi", "BWEnv2_Zerg": "CherryPi"}


class Seat(NamedTuple):
    file: Path
    name: str
    race: str
    began: int  # in seconds


def people_behind(seats: Sequence[Seat]) -> list[str | None]:
    """None where it is not told, as in the games between nations."""
    people: dict[Seat, str | None] = {s: _BOTS.get(s.name, s.name) for s in seats}
    for folder in {seat.file.parent for seat in seats if seat.file.parent.name == "wcg2003"}:
        theirs = [seat for seat in seats if seat.file.parent == folder]
        people |= dict.fromkeys(theirs) | _tournament_people(folder, theirs)
    return [people[seat] for seat in seats]


def _tournament_people(folder: Path, seats: list[Seat]) -> dict[Seat, str]:
    """A file names its two people, but not which was which."""
    games = []
    for file, stage, *pair in _LISTING_ROW.findall((folder / "SOURCES.md").read_text("utf-8")):
        sides = [seat for seat in seats if seat.file.name == file]
        if len(sides) == 2 and not stage.startswith("National"):
            games.append((stage, sides, [f"WCG {person.casefold()}" for person in pair]))
    met = defaultdict(set)  # the pairs in whose games a person and a seat, or a race, come together
    for stage, sides, pair in games:
        for seat in sides:
            for person in pair:
                met[person, stage, seat.name].add(frozenset(pair))
                met[person, stage, seat.race].add(frozenset(pair))

    def fit(stage: str, seat: Seat, person: str) -> float:
        spelling = SequenceMatcher(None, seat.name.casefold(), person[4:]).find_longest_match().size
        races = sum(len(met[person, other, seat.race]) for other in {game[0] for game in games})
        return 100 * (spelling > 3) + 10 * len(met[person, stage, seat.name]) + races

    people = {}
    for stage, (one, other), (first, second) in games:
        straight = fit(stage, one, first) + fit(stage, other, second)
        crossed = fit(stage, one, second) + fit(stage, other, first)
        if straight != crossed:
            people[one], people[other] = (first, second) if straight > crossed else (second, first)
    return people
