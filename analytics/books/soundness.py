"""What a strong player would ask of a build: that it survives a rush, and is what it is called."""

from collections.abc import Iterable, Sequence

from comsat.analytics.openings.rulebook import OpeningRules
from comsat.analytics.step import Step
from comsat.broodwar import Race, item_named, parse_time
from comsat.broodwar.items import bwapi_names
from comsat.parsers import Build

BOOK_FRAMES = parse_time("7:00")
LONGEST_FRAMES = parse_time("11:00")  # for a build that needs longer to get to what it is named for

# The usual early attacks arrive between 3:00 and 4:30.
_FIRST_DEFENDER_FRAME, _SECOND_DEFENDER_FRAME = parse_time("3:20"), parse_time("4:00")
_DEFENDERS = bwapi_names(
    *("marine", "firebat", "vulture", "tank", "goliath", "bunker", "zealot", "goon", "cannon"),
    *("ling", "hydra", "sunken"),
)
_PLACES = {"natural": "natural", "expo": "expansion", "proxy": "proxy"}


def has_early_defence(steps: Iterable[Step]) -> bool:
    """A unit or a gun that can fight at home is begun by 3:20, and a second by 4:00."""
    frames = [
        step.frame
        for step in steps
        if step.item.name in _DEFENDERS and step.cancel_frame is None and step.place != "proxy"
        for _ in range(1 + ("two_per_egg" in step.item.traits))
    ]
    return (
        len(frames) > 1
        and frames[0] <= _FIRST_DEFENDER_FRAME
        and frames[1] <= _SECOND_DEFENDER_FRAME
    )


def shown_frame(
    rules: OpeningRules, race: Race, names: Iterable[str | None], steps: Sequence[Step]
) -> int | None:
    """By when the steps have all that these names say, if they ever do."""
    frames = [rules.shown_frame(race, name, steps) for name in names if name]
    return None if None in frames else max(filter(None, frames), default=0)


def book_end_frame(
    rules: OpeningRules, race: Race, names: Iterable[str | None], steps: Sequence[Step]
) -> int:
    frame = shown_frame(rules, race, names, steps) or 0
    return frame if BOOK_FRAMES < frame <= LONGEST_FRAMES else BOOK_FRAMES


def steps_in(build: Build) -> list[Step]:
    """Those of an exported build that still has its game's times, as the bot will make them."""
    steps = []
    for item, place, _, frame, supply in build.items:
        made = item_named("sunken") if item.label == "Creep Colony" else item
        where = _PLACES.get(place or ("expo" if "depot" in item.traits else ""))
        steps.append(Step(made, frame or 0, supply or 0, place=where))
    return sorted(steps, key=lambda step: step.frame)
