"""The work on one file, done in a worker process: from its bytes to the warehouse's rows."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from comsat.analytics import BuildOrder, GameSummary, Label, OpeningRules, build_orders, summarize
from comsat.analytics.activity import actions_by_minute
from comsat.broodwar.maps import map_key
from comsat.parsers import Commands, GameMap, Replay, ReplayError, parse_replay
from comsat.warehouse.copies import checkpoints, lobby_key, short_id

# Raise this when the same file would give other rows. Ingest then renews the older ones.
ANALYSIS_VERSION = 2

Row = dict[str, Any]


@dataclass(slots=True)
class Analysis:
    """What a source says. One that failed has only a message."""

    source_id: str
    status: str
    message: str | None
    version: int = ANALYSIS_VERSION
    format: str | None = None
    options: str | None = None
    tables: dict[str, Any] = field(
        default_factory=dict
    )  # a record file's rows. The rest is a replay's
    report: Row | None = None
    players: list[Row] = field(default_factory=list)
    chat: list[Row] = field(default_factory=list)
    map: Row | None = None
    builds: list[BuildOrder] = field(default_factory=list)
    commands: Commands | None = None
    slots: dict[int, int] = field(default_factory=dict)  # by the player id that commands carry


def analyse(source_id: str, data: bytes, with_commands: bool, rules_text: str) -> Analysis:
    try:
        return _analyse_replay(
            source_id, parse_replay(data), with_commands, OpeningRules(rules_text)
        )
    except ReplayError as error:
        return Analysis(source_id, "failed", str(error))
    except Exception as error:  # one bad file never stops the rest
        # The fault may not be the file's, so version 0 has the next ingest try again.
        return Analysis(source_id, "failed", f"Comsat itself failed: {error!r}.", version=0)


def analyse_each(*files: tuple[str, bytes, bool, str]) -> list[Analysis]:
    return [analyse(*file) for file in files]


def _analyse_replay(
    source_id: str, replay: Replay, with_commands: bool, rules: OpeningRules
) -> Analysis:
    summary = summarize(replay)
    builds = build_orders(replay, summary, rules=rules)
    labels = {build.player.slot: _build_columns(build) for build in builds}
    game_map, minutes = _map_row(replay.map), actions_by_minute(replay)
    return Analysis(
        source_id,
        status="damaged" if replay.damaged else "ok",
        message=" ".join(replay.warnings) or None,
        format="replay",
        report=_report_row(source_id, replay, summary) | {"map_id": game_map["map_id"]},
        players=[
            {name: getattr(player, name) for name in player.__slots__}
            | {"report_id": source_id, "raw_name": participant.raw_name}
            | {"minute_actions": minutes.get(player.slot) or None}
            | labels.get(player.slot, {})
            for player, participant in zip(summary.players, replay.participants, strict=True)
        ],
        chat=[line._asdict() | {"report_id": source_id} for line in replay.chat],
        map=game_map,
        builds=builds,
        commands=replay.commands if with_commands else None,
        slots={p.player_id: p.slot for p in replay.participants if p.player_id is not None},
    )


def _build_columns(build: BuildOrder) -> Row:
    plan = {"plan": build.plan.name, "plan_why": build.plan.why, "has_build": True}
    return label_columns(build.opening, build.follow_up) | plan | build.gas._asdict()


def label_columns(opening: Label | None, follow_up: Label | None) -> Row:
    names = ("opening", "opening_why", "follow_up", "follow_up_why")
    return dict(zip(names, (*(opening or (None, None)), *(follow_up or (None, None))), strict=True))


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


@lru_cache(64)  # a ladder has few maps
def _map_row(game_map: GameMap) -> Row:
    """Positions go as JSON text, which is far cheaper to hand over than nested lists."""

    def as_json(template: str, places: Any) -> str:
        return "[" + ",".join(template % place for place in places) + "]"

    resource = '{"x":%d,"y":%d,"amount":%d}'
    row = {
        "name": game_map.name,
        "width_tiles": game_map.width_tiles,
        "height_tiles": game_map.height_tiles,
        "tileset": game_map.tileset,
        # The game shuffles which slot owns which start.
        "starts": as_json('{"x":%d,"y":%d}', sorted((s.x, s.y) for s in game_map.starts)),
        "minerals": as_json(resource, game_map.minerals),
        "geysers": as_json(resource, game_map.geysers),
    }
    return row | {"map_id": short_id(repr(row).encode())}
