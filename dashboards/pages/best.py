"""A player's timings against those of the best, for one game or for all of theirs."""

from markupsafe import Markup

from comsat import queries
from comsat.analytics.books.comparing import late_words
from comsat.broodwar import ComsatError, format_time, parse_time
from comsat.broodwar.serialising import plural
from comsat.dashboards.figures.quartiles import BANDS_KEY, against_bands, lateness_over_time
from comsat.dashboards.layout import render
from comsat.dashboards.parts.cards import chart, section, side_by_side, tabs
from comsat.dashboards.parts.markup import html, joined, link, paragraph, problem
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.catalogue.build_names import build_names
from comsat.queries.comparing.my_side import NothingToCompareError
from comsat.queries.comparing.step_words import (
    LEGEND,
    made_words,
    quartile_words,
    trend_words,
    verdict_words,
)
from comsat.queries.comparing.timings import UNTIL_FRAME, played_openings
from comsat.queries.session import read_session

TITLE = "Against the best"

_FIELDS = ("opening", "against", "up_to")
_MOST_TABS, _MOST_LISTED = 8, 100


def asked_comparisons(visit: Visit) -> list[queries.TimingComparison]:
    """`until` is a filter, so the time at which the steps stop is `up_to`."""
    up_to = visit.get("up_to")
    return queries.compare_timings(
        visit.db,
        visit.get("game"),
        player=visit.get("player"),
        slot=visit.number("slot") if visit.get("slot") else None,
        opening=visit.get("opening"),
        against=_names_in(visit.get("against") or "", set(visit.overview.players)),
        until_frame=parse_time(up_to) if up_to else UNTIL_FRAME,
        workers=visit.is_on("workers"),
        **visit.filters,
    )


def _names_in(text: str, known: set[str]) -> list[str]:
    """Commas part the names, except within one that is known."""
    parts, names = text.split(","), []
    while parts:
        lengths = range(min(len(parts), 8), 1, -1)
        count = next((n for n in lengths if ",".join(parts[:n]).strip() in known), 1)
        names.append(",".join(parts[:count]).strip())
        del parts[:count]
    return [name for name in names if name]


def best(visit: Visit) -> Page:
    try:
        comparisons = asked_comparisons(visit)
    except ComsatError as error:
        if not (visit.get("game") or visit.get("player")):
            raise
        is_answer = isinstance(error, NothingToCompareError)
        is_unknown = isinstance(error, queries.QueryError)
        parts = [problem(str(error)), _opening_tabs(visit, None), _form(visit, "")]
        return Page(TITLE, parts=parts, status=200 if is_answer else 404 if is_unknown else 400)
    first = comparisons[0]
    lead = [link(visit.link("player", name=first.player), first.player)]
    if game_id := visit.get("game"):
        everything = {name: visit.get(name) for name in _FIELDS} | {"opening": first.opening}
        lead.append(link(visit.link("game", game=game_id), "The game"))
        if first.my_games.height > 1:
            address = visit.link("best", player=first.player, **everything)
            lead.append(link(address, f"All their games with {first.opening}"))
    return Page(
        f"{first.player}'s {first.opening} against "
        + ("other players'" if visit.get("against") else "the best"),
        joined(lead, " · "),
        [
            _opening_tabs(visit, first.opening),
            _form(visit, first.opening),
            *(part for one in comparisons for part in _comparison(visit, one)),
        ],
    )


def _opening_tabs(visit: Visit, chosen: str | None) -> Markup | None:
    """An exported site has only the most played."""
    if visit.link.static or visit.get("game") or (name := visit.player("player")) is None:
        return None
    kept = {key: visit.get(key) for key in ("against", "up_to")}
    choices = (
        (opening, visit.link("best", player=name, opening=opening, **kept), opening == chosen)
        for opening in played_openings(visit.db, name, visit.filters)[:_MOST_TABS]
    )
    return tabs("Opening", choices)


def _form(visit: Visit, opening: str) -> Markup | None:
    if visit.link.static:
        return None
    with read_session(visit.db) as connection:
        strategies = build_names(connection).strategies
    return render(
        "best",
        visit=visit,
        kept={name: value for name, value in visit.parameters.items() if name not in _FIELDS},
        opening=opening,
        up_to=format_time(UNTIL_FRAME),
        strategies=strategies,
    )


def _comparison(visit: Visit, one: queries.TimingComparison) -> list[Markup | None]:
    def game(row: Row) -> str:
        return visit.link("game", game=row["game_id"])

    def compared(row: Row) -> str:
        if visit.link.static:
            return game(row)
        kept = {key: visit.get(key) for key in _FIELDS} | {"opening": one.opening}
        return visit.link("best", game=row["game_id"], slot=row["slot"], **kept)

    steps, my_games = one.steps.to_dicts(), one.my_games.to_dicts()
    mine = [
        row | {"typical": None if row["late_frames"] is None else late_words(row["late_frames"])}
        for row in my_games[::-1]
    ]
    listed = [
        Column("game_id", "", "id"),
        Column("played_at", "Played (UTC)", "played", game, need="main"),
        Column("opponent", "Opponent"),
        Column("result", "Result", "badge"),
        Column("strategy", "Strategy", need="minor"),
    ]
    their_columns = [
        *listed[:2],
        Column("player", "Player", need="main"),
        Column("matchup", "Matchup"),
        *listed[3:],
    ]
    my_columns = [*listed, Column("typical", "Typical step", to=compared, need="main")]
    return [
        side_by_side(
            section(
                one.title,
                paragraph(one.summary),
                chart(against_bands(steps), "The times of the table, against their quartiles"),
                html('<p class="note">{}</p>', BANDS_KEY),
                note=" ".join(one.notes),
            ),
            section("Step by step", _steps_table(one, steps), note=LEGEND),
        ),
        side_by_side(
            section(
                "Trend",
                paragraph(one.trend_words),
                chart(lateness_over_time(my_games, compared), "How late each game's steps were"),
                table("my-games", mine[:_MOST_LISTED], my_columns, page_rows=5),
                note=_latest(len(mine)),
            ),
            section(
                f"Their {plural(one.their_games.height, 'game')}",
                table(
                    "their-games",
                    one.their_games.reverse().head(_MOST_LISTED),
                    their_columns,
                    page_rows=8,
                ),
                note=_latest(one.their_games.height),
            ),
        ),
    ]


def _latest(games: int) -> str:
    return f"The latest {_MOST_LISTED} are listed." * (games > _MOST_LISTED)


def _steps_table(one: queries.TimingComparison, steps: list[dict[str, object]]) -> Markup | None:
    rows = [
        row
        | {"quartiles": quartile_words(row)}
        | {"place": place, "verdict": verdict_words(row), "trend": trend_words(row)}
        | {
            "made": None if one.is_one_game else made_words(row, ""),
            "their_made": made_words(row, "their_"),
        }
        for place, row in enumerate(steps)
    ]
    columns = [
        Column("step", "Started", need="main", order="place"),
        Column("frame", "Mine", "time", need="main"),
        Column("made", "Made"),
        Column("their_median_frame", "Their median", "time", need="main"),
        Column("quartiles", "Quartiles"),
        Column("their_made", "They made"),
        Column("verdict", "Verdict", need="main"),
        Column("trend", "Trend"),
    ]
    return table("timings-compared", rows, columns, page_rows=60)
