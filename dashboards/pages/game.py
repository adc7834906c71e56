"""One game: its story, played back on the map, and what each player built."""

import re

from markupsafe import Markup

from comsat import queries
from comsat.analytics.step import Step, steps_of
from comsat.broodwar import format_time, parse_time
from comsat.dashboards.downloads import file_name
from comsat.dashboards.figures import game as figures
from comsat.dashboards.figures.timeline import Band, timeline
from comsat.dashboards.pages.builds import steps_table
from comsat.dashboards.parts.cards import chart, section, side_by_side
from comsat.dashboards.parts.markup import (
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
from comsat.dashboards.parts.moments import moments
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.sections.findings import lapses_card
from comsat.dashboards.sections.mechanics import alliances_card, army_cards, mechanics_card
from comsat.dashboards.sections.mind import mind_cards
from comsat.dashboards.sections.playback import playback_card
from comsat.dashboards.sections.story import story_card
from comsat.dashboards.visit import Page, Visit
from comsat.dashboards.writing.forms import write_button
from comsat.queries.identity.known import slots_with_habits
from comsat.queries.one_game.narrative import GameStory, read_story
from comsat.warehouse.game_folders import game_folders
from comsat.warehouse.samples import SAMPLES_PREFIX

_TIMELINE_FRAMES = parse_time("10:00")
_ESTIMATES = (
    ("army_value", "Army", "An estimate of the living army, in minerals plus gas."),
    ("workers", "Workers", "An estimate of those alive."),
    ("supply", "Supply", "An estimate, which is surest before the fighting."),
)


def game(visit: Visit) -> Page:
    facts = queries.game(visit.db, visit.need("game")).row(0, named=True)
    game_id = facts["game_id"]
    players = queries.game_players(visit.db, game_id).to_dicts()
    steps = queries.build_order(visit.db, game_id)
    builds = {player["slot"]: steps_of(steps.filter(slot=player["slot"])) for player in players}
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
    story: list[Markup | None] = []
    charts: list[Markup | None] = []
    if facts["command_count"] is not None and players:
        told, looks = read_story(visit.db, game_id), figures.looks(players)
        listed = moments(told, visit.link)
        story = [
            _watch_button(visit, game_id),
            story_card(told, listed, looks, can_simulate=not visit.link.static),
            playback_card(visit, told, listed, looks, builds),
            *mind_cards(visit, game_id, told.end_frame),
            lapses_card(visit, told, steps),
        ]
        charts = _charts(visit, told, looks, builds)
    chat_columns = [
        Column("frame", "Time", "time"),
        Column("player", "Who"),
        Column("text", "Said", "prose", need="main"),
    ]
    return Page(
        " vs ".join(", ".join(team) for team in teams) or "A game without players",
        html("{}<br>{}", joined(lead, " · "), facts["evidence"]),
        [
            *story,
            side_by_side(*(_side(visit, facts, p, builds[p["slot"]]) for p in players)),
            *charts,
            section("Chat", table("chat", queries.chat(visit.db, game_id), chat_columns)),
            sources_card(visit, game_id),
        ],
        filterable=False,
    )


def _watch_button(visit: Visit, game_id: str) -> Markup | None:
    if not (visit.can_write and any(folder.is_clients for folder in game_folders())):
        return None
    if queries.game_sources(visit.db, game_id)["path"].str.starts_with(SAMPLES_PREFIX).any():
        return None  # they do not play in the game
    return write_button(visit, "stage", "Watch in StarCraft", game=game_id)


def _side(visit: Visit, facts: Row, player: Row, steps: list[Step]) -> Markup | None:
    own_page = visit.link("player", name=player["name"])
    is_here = own_page == visit.link("game", game=facts["game_id"])  # in an export, with one game
    name = player["name"] if is_here else link(own_page, player["name"])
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
    legend = "~ is an estimate, and ? in doubt" if steps else None
    score = f"score {player['score']:,}" if player["score"] else None
    files = None
    if steps:
        where = {"game": facts["game_id"], "slot": player["slot"]}
        whole = button(
            visit.link("download", **where, format="kasobot"),
            "KasoBot JSON",
            file_name(player["name"], player["opening"] or "build", "kasobot"),
        )
        more = None if visit.link.static else link(visit.link("build", **where), "Other formats")
        best = None
        if player["strategy"] and not visit.link.static:  # a page a side would treble an export
            best = link(visit.link("best", **where, matchup=None), "Against the best")
        files = joined([joined([whole, more], " "), best], " · ")
    who = None
    if not visit.link.static and player["slot"] in slots_with_habits(visit.db, facts["game_id"]):
        who = link(visit.link("who", game=facts["game_id"], slot=player["slot"]), "Who is this?")
    return section(
        html("{} {}", name, result_badge(player["result"])),
        html("<dl>{}</dl>", joined(labels)) if labels else None,
        steps_table(steps, 20),
        paragraph(files or quiet(_why_no_build(facts, player))),
        note=joined([player["race"], player["fault"], score, apm or None, legend, who], " · "),
    )


def _why_no_build(facts: Row, player: Row) -> str:
    if facts["command_count"] is None:
        return "No replay of this game is known."
    if player["computer"]:
        return "A replay holds no commands of the built-in computer."
    return "Built nothing." if player["has_build"] else "Shared a base with a team-mate."


def _charts(
    visit: Visit, told: GameStory, looks: dict[int, figures.Look], builds: dict[int, list[Step]]
) -> list[Markup | None]:
    estimates = [
        section(
            title,
            chart(
                figures.estimates(told.states, column, looks, told.end_frame), f"{title} over time"
            ),
            note=note,
        )
        for column, title, note in _ESTIMATES
        if not told.states.is_empty()
    ]
    minutes, about = (
        queries.minute_actions(visit.db, told.game_id),
        (visit, told.game_id, looks, told.end_frame or 1),
    )
    apm, switches = (
        figures.apm(minutes, looks, told.end_frame, of) for of in ("actions", "switches")
    )
    until = min(told.end_frame, _TIMELINE_FRAMES)
    bands = [Band(look.name, look.colour, builds[slot]) for slot, look in looks.items()]
    return [
        side_by_side(
            *estimates,
            section("APM", chart(apm, "Actions in each minute"), note="Counted, minute by minute."),
            *army_cards(*about),
            section(
                "Multitasking",
                chart(switches, "Changes of screen in each minute"),
                note="Orders aimed over a screen away from the last, minute by minute.",
            ),
        ),
        mechanics_card(*about),
        alliances_card(*about),
        section(
            "Timeline",
            timeline(bands, until),
            note=f"Each base, and the first of everything else, up to {format_time(until)}.",
        ),
    ]


def shown_path(visit: Visit, path: str) -> str:
    """A published site tells nothing of this computer's folders."""
    return re.split(r"[\\/]", path)[-1] if visit.link.static else path


def sources_card(visit: Visit, game_id: str) -> Markup | None:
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
