"""The builds to expect: past games, grouped by the threat that they brought."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Booleans, Floats
from comsat.analytics.scout_plan.answers import Answer, answer_to
from comsat.analytics.scout_plan.past_builds import PastBuild
from comsat.analytics.scout_plan.threats import Danger, Threat, arrival_frame, find_threats
from comsat.broodwar import Race, parse_time

ENOUGH_GAMES = 5  # with fewer of the opponent's own, the matchup's make up the number

_MOST_BUILDS = 8  # of a race. The rest are pooled by their threats
_LEAST_SHARE, _LEAST_POOLED_SHARE = 0.05, 0.03  # for builds that the opponent has never shown
_RUSH_STAKES, _EXPANSION_STAKES = 3, 0.5
_EARLY_SHARE = 0.25  # a deadline holds for all but the fastest quarter of a build's games
_SAME_TIMING_FRAMES = parse_time("1:00")
# What the matchup's games weigh in all beside the opponent's, as examples and as counter-examples.
_LIKE_GAMES, _UNLIKE_GAMES = 1, 2

_Members = dict[int, Threat | None]  # by a game's place among the games


class Evidence(NamedTuple):
    """The games of an opponent who plays one race, and of others in that matchup."""

    race: Race
    share: float  # the chance of meeting this race
    own: Sequence[PastBuild]
    others: Sequence[PastBuild]
    plans: Mapping[str, int]  # the opponent's, in games that are known only from records


@dataclass(frozen=True, eq=False)
class Build:
    """`like` and `unlike` weigh each of `games` as an example and as a counter-example."""

    name: str
    race: Race
    threat: Threat | None  # as in one of its faster games
    share: float
    own_ids: list[str]
    other_count: int
    games: Sequence[PastBuild]
    like: Floats
    unlike: Floats

    @property
    def worth(self) -> float:
        """Of knowing it in time. An unseen rush costs the game, and an expansion only a lead."""
        if self.threat is None or self.threat.danger is Danger.EXPANSION:
            return self.share * _EXPANSION_STAKES
        return self.share * (_RUSH_STAKES if self.threat.is_opening else 1)


class Timing(NamedTuple):
    arrival_frame: int
    answer: Answer


def timing_of(
    threat: Threat | None, my_race: Race, ground_pixels: float | None, air_pixels: float
) -> Timing | None:
    """With the two mains so far apart. None if nothing can come."""
    if threat is None or (frame := arrival_frame(threat, ground_pixels, air_pixels)) is None:
        return None
    return Timing(frame, answer_to(threat.danger, frame, my_race, threat.item.race))


def expected_builds(evidence: Evidence, my_race: Race) -> list[Build]:
    """A game that opens with a rush and goes on to tech is in two of them."""
    games = [*evidence.own, *evidence.others]
    is_own = np.arange(len(games)) < len(evidence.own)
    threats = [find_threats(game, my_race) for game in games]
    chances = _chances(evidence)
    builds = []
    for name, members in _groups(games, threats, chances, is_own):
        like = _weights(np.isin(np.arange(len(games)), list(members)), is_own, _LIKE_GAMES)
        typical = _early_threat(members, like)
        is_unlike = np.array([not _has_like(some, typical) for some in threats]) & (like == 0)
        own = [games[at] for at in members if is_own[at]]
        strategies = {game.strategy for game in own}
        is_whole = len(strategies) == 1 and not (typical and typical.is_opening)
        builds.append(
            Build(
                strategies.pop() if is_whole else name,
                evidence.race,
                typical,
                evidence.share * float(chances[list(members)].sum()),
                [game.game_id for game in own],
                len(members) - len(own),
                games,
                like,
                _weights(is_unlike, is_own, _UNLIKE_GAMES),
            )
        )
    return builds


def _groups(
    games: Sequence[PastBuild], threats: Sequence[list[Threat]], chances: Floats, is_own: Booleans
) -> list[tuple[str, _Members]]:
    """Air, cloak and drops go by the follow-up that brought them, and the rest by the opening."""
    groups: dict[tuple[str, str], _Members] = defaultdict(dict)
    for at, game in enumerate(games):
        for threat in threats[at]:
            is_tech = threat.danger in (Danger.AIR, Danger.CLOAK, Danger.DROP)
            groups[threat.name, (is_tech and game.follow_up) or game.opening][at] = threat
        if not threats[at] and is_own[at]:
            groups["", game.opening][at] = None

    def share(members: _Members) -> float:
        return float(chances[list(members)].sum())

    def counts(members: _Members, least_share: float) -> bool:
        return bool(is_own[list(members)].any()) or share(members) >= least_share

    named: list[tuple[str, _Members]] = []
    pools: dict[str, _Members] = defaultdict(dict)
    names: dict[str, list[str]] = defaultdict(list)
    for (brought, name), members in sorted(groups.items(), key=lambda g: (-share(g[1]), g[0])):
        if len(named) < _MOST_BUILDS and counts(members, _LEAST_SHARE):
            named.append((name, members))
        else:
            pools[brought] |= members
            names[brought].append(name)
    return named + [
        (names[brought][0] + " and others" * (len(names[brought]) > 1), members)
        for brought, members in pools.items()
        if counts(members, _LEAST_POOLED_SHARE)
    ]


def _chances(evidence: Evidence) -> Floats:
    """That the next game is like each. Others' games count more with the opponent's plans."""
    counts = Counter(game.plan for game in evidence.others)
    others = np.array(
        [
            1 / len(evidence.others) + evidence.plans.get(game.plan or "", 0) / counts[game.plan]
            for game in evidence.others
        ]
    )
    lacking = max(ENOUGH_GAMES - len(evidence.own), 0)
    weights = np.concatenate([np.ones(len(evidence.own)), others * lacking / (others.sum() or 1)])
    return np.asarray(weights / (weights.sum() or 1))


def _weights(is_among: Booleans, is_own: Booleans, others_games: int) -> Floats:
    """They add up to 1, unless no game is among them."""
    others = is_among & ~is_own
    weights = (is_among & is_own) + others * others_games / max(others.sum(), 1)
    return np.asarray(weights / (weights.sum() or 1))


def _early_threat(members: _Members, weights: Floats) -> Threat | None:
    in_order = sorted((threat.ready_frame, at) for at, threat in members.items() if threat)
    so_far = np.cumsum([weights[at] for _, at in in_order])
    return members[in_order[int(so_far.searchsorted(_EARLY_SHARE))][1]] if in_order else None


def _has_like(threats: Sequence[Threat], wanted: Threat | None) -> bool:
    """A game that takes the same answer at about the same time need not be told apart."""
    return wanted is not None and any(
        threat.name == wanted.name and threat.ready_frame < wanted.ready_frame + _SAME_TIMING_FRAMES
        for threat in threats
    )
