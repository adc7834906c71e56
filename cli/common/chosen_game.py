"""The builds of the game that an argument names, be it a replay or an id in the warehouse."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from comsat import queries
from comsat.analytics import Label, OpeningRules, Tactics, build_orders, summarize, tell_story
from comsat.analytics.build_tables import order_table, step_table
from comsat.analytics.step import steps_of
from comsat.broodwar import ComsatError, Race
from comsat.cli.common.output import note
from comsat.parsers import Replay, read_replay
from comsat.queries.books.tactics import game_tactics
from comsat.queries.names import pick_name
from comsat.queries.one_game.builds import table_of


@dataclass(frozen=True, slots=True)
class Builder:
    slot: int
    name: str
    race: Race | None
    opening: Label | None = None
    follow_up: Label | None = None


@dataclass(frozen=True, slots=True)
class ChosenGame:
    players: list[Builder]
    steps: pl.DataFrame
    orders: pl.DataFrame
    tactics: dict[int, Tactics] = field(default_factory=dict)  # by slot

    def narrowed(
        self, player: str | None, slot: int | None, until_frame: int | None
    ) -> "ChosenGame":
        names = [builder.name for builder in self.players]
        name = None if player is None else pick_name(player, names, "this game")
        players = [p for p in self.players if name in (None, p.name) and slot in (None, p.slot)]
        if self.players and not players:
            slots = ", ".join(f"{builder.slot} ({builder.name})" for builder in self.players)
            raise ComsatError(f"No such player is in slot {slot}. The slots are {slots}.")
        wanted = pl.col("slot").is_in([builder.slot for builder in players])
        if until_frame is not None:
            wanted &= pl.col("frame") <= until_frame
        steps, orders = self.steps.filter(wanted), self.orders.filter(wanted)
        return ChosenGame(players, steps, orders, self.tactics)

    def only_player(self, option: str = "--player") -> Builder:
        players = [p for p in self.players if p.slot in self.steps["slot"]]
        if not players:
            raise ComsatError(
                "Nothing was built. A replay holds no commands of the built-in computer."
            )
        if len(players) > 1:
            alike = len({builder.name for builder in players}) < len(players)
            choices = [
                f"--slot {p.slot} ({p.name})" if alike else f'{option} "{p.name}"' for p in players
            ]
            raise ComsatError(f"This needs one player's build. Add {' or '.join(choices)}.")
        return players[0]


def is_game_id(argument: str) -> bool:
    return bool(re.fullmatch(r"\w+", argument)) and not Path(argument).is_file()


def load_game(
    argument: str, db: Path, rules: OpeningRules | None, *, with_tactics: bool = False
) -> ChosenGame:
    if is_game_id(argument):
        game = _from_warehouse(argument, db, rules)
        return replace(game, tactics=game_tactics(db, argument)) if with_tactics else game
    replay = read_replay(argument)
    for warning in replay.warnings:
        note(f"Warning: {warning}")
    game = _from_replay(replay, rules)
    return replace(game, tactics=tell_story(replay).tactics) if with_tactics else game


def _from_replay(replay: Replay, rules: OpeningRules | None) -> ChosenGame:
    summary = summarize(replay)
    builds = build_orders(replay, summary, rules=rules)
    built = {
        b.player.slot: Builder(b.player.slot, b.player.name, b.player.race, b.opening, b.follow_up)
        for b in builds
    }
    players = [
        built.get(p.slot) or Builder(p.slot, p.name, p.race)
        for p in summary.players
        if not p.observer
    ]
    return ChosenGame(players, table_of(builds, step_table), table_of(builds, order_table))


def _from_warehouse(game_id: str, db: Path, rules: OpeningRules | None) -> ChosenGame:
    steps, players = queries.build_order(db, game_id), []
    for row in queries.game_players(db, game_id).sort("slot").to_dicts():
        race = row["race"] and Race(row["race"])
        labels = tuple(
            row[key] and Label(row[key], row[f"{key}_why"]) for key in ("opening", "follow_up")
        )
        if rules and race:
            labels = rules.name(race, steps_of(steps.filter(slot=row["slot"])))
        players.append(Builder(row["slot"], row["name"], race, *labels))
    return ChosenGame(players, steps, queries.orders(db, game_id))
