"""The games behind a number."""

from collections.abc import Sequence
from typing import cast, get_args

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.dashboards.links import FACETS
from comsat.dashboards.markup import paragraph, plural, section
from comsat.dashboards.paging import MOST_ROWS, PAGE_ROWS, Pager, long_table
from comsat.dashboards.picking import behind, subset_of
from comsat.dashboards.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.game_search import GameOrder, game_count

_WORDS = {
    "on_map": "map",
    "opponent_race": "against",
    "opponent_opening": "their opening",
    "period": "part",
}


def game_address(visit: Visit, row: Row) -> str | None:
    """An exported site has no page for a bare result, since its row tells everything."""
    told = row.get("has_build") or row.get("has_replay") or not visit.link.static
    return visit.link("game", game=row["game_id"]) if told else None


def games_table(
    visit: Visit, games: pl.DataFrame, facets: Sequence[str] = (), page_rows: int = 15
) -> Markup | None:
    return table("games", _shown(games), _columns(visit, games), facets=facets, page_rows=page_rows)


def _shown(games: pl.DataFrame) -> pl.DataFrame:
    plain = {"ending": ["played out", "unknown"], "matchup": ["?v?"]}
    return games.with_columns(
        pl.when(~pl.col(name).is_in(values)).then(name).alias(f"shown_{name}")
        for name, values in plain.items()
    )


def _columns(visit: Visit, games: pl.DataFrame) -> list[Column]:
    def pair(row: Row) -> str | None:
        if not row["duel"] and ", " in row["opponent"]:
            return None
        return visit.link("opponent", player=row["player"], opponent=row["opponent"])

    return [
        Column("game_id", "Game", to=lambda row: game_address(visit, row)),
        *([Column("moment", "At", "time")] if "moment" in games else []),
        Column("result", "Result", "badge"),
        *(
            Column(side, side.title(), to=pair)
            for side in ("player", "opponent")
            if games[side].n_unique() > 1
        ),
        Column("played_at", "Played (UTC)", "date"),
        Column("shown_ending", "Ending"),
        Column("shown_matchup", "Matchup"),
        Column("opening", "Opening"),
        Column("opponent_opening", "Their opening"),
        Column("plan", "Their plan"),
        Column("map", "Map"),
        Column("frames", "Length", "time"),
    ]


def games(visit: Visit) -> Page:
    player, opponent = visit.player("player"), visit.player("opponent")
    if not (player or opponent or visit.filters.get("matchup")):
        return _everyones(visit)
    rows = behind(visit).reverse()
    chosen = {k: v for k in FACETS if k not in ("opponent", "matchup") and (v := visit.get(k))}
    whose = f"{player}'s games" if player else "Games"
    title = whose + (f" against {opponent}" if opponent else "")
    facts = [f"{_WORDS.get(k, k.replace('_', ' '))}: {v}" for k, v in chosen.items()]
    if subset := subset_of(visit):
        facts += [subset.words, *["earliest first"] * bool(rows["moment"].count())]
        rows = rows.sort("moment", nulls_last=True, maintain_order=True)
    if among := visit.get("among"):
        facts.append(f"decided, against the {among} of the win table")
    if player and {"AIUR", "UAlbertaBot"}.intersection(visit.overview.formats):
        facts.append("Games known only from a bot's running totals cannot be listed.")
    if visit.link.static:
        shown = games_table(visit, rows, FACETS, PAGE_ROWS)
    else:
        shown = long_table(visit, "games", "matches", "games", _shown(rows), _columns(visit, rows))
    lead = " · ".join(facts)
    return Page(
        title,
        lead[:1].upper() + lead[1:],
        [section(plural(rows.height, "game"), shown or paragraph("No game fits."))],
    )


def _everyones(visit: Visit) -> Page:
    columns = [
        Column("game_id", "Game", to=lambda row: game_address(visit, row)),
        Column("played_at", "Played (UTC)", "date"),
        Column("players", "Players", "clipped"),
        Column("matchup", "Matchup", "clipped"),
        Column("winner", "Winner", "clipped"),
        Column("shown_ending", "Ending"),
        Column("openings", "Openings", "clipped"),
        Column("map", "Map", "clipped"),
        Column("frames", "Length", "time"),
    ]
    total = game_count(visit.db, visit.filters)
    heading = plural(total, "game")
    if visit.link.static or total <= MOST_ROWS:
        rows = queries.games(visit.db, limit=MOST_ROWS, **visit.filters)
        shown = table("games", _shown(rows), columns, page_rows=PAGE_ROWS)
        heading = f"The latest {MOST_ROWS:,} of {heading}" if total > MOST_ROWS else heading
    else:
        pager = Pager(visit, "games", "games", get_args(GameOrder))
        rows = queries.games(
            visit.db,
            limit=PAGE_ROWS,
            offset=pager.start,
            order_by=cast("GameOrder", pager.key or "played_at"),
            descending=pager.descending or not pager.key,
            **visit.filters,
        )
        rows = _shown(rows)
        known = [column for column in columns if rows[column.key].count()]
        shown = pager.table("games", rows, known, total, limit=total)
    return Page(
        "Games",
        "Newest first. " * (not visit.get("sort")) + "A player's page leads to all of theirs.",
        [section(heading, shown or paragraph("No game fits."))],
    )
