"""The bots that Comsat writes for. `bots.toml` has what each version accepts and does."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from comsat.broodwar import ComsatError, Race, item_named
from comsat.broodwar.errors import did_you_mean
from comsat.parsers.builds.build import Build

_LISTS_OF_ITEMS = (
    *("never_made", "unused", "ends_book", "needs_no_builder", "needs_finished_maker"),
    "scouts_after",
)


@dataclass(frozen=True, slots=True, eq=False)
class Bot:
    """One version of a bot. Those of one `profile` can all play the same book."""

    name: str
    title: str
    profile: str
    format: Literal["steamhammer", "ualbertabot", "openers"]
    races: tuple[str, ...]

    # What it reads. N in a command is a number.
    commands: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    home_places: tuple[str, ...] = ()  # at which a depot is no expansion
    places_commands: bool = False
    chains: bool = False  # "pylon then go scout"
    needs_upgrade_prefix: bool = False
    nicknames: Mapping[str, str] = field(default_factory=dict)
    researches: bool = True
    folds_enemy_names: bool = False  # to lower case, without blanks
    drops_light_weights: bool = False  # those under half the largest

    # How it works through the list. Items go by BWAPI's names.
    colonies: Literal["morphs itself", "one item"] | None = None
    steals_gas: bool = False
    adds_supply: Literal["when short", "when full"] | None = None
    scouts_after: frozenset[str] = frozenset()  # unasked
    fewest_miners: int = 0  # that it keeps on minerals before any goes to gas
    look_ahead: int = 0  # the items that it may bring forward while the first one waits
    jam_frames: int | None = None  # with nothing started, after which it gives up the book
    queues_addons_aside: bool = False
    queues_buildings_aside: bool = False  # and keeps their price back
    tries_one_producer: bool = False  # whether or not that has the add-on that is needed

    # What it drops, skips or never gets.
    drops: bool = False  # an item that nothing could make just now
    counts_walking_builders: bool = False  # as if their buildings had started
    needs_no_builder: frozenset[str] = frozenset()  # these count them in any case
    needs_finished_maker: frozenset[str] = frozenset()
    needs_started_refinery: bool = False  # for a Zerg item that costs gas
    needs_finished_base: bool = False  # for a refinery there, or for the next base
    ends_book: frozenset[str] = frozenset()  # when dropped
    never_made: frozenset[str] = frozenset()
    unused: frozenset[str] = frozenset()  # made, but of no use to it
    most: Mapping[str, int] = field(default_factory=dict)
    most_for_each_base: Mapping[str, int] = field(default_factory=dict)
    drones_per_hatchery: int = 0
    drones_per_patch: float = 0

    # By race and name: what it goes on to make, and what in a build speaks for that.
    armies: Mapping[str, Mapping[str, Mapping[str, float]]] = field(default_factory=dict)

    @property
    def versions(self) -> "list[Bot]":
        """Those of its profile, oldest first."""
        return [bot for bot in _bots().values() if bot.profile == self.profile]

    def fitting_armies(self, build: Build) -> list[str]:
        """What it could go on with after this build, best first. None fits under half as well."""
        counts = Counter(entry.item.name for entry in build.items)
        scores = {
            army: sum(weight * counts[item_named(name).name] for name, weight in signs.items())
            for army, signs in self.armies.get(build.race, {}).items()
            if signs
        }
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        return [army for army in ranked if 2 * scores[army] >= scores[ranked[0]]]

    def require(self, race: Race) -> None:
        if race not in self.races:
            raise ComsatError(f"{self.title} plays only {self.races[0]}, not {race}.")


def profiles() -> list[str]:
    return list(dict.fromkeys(bot.profile for bot in _bots().values()))


def bot_named(name: "str | Bot") -> Bot:
    """A profile's latest version, or the rules of a version such as `Steamhammer 3.2.19`."""
    if isinstance(name, Bot):
        return name
    wanted = re.sub(r"[\s_-]*(?=\d)", "-", name.strip().lower(), count=1).removesuffix(".x")
    if of_profile := [bot for bot in _bots().values() if bot.profile == wanted]:
        return of_profile[-1]
    if match := re.fullmatch(r"([a-z]+)-\d{1,4}(\.\d{1,4})*", wanted):
        versions = [bot for bot in _bots().values() if bot.name.partition("-")[0] == match[1]]
        if earlier := [bot for bot in versions if _version(bot.name) <= _version(wanted)]:
            return earlier[-1]
    raise ComsatError(
        f"No bot is known as '{name}'.{did_you_mean(wanted, profiles())} The bots are "
        f"{', '.join(profiles())}, or a version such as steamhammer-3.1."
    )


def _version(name: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", name)), 0, 0][:3]


@cache
def _bots() -> dict[str, Bot]:
    text = files("comsat.parsers.builds").joinpath("bots.toml").read_text(encoding="utf-8")
    facts: dict[str, dict[str, Any]] = {}
    for name, own in tomllib.loads(text).items():
        facts[name] = facts.get(own.pop("like", None), {}) | own
        for more in [key for key in own if key.startswith("more_")]:
            key = more.removeprefix("more_")
            facts[name][key] = facts[name][key] + facts[name].pop(more)
    return {
        name: Bot(name, **{key: _typed(key, value) for key, value in own.items()})
        for name, own in facts.items()
    }


def _typed(key: str, value: Any) -> Any:
    if key in _LISTS_OF_ITEMS:
        return frozenset(item_named(name).name for name in value)
    if key.startswith("most"):
        return {item_named(name).name: count for name, count in value.items()}
    return tuple(value) if isinstance(value, list) else value
