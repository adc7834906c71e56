"""What became of an order."""

from enum import IntEnum


class Verdict(IntEnum):
    STARTED = 0
    REPEATED = 1
    NO_MINERALS = 2
    NO_GAS = 3
    NO_SUPPLY = 4
    QUEUE_FULL = 5
    ORDERED_AGAIN = 6
    SITE_REUSED = 7
    CALLED_AWAY = 8
    LEFT_IN_QUEUE = 9
    CANCELLED_IN_QUEUE = 10
    TOO_LATE = 11
    NO_MAKER = 12
    LANDING = 13
    NYDUS_EXIT = 14
    PROVEN = 15  # started, beyond doubt

    @property
    def words(self) -> str:
        """As the warehouse and `--explain` spell it."""
        return "started" if self is Verdict.PROVEN else self.name.lower().replace("_", " ")

    @property
    def reason(self) -> str:
        return _REASONS[self]


_REASONS = {
    Verdict.STARTED: "the bank and the supply probably allowed it",
    Verdict.PROVEN: "a later order proves it",
    Verdict.REPEATED: "another click of the same burst took effect",
    Verdict.NO_MINERALS: "the minerals were probably not there",
    Verdict.NO_GAS: "the gas was probably not there",
    Verdict.NO_SUPPLY: "there was no room in the supply",
    Verdict.QUEUE_FULL: "the queue already held five",
    Verdict.ORDERED_AGAIN: "the game let it be ordered again, so it had not begun",
    Verdict.SITE_REUSED: "the site was still free for a later order",
    Verdict.CALLED_AWAY: "the worker got another order first",
    Verdict.LEFT_IN_QUEUE: "it never reached the head of the queue",
    Verdict.CANCELLED_IN_QUEUE: "it was cancelled while it waited in the queue",
    Verdict.TOO_LATE: "the game ended first",
    Verdict.LANDING: "a lifted building lands, and nothing is built",
    Verdict.NO_MAKER: "nothing that could make it was selected",
    Verdict.NYDUS_EXIT: "a canal gets its free exit",
}
