"""From what a player did to a build that a bot can work through without jamming."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from comsat.analytics.books.commands import usual_tactics, with_commands
from comsat.analytics.books.fitting import fit_to_bot
from comsat.analytics.books.production_manager import CREEP_COLONY, Checklist, is_outline
from comsat.analytics.books.records import Started
from comsat.analytics.books.repairing import Entries, repair, untimed
from comsat.analytics.build_notation import extractor_tricks, is_gas_steal
from comsat.analytics.step import Step
from comsat.analytics.story.records import Tactics
from comsat.broodwar import Race, format_time, item_named, parse_time
from comsat.broodwar.items import bwapi_names
from comsat.parsers import Build, BuildItem
from comsat.parsers.builds.bots import Bot, bot_named
from comsat.parsers.builds.build import with_levels

Target = Literal["kasobot", "steamhammer", "ualbertabot"]
Colonies = Literal["sunken", "creep"]

_ZERGLING = item_named("ling")
_DOUBLE_CLICK_FRAMES = 240
_ONE_IS_ENOUGH = bwapi_names(
    *("academy", "science facility", "pool", "queen's nest", "defiler mound"),
    *("core", "citadel", "archives", "observatory", "support bay"),
)
_GUNS, _LAST_RUSH_FRAME = bwapi_names("bunker", "turret", "cannon"), parse_time("3:15")
_IN_A_WALL = bwapi_names("pylon", "forge", "gate", "cannon")


class Export(NamedTuple):
    """A build, and a sentence for each way in which it had to depart from the game."""

    build: Build
    changes: tuple[str, ...]


def bot_for(target: Target, colonies: Colonies, bot: str | Bot | None) -> Bot | None:
    """The one that is named, or else the one that a format is for. Timed builds are for none."""
    if bot is None and target == "steamhammer" and colonies == "creep":
        return bot_named("steamhammer-2")
    return None if bot is None and target == "kasobot" else bot_named(bot or target)


def playable_build(
    name: str,
    race: Race,
    steps: Sequence[Step],
    target: Target = "kasobot",
    *,
    workers: bool = True,
    first_only: bool = False,
    colonies: Colonies = "sunken",
    bot: str | Bot | None = None,
    tactics: Tactics | None = None,
) -> Export:
    """The steps as a build for one format or `bot`, which `play_build` gets through.

    Only the timed `kasobot` format can do without `workers` or keep the `first_only` of each thing.
    `colonies="creep"` means Steamhammer 2. The player's `tactics` become a book's commands.
    """
    if chosen := bot_for(target, colonies, bot):
        if first_only or not workers:
            raise ValueError("only a KasoBot build can leave out workers or repeats")
        build, changes = export_for_bot(name, race, steps, chosen, tactics)
        return Export(untimed(build), changes)
    left_out: list[str] = []
    items = [_item(step) for step in _without_double_clicks(steps, left_out) if _is_kept(step)]
    if first_only:
        firsts = {entry.item: entry for entry in reversed(items)}
        items = [entry for entry in items if firsts[entry.item] is entry]
    if not workers:
        items = [entry for entry in items if "worker" not in entry.item.traits]
    build, repairs, started = repair(Build(name, race, with_levels(items)), keep_times=True)
    if not is_outline(build):
        build = _with_reachable_supply(build, started or _in_turn(build))
    return Export(build, (*left_out, *repairs))


def export_for_bot(
    name: str, race: Race, steps: Sequence[Step], bot: Bot, tactics: Tactics | None
) -> Export:
    """Its items still have the game's times."""
    bot.require(race)
    changes: list[str] = []
    items = list(_items_for(bot, _without_double_clicks(steps, changes), changes))
    entries: Entries = [*items]
    if bot.commands:
        entries = with_commands(items, tactics or usual_tactics(steps), bot)
    build, mends = fit_to_bot(Build(name, race, with_levels(entries)), bot)
    return Export(build, (*changes, *mends))


def _without_double_clicks(steps: Sequence[Step], changes: list[str]) -> list[Step]:
    kept: list[Step] = []
    last_frames: dict[str, int] = {}
    for step in steps:
        label = step.item.label
        if step.item.name in _ONE_IS_ENOUGH and _is_kept(step):
            if step.frame - last_frames.get(label, -_DOUBLE_CLICK_FRAMES) < _DOUBLE_CLICK_FRAMES:
                changes.append(f"Left out {label} at {format_time(step.frame)}: one is enough.")
                continue
            last_frames[label] = step.frame
        kept.append(step)
    return kept


def _in_turn(build: Build) -> tuple[Started, ...]:
    manager = Checklist(build)
    for entry in build.entries:
        manager.play(entry)
    return manager.finish()


def _with_reachable_supply(build: Build, starts: Sequence[Started]) -> Build:
    """A bot that waits for an item's supply would stall if the items before it give less."""
    played = zip(build.items, starts, strict=True)
    items = (
        entry._replace(supply=min(entry.supply or 0, started.supply)) for entry, started in played
    )
    return replace(build, entries=tuple(items))


def _is_kept(step: Step) -> bool:
    return step.cancel_frame is None and not is_gas_steal(step)


def _item(step: Step) -> BuildItem:
    return BuildItem(step.item, frame=step.frame, supply=step.supply)


def _items_for(bot: Bot, steps: Sequence[Step], changes: list[str]) -> Iterator[BuildItem]:
    # A colony is ordered where its Creep Colony was, and the bot morphs it when it can.
    morphs = iter([s for s in steps if _is_kept(s) and s.item.made_by == CREEP_COLONY.name])
    has_trick = "extractor trick drone" in bot.commands
    # Locutus adds Cannons to a wall by itself, which suits only a build that has a Forge there.
    has_wall = any((step.item.label, step.place) == ("Forge", "natural") for step in steps)
    tricked = set(extractor_tricks(steps).values()) if has_trick else set()
    for index, step in enumerate(_as_a_bot_builds(steps)):
        if not _is_kept(step) or step.item.made_by == CREEP_COLONY.name:
            continue
        entry, where = (
            _item(step)._replace(place=_place(bot, step, has_wall)),
            format_time(step.frame),
        )
        if (
            step.item.name in _GUNS
            and step.place in ("proxy", "afield")
            and step.frame > _LAST_RUSH_FRAME
        ):
            changes.append(f"Left out {step.item.label} at {where}: it stood at the enemy's door.")
        elif step.item is CREEP_COLONY:
            yield from _colony(bot, entry, next(morphs, None), changes)
        elif step.item.name in bot.unused:
            changes.append(f"Left out {step.item.label} at {where}: the bot never uses it.")
        else:
            yield entry._replace(via="trick") if index in tricked else entry


def _as_a_bot_builds(steps: Sequence[Step]) -> Iterator[Step]:
    """A bot's first expansion is its natural, and it has no use for a Pylon that powers nothing."""
    has_natural = False
    for index, step in enumerate(steps):
        place, is_depot = step.place, "depot" in step.item.traits
        is_expansion = place in ("natural", "expansion") or step.item.race is not Race.ZERG
        if is_depot and place and place != "proxy" and is_expansion and _is_kept(step):
            place, has_natural = "expansion" if has_natural else "natural", True
        elif step.item.label == "Pylon" and place == "proxy":
            powered = (
                s for s in steps[index:] if s.place == "proxy" and "needs_psi" in s.item.traits
            )
            is_used = any(s.item.name not in _GUNS or s.frame <= _LAST_RUSH_FRAME for s in powered)
            place = place if is_used else "home"
        yield step._replace(place=place)


def _colony(bot: Bot, entry: BuildItem, morph: Step | None, changes: list[str]) -> list[BuildItem]:
    where, is_sunken = format_time(entry.frame or 0), morph and morph.item.label == "Sunken Colony"
    if morph is None:
        changes.append(f"Left out Creep Colony at {where}: it never morphs.")
        return []
    if bot.colonies == "one item":
        return [entry._replace(item=morph.item, via="colony")]
    if bot.colonies == "morphs itself":  # into a Sunken, unless a Spore is next in the queue
        return [entry] if is_sunken else [entry, entry._replace(item=morph.item, place=None)]
    instead = ", and made four Zerglings" * bool(is_sunken)
    changes.append(f"Left out {morph.item.label} at {where}{instead}: the bot cannot morph one.")
    return [_item(morph)._replace(item=_ZERGLING, frame=entry.frame)] * 2 * bool(is_sunken)


def _place(bot: Bot, step: Step, has_wall: bool) -> str | None:
    item, is_depot = step.item, "depot" in step.item.traits
    place = None if "refinery" in item.traits else step.place
    if place == "home" and item.name == "Zerg_Hatchery" and bot.home_places:
        place = bot.home_places[0]
    elif place == "natural" and item.name in _IN_A_WALL and has_wall and "wall" in bot.places:
        place = "wall"
    elif place == "expansion" and is_depot:
        place = "expo"
    elif place == "proxy" and item.label in ("Supply Depot", "Engineering Bay"):
        place = None  # a block or a lookout, which a bot would not know how to use
    return place if all(place in version.places for version in bot.versions) else None
