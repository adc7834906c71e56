"""The win table, and the mixture that it makes safe."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from comsat import queries
from comsat.analytics import Equilibrium, solve
from comsat.broodwar.serialising import percent
from comsat.dashboards.figures.rates import mixture
from comsat.dashboards.game_subsets import (
    asked_strategies,
    asked_win_table,
    named_games,
    picked_games,
)
from comsat.dashboards.parts.cards import chart, section, side_by_side, tabs, tile, tiles
from comsat.dashboards.parts.crosstable import crosstable
from comsat.dashboards.parts.markup import html, paragraph
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.results.metagame import doubts


def metagame(visit: Visit) -> Page:
    matchup, by = visit.filters.get("matchup"), asked_strategies(visit)
    player, opponent = visit.player("player"), visit.player("opponent")
    if not (matchup or player or opponent):  # as when the filter is cleared
        by = "players"
    choices = [("Players", visit.link("metagame"), by == "players")] + [
        (m, visit.link("metagame", by="openings", matchup=m), by == "openings" and m == matchup)
        for m in (visit.matchups if visit.overview.replays else [])
    ]
    page = Page(
        "Metagame",
        "The mixture that no answer can exploit: of the players"
        + ("." if visit.is_planetwars else ", or of a matchup's openings."),
        [tabs("Strategies", choices)],
    )
    if player or opponent:
        page.lead = f"{player or 'Everyone'}'s openings against {opponent or 'everyone'}'s {by}."
    try:
        wins = asked_win_table(visit, by, player, opponent)
    except queries.QueryError as error:
        page.parts.append(paragraph(str(error)))
        return page
    solved = solve(wins)

    def whose(strategy: str) -> dict[str, str]:
        if by == "players":
            return {"player": strategy}
        given = {"player": player, "opponent": opponent, "matchup": matchup, "opening": strategy}
        return {name: value for name, value in given.items() if value}

    def cell(ours: str, theirs: str) -> str:
        if by == "players":
            return visit.link("opponent", player=ours, opponent=theirs)
        facet = "plan" if by == "plans" else "opponent_opening"
        return visit.link("games", **whose(ours), **{facet: theirs})

    def strategy(row: Row) -> str:
        if by == "players":
            return visit.link("player", name=row["strategy"])
        return visit.link("games", **whose(row["strategy"]))

    def games(row: Row) -> str:
        facets: dict[str, str] = {"among": by}
        if visit.link.static:
            picked = picked_games(replace(visit, parameters=whose(row["strategy"]) | facets))
            facets = named_games(picked["game_id"].to_list(), "in the win table")
        return visit.link("games", **whose(row["strategy"]), **facets, top=visit.get("top"))

    order = np.lexsort((-wins.rates.mean(axis=1), -solved.mixture)).tolist()
    columns = [
        Column("strategy", "Strategy", to=strategy, need="main"),
        Column("probability", "In the mixture", "share"),
        Column("low", "At least", "rate", need="minor"),
        Column("high", "At most", "rate", need="minor"),
        Column("games", "Games", "count", games),
        Column("win_rate", "Wins at equilibrium", "rate"),
        Column("best_answer", "Best answer"),
        Column("never_met", "Never met", "extra"),
        Column("dominated_by", "Dominated by", "prose"),
    ]
    most = f" The {wins.left_out:,} least played are left out." * bool(wins.left_out)
    page.parts += [
        html('<p class="problem">{}</p>', " ".join(found)) if (found := doubts(solved)) else None,
        _findings(solved, order),
        side_by_side(
            section(
                "Equilibrium",
                chart(mixture(solved, order), "Each strategy's share"),
                note="A line spans the 95% interval: long ones mean too few games.",
            ),
            section(
                "Win table",
                crosstable(wins, order, cell),
                note=f"The row's results against the column.{most}",
            ),
        ),
        section("Strategies", table("equilibrium", queries.mixture_table(solved)[order], columns)),
    ]
    return page


def _findings(solved: Equilibrium, order: list[int]) -> Markup | None:
    first = order[0]
    is_guess = bool(doubts(solved))
    is_sure_and_even = solved.table.mirrored and not is_guess
    share = f"{percent(solved.mixture[first])} of the time{', as a guess' * is_guess}."
    low, high = map(percent, solved.value_range or ())
    luck = f"by this table. Allowing for luck, its best answer leaves it {low} to {high}."
    cycles = [
        tile(
            "Rock, paper, scissors",
            " › ".join(cycle.strategies),
            f"Each beats the next, and the last the first, at {percent(cycle.weakest)} or more.",
        )
        for cycle in solved.cycles[:1]
    ]
    return tiles(
        tile("Play most", solved.table.rows[first], share),
        None if is_sure_and_even else tile("The mixture wins", percent(solved.value), luck),
        *cycles,
    )
