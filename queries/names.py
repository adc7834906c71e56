"""From what a user typed to the player or game that is meant."""

from collections.abc import Collection

from comsat.broodwar.errors import did_you_mean
from comsat.queries.errors import QueryError
from comsat.queries.session import run
from comsat.warehouse.storage.database import Connection

_SHORTEST_ID = 4


class NoSuchPlayerError(QueryError):
    """`is_near` is whether some name is so like it that this may be a slip."""

    def __init__(self, message: str, is_near: bool = False) -> None:
        super().__init__(message)
        self.is_near = is_near


def pick_name(typed: str, names: Collection[str], where: str) -> str:
    """The name as typed, or the only one that differs from it in case or in spaces at its ends."""
    if typed in names:
        return typed
    alike = {name for name in names if name.casefold().strip() == typed.casefold().strip()}
    if len(alike) == 1:
        return alike.pop()
    hint = near = did_you_mean(typed, names)
    if not hint and 0 < len(names) <= 8:
        hint = f" The players are {', '.join(sorted(names))}."
    raise NoSuchPlayerError(f"No player is called '{typed}' in {where}.{hint}", bool(near))


def find_player(connection: Connection, typed: str) -> str:
    """The player who is called so, or for whom that spelling stands."""
    if (found := run(connection, "player_called", typed=typed)).height:
        return str(found.item())
    names = connection.sql("SELECT DISTINCT name FROM names").fetchall()
    return pick_name(typed, [name for (name,) in names], "the warehouse")


def races_of(connection: Connection, name: str) -> list[str]:
    return run(connection, "races_of", name=name)["race"].to_list()


def races_of_everyone(connection: Connection) -> dict[str, list[str]]:
    return dict(run(connection, "races_of_everyone").iter_rows())


def find_game(connection: Connection, typed: str) -> str:
    """The game with an id that begins so. The id of any copy of a game leads to it."""
    found = run(connection, "game_called", typed=typed.lower()).rows()
    if not found or len(typed) < _SHORTEST_ID:
        raise QueryError(f"No game has the id '{typed}'. 'comsat games' lists the ids.")
    if len(found) > 1:
        raise QueryError(f"Several games' ids begin with '{typed}'. Type more of it.")
    return str(found[0][0])
