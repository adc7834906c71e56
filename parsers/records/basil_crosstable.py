"""BASIL's crosstables: how often each bot has beaten each other, with no single games."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from comsat.parsers.records.fields import name_of, whole
from comsat.parsers.records.model import Authority, Records, RecordsError, Tally
from comsat.parsers.records.source import TextFile
from comsat.parsers.sheets import sniff_delimiter

FORMAT = "BASIL crosstable"
_MOST_GAMES = 1 << 30
_ROWS_TO_RECOGNISE = 100

Wins = dict[tuple[str, str], int]  # by winner and loser
Rows = list[tuple[int, list[str]]]


def read(file: TextFile) -> Records | None:
    if not (read_wins := _reader_for(file)):
        return None
    records = Records(FORMAT, Authority.OFFICIAL)
    wins = read_wins(file, records)
    for one, other in sorted({*wins, *((loser, winner) for winner, loser in wins)}):
        won, lost = wins.get((one, other), 0), wins.get((other, one), 0) * (one != other)
        if won or lost:
            records.tallies.append(Tally(one, other, "", won, lost))
    return records


def _reader_for(file: TextFile) -> Callable[[TextFile, Records], Wins] | None:
    if re.match(r'\{\s*"botinfos"|\[\s*\{\s*"winner"[^{}]*"loser"[^{}]*"won"\s*:\s*\d', file.head):
        return _from_json
    if file.options.columns:
        return None
    is_named = bool(re.match(r"(?i)bot[_ -]?vs[_ -]?bot", file.path.name))
    # Other tables of bots against bots hold rates, so something has to point to BASIL.
    heading_start = r'(?i)"?Bot\b' if is_named else r'(?i)"?Bot[\s",;]+ELO\b|Bot, '
    if re.match(heading_start, file.head):
        (_, heading), *rows = _rows(file.head)
        if any(cells[0] in heading[1:] for _, cells in rows):
            return _from_matrix
    if not is_named and not file.has_line(r'.{1,200}[,;\t] ?"?\d+"?[,;\t] ?"?\d+"?[,;\t]*$'):
        return None
    first, *rest = [cells for _, cells in _rows(file.head)[:_ROWS_TO_RECOGNISE]] or [[]]
    if is_named and re.match("(?i)winner\nloser\n(won|wins|count)", "\n".join(first)):
        return _from_list
    if is_named and len(first) == 3 and first[2].isdecimal():
        return _from_list
    return _from_list if _has_totals([first, *rest], is_named) else None


def _has_totals(rows: list[list[str]], is_named: bool) -> bool:
    """Rows of winner, loser, wins and all the winner's games. Match scores look much the same."""
    fitting = [
        row for row in rows if len(row) == 4 and re.fullmatch(r"\d{1,9} \d{1,9}", " ".join(row[2:]))
    ]
    games, totals = Counter[str](), dict[str, int]()
    for winner, loser, wins, total in fitting:
        games.update({winner: int(wins), loser: int(wins)})
        totals.setdefault(winner, int(total))
    whole_rows = fitting[:-1] if is_named else fitting  # the last total may be half written
    is_telling = len(fitting) >= 3 and len(totals) < len(fitting)
    return (
        (is_named or is_telling)
        and rows[0] in fitting
        and len({(row[0], row[1]) for row in fitting}) == len(fitting) >= len(rows) - 2
        and all(int(row[3]) == totals[row[0]] >= games[row[0]] for row in whole_rows)
    )


def _rows(text: str) -> Rows:
    """A spreadsheet may have saved it with semicolons or tabs."""
    lines = [line.replace("\0", "")[: csv.field_size_limit()] for line in text.split("\n")]
    delimiter = sniff_delimiter("\n".join(line[:2000] for line in lines[:20]))
    rows = []
    for number, line in enumerate(lines, 1):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        cells = [" ".join(cell.split()) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        rows += [(number, cells)] if cells else []
    return rows


def _count(word: Any) -> int:
    if not 0 <= (count := whole(word)) < _MOST_GAMES:
        raise ValueError(f"{count} is not a number of games")
    return count


def _from_list(file: TextFile, records: Records) -> Wins:
    """`bot_vs_bot.csv`: winner, loser, wins, and later all the winner's games."""
    rows, wins = _rows(file.text), Wins()
    width = len(rows[0][1])
    for number, cells in rows[not rows[0][1][2].isdecimal() :]:
        with records.record_at(number):
            if len(cells) != width:
                raise ValueError(f"it has {len(cells)} cells, and not {width}")
            pair, count = (name_of(cells[0]), name_of(cells[1])), _count(cells[2])
            if wins.setdefault(pair, count) != count:
                raise ValueError(f"an earlier line gives {pair[0]} other wins over {pair[1]}")
    return wins


def _from_matrix(file: TextFile, records: Records) -> Wins:
    """`botVsBot.csv`: a row of wins for each bot, after its rating since February 2019."""
    (_, heading), *rows = _rows(file.text)
    first = 1 + (heading[1].upper() == "ELO")
    bots, by_winner = heading[first:], {}
    for number, cells in rows:
        with records.record_at(number):
            if len(cells) != len(heading):
                raise ValueError(f"it has {len(cells)} cells, and not {len(heading)}")
            if cells[0] not in bots:
                raise ValueError(f"{cells[0]} has no column")
            by_winner[name_of(cells[0])] = [_count(cell) for cell in cells[first:]]
    if not records.problems and (missing := [bot for bot in bots if bot not in by_winner]):
        records.problems.append(
            (rows[-1][0], f"the table is cut off, with no row for {missing[0]}")
        )
    # A bot's wins are its opponents' losses, so without its row its column would mislead.
    return {
        (winner, loser): count
        for winner, counts in by_winner.items()
        for loser, count in zip(bots, counts, strict=True)
        if loser in by_winner
    }


def _from_json(file: TextFile, records: Records) -> Wins:
    """`botVsBot.json`: a list of pairs, or since March 2019 a row of wins for each bot."""
    try:
        content = json.loads(file.text)
        pairs = content if isinstance(content, list) else content.get("botVsBotStat")
        if pairs is not None:
            return {(name_of(p["winner"]), name_of(p["loser"])): _count(p["won"]) for p in pairs}
        return {
            (name_of(winner["name"]), name_of(loser["name"])): _count(count)
            for winner in content["botinfos"]
            for loser, count in zip(content["botinfos"], winner["vsBotIdxWon"], strict=True)
        }
    except (ValueError, KeyError, TypeError, OverflowError) as error:
        raise RecordsError(f"BASIL's crosstable is cut off or damaged: {error}.") from None
