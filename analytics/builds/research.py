"""What a building does by itself: research, add-ons, and morphs such as a Lair.

The game hides these buttons while the work goes on, so a further order disproves the one before.
"""

from comsat.analytics.builds.attempts import LATENCY_FRAMES, PROVEN, Attempt
from comsat.analytics.builds.orders import Orders
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import ADDED_ON, INDEX, RESEARCHED, RULES, UPGRADED_BUILDING
from comsat.analytics.economy.state import NEVER
from comsat.broodwar import ITEMS
from comsat.parsers.replay import opcodes as op

_ODDS = 5.0  # a player whose order failed nearly always gives it again
_CANCELS = (
    op.CANCEL_RESEARCH,
    op.CANCEL_UPGRADE,
    op.CANCEL_ADDON,
    op.CANCEL_MORPH,
    op.CANCEL_CONSTRUCTION,
)
_FRAMES, _METHODS = RULES["frames"].tolist(), RULES["method"].tolist()


def research_attempts(orders: Orders) -> list[Attempt]:
    making = orders.making(RESEARCHED, ADDED_ON, UPGRADED_BUILDING)
    chosen = sorted({*making.tolist(), *orders.where(*_CANCELS).tolist()})
    attempts: list[Attempt] = []
    by_building: dict[int, Attempt] = {}
    by_research: dict[int, list[Attempt]] = {}
    actions = orders.actions.take(chosen)
    for index, item, frame, unit in zip(
        chosen,
        orders.items.take(chosen).tolist(),
        actions["frame"].tolist(),
        actions["unit"].tolist(),
        strict=True,
    ):
        busy = by_building.get(unit)
        if busy and not _is_under_way(busy, frame):
            busy = None
        if item < 0:
            if busy:
                busy.odds, busy.cancel_frame = PROVEN, frame
            continue
        attempt = Attempt(index, item, unit, frame + (_METHODS[item] == ADDED_ON), _ODDS)
        attempts.append(attempt)
        if busy and _METHODS[busy.item] == _METHODS[item] and frame - busy.frame <= LATENCY_FRAMES:
            attempt.disprove(Verdict.REPEATED)
            continue
        if busy:
            busy.disprove(Verdict.ORDERED_AGAIN)
        if _METHODS[item] == RESEARCHED:
            _take_next_level(attempt, by_research.setdefault(item, []))
        elif (before := by_building.get(unit)) and _is_same_morph(before, attempt):
            before.disprove(Verdict.ORDERED_AGAIN)
        by_building[unit] = attempt
    return attempts


def _is_under_way(attempt: Attempt, frame: int) -> bool:
    running = attempt.odds > 0 and attempt.cancel_frame == NEVER
    return running and frame < attempt.frame + _FRAMES[attempt.item] - LATENCY_FRAMES


def _is_same_morph(before: Attempt, attempt: Attempt) -> bool:
    """A building morphs once, while an add-on can be lost and built again."""
    alike = ITEMS[before.item].made_by == ITEMS[attempt.item].made_by
    morphs = _METHODS[before.item] == _METHODS[attempt.item] == UPGRADED_BUILDING
    return alike and morphs and before.cancel_frame == NEVER


def _take_next_level(attempt: Attempt, earlier: list[Attempt]) -> None:
    """An upgrade's order names no level."""
    name = ITEMS[attempt.item].name
    earlier[:] = [one for one in earlier if one.odds > 0 and one.cancel_frame == NEVER]
    if earlier and (
        _is_under_way(earlier[-1], attempt.frame) or (name, len(earlier) + 1) not in INDEX
    ):
        earlier.pop().disprove(Verdict.ORDERED_AGAIN)
    attempt.item = INDEX[name, len(earlier) + 1]
    earlier.append(attempt)
