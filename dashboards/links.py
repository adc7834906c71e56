"""The pages' addresses. Names go in the query string, since they can hold slashes and dots."""

from collections.abc import Mapping
from copy import copy
from typing import Self
from urllib.parse import quote, urlencode

from comsat.queries import Filters

FILTERS = tuple(Filters.__annotations__)
DERIVED_FACETS = ("on_map", "at_fault", "period", "length", "as_race")
# What narrows a list of games to those behind a number. Each is a column of that list.
FACETS = (
    *("opponent", "matchup", "result", "ending", "fault", "opponent_race", *DERIVED_FACETS),
    *("opening", "follow_up", "opponent_opening", "plan", "predicted_plan", "recognised_plan"),
)
_UNFILTERED = ("game", "download", "build", "compare", "sources", "static")

Parameters = Mapping[str, str]


class Links:
    """Addresses on the server. Each keeps the filters that are on."""

    static = False

    def __init__(self, filters: Parameters) -> None:
        self.filters = filters

    def with_matchup(self, matchup: str) -> Self:
        turned = copy(self)
        turned.filters = {**self.filters, "matchup": matchup}
        return turned

    def __call__(self, route: str, /, **given: object) -> str:
        kept = {} if route in _UNFILTERED else self.filters
        parameters = {k: str(v) for k, v in {**kept, **given}.items() if v is not None}
        return self.address(route, parameters)

    def address(self, route: str, parameters: dict[str, str]) -> str:
        path = {
            "home": "",
            "game": "game/{game}",
            "download": "game/{game}/{slot}/{format}.json",
            "book": "book.zip",
            "static": "static/{file}",
        }.get(route, route)
        parts = {name: parameters.pop(name) for name in list(parameters) if f"{{{name}}}" in path}
        path = path.format_map({name: quote(part) for name, part in parts.items()})
        return f"/{path}" + (f"?{urlencode(parameters)}" if parameters else "")
