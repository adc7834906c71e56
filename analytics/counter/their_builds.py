"""Which of the opponent's builds to expect, and how much each counts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from comsat.analytics.counter.attacks import LAST_FRAME, Attack, PastGame, attacks_of
from comsat.broodwar import parse_time

MOST_BUILDS = 8
HALF_LIFE_GAMES = 10

_OTHER_MATCHUP_WEIGHT = 1 / 3
_SHORTEST_FRAMES = parse_time("5:00")


class TheirBuild(NamedTuple):
    """One game, whose `share` includes that of the like games that it stands for."""

    game: PastGame
    share: float
    attacks: list[Attack]


def expected_builds(games: Sequence[PastGame], other_matchups: frozenset[str]) -> list[TheirBuild]:
    """Of games that come oldest first. Those whose ids are in `other_matchups` count for less.

    Each strategy gets a place before any gets a second, and fills it with its weightiest game.
    """
    by_name: dict[tuple[str, str], list[tuple[float, PastGame]]] = defaultdict(list)
    for age, game in enumerate(reversed(games)):
        weight = 0.5 ** (age / HALF_LIFE_GAMES)
        weight *= _OTHER_MATCHUP_WEIGHT if game.game_id in other_matchups else 1
        by_name[game.race, game.name].append((weight, game))
    totals = {name: sum(weight for weight, _ in some) for name, some in by_name.items()}
    turns = [(turn, -totals[name], name) for name in by_name for turn in range(len(by_name[name]))]
    names = [name for *_, name in sorted(turns)[:MOST_BUILDS]]
    builds, total = [], sum(totals[name] for name in dict.fromkeys(names))
    for name in dict.fromkeys(names):
        chosen = sorted(by_name[name], key=lambda pair: -pair[0])[: names.count(name)]
        scale = totals[name] / total / sum(weight for weight, _ in chosen)
        builds += [TheirBuild(game, weight * scale, attacks_of(game)) for weight, game in chosen]
    return sorted(builds, key=lambda build: -build.share)


def end_frame_for(builds: Sequence[TheirBuild]) -> int:
    """A build goes on only as long as something is known of theirs."""
    frames = [attack.frame for build in builds for attack in build.attacks]
    return min(max([_SHORTEST_FRAMES, *frames]), LAST_FRAME)
