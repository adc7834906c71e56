"""From what a user typed to the opening or strategy that is meant."""

from collections.abc import Collection
from typing import NamedTuple

from comsat.broodwar.errors import did_you_mean
from comsat.queries.errors import QueryError
from comsat.queries.session import run
from comsat.warehouse.storage.database import Connection

INTO = " into "


class NoSuchBuildError(QueryError):
    """No game in the warehouse has an opening or a strategy of that name."""


class BuildNames(NamedTuple):
    """Those of the games with builds. `strategies` has each half of one too."""

    openings: list[str]
    strategies: list[str]


def build_names(connection: Connection) -> BuildNames:
    names = run(connection, "catalogue/build_names")
    whole = names["strategy"].drop_nulls().to_list()
    strategies = {*whole, *(half for name in whole for half in name.split(INTO))}
    return BuildNames(sorted(set(names["opening"].drop_nulls())), sorted(strategies))


def opening_names(connection: Connection) -> list[str]:
    """With those that only records and results have."""
    return sorted(run(connection, "catalogue/opening_names")["opening"])


def find_opening(connection: Connection, typed: str) -> list[str]:
    """The opening so called, or else those that differ from it only in letter case and spaces."""
    if run(connection, "catalogue/opening_called", typed=typed).height:
        return [typed]
    if found := spellings(typed, names := opening_names(connection)):
        return found
    hint = did_you_mean(typed, names)
    if strategies := spellings(typed, build_names(connection).strategies):
        hint = f" Ask for the strategy '{strategies[0]}' instead."
    raise NoSuchBuildError(f"No game has the opening '{typed}'.{hint}")


def find_strategy(connection: Connection, typed: str) -> list[str]:
    """The strategies that are so called, or whose opening or follow-up is."""
    names = build_names(connection)
    if found := spellings(typed, names.strategies):
        return [name for name in names.strategies if any(is_named(name, it) for it in found)]
    hint = did_you_mean(typed, names.strategies)
    if openings := spellings(typed, opening_names(connection)):
        hint = f" Ask for the opening '{openings[0]}' instead, which is a bot's own word."
    raise NoSuchBuildError(f"No game has the strategy '{typed}'.{hint}")


def is_named(strategy: str | None, name: str) -> bool:
    return strategy is not None and name in (strategy, *strategy.split(INTO))


def spellings(typed: str, names: Collection[str]) -> list[str]:
    if typed in names:
        return [typed]
    # A bot's 12Hatch and Comsat's 12 Hatch are two names, so spaces are dropped only at need.
    for between in (" ", ""):
        wanted = between.join(typed.casefold().split())
        if found := [name for name in names if between.join(name.casefold().split()) == wanted]:
            return found
    return []
