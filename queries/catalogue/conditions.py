"""What a game has to show to be listed: an opening, a result, a unit, an event or a length."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict, cast

from comsat.analytics.books.comparing import given_count
from comsat.broodwar import ComsatError, Item, format_time, item_named, parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.errors import did_you_mean
from comsat.queries.catalogue.build_names import find_opening, find_strategy
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters
from comsat.warehouse.storage.database import Connection

RESULTS = ("win", "loss", "draw", "unknown")

_THING = re.compile(r"(?:(\d{1,3})(?:st|nd|rd|th) |\+(\d) ?)?(.*)", re.S | re.I)
_STARTS_KEPT = 4  # of each thing, in `report_firsts`
_SHORTEST_FRAMES = 100


class Conditions(TypedDict, total=False):
    """Keyword arguments that all have to hold for one side of a game.

    That side is the `player`, or else anyone who has the matchup's first race and faced the
    `opponent`. Those that begin with `their_` have to hold for one of its enemies. Times are
    `m:ss` or frames.
    """

    result: str | None  # win, loss, draw or unknown
    opening: str | None  # as `openings` lists it, which may be a bot's own word
    strategy: str | None  # 12 Hatch into 3 Hatch Muta, or either half
    made: str | Sequence[str] | None  # started, and not cancelled: muta, 3rd hatch@4:00
    event: str | Sequence[str] | None  # drop, attack@6:00
    their_opening: str | None
    their_strategy: str | None
    their_made: str | Sequence[str] | None
    their_event: str | Sequence[str] | None
    before: str | int | None  # for each thing and event that has no time of its own
    longer_than: str | int | None  # at least
    shorter_than: str | int | None


class Search(Filters, Conditions, total=False):
    """The keywords of both."""


class Made(NamedTuple):
    """The nth of an item that was started, without any that a player begins with."""

    item: Item
    number: int
    words: str


CONDITIONS = tuple(Conditions.__annotations__)
NO_CONDITIONS = dict.fromkeys((*CONDITIONS, "things", "events"))


def split_search(search: Mapping[str, object]) -> tuple[Filters, Conditions]:
    """Conditions that are empty are dropped."""
    filters = {name: value for name, value in search.items() if name not in CONDITIONS}
    conditions = {n: search[n] for n in CONDITIONS if search.get(n) not in (None, "", [], ())}
    return cast("Filters", filters), cast("Conditions", conditions)


def condition_parameters(connection: Connection, conditions: Conditions) -> dict[str, Any]:
    """For a query that includes `conditions.sql`."""
    typed: Mapping[str, Any] = conditions
    given: dict[str, Any] = dict(NO_CONDITIONS)
    if "result" in typed:
        given["result"] = read_result(typed["result"])
    for name in typed.keys() & {"before", "longer_than", "shorter_than"}:
        given[name] = _read_frame(typed[name])
    if (given["longer_than"] or 0) >= (given["shorter_than"] or NEVER):
        longer, shorter = (format_time(given[key]) for key in ("longer_than", "shorter_than"))
        raise ComsatError(f"No game is longer than {longer} and shorter than {shorter}.")
    things: list[dict[str, object]] = []
    events: list[dict[str, object]] = []
    for side in ("", "their_"):
        for name, find in ((f"{side}opening", find_opening), (f"{side}strategy", find_strategy)):
            given[name] = find(connection, typed[name]) if name in typed else None
        made = _timed(typed.get(f"{side}made"), given["before"], read_made)
        kinds = _timed(typed.get(f"{side}event"), given["before"], read_event)
        given |= {f"{side}made": made or None, f"{side}event": kinds or None}
        things += [
            {"name": item.name, "level": item.level, "number": number, "before": frame}
            | {"theirs": bool(side), "wanted": len(made)}
            for (item, number, _), frame in made.items()
        ]
        events += [
            {"kind": kind, "before": frame, "theirs": bool(side), "wanted": len(kinds)}
            for kind, frame in kinds.items()
        ]
    if given["before"] is not None and not (things or events):
        raise ComsatError(
            "'before' needs a unit or an event. For short games, there is 'shorter than'."
        )
    return given | {"things": things or None, "events": events or None}


def timed_words(typed: str, before: str | None, *, are_events: bool) -> str:
    """A list of things or events as it was understood: `Mutalisk before 7:00 and Lurker`."""
    read = read_event if are_events else lambda name: read_made(name).words
    frames = _timed(typed, _read_frame(before) if before else None, read)
    return " and ".join(
        name + f" before {format_time(frame)}" * (frame != NEVER) for name, frame in frames.items()
    )


def read_result(typed: str) -> str:
    words = {"won": "win", "wins": "win", "lost": "loss", "losses": "loss", "drawn": "draw"}
    result = words.get(folded := typed.strip().lower(), folded)
    if result not in RESULTS:
        raise ComsatError("A result is win, loss, draw or unknown.")
    return result


def read_made(typed: str) -> Made:
    """`muta`, `+2 ground weapons` or `3rd hatch`, which counts the one that Zerg begins with."""
    nth, level, name = cast("re.Match[str]", _THING.fullmatch(typed)).groups()
    item = item_named(name, int(level or 1))
    if not nth:
        return Made(item, 1, item.label)
    given = given_count(item)
    if not given < int(nth) <= given + _STARTS_KEPT:
        raise ComsatError(
            f"'{typed}' cannot be looked for. The number of a {item.label} is from {given + 1} "
            f"to {given + _STARTS_KEPT}."
        )
    return Made(item, int(nth) - given, f"{typed.split()[0].lower()} {item.label}")


def event_kinds() -> tuple[str, ...]:
    from comsat.analytics.story.events.finding import EVENT_KINDS  # slow to import

    return EVENT_KINDS


def read_event(typed: str) -> str:
    kind, kinds = "-".join(typed.lower().split()), event_kinds()
    for known in kinds:
        if kind in (known, f"{known}s", f"{known}es"):
            return known
    hint = did_you_mean(kind, kinds) or f" The kinds are {', '.join(kinds)}."
    raise QueryError(f"'{typed}' is no kind of event.{hint}")


def _timed(
    typed: str | Sequence[str] | None, before_frame: int | None, read: Callable[[str], Any]
) -> dict[Any, int]:
    """The frame before which each of a list such as `muta@7:00, lurker` has to come."""
    frames: dict[Any, int] = {}
    parts = ",".join([typed] if isinstance(typed, str) else typed or ()).split(",")
    for part in filter(str.strip, parts):
        name, at, time = part.partition("@")
        frame = _read_frame(time) if at else before_frame or NEVER
        thing = read(name.strip())
        frames[thing] = min(frame, frames.get(thing, NEVER))
    return frames


def _read_frame(typed: str | int) -> int:
    frame = parse_time(str(typed))
    if frame == 0:
        raise ComsatError("A time has to be later than 0:00.")
    if frame < _SHORTEST_FRAMES and isinstance(typed, str) and ":" not in typed:
        raise ComsatError(f"A bare number is frames. For minutes, write {frame}:00.")
    return frame
