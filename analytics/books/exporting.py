"""From what a player did to a build that a bot can work through without jamming."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from comsat.analytics.books.playing import Started, is_outline, play_build
from comsat.analytics.books.repairing import repair
from comsat.analytics.build_notation import extractor_tricks, is_gas_steal
from comsat.analytics.step import Step
from comsat.broodwar import Race, format_time
from comsat.broodwar.items import bwapi_names
from comsat.parsers import Build, BuildItem
from comsat.parsers.builds.build import with_levels

Target = Literal["kasobot", "steamhammer", "ualbertabot"]
Colonies = Literal["sunken", "creep"]

_CREEP_COLONY = "Zerg_Creep_Colony"
_DOUBLE_CLICK_FRAMES = 240
_ONE_IS_ENOUGH = bwapi_names(
    *("academy", "science facility", "pool", "queen's nest", "defiler mound"),
    *("core", "citadel", "archives", "observatory", "support bay"),
)
_FIRST_SCOUT_AFTER = ("Terran_Barracks", "Protoss_Gateway", "Protoss_Forge", "Zerg_Spawning_Pool")


class Export(NamedTuple):
    """A build, and a sentence for each way in which it had to depart from the game."""

    build: Build
    changes: tuple[str, ...]


def playable_build(
    name: str,
    race: Race,
    steps: Sequence[Step],
    target: Target = "kasobot",
    *,
    workers: bool = True,
    first_only: bool = False,
    colonies: Colonies = "sunken",
) -> Export:
    """The steps as a build for one bot's format, which `play_build` gets through.

    Only a KasoBot build can do without `workers` or keep the `first_only` of each thing, since it
    says when. `colonies` is Steamhammer's convention: `sunken` from version 3, `creep` before.
    """
    if target != "kasobot" and (first_only or not workers):
        raise ValueError("only a KasoBot build can leave out workers or repeats")
    changes: list[str] = []
    steps = _without_double_clicks(steps, changes)
    entries = (
        _for_steamhammer(steps, colonies, changes) if target == "steamhammer" else _plain(steps)
    )
    if first_only:
        firsts = {entry.item: entry for entry in reversed(entries) if isinstance(entry, BuildItem)}
        entries = [
            entry
            for entry in entries
            if isinstance(entry, BuildItem) and firsts[entry.item] is entry
        ]
    if not workers:
        entries = [e for e in entries if isinstance(e, str) or "worker" not in e.item.traits]
    keep_times = target == "kasobot"
    build, repairs, started = repair(Build(name, race, with_levels(entries)), keep_times=keep_times)
    if keep_times and not is_outline(build):
        build = _with_reachable_supply(build, started or play_build(build).started)
    return Export(build, (*changes, *repairs))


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


def _with_reachable_supply(build: Build, starts: Sequence[Started]) -> Build:
    """A bot that waits for an item's supply would stall if the items before it give less."""
    played = zip(build.items, starts, strict=True)
    items = (
        entry._replace(supply=min(entry.supply or 0, started.supply)) for entry, started in played
    )
    return replace(build, entries=tuple(items))


def _is_kept(step: Step) -> bool:
    return step.cancel_frame is None and not is_gas_steal(step)


def _plain(steps: Sequence[Step]) -> list[BuildItem | str]:
    return [BuildItem(s.item, frame=s.frame, supply=s.supply) for s in steps if _is_kept(s)]


def _for_steamhammer(
    steps: Sequence[Step], colonies: Colonies, changes: list[str]
) -> list[BuildItem | str]:
    # A Sunken Colony is ordered where its Creep Colony was, and the bot morphs it when it can.
    morphs = iter([step for step in steps if _is_kept(step) and step.item.made_by == _CREEP_COLONY])
    tricked = set(extractor_tricks(steps).values())
    entries: list[BuildItem | str] = []
    said: Counter[str] = Counter()
    for index, step in enumerate(steps):
        command = "go steal gas" if is_gas_steal(step) else None
        if _is_kept(step) and step.item.made_by != _CREEP_COLONY:
            via: Literal["trick"] | None = "trick" if index in tricked else None
            entry = BuildItem(step.item, _place(step), via, step.frame, step.supply)
            if step.item.name == _CREEP_COLONY and colonies == "sunken":
                morph = next(morphs, None)
                if morph is None:  # a bare one would be taken for the next colony's
                    changes.append(
                        f"Left out Creep Colony at {format_time(step.frame)}: it never morphs."
                    )
                    continue
                entry = entry._replace(item=morph.item, via="colony")
            entries.append(entry)
            # Steamhammer sends no worker to scout unless the book says so.
            command = "go scout once around" if step.item.name in _FIRST_SCOUT_AFTER else None
        if command and not said[command]:
            said[command] += 1
            entries.append(command)
    return entries


def _place(step: Step) -> str | None:
    # With no place, a bot expands. That suits a Command Center that its player meant to fly out.
    if step.place == "home":
        return "macro" if step.item.name == "Zerg_Hatchery" else None
    if "refinery" in step.item.traits or step.place == "afield":
        return None
    if step.place == "proxy" and step.item.label in ("Supply Depot", "Engineering Bay"):
        return None  # a block or a lookout, which a bot would not know how to use
    return "expo" if step.place == "expansion" else step.place
