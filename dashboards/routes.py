"""Every page and download, by the name that links use."""

from collections.abc import Callable

from comsat import queries
from comsat.dashboards import downloads
from comsat.dashboards.pages import (
    battle,
    battle_trial,
    best,
    builds,
    compare,
    counter,
    game,
    games,
    home,
    metagame,
    opponent,
    player,
    scout,
    scout_plan,
    sources,
    who,
)
from comsat.dashboards.planetwars import game as planetwars_game
from comsat.dashboards.planetwars import opponent as planetwars_opponent
from comsat.dashboards.sections import mind
from comsat.dashboards.visit import Download, Page, Visit

ROUTES: dict[str, Callable[[Visit], Page | Download]] = {
    "home": home.home,
    "player": player.player,
    "opponent": opponent.opponent,
    "games": games.games,
    "game": game.game,
    "builds": builds.builds,
    "build": builds.build,
    "compare": compare.compare,
    "best": best.best,
    "metagame": metagame.metagame,
    "scout": scout.scout,
    "scout-plan": scout_plan.scout_plan,
    "battle": battle.battle,
    "battle-trial": battle_trial.battle_trial,
    "counter": counter.counter,
    "sources": sources.sources,
    "who": who.who,
    "download": downloads.download,
    "book": downloads.book,
    "trace": mind.trace_script,
}
_OF_PLANET_WARS = {"game": planetwars_game.game, "opponent": planetwars_opponent.opponent}


def answer_to(visit: Visit, route: str) -> Page | Download:
    """The two games share the other pages."""
    return (ROUTES | _OF_PLANET_WARS if visit.is_planetwars else ROUTES)[route](visit)


def from_their_side(visit: Visit, route: str) -> Visit:
    """Under the filter TvZ, a Zerg player's page is about ZvT."""
    if route not in ("player", "opponent") or not visit.their_matchup:
        return visit
    whose = visit.get("name") or visit.get("player"), visit.get("opponent")
    sides = visit, visit.with_side(visit.their_matchup)
    return next((v for v in sides if queries.matches(v.db, *whose, **v.filters).height), visit)
