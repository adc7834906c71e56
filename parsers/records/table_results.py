"""Who won a table's row: by a word, a number, a name or the scores."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from comsat.parsers.records.model import RecordsError
from comsat.parsers.records.table_columns import Header, squeeze
from comsat.parsers.sheets import plain_number, seems_a_date

_RESULTS = {
    word: result
    for result, words in {
        "win": "win w won victory 1 +1 true yes y 승 승리",
        "loss": "loss l lose lost defeat 0 -1 false no n 패 패배",
        "draw": "draw drawn d tie tied 0.5 ½ 1/2 1/2-1/2 ½-½ 무 무승부",
    }.items()
    for word in words.split()
}
_NUMBER = r"[-+]?\d{1,12}(?:\.\d+)?"
_SCORES = re.compile(r"(\d{1,9}(?:\.5)?)-(\d{1,9}(?:\.5)?)")
_WORD_AND_SCORES = re.compile(r"([^\W\d]+)\(?\d+-\d+\)?")  # W 2-1
_MOST_TYPOS = 0.05  # of a column


def is_draw(cell: str) -> bool:
    return _RESULTS.get(_plain(cell)) == "draw"


class ResultColumns:
    """What a 1 or a 0 means depends on the other numbers in its column."""

    def __init__(self, rows: Sequence[Mapping[str, str]], header: Header) -> None:
        self._numbers: dict[str, Counter[str]] = defaultdict(Counter)
        if "opponent" not in header.places or {"winner", "loser"} <= header.places.keys():
            return
        for meaning in ("result", "winner", "score"):
            cells = [_plain(row[meaning]) for row in rows if _is_nameless(row, meaning)]
            self._numbers[meaning] = Counter(c for c in cells if re.fullmatch(_NUMBER, c))
        results, winners = self._numbers["result"], self._numbers["winner"]
        odd = Counter({number: n for number, n in results.items() if number not in _RESULTS})
        if odd.total() > _MOST_TYPOS * len(rows):
            raise _one_score(header.heading("result"), next(iter(odd)))
        if self._numbers["score"] and "opponent_score" not in header.places:
            raise _one_score(header.heading("score"), next(iter(self._numbers["score"])))
        are_numbered = re.search("([12b]|away)$", squeeze(header.heading("opponent")))
        if are_numbered and "result" not in header.places and winners["0"] and not winners["2"]:
            heading = header.heading("winner")
            raise RecordsError(
                f"A 0 in '{heading}' could mean that the first player won, or lost. "
                f"If lost, add --column result={heading}. If won, write the winners' names."
            )

    def read(self, row: Mapping[str, str], names: tuple[str | None, str | None]) -> str:
        """From the first player's side."""
        if "result" not in row:
            return self._by_winner(row["winner"], names) if "winner" in row else _by_scores(row)
        plain = _plain(row["result"])
        winner = _named(row["winner"], names) if "winner" in row else None
        if winner and _SCORES.fullmatch(plain):  # they may be written from the winner's side
            return winner
        if plain == "0" and self._numbers["result"]["-1"]:
            raise ValueError("beside -1, a 0 could be a draw or a loss. Write which")
        result = _stated(plain) or _named(row["result"], names)
        if not result:
            raise _no_result(row["result"])
        if winner and result in ("win", "loss") and winner != result:
            raise ValueError(f"the result is '{row['result']}', but the winner '{row['winner']}'")
        return result

    def _by_winner(self, cell: str, names: tuple[str | None, str | None]) -> str:
        if named := _named(cell, names):
            return named
        plain = _plain(cell)
        if plain == "0" and self._numbers["winner"]["2"]:
            raise ValueError("beside 2, a winner of 0 could be a draw or unknown. Write which")
        if not (result := {"1": "win", "2": "loss"}.get(plain) or _stated(plain)):
            raise _no_result(cell)
        return result


def _is_nameless(row: Mapping[str, str], meaning: str) -> bool:
    """Whether there is such a cell, and it is not a player who is called by a number."""
    is_name = meaning != "score" and row.get(meaning) in (row.get("player"), row.get("opponent"))
    return meaning in row and not is_name


def _plain(cell: str) -> str:
    plain = re.sub(r"[:‐-―−]", "-", plain_number(cell).casefold().replace(",", "."))
    return re.sub(r"\s|\.0*$|^'", "", plain)


def _named(cell: str, names: tuple[str | None, str | None]) -> str | None:
    first, second = (squeeze(name or "") or name for name in names)
    return {second: "loss", first: "win"}.get(squeeze(cell) or cell)


def _stated(plain: str) -> str | None:
    if scores := _SCORES.fullmatch(plain):
        return _higher_wins(float(scores[1]), float(scores[2]))
    word = _WORD_AND_SCORES.fullmatch(plain)
    return _RESULTS.get(word[1] if word else plain)


def _by_scores(row: Mapping[str, str]) -> str:
    cells = [row[meaning] for meaning in ("score", "opponent_score") if meaning in row]
    if not cells:
        return "unknown"
    scores = [_plain(re.sub(r"(?<=\d)[,.'’](?=\d{3}\b)", "", cell)) for cell in cells]
    if len(cells) == 2 and all(re.fullmatch(_NUMBER, score) for score in scores):
        return _higher_wins(*map(float, scores))
    if len(cells) == 1 and re.fullmatch(_NUMBER, scores[0]):
        raise ValueError("one of the scores is missing")
    if len(cells) == 2:
        raise ValueError(f"'{cells[0]}' and '{cells[1]}' are not two scores")
    if not (result := _stated(scores[0])):
        raise _no_result(cells[0])
    return result


def _higher_wins(first: float, second: float) -> str:
    if first == second:
        return "draw" if first else "unknown"  # leagues list what is yet to be played as 0-0
    return "win" if first > second else "loss"


def _no_result(cell: str) -> ValueError:
    if seems_a_date(cell):
        return ValueError(f"'{cell}' may be a score that a spreadsheet took for a date or time")
    return ValueError(f"'{cell}' is no result, and names neither player")


def _one_score(heading: str, number: str) -> RecordsError:
    return RecordsError(
        f"'{heading}' holds numbers such as {number}, which alone do not say who won. For two "
        "scores, add --column score=HEADING --column opponent_score=HEADING. For 1 and 0 as won "
        "and lost, add --column result=HEADING; for player 1 or 2, --column winner=HEADING."
    )
