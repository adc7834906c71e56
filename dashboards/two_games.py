"""Whether an address is about Brood War or about Planet Wars."""

from typing import NamedTuple

from comsat import queries
from comsat.dashboards.links import Links, Parameters
from comsat.dashboards.visit import Visit
from comsat.queries.planetwars.one_game import is_planetwars_id
from comsat.queries.which_game import for_game
from comsat.warehouse.storage.database import PathLike

NOTHING = queries.Overview(0, 0, None, None, [], "", [], [], [])

_OF_BOTH = ("home", "player", "opponent", "games", "metagame", "sources", "api")


class Overviews(NamedTuple):
    broodwar: queries.Overview = NOTHING
    planetwars: queries.Overview = NOTHING


def overviews(db: PathLike) -> Overviews:
    if not is_planetwars_id(db, ""):  # with which every id begins
        return Overviews(queries.overview(db))
    return Overviews(queries.overview(db), queries.overview(db, game="planetwars"))


def visit_to(
    db: PathLike, route: str, parameters: Parameters, links: Links, known: Overviews
) -> Visit:
    """The parameter `game` is the word planetwars, or else the id of one game of either kind."""
    asked = parameters.get("game", "")
    if route == "game":
        is_planetwars = bool(known.planetwars.games and asked) and is_planetwars_id(db, asked)
    elif route == "home" and not asked and not known.broodwar.games:
        is_planetwars = bool(known.planetwars.games)
    else:
        is_planetwars = route in _OF_BOTH and asked == "planetwars"
    if not is_planetwars:
        return Visit(db, parameters, links, known.broodwar, bool(known.planetwars.games))
    return Visit(
        for_game(db, "planetwars"),
        parameters,
        links.with_game("planetwars"),
        known.planetwars,
        bool(known.broodwar.games),
    )
