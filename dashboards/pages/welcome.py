"""Adding games: the first page of an empty warehouse."""

from collections.abc import Sequence
from pathlib import Path

from comsat import queries
from comsat.dashboards.layout import render
from comsat.dashboards.visit import Page, Visit
from comsat.dashboards.writing.drops import MOST_DROPPED_BYTES
from comsat.warehouse.game_folders import GameFolder, game_folders, replay_count
from comsat.warehouse.samples import SAMPLES_PREFIX


def welcome(visit: Visit, followed: Sequence[Path]) -> Page:
    folders = {path: GameFolder(path, "Your folder") for path in followed}
    folders |= {folder.path: folder for folder in game_folders()}
    has_games = bool(visit.overview.games or visit.has_other_game)
    body = render(
        "welcome",
        folders=[
            (folder, replay_count(path), path in followed) for path, folder in folders.items()
        ],
        has_samples=has_games and queries.games(visit.db, limit=1, source=SAMPLES_PREFIX).height,
        most_bytes=MOST_DROPPED_BYTES,
        warehouse=Path(visit.db).absolute(),
    )
    if has_games:
        return Page("Add games", parts=[body], filterable=False)
    lead = "Give it some games, and it shows what happened in each, and how you fare against whom."
    return Page("Welcome to Comsat", lead, [body], filterable=False)
