"""Two players of Planet Wars against each other."""

from functools import partial

from comsat import queries
from comsat.broodwar.serialising import plural
from comsat.dashboards.game_subsets import with_facets
from comsat.dashboards.pages.games import games_table
from comsat.dashboards.parts.cards import section, side_by_side, tiles
from comsat.dashboards.parts.markup import html, joined, link, paragraph
from comsat.dashboards.planetwars.summary import summary_card
from comsat.dashboards.sections.records import over_time, record_by, record_tile, total_of
from comsat.dashboards.visit import Page, Visit
from comsat.queries.results.win_rates import records_by

_LATEST_GAMES = 100


def opponent(visit: Visit) -> Page:
    us, them = visit.player("player"), visit.player("opponent") or visit.need("opponent")
    names = (
        link(visit.link("player", name=name), name) if name else "Everyone" for name in (us, them)
    )
    heading = html('{} <span class="quiet">vs</span> {}', *names)
    page = Page(f"{us or 'Everyone'} vs {them}", heading=heading)
    games = with_facets(queries.matches(visit.db, us, them, **visit.filters))
    if games.is_empty():
        page.parts = [paragraph("No game fits.")]
        return page
    listed = partial(visit.link, "games", player=us, opponent=them)
    turned = us and link(visit.link("opponent", player=them, opponent=us), "From the other side")
    page.lead = joined([link(listed(), plural(games.height, "game")), turned], " · ")
    page.parts = [
        tiles(
            record_tile(visit, total_of(records_by(games, "opponent")), player=us, opponent=them)
        ),
        summary_card(visit, us, them) if us else None,
        summary_card(visit, them, us),
        side_by_side(
            over_time(visit, games, listed),
            record_by(games, "on_map", "Map", listed),
            record_by(games, "ending", "Ending", listed, "By how the game ended"),
        ),
        section("Latest games", games_table(visit, games.tail(_LATEST_GAMES).reverse())),
    ]
    return page
