"""Playing a build in the economy model, plainly or by one bot's rules."""

from collections.abc import Iterator

from comsat.analytics.books.bot_queue import BotQueue
from comsat.analytics.books.production_manager import PLACING_FRAMES, ProductionManager
from comsat.analytics.books.records import Dropped, Jam, Play
from comsat.broodwar.items import bwapi_names
from comsat.parsers import Build, BuildItem
from comsat.parsers.builds.bots import Bot, bot_named
from comsat.parsers.builds.spelling import misread_lines

USUAL_SCOUT_AFTER = bwapi_names("rax", "gate", "forge", "pool")


def play_build(build: Build, *, auto_supply: bool = False, bot: str | Bot | None = None) -> Play:
    """Play a build in the economy model, until its end or until it jams.

    With a `bot`, such as `locutus` or `steamhammer-3.1`, it goes by that bot's rules. Otherwise
    each item starts in turn, and with `auto_supply`, supply is added when it runs out.
    """
    if bot is not None:
        return _by_bot(build, bot_named(bot))
    has_commands = len(build.items) < len(build.entries)
    manager = ProductionManager(
        build,
        auto_supply=auto_supply,
        placing_frames=PLACING_FRAMES,
        scouts_after=frozenset() if has_commands else USUAL_SCOUT_AFTER,
    )
    number = 0
    for entry in build.entries:
        number += isinstance(entry, BuildItem)
        if (obstacle := manager.play(entry)) and isinstance(entry, BuildItem):
            jam = Jam(number, entry.item, manager.game.frame, obstacle.reason, obstacle.is_supply)
            return Play(manager.finish(), jam)
    return Play(manager.finish(), None)


def _by_bot(build: Build, bot: Bot) -> Play:
    if build.race not in bot.races:
        return Play((), None, (), (f"{bot.title} does not play {build.race}.",))
    queue, misread, dropped = BotQueue(build, bot), tuple(_misread(build, bot)), list[Dropped]()
    started = queue.run()
    for fault in queue.faults:
        items = [e for e in build.entries[: fault.place + 1] if isinstance(e, BuildItem)]
        facts = len(items), items[-1].item, fault.frame, fault.reason
        if fault.ends_book:
            before = started[: fault.started_count]
            return Play(before, Jam(*facts, fault.is_supply), tuple(dropped), misread)
        dropped.append(Dropped(*facts))
    return Play(started, None, tuple(dropped), misread)


def _misread(build: Build, bot: Bot) -> Iterator[str]:
    """Only a build that was read from a book has lines, a group and the name that a bot sees."""
    if not build.lines:
        return
    yield from misread_lines(bot, build.lines)
    yield from (warning for warning in build.warnings if warning.startswith('"Race"'))
    armies = bot.armies.get(build.race, {})
    if bot.format == "ualbertabot" and build.name not in armies:
        yield f"It makes no army afterwards, unless it is called one of {', '.join(armies)}."
    if bot.format == "steamhammer" and armies and build.group not in armies:
        yield f'"OpeningGroup" must be one of {", ".join(armies)}.'
