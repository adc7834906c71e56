"""The win table, and the mixture that it makes safe."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from comsat import queries
from comsat.analytics import Equilibrium, solve
from comsat.analytics.metagame.table import MOST_THIN_SHARE
from comsat.dashboards.cards import chart, section, side_by_side, tabs, tile, tiles
from comsat.dashboards.figures.rates import heat_map, mixture
from comsat.dashboards.game_subsets import MOST_STRATEGIES, named_games, picked_games
from comsat.dashboards.markup import paragraph
from comsat.dashboards.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit


def metagame(visit: Visit) -> Page:
    matchup = visit.filters.get("matchup")
    by_openings = bool(matchup) and visit.get("by") == "openings"
    choices = [("Players", visit.link("metagame", matchup=None), not by_openings)] + [
        (m, visit.link("metagame", by="openings", matchup=m), by_openings and m == matchup)
        for m in (visit.matchups if visit.overview.replays else [])
    ]
    page = Page(
        "Metagame",
        "The mixture that no answer can exploit: of the players, or of a matchup's openings.",
        [tabs("Strategies", choices)],
    )
    try:
        wins = queries.win_table(
            visit.db, "openings" if by_openings else "players", top=MOST_STRATEGIES, **visit.filters
        )
    except queries.QueryError as error:
        page.parts.append(paragraph(str(error)))
        return page
    solved = solve(wins)

    def cell(ours: str, theirs: str) -> str:
        if by_openings:
            return visit.link("games", matchup=matchup, opening=ours, opponent_opening=theirs)
        return visit.link("opponent", player=ours, opponent=theirs)

    def whose(row: Row) -> dict[str, str]:
        if by_openings and matchup:
            return {"matchup": matchup, "opening": row["strategy"]}
        return {"player": row["strategy"]}

    def strategy(row: Row) -> str:
        if by_openings:
            return visit.link("games", **whose(row))
        return visit.link("player", name=row["strategy"])

    def games(row: Row) -> str:
        facets = {"among": "openings" if by_openings else "players"}
        if visit.link.static:
            picked = picked_games(replace(visit, parameters=whose(row) | facets))
            facets = named_games(picked["game_id"].to_list(), "in the win table")
        return visit.link("games", **whose(row), **facets)

    order = np.lexsort((-wins.rates.mean(axis=1), -solved.mixture)).tolist()
    columns = [
        Column("strategy", "Strategy", to=strategy),
        Column("probability", "In the mixture", "share"),
        Column("low", "At least", "rate"),
        Column("high", "At most", "rate"),
        Column("games", "Games", "count", games),
        Column("win_rate", "Wins at equilibrium", "rate"),
        Column("best_answer", "Best answer"),
        Column("dominated_by", "Dominated by", "prose"),
    ]
    most = f" The {MOST_STRATEGIES} most played." * (MOST_STRATEGIES in wins.rates.shape)
    page.parts += [
        _findings(solved, order),
        side_by_side(
            section(
                "Equilibrium",
                chart(mixture(solved, order), "Each strategy's share"),
                note="A line spans the 95% interval: long ones mean too few games.",
            ),
            section(
                "Win table",
                chart(heat_map(wins, order, cell), "Each strategy's results"),
                note=f"The row's results against the column.{most}",
            ),
        ),
        section("Strategies", table("equilibrium", queries.mixture_table(solved)[order], columns)),
    ]
    return page


def _findings(solved: Equilibrium, order: list[int]) -> Markup | None:
    first = order[0]
    is_sure_and_even = solved.table.mirrored and solved.table.thin_share <= MOST_THIN_SHARE
    doubt = "by this table. Allowing for luck, its best answer leaves it {:.0%} to {:.0%}.".format(
        *solved.value_range or ()
    )
    if solved.table.thin_share > MOST_THIN_SHARE:
        doubt += f" {solved.table.thin_share:.0%} of the cells have under five games."
    cycles = [
        tile(
            "Rock, paper, scissors",
            " › ".join(cycle.strategies),
            f"Each beats the next, and the last the first, at {cycle.weakest:.0%} or more.",
        )
        for cycle in solved.cycles[:1]
    ]
    return tiles(
        tile("Play most", solved.table.rows[first], f"{solved.mixture[first]:.0%} of the time."),
        None if is_sure_and_even else tile("The mixture wins", f"{solved.value:.0%}", doubt),
        *cycles,
    )
