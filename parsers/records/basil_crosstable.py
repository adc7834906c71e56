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

FORMAT = "BASIL crosstable"
_MOST_GAMES = 1 << 30
_PAIR = re.compile(r'\s*"?([^,;\t]+?)"?\s*[,;\t]\s*"?([^,;\t]+?)"?' + r'\s*[,;\t]\s*"?(\d+)"?' * 2)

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
    is_named = re.match(r"(?i)bot[_ -]?vs[_ -]?bot", file.path.name)
    if file.options.columns or not (
        is_named or re.match(r'"?Bot"?[,;\t]', file.head) or _is_list(file)
    ):
        return None
    rows = [cells for _, cells in _rows(file.head)[:3]]
    if len(rows) > 1 and rows[0][0] == "Bot":
        first_bot = rows[0][1 + (rows[0][1:2] == ["ELO"]) :][:1]
        if first_bot == rows[1][:1] and all(cell.isdigit() for cell in rows[1][1:-1]):
            return _from_matrix
    has_totals = len(rows[-1]) in (3, 4) and all(cell.isdigit() for cell in rows[-1][2:])
    is_headless = len(rows[0]) in (3, 4) and all(cell.isdigit() for cell in rows[0][2:])
    is_headed = has_totals and [cell.lower() for cell in rows[0][:2]] == ["winner", "loser"]
    return _from_list if is_headless or is_headed else None


def _is_list(file: TextFile) -> bool:
    """Rows of winner, loser, wins and all the winner's games. Match scores look much the same."""
    lines = file.head.split("\n")[:-1][:200]
    rows = [match.groups() for line in lines if (match := _PAIR.fullmatch(line[:200].strip()))]
    games, totals = Counter[str](), dict[str, int]()
    for winner, loser, wins, total in rows:
        games.update({winner: int(wins), loser: int(wins)})
        if totals.setdefault(winner, int(total)) != int(total):
            return False
    return len({row[:2] for row in rows}) == len(rows) > max(len(totals), 2) and all(
        games[bot] <= total for bot, total in totals.items()
    )


def _rows(text: str) -> Rows:
    """A spreadsheet may have saved it with semicolons or tabs."""
    delimiter = max(",;\t", key=text[:2000].count)
    lines = (line.replace("\0", "")[: csv.field_size_limit()] for line in text.split("\n"))
    rows = []
    for number, line in enumerate(lines, 1):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        cells = [cell.strip() for cell in cells]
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
    for number, cells in rows[not rows[0][1][2].isdigit() :]:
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
    first = 1 + (heading[1] == "ELO")
    bots, by_winner = heading[first:], {}
    for number, cells in rows:
        with records.record_at(number):
            if len(cells) != len(heading):
                raise ValueError(f"it has {len(cells)} cells, and not {len(heading)}")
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
        if loser in by_winner and winner in bots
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
