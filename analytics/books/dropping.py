"""Why a bot passes over the item at the head of its queue, by the rules in its `Bot`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from comsat.analytics.economy.miners import wanted_workers
from comsat.analytics.economy.mining import WORKERS_PER_GEYSER
from comsat.analytics.economy.rules import WORKER_HALVES
from comsat.analytics.economy.simulation import Owned, Simulation
from comsat.broodwar import Kind, Race, item_named
from comsat.broodwar.production import Production, production_of
from comsat.parsers import BuildItem
from comsat.parsers.builds.bots import Bot

_SLOW_BUILDER_FRAMES = 120
_SPARE_HALVES = 48  # with more, Steamhammer makes no Overlord
_FEWEST_DRONES = 4  # to spare one for a building


class Drop(NamedTuple):
    """From `until_frame` the reason is gone, if it ever is."""

    reason: str
    until_frame: int | None = None


def drop_of(bot: Bot, game: Simulation, entry: BuildItem, *, is_careful: bool) -> Drop | None:
    """Being careful allows for a slower builder and a poorer main than the model has."""
    walk_frames = _SLOW_BUILDER_FRAMES * is_careful
    drops = [*_limits(bot, game, entry)]
    if bot.drops:
        drops += _early_items(bot, game, entry, walk_frames)
    if bot.drops and game.race is Race.ZERG:
        drops += _zerg_rules(bot, game, entry, missing_patches=int(is_careful))
    return drops[0] if drops else None


def _limits(bot: Bot, game: Simulation, entry: BuildItem) -> Iterator[Drop]:
    item, bases = entry.item, game.bases
    count = game.count(item.name)
    if item.name in bot.never_made:
        yield Drop("the bot cannot make one from its queue")
    if count >= bot.most.get(item.name, count + 1):
        yield Drop(f"the bot never has more than {bot.most[item.name]}")
    if count >= len(bases) * bot.most_for_each_base.get(item.name, count + 1):
        yield Drop(f"the bot makes only {bot.most_for_each_base[item.name]} for each base", 0)
    if bot.needs_finished_base and "depot" in item.traits and bases[-1] > game.frame:
        yield Drop("it would be sent to the base that is still being built", bases[-1])
    if bot.needs_finished_base and "refinery" in item.traits:
        yield from _unfinished_base(game, count)
    if bot.tries_one_producer and (makers := game.makers(item)[0]):
        lacking = game.count(item.made_by) > makers
        if lacking and production_of(item) == Production.TRAINED:
            maker = item_named(item.made_by).label
            yield Drop(f"the bot may wait for ever at a {maker} that lacks the add-on", 0)


def _unfinished_base(game: Simulation, refineries: int) -> Iterator[Drop]:
    bases = game.bases
    if refineries < len(bases) and bases[refineries] > game.frame:
        yield Drop("its base is not finished", bases[refineries])


def _early_items(bot: Bot, game: Simulation, entry: BuildItem, walk_frames: int) -> Iterator[Drop]:
    item, production = entry.item, production_of(entry.item)
    if production == Production.ADDED_ON:
        return
    makers = game.named(item.made_by)
    if item.name in bot.needs_finished_maker and makers:
        ready_frame = min(maker.ready_frame for maker in makers)
        if ready_frame > game.frame:
            yield Drop(f"the {item_named(item.made_by).label} is not finished", ready_frame)
    if not (bot.counts_walking_builders or item.name in bot.needs_no_builder):
        needed = [item.made_by] * (production in (Production.TRAINED, Production.RESEARCHED))
        if game.race is Race.ZERG:
            needed += item.requires
        if game.race is Race.ZERG and item.gas > game.economy["gas"] and bot.needs_started_refinery:
            needed.append("Zerg_Extractor")
        for name in needed:
            first = next(iter(game.named(name)), None)
            is_placed = first and production_of(item_named(name)) == Production.PLACED
            if first and is_placed and 0 < first.start_frame >= game.frame - walk_frames:
                reason = f"the builder of the {item_named(name).label} is still on its way"
                yield Drop(reason, first.start_frame + walk_frames + 1)
    if production in (Production.TRAINED, Production.RESEARCHED) and makers:
        free_frame = min(maker.researching_until for maker in makers)
        if free_frame and free_frame + walk_frames > game.frame:
            reason = f"the {item_named(item.made_by).label} is busy with other research"
            yield Drop(reason, free_frame + walk_frames)


def _zerg_rules(
    bot: Bot, game: Simulation, entry: BuildItem, missing_patches: int
) -> Iterator[Drop]:
    item, economy, drones = entry.item, game.economy, game.worker_count
    hatcheries, count = game.named("Zerg_Hatchery"), game.count(item.name)
    free_halves = economy["provided_halves"] - economy["used_halves"]
    if entry.via == "trick" and free_halves >= WORKER_HALVES:
        yield Drop("the trick makes nothing while there is supply to spare")
    if (
        item.kind is Kind.BUILDING
        and item.made_by != "Zerg_Creep_Colony"
        and drones < _FEWEST_DRONES
    ):
        yield Drop(f"the bot has only {drones} Drones", 0)
    if item is game.worker and entry.via is None:
        most = wanted_workers(economy, bot.drones_per_patch, missing_patches)
        if drones >= most:
            yield Drop(f"the bot wants only {most} Drones for its patches and geysers", 0)
    elif item is game.supply_provider and free_halves + game.coming_halves() > _SPARE_HALVES:
        yield Drop(f"over {_SPARE_HALVES // 2} supply is free", 0)
    elif item.name == "Zerg_Hatchery":
        is_rich = economy["minerals"] > 300 + 150 * _finished(hatcheries, game.frame)
        if drones < bot.drones_per_hatchery * (count + 1) - 1 and not is_rich:
            yield Drop(f"{drones} Drones are too few for another", 0)
    elif "refinery" in item.traits:
        yield from _unfinished_base(game, count)
        if drones <= WORKERS_PER_GEYSER * (economy["refineries"] + 1):
            yield Drop(f"{drones} Drones are too few for another", 0)
    elif item.name == "Zerg_Spawning_Pool" and count:
        yield Drop("the bot has one")


def _finished(hatcheries: Sequence[Owned], frame: int) -> int:
    return sum(hatchery.ready_frame <= frame for hatchery in hatcheries)
