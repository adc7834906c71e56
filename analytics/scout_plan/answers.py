"""What meets a threat, and the last moment to begin it."""

from typing import NamedTuple

from comsat.analytics.scout_plan.threats import Danger
from comsat.broodwar import Item, Race, item_named, parse_time
from comsat.broodwar.production import duration_frames
from comsat.broodwar.tech_tree import prerequisites

# Every opening has these, and can build on them from about this time.
_BASICS = frozenset(map(item_named, ("rax", "gate", "pool")))
_BASICS_READY_FRAME = parse_time("2:15")
_TAKEN_FOR_GRANTED = frozenset({item_named("pylon")})
_PULL_FRAMES = parse_time("0:20")  # for workers to get there and kill what is unfinished

_DANGERS = Danger.GROUND, Danger.AIR, Danger.CLOAK, Danger.DROP
_DEFENCES = {
    Race.TERRAN: ("bunker", "turret", "turret", "turret"),
    Race.PROTOSS: ("battery", "cannon", "cannon", "cannon"),
    Race.ZERG: ("sunken", "spore", "overlord", "sunken"),
}


class Answer(NamedTuple):
    words: str
    deadline_frame: int


def answer_to(danger: Danger, arrival_frame: int, my_race: Race, their_race: Race) -> Answer:
    """Only build times count: the money is taken to be there."""
    if danger is Danger.EXPANSION:
        return Answer("Expand or attack", arrival_frame)
    if danger is Danger.AT_MY_DOOR:
        return Answer("Pull workers", arrival_frame - _PULL_FRAMES)
    defence = item_named(_DEFENCES[my_race][_DANGERS.index(danger)])
    if (my_race, their_race) == (Race.PROTOSS, Race.ZERG):
        defence = item_named("cannon")  # a Battery does not hold Zerglings or Hydralisks
    chain = _chain(defence, _BASICS | _TAKEN_FOR_GRANTED)
    if arrival_frame - _frames(chain) < _BASICS_READY_FRAME:
        chain = _chain(defence, _TAKEN_FOR_GRANTED)
    return Answer(", ".join(item.label for item in chain), arrival_frame - _frames(chain))


def _chain(item: Item, owned: frozenset[Item]) -> list[Item]:
    """The longest run of things that have to be made one after another, up to the item."""
    runs = [_chain(need, owned) for need in prerequisites(item) if need not in owned]
    return [*max(runs, key=_frames, default=[]), item]


def _frames(chain: list[Item]) -> int:
    return sum(map(duration_frames, chain))
