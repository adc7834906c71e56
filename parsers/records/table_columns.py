"""Finding the header of a results table, and what each of its columns means."""

import csv
import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from comsat.broodwar.errors import did_you_mean
from comsat.parsers.records.model import RecordsError
from comsat.parsers.sheets import sniff_delimiter

_USUAL = {
    "winner": "winner, winner name, winning bot, winning player, won by, victor",
    "loser": "loser, loser name, losing bot, losing player",
    "player": "player, player name, bot, bot name, player 1, bot 1, player a, bot a, p1, home, me",
    "opponent": "opponent, opponent name, enemy, vs, player 2, bot 2, player b, bot b, p2, away",
    "result": "result, outcome, won, win, w/l, win/loss",
    "map": "map, map name",
    "date": "date, played, played at, start, start time, started, timestamp, date time, when",
    "length": "length, duration, game time, game length",
    "frames": "frames, frame count, final frame, last frame, length frames, duration frames",
    "seconds": "seconds, length s, length seconds, duration s, duration seconds, duration sec",
    "minutes": "minutes, length min, length minutes, duration min, duration minutes",
    "crash": "crash, crashed",
    "timeout": "timeout, timed out",
    "race": "race, player race, my race, race 1, player 1 race",
    "opponent_race": "opponent race, enemy race, vs race, race 2, player 2 race",
    "winner_race": "winner race",
    "loser_race": "loser race",
    "opening": "opening, build, strategy, my opening, my build, player opening",
    "opponent_opening": "opponent opening, enemy opening, opponent build, enemy build",
    "winner_opening": "winner opening, winner build",
    "loser_opening": "loser opening, loser build",
}
MEANINGS = tuple(_USUAL)
_TITLE_LINES = 20


class Header(NamedTuple):
    line: int  # from 0
    delimiter: str
    places: dict[str, int]


def squeeze(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


_MEANING_OF = {
    squeeze(name): meaning for meaning, names in _USUAL.items() for name in names.split(",")
}


def check_meanings(columns: Mapping[str, str]) -> None:
    for meaning in columns.keys() - MEANINGS:
        hint = did_you_mean(meaning, MEANINGS) or f" They are {', '.join(MEANINGS)}."
        raise RecordsError(f"'{meaning}' is not a column that Comsat knows.{hint}")


def find_header(lines: list[str], columns: Mapping[str, str], has_writer: bool) -> Header | None:
    """The first line that names enough columns. `columns` are the user's own, and come first."""
    own = {squeeze(heading): meaning for meaning, heading in columns.items()}
    for number, line in enumerate(lines[:_TITLE_LINES]):
        delimiter = sniff_delimiter(line[:4000])
        cells = next(csv.reader([line[:4000]], delimiter=delimiter, skipinitialspace=True), [])
        headings = [squeeze(cell) for cell in cells]
        given = {own[heading] for heading in headings if heading in own}
        usual = (_MEANING_OF.get(heading) for heading in headings)
        meanings = [
            own.get(heading, None if meaning in given else meaning)
            for heading, meaning in zip(headings, usual, strict=True)
        ]
        found = set(meanings)
        has_sides = {"opponent"} <= found and ("player" in found or has_writer)
        if {"winner", "loser"} <= found or (has_sides and found & {"result", "winner"}):
            return Header(number, delimiter, _places(cells, meanings))
        if {"opponent", "result"} <= found:
            raise RecordsError(
                "The table names no player. Say whose results they are with --as NAME."
            )
    return None


def _places(cells: list[str], meanings: list[str | None]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, meaning in enumerate(meanings):
        if meaning in places:
            rivals = f"'{cells[places[meaning]]}' and '{cells[place]}'"
            raise RecordsError(
                f"Both {rivals} could be the {meaning}. Pick one with --column {meaning}=HEADING."
            )
        if meaning:
            places[meaning] = place
    return places
