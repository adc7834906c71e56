"""The builds that a comparison is made of, from the warehouse or from a replay."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import polars as pl

from comsat import analytics, parsers
from comsat.analytics.books.comparing import numbered
from comsat.analytics.books.quartiles import StepKey, Timed
from comsat.analytics.step import Step, steps_of
from comsat.broodwar import ITEMS, Item, Kind, item_named
from comsat.queries.catalogue.build_names import INTO
from comsat.queries.filters import Filters, parameters
from comsat.queries.one_game.facts import game, game_players, query_game
from comsat.queries.session import run
from comsat.warehouse.storage.database import Connection, PathLike
from comsat.warehouse.storage.settings import read_settings

_WORKERS = [item.name for item in ITEMS if "worker" in item.traits]
_MOST_OF_EACH = 4  # as in `report_firsts`


class Side(NamedTuple):
    """One player's build in one game. `facts` are as in a row of `duel_builds`."""

    facts: dict[str, Any]
    spelling: str  # of their name, in the game
    steps: list[Step]

    def timed(self, workers: bool) -> Timed:
        starts = numbered((s.item, s.frame) for s in self.steps if s.cancel_frame is None)
        return Timed(_compared(starts.items(), workers), self.facts["end_frame"])


def duel_builds(
    connection: Connection,
    filters: Filters,
    *,
    player: str | None = None,
    strategies: Sequence[str] | None = None,
) -> pl.DataFrame:
    """Oldest first, after those with no date."""
    given = parameters(filters) | {"player": player, "strategies": strategies}
    return run(connection, "comparing/builds", **given).sort("played_at", "game_id", "slot")


def timed_builds(
    connection: Connection, builds: pl.DataFrame, workers: bool
) -> dict[tuple[str, int], Timed]:
    """By game and slot."""
    builds = builds.unique(["game_id", "slot"], maintain_order=True)
    rows = run(
        connection, "comparing/starts", builds, worker_names=_WORKERS, workers=workers or None
    )
    starts: dict[tuple[str, int], list[tuple[StepKey, int]]] = {}
    for game_id, slot, name, level, frames in rows.iter_rows():
        item = item_named(name, level)
        starts.setdefault((game_id, slot), []).extend(
            ((item, number), frame) for number, frame in enumerate(frames, 1)
        )
    return {
        (game_id, slot): Timed(_compared(starts.get((game_id, slot), ()), workers), end_frame)
        for game_id, slot, end_frame in builds["game_id", "slot", "end_frame"].iter_rows()
    }


def _compared(starts: Iterable[tuple[StepKey, int]], workers: bool) -> dict[StepKey, int]:
    return {key: frame for key, frame in starts if _is_compared(*key, workers)}


def _is_compared(item: Item, number: int, workers: bool) -> bool:
    if item.kind is not Kind.UNIT or item.name == "Zerg_Overlord":
        return number <= _MOST_OF_EACH
    return workers if "worker" in item.traits else number == 1


def stored_sides(db: PathLike, game_id: str) -> list[Side]:
    facts = game(db, game_id).row(0, named=True)
    players = game_players(db, game_id).sort("slot").to_dicts()
    steps = query_game(db, "one_game/build_order", game_id)
    return [
        _side(facts, player, players, player["name"], steps_of(steps.filter(slot=player["slot"])))
        for player in players
    ]


def replay_sides(connection: Connection, replay: "parsers.Replay") -> list[Side]:
    """Its players and their openings go by the names that the warehouse would give them."""
    summary = analytics.summarize(replay)
    rules = analytics.OpeningRules(read_settings(connection).get("opening_rules", ""))
    builds = {b.player.slot: b for b in analytics.build_orders(replay, summary, rules=rules)}
    playing = [player for player in summary.players if not player.observer]
    players = []
    for player in playing:
        build = builds.get(player.slot)
        names = [label.name for label in (build.opening, build.follow_up) if label] if build else []
        known = run(connection, "player_called", typed=player.name)
        players.append(
            {name: getattr(player, name) for name in ("slot", "team", "left_frame")}
            | {"name": known.item() if known.height else player.name}
            | {"race": player.race and str(player.race), "result": str(player.result)}
            | {"opening": next(iter(names), None), "strategy": INTO.join(names) or None}
        )
    played_at = replay.started_at and replay.started_at.replace(tzinfo=None)
    facts = {"game_id": None, "played_at": played_at, "frames": replay.frames}
    return [
        _side(facts, row, players, p.name, list(builds[p.slot].steps) if p.slot in builds else [])
        for p, row in zip(playing, players, strict=True)
    ]


def _side(
    facts: dict[str, Any],
    player: dict[str, Any],
    players: list[dict[str, Any]],
    spelling: str,
    steps: list[Step],
) -> Side:
    enemies = [other for other in players if other["team"] != player["team"]]
    races = [(one["race"] or "?")[0] for one in (player, *enemies)]
    own = {
        "player": player["name"],
        "opponent": ", ".join(enemy["name"] for enemy in enemies),
        "matchup": "v".join(races) if len(players) == 2 and enemies else None,
        "end_frame": min(filter(None, (facts["frames"], player["left_frame"])), default=0),
    }
    own |= {name: facts[name] for name in ("game_id", "played_at")}
    own |= {name: player[name] for name in ("slot", "race", "result", "opening", "strategy")}
    return Side(own, spelling, steps)
