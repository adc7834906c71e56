"""One player's clicks, written out, and the build that is inferred from them."""

from comsat.analytics import build_orders
from comsat.broodwar import item_named
from tests.plain_map import BASES, PLAIN_MAP
from tests.support import parsed
from tools import clicks
from tools.replay_writer import Command, Recording, Seat

BASE = BASES[0][0]
DEPOT, WORKER, PATCH = 1, 11, 900  # tags. The first four workers are 11 to 14
PATCH_AT = BASE.centre[0] - 192, BASE.centre[1] - 96
NEARBY = 15, 10


class Script:
    """Starts with four workers mining, which bring about 0.18 minerals a frame."""

    def __init__(self, race, *, bot=False):
        self.race, self.commands = race, []
        for number in range(4):
            self.mine(10 + (0 if bot else 8 * number), WORKER + number)

    def do(self, frame, tags, *bodies):
        tags = tags if isinstance(tags, list) else [tags]
        self.commands += [Command(frame, 0, body) for body in (clicks.select(*tags), *bodies)]
        return self

    def make(self, frame, tags, name, tile=NEARBY):
        return self.do(frame, tags, clicks.produce(item_named(name), tile))

    def mine(self, frame, tag):
        return self.do(frame, tag, clicks.right_click(*PATCH_AT, PATCH))

    def recording(self, frames):
        seats = [Seat(0, 0, b"Ann", self.race), Seat(1, 1, b"Bob", "Zerg")]
        return Recording(seats, frames, self.commands, PLAIN_MAP)

    def infer(self, frames=20_000):
        return build_orders(parsed(self.recording(frames)))[0]

    def starts(self, name):
        return [step for step in self.infer().steps if step.item.name == item_named(name).name]

    def verdicts(self):
        return [order.verdict for order in self.infer().orders]
