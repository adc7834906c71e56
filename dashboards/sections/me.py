"""The top of the first page: who the user is, their last game, and their rivals."""

from markupsafe import Markup

from comsat import queries
from comsat.broodwar import format_time
from comsat.broodwar.serialising import plural
from comsat.dashboards.layout import render
from comsat.dashboards.parts.cards import section, side_by_side
from comsat.dashboards.parts.markup import clock, html, joined, link, paragraph, result_badge
from comsat.dashboards.parts.tables import Column, Row, record_columns, table
from comsat.dashboards.visit import Visit
from comsat.queries.identity.me import is_me_asked, likely_me, me
from comsat.warehouse.samples import SAMPLES_PREFIX

_MOST_RIVALS = 6


def own_cards(visit: Visit) -> Markup | None:
    if not visit.can_write or visit.is_planetwars or visit.link.filters:
        return None
    if visit.get("who") or not is_me_asked(visit.db):
        likely = likely_me(visit.db).to_dicts()
        return render("who_are_you", likely=likely, visit=visit) if likely else _samples(visit)
    if not (name := me(visit.db)):
        return paragraph(link(visit.link("home", who=1), "Are you one of the players?"))
    return side_by_side(_last_game(visit, name), _rivals(visit, name))


def _samples(visit: Visit) -> Markup | None:
    newest = queries.games(visit.db, limit=1, source=SAMPLES_PREFIX)["game_id"]
    onward = [link(visit.link("game", game=game_id), "Play one back ›") for game_id in newest]
    if not onward:
        return None
    return section(
        "These are the samples",
        paragraph(joined([*onward, link("/add", "Add your own games ›")], " · ")),
        note="They are made-up games between bots.",
    )


def _last_game(visit: Visit, name: str) -> Markup | None:
    if not (games := queries.games(visit.db, player=name, limit=1).to_dicts()):
        return None
    [game] = games
    address = visit.link("game", game=game["game_id"])
    facts = [game["matchup"], game["map"], game["frames"] and clock(game["frames"])]
    facts.append(game["played_at"] and f"{game['played_at']:%Y-%m-%d %H:%M} UTC")
    lines = queries.narrative(visit.db, game["game_id"]) if game["has_replay"] else None
    told = [
        html(
            '<li><a href="{}#t={}" data-frame="{}"><time>{}</time><i></i><span>{}</span></a></li>',
            *(address, format_time(frame), frame, format_time(frame), text),
        )
        for frame, text in (() if lines is None else lines["frame", "text"].rows())
    ]
    return section(
        html("Your last game: {} {}", link(address, game["players"]), result_badge(game["result"])),
        html('<ol class="story">{}</ol>', joined(told)) if told else None,
        paragraph(link(address, "Play it back ›" if told else "See it ›")),
        note=joined(facts, " · "),
    )


def _rivals(visit: Visit, name: str) -> Markup | None:
    def pair(row: Row) -> str:
        return visit.link("opponent", player=name, opponent=row["opponent"])

    def games(row: Row, **facets: str) -> str:
        return visit.link("games", player=name, opponent=row["opponent"], **facets)

    rows = queries.opponents(visit.db, name)
    columns = [Column("opponent", "Opponent", to=pair, need="main"), *record_columns(games)]
    onward = [
        link(visit.link("player", name=name), f"All {plural(rows.height, 'opponent')} ›"),
        link(visit.link("home", who=1), f"Not {name}?"),
    ]
    shown = table("rivals", rows.head(_MOST_RIVALS), columns)
    return section(
        "Your rivals", shown, paragraph(joined(onward, " · ")), note="Those whom you meet most."
    )
