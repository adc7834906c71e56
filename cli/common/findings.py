"""Findings as sentences that are wrapped beside their topics."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from comsat.cli.common.output import say

if TYPE_CHECKING:
    import polars as pl

_MOST_IDS = 3
_ID_LETTERS = 8  # commands take the start of an id
_WIDEST = 110


def latest_games(game_ids: Sequence[str]) -> str:
    shown = [game_id[:_ID_LETTERS] for game_id in reversed(game_ids[-_MOST_IDS:])]
    more = len(game_ids) - len(shown)
    return " ".join(shown) + f" +{more:,}" * bool(more)


def print_findings(rows: "pl.DataFrame", labels: Sequence[str]) -> None:
    """Each ends with its latest games. Only a terminal gets broken lines."""
    indent, above = max(map(len, labels), default=0) + 4, None
    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else sys.maxsize
    for label, row in zip(labels, rows.iter_rows(named=True), strict=True):
        games = f" [{latest_games(row['game_ids'])}]" if row.get("game_ids") else ""
        lines = textwrap.wrap(
            row["finding"] + games, max(width - indent, 20), break_on_hyphens=False
        )
        for line in lines:
            say(f"  {label * (label != above):{indent - 2}}{line}")
            above = label
