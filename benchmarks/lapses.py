"""Lapses from inferred states, against those from the engine's: python -m benchmarks.lapses FOLDER

The folder holds NAME.rep, NAME.meta.json and NAME.economy.csv. The engine's supply and bank take
the place of the estimates, and the same rules are applied to both.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from comsat import queries
from comsat.analytics.review.lapses import Macro, find_lapses, supply_blocked
from comsat.parsers import read_replay
from comsat.queries.review.one_game import macro_of
from comsat.queries.story.replays import tell_replay

_LOGGED = {"supply": "supply_used_half", "supply_limit": "supply_total_half"}


def both_ways(economy: Path) -> Iterator[tuple[Macro, Macro]]:
    replay = read_replay(path := economy.with_suffix("").with_suffix(".rep"))
    until = json.loads(path.with_suffix(".meta.json").read_bytes())["trusted_until_frame"]
    told, steps = tell_replay(replay), queries.replay_build_order(replay)
    states = told.states(None).filter(pl.col("frame") <= until)
    for slot, name in told.players["slot", "name"].rows():
        log = pl.read_csv(economy).filter(player_name=name)
        if macro := macro_of(slot, states, steps, told.buildings()):
            log = log[np.searchsorted(log["frame"], macro.frame).clip(max=log.height - 1)]
            supplies = {field: log[column].to_numpy() / 2 for field, column in _LOGGED.items()}
            yield macro, replace(macro, **supplies, minerals=log["minerals"].to_numpy() * 1.0)


def main(folder: Path) -> None:
    counts = Counter[tuple[str, bool, bool]]()
    for economy in sorted(folder.rglob("*.economy.csv")):
        for inferred, logged in both_ways(economy):
            blocks = zip(supply_blocked(inferred), supply_blocked(logged), strict=True)
            counts.update(("blocked states", bool(told), bool(true)) for told, true in blocks)
            told, true = ([lapse.kind for lapse in find_lapses(m)] for m in (inferred, logged))
            counts.update((kind, kind in told, kind in true) for kind in {*told, *true})
            counts["the costliest", told[:1] == true[:1], True] += 1
    print(f"{'':18}{'both':>6}{'only told':>11}{'only true':>11}")
    for kind in sorted({kind for kind, *_ in counts}):
        both, only_told, only_true = (
            counts[kind, *sides] for sides in ((True, True), (True, False), (False, True))
        )
        print(f"{kind:18}{both:6}{only_told:11}{only_true:11}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
