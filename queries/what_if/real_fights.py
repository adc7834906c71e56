"""A real game's fight, as two armies for the battle model."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from comsat.analytics.combat.armies import Army, Group, parse_army
from comsat.analytics.story.battles import as_one
from comsat.analytics.story.records import Fight
from comsat.analytics.story.wording import Player, fighters_of, team_losses, teams_of
from comsat.queries.errors import QueryError
from comsat.queries.one_game.narrative import GameStory
from comsat.queries.story.coverage import NO_ARMIES, NoStoryError


class FightSide(NamedTuple):
    """A team's part in a fight. Its army has no groups if it had nothing there that fights."""

    team: int
    names: str
    army: Army


class RealFight(NamedTuple):
    """All is estimated. `sides` are the two teams with most at stake, the worse off first."""

    fight: Fight
    sides: tuple[FightSide, FightSide]
    bystanders: tuple[str, ...]


def real_fight(told: GameStory, numbers: Collection[int]) -> RealFight:
    """Of fights by their numbers in `fights`. Several count as one that flared up again."""
    if told.coverage.missing:
        raise NoStoryError(told.coverage.missing)
    for number in numbers:
        if not 0 < number <= len(told.fights):
            raise QueryError(f"This game has no fight {number}.")
    parts = [told.fights[number - 1] for number in sorted(set(numbers))]
    if lacks_armies(parts):
        raise NoStoryError(NO_ARMIES)
    fight, teams, stakes = as_one(parts), teams_of(told.players), Counter[int]()
    for fighter in fight.fighters:
        stakes[teams[fighter.slot]] += fighter.army_value + fighter.lost_value
    ranked, losses = [team for team, _ in stakes.most_common()], team_losses(fight, told.players)
    names = {team: fighters_of(fight, team, told.players) for team in ranked}
    first, second = (
        FightSide(team, names[team], _team_army(parts, team, told.players))
        for team in sorted(ranked[:2], key=lambda team: -losses[team])
    )
    return RealFight(fight, (first, second), tuple(names[team] for team in ranked[2:]))


def lacks_armies(fights: Sequence[Fight]) -> bool:
    """Whether an older Comsat read them."""
    return any(fighter.army is None for fight in fights for fighter in fight.fighters)


def _team_army(parts: Sequence[Fight], team: int, players: Sequence[Player]) -> Army:
    """Each player's most of each unit in any part, with the upgrades that those had then."""
    teams, research = teams_of(players), set[str]()
    most: dict[tuple[int, str], Group] = {}
    for fighter in (fighter for part in parts for fighter in part.fighters):
        if fighter.army and teams[fighter.slot] == team:
            army = parse_army(fighter.army)
            research |= army.research
            for group in army.groups:
                key = fighter.slot, group.item.name
                most[key] = max(most.get(key, group), group, key=lambda one: one.count)
    counts = Counter[Group]()
    for group in most.values():
        counts[group._replace(count=1)] += group.count
    groups = tuple(group._replace(count=count) for group, count in counts.items())
    return Army(groups, frozenset(research))
