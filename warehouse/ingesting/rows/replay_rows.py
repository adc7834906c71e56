"""From a replay's bytes to the warehouse's rows. This is the work of the worker processes."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from comsat.analytics import BuildOrder, GameSummary, OpeningRules, summarize
from comsat.analytics.activity import actions_by_minute
from comsat.analytics.alliances import alliances
from comsat.analytics.builds.build_order import infer_game
from comsat.analytics.habits.counting import habits_by_slot
from comsat.analytics.mechanics.controls import controls_by_slot
from comsat.analytics.story.army_mix import army_mix
from comsat.analytics.story.records import SQUAD
from comsat.analytics.story.telling import story_of
from comsat.broodwar.maps import map_key
from comsat.parsers import GameMap, Replay, ReplayError, parse_replay
from comsat.warehouse.ingesting.rows.source_rows import Row, SourceRows, label_columns
from comsat.warehouse.ingesting.rows.terrain_rows import terrain_row
from comsat.warehouse.matching.copies import checkpoints, lobby_key, short_id
from comsat.warehouse.storage.squads import pack_squads


class ReplayFile(NamedTuple):
    """All that a worker needs."""

    source_id: str
    data: bytes
    with_commands: bool
    rules_text: str


def analyse_replay(file: ReplayFile) -> SourceRows:
    try:
        replay, rules = parse_replay(file.data), OpeningRules(file.rules_text)
        return _rows_of(file.source_id, replay, file.with_commands, rules)
    except ReplayError as error:
        return SourceRows(file.source_id, "failed", str(error))
    except Exception as error:  # one bad file never stops the rest
        return SourceRows(file.source_id, "failed", f"Comsat itself failed: {error!r}.", retry=True)


def analyse_replays(files: list[ReplayFile]) -> list[SourceRows]:
    return [analyse_replay(file) for file in files]


def _rows_of(
    source_id: str, replay: Replay, with_commands: bool, rules: OpeningRules
) -> SourceRows:
    summary = summarize(replay)
    game = infer_game(replay, summary, rules)
    builds = [army.build for army in game.armies]
    story = story_of(replay, game, summary)
    labels = {build.player.slot: _build_columns(build) for build in builds}
    game_map, minutes = _map_row(replay.map), actions_by_minute(replay)
    controls = controls_by_slot(replay)
    switches = {slot: one.minute_switches for slot, one in controls.items()}
    return SourceRows(
        source_id,
        status="damaged" if replay.damaged else "ok",
        message=" ".join(replay.warnings) or None,
        format="replay",
        report=_report_row(source_id, replay, summary) | {"map_id": game_map["map_id"]},
        players=[
            {name: getattr(player, name) for name in player.__slots__}
            | {"report_id": source_id, "raw_name": participant.raw_name}
            | {"minute_actions": minutes.get(player.slot) or None}
            | {"minute_switches": switches.get(player.slot) or None}
            | {"is_saver": replay.saver_id is not None and participant.player_id == replay.saver_id}
            | labels.get(player.slot, {})
            for player, participant in zip(summary.players, replay.participants, strict=True)
        ],
        chat=[line._asdict() | {"report_id": source_id} for line in replay.chat],
        map=game_map,
        builds=builds,
        story=replace(story, _squads=np.empty(0, SQUAD)),
        packed_squads=pack_squads(story._squads),
        habits=habits_by_slot(replay, [p.slot for p in summary.players if not p.observer]),
        mechanics={
            "report_hotkeys": [
                (slot, *key) for slot, one in controls.items() for key in one.hotkeys
            ],
            "report_alliances": [*map(tuple, alliances(replay, summary.players))],
            "report_armies": [*map(tuple, army_mix(game))],
        },
        terrain=terrain_row(game.layout),
        commands=replay.commands if with_commands else None,
        slots={p.player_id: p.slot for p in replay.participants if p.player_id is not None},
    )


def _build_columns(build: BuildOrder) -> Row:
    plan = {"plan": build.plan.name, "plan_why": build.plan.why, "has_build": True}
    return label_columns(build.opening, build.follow_up) | plan | build.gas._asdict()


def _report_row(source_id: str, replay: Replay, summary: GameSummary) -> Row:
    return {
        "report_id": source_id,
        "source_id": source_id,
        "game_id": source_id,
        "format": "replay",
        "identity": source_id,
        "map_key": map_key(replay.map.name) or None,
        "lobby_key": lobby_key(replay),
        "checkpoints": checkpoints(replay),
        "played_at": replay.started_at and replay.started_at.replace(tzinfo=None),
        "map": replay.map.name,
        "frames": replay.frames,
        "matchup": summary.matchup,
        "game_type": replay.game_type,
        "title": replay.title,
        "seed": replay.seed,
        "command_count": len(replay.commands),
        "ending": summary.outcome.ending,
        "evidence": summary.outcome.evidence,
        "evidence_weight": summary.outcome.weight,
    }


@lru_cache(16)  # a ladder has few maps
def _map_row(game_map: GameMap) -> Row:
    """The id is a hash of this very text, so its form must not change."""

    def as_json(places: Iterable[dict[str, int]]) -> str:
        return json.dumps(list(places), separators=(",", ":"))

    row = {
        "name": game_map.name,
        "width_tiles": game_map.width_tiles,
        "height_tiles": game_map.height_tiles,
        "tileset": game_map.tileset,
        # The game shuffles which slot owns which start.
        "starts": as_json({"x": x, "y": y} for x, y in sorted(s[1:] for s in game_map.starts)),
        "minerals": as_json(field._asdict() for field in game_map.minerals),
        "geysers": as_json(geyser._asdict() for geyser in game_map.geysers),
    }
    return row | {"map_id": short_id(repr(row).encode())}
