"""The stored tactics of players."""

from collections.abc import Iterable
from typing import Any

from comsat.analytics import Tactics
from comsat.queries.one_game.facts import query_game
from comsat.queries.session import run
from comsat.warehouse.storage.database import Connection, PathLike


def game_tactics(db: PathLike, game_id: str) -> dict[int, Tactics]:
    """By slot. A game without a story has none."""
    rows = query_game(db, "books/game_tactics", game_id)
    return {slot: _tactics(*facts) for slot, *facts in rows.rows()}


def stored_tactics(
    connection: Connection, report_ids: Iterable[str]
) -> dict[tuple[str, int], Tactics]:
    """By report and slot."""
    rows = run(connection, "books/tactics", report_ids=sorted({"", *report_ids})).rows()
    return {(report_id, slot): _tactics(*facts) for report_id, slot, *facts in rows}


def _tactics(*facts: Any) -> Tactics:
    tactics = Tactics(*facts)
    return tactics._replace(gas_frames=tactics.gas_frames and tuple(tactics.gas_frames))
