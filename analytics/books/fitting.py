"""Changing a build until every version of a bot plays all of it."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from comsat.analytics.books.bot_queue import BotQueue, Fault
from comsat.analytics.books.repairing import Entries, at_time, repair
from comsat.broodwar import Kind
from comsat.parsers import Build, BuildItem
from comsat.parsers.builds.bots import Bot
from comsat.parsers.builds.build import with_levels

_BARRIER = "go queue barrier"
_OUT_OF_TURN_FRAMES = 240
_MOST_DELAYS = 6  # of one item, before it is left out
_MOST_MENDS = 150  # after so many, the rest is cut off


def fit_to_bot(build: Build, bot: Bot) -> tuple[Build, list[str]]:
    """What comes too early for the bot is put later, and what it never gets is left out."""
    changes: list[str] = []
    delays: Counter[BuildItem] = Counter()
    while True:
        build, repairs, _ = repair(build, keep_times=False)
        changes += repairs
        queue, entries = _worst_play(build, bot), list(build.entries)
        if not queue.faults:
            if not _keep_buildings_in_order(entries, queue, bot):
                return build, list(dict.fromkeys(changes))
            build = replace(build, entries=tuple(entries))
            continue
        fault = queue.faults[0]
        entry = entries[fault.place]
        assert isinstance(entry, BuildItem)
        where = f"{entry.item.label}{at_time(entry)}"
        delays[entry] += 1
        if delays.total() > _MOST_MENDS:
            changes.append(f"Cut the build before {where}: {fault.reason}.")
            del entries[fault.place :]
        elif entry.via == "trick":
            entries[fault.place] = entry._replace(via=None)
        elif delays[entry] <= _MOST_DELAYS and _delay(entries, fault, queue):
            changes += [f"Put {where} later: {fault.reason}."] * (delays[entry] == 1)
        else:
            changes = [change for change in changes if not change.startswith(f"Put {where} ")]
            changes.append(f"Left out {where}: {fault.reason}.")
            del entries[fault.place]
        build = replace(build, entries=with_levels(entries))


def _worst_play(build: Build, bot: Bot) -> BotQueue:
    """The first with a fault. Of a profile's versions, the latest has the strictest queue."""
    for is_careful in (True, False) if bot.drops else (False,):
        queue = BotQueue(build, bot.versions[-1], is_careful=is_careful)
        queue.run()
        if queue.faults:
            break
    return queue


def _keep_buildings_in_order(entries: Entries, queue: BotQueue, bot: Bot) -> bool:
    """Put a barrier before each building that the bot brought ahead of another. True if any."""
    frames = {
        place: frame
        for place, frame in sorted(queue.start_frames.items())
        if isinstance(entry := entries[place], BuildItem) and entry.item.kind is Kind.BUILDING
    }
    latest = zip(frames.items(), accumulate(frames.values(), max), strict=True)
    early = [place for (place, frame), last in latest if last - frame > _OUT_OF_TURN_FRAMES]
    early = [place for place in early if bot.commands and entries[place - 1] != _BARRIER]
    for place in reversed(early):
        entries.insert(place, _BARRIER)
    return bool(early)


def _delay(entries: Entries, fault: Fault, queue: BotQueue) -> bool:
    """Put it behind the first item that starts late enough, with all that was lost on the way."""
    if fault.until_frame is None:
        return False
    later = [
        place
        for place, frame in queue.start_frames.items()
        if place > fault.place and isinstance(entries[place], BuildItem)
        if frame >= fault.until_frame and frame > fault.frame
    ]
    if not later:  # only a worker can fill the time, and none mends what no time would
        is_useful = fault.until_frame > 0 or fault.ends_book
        if is_useful:
            entries.insert(fault.place, BuildItem(queue.game.worker))
        return is_useful
    last = min(later)
    lost = {other.place for other in queue.faults}
    places = sorted(range(fault.place, last + 1), key=lambda place: place in lost)
    entries[fault.place : last + 1] = [entries[place] for place in places]
    return True
