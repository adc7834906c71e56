"""Which games a question is about."""

import re
from datetime import date
from typing import TypedDict

from comsat.queries.errors import QueryError


class Filters(TypedDict, total=False):
    """Keyword arguments that narrow the games of a query."""

    matchup: str | None  # with the player's race first: TvZ
    map: str | None  # its name, or else any part of names
    since: date | str | None  # the first day, as 2024-02-13
    until: date | str | None  # the last day
    source: str | None  # a format, such as replay, a file's path, or else any part of paths
    duels: bool  # only one-on-one games
    played_out: bool  # no crashes, time-outs or disconnects


def parameters(filters: Filters) -> dict[str, object]:
    """For a query that includes `filters.sql`, and tests the player's race against `$race`."""
    for name in filters.keys() - Filters.__annotations__.keys():
        raise TypeError(f"'{name}' is none of the filters {', '.join(Filters.__annotations__)}")
    return {
        "map": filters.get("map") or None,
        "since": read_day(filters.get("since")),
        "until": read_day(filters.get("until")),
        "source": filters.get("source") or None,
        "duels": bool(filters.get("duels")),
        "played_out": bool(filters.get("played_out")),
        **read_matchup(filters.get("matchup") or None),
    }


def with_tallies(filters: Filters) -> dict[str, object]:
    """Running totals are of duels, and say nothing else that a filter could test."""
    unfiltered = not any(value for name, value in filters.items() if name != "duels")
    return parameters(filters) | {"unfiltered": unfiltered}


def read_day(day: date | str | None) -> date | None:
    try:
        return date.fromisoformat(day) if day and isinstance(day, str) else day or None
    except ValueError:
        raise QueryError(f"'{day}' is not a date. Write it like 2024-02-13.") from None


def read_matchup(typed: str | None) -> dict[str, str | None]:
    """`TvZ` as the parameters `matchup` (as stored) and `race` (the first race's initial)."""
    if typed is None:
        return {"matchup": None, "race": None}
    if not re.fullmatch(r"[PTZ]+(V[PTZ]+)+", typed.upper()):
        raise QueryError(f"'{typed}' is not a matchup. Write it like TvZ or PPvTZ.")
    sides = ["".join(sorted(side)) for side in typed.upper().split("V")]
    return {"matchup": "v".join(sorted(sides)), "race": sides[0] if len(sides[0]) == 1 else None}
