"""Who won. A replay does not say, so the verdict comes with its evidence or is unknown."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from comsat.analytics.activity import Activity
from comsat.broodwar import format_time, parse_time
from comsat.parsers import Participant, Replay
from comsat.parsers.replay.header import OPENBW_HOST

# How much a verdict counts when sources disagree.
NO_EVIDENCE, GUESSED, LEFT_THE_GAME = 0, 10, 20

_DROPPED = 6  # the leave reason of a lost connection, and of every exit in OpenBW
_SILENCE_OF_THE_ELIMINATED = parse_time("0:20")
_WON_BY_SCORE = frozenset({"Greed", "Slaughter", "Capture the Flag", "Team Capture the Flag"})
_FEWER_LEFT = "The losers had fewer players left at the end."
_SAVER_LEFT = "saved the replay and left first, so probably lost."


class Result(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    UNKNOWN = "unknown"


class Ending(StrEnum):
    PLAYED_OUT = "played out"
    DISCONNECT = "disconnect"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Outcome:
    """The winning team, if known, and why. A greater `weight` is better evidence."""

    evidence: str
    winning_team: int | None = None
    weight: int = NO_EVIDENCE
    ending: Ending = Ending.UNKNOWN

    def result_of(self, team: int) -> Result:
        if self.winning_team is None:
            return Result.UNKNOWN
        return Result.WIN if team == self.winning_team else Result.LOSS


def is_guess(evidence: str) -> bool:
    """Whether a stored verdict has only the weight of GUESSED."""
    return evidence.endswith((_FEWER_LEFT, _SAVER_LEFT))


def find_outcome(replay: Replay, teams: dict[int, int], activity: dict[int, Activity]) -> Outcome:
    players = [player for player in replay.participants if player.slot in teams]
    if len(set(teams.values())) < 2:
        return Outcome("There was no opponent.")
    if {teams[p.slot] for p in players} != {teams[p.slot] for p in players if not p.computer}:
        return Outcome("A computer's defeat or victory is not recorded.")

    if replay.garbled:
        return Outcome("The replay fails its checksum, so its ending is in doubt.")

    left_frames = {
        player.slot: frame
        for player in players
        if (frame := activity[player.slot].left_frame) is not None
    }
    staying = [player for player in players if player.slot not in left_frames]
    # The last team to have anyone in the game wins.
    gone_frames = {
        team: max(left_frames.get(slot, replay.frames + 1) for slot in teams if teams[slot] == team)
        for team in teams.values()
    }
    last_teams = [team for team, gone in gone_frames.items() if gone == max(gone_frames.values())]
    if len(last_teams) == 1:
        losers = [player for player in players if teams[player.slot] != last_teams[0]]
        return _won_by_leaving(replay, last_teams[0], losers, activity)
    if not staying:
        return Outcome("Both sides left on the same frame.")
    if replay.damaged:
        return Outcome("The replay is damaged, so its ending is in doubt.")
    if replay.game_type in _WON_BY_SCORE:
        return Outcome(f"A game of {replay.game_type} is won by a score that is not recorded.")
    return _guess(replay, teams, staying, activity)


def _won_by_leaving(
    replay: Replay, team: int, losers: list[Participant], activity: dict[int, Activity]
) -> Outcome:
    last = max(losers, key=lambda loser: activity[loser.slot].left_frame or 0)
    leave = activity[last.slot]
    dropped = leave.leave_reason == _DROPPED and replay.host != OPENBW_HOST
    who = last.name if len(losers) == 1 else f"{last.name}, the last of the losers,"
    return Outcome(
        f"{who} {'was dropped' if dropped else 'left'} at {format_time(leave.left_frame or 0)}.",
        team,
        LEFT_THE_GAME,
        Ending.DISCONNECT if dropped else Ending.PLAYED_OUT,
    )


def _guess(
    replay: Replay, teams: dict[int, int], staying: list[Participant], activity: dict[int, Activity]
) -> Outcome:
    """Several teams are still there when the replay stops, as it does when its saver leaves."""
    saver = next((p for p in staying if not p.computer and p.player_id == replay.saver_id), None)
    others = [player for player in staying if player is not saver]
    (team, most), *rest = Counter(teams[player.slot] for player in others).most_common()
    if saver is None and len(staying) == len(teams):
        return Outcome("No player is seen to leave.")
    if len({teams[player.slot] for player in staying}) > 2 or (rest and rest[0][1] == most):
        return Outcome("The replay stops while the game is undecided.")
    if rest or saver is None:
        return Outcome(_FEWER_LEFT, team, GUESSED, Ending.PLAYED_OUT)
    last_action = max(activity[player.slot].last_action_frame for player in others)
    if activity[saver.slot].last_action_frame - last_action > _SILENCE_OF_THE_ELIMINATED:
        return Outcome(f"{saver.name} left first, but the other side had fallen silent before.")
    evidence = f"{saver.name} {_SAVER_LEFT}"
    return Outcome(evidence, team, GUESSED, Ending.PLAYED_OUT)
