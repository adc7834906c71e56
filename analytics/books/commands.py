"""A player's tactics as the commands of an opening book."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from comsat.analytics.books.playing import USUAL_SCOUT_AFTER
from comsat.analytics.books.repairing import Entries
from comsat.analytics.build_notation import is_gas_steal
from comsat.analytics.step import Step
from comsat.analytics.story.records import Tactics
from comsat.broodwar import parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import duration_frames
from comsat.broodwar.tech_tree import THREATS
from comsat.parsers import BuildItem
from comsat.parsers.builds.bots import Bot

_SHORT_WAIT_FRAMES = parse_time("0:20")  # a player who waits less did not mean to
_SHORT_TRIP_FRAMES = parse_time("2:30")  # a scout that is back sooner only went once around

Command = tuple[int, str]  # with its frame


def usual_tactics(steps: Sequence[Step]) -> Tactics:
    """For a build of which only the steps are known. One that expands stays at home."""
    scout_frame = next((s.frame for s in steps if s.item.name in USUAL_SCOUT_AFTER), None)
    steals = (s.frame for s in steps if is_gas_steal(s) and s.cancel_frame is None)
    expands = any("depot" in s.item.traits and s.place in ("natural", "expansion") for s in steps)
    return Tactics(scout_frame, scout_frame, None if expands else 0, next(steals, None))


def with_commands(items: Sequence[BuildItem], tactics: Tactics, bot: Bot) -> Entries:
    """A bot obeys a command as soon as the item before it is ordered."""
    if not items:
        return []
    commands = [*_scouting(tactics, bot), *_gas(items, tactics), *_aggression(items, tactics)]
    timed: list[tuple[int, BuildItem | str]] = [(item.frame or 0, item) for item in items]
    timed += [command for command in commands if command[0] <= timed[len(items) - 1][0]]
    return [entry for _, entry in sorted(timed, key=lambda pair: pair[0])]


def _scouting(tactics: Tactics, bot: Bot) -> Iterator[Command]:
    if tactics.scout_frame is not None:
        trip_frames = (tactics.scout_back_frame or NEVER) - tactics.scout_frame
        comes_back = trip_frames < _SHORT_TRIP_FRAMES
        yield tactics.scout_frame, "go scout once around" if comes_back else "go scout"
    if tactics.steal_frame is not None and bot.steals_gas:
        yield min(tactics.scout_frame or NEVER, tactics.steal_frame), "go steal gas"


def _gas(items: Sequence[BuildItem], tactics: Tactics) -> Iterator[Command]:
    """A bot is on gas unless told otherwise. It is told to take what is spent before going back."""
    refinery = next((item for item in items if "refinery" in item.item.traits), None)
    if refinery is None or not tactics.gas_frames:
        return
    built_frame, first_frame = refinery.frame or 0, tactics.gas_frames[0]
    is_late = first_frame > built_frame + duration_frames(refinery.item) + _SHORT_WAIT_FRAMES
    is_late &= not any(item.item.gas and (item.frame or 0) < first_frame for item in items)
    if is_late:
        yield built_frame, "go stop gas"
    starts = [first_frame if is_late else built_frame, *tactics.gas_frames[2::2], NEVER]
    stops = tactics.gas_frames[1::2]
    for number, (start, next_start) in enumerate(pairwise(starts)):
        if number < len(stops) and stops[number] < (items[-1].frame or 0):
            spent = sum(item.item.gas for item in items if start <= (item.frame or 0) < next_start)
            yield start, f"go gas until {spent}" if spent else "go stop gas"
        elif number or is_late:
            yield start, "go start gas"


def _aggression(items: Sequence[BuildItem], tactics: Tactics) -> Iterator[Command]:
    """A bot attacks with its first unit unless told otherwise, and always once its book ends."""
    fighters = (item for item in items if item.item.name in THREATS["combat unit"])
    if first := next(fighters, None):
        ready_frame = (first.frame or 0) + duration_frames(first.item)
        move_out_frame = NEVER if tactics.move_out_frame is None else tactics.move_out_frame
        for item in items:  # Dark Templar that wait at home lose their point
            if item.item.label == "Dark Templar":
                move_out_frame = min(move_out_frame, (item.frame or 0) + duration_frames(item.item))
        if move_out_frame > ready_frame + _SHORT_WAIT_FRAMES:
            yield -1, "go defensive"
            yield move_out_frame, "go aggressive"
