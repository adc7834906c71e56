"""From one of the opponent's games to the attacks that a build would have to hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from comsat.analytics.combat.armies import Army, army_of
from comsat.analytics.economy import needs
from comsat.analytics.step import Step
from comsat.broodwar import ComsatError, Item, Kind, Race, item_named, parse_time
from comsat.broodwar.bodies import BODIES, value_of
from comsat.broodwar.items import bwapi_names, index_of
from comsat.broodwar.limits import TRANSPORT_SPACE
from comsat.broodwar.tech_tree import THREATS

LAST_FRAME = parse_time("8:00")
# Between two starts of a usual map. That of the coming game is not known.
GROUND_PIXELS, AIR_PIXELS = 4300, 3400

_QUIET_FRAMES = parse_time("1:15")  # after so long without an attack, their army could come
_SAME_ATTACK_FRAMES = parse_time("0:30")
_WAVE_FRAMES = parse_time("0:10")  # the first of a kind waits so long for company
_DETECTORS = bwapi_names("comsat", "observer")  # those that are no part of an army's value

Counts = dict[Item, int]


class PastEvent(NamedTuple):
    kind: str
    frame: int
    detail: str


@dataclass(frozen=True, slots=True)
class PastGame:
    """`events` are the attacks on a base."""

    game_id: str
    race: Race
    name: str
    steps: Sequence[Step]
    events: Sequence[PastEvent] = ()
    end_frame: int = LAST_FRAME


@dataclass(frozen=True, slots=True, eq=False)
class Attack:
    """One that is not `is_recorded` could have come."""

    frame: int
    counts: Counts
    research: tuple[Item, ...]
    is_recorded: bool
    is_raid: bool  # it passes the front by, and picks a base

    def army(self, killed: Counter[Item]) -> Army:
        """Less what earlier attacks have lost, unless it is on record as it was."""
        counts = self.counts
        if killed and not self.is_recorded:
            counts = {it: max(n - killed[it], 0) for it, n in counts.items()}
        return army_of(counts, list(self.research))


def is_dangerous(item: Item) -> bool:
    """Whether it can hurt a base. A High Templar could, but battles have no spells."""
    body = BODIES.get(item.name)
    return bool(body and body.hits_ground and item.name != "Protoss_High_Templar")


def attacks_of(game: PastGame) -> list[Attack]:
    """Those on record, and those that could have come when none did, in order."""
    attacks = [*_recorded(game)]
    arrivals = _arrivals(game)
    fighters = [(frame, item) for frame, item in arrivals if is_dangerous(item)]
    if not fighters:
        return attacks
    end_frame = min(LAST_FRAME, max(game.end_frame, fighters[0][0] + _WAVE_FRAMES))

    def add(frame: int) -> None:
        if frame <= end_frame and (attack := _possible(game, arrivals, frame)):
            attacks.append(attack)

    for kinds in (THREATS["combat unit"], THREATS["air"], THREATS["cloak"]):
        if first := next((frame for frame, item in fighters if item.name in kinds), None):
            soon = (one for one in attacks if one.frame <= first + _SAME_ATTACK_FRAMES)
            if not any(item.name in kinds for one in soon for item in one.counts):
                add(first + _WAVE_FRAMES)
    frames = sorted(attack.frame for attack in attacks)
    for earlier, later in zip(frames, [*frames[1:], end_frame], strict=False):
        parts = -((earlier - later) // _QUIET_FRAMES)
        for part in range(1, parts):
            add(earlier + (later - earlier) * part // parts)
    if frames and end_frame - frames[-1] > _SAME_ATTACK_FRAMES:
        add(end_frame)
    return sorted(attacks, key=lambda attack: attack.frame)


def _recorded(game: PastGame) -> Iterator[Attack]:
    for kind, frame, detail in game.events:
        counts = _cargo(game, frame, detail) if kind == "drop" else _counts_in(detail)
        if frame <= LAST_FRAME and any(map(is_dangerous, counts)):
            yield _attack(game, frame, counts, True, kind == "drop")


def _counts_in(make_up: str) -> Counts:
    """Of "12 Dragoons, 1 Reaver"."""
    counts = {}
    for count, _, label in (part.partition(" ") for part in make_up.split(", ")):
        with suppress(ComsatError, ValueError):
            counts[item_named(label)] = int(count)
    return counts


def _cargo(game: PastGame, frame: int, detail: str) -> Counts:
    """Of "2 Shuttles with Reaver, Zealots". The kinds board in turn, while any is left and fits."""
    transports, _, cargo = detail.partition(" with ")
    space = TRANSPORT_SPACE * sum(_counts_in(transports).values())
    made, waiting = Counter(step.item for step in _finished(game, frame)), []
    for label in cargo.split(", "):
        for item in filter(is_dangerous, _counts_in(f"1 {label}")):
            is_several = label == item.plural_label and "worker" not in item.traits
            waiting += [(turn, item) for turn in range(max(made[item] * is_several, 1))]
    counts = Counter[Item]()
    for _, item in sorted(waiting, key=lambda pair: pair[0]):
        if BODIES[item.name].space <= space:
            space -= BODIES[item.name].space
            counts[item] += 1
    return dict(counts)


def _finished(game: PastGame, frame: int) -> list[Step]:
    return [s for s in game.steps if s.complete_frame is not None and s.complete_frame <= frame]


def _arrivals(game: PastGame) -> list[tuple[int, Item]]:
    """When each unit of their army could be at my base, soonest first."""
    arrivals = []
    for step in game.steps:
        item, body = step.item, BODIES.get(step.item.name)
        if step.complete_frame is None or not body or item.name not in THREATS["combat unit"]:
            continue
        pixels = AIR_PIXELS if "flyer" in item.traits else GROUND_PIXELS
        is_fast = any(s.item is body.speed_upgrade for s in _finished(game, step.complete_frame))
        frame = step.complete_frame + round(
            pixels / (body.upgraded_speed if is_fast else body.speed)
        )
        arrivals += [(frame, item)] * (2 if "two_per_egg" in item.traits else 1)
    return sorted(arrivals, key=lambda arrival: arrival[0])


def _possible(game: PastGame, arrivals: list[tuple[int, Item]], frame: int) -> Attack | None:
    """All that could be here. What they lost in the game, they lost to somebody else."""
    here = [item for arrival, item in arrivals if arrival <= frame]
    for step in game.steps:  # a Lurker was a Hydralisk
        for _ in range(needs.UNITS_USED[index_of(step.item.name)] * (step.frame <= frame)):
            with suppress(ValueError):
                here.remove(item_named(step.item.made_by))
    counts = dict(Counter(here))
    if not any(map(is_dangerous, counts)):
        return None
    return _attack(game, frame, counts, False, False)


def _attack(game: PastGame, frame: int, counts: Counts, is_recorded: bool, is_drop: bool) -> Attack:
    finished = [step.item for step in _finished(game, frame)]
    research = tuple(item for item in finished if item.kind in (Kind.TECH, Kind.UPGRADE))
    detectors = {item: 1 for item in finished if item.name in _DETECTORS}
    flying = sum(value_of(it) * n * (1 if "flyer" in it.traits else -1) for it, n in counts.items())
    is_raid = is_drop or flying > 0
    return Attack(frame, detectors | counts, research, is_recorded, is_raid)
