"""Who is behind a name: in one game, over all their games, or among all names."""

from functools import partial

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.dashboards.parts.cards import section
from comsat.dashboards.parts.markup import (
    copy_button,
    html,
    joined,
    link,
    paragraph,
    problem,
    quiet,
)
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit
from comsat.dashboards.writing.forms import write_button
from comsat.queries.identity.identifying import INFERRED_WORDS, NOBODY
from comsat.queries.identity.suggestions import suggestion_notes

_MOST_SUGGESTED = 300
_CHANCE = Column("probability", "Chance", "share")
_LIKENESS = Column("likeness", "Likeness", "count", need="minor")
_LIKENESS_WORDS = "Likeness is 1 for the very same habits, and about 0 for a stranger's."


def who(visit: Visit) -> Page:
    if visit.get("game"):
        return _in_game(visit)
    name = visit.player("name")
    notes = map(problem, suggestion_notes(visit.db, name))
    if name is None:
        parts = [*notes, _suggestions(visit, None), _joined_names(visit)]
        return Page("Aliases", INFERRED_WORDS, parts, filterable=False)
    lead = [
        link(visit.link("player", name=name), "Their games"),
        link(visit.link("who"), "Aliases"),
    ]
    return Page(
        f"Who plays like {name}",
        html("{} {}", INFERRED_WORDS, joined(lead, " · ")),
        [*notes, _plays_like(visit, name), _suggestions(visit, name)],
        filterable=False,
    )


def asked_identification(visit: Visit) -> queries.Identification:
    slot = visit.number("slot") if visit.get("slot") else None
    return queries.who(visit.db, visit.need("game"), player=visit.get("player"), slot=slot)


def _player_page(visit: Visit, key: str, row: Row) -> str | None:
    return visit.link("player", name=row[key]) if row["games"] else None


def _in_game(visit: Visit) -> Page:
    found = asked_identification(visit)
    columns = [
        Column("name", "Name", to=partial(_player_page, visit, "name"), need="main"),
        _CHANCE,
        _LIKENESS,
        Column("games", "Known games", "count"),
        Column("race_games", f"As {found.race or 'that race'}", "count", need="minor"),
        Column("is_player", "Is a player", "id"),  # someone may really be called that
    ]
    name = pl.col("name")
    rows = found.likeliest.with_columns(name.fill_null(NOBODY), is_player=name.is_not_null())
    back = link(visit.link("game", game=visit.need("game")), "The game")
    return Page(
        f"Who is {found.player}?",
        html("{} {} itself is left out.", INFERRED_WORDS, back),
        [
            *map(problem, found.notes),
            section(
                "Likeliest known players",
                table("who", rows, columns),
                paragraph(found.rest_words and quiet(found.rest_words)),
                note=_LIKENESS_WORDS,
            ),
        ],
        filterable=False,
    )


def _plays_like(visit: Visit, name: str) -> Markup | None:
    rows = queries.plays_like(visit.db, name).with_columns(
        met=pl.when("met").then(pl.lit("in a game"))
    )
    columns = [
        Column("name", "Name", to=partial(_player_page, visit, "name"), need="main"),
        _CHANCE,
        _LIKENESS,
        Column("games", "Known games", "count"),
        Column("met", "Met"),
    ]
    return section(
        "Plays like",
        table("plays-like", rows, columns) or paragraph("Nobody else's habits are known."),
        note=f"Each chance is that of being one person. {_LIKENESS_WORDS}",
    )


def _suggestions(visit: Visit, name: str | None) -> Markup | None:
    found = queries.alias_suggestions(visit.db, player=name)
    rows = [
        row
        | {
            "confirm": write_button(
                visit, "alias", "Join", name=row["name"], spelling=row["spelling"]
            )
            or (row["command"] and copy_button(row["command"]))
        }
        for row in found.head(_MOST_SUGGESTED).to_dicts()
    ]
    columns = [
        Column("name", "Name", to=partial(_player_page, visit, "name"), need="main"),
        Column("spelling", "May also be", to=partial(_player_page, visit, "spelling"), need="main"),
        Column("probability", "Chance", "rate", need="main"),
        Column("command", "Command", "prose", need="minor"),
        Column("confirm", "Confirm", "markup"),
    ]
    how = "say so" if visit.can_write else "run a pair's command in a terminal"
    among = f" These are the first {len(rows)} of {found.height:,}." * (found.height > len(rows))
    return section(
        "Suggested aliases",
        table("suggestions", rows, columns) or paragraph("No two names play alike enough."),
        note=f"Nothing is joined until you {how}.{among}",
    )


def _joined_names(visit: Visit) -> Markup | None:
    columns = [Column("name", "Name", need="main"), Column("spelling", "Spelling", need="main")]
    return section("Confirmed aliases", table("aliases", queries.aliases(visit.db), columns))
