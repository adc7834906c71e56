"""Who would win a battle."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypedDict, Unpack

import polars as pl

from comsat.analytics.combat.armies import Army, ArmyError, parse_army, units_in
from comsat.analytics.combat.battles import Battle, Control, fight_battle
from comsat.parsers.battle_lists import read_battle_list

_COLUMNS = pl.Schema(
    {
        "first": pl.String,
        "second": pl.String,
        "first_wins": pl.Float64,
        "first_left": pl.String,
        "second_left": pl.String,
        "frames": pl.Int64,
        "control": pl.String,
        "trials": pl.Int64,
        "left_out": pl.String,
        "basis": pl.String,
    }
)


class BattleOptions(TypedDict, total=False):
    """The keywords of `fight_battle`."""

    control: Control
    scripts: int
    evaluations: int
    trials: int | None
    seed: int


def battle(first: str, second: str, **options: Unpack[BattleOptions]) -> pl.DataFrame:
    """One row: how often the first army wins, and what is left of each in the middle trial.

    `left_out` names what these armies could do and the model does not, such as spells.
    """
    return battle_table([fight_battle(first, second, **options)], options.get("control", "script"))


def battles(path: str | os.PathLike[str], **options: Unpack[BattleOptions]) -> pl.DataFrame:
    """`battle` for each row's `attacker` and `defender` in a CSV file, in order."""
    pairs: list[tuple[Army, Army]] = []
    for line, attacker, defender in read_battle_list(path):
        try:
            pairs.append((parse_army(attacker), parse_army(defender)))
        except ArmyError as error:
            raise ArmyError(f"{path}, line {line}: {error}") from None
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        try:
            fought = list(threads.map(lambda pair: fight_battle(*pair, **options), pairs))
        finally:
            threads.shutdown(cancel_futures=True)
    return battle_table(fought, options.get("control", "script"))


def battle_table(fought: Iterable[Battle], control: Control) -> pl.DataFrame:
    rows = [
        (
            *(str(one.first), str(one.second), one.first_wins),
            *(units_in(one.first_left), units_in(one.second_left), one.frames),
            *(control, one.trials, "; ".join(one.left_out) or None, "simulated"),
        )
        for one in fought
    ]
    return pl.DataFrame(rows, _COLUMNS, orient="row")
