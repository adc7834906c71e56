"""How a game opened and how it ended, in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from comsat.analytics.story.turning_points import AHEAD, FAR_AHEAD, Curve, State, sides_at
from comsat.analytics.story.wording import Player, about_percent, listed, team_words, teams_of


class Ending(NamedTuple):
    """`lean` is the team that a game with no result favoured, and its chance."""

    frame: int
    was_disconnect: bool = False
    lean: tuple[int, float] | None = None
    is_cut: bool = False  # the game went on, but its commands are lost
    is_guess: bool = False


def opening_words(players: Sequence[Player]) -> str | None:
    known = [player for player in players if player.opening]
    if not known:
        return None
    if len(players) <= 2:
        builds = [" into ".join(filter(None, (p.opening, p.follow_up))) for p in known]
        reply = f", and {known[1].name} with {builds[1]}" if known[1:] else ""
        return f"{known[0].name} opened with {builds[0]}{reply}."
    teams: dict[int, list[str]] = {}
    for player in players:
        how = "computer" if player.computer else player.opening
        teams.setdefault(player.team, []).append(player.name + f" ({how})" * bool(how))
    return f"The openings were {' vs '.join(map(listed, teams.values()))}."


def ending_words(
    players: Sequence[Player],
    states: Sequence[State],
    curves: Mapping[int, Curve],
    ending: Ending,
) -> str:
    if ending.is_cut:
        result = ending_words(players, [], {}, ending._replace(is_cut=False))
        return f"The rest of the replay is lost. {result}"
    if winners := [player for player in players if player.result == "win"]:
        text, team = _victory(winners, players, ending), winners[0].team
        chances = curves[team].chances if team in curves and len(curves) == 2 else [0.5]
        if chances[-1] <= 1 - AHEAD:
            return f"{text}, though the estimates had them behind."
        text += f"{_supplies(ending.frame, team, players, states)}."
        if min(chances) <= 1 - FAR_AHEAD and not ending.is_guess:
            text += f" It was a comeback from a chance of {about_percent(min(chances))}."
        return text
    if any(player.result == "draw" for player in players):
        return "The game was drawn."
    if ending.lean:
        team, chance = ending.lean
        side = f"{team_words(team, players)} ({about_percent(chance)})"
        supplies = _supplies(ending.frame, team, players, states)
        return f"The result is unknown. The game leant to {side}{supplies}."
    return f"The result is unknown{', and the game was too close to call' * (len(curves) == 2)}."


def _victory(winners: Sequence[Player], players: Sequence[Player], ending: Ending) -> str:
    losers = [player for player in players if player.result == "loss"]
    faults = [
        f"{player.name} {'crashed' if 'crash' in player.fault else 'timed out'}"
        for player in losers
        if player.fault
    ]
    left = "was disconnected" if ending.was_disconnect else "left"
    gone = faults or [f"{p.name} {left}" for p in losers if p.left_frame == ending.frame]
    won = f"{listed(player.name for player in winners)} {'probably ' * ending.is_guess}won"
    return f"{listed(gone)}, and {won}" if gone else won


def _supplies(frame: int, team: int, players: Sequence[Player], states: Sequence[State]) -> str:
    """Only where they help to explain the result."""
    teams = teams_of(players)
    ours, theirs = (
        side.supply if side.supply < 30 else round(side.supply / 5) * 5
        for side in sides_at(frame, team, teams, states)
    )
    is_telling = ours > theirs > 0 and len(set(teams.values())) == 2
    return f", with ~{ours} supply to ~{theirs}" if is_telling else ""
