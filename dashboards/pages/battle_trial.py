"""What the Battle page fetches once it is shown: a control's result, and its middle trial."""

import json
from typing import Any

import numpy as np
from markupsafe import Markup

from comsat.analytics.arrays import Integers
from comsat.analytics.combat.armies import units_in
from comsat.analytics.combat.battles import Battle, Control, fight_battle
from comsat.analytics.combat.records import Splash
from comsat.broodwar import Kind
from comsat.dashboards.layout import render
from comsat.dashboards.parts.army_editor import unit_label
from comsat.dashboards.parts.packing import packed
from comsat.dashboards.visit import Download, Visit
from comsat.queries.what_if.playback import battle_playback


def battle_trial(visit: Visit) -> Download:
    control: Any = visit.get("control") or "script"
    battle = fight_battle(visit.need("first"), visit.need("second"), control=control)
    trial = None if visit.get("only") == "result" else packed(_trial(battle, control))
    answer = {"result": result_of(battle), "trial": trial}
    return Download("application/json", json.dumps(answer).encode())


def result_of(battle: Battle) -> Markup:
    lefts = units_in(battle.first_left), units_in(battle.second_left)
    return render("battle_result", battle=battle, lefts=lefts)


def _trial(battle: Battle, control: Control) -> dict[str, object]:
    """`Trial` in battle-trial.js reads it."""
    played = battle_playback(battle, control)
    _, firsts = np.unique(played.units["group"], return_index=True)
    groups = (*battle.first.groups, *battle.second.groups)
    figures = ("side", "radius", "most_hit_points", "most_shields", "is_air")
    tracks = ("x", "y", "hit_points", "shields", "stances")
    return {
        "groups": [
            {"label": unit_label(group.item), "is_building": group.item.kind is Kind.BUILDING}
            | {name: unit[name].item() for name in figures}
            for group, unit in zip(groups, played.units[firsts], strict=True)
        ],
        "unit_groups": played.units["group"].tolist(),
        "weapons": [
            {"range": reach, "splash": Splash(splash).name.lower(), "splash_radius": radius}
            for reach, splash, radius in played.weapons[
                ["range", "splash", "splash_outer"]
            ].tolist()
        ],
        "frames": played.frames.tolist(),
        "tracks": {name: _steps(getattr(played, name)) for name in tracks},
        "shots": {name: column.tolist() for name, column in played.shots._asdict().items()},
    }


def _steps(track: Integers) -> object:
    """Each unit's changes from moment to moment, which are mostly zeros and pack well."""
    return np.diff(track, axis=0, prepend=0).T.tolist()
