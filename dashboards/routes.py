"""Every page and download, by the name that links use."""

from collections.abc import Callable

from comsat.dashboards import downloads
from comsat.dashboards.pages import (
    builds,
    game,
    games,
    home,
    metagame,
    opponent,
    player,
    scout,
    sources,
)
from comsat.dashboards.visit import Download, Page, Visit

ROUTES: dict[str, Callable[[Visit], Page | Download]] = {
    "home": home.home,
    "player": player.player,
    "opponent": opponent.opponent,
    "games": games.games,
    "game": game.game,
    "builds": builds.builds,
    "build": builds.build,
    "compare": builds.compare,
    "metagame": metagame.metagame,
    "scout": scout.scout,
    "sources": sources.sources,
    "download": downloads.download,
    "book": downloads.book,
}
