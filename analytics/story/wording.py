"""Fights and events as sentences. Every figure is an estimate, so it is rounded and has a ~."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from comsat.analytics.story.records import Event, Fight

_CLEAR_WIN_RATIO, _CLEAR_WIN_VALUE = 1.3, 50
LEAST_LOSS = 25  # a Zergling
_BATTLE_VALUE = 1500
_BYSTANDER_SHARE = 0.25
_WORKERS_WORTH_A_WORD = 3
_DEEDS = {
    "scout": "scouted {place}",
    "expand": "expanded to {place}",
    "proxy": "built a proxy {at}",
    "rush": "began {rush} {against}",
    "move-out": "moved out",
    "attack": "attacked {into}",
    "harass": "harassed {into}",
    "drop": "dropped {at}",
    "recall": "recalled {to}",
    "nydus": "opened a Nydus Canal {at}",
    "nuke": "launched a nuke {on}",
    "spell": "cast {detail} {at}",
}


class Player(NamedTuple):
    """As in the table of players."""

    slot: int
    name: str
    team: int
    result: str = "unknown"
    computer: bool = False
    opening: str | None = None
    follow_up: str | None = None
    left_frame: int | None = None
    fault: str | None = None


def about(value: float) -> str:
    """Minerals plus gas, no finer than they are known."""
    step = 25 if value < 200 else 50 if value < 1000 else 100
    return f"~{max(round(value / step), 1) * step:,}"


def about_percent(chance: float) -> str:
    return f"~{min(max(round(chance * 20) * 5, 5), 95)}%"


def listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def at_place(place: str, preposition: str | None = None) -> str:
    """A place such as "near 9 o'clock" has its own preposition."""
    if place.startswith(("near ", "outside ")):
        return place
    is_area = place.endswith(("main", "the centre"))
    return f"{preposition or ('in' if is_area else 'at')} {place}".strip()


def teams_of(players: Sequence[Player]) -> dict[int, int]:
    return {player.slot: player.team for player in players}


def team_losses(fight: Fight, players: Sequence[Player]) -> Counter[int]:
    """A third team that had and lost little there is left out."""
    teams, losses, stakes = teams_of(players), Counter[int](), Counter[int]()
    for fighter in fight.fighters:
        losses[teams[fighter.slot]] += fighter.lost_value
        stakes[teams[fighter.slot]] += fighter.lost_value + fighter.army_value
    for team, stake in stakes.most_common()[2:]:
        if stake < _BYSTANDER_SHARE * max(stakes.values()):
            del losses[team]
    return losses


def fight_winner(fight: Fight, players: Sequence[Player]) -> int | None:
    """Of two teams, the one that lost clearly less. Among more, who killed what is unknown."""
    losses = team_losses(fight, players).most_common()
    if len(losses) != 2:
        return None
    (_, most), (team, least) = losses
    return team if most >= max(_CLEAR_WIN_RATIO * least, least + _CLEAR_WIN_VALUE) else None


def fighters_of(fight: Fight, team: int, players: Sequence[Player]) -> str:
    slots = {fighter.slot for fighter in fight.fighters}
    names = [player.name for player in players if player.team == team and player.slot in slots]
    return listed(names) if len(names) < 3 else team_words(team, players)


def fight_words(fight: Fight, players: Sequence[Player], deed: str | None = None) -> str:
    """Such as "Bisu won a battle in the centre", with any `deed` in place of the winning."""
    kind = "battle" if sum(one.lost_value for one in fight.fighters) >= _BATTLE_VALUE else "fight"
    if (winner := fight_winner(fight, players)) is None:
        what = "An even" if len(team_losses(fight, players)) == 2 else "A many-sided"
        return f"{what} {kind} {at_place(fight.place)}"
    who = fighters_of(fight, winner, players)
    if fight.place.startswith(f"{who}'s ") and not deed:
        return f"{who} held {_as_own(fight.place, who)}"
    return f"{who} {deed or f'won a {kind}'} {at_place(_as_own(fight.place, who))}"


def _as_own(place: str, name: str) -> str:
    return place.replace(f"{name}'s ", "their ", 1)


def loss_words(fight: Fight, players: Sequence[Player]) -> str:
    """Such as "Flash lost ~900 with ~6 workers, Bisu ~400". The worst off comes first."""
    parts: list[str] = []
    for team, value in team_losses(fight, players).most_common():
        slots = {player.slot for player in players if player.team == team}
        workers = sum(one.lost_workers for one in fight.fighters if one.slot in slots)
        buildings = sum(one.lost_buildings for one in fight.fighters if one.slot in slots)
        among = [f"~{workers} workers"] * (workers >= _WORKERS_WORTH_A_WORD)
        among += ["a building" if buildings == 1 else f"~{buildings} buildings"] * (buildings > 0)
        lost = about(value) if value >= LEAST_LOSS else "next to nothing"
        lost += f" ({', '.join(among)})" if among else ""
        parts.append(f"{fighters_of(fight, team, players)} {'' if parts else 'lost '}{lost}")
    return ", ".join(parts)


def event_words(event: Event, players: Sequence[Player]) -> str:
    """Such as "Bisu dropped in Flash's main". A spell and a rush have their detail in it."""
    names: dict[int | None, str] = {player.slot: player.name for player in players}
    name, target = names[event.slot], names.get(event.target_slot)
    place = _as_own(event.place, name)
    into = "in the centre" if place == "the centre" else place
    deed = _DEEDS.get(event.kind, "{kind} {at}").format(
        kind=event.kind,
        rush=rush_words(event),
        against=f"against {target}" if target else at_place(place),
        detail=event.detail or "a spell",
        place=place,
        at=at_place(place),
        into=into,
        to=at_place(place, "into"),
        on=at_place(place, "at"),
    )
    return f"{name} {deed}"


def rush_words(event: Event) -> str:
    """Such as "a Zergling rush"."""
    return f"a {event.detail.removesuffix('s')} rush" if event.detail else "a rush"


def detail_words(event: Event) -> str | None:
    """The size of an army is an estimate."""
    if event.detail is None or event.kind in ("spell", "rush"):
        return None
    if event.kind in ("attack", "harass", "move-out"):
        return re.sub(r"\b([3-9]|\d\d+) ", r"~\1 ", event.detail)
    return event.detail


def deed_words(event: Event, players: Sequence[Player]) -> str:
    """The event with its detail, such as "Bisu attacked Flash's natural with ~9 Dragoons"."""
    words, detail = event_words(event, players), detail_words(event)
    if detail and event.kind in ("attack", "harass", "move-out"):
        return f"{words} with {listed(detail.split(', ')[:2])}"
    return f"{words} ({detail})" if detail else words


def team_words(team: int, players: Sequence[Player]) -> str:
    names = [player.name for player in players if player.team == team]
    return listed(names) if len(names) < 3 else f"{names[0]}'s team"
