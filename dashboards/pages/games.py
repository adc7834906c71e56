"""The games behind a number, or those that fit some conditions."""

import json
from collections import defaultdict
from functools import partial
from typing import cast, get_args

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.broodwar.serialising import plural
from comsat.dashboards.facet_words import PHRASES, condition_words, facet_words, period_words
from comsat.dashboards.game_search import (
    asked_conditions,
    asked_search,
    search_form,
    untested_games,
)
from comsat.dashboards.game_subsets import picked_games, subset_of
from comsat.dashboards.links import FACETS
from comsat.dashboards.parts.cards import section
from comsat.dashboards.parts.markup import html, paragraph, problem
from comsat.dashboards.parts.paging import MOST_ROWS, PAGE_ROWS, Pager, long_table
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.catalogue.build_names import NoSuchBuildError
from comsat.queries.catalogue.conditions import CONDITIONS, condition_parameters
from comsat.queries.catalogue.games import GameOrder, game_count
from comsat.queries.meetings import resolve_names, team_meetings
from comsat.queries.session import read_session

GAME_ID = Column("game_id", "", "id")

_ENDING = Column("ending", "Ending", usual=("played out", "unknown"))
_TURNS = Column("turns", "Turns", "count")
_AMONG = {"book": "that count for the book"}


def game_address(visit: Visit, row: Row) -> str | None:
    """An exported site has no page for a bare result, since its row tells everything."""
    told = row.get("has_build") or row.get("has_replay") or not visit.link.static
    told = told or visit.is_planetwars
    return visit.link("game", game=row["game_id"]) if told else None


def played_column(visit: Visit) -> Column:
    return Column("played_at", "Played (UTC)", "played", partial(game_address, visit), need="main")


def games_table(visit: Visit, games: pl.DataFrame) -> Markup | None:
    return table("games", games, _columns(visit, games))


def _columns(visit: Visit, games: pl.DataFrame) -> list[Column]:
    def pair(row: Row) -> str | None:
        if not row["duel"] and ", " in row["opponent"]:
            return None
        return visit.link("opponent", player=row["player"], opponent=row["opponent"])

    return [
        GAME_ID,
        played_column(visit),
        *([Column("moment", "At", "time", need="main")] if "moment" in games else []),
        *(
            Column(side, side.title(), to=pair)
            for side in ("player", "opponent")
            if games[side].n_unique() > 1
        ),
        Column("result", "Result", "badge"),
        Column("map", "Map"),
        Column("matchup", "Matchup", usual=("?v?",), need="minor"),
        Column("strategy", "Strategy") if visit.get("strategy") else Column("opening", "Opening"),
        Column("opponent_strategy", "Their strategy")
        if visit.get("their_strategy")
        else Column("opponent_opening", "Their opening"),
        Column("plan", "Their plan"),
        _ENDING,
        Column("frames", "Length", "time"),
        *[_TURNS] * visit.is_planetwars,
    ]


def games(visit: Visit) -> Page:
    conditions = asked_conditions(visit)
    try:
        with read_session(visit.db) as connection:
            resolve_names(connection, visit.get("player"), visit.get("opponent"))
            condition_parameters(connection, conditions)
    except ComsatError as error:  # a slip is mended in the form
        parts = [problem(str(error)), search_form(visit, is_open=True)]
        return Page("Games", parts=parts, status=_status_of(error))
    page = _page(visit, conditions)
    untested = problem(words) if (words := untested_games(visit).words) else None
    page.parts[:0] = [None if visit.is_planetwars else search_form(visit), untested]
    return page


def _status_of(error: ComsatError) -> int:
    """A bookmarked opening that no game has is an empty list, and no fault in the address."""
    if isinstance(error, NoSuchBuildError):
        return 200
    return 404 if isinstance(error, queries.QueryError) else 400


def _page(visit: Visit, conditions: queries.Conditions) -> Page:
    player, opponent = visit.player("player"), visit.player("opponent")
    elsewhere = ("opponent", "matchup", *CONDITIONS)
    chosen = {k: v for k in FACETS if k not in elsewhere and (v := visit.get(k))}
    among, subset = visit.get("among"), subset_of(visit)
    # The number of an opening or a result counts sides, so those alone lead to a list of sides.
    counts_sides = bool(conditions) and conditions.keys() <= set(FACETS)
    if not (player or opponent or chosen or among or counts_sides or visit.get("sides")):
        return _everyones(visit, conditions)
    rows = picked_games(visit).reverse()
    whose = f"{player}'s games" if player else "Games"
    title = whose + (f" against {opponent}" if opponent else "")
    facts = condition_words(conditions)
    facts += [period_words(rows) if k == "period" else facet_words(k, v) for k, v in chosen.items()]
    if subset:
        facts += [subset.words, *["earliest first"] * bool(rows["moment"].count())]
        rows = rows.sort("moment", nulls_last=True, maintain_order=True)
    if among:
        facts.append(_AMONG.get(among, f"decided, against the {among} of the win table"))
    if rows["game_id"].n_unique() < rows.height:
        facts.append("a game is listed for each side that fits")
    is_all = not (chosen or among or subset or visit.link.static or conditions.keys() == {"result"})
    counted = game_count(visit.db, visit.filters, player, opponent, conditions) if is_all else 0
    if (unplayed := counted - rows["game_id"].n_unique()) > 0:
        why = "had" if conditions else "never started, or had no report or"
        facts.append(f"without {unplayed:,} that {why} no opponent")
    has_totals = conditions.keys() <= {"result"} and not (chosen or among or subset)
    totals = _running_totals(visit, player, opponent) if has_totals else None
    lead = " · ".join(facts)
    listed = section(plural(rows.height, "game"), _listed(visit, player, rows, bool(subset)))
    parts = [listed if rows.height or not totals else None, totals]
    return Page(title, lead[:1].upper() + lead[1:], parts)


def _listed(visit: Visit, player: str | None, rows: pl.DataFrame, by_moment: bool) -> Markup | None:
    columns = _columns(visit, rows)
    if rows.is_empty():
        return paragraph("No game fits.")
    if visit.link.static:
        listed = _with_team_opponents(visit, player, rows)
        shown = table("games", listed, columns, facets=(*FACETS, "against"), page_rows=PAGE_ROWS)
        return html('<div data-phrases="{}">{}</div>', json.dumps(PHRASES), shown)
    order = {"sort": "moment"} if by_moment else {"sort": "played_at", "order": "descending"}
    return long_table(visit, "games", "matches", "games", rows, columns, PAGE_ROWS, **order)


def _running_totals(visit: Visit, player: str | None, opponent: str | None) -> Markup | None:
    def pair(row: Row) -> str:
        return visit.link("opponent", player=row["player"], opponent=row["opponent"])

    rows = queries.running_totals(visit.db, player, opponent, **visit.filters)
    columns = [
        Column("player", "Player", to=pair),
        Column("opponent", "Opponent", to=pair, need="main"),
        Column("games", "Games", "count", need="minor"),
        Column("wins", "Won", "count", need="main"),
        Column("losses", "Lost", "count", need="main"),
    ]
    return section(
        f"{plural(int(rows['games'].sum()), 'game')} known only as running totals",
        table("running-totals", rows, columns),
        note="A bot kept count of these, but no record of each game.",
    )


def _with_team_opponents(visit: Visit, player: str | None, games: pl.DataFrame) -> list[Row]:
    """A team game is listed once. `against` has the facets that hold for each opponent in it."""
    against: dict[str, dict[str, Row]] = defaultdict(dict)
    if player and not games["duel"].all():
        for row in team_meetings(visit.db, player, visit.filters).to_dicts():
            against[row.pop("game_id")].setdefault(row["opponent"], row)
    return [row | {"against": against.get(row["game_id"])} for row in games.to_dicts()]


def _everyones(visit: Visit, conditions: queries.Conditions) -> Page:
    columns = [
        GAME_ID,
        Column("played_at", "Played (UTC)", "date"),
        Column("players", "Players", to=partial(game_address, visit), need="main"),
        Column("winner", "Winner", need="main"),
        Column("matchup", "Matchup", need="minor"),
        Column("map", "Map"),
        Column("openings", "Openings"),
        Column("frames", "Length", "time"),
        *[_TURNS] * visit.is_planetwars,
        _ENDING,
    ]
    total, search = game_count(visit.db, visit.filters, conditions=conditions), asked_search(visit)
    heading = plural(total, "game")
    if visit.link.static or total <= MOST_ROWS:
        rows = queries.games(visit.db, limit=MOST_ROWS, **search)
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
            **search,
        )
        # By the whole warehouse, or columns would come and go from page to page.
        known = visit.overview
        has: dict[str, object] = {"played_at": known.first_played_at, "matchup": known.matchups}
        has["openings"] = known.replays or rows["openings"].count()
        columns = [column for column in columns if has.get(column.key, True)]
        shown = pager.table("games", rows, columns, total, limit=total)
    totals = None if conditions else _running_totals(visit, None, None)
    listed = section(heading, shown or paragraph("No game fits.")) if total or not totals else None
    lead = "Newest first. " * (not visit.get("sort")) + "A player's page leads to all of theirs."
    if facts := " · ".join(condition_words(conditions)):
        lead = f"{facts[0].upper()}{facts[1:]} · the side that fits comes first"
    return Page("Games", lead, [listed, totals])
