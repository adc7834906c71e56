"""One player under several names."""

from collections.abc import Iterable

from comsat.broodwar import ComsatError
from comsat.broodwar.errors import did_you_mean
from comsat.warehouse.matching.merge import merging
from comsat.warehouse.matching.names import resolve_alias
from comsat.warehouse.storage.database import PathLike, connect, transaction


def add_alias(db: PathLike, name: str, spellings: Iterable[str]) -> None:
    """Count the games of these spellings as `name`'s. What the sources say is kept as it is."""
    if not name.strip():
        raise ComsatError("A player's name cannot be empty.")
    with connect(db) as connection:
        known = {
            text
            for row in connection.sql("SELECT spelling, name FROM names").fetchall()
            for text in row
        }
    with connect(db, write=True) as connection, transaction(connection), merging(connection):
        for spelling in spellings:
            aliases = dict(connection.sql("SELECT spelling, name FROM aliases").fetchall())
            if spelling not in known:
                raise ComsatError(
                    f"No player is called '{spelling}'.{did_you_mean(spelling, known)}"
                )
            aliases.pop(spelling, None)
            if resolve_alias(name, aliases) == spelling:
                raise ComsatError(f"'{name}' already stands for '{spelling}'.")
            connection.execute("DELETE FROM aliases WHERE spelling = ?", [spelling])
            connection.execute("INSERT INTO aliases VALUES (?, ?)", [spelling, name])


def remove_alias(db: PathLike, spellings: Iterable[str]) -> None:
    """Let these spellings be players of their own again."""
    with connect(db) as connection:
        known = {text for (text,) in connection.sql("SELECT spelling FROM aliases").fetchall()}
    with connect(db, write=True) as connection, transaction(connection), merging(connection):
        for spelling in spellings:
            if spelling not in known:
                raise ComsatError(f"'{spelling}' is not an alias.{did_you_mean(spelling, known)}")
            connection.execute("DELETE FROM aliases WHERE spelling = ?", [spelling])
