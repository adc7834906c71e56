"""Finding the header of a results table, and what each of its columns means."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from comsat.broodwar.errors import did_you_mean
from comsat.parsers.records.model import RecordsError
from comsat.parsers.records.table_zones import without_zone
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
# These count only in a table that has no heading above for the same meaning.
_SECOND_CHOICE = {
    "result": "is winner, is win, has won, did win, game result, match result",
    "opening": "opener, build order",
    "opponent_opening": "opponent opener, enemy opener, opponent strategy, enemy strategy",
    "score": "score, player score, my score, score 1, score a, a score, p1 score, player 1 score, "
    "player a score, bot 1 score, home score",
    "opponent_score": "opponent score, enemy score, score 2, score b, b score, p2 score, "
    "player 2 score, player b score, bot 2 score, away score",
    "year": "year",
    "month": "month",
    "day": "day",
    "time": "time of day",  # a plain "time" is as often the length
    "zone": "time zone, tz, utc offset",
}
MEANINGS = tuple(_USUAL | _SECOND_CHOICE)
DATE_PARTS = ("year", "month", "day")
_SIDES = {"winner", "loser", "player", "opponent"}
_OF_ONE_GAME = {"result", "map", "date", "length", "frames", "seconds", "minutes"}
_OF_TOTALS = {"games", "wins", "losses", "winrate"}
_TITLE_LINES = 20


class Header(NamedTuple):
    line: int  # from 0
    delimiter: str
    cells: list[str]
    places: dict[str, int]

    def heading(self, meaning: str) -> str:
        return self.cells[self.places[meaning]].strip()


def squeeze(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


_MEANING_OF, _SECOND_MEANING_OF = (
    {squeeze(name): meaning for meaning, names in table.items() for name in names.split(",")}
    for table in (_USUAL, _SECOND_CHOICE)
)


def check_meanings(columns: Mapping[str, str]) -> None:
    for meaning in columns.keys() - MEANINGS:
        hint = did_you_mean(meaning, MEANINGS) or f" They are {', '.join(MEANINGS)}."
        raise RecordsError(f"'{meaning}' is not a column that Comsat knows.{hint}")


def find_header(lines: list[str], columns: Mapping[str, str], has_writer: bool) -> Header | None:
    """The first line that names enough columns. `columns` are the user's own, and come first."""
    for number, delimiter, cells, meanings in _candidates(lines, columns):
        found = set(filter(None, meanings))
        if not _missing(found, has_writer):
            return Header(number, delimiter, cells, _places(cells, meanings, columns))
        if {"opponent", "result"} <= found:
            raise RecordsError(
                "The table has no column for the player. Say whose results they are with "
                "--as NAME, or name the column with --column player=HEADING."
            )
    return None


def refuse_near_miss(lines: list[str], columns: Mapping[str, str], has_writer: bool) -> None:
    """Name what a table lacks, if it seems to list games."""
    for _, _, cells, meanings in _candidates(lines, columns):
        found = set(filter(None, meanings))
        lists_games = found & _SIDES and len(found & (_SIDES | _OF_ONE_GAME)) > 1
        if lists_games and not _has_totals(cells):
            missing = _missing(found, has_writer)
            unused = [c.strip() for c, used in zip(cells, meanings, strict=True) if c and not used]
            raise RecordsError(
                f"The table has no column for the {' or the '.join(missing)}. "
                f"Add {' '.join(f'--column {meaning}=HEADING' for meaning in missing)}."
                + (f" Headings not in use: {', '.join(unused[:12])}." if unused else "")
            )


def _missing(found: set[str], has_writer: bool) -> list[str]:
    if {"winner", "loser"} <= found:
        return []
    if found.isdisjoint({"player", "opponent"}):
        return [meaning for meaning in ("winner", "loser") if meaning not in found]
    has = {
        "player": "player" in found or has_writer,
        "opponent": "opponent" in found,
        "result": found & {"result", "winner", "score"},
    }
    return [meaning for meaning, is_there in has.items() if not is_there]


def _candidates(
    lines: list[str], columns: Mapping[str, str]
) -> Iterator[tuple[int, str, list[str], list[str | None]]]:
    for number, line in enumerate(lines[:_TITLE_LINES]):
        delimiter = sniff_delimiter(line[:4000])
        cells = next(csv.reader([line[:4000]], delimiter=delimiter, skipinitialspace=True), [])
        yield number, delimiter, cells, _meanings(cells, columns)


def _meanings(cells: list[str], columns: Mapping[str, str]) -> list[str | None]:
    own = {squeeze(heading): meaning for meaning, heading in columns.items()}
    meanings: list[str | None] = [None] * len(cells)

    def fill(meaning_of: Callable[[str], str | None], barred: Iterable[str | None] = ()) -> None:
        taken = {*meanings, *barred}
        for at, cell in enumerate(cells):
            if not meanings[at] and (meaning := meaning_of(cell)) not in taken:
                meanings[at] = meaning

    fill(lambda cell: own.get(squeeze(cell)))
    fill(_usual)
    seconds = Counter(map(_second_choice, cells))
    doubled = [meaning for meaning, count in seconds.items() if count > 1 and meaning != "score"]
    fill(_second_choice, doubled + ["score"] * _has_totals(cells))
    _share_out(cells, meanings)
    # One side's score is no result, even if the user calls it that.
    if "opponent_score" in meanings and "result" in meanings:
        at = meanings.index("result")
        meanings[at] = "score" if _second_choice(cells[at]) == "score" else "result"
    return meanings


def _share_out(cells: list[str], meanings: list[str | None]) -> None:
    """In `Player 1, Race, Player 2, Race`, the races come in the order of their players."""
    sides = [meaning for meaning in meanings if meaning in _SIDES]
    sides = [side for side in sides if side in ("player", "opponent")] or sides
    for shared in ("race", "opening", "score"):
        places = [at for at, meaning in enumerate(meanings) if meaning == shared]
        if len(places) == len(sides) == 2 and len({squeeze(cells[at]) for at in places}) == 1:
            for at, side in zip(places, sides, strict=True):
                meanings[at] = f"{side}_{shared}".removeprefix("player_")


def _has_totals(cells: list[str]) -> bool:
    return not _OF_TOTALS.isdisjoint(map(squeeze, cells))


def _usual(cell: str) -> str | None:
    return _MEANING_OF.get(squeeze(cell))


def _second_choice(cell: str) -> str | None:
    is_date = _usual(without_zone(cell)) == "date"  # such as "Date (KST)"
    return "date" if is_date else _SECOND_MEANING_OF.get(squeeze(cell))


def _places(
    cells: list[str], meanings: list[str | None], columns: Mapping[str, str]
) -> dict[str, int]:
    spare = _spare(set(filter(None, meanings)), columns)
    places: dict[str, int] = {}
    for place, meaning in enumerate(meanings):
        if meaning in places:
            rivals = f"'{cells[places[meaning]]}' and '{cells[place]}'"
            raise RecordsError(
                f"Both {rivals} could be the {meaning}. Pick one with --column {meaning}=HEADING."
            )
        if meaning and meaning not in spare:
            places[meaning] = place
    return places


def _spare(found: set[str], columns: Mapping[str, str]) -> set[str]:
    """Meanings that other columns settle, or that say too little alone."""
    spare: set[str] = set()
    if found & {"result", "winner"}:
        # A game's winner can have the lower score, so only the user can put the scores first.
        by_score = {"score", "opponent_score"} <= found & columns.keys() and "loser" not in found
        spare |= {"result", "winner"} if by_score else {"score", "opponent_score"}
    absent = [part for part in DATE_PARTS if part not in found]
    if found & columns.keys() & set(DATE_PARTS):
        if absent:
            raise RecordsError(f"The date lacks its {absent[0]}. Add --column {absent[0]}=HEADING.")
        spare.add("date")
    elif absent or "date" in found:
        spare.update(DATE_PARTS)
    return spare
