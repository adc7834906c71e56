"""A game in a few lines, as a commentator would tell it."""

from collections.abc import Sequence
from typing import NamedTuple

from comsat.analytics.story.battles import join_fights, pixels_apart, total_lost
from comsat.analytics.story.events.forces import LAST_RUSH_FRAME
from comsat.analytics.story.events.words import make_up_value
from comsat.analytics.story.first_and_last_lines import Ending, ending_words, opening_words
from comsat.analytics.story.records import Event, Fight
from comsat.analytics.story.turning_points import (
    AHEAD,
    FAR_AHEAD,
    State,
    Swing,
    largest_swings,
    sides_at,
    team_curves,
)
from comsat.analytics.story.wording import (
    Player,
    about,
    deed_words,
    fight_winner,
    fight_words,
    listed,
    loss_words,
    rush_words,
    team_losses,
    team_words,
    teams_of,
)
from comsat.broodwar import format_time, parse_time

_MOST_TURNS = 3
_FIRST_BLOOD_VALUE = 200  # more than a scout and a Zergling or two
_NOTABLE_SHARE = 0.4  # of the largest fight's weight
_CAUSE_FRAMES, _CAUSE_PIXELS = parse_time("0:40"), 800
_CAUSE_SHARE = 0.25  # of the losses in the largest fight of that time
_LAG_FRAMES = parse_time("0:15")  # a loss can take this long to show in the states
_CLEARLY_AHEAD = 2 / 3
_LEAST_QUIET_SWING = 0.2
_LEAST_LEAD_VALUE, _LEAST_LEAD_RATIO = 400, 1.2  # the price of a base
_WORKER_VALUE = 50
_FIRST_QUIET_FRAME = parse_time("3:00")  # until then a lead is only a difference of openings
# A force is credited with a fight if it has so much of its side's army, and of all that died.
_LEAST_STAKE_SHARE, _LEAST_LOSS_SHARE = 0.5, 0.1
_LARGEST_RAID_VALUE = 2500  # a group of Mutalisks
# What can start a fight, the most telling first.
_BLOWS = ("nuke", "recall", "nydus", "drop", "harass", "attack")
_RAIDS = ("drop", "harass")
_MARCHES = ("move-out", "attack", "harass")
_SURPRISES = ("nuke", "recall", "nydus", "proxy", "drop")


class Line(NamedTuple):
    """`kind` is opening, first blood, turning point, fight, event or ending.

    A turning point has the `team` that it favoured, and that team's chance before and after.
    """

    kind: str
    frame: int
    text: str
    detail: str | None = None  # a fight's losses, and what came of it
    x: int | None = None
    y: int | None = None
    team: int | None = None
    chance_before: float | None = None
    chance_after: float | None = None


def narrate(
    players: Sequence[Player],
    fights: Sequence[Fight],
    events: Sequence[Event],
    states: Sequence[State],
    ending: Ending,
) -> list[Line]:
    """In order of time. The fights, events and states are those up to the ending."""
    curves = team_curves(states, teams_of(players))
    battles = join_fights(fights)
    told: dict[Fight, Swing | None] = {}
    middle: list[Line] = []
    turns: list[Swing] = []
    for swing in largest_swings(curves, 2 * _MOST_TURNS):
        if len(turns) == _MOST_TURNS:
            break
        if (battle := _cause(swing, battles, players)) and battle not in told:
            told[battle] = swing
            turns.append(swing)
        elif not battle and not middle and (middle := _quiet_turn(swing, players, states)):
            turns.append(swing)
    first_blood = next((b for b in battles if total_lost(b) >= _FIRST_BLOOD_VALUE), None)
    for rank, battle in enumerate(_notable(battles, players)):
        if rank == 0 or len(told) < _MOST_TURNS:
            told.setdefault(battle)
    if first_blood and all(first_blood.frame <= battle.frame for battle in told):
        told.setdefault(first_blood)
    blows = {battle: _blow(battle, events, players) for battle in told}
    for battle, turn in told.items():
        line = _battle_line(battle, blows[battle], battle is first_blood, players)
        if turn:
            line = _as_turn(line, turn, f"{line.detail} That {_effect(turn, turns, players)}.")
        middle.append(line)
    middle += _rushes(events, players)
    known = [*filter(None, blows.values()), *_rush_arrivals(events)]
    middle += _surprises(events, known, players, len(middle))
    opening = opening_words(players)
    return [
        *([Line("opening", 0, opening)] if opening else ()),
        *sorted(middle, key=lambda line: line.frame),
        Line("ending", ending.frame, ending_words(players, states, curves, ending)),
    ]


def _notable(battles: Sequence[Fight], players: Sequence[Player]) -> list[Fight]:
    """The weightiest first."""
    weights = {b: _weight(b, players) for b in battles if total_lost(b) >= _FIRST_BLOOD_VALUE}
    least = _NOTABLE_SHARE * max(weights.values(), default=0)
    return sorted((b for b in weights if weights[b] >= least), key=lambda b: -weights[b])


def _weight(fight: Fight, players: Sequence[Player]) -> int:
    """An uneven trade counts for more than an even one of the same size."""
    losses = team_losses(fight, players).values()
    return sum(losses) + max(losses) - min(losses)


def _cause(swing: Swing, battles: Sequence[Fight], players: Sequence[Player]) -> Fight | None:
    """The fight of that time that the rising team won by the most."""

    def gain(battle: Fight) -> int:
        return total_lost(battle) - 2 * team_losses(battle, players)[swing.team]

    during = [
        battle
        for battle in battles
        if battle.frame <= swing.end_frame and battle.end_frame >= swing.frame - _LAG_FRAMES
    ]
    least = max(_FIRST_BLOOD_VALUE, _CAUSE_SHARE * max(map(total_lost, during), default=0))
    causes = [
        battle
        for battle in during
        if total_lost(battle) >= least and fight_winner(battle, players) == swing.team
    ]
    return max(causes, key=gain, default=None)


def _blow(battle: Fight, events: Sequence[Event], players: Sequence[Player]) -> Event | None:
    """What began it. A Shuttle or some Vultures at the edge of a whole army did not."""
    slots = {fighter.slot for fighter in battle.fighters}
    hosts = [p.slot for p in players if battle.place.removeprefix("outside ") in _homes_of(p)]
    near = [
        event
        for event in events
        if event.kind in _BLOWS
        and event.slot in slots
        and event.slot not in hosts
        and abs(event.frame - battle.frame) <= _CAUSE_FRAMES
        and event.frame <= battle.end_frame
        and pixels_apart(battle, event) <= _CAUSE_PIXELS
        and _is_large_enough(event, battle, players)
    ]
    return min(near, key=lambda event: _BLOWS.index(event.kind), default=None)


def _is_large_enough(event: Event, battle: Fight, players: Sequence[Player]) -> bool:
    teams = teams_of(players)
    side = [one for one in battle.fighters if teams[one.slot] == teams[event.slot]]
    stake = max(sum(one.army_value for one in side), sum(one.lost_value for one in side))
    if event.kind in _RAIDS and stake > _LARGEST_RAID_VALUE:
        return False
    if event.kind not in _MARCHES or not event.detail:  # only these have a count of units
        return True
    least = max(_LEAST_STAKE_SHARE * stake, _LEAST_LOSS_SHARE * total_lost(battle))
    return make_up_value(event.detail) >= least


def _homes_of(player: Player) -> tuple[str, str]:
    return f"{player.name}'s main", f"{player.name}'s natural"


def _outcome(blow: Event, battle: Fight, players: Sequence[Player]) -> str:
    team, winner = teams_of(players)[blow.slot], fight_winner(battle, players)
    if winner is None:
        return ", for an even trade" if len(team_losses(battle, players)) == 2 else ""
    if blow.kind in _RAIDS:
        return ", and it paid off" if winner == team else ", and paid for it"
    return ", and came out on top" if winner == team else ", and came off worse"


def _battle_line(
    battle: Fight, blow: Event | None, is_first: bool, players: Sequence[Player]
) -> Line:
    if blow:
        what = deed_words(blow._replace(place=battle.place), players)
        what += _outcome(blow, battle, players)
    else:
        what = fight_words(battle, players, "won the first real fight" if is_first else None)
    kind, losses = "first blood" if is_first else "fight", f"{loss_words(battle, players)}."
    return Line(kind, battle.frame, f"{what}.", losses, battle.x, battle.y)


def _as_turn(line: Line, swing: Swing, detail: str | None = None) -> Line:
    return line._replace(
        kind="turning point",
        detail=detail,
        team=swing.team,
        chance_before=swing.before,
        chance_after=swing.after,
    )


def _effect(swing: Swing, others: Sequence[Swing], players: Sequence[Player]) -> str:
    who = team_words(swing.team, players)
    if swing.after < 1 - AHEAD:
        return f"gave {who} some hope"
    if swing.after < AHEAD:
        return f"brought {who} back into the game"
    if swing.before < 1 - _CLEARLY_AHEAD and swing.after > _CLEARLY_AHEAD:
        return f"turned the game around for {who}"
    if swing.before >= AHEAD:
        return f"put {who} further ahead"
    if swing.after >= FAR_AHEAD:
        return f"put {who} far ahead"
    had_led = any(
        other.team == swing.team and other.frame < swing.frame and other.after >= AHEAD
        for other in others
    )
    return f"put {who} ahead{' again' * had_led}"


def _quiet_turn(swing: Swing, players: Sequence[Player], states: Sequence[State]) -> list[Line]:
    """No one fight explains it, so it tells how the sides then stood."""
    ours, theirs = sides_at(swing.end_frame, swing.team, teams_of(players), states)
    leads = []
    if ours.bases > theirs.bases:
        leads.append(f"{ours.bases} bases to {theirs.bases}")
    if _is_material(_WORKER_VALUE * ours.workers, _WORKER_VALUE * theirs.workers):
        leads.append(f"~{ours.workers} workers to ~{theirs.workers}")
    if _is_material(ours.army_value, theirs.army_value):
        enemy = about(theirs.army_value) if theirs.army_value else "none"
        leads.append(f"an army of {about(ours.army_value)} to {enemy}")
    is_large = swing.after - swing.before >= _LEAST_QUIET_SWING
    if not (leads and is_large) or swing.end_frame < _FIRST_QUIET_FRAME:
        return []
    further = "further " * (swing.before >= AHEAD)
    deed = f"pulled {further}ahead" if swing.after >= AHEAD else "made up ground"
    text = f"{team_words(swing.team, players)} {deed}, with {listed(leads)}."
    return [_as_turn(Line("", swing.end_frame, text), swing)]


def _is_material(our_value: int, their_value: int) -> bool:
    return our_value >= max(their_value + _LEAST_LEAD_VALUE, _LEAST_LEAD_RATIO * their_value)


def _rushes(events: Sequence[Event], players: Sequence[Player]) -> list[Line]:
    """A line for each player who rushed, at the time that they began."""
    lines = []
    for player in players:
        if own := [e for e in events if e.kind == "rush" and e.slot == player.slot]:
            first, *later = sorted(own, key=lambda event: event.frame)
            more = "".join(f", and {rush_words(e)} at {format_time(e.frame)}" for e in later)
            text = f"{deed_words(first, players)}{more}."
            lines.append(Line("event", first.frame, text, None, first.x, first.y))
    return lines


def _rush_arrivals(events: Sequence[Event]) -> list[Event]:
    rushers = {event.slot for event in events if event.kind == "rush"}
    return [
        event
        for event in events
        if event.kind in _MARCHES and event.slot in rushers and event.frame <= LAST_RUSH_FRAME
    ]


def _surprises(
    events: Sequence[Event], told: Sequence[Event], players: Sequence[Player], lines: int
) -> list[Line]:
    """The first of the rarest kinds. A game with few fights is told by its attacks too."""
    is_short = lines < _MOST_TURNS - 1
    kinds = (*_SURPRISES, "attack", "harass", "expand", "move-out") if is_short else _SURPRISES[:-1]
    firsts = [
        min(of_kind, key=lambda event: event.frame)
        for kind in kinds
        if (of_kind := [event for event in events if event.kind == kind])
    ]
    return [
        Line("event", event.frame, f"{deed_words(event, players)}.", None, event.x, event.y)
        for event in firsts
        if event not in told
    ][: max(_MOST_TURNS - lines, 1)]
