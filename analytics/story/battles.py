"""Fights as a viewer would count them."""

from collections.abc import Sequence

from comsat.analytics.story.records import Event, Fight, Fighter
from comsat.broodwar import parse_time

_LULL_FRAMES, _SAME_BATTLE_PIXELS = parse_time("0:15"), 640
_TRIFLE_SHARE = 0.25
_LONGEST_BATTLE_FRAMES = parse_time("1:30")


def join_fights(fights: Sequence[Fight]) -> list[Fight]:
    """A fight that flares up again nearby is still the same one to a viewer."""
    return [as_one(run) for run in runs_of(fights)]


def runs_of(fights: Sequence[Fight]) -> list[list[Fight]]:
    """The parts of each joined fight."""
    runs: list[list[Fight]] = []
    for fight in sorted(fights, key=lambda fight: fight[:-1]):
        run = next((run for run in reversed(runs) if _goes_on(run, fight)), None)
        if run is None:
            runs.append([fight])
        else:
            run.append(fight)
    return runs


def _goes_on(run: list[Fight], fight: Fight) -> bool:
    return (
        fight.frame - run[-1].end_frame <= _LULL_FRAMES
        and fight.end_frame - run[0].frame <= _LONGEST_BATTLE_FRAMES
        and pixels_apart(run[-1], fight) <= _SAME_BATTLE_PIXELS
    )


def as_one(run: Sequence[Fight]) -> Fight:
    """It has the place of its bloodiest part, and begins with the first part that was no trifle."""
    parts: dict[int, list[Fighter]] = {}
    for fight in run:
        for fighter in fight.fighters:
            parts.setdefault(fighter.slot, []).append(fighter)
    fighters = []
    for slot, own in parts.items():
        _, armies, values, workers, buildings, _ = zip(*own, strict=True)
        fighters.append(Fighter(slot, max(armies), sum(values), sum(workers), sum(buildings)))
    end_frame = max(fight.end_frame for fight in run)
    worst = max(run, key=total_lost)
    first = next(fight for fight in run if total_lost(fight) >= _TRIFLE_SHARE * total_lost(worst))
    return worst._replace(frame=first.frame, end_frame=end_frame, fighters=tuple(fighters))


def pixels_apart(one: Fight, other: Fight | Event) -> float:
    return abs(complex(one.x - other.x, one.y - other.y))


def total_lost(fight: Fight) -> int:
    return sum(fighter.lost_value for fighter in fight.fighters)
