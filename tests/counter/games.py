"""Opponents whose builds are well known, at the times that players know them by."""

from comsat.analytics import Step
from comsat.analytics.counter.attacks import PastEvent, PastGame
from comsat.broodwar import item_named, parse_time


def past_game(name, ready, events=(), end="8:00", game_id=None):
    """`ready` is like "2:00 ling x3", and an event like ("attack", "2:30", "6 Zerglings")."""
    steps = []
    for part in ready.split(", "):
        time, _, words = part.partition(" ")
        words, _, count = words.partition(" x")
        item, frame = item_named(words), parse_time(time)
        steps += [Step(item, frame - item.build_frames, 0, frame)] * int(count or 1)
    events = [PastEvent(kind, parse_time(time), detail) for kind, time, detail in events]
    return PastGame(game_id or name, steps[0].item.race, name, steps, events, parse_time(end))


FOUR_POOL = past_game(
    "4 Pool",
    "1:50 ling x3, 2:05 ling, 2:20 ling, 2:35 ling",
    [("attack", "2:20", "6 Zerglings")],
    end="3:20",
)
DARK_TEMPLAR = past_game(
    "Dark Templar", "3:10 goon, 5:10 dt x2", [("harass", "5:50", "2 Dark Templar")], end="6:00"
)
MUTALISKS = past_game(
    "Mutalisks", "3:10 ling, 5:50 muta x6", [("harass", "6:15", "6 Mutalisks")], end="6:20"
)
# The same games without what makes them dangerous.
DRAGOON = past_game("Dragoon", "3:10 goon", end="6:00")
LATE_ZERGLINGS = past_game("Late Zerglings", "3:40 ling", end="6:20")
