"""A game played back: the map, the players' figures, who is ahead, and the list of moments."""

from collections.abc import Sequence

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.analytics.step import Step, centre_of
from comsat.analytics.story.battles import total_lost
from comsat.analytics.story.narrative import Line
from comsat.analytics.story.wording import loss_words, team_words
from comsat.analytics.teams import SHARED_ARMY_TYPES
from comsat.broodwar import item_named
from comsat.broodwar.clock import FRAME_MS
from comsat.dashboards.figures.ahead import Side, ahead_curve, chance_at
from comsat.dashboards.figures.game import Look
from comsat.dashboards.figures.style import time_axis
from comsat.dashboards.layout import render
from comsat.dashboards.parts.moments import GROUPS, Moment
from comsat.dashboards.parts.packing import by_column, packed
from comsat.dashboards.parts.tables import Row
from comsat.dashboards.sections.story import moment_link, team_colour, turning_points
from comsat.dashboards.visit import Visit
from comsat.queries.one_game.narrative import GameStory

_BUILDINGS = {"slot": pl.Int8, "name": pl.String, "x": pl.Int32, "y": pl.Int32}
_BUILDINGS |= {"frame": pl.Int32, "complete_frame": pl.Int32}
_DEPOTS = {"Protoss": "Protoss_Nexus", "Terran": "Terran_Command_Center", "Zerg": "Zerg_Hatchery"}
_MARK_GAP = 0.14
_FIGURES = ("frame", "workers", "army_value", "supply", "bases")


def playback_card(
    visit: Visit,
    told: GameStory,
    listed: Sequence[Moment],
    looks: dict[int, Look],
    builds: dict[int, list[Step]],
) -> Markup | None:
    """A game with no story has a bare map, on which its builds go up."""
    maps = queries.game_map(visit.db, told.game_id).to_dicts()
    if not maps or not (maps[0]["starts"] and maps[0]["width_tiles"] and maps[0]["height_tiles"]):
        return None
    players = queries.game_players(visit.db, told.game_id).to_dicts()
    hosts = _hosts(visit, told, players)
    game = {
        "first_frame": told.end_frame if told.coverage.missing else 0,
        "end_frame": told.end_frame,
        "players": [_player(player, looks[player["slot"]]) for player in players],
        "moments": [moment._asdict() for moment in listed],
        "labels": _labels(visit, told, players, looks, hosts),
        **_map(visit, told, maps[0]),
        **_on_the_map(visit, told, players, builds),
        "states": _states(told.states),
    }
    sides = [
        Side(team_words(team, told.players), team_colour(told, looks, team), curve)
        for team, curve in told.curves.items()
    ]
    axis = time_axis(told.end_frame)
    ticks = zip(axis["tickvals"], axis["ticktext"], strict=True)
    return render(
        "playback",
        game=packed(game),
        shape=(game["width_tiles"], game["height_tiles"]),
        told=told,
        players=players,
        looks=looks,
        hosts=hosts,
        measured=set(told.states["slot"]),
        last_second=told.end_frame * FRAME_MS // 1000,
        curve=ahead_curve(sides, told.end_frame) if len(sides) > 1 else None,
        turns=[
            (line, moment_link(line), colour, _mark_height(line, told))
            for line, colour in turning_points(told, looks)
        ],
        ticks=[(frame, text) for frame, text in ticks if frame <= told.end_frame],
        groups={name: on for name, on in GROUPS.items() if any(m.group == name for m in listed)},
    )


def _mark_height(line: Line, told: GameStory) -> float:
    """Off the curve, towards the team that gained, so that a quick reply does not hide it."""
    team, curve = next(iter(told.curves.items()))
    height = chance_at(curve, line.frame) + (_MARK_GAP if line.team == team else -_MARK_GAP)
    return min(max(height, _MARK_GAP / 2), 1 - _MARK_GAP / 2)


def _player(player: Row, look: Look) -> dict[str, object]:
    return {
        "slot": player["slot"],
        "name": look.name,
        "colour": look.colour,
        "left_frame": player["left_frame"],
    }


def _hosts(visit: Visit, told: GameStory, players: Sequence[Row]) -> dict[int, Row]:
    """In Team Melee, by each partner's slot, the player whose base the team's is said to be."""
    if queries.game(visit.db, told.game_id)["game_type"].item() not in SHARED_ARMY_TYPES:
        return {}
    builders = {player["team"]: player for player in players if player["has_build"]}
    return {
        player["slot"]: builders[player["team"]]
        for player in players
        if player["team"] in builders and not player["has_build"]
    }


def _labels(
    visit: Visit,
    told: GameStory,
    players: Sequence[Row],
    looks: dict[int, Look],
    hosts: dict[int, Row],
) -> list[dict[str, object]]:
    """One for each main. A shared one may be at any member's start, so its depot places it."""
    points = {p["slot"]: (p["start_x"], p["start_y"]) for p in players if p["slot"] not in hosts}
    if hosts and not told.coverage.missing:
        depots = queries.buildings(visit.db, told.game_id).filter(pl.col("frame") <= 0)
        points |= {slot: (x, y) for slot, x, y in depots["slot", "x", "y"].rows()}
    labels: list[dict[str, object]] = []
    for slot, (x, y) in points.items():
        partners = [partner for partner, host in hosts.items() if host["slot"] == slot]
        name = " & ".join(looks[member].name for member in (slot, *partners))
        if x is not None:
            labels.append({"slot": slot, "name": name, "x": x, "y": y})
    return labels


def _map(visit: Visit, told: GameStory, game_map: Row) -> dict[str, object]:
    drawn = {key: game_map[key] for key in ("width_tiles", "height_tiles", "tileset")}
    for key in ("minerals", "geysers"):  # money maps stack hundreds on one spot
        drawn[key] = sorted({(place["x"], place["y"]) for place in game_map[key]})
    drawn["bases"] = []
    if not told.coverage.missing:
        terrain = queries.terrain(visit.db, told.game_id)
        drawn["bases"] = by_column(terrain.bases["x", "y", "clock", "kind"])
        if terrain.is_known:
            drawn["ground"] = (terrain.ground + ord("0")).tobytes().decode()
    return drawn


def _on_the_map(
    visit: Visit, told: GameStory, players: Sequence[Row], builds: dict[int, list[Step]]
) -> dict[str, object]:
    if told.coverage.missing:
        buildings, squads = _ordered_buildings(players, builds), None
    else:
        buildings = queries.buildings(visit.db, told.game_id).drop("player")
        squads = queries.squads(visit.db, told.game_id).drop("player")
    names = {*buildings["name"], *(() if squads is None else squads["name"].unique())}
    return {
        "items": {
            item.name: {
                "label": item.label,
                "tiles": (item.tile_width, item.tile_height),
                "is_depot": "depot" in item.traits,
            }
            for item in map(item_named, sorted(names))
        },
        "buildings": by_column(buildings, ["frame"]),
        "squads": [] if squads is None else by_column(squads, ["frame"]),
        "fights": [
            (
                fight.frame,
                fight.end_frame,
                fight.x,
                fight.y,
                total_lost(fight),
                loss_words(fight, told.players),
            )
            for fight in told.fights
        ],
    }


def _ordered_buildings(players: Sequence[Row], builds: dict[int, list[Step]]) -> pl.DataFrame:
    rows: list[tuple[object, ...]] = [
        (p["slot"], _DEPOTS[p["race"]], p["start_x"], p["start_y"], 0, 0)
        for p in players
        if p["race"] in _DEPOTS and p["start_x"] is not None
    ]
    rows += [
        (slot, step.item.name, int(site.real), int(site.imag), step.frame, step.complete_frame)
        for slot, steps in builds.items()
        for step in steps
        if step.cancel_frame is None and (site := centre_of(step))
    ]
    return pl.DataFrame(rows, _BUILDINGS, orient="row").with_columns(end_frame=None)


def _states(states: pl.DataFrame) -> dict[str, object]:
    percent = (100 * pl.col("win_probability")).round().cast(pl.Int32)
    return by_column(states.select("slot", *_FIGURES, win_percent=percent), _FIGURES)
