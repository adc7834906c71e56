"""One game: who won and why, what each built, and where."""

import re
from typing import Any

from markupsafe import Markup

from comsat import queries
from comsat.analytics.step import steps_of
from comsat.broodwar import format_time, parse_time
from comsat.dashboards.cards import chart, section, side_by_side
from comsat.dashboards.downloads import file_name
from comsat.dashboards.figures import game as figures
from comsat.dashboards.markup import (
    button,
    clock,
    copy_button,
    html,
    joined,
    link,
    paragraph,
    quiet,
    result_badge,
)
from comsat.dashboards.pages.builds import steps_table
from comsat.dashboards.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit

_TIMELINE_FRAMES = parse_time("10:00")


def game(visit: Visit) -> Page:
    facts = queries.game(visit.db, visit.need("game")).row(0, named=True)
    game_id = facts["game_id"]
    players = queries.game_players(visit.db, game_id).to_dicts()
    steps = queries.build_order(visit.db, game_id)
    actions = queries.minute_actions(visit.db, game_id)
    armies = {
        p["slot"]: figures.Army(
            p["name"],
            steps_of(steps.filter(slot=p["slot"])),
            (p["start_x"], p["start_y"]),
            actions.filter(slot=p["slot"])["actions"].to_list(),
        )
        for p in players
    }
    teams = [
        [p["name"] for p in players if p["team"] == team]
        for team in sorted({p["team"] for p in players})
    ]
    lead = [
        facts["map"],
        facts["frames"] and clock(facts["frames"]),
        facts["played_at"] and f"{facts['played_at']:%Y-%m-%d %H:%M} UTC",
        facts["ending"] != "unknown" and facts["ending"],
    ]
    if facts["duel"]:
        us, them = (player["name"] for player in players)
        meetings = visit.link("opponent", player=us, opponent=them)
        if meetings != visit.link("game", game=game_id):  # as it is in an export, if they met once
            lead.append(link(meetings, "All their games"))
    built = [army for army in armies.values() if army.steps]
    chat_columns = [
        Column("frame", "Time", "time"),
        Column("player", "Who"),
        Column("text", "Said", "prose", need="main"),
    ]
    return Page(
        " vs ".join(", ".join(team) for team in teams) or "A game without players",
        html("{}<br>{}", joined(lead, " · "), facts["evidence"]),
        [
            side_by_side(
                *(_side(visit, facts, player, armies[player["slot"]]) for player in players)
            ),
            *(_charts(visit, facts, built, _last_frame(facts, players, built)) if built else ()),
            section("Chat", table("chat", queries.chat(visit.db, game_id), chat_columns)),
            _sources(visit, game_id),
        ],
        filterable=False,
    )


def _side(visit: Visit, facts: Row, player: Row, army: figures.Army) -> Markup | None:
    name = link(visit.link("player", name=player["name"]), player["name"])
    apm = player["apm"] is not None and f"{player['apm']} APM, {player['eapm']} effective"
    labels = [
        html(
            "<dt>{}</dt><dd><b>{}</b> {}</dd>",
            words,
            player[key],
            quiet(player[f"{key}_why"] or ""),
        )
        for key, words in (("opening", "Opening"), ("follow_up", "Follow-up"), ("plan", "Plan"))
        if player[key]
    ]
    legend = "~ is an estimate, and ? in doubt" if army.steps else None
    score = f"score {player['score']:,}" if player["score"] else None
    files = None
    if army.steps:
        where = {"game": facts["game_id"], "slot": player["slot"]}
        whole = button(
            visit.link("download", **where, format="kasobot"),
            "KasoBot JSON",
            file_name(player["name"], player["opening"] or "build", "kasobot"),
        )
        more = None if visit.link.static else link(visit.link("build", **where), "Other formats")
        files = joined([whole, more], " ")
    return section(
        html("{} {}", name, result_badge(player["result"])),
        html("<dl>{}</dl>", joined(labels)) if labels else None,
        steps_table(army.steps, 20),
        paragraph(files or quiet(_why_no_build(facts, player))),
        note=joined([player["race"], player["fault"], score, apm or None, legend], " · "),
    )


def _why_no_build(facts: Row, player: Row) -> str:
    if facts["command_count"] is None:
        return "No replay of this game is known."
    if player["computer"]:
        return "A replay holds no commands of the built-in computer."
    return "Built nothing." if player["has_build"] else "Shared a base with a team-mate."


def _last_frame(facts: Row, players: list[dict[str, Any]], armies: list[figures.Army]) -> int:
    """When the last but one left, since a winner may linger in an empty game."""
    end: int = max(facts["frames"] or 1, *(army.steps[-1].frame for army in armies))
    leaves = sorted(player["left_frame"] or end for player in players)
    return int(leaves[-2]) if len(leaves) > 1 else end


def _charts(visit: Visit, facts: Row, armies: list[figures.Army], last: int) -> list[Markup | None]:
    until = min(last, _TIMELINE_FRAMES)
    maps = queries.game_map(visit.db, facts["game_id"]).to_dicts()
    sketch = figures.map_sketch(maps[0], armies) if maps and maps[0]["starts"] else None
    economy = [
        section(
            "Workers made",
            chart(figures.workers(armies, last), "Workers over time"),
            note="An estimate, without deaths.",
        ),
        section(
            "Supply",
            chart(figures.supply(armies, last), "Supply over time"),
            note="An estimate, and too high once fighting starts.",
        ),
        section("APM", chart(figures.apm(armies, last), "Actions in each minute")),
    ]
    return [
        section(
            "Timeline",
            chart(figures.timeline(armies, until), "When each player first started each thing"),
            note=f"Each base, and the first of everything else, up to {format_time(until)}.",
        ),
        side_by_side(
            html('<div class="stack">{}</div>', joined(economy)),
            section(
                "Map",
                chart(sketch, "Starts, resources and buildings"),
                note="Everything that was built, whether or not it stood.",
            ),
        ),
    ]


def shown_path(visit: Visit, path: str) -> str:
    """A published site tells nothing of this computer's folders."""
    return re.split(r"[\\/]", path)[-1] if visit.link.static else path


def _sources(visit: Visit, game_id: str) -> Markup | None:
    lines = []
    for source in queries.game_sources(visit.db, game_id).to_dicts():
        path = html("<code>{}</code>", shown_path(visit, source["path"]))
        copy = None if visit.link.static else copy_button(source["path"])
        kind = quiet(source["format"] + (f", line {source['line']:,}" if source["line"] else ""))
        message = source["message"] and quiet(source["message"])
        lines.append(paragraph(joined([path, copy, kind, message], " ")))
    return section(
        "Sources", *lines, note=html("Commands know this game as <code>{}</code>.", game_id)
    )
