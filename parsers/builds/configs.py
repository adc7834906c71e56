"""Builds as the part of a bot's configuration that holds and chooses its openings."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from comsat.broodwar import Kind, Race
from comsat.parsers.builds.bots import Bot, bot_named
from comsat.parsers.builds.build import Build, BuildFileError, BuildItem
from comsat.parsers.builds.spelling import lines_of

Config = dict[str, Any]
# For each matchup such as `TvP`, the weight of each build's name.
Weights = Mapping[str, Mapping[str, int]]
# For each opponent and each race of ours, the same.
EnemyWeights = Mapping[str, Mapping[str, Mapping[str, int]]]

_SPREAD = (
    *("Strategies", "StrategyCombos", "CounterStrategies"),
    *("EnemySpecificStrategy", "MapSpecificStrategy"),
)
_KASOBOT_CYCLE = ["sat", "army", "tech", "prod"]


def steamhammer_json(builds: Sequence[Build], weights: Weights | None = None) -> str:
    """The `Strategy` part of a configuration, for Steamhammer 3.3.5 and later."""
    return config_json(bot_config(bot_named("steamhammer"), builds, weights))


def ualbertabot_json(builds: Sequence[Build]) -> str:
    """The same for UAlbertaBot, which makes an army only under the names of `named_for_bot`."""
    return config_json(bot_config(bot_named("ualbertabot"), builds))


def named_for_bot(bot: Bot, builds: Sequence[Build]) -> list[Build | None]:
    """UAlbertaBot has a name for each army. A build gets None once all that fit are taken."""
    if bot.format != "ualbertabot":
        return list(builds)
    named: list[Build | None] = []
    for build in builds:
        taken = {other.name for other in named if other}
        free = [army for army in bot.fitting_armies(build) if army not in taken]
        named.append(replace(build, name=free[0]) if free else None)
    return named


def bot_config(
    bot: Bot,
    builds: Sequence[Build],
    weights: Weights | None = None,
    enemies: EnemyWeights | None = None,
) -> Config:
    """Builds and weights come best first, for a bot that can have only one of them."""
    if bot.format == "openers":
        if enemies is not None:
            raise BuildFileError("KasoBot cannot choose by its opponent's name, only by race.")
        return _kasobot_config(bot, builds, weights or {})
    strategy: Config = {}
    for build in builds:
        has_all = all(f"{build.race[0]}v{enemy}" in (weights or ()) for enemy in "PTZU")
        if bot.format == "ualbertabot" or not has_all:  # it plays this where it has no other choice
            strategy.setdefault(str(build.race), build.name)
    for matchup, by_name in (weights or {}).items() if bot.format == "steamhammer" else ():
        race = next(race for race in Race if race[0] == matchup[0])
        strategy[matchup] = {str(race): _choice(bot, by_name)}
    if enemies is not None:
        strategy["UseEnemySpecificStrategy"] = True
        strategy["EnemySpecificStrategy"] = {
            "".join(name.lower().split()) if bot.folds_enemy_names else name: {
                race: _choice(bot, by_name) for race, by_name in by_race.items()
            }
            for name, by_race in enemies.items()
        }
    if builds:
        strategy["Strategies"] = {build.name: _opening(bot, build) for build in builds}
    return {"Strategy": strategy}


def _choice(bot: Bot, weights: Mapping[str, int]) -> object:
    if bot.format == "ualbertabot":
        return max(weights, key=weights.__getitem__)
    raised = max(weights.values(), default=0) * bot.drops_light_weights
    return [{"Weight": weight + raised, "Strategy": name} for name, weight in weights.items()]


def _opening(bot: Bot, build: Build) -> Config:
    groups = bot.fitting_armies(build)[:1] if bot.format == "steamhammer" else []
    group = {"OpeningGroup": build.group or groups[0]} if groups else {}
    return {"Race": build.race, **group, "OpeningBuildOrder": lines_of(bot, build)}


def _kasobot_config(bot: Bot, builds: Sequence[Build], weights: Weights) -> Config:
    """An opener has no research. Its strategy goes on with that, and with the same units."""
    openers, strategies = {}, []
    for build in builds:
        research = [e for e in build.items if e.item.kind in (Kind.TECH, Kind.UPGRADE)]
        made = tuple(entry for entry in build.items if entry not in research)
        openers[build.name] = lines_of(bot, replace(build, entries=made))
        units = Counter(
            lines_of(bot, replace(build, entries=(entry,)))[0] for entry in made if _fights(entry)
        )
        strategies.append(
            {"name": build.name, "opener": build.name, "units": dict(units) or {"marine": 1}}
            | {"tech": [entry.item.name.lower() for entry in research], "cycle": _KASOBOT_CYCLE}
        )
    best = {matchup: next(iter(names)) for matchup, names in weights.items()}
    default = {race.lower(): best.get(f"Tv{race}", builds[0].name) for race in "TPZ"}
    return {"openers": openers, "strategies": strategies, "strategy": {"default": default}}


def _fights(entry: BuildItem) -> bool:
    item = entry.item
    return item.kind is Kind.UNIT and "worker" not in item.traits and item.label != "Dropship"


def merged_config(own: Any, block: Config, bot: Bot) -> Config:
    """A user's configuration with the block in it. All else stays, and so do their openings."""
    if not (isinstance(own, dict) and all(isinstance(own.get(k), type(block[k])) for k in block)):
        needed = " and ".join(f'"{key}"' for key in block)
        raise BuildFileError(f"It is no configuration of {bot.title}, which has {needed}.")
    return _merged(own, block)


def _merged(own: Config, block: Config) -> Config:
    merged = dict(own)
    for key, new in block.items():
        old = own.get(key)
        if key == "strategies" and isinstance(old, list):
            names = [strategy["name"] for strategy in new]
            new = [
                it for it in old if not isinstance(it, dict) or it.get("name") not in names
            ] + new
        elif isinstance(old, dict) and key in ("Strategy", "strategy", "EnemySpecificStrategy"):
            new = _merged(old, new)
        elif isinstance(old, dict) and isinstance(new, dict):
            new = old | new
        merged[key] = new
    return merged


def config_json(config: Config) -> str:
    """One setting, choice or opening a line, as the bots' own files have them."""
    return _json(config, 0, is_spread=True) + "\n"


def _json(value: Any, depth: int, *, is_spread: bool) -> str:
    if not (is_spread and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        lines = [_json(item, depth + 1, is_spread=False) for item in value]
    else:
        lines = [
            f"{json.dumps(key, ensure_ascii=False)}: "
            + _json(item, depth + 1, is_spread=depth == 0 or key in _SPREAD)
            for key, item in value.items()
        ]
    opener, closer = "[]" if isinstance(value, list) else "{}"
    inner = ",\n".join("  " * (depth + 1) + line for line in lines)
    return f"{opener}\n{inner}\n{'  ' * depth}{closer}"
