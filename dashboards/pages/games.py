"""The games behind a number."""

from collections import defaultdict
from typing import cast, get_args

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.broodwar.serialising import plural
from comsat.dashboards.cards import section
from comsat.dashboards.game_subsets import picked_games, subset_of
from comsat.dashboards.links import FACETS
from comsat.dashboards.markup import paragraph
from comsat.dashboards.paging import MOST_ROWS, PAGE_ROWS, Pager, long_table
from comsat.dashboards.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.catalogue.games import GameOrder, game_count
from comsat.queries.meetings import team_meetings

_ENDING = Column("ending", "Ending", usual=("played out", "unknown"))
_ONLY_TOTALS = "Games known only from a bot's running totals cannot be listed."
_WORDS = {
    "on_map": "map",
    "opponent_race": "against",
    "opponent_opening": "their opening",
    "period": "part",
    "as_race": "as",
}


def game_address(visit: Visit, row: Row) -> str | None:
    """An exported site has no page for a bare result, since its row tells everything."""
    told = row.get("has_build") or row.get("has_replay") or not visit.link.static
    return visit.link("game", game=row["game_id"]) if told else None


def games_table(visit: Visit, games: pl.DataFrame) -> Markup | None:
    return table("games", games, _columns(visit, games))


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
        _ENDING,
        Column("matchup", "Matchup", usual=("?v?",)),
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
    rows = picked_games(visit).reverse()
    chosen = {k: v for k in FACETS if k not in ("opponent", "matchup") and (v := visit.get(k))}
    whose = f"{player}'s games" if player else "Games"
    title = whose + (f" against {opponent}" if opponent else "")
    facts = [f"{_WORDS.get(k, k.replace('_', ' '))}: {v}" for k, v in chosen.items()]
    if subset := subset_of(visit):
        facts += [subset.words, *["earliest first"] * bool(rows["moment"].count())]
        rows = rows.sort("moment", nulls_last=True, maintain_order=True)
    if among := visit.get("among"):
        facts.append(f"decided, against the {among} of the win table")
    if player and _has_totals(visit):
        facts.append(_ONLY_TOTALS)
    if visit.link.static:
        listed = _with_team_opponents(visit, player, rows)
        shown = table(
            "games", listed, _columns(visit, rows), facets=(*FACETS, "against"), page_rows=PAGE_ROWS
        )
    else:
        order = {"sort": "moment"} if subset else {"sort": "played_at", "order": "descending"}
        shown = long_table(
            visit, "games", "matches", "games", rows, _columns(visit, rows), PAGE_ROWS, **order
        )
    lead = " · ".join(facts)
    return Page(
        title,
        lead[:1].upper() + lead[1:],
        [section(plural(rows.height, "game"), shown or paragraph("No game fits."))],
    )


def _with_team_opponents(visit: Visit, player: str | None, games: pl.DataFrame) -> list[Row]:
    """A team game is listed once. `against` has the facets that hold for each opponent in it."""
    against: dict[str, dict[str, Row]] = defaultdict(dict)
    if player and not games["duel"].all():
        for row in team_meetings(visit.db, player, visit.filters).to_dicts():
            against[row.pop("game_id")].setdefault(row["opponent"], row)
    return [row | {"against": against.get(row["game_id"])} for row in games.to_dicts()]


def _has_totals(visit: Visit) -> bool:
    return not {"AIUR", "UAlbertaBot"}.isdisjoint(visit.overview.formats)


def _everyones(visit: Visit) -> Page:
    columns = [
        Column("game_id", "Game", to=lambda row: game_address(visit, row)),
        Column("played_at", "Played (UTC)", "date"),
        Column("players", "Players", "clipped"),
        Column("matchup", "Matchup", "clipped"),
        Column("winner", "Winner", "clipped"),
        Column("openings", "Openings", "clipped"),
        Column("map", "Map", "clipped"),
        Column("frames", "Length", "time"),
        _ENDING,
    ]
    total = game_count(visit.db, visit.filters)
    heading = plural(total, "game")
    if visit.link.static or total <= MOST_ROWS:
        rows = queries.games(visit.db, limit=MOST_ROWS, **visit.filters)
        shown = table("games", rows, columns, page_rows=PAGE_ROWS)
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
        # By the whole warehouse, or columns would come and go from page to page.
        known = visit.overview
        has: dict[str, object] = {"played_at": known.first_played_at, "matchup": known.matchups}
        has["openings"] = known.replays or rows["openings"].count()
        columns = [column for column in columns if has.get(column.key, True)]
        shown = pager.table("games", rows, columns, total, limit=total)
    return Page(
        "Games",
        "Newest first. " * (not visit.get("sort"))
        + (_ONLY_TOTALS if _has_totals(visit) else "A player's page leads to all of theirs."),
        [section(heading, shown or paragraph("No game fits."))],
    )
