"""Who is best, who beats whom, and how the races fare."""

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.broodwar.serialising import plural
from comsat.dashboards.parts.cards import section, side_by_side
from comsat.dashboards.parts.crosstable import crosstable
from comsat.dashboards.parts.markup import hidden_fields, html, link
from comsat.dashboards.parts.paging import MOST_ROWS, long_table
from comsat.dashboards.parts.tables import Column, Row, record_columns, table
from comsat.dashboards.sections.me import own_cards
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
    parts = [own_cards(visit), _standings(visit, standings), below]
    return Page("Standings", "" if visit.link.filters else lead, parts)


def found_players(visit: Visit, standings: pl.DataFrame) -> pl.DataFrame:
    typed = (visit.get("search") or "").strip().lower()
    return standings.filter(pl.col("player").str.to_lowercase().str.contains(typed, literal=True))


def _standings(visit: Visit, standings: pl.DataFrame) -> Markup | None:
    search, rows = visit.get("search") or "", standings.with_row_index("rank", 1)
    # The script searches a table that it has whole.
    is_whole = visit.link.static or rows.height <= MOST_ROWS
    rows = rows if is_whole else found_players(visit, rows)

    def games(row: Row, **facets: str) -> str:
        return visit.link("games", player=row["player"], **facets)

    apart = standings["rating_group"].drop_nulls().n_unique() > 1
    columns = [
        Column("rank", "#", "count"),
        Column(
            "player", "Player", to=lambda row: visit.link("player", name=row["player"]), need="main"
        ),
        Column("races", "Race", need="minor"),
        Column("rating", "Rating", "rating"),
        *([Column("rating_group", "Group", "count", need="minor")] if apart else []),
        *record_columns(games),
        Column("crashes", "Crashes", "extra", lambda row: games(row, fault="crash")),
        Column("timeouts", "Time-outs", "extra", lambda row: games(row, fault="time-out")),
    ]
    form = html(
        '<form role="search">{}<input type="search" name="search" value="{}"{}'
        ' placeholder="Find a player" aria-label="Find a player"></form>',
        "" if visit.link.static else hidden_fields(visit.link.filters),
        search,
        " data-narrows" * is_whole,
    )
    shown = long_table(visit, "home", "standings", "standings", rows, columns, 15)
    return section(
        plural(rows.height, "player"),
        form,
        shown or html("<p>No player fits.</p>"),
        note="Ranked by the low end of the win rate's 95% interval. Ratings allow for who was met."
        + " They compare only within a group of players who are linked by games." * apart
        + " Press Enter to search." * (not is_whole),
    )


def _crosstable(visit: Visit, standings: pl.DataFrame) -> Markup | None:
    try:
        wins = queries.win_table(visit.db, top=_CROSSTABLE_PLAYERS, **visit.filters)
    except queries.QueryError:  # no game was decided
        return None
    ranks = {name: rank for rank, name in enumerate(standings["player"])}
    order = sorted(range(len(wins.rows)), key=lambda at: ranks.get(wins.rows[at], len(ranks)))
    grid = crosstable(wins, order, lambda a, b: visit.link("opponent", player=a, opponent=b))
    among = f" The {len(order)} most played." * bool(wins.left_out)
    return section(
        "Crosstable",
        grid,
        note=f"The row's results against the column.{among} Click a cell for that pair.",
    )


def _balance(visit: Visit, rows: pl.DataFrame) -> Markup | None:
    def games(row: Row, **facets: str) -> str:
        return visit.link("games", matchup=row["matchup"], as_race=row["matchup"][0], **facets)

    columns = [Column("matchup", "Matchup", need="main"), *record_columns(games)]
    return section("Race balance", table("race-balance", rows, columns), note="For the first race.")
