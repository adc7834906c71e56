"""A replay's story in the shape of the warehouse's tables, with no warehouse."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from comsat.analytics import Outcome, Story, story_tables, summarize, tell_story
from comsat.parsers import Replay

_PLAYERS = {
    "slot": pl.Int8,
    "name": pl.String,
    "team": pl.Int8,
    "computer": pl.Boolean,
    "result": pl.String,
    "left_frame": pl.Int32,
}
_STATE_COUNTS = (
    "frame workers army_value supply supply_limit bases mineral_income gas_income minerals gas"
    " tech_value"
)
_CHANCES = pl.Series([percent / 100 for percent in range(101)])  # Polars divides less exactly


class ToldReplay(NamedTuple):
    story: Story
    players: pl.DataFrame
    outcome: Outcome

    @property
    def names(self) -> list[str]:
        return self.players["name"].to_list()

    def fights(self) -> pl.DataFrame:
        rows = self._rows(story_tables.fight_table).sort("fight", "slot")
        return rows.insert_column(rows.columns.index("slot"), self._name_of("slot", "player"))

    def events(self) -> pl.DataFrame:
        rows = self._rows(story_tables.event_table)
        for slot, name in (("slot", "player"), ("target_slot", "target")):
            rows.insert_column(rows.columns.index(slot), self._name_of(slot, name))
        return rows

    def buildings(self) -> pl.DataFrame:
        return self._rows(story_tables.building_table)

    def states(self, game_id: str | None) -> pl.DataFrame:
        rows = self._rows(story_tables.state_table).sort("slot", "frame")
        return rows.select(
            pl.repeat(game_id, pl.len(), dtype=pl.String).alias("game_id"),
            self._name_of("slot", "player"),
            "slot",
            pl.col(_STATE_COUNTS.split()).cast(pl.Int32),
            "tech",
            "lost_value",
            win_probability=_CHANCES.gather(rows["win_percent"]),
        )

    def _rows(self, table: Callable[[story_tables.Stories], pl.DataFrame]) -> pl.DataFrame:
        return table({"": self.story}).drop("report_id")

    def _name_of(self, slot: str, column: str) -> pl.Expr:
        slots, names = self.players["slot"], self.players["name"]
        named = pl.col(slot).replace_strict(slots, names, default=None, return_dtype=pl.String)
        return named.alias(column)


@lru_cache(1)  # the questions about one replay come together
def tell_replay(replay: Replay) -> ToldReplay:
    summary = summarize(replay)
    players = [
        (player.slot, player.name, player.team, player.computer, player.result, player.left_frame)
        for player in summary.players
        if not player.observer
    ]
    return ToldReplay(
        tell_story(replay, summary), pl.DataFrame(players, _PLAYERS, orient="row"), summary.outcome
    )
