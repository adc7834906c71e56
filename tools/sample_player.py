"""Turns a build into a player's clicks. The economy model says when each thing can start."""

import random
from collections import Counter
from collections.abc import Iterator

from comsat.analytics import playable_build
from comsat.analytics.books.playing import ProductionManager
from comsat.analytics.economy.simulation import Made
from comsat.analytics.step import Step
from comsat.broodwar import Item, Kind, Race, item_named
from comsat.broodwar.production import Production, production_of
from tools import clicks
from tools.sample_ladder import Base, Opening, Point

# From the order to the start, for a worker that is already at the site.
_PLACING_FRAMES = {Race.PROTOSS: 3, Race.TERRAN: 13, Race.ZERG: 35}
_ITEMS_AFTER_THE_START = 130

Played = list[tuple[Item, Made, str | None]]


def _items(text: str) -> list[Item]:
    items = []
    for entry in text.split(","):
        count, _, name = entry.strip().partition(" ")
        items += [item_named(name)] * int(count) if count.isdigit() else [item_named(entry)]
    return items


def play(race: Race, opening: Opening, frames: int) -> Played:
    """Each item as the model plays it, with what it waited for."""
    items = _items(opening.start) + _items(opening.cycle) * (
        _ITEMS_AFTER_THE_START // len(_items(opening.cycle))
    )
    build, _ = playable_build("sample", race, [Step(item, 0, 0) for item in items], "ualbertabot")
    manager = ProductionManager(build)
    for entry in build.entries:
        if manager.game.frame < frames:
            manager.play(entry)
    return [
        (started.item, made, started.waited_for)
        for started, made in manager.log
        if made.frame < frames
    ]


class SamplePlayer:
    """Clicks as sloppily as a person: too early, twice over, and on things that need no click."""

    def __init__(
        self, race: Race, bases: tuple[Base, ...], tags: Iterator[int], dice: random.Random
    ) -> None:
        self.race, self.bases, self.new_tags, self.dice = race, bases, tags, dice
        self.tags = {1: next(tags)}  # by the model's serial. The first is the depot
        self.patch_tag = next(tags)
        self.miners = {next(tags): 0 for _ in range(4)}  # the frame from which each is free
        self.army: dict[int, int] = {}
        self.placed: Counter[str] = Counter()
        self.commands: list[tuple[int, bytes]] = []

    def clicks_for(self, played: Played, frames: int) -> list[tuple[int, bytes]]:
        """The (frame, command) pairs of a game."""
        self._click(0, [self.tags[1]], clicks.assign_group(1))
        for number, tag in enumerate(self.miners):
            self._mine(10 + 8 * number, tag)
        last_frame = 0
        for item, made, waited_for in played:
            if production_of(item) == Production.PLACED:
                self._build(item, made)
            else:
                self._order(item, made, last_frame if waited_for == "minerals" else made.frame)
            last_frame = made.frame
        for frame in range(100, frames, 50):
            self._fidget(frame + self.dice.randrange(40))
        return [(frame, body) for frame, body in self.commands if frame < frames]

    def _order(self, item: Item, made: Made, short_since_frame: int) -> None:
        tag = next(self.new_tags) if made.maker is None else self.tags[made.maker]
        early_frame = made.frame - self.dice.randrange(30, 70)
        if early_frame > short_since_frame and self.dice.random() < 0.5:
            self._click(early_frame, [tag], *[clicks.produce(item)] * self.dice.randint(1, 3))
        self._click(max(made.frame - 1, 0), [tag], clicks.produce(item))
        keeps_tag = self.race is Race.ZERG
        self.tags[made.serial] = tag = tag if keeps_tag else next(self.new_tags)
        if "worker" in item.traits:
            self._mine(made.complete_frame + 10, tag)
        elif item.kind is Kind.UNIT and item.supply_halves:
            self.army[tag] = made.complete_frame + 10

    def _build(self, item: Item, made: Made) -> None:
        x, y = self._site(item)
        centre = 32 * x + 16 * item.tile_width, 32 * y + 16 * item.tile_height
        order_frame = made.frame - _PLACING_FRAMES[self.race]
        leave_frame = max(order_frame - (300 if "depot" in item.traits else 110), 50)
        builder = self._take_miner(leave_frame)
        self._click(leave_frame, [builder], clicks.right_click(*centre))
        self._click(order_frame, [builder], clicks.produce(item, (x, y)))
        is_gas = "refinery" in item.traits
        self.tags[made.serial] = (
            builder if self.race is Race.ZERG and not is_gas else next(self.new_tags)
        )
        if self.race is not Race.ZERG:
            self._mine(
                (made.complete_frame if self.race is Race.TERRAN else made.frame) + 30, builder
            )
        if is_gas:
            crew = [self._take_miner(made.complete_frame) for _ in range(3)]
            self._click(
                made.complete_frame + 40, crew, clicks.right_click(*centre, self.tags[made.serial])
            )

    def _take_miner(self, frame: int) -> int:
        tag = min(self.miners, key=lambda tag: max(self.miners[tag], frame))
        del self.miners[tag]
        return tag

    def _mine(self, frame: int, tag: int) -> None:
        x, y = self.bases[0].centre
        self._click(frame, [tag], clicks.right_click(x - 192, y - 96, self.patch_tag))
        self.miners[tag] = frame + 1

    def _site(self, item: Item) -> Point:
        group = next(iter(item.traits & {"depot", "refinery"}), "other")
        number = self.placed[group]
        self.placed[group] += 1
        if group != "other":
            return self.bases[number + 1].depot if group == "depot" else self.bases[number].geyser
        x, y = self.bases[0].depot
        return x + 5 + 4 * (number % 4), y - 6 + 3 * (number // 4)

    def _fidget(self, frame: int) -> None:
        army = [tag for tag, ready_frame in self.army.items() if ready_frame < frame]
        if army and self.dice.random() < 0.6:
            x, y = (n + self.dice.randrange(100, 500) for n in self.bases[0].centre)
            self._click(frame, army[-8:], *[clicks.right_click(x, y)] * 2)
        else:
            self.commands += [(frame, clicks.recall_group(1))] * self.dice.randint(1, 3)

    def _click(self, frame: int, tags: list[int], *bodies: bytes) -> None:
        for repeat, body in enumerate(bodies):
            self.commands += [
                (frame + 4 * repeat, clicks.select(*tags)),
                (frame + 4 * repeat, body),
            ]
