"""Who is best, who beats whom, and how the races fare."""

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.broodwar.serialising import plural
from comsat.dashboards.cards import chart, section, side_by_side
from comsat.dashboards.figures.rates import heat_map
from comsat.dashboards.markup import html, link
from comsat.dashboards.paging import MOST_ROWS, long_table
from comsat.dashboards.tables import Column, Row, record_columns, table
from comsat.dashboards.visit import Page, Visit

_CROSSTABLE_PLAYERS = 16

_FIRST_STEPS = Markup(
    "<p>Point Comsat at a folder of replays, bots' records or results, then reload this page.</p>"
    "<pre>comsat ingest FOLDER</pre>"
    "<p>Or let it follow a ladder as the games come in.</p>"
    "<pre>comsat dashboard FOLDER --watch</pre>"
)


def home(visit: Visit) -> Page:
    known = visit.overview
    if not known.games:
        return Page(
            "No games yet", parts=[section("What to do next", _FIRST_STEPS)], filterable=False
        )
    balance = queries.race_balance(visit.db, **visit.filters)
    standings = queries.standings(visit.db, **visit.filters)
    replays = {0: "none", known.games: "all"}.get(known.replays, f"{known.replays:,}")
    lead = f", {replays} with a replay"
    if known.first_played_at and known.last_played_at:
        first, last = (f"{day:%Y-%m-%d}" for day in (known.first_played_at, known.last_played_at))
        lead += f", on {first}" if first == last else f", from {first} to {last}"
    lead = link(visit.link("games"), plural(known.games, "game")) + lead + "."
    below = side_by_side(_crosstable(visit, standings), _balance(visit, balance))
    parts = [_standings(visit, standings), below]
    return Page("Standings", "" if visit.link.filters else lead, parts)


def _standings(visit: Visit, standings: pl.DataFrame) -> Markup | None:
    search = visit.get("search") or ""
    rows = standings.with_row_index("rank", 1).filter(
        pl.col("player").str.to_lowercase().str.contains(search.strip().lower(), literal=True)
    )

    def games(row: Row, **facets: str) -> str:
        return visit.link("games", player=row["player"], **facets)

    apart = standings["rating_group"].drop_nulls().n_unique() > 1
    columns = [
        Column("rank", "#", "count"),
        Column("player", "Player", to=lambda row: visit.link("player", name=row["player"])),
        Column("races", "Race"),
        Column("rating", "Rating", "rating"),
        *([Column("rating_group", "Group", "count")] if apart else []),
        *record_columns(games),
        Column("crashes", "Crashes", "extra", lambda row: games(row, fault="crash")),
        Column("timeouts", "Time-outs", "extra", lambda row: games(row, fault="time-out")),
    ]
    kept = Markup().join(
        html('<input type="hidden" name="{}" value="{}">', *pair)
        for pair in visit.link.filters.items()
    )
    form = html(
        '<form role="search">{}<input type="search" name="search" value="{}" data-narrows'
        ' placeholder="Find a player" aria-label="Find a player"></form>',
        kept,
        search,
    )
    shown = long_table(visit, "home", "standings", "standings", rows, columns, 15)
    return section(
        plural(rows.height, "player"),
        form,
        shown or html("<p>No player fits.</p>"),
        note="Ranked by the low end of the win rate's 95% interval. Ratings allow for who was met."
        + " They compare only within a group of players who are linked by games." * apart
        + " Press Enter to search." * (rows.height > MOST_ROWS and not visit.link.static),
    )


def _crosstable(visit: Visit, standings: pl.DataFrame) -> Markup | None:
    try:
        wins = queries.win_table(visit.db, top=_CROSSTABLE_PLAYERS, **visit.filters)
    except queries.QueryError:  # no game was decided
        return None
    ranks = {name: rank for rank, name in enumerate(standings["player"])}
    order = sorted(range(len(wins.rows)), key=lambda at: ranks.get(wins.rows[at], len(ranks)))
    figure = heat_map(wins, order, lambda a, b: visit.link("opponent", player=a, opponent=b))
    among = f" The {len(order)} most played." * (len(order) < standings.height)
    return section(
        "Crosstable",
        chart(figure, "Each player's results against each other"),
        note=f"The row's results against the column.{among} Click a cell for that pair.",
    )


def _balance(visit: Visit, rows: pl.DataFrame) -> Markup | None:
    def games(row: Row, **facets: str) -> str:
        return visit.link("games", matchup=row["matchup"], **facets)

    columns = [Column("matchup", "Matchup"), *record_columns(games)]
    return section("Race balance", table("race-balance", rows, columns), note="For the first race.")
