"""The games behind a number."""

from collections.abc import Sequence

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.dashboards.links import FACETS
from comsat.dashboards.markup import button, html, joined, link, paragraph, plural, section
from comsat.dashboards.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit

MOST_ROWS = 1000
_MOST_PERIODS = 20
_FEWEST_IN_PERIOD = 4
_WORDS = {
    "on_map": "map",
    "opponent_race": "against",
    "opponent_opening": "their opening",
    "period": "part",
}


def with_periods(games: pl.DataFrame) -> pl.DataFrame:
    """Dated games fall into numbered parts of equal size."""
    dated = pl.col("played_at").is_not_null()
    count = games["played_at"].count()
    parts = max(1, min(_MOST_PERIODS, count // _FEWEST_IN_PERIOD))
    period = (dated.cum_sum().cast(pl.Int64) - 1) * parts // max(count, 1) + 1
    return games.with_columns(
        period=pl.when(dated).then(period).cast(pl.String),
        on_map="map",
        at_fault=pl.when(pl.col("fault").is_not_null()).then(pl.lit("yes")),
    )


def game_address(visit: Visit, row: Row) -> str | None:
    """An exported site has no page for a bare result, since its row tells everything."""
    told = row.get("has_build") or row.get("has_replay") or not visit.link.static
    return visit.link("game", game=row["game_id"]) if told else None


def games_table(
    visit: Visit, games: pl.DataFrame, facets: Sequence[str] = (), page_rows: int = 15
) -> Markup | None:
    def pair(row: Row) -> str | None:
        if not row["duel"] and ", " in row["opponent"]:
            return None
        return visit.link("opponent", player=row["player"], opponent=row["opponent"])

    plain = {"ending": ["played out", "unknown"], "matchup": ["?v?"]}
    games = games.with_columns(
        pl.when(~pl.col(name).is_in(values)).then(name).alias(f"shown_{name}")
        for name, values in plain.items()
    )
    columns = [
        Column("game_id", "Game", to=lambda row: game_address(visit, row)),
        Column("played_at", "Played (UTC)", "date"),
        *(
            Column(side, side.title(), to=pair)
            for side in ("player", "opponent")
            if games[side].n_unique() > 1
        ),
        Column("result", "Result", "badge"),
        Column("shown_ending", "Ending"),
        Column("shown_matchup", "Matchup"),
        Column("opening", "Opening"),
        Column("opponent_opening", "Their opening"),
        Column("plan", "Their plan"),
        Column("map", "Map"),
        Column("frames", "Length", "time"),
    ]
    return table("games", games, columns, facets=facets, page_rows=page_rows)


def games(visit: Visit) -> Page:
    player, opponent = visit.player("player"), visit.player("opponent")
    if not (player or opponent or visit.filters.get("matchup")):
        return _latest(visit)
    rows = behind(visit).reverse()
    chosen = {k: v for k in FACETS if k not in ("opponent", "matchup") and (v := visit.get(k))}
    whose = f"{player}'s games" if player else "Games"
    title = whose + (f" against {opponent}" if opponent else "")
    facts = [f"{_WORDS.get(k, k.replace('_', ' '))}: {v}" for k, v in chosen.items()]
    if player and {"AIUR", "UAlbertaBot"}.intersection(visit.overview.formats):
        facts.append("Games known only from a bot's running totals cannot be listed.")
    if visit.link.static:
        return Page(
            title, " ".join(facts), parts=[section("Games", games_table(visit, rows, FACETS, 50))]
        )
    start = visit.number("from", 0)
    shown = games_table(visit, rows.slice(start, MOST_ROWS), page_rows=50)
    return Page(
        title,
        " · ".join(facts),
        [
            section(
                plural(rows.height, "game"),
                shown or paragraph("No game fits."),
                _more(visit, start, rows.height),
            )
        ],
    )


def behind(visit: Visit) -> pl.DataFrame:
    """The games that the address picks, oldest first."""
    rows = with_periods(
        queries.matches(visit.db, visit.get("player"), visit.get("opponent"), **visit.filters)
    )
    if visit.get("result") not in (None, "win", "loss", "draw", "unknown"):
        raise ComsatError("A result is win, loss, draw or unknown.")
    for facet in FACETS:
        if (value := visit.get(facet)) and facet not in ("opponent", "matchup"):
            parts = pl.col(facet).str.split(", ")  # a side can both crash and time out
            rows = rows.filter(
                parts.list.contains(value) if facet == "fault" else pl.col(facet) == value
            )
    return rows


def _more(visit: Visit, start: int, total: int) -> Markup | None:
    if total <= MOST_ROWS:
        return None
    others = [
        link(visit.link("games", **{**visit.parameters, "from": at}), words)
        for at, words in ((start - MOST_ROWS, "Newer"), (start + MOST_ROWS, "Older"))
        if 0 <= at < total
    ]
    everything = visit.link("api/matches", **{**visit.parameters, "format": "csv", "from": None})
    span = f"These are games {start + 1:,} to {min(total, start + MOST_ROWS):,}."
    return html(
        "<p>{}</p>", joined([span, *others, button(everything, "All as CSV", "games.csv")], " ")
    )


def _latest(visit: Visit) -> Page:
    rows = queries.games(visit.db, limit=MOST_ROWS, **visit.filters)
    columns = [
        Column("game_id", "Game", to=lambda row: game_address(visit, row)),
        Column("played_at", "Played (UTC)", "date"),
        Column("players", "Players", "prose"),
        Column("matchup", "Matchup"),
        Column("winner", "Winner", "prose"),
        Column("openings", "Openings", "prose"),
        Column("map", "Map"),
        Column("frames", "Length", "time"),
    ]
    heading = (
        f"The latest {MOST_ROWS:,}" if rows.height == MOST_ROWS else plural(rows.height, "game")
    )
    shown = table("games", rows, columns, page_rows=50) or paragraph("No game fits.")
    return Page(
        "Games", "Newest first. A player's page leads to all of theirs.", [section(heading, shown)]
    )
