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
_UNFILTERED = ("download", "static", "trace", "add")
_ABOUT_PLAYERS = ("player", "opponent", "games", "scout", "scout-plan", "counter", "best")
_FOR_EACH_GAME = ("home", "player", "opponent", "games", "metagame", "sources")
_WITH_SIDES = (*_ABOUT_PLAYERS, "builds", "metagame")

Parameters = Mapping[str, str]


class Links:
    """Addresses on the server. Each keeps the filters that are on.

    `side` is a matchup that holds for one page and the lists behind it, and is no filter: under
    the filter TvZ, a Zerg player's page is about ZvT.
    """

    static = False
    game: str | None = None  # planetwars, on its pages

    def __init__(self, filters: Parameters, side: str | None = None) -> None:
        self.filters, self.side = filters, side

    def with_side(self, side: str) -> Self:
        turned = copy(self)
        turned.side = side
        return turned

    def with_game(self, game: str | None) -> Self:
        other = copy(self)
        other.game = game
        return other

    def __call__(self, route: str, /, **given: object) -> str:
        kept = {} if route in _UNFILTERED else dict(self.filters)
        if self.game and (route in _FOR_EACH_GAME or route.startswith("api/")):
            kept["game"] = self.game
        if self.side and given and route in _ABOUT_PLAYERS:
            kept["matchup"] = self.side
        parameters = {k: str(v) for k, v in {**kept, **given}.items() if v is not None}
        return self.address(route, parameters)

    def allows_side(self, matchup: str) -> bool:
        chosen = self.filters.get("matchup")
        return chosen is None or chosen == matchup[::-1] != matchup

    def address(self, route: str, parameters: dict[str, str]) -> str:
        if route in _WITH_SIDES and (to := parameters.get("matchup")) and self.allows_side(to):
            parameters["side"] = parameters.pop("matchup")
            parameters |= {k: v for k, v in self.filters.items() if k == "matchup"}
        path = {
            "home": "",
            "game": "game/{game}",
            "download": "game/{game}/{slot}/{format}.json",
            "trace": "game/{game}/trace-{part}.js",
            "book": "book.zip",
            "static": "static/{file}",
        }.get(route, route)
        parts = {name: parameters.pop(name) for name in list(parameters) if f"{{{name}}}" in path}
        path = path.format_map({name: quote(part) for name, part in parts.items()})
        return f"/{path}" + (f"?{urlencode(parameters)}" if parameters else "")
