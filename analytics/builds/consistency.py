"""Whatever the search lets start needs its requirements. Where one is missing, it was misjudged."""

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.builds.evidence.attempts import (
    LATENCY_FRAMES,
    PROVEN,
    builds_nothing,
    disprove,
    is_made_by,
)
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import RULES
from comsat.broodwar import ITEMS, Item
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import ITEM_INDEX
from comsat.broodwar.production import Production
from comsat.broodwar.tech_tree import prerequisites
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_MOST_PREREQUISITES = 5


def _padded_prerequisites(item: Item) -> list[int]:
    known = [ITEM_INDEX[need.name, need.level] for need in prerequisites(item)]
    return known + [-1] * (_MOST_PREREQUISITES - len(known))


_PREREQUISITES = np.array([_padded_prerequisites(item) for item in ITEMS])


def correct_attempts(attempts: Rows, log: Rows, end_frame: int) -> bool:
    """Prove the attempts that what started depends on. Gives whether any has changed."""
    first_rows = _first_to_lack(attempts, log, end_frame)
    lacking = np.flatnonzero(first_rows >= 0).tolist()
    proofs = {
        need: _best_attempt(attempts, log, need, log[first_rows[need]]["frame"]) for need in lacking
    }
    # With no way to the building that a higher level needs, the order was for the level below.
    for need, proof in proofs.items():
        upgrade = ITEMS[attempts[first_rows[need]]["item"]]
        is_maker_given = ITEM_INDEX.get((upgrade.made_by, 1)) in proofs  # and perhaps this too
        is_for_level = upgrade.level > 1 and not RULES[need]["is_refinery"]
        if proof is None and is_for_level and not is_maker_given:
            _lower_level(attempts, first_rows[need])
            return True
    changes = [
        _prove(attempts, log, proof, log[first_rows[need]]["frame"] - RULES[need]["frames"])
        for need, proof in proofs.items()
        if proof is not None
    ]
    return any(changes)


def _prove(attempts: Rows, log: Rows, row: int, latest_frame: int) -> bool:
    """Have it start by then. Gives whether that changed anything."""
    attempt, before = attempts[row], attempts[row].item()
    attempt["log_odds"], attempt["cancel_frame"] = PROVEN, NEVER
    attempt["frame"] = min(attempt["frame"], max(latest_frame, attempt["ordered_frame"]))
    if attempt.item() != before or not is_made_by(attempt, Production.TRAINED):
        return bool(attempt.item() != before)
    # It waited in a queue, so what was ahead of it cannot all have been there.
    is_ahead = (attempts["unit"] == attempt["unit"]) & (log["frame"] < log[row]["frame"])
    ahead = np.flatnonzero(is_ahead & (attempts["log_odds"] < PROVEN))[-1:]
    for other in ahead:
        disprove(attempts[other], Verdict.NO_MINERALS)
    return len(ahead) > 0


@kernel
def _first_to_lack(attempts: Rows, log: Rows, end_frame: int) -> Integers:
    """For each item, the first attempt that started before any of it was done, or -1."""
    done_frames, first_rows = np.full(len(RULES), NEVER), np.full(len(RULES), -1, np.int32)
    gas_frame = NEVER  # any race's refinery will do
    for row, attempt in enumerate(attempts):
        item, entry = attempt["item"], log[row]
        is_cancelled = min(entry["cancel_frame"], attempt["cancel_frame"]) < NEVER
        if entry["frame"] <= end_frame and not is_cancelled:
            done_frames[item] = min(done_frames[item], entry["frame"] + RULES[item]["frames"])
            if RULES[item]["is_refinery"]:
                gas_frame = min(gas_frame, done_frames[item])
    for row, attempt in enumerate(attempts):
        frame = log[row]["frame"]
        for need in _PREREQUISITES[attempt["item"]]:
            if need >= 0 and frame <= end_frame and first_rows[need] < 0:
                done_frame = gas_frame if RULES[need]["is_refinery"] else done_frames[need]
                if done_frame > frame + LATENCY_FRAMES:
                    first_rows[need] = row
    return first_rows


def _best_attempt(attempts: Rows, log: Rows, item: int, done_frame: int) -> int | None:
    """The likeliest of those that were ordered in time for the item to be done by then."""
    is_in_time = attempts["ordered_frame"] + RULES[item]["frames"] <= done_frame + LATENCY_FRAMES
    rows = np.flatnonzero((attempts["item"] == item) & is_in_time).tolist()

    def likelihood(row: int) -> tuple[bool, bool, float, int]:
        attempt = attempts[row]
        return attempt["cancel_frame"] == NEVER, log[row]["frame"] < NEVER, attempt["log_odds"], row

    rows = [row for row in rows if not builds_nothing(attempts[row])]
    return max(rows, key=likelihood, default=None)


def _lower_level(attempts: Rows, row: int) -> None:
    """The order before it failed, so this and every later one is for a level less."""
    upgrade = ITEMS[attempts[row]["item"]]
    for other_row, attempt in enumerate(attempts):
        item = ITEMS[attempt["item"]]
        if item.name != upgrade.name:
            continue
        if other_row >= row and item.level >= upgrade.level:
            attempt["item"] = ITEM_INDEX[item.name, item.level - 1]
        elif item.level == upgrade.level - 1 and attempt["cancel_frame"] == NEVER:
            disprove(attempt, Verdict.ORDERED_AGAIN)
