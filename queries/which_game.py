"""Which of the warehouse's two games a question is about."""

import os
from dataclasses import dataclass
from typing import get_args

from comsat.queries.errors import QueryError
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import PathLike


@dataclass(frozen=True, slots=True)
class _PlanetWars:
    path: str

    def __fspath__(self) -> str:
        return self.path


def for_game(db: PathLike, game: Game | None) -> PathLike:
    """The warehouse, such that all questions to it are about this game. None leaves it as it is."""
    if game not in (None, *get_args(Game)):
        raise QueryError(f"'{game}' is no game. They are {' and '.join(get_args(Game))}.")
    if game is None:
        return db
    return _PlanetWars(os.fspath(db)) if game == "planetwars" else os.fspath(db)


def game_of(db: PathLike) -> Game:
    return "planetwars" if isinstance(db, _PlanetWars) else "broodwar"
