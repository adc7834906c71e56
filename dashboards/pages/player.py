"""Against whom, where and when a player loses."""

from functools import partial

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.broodwar.serialising import percent, plural
from comsat.dashboards.figures import rates
from comsat.dashboards.game_subsets import with_facets
from comsat.dashboards.parts.cards import chart, section, side_by_side, tile, tiles
from comsat.dashboards.parts.markup import html, joined, link, paragraph
from comsat.dashboards.parts.tables import Column, Row, record_columns, table
from comsat.dashboards.planetwars.summary import summary_card
from comsat.dashboards.sections.records import (
    TECHNICAL,
    over_time,
    record_by,
    record_tile,
    total_of,
)
from comsat.dashboards.visit import Page, Visit
from comsat.dashboards.writing.forms import aliases_card
from comsat.queries.identity.known import has_habits
from comsat.queries.results.win_rates import records_by

_FEWEST_BUILDS_EXPORTED = 5


def player(visit: Visit) -> Page:
    name = visit.player("name") or visit.need("name")
    opponents = queries.opponents(visit.db, name, **visit.filters)
    if opponents.is_empty():
        return Page(name, parts=[paragraph("No game fits.")])
    games = with_facets(queries.matches(visit.db, name, **visit.filters))
    parts = records_by(games, "player"), opponents.filter("only_totals")
    total = total_of(pl.concat(parts, how="diagonal_relaxed"))
    habits = games["opening"].count() and link(
        visit.link("opponent", opponent=name, matchup=visit.their_matchup), "How they play"
    )
    builds = games.filter("duel")["strategy"].count()
    best = builds >= (_FEWEST_BUILDS_EXPORTED if visit.link.static else 1) and link(
        visit.link("best", player=name), "Timings against the best"
    )
    # That reads everyone's habits, which would slow this page.
    has_replays = not (visit.link.static or visit.is_planetwars) and has_habits(visit.db, name)
    alike = has_replays and link(visit.link("who", name=name), "Plays like")
    listed = partial(visit.link, "games", player=name)
    lead = html(
        "{} against {}.",
        link(listed(), plural(total["games"], "game")),
        plural(opponents.height, "opponent"),
    )
    return Page(
        name,
        joined([lead, joined([habits or None, best or None, alike or None], " · ")], " "),
        [
            tiles(
                record_tile(visit, total, player=name), *_highlights(visit, name, opponents, games)
            ),
            _opponents(visit, name, opponents),
            summary_card(visit, name) if visit.is_planetwars else None,
            side_by_side(
                over_time(visit, games, listed),
                record_by(games, "ending", "Ending", listed, "By how the game ended")
                if games["ending"].is_in(TECHNICAL).any()
                else None,
                record_by(games, "on_map", "Map", listed),
                record_by(games, "length", "Length", listed),
                record_by(games, "opponent_race", "Race", listed, "By opponent's race"),
                record_by(games, "opening", "Opening", listed),
            ),
            aliases_card(visit, name),
        ],
    )


def _highlights(
    visit: Visit, name: str, opponents: pl.DataFrame, games: pl.DataFrame
) -> list[Markup]:
    found = []
    if worst := opponents.filter(pl.col("losses") > 1).sort("high", "opponent").head(1).to_dicts():
        [row] = worst
        address = visit.link("opponent", player=name, opponent=row["opponent"])
        listed = visit.link("games", player=name, opponent=row["opponent"])
        record = link(listed, f"{row['wins']:,} won, {row['losses']:,} lost")
        found.append(tile("Hardest opponent", link(address, row["opponent"]), record))
    if faults := games["fault"].count():
        played = records_by(games.filter(~pl.col("ending").is_in(TECHNICAL)), "player")["win_rate"]
        won = map(percent, played.drop_nulls())
        rate = next((f"{share} won with nobody crashing or timing out" for share in won), "")
        address = visit.link("games", player=name, at_fault="yes")
        found.append(tile("Own crashes and time-outs", link(address, f"{faults:,}"), rate))
    return found


def _opponents(visit: Visit, name: str, opponents: pl.DataFrame) -> Markup | None:
    def pair(row: Row) -> str:
        return visit.link("opponent", player=name, opponent=row["opponent"])

    def games(row: Row, **facets: str) -> str | None:
        return visit.link("games", player=name, opponent=row["opponent"], **facets)

    order = "win_rate", "high", "opponent"
    charted = rates.charted_opponents(opponents)
    columns = [
        Column("opponent", "Opponent", to=pair, need="main"),
        Column("races", "Race", need="minor"),
        *record_columns(games),
    ]
    among = f", among the {rates.MOST_CHARTED} most played" * (
        opponents.height > rates.MOST_CHARTED
    )
    return side_by_side(
        section(
            "Win rate by opponent",
            chart(rates.by_opponent(charted, pair), "The win rates of the table of opponents"),
            note=f"Worst first{among}. A line spans the 95% interval.",
        ),
        section("Opponents", table("opponents", opponents.sort(order, nulls_last=True), columns)),
    )
