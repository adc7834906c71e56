"""One game of Planet Wars, played back beside its review."""

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.analytics.planetwars.rules import forecast
from comsat.broodwar.serialising import plural
from comsat.dashboards.figures.style import SERIES, dots, figure, label
from comsat.dashboards.layout import render
from comsat.dashboards.pages.game import sources_card
from comsat.dashboards.parts.cards import chart, section, side_by_side
from comsat.dashboards.parts.markup import html, joined, link
from comsat.dashboards.parts.packing import packed
from comsat.dashboards.visit import Page, Visit
from comsat.parsers import PlanetWarsGame


def game(visit: Visit) -> Page:
    facts = queries.game(visit.db, visit.need("game")).row(0, named=True)
    played = queries.planetwars_game(visit.db, facts["game_id"])
    turns, names = queries.planetwars_turns(played), list(played.names.values())
    colours = dict(zip(played.names, SERIES, strict=False))
    lead = [
        facts["map"],
        plural(played.playback.turns, "turn"),
        facts["played_at"] and f"{facts['played_at']:%Y-%m-%d %H:%M}",
        facts["duel"]
        and link(visit.link("opponent", player=names[0], opponent=names[1]), "All their games"),
    ]
    playback = render(
        "planetwars",
        visit=visit,
        game=packed(_for_script(played, turns, colours)),
        last_turn=played.playback.turns,
        players=queries.game_players(visit.db, facts["game_id"]).to_dicts(),
        colours=colours,
        findings=queries.planetwars_review(played).to_dicts(),
    )
    return Page(
        " vs ".join(names),
        html("{}<br>{}", joined(lead, " · "), facts["evidence"]),
        [
            playback,
            side_by_side(
                section(
                    "Ships", _over_time(turns, "ships", colours), note="On planets and in flight."
                ),
                section("Growth", _over_time(turns, "growth", colours), note="New ships a turn."),
            ),
            sources_card(visit, facts["game_id"]),
        ],
        filterable=False,
    )


def _for_script(
    played: PlanetWarsGame, turns: pl.DataFrame, colours: dict[int, str]
) -> dict[str, object]:
    planets, figures = played.playback.planets, turns.drop("player").rows_by_key("turn")
    return {
        "planets": [planet._asdict() for planet in planets],
        "colours": colours,
        "names": played.names,
        "states": [
            state._asdict()
            | {"forecast": forecast(planets, state)[1].owners, "figures": figures[turn]}
            for turn, state in enumerate(played.playback.states)
        ],
    }


def _over_time(turns: pl.DataFrame, column: str, colours: dict[int, str]) -> Markup | None:
    lines = []
    for (slot, name), rows in turns.group_by("slot", "player", maintain_order=True):
        x, y = rows["turn"].to_list(), rows[column].to_list()
        hover = [
            f"{label(name)}: {count:,} after turn {turn}" for turn, count in zip(x, y, strict=True)
        ]
        lines.append(
            dots(x, y, hover, mode="lines", name=label(name), line={"color": colours[slot]})
        )
    shown = figure(
        lines, 240, {"title": {"text": "Turn"}}, {"rangemode": "tozero"}, showlegend=True
    )
    return chart(shown, f"Each player's {column} over time")
