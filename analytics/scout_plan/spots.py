"""The places worth watching, once both starts are known."""

from collections.abc import Sequence
from statistics import median_low

from comsat.analytics.maps.walks import Walks, path_pixels, point_on
from comsat.analytics.scout_plan.past_builds import PastBuild, Site
from comsat.analytics.scout_plan.trips import Spot, Start
from comsat.analytics.step import centre_of
from comsat.broodwar.clock import NEVER

_OUTSIDE_PIXELS = 640  # from a natural's depot, along the way out
_MOST_SPARE = 3  # Overlords that have no post go home


def sites_of(
    walks: Walks, home: Start, enemy: Start, proxy: complex | None, blocking_frame: int
) -> dict[Site, Spot]:
    """Where no proxy of theirs is known, one is looked for halfway."""
    spots = {
        Site.MAIN: enemy.main._replace(blocking_frame=blocking_frame),
        Site.NATURAL: enemy.natural,
        Site.MY_MAIN: home.main._replace(name=Site.MY_MAIN.value),
        Site.MY_NATURAL: home.natural and home.natural._replace(name=Site.MY_NATURAL.value),
    }
    if way := walks.path(home.main.point, enemy.main.point):
        halfway = Spot("the halfway point", point_on(way, path_pixels(way) / 2))
        spots[Site.PROXY] = Spot("their proxy site", proxy) if proxy else halfway
    return {site: spot._replace(site=site) for site, spot in spots.items() if spot}


def known_proxy(games: Sequence[PastBuild], terrain_id: str, home: Start) -> complex | None:
    """Where the latest proxy out on this map stood, if possible against this start."""
    found = [
        (game.faced_main == home.main.point, at, centre_of(steps[0]))
        for at, game in enumerate(games)
        if game.terrain_id == terrain_id
        for (building, site), steps in game.buildings.items()
        if site is Site.PROXY and "refinery" not in building.traits
    ]
    return max(found, key=lambda one: one[:2])[2] if found else None


def blocking_frame(games: Sequence[PastBuild]) -> int:
    """When a worker usually has to be in their main, if it is to get in."""
    return median_low([game.blocking_frame for game in games] or [NEVER])


def closing_frames(games: Sequence[PastBuild]) -> dict[Site, int]:
    """When an Overlord usually has to be gone."""
    return {
        site: median_low([game.closing_frame(site, flies=True) for game in games] or [NEVER])
        for site in (Site.MAIN, Site.NATURAL)
    }


def overlord_posts(
    walks: Walks, home: Start, enemy: Start, sites: dict[Site, Spot], closing: dict[Site, int]
) -> list[Spot]:
    """The best first: their two bases, and then the way that their army has to come."""
    purposes = {Site.MAIN: "tech and production", Site.NATURAL: "an expansion, or the army leaving"}
    posts = [
        sites[site]._replace(purpose=purpose, closing_frame=closing[site])
        for site, purpose in purposes.items()
        if site in sites
    ]
    posts.sort(key=lambda spot: abs(spot.point - home.main.point))
    if way := walks.path(enemy.main.point, home.main.point):
        posts.append(sites[Site.PROXY]._replace(purpose="proxies, or the army on its way"))
        if enemy.natural and (inner := walks.path(enemy.main.point, enemy.natural.point)):
            point = point_on(way, path_pixels(inner) + _OUTSIDE_PIXELS)
            outside = Spot(f"outside {enemy.natural.name}", point, None, "the army leaving")
            posts.append(outside._replace(closing_frame=closing[Site.NATURAL]))
    if Site.MY_NATURAL in sites:
        posts.append(sites[Site.MY_NATURAL]._replace(purpose="proxies and rushes"))
    return [*posts, *[sites[Site.MY_MAIN]._replace(purpose="drops")] * _MOST_SPARE]
