"""Aliases to and from a file, to keep them or to share them."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from comsat.broodwar import ComsatError
from comsat.parsers.alias_lists import ListedAlias, alias_list_csv, read_alias_list
from comsat.warehouse.matching.merge import merging
from comsat.warehouse.matching.names import resolve_alias
from comsat.warehouse.storage.arrow import append
from comsat.warehouse.storage.database import PathLike, connect, transaction


@dataclass(frozen=True, slots=True)
class ImportedAliases:
    """`unseen` are the added spellings of which there is no game yet."""

    added: int
    already_known: int
    unseen: tuple[str, ...]


def export_aliases(db: PathLike, file: PathLike, *, force: bool = False) -> int:
    """Write the aliases as CSV, and return their number. Only `force` overwrites a file."""
    with connect(db) as connection:
        aliases = connection.sql("SELECT name, spelling FROM aliases ORDER BY ALL").fetchall()
    path = Path(file)
    if path.exists() and path.samefile(db):
        raise ComsatError(f"{file} is the warehouse itself. Name another file.")
    try:
        with path.open("wb" if force or path.is_dir() else "xb") as written:
            written.write(alias_list_csv(aliases))
    except FileExistsError:
        raise ComsatError(f"{file} exists. Name another file, or add --force.") from None
    except OSError as error:
        raise ComsatError(f"Cannot write {file}: {error.strerror}.") from error
    return len(aliases)


def import_aliases(db: PathLike, file: PathLike) -> ImportedAliases:
    """Add all the aliases of a CSV file, or none if any is at fault.

    A spelling that no game has yet is kept for when one comes.
    """
    listed = read_alias_list(file)
    with connect(db) as connection:
        seen = connection.sql("SELECT spelling FROM names UNION SELECT name FROM names").fetchall()
    with connect(db, write=True) as connection, transaction(connection):
        before = dict(connection.sql("SELECT spelling, name FROM aliases").fetchall())
        added = _new_aliases(file, listed, before)
        if added:
            with merging(connection):
                rows = pl.DataFrame({"spelling": list(added), "name": list(added.values())})
                append(connection, "aliases", rows)
    unseen = added.keys() - {text for (text,) in seen}
    return ImportedAliases(len(added), len(listed) - len(added), tuple(sorted(unseen)))


def _new_aliases(
    file: PathLike, listed: list[ListedAlias], before: dict[str, str]
) -> dict[str, str]:
    aliases, lines = dict(before), dict[str, int]()
    for line, name, spelling in listed:
        where = f"Nothing was imported. {file}, line {line}"
        if not name.strip():
            raise ComsatError(f"{where}: a player's name cannot be empty.")
        if spelling not in aliases and name != spelling:
            if resolve_alias(name, aliases) == spelling:
                raise ComsatError(f"{where}: '{name}' already stands for '{spelling}'.")
            aliases[spelling], lines[spelling] = name, line
    # Only now, since a later row may join the two names that a spelling was given to.
    for line, name, spelling in listed:
        if resolve_alias(name, aliases) != resolve_alias(spelling, aliases):
            why = "Undo that with 'comsat alias --remove', or drop the row."
            why = f"Line {lines[spelling]} says so." if spelling in lines else why
            raise ComsatError(
                f"Nothing was imported. {file}, line {line}:"
                f" '{spelling}' already stands for '{aliases[spelling]}'. {why}"
            )
    return {spelling: aliases[spelling] for spelling in lines}
