"""The conditions in an address, and the form that asks for them."""

from collections.abc import Mapping
from typing import cast

from markupsafe import Markup

from comsat import queries
from comsat.broodwar import ITEMS
from comsat.dashboards.layout import render
from comsat.dashboards.visit import Visit
from comsat.queries.catalogue.build_names import build_names
from comsat.queries.catalogue.conditions import CONDITIONS, RESULTS, event_kinds
from comsat.queries.session import read_session

_FIELDS = ("player", "opponent", *CONDITIONS)
_THINGS = sorted({item.label for item in ITEMS})
_MOST_CHOICES = 2000


def asked_conditions(visit: Visit) -> queries.Conditions:
    given = {name: value for name in CONDITIONS if (value := (visit.get(name) or "").strip())}
    return cast("queries.Conditions", given)


def asked_search(visit: Visit) -> queries.Search:
    return cast("queries.Search", {**visit.filters, **asked_conditions(visit)})


def untested_games(visit: Visit) -> queries.Untested:
    whose = visit.get("player"), visit.get("opponent")
    return queries.untested_games(visit.db, *whose, **asked_search(visit))


def search_form(visit: Visit, *, is_open: bool = False) -> Markup | None:
    """It passes on the rest of the address, such as the filters. An exported site has none."""
    if visit.link.static:
        return None
    with read_session(visit.db) as connection:
        names = build_names(connection)
    choices: Mapping[str, list[str]] = {
        "players": visit.overview.players,
        "openings": names.openings,
        "strategies": names.strategies,
        "things": _THINGS,
        "events": list(event_kinds()),
    }
    rest = {k: v for k, v in visit.parameters.items() if k != "from"}
    return render(
        "game_search",
        visit=visit,
        is_open=is_open,
        kept={k: v for k, v in rest.items() if k not in _FIELDS},
        cleared=asked_conditions(visit)
        and visit.link("games", **{k: v for k, v in rest.items() if k not in CONDITIONS}),
        results=RESULTS,
        choices={name: some[:_MOST_CHOICES] for name, some in choices.items()},
    )
