"""A game's fights and events as one list, in groups that can be turned off."""

from collections.abc import Iterator
from typing import NamedTuple

from comsat.analytics.story.battles import as_one, runs_of, total_lost
from comsat.analytics.story.wording import (
    detail_words,
    event_words,
    fight_winner,
    fight_words,
    loss_words,
)
from comsat.dashboards.links import Links
from comsat.queries.one_game.narrative import GameStory
from comsat.queries.what_if.real_fights import lacks_armies

# Whether each is on at first.
GROUPS = {
    "fights": True,
    "attacks": True,
    "expansions": True,
    "moves": False,
    "skirmishes": False,
    "spells": False,
}
_EVENT_GROUPS = {"expand": "expansions", "scout": "moves", "move-out": "moves", "spell": "spells"}
_LEAST_FIGHT_VALUE, _LEAST_FIGHT_SHARE = 200, 0.12  # of the bloodiest. Less is a skirmish


class Moment(NamedTuple):
    """`slot` is who did it, or one who won it. `what_if` leads to the Battle page."""

    frame: int
    group: str
    slot: int | None
    x: int
    y: int
    text: str
    detail: str | None
    what_if: str | None = None


def moments(told: GameStory, link: Links) -> list[Moment]:
    return sorted([*_events(told), *_fights(told, link)], key=lambda moment: moment.frame)


def _fights(told: GameStory, link: Links) -> Iterator[Moment]:
    runs = runs_of(told.fights)
    battles = list(map(as_one, runs))
    numbers = {fight: str(number) for number, fight in enumerate(told.fights, 1)}
    can_simulate = not (link.static or lacks_armies(told.fights))
    least = max(_LEAST_FIGHT_VALUE, _LEAST_FIGHT_SHARE * max(map(total_lost, battles), default=0))
    in_story = {(line.frame, line.x, line.y) for line in told.lines}
    for battle, run in zip(battles, runs, strict=True):
        parts = ",".join(numbers[fight] for fight in run)
        is_fight = total_lost(battle) >= least or (battle.frame, battle.x, battle.y) in in_story
        winner, slots = fight_winner(battle, told.players), [one.slot for one in battle.fighters]
        yield Moment(
            battle.frame,
            "fights" if is_fight else "skirmishes",
            next((p.slot for p in told.players if p.team == winner and p.slot in slots), None),
            battle.x,
            battle.y,
            fight_words(battle, told.players),
            loss_words(battle, told.players),
            link("battle", game=told.game_id, fight=parts) if can_simulate else None,
        )


def _events(told: GameStory) -> Iterator[Moment]:
    for event in told.events:
        group, words = _EVENT_GROUPS.get(event.kind, "attacks"), event_words(event, told.players)
        yield Moment(event.frame, group, event.slot, event.x, event.y, words, detail_words(event))
