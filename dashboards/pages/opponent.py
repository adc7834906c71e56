"""What to play against an opponent, and what to expect of them."""

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.analytics import StealAdvice, WinTable
from comsat.broodwar.serialising import percent, plural
from comsat.dashboards.game_subsets import Pair, is_duel, with_facets
from comsat.dashboards.pages.games import games_table
from comsat.dashboards.parts.cards import section, side_by_side, tile, tiles
from comsat.dashboards.parts.crosstable import crosstable
from comsat.dashboards.parts.markup import clock, html, joined, link, paragraph
from comsat.dashboards.parts.tables import Column, Row, record_columns, table
from comsat.dashboards.sections import enemy
from comsat.dashboards.sections.findings import report_card, why_card
from comsat.dashboards.sections.records import (
    TECHNICAL,
    over_time,
    record_by,
    record_tile,
    total_of,
)
from comsat.dashboards.visit import Page, Visit
from comsat.queries.results.win_rates import records_by
from comsat.queries.scouting.gas import usual_steal_advice
from comsat.queries.scouting.prediction import likely_plans, likely_strategy

_LATEST_GAMES = 100
_ALL_MAPS = "The records are those on this map. The advice, and what to expect, go by all maps."


def opponent(visit: Visit) -> Page:
    us, them = visit.player("player"), visit.player("opponent") or visit.need("opponent")
    pair = Pair(visit, us, them)
    games = with_facets(queries.matches(visit.db, us, them, **visit.filters))
    names = [
        link(visit.link("player", name=us), us) if us else "Everyone",
        link(visit.link("player", name=them, matchup=visit.their_matchup), them),
    ]
    page = Page(
        f"{us or 'Everyone'} vs {them}", heading=html('{} <span class="quiet">vs</span> {}', *names)
    )
    records = records_by(games, "opponent")
    if us and games.is_empty():  # a bot's running totals have no single games
        records = queries.opponents(visit.db, us, **visit.filters).filter(opponent=them)
    elif not us:
        totals = queries.running_totals(visit.db, None, them, **visit.filters)
        records = pl.concat([records, totals], how="diagonal_relaxed")
    advice = _advice(pair)
    choices = [one.next for one in advice if one.next.openings.height]
    next_tiles = [_next_tile(choice, len(choices) > 1) for choice in choices]
    openings = [_openings(pair, choice, games) for choice in choices]
    if records.is_empty():
        page.parts = [
            paragraph("No game fits."),
            report_card(pair, has_met=False),
            tiles(*next_tiles),
            side_by_side(*openings),
        ]
        return page
    # Of an opponent who was never scouted, only results are known.
    scouted = bool(games["plan"].count() or games["has_build"].any())
    # Other players may have seen more of them.
    is_known = scouted or any(one.threats.height for one in advice)
    count = plural(total_of(records)["games"], "game")
    page.lead = joined([link(pair.games(), count), *_neighbours(pair, is_known)], " · ")
    page.parts = [
        report_card(pair, has_met=True),
        tiles(
            record_tile(visit, total_of(records), player=us, opponent=them),
            *next_tiles,
            *(_scouting_tiles(pair, advice) if scouted or advice else []),
            *([] if scouted else _length_tiles(games)),
        ),
        html('<p class="note">{}</p>', _ALL_MAPS) if advice and visit.filters.get("map") else None,
        why_card(pair),
        side_by_side(*openings, _against_plans(pair, games)),
        side_by_side(enemy.plans(pair, games), enemy.plans_over_time(pair, games)),
        enemy.predictions(pair, games),
        *([enemy.threats(pair), enemy.gas(pair)] if scouted else []),
        enemy.threats(Pair(visit, None, them)) if is_known and not scouted else None,
        enemy.typical_builds(pair, games),
        side_by_side(
            over_time(visit, games, pair.games),
            record_by(games, "length", "Length", pair.games),
            record_by(games, "on_map", "Map", pair.games),
            record_by(games, "ending", "Ending", pair.games, "By how the game ended"),
        ),
        _games(pair, games),
    ]
    return page


def _advice(pair: Pair) -> list[queries.Advice]:
    if not pair.us:
        return []
    return queries.advise(pair.visit.db, pair.us, pair.them, **pair.visit.filters)


def _neighbours(pair: Pair, scouted: bool) -> list[Markup]:
    to, links = pair.visit.link, []
    if pair.us:
        other = to("opponent", player=pair.them, opponent=pair.us, matchup=pair.visit.their_matchup)
        links.append(link(other, "From the other side"))
    if pair.us and scouted:
        links.append(link(to("opponent", opponent=pair.them), f"{pair.them} against everyone"))
    if scouted and not to.static:
        links.append(link(to("scout", opponent=pair.them, player=pair.us), "Scout them"))
        plan = to("scout-plan", opponent=pair.them, player=pair.us)
        links.append(link(plan, "When to scout"))
        links.append(link(to("counter", opponent=pair.them), "Evolve a counter"))
    return links


def _next_tile(choice: queries.NextOpening, several: bool) -> Markup:
    best = choice.openings.row(0, named=True)
    label = f"Play next as {choice.race}" if several else "Play next"
    if choice.has_only_lost:
        return tile(label, "Something new", "All the openings that are known to fit have lost.")
    return tile(label, best["opening"], best["reason"])


def _scouting_tiles(pair: Pair, advice: list[queries.Advice]) -> list[Markup | None]:
    """Those of `advise`. It needs a player, so everyone gets those of `predict plan` and `gas`."""
    if not advice:
        plans = likely_plans(pair.visit.db, pair.them, None, pair.visit.filters)
        steal = usual_steal_advice(pair.steals) if pair.steals["games"].sum() else None
        return [_plan_tile(plans, _strategy(pair, None)), _steal_tile(steal)]
    found = []
    for one in advice:
        as_race = f", when playing {one.next.race}" * (len(advice) > 1)
        strategy = _strategy(pair, one.next.matchup)
        found += [_plan_tile(one.plans, strategy, as_race), _steal_tile(one.steal, as_race)]
    return found


def _strategy(pair: Pair, matchup: str | None) -> tuple[str, str] | None:
    """Their likeliest, with its chance in words. Builds differ by matchup, so it is of one."""
    filters = pair.visit.filters | ({"map": None} if pair.us else {})  # as the advice has them
    most_played = next(iter(pair.report.rows["matchup"]), None)
    if not (is_duel(matchup := matchup or most_played) and "?" not in str(matchup)):
        return None
    likeliest = likely_strategy(pair.visit.db, pair.them, pair.us, filters | {"matchup": matchup})
    return likeliest and (likeliest[0], f"{percent(likeliest[1])} likely in {matchup}.")


def _plan_tile(
    plans: pl.DataFrame, strategy: tuple[str, str] | None, as_race: str = ""
) -> Markup | None:
    if plans.is_empty():
        return None
    (name, chance), *others = plans.select("plan", "probability").head(3).rows()
    meaning = "None of the named plans: " * (name == "Unknown")
    rest = "".join(f", {other} {percent(share)}" for other, share in others)
    detail = f"{meaning}{percent(chance)} likely{rest}. Recent games and the matchup count."
    if strategy:
        name, detail = (
            strategy[0],
            f"{strategy[1]} Their plan: {name}, {detail.removeprefix(meaning)}",
        )
    return tile(f"Expect{as_race}", name, detail)


def _length_tiles(games: pl.DataFrame) -> list[Markup]:
    """Where only results are known, quick losses are the sign of a rush."""
    timed = games.filter(~pl.col("ending").is_in(TECHNICAL)).drop_nulls("frames")
    return [
        tile(
            f"A {result} takes",
            clock(some.select(pl.col("frames").median().cast(int)).item()),
            "The median, without crashes and time-outs.",
        )
        for result in ("win", "loss")
        if (some := timed.filter(result=result)).height
    ]


def _steal_tile(steal: StealAdvice | None, as_race: str = "") -> Markup | None:
    if steal is None or steal.verdict == "unknown":
        return None
    verdict = steal.verdict.capitalize().replace("Try", "Try it out")
    return tile(f"Gas steal{as_race}", verdict, steal.reason)


def _openings(pair: Pair, choice: queries.NextOpening, games: pl.DataFrame) -> Markup | None:
    """With the record of the page's games, unless the advice rests on a bot's running totals."""
    visit, anywhere = pair.visit, games
    if visit.filters.get("map"):  # the advice counts games on other maps too
        filters = visit.filters | {"map": None}
        anywhere = with_facets(queries.matches(visit.db, pair.us, pair.them, **filters))
    several = len(set(anywhere["as_race"]) - {None, "?"}) > 1
    as_race = {"as_race": choice.race[0]} if several and choice.race else {}
    rows = choice.openings
    if is_listed := anywhere["opening"].count() >= rows["games"].sum():
        played = records_by(games.filter(**as_race) if as_race else games, "opening")
        rows = rows.select("opening", "weight").join(
            played, "opening", "left", maintain_order="left"
        )

    def behind(row: Row, **facets: str) -> str | None:
        return pair.games(opening=row["opening"], **as_race, **facets) if is_listed else None

    record = record_columns(behind)
    columns = [
        Column("opening", "Opening", need="main"),
        Column("weight", "Play", "share"),
        *record[1:],
    ]
    title = f"{pair.us}'s openings" + f" as {choice.race}" * bool(choice.race)
    note = f"{choice.basis} The share to play also tries what is little known."
    note += " The record is the bot's running total, on all maps." * (not is_listed)
    return section(title, table("openings", rows, columns, page_rows=8), note=note)


def _against_plans(pair: Pair, games: pl.DataFrame) -> Markup | None:
    decided = games.filter(pl.col("result") != "unknown").drop_nulls(["opening", "plan"])
    if decided.is_empty():
        return None
    rows, columns = (
        records_by(decided, key)[key].head(12).to_list() for key in ("opening", "plan")
    )
    cells = records_by(decided, "opening", "plan").select("opening", "plan", "wins", "games").rows()
    grid = crosstable(
        WinTable.from_counts(rows, columns, cells),
        range(len(rows)),
        lambda opening, plan: pair.games(opening=opening, plan=plan),
    )
    return section(f"Openings against {pair.them}'s plans", grid)


def _games(pair: Pair, games: pl.DataFrame) -> Markup | None:
    more = games.height > _LATEST_GAMES and link(pair.games(), f"All {games.height:,} games")
    shown = games_table(pair.visit, games.tail(_LATEST_GAMES).reverse())
    return section("Latest games" if more else "Games", shown, paragraph(more or None))
