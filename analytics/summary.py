"""A game at a glance: its players, their teams and the result."""

from collections import defaultdict
from dataclasses import dataclass

from comsat.analytics.activity import activity_by_slot
from comsat.analytics.outcome import Outcome, Result, find_outcome
from comsat.analytics.teams import shared_base_races, teams_by_slot
from comsat.broodwar import Race
from comsat.parsers import Replay


@dataclass(frozen=True, slots=True)
class Player:
    """A participant. An observer has no `team` or `result`, and a computer no `apm`."""

    slot: int
    name: str
    race: Race | None
    team: int | None
    observer: bool
    computer: bool
    result: Result | None
    apm: int | None
    eapm: int | None
    left_frame: int | None
    start_x: int | None
    start_y: int | None


@dataclass(frozen=True, slots=True)
class GameSummary:
    players: tuple[Player, ...]
    outcome: Outcome

    @property
    def matchup(self) -> str:
        """The races by team, in alphabetical order: `PvZ`, `PTvZZ`."""
        teams = defaultdict(list)
        for player in self.players:
            if not player.observer:
                teams[player.team].append(player.race[0] if player.race else "?")
        return "v".join(sorted("".join(sorted(races)) for races in teams.values()))


def summarize(replay: Replay) -> GameSummary:
    """Infer observers, teams, APM and the winner."""
    activity = activity_by_slot(replay)
    teams = teams_by_slot(replay, activity)
    outcome = find_outcome(replay, teams, activity)
    races = shared_base_races(replay, teams)
    starts = {start.slot: start for start in replay.map.starts}
    players = []
    for participant in replay.participants:
        team, acts = teams.get(participant.slot), activity[participant.slot]
        start = starts.get(participant.slot)
        players.append(
            Player(
                slot=participant.slot,
                name=participant.name,
                race=races.get(participant.slot, participant.race),
                team=team,
                observer=team is None,
                computer=participant.computer,
                result=None if team is None else outcome.result_of(team),
                apm=None if participant.computer else acts.per_minute(acts.actions),
                eapm=None if participant.computer else acts.per_minute(acts.effective_actions),
                left_frame=acts.left_frame,
                start_x=start.x if start else None,
                start_y=start.y if start else None,
            )
        )
    return GameSummary(tuple(players), outcome)
