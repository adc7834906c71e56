"""Which replays are copies of one game.

Each player's copy differs in length, chat and leaves. Copies share a lobby, but so do bot games
with a fixed seed, so their commands have to agree as well.
"""

import base64
import hashlib
from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.parsers import Replay
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_CHECKPOINT_FRAMES = 240
_FACTOR, _PRIME = 1_000_003, 4_294_967_291
_FACTOR_CUBED = _FACTOR**3 % _PRIME  # below 2**31, so that a hash times it fits in 64 bits


class Copy(NamedTuple):
    report_id: str
    checkpoints: bytes
    frames: int
    dated: bool
    damaged: bool
    left_frames: list[int | None]  # by slot; empty after a disconnect, which each side sees its way

    def could_be_part_of(self, longer: "Copy") -> bool:
        # With no commands to compare, only a seed that is a time of day is proof.
        comparable = bool(self.checkpoints) or self.dated
        if not comparable or not longer.checkpoints.startswith(self.checkpoints):
            return False
        # Deterministic bots repeat a game until one of them crashes, which shows as a leave.
        end = min(self.frames, longer.frames - _CHECKPOINT_FRAMES)
        return all(
            ours is None
            or ours > end
            or (theirs is not None and theirs < ours + _CHECKPOINT_FRAMES)
            for ours, theirs in zip(self.left_frames, longer.left_frames, strict=False)
        )


def short_id(content: bytes) -> str:
    """Twelve characters that stand for some content."""
    return id_of_digest(hashlib.sha256(content).digest())


def id_of_digest(sha256: bytes) -> str:
    return base64.b32encode(sha256[:10]).decode().lower()[:12]


def lobby_key(replay: Replay) -> str:
    slots = [(player.slot, str(player.race), player.name) for player in replay.participants]
    return short_id(repr((replay.seed, replay.lobby_map_name, slots)).encode())


def checkpoints(replay: Replay) -> bytes:
    """A running hash of the unit commands, every ten seconds. A shorter copy's is a prefix.

    Warehouses keep these for files that are gone, so the hash must never change.
    """
    if replay.garbled or not len(replay.commands):
        return b""
    marks = np.zeros(replay.commands.rows["frame"][-1] // _CHECKPOINT_FRAMES, "<u4")
    _hash_commands(replay.commands.rows, marks)
    return marks.tobytes()


@kernel
def _hash_commands(rows: Rows, marks: NDArray[np.uint32]) -> None:
    running, marked = np.int64(0), 0
    for index in range(len(rows)):
        row = rows[index]
        while marked < row["frame"] // _CHECKPOINT_FRAMES:
            marks[marked] = running
            marked += 1
        if op.IS_UNIT_COMMAND[row["opcode"]] and row["player_id"] < 128:  # not a lobby observer
            own = (np.int64(row["frame"]) + row["opcode"]) * _FACTOR + row["x"] + row["value"]
            own = own % _PRIME * _FACTOR + row["y"] + row["unit_type"]
            running = (running * _FACTOR_CUBED + own) % _PRIME


def game_ids(copies: list[Copy]) -> dict[str, str]:
    """For the reports of one lobby, the id of each one's game: that of its longest copy."""
    leaders: list[Copy] = []  # in the order of their checkpoints
    ids, by_checkpoints = {}, attrgetter("checkpoints")
    for copy in sorted(
        copies, key=lambda c: (-len(c.checkpoints), c.damaged, -c.frames, c.report_id)
    ):
        first = bisect_left(leaders, copy.checkpoints, key=by_checkpoints)
        fits: list[Copy] = []
        for at in range(first, len(leaders)):
            if len(fits) > 1 or not leaders[at].checkpoints.startswith(copy.checkpoints):
                break
            if copy.could_be_part_of(leaders[at]):
                fits.append(leaders[at])
        if len(fits) != 1:
            leaders.insert(first, copy)
        ids[copy.report_id] = fits[0].report_id if len(fits) == 1 else copy.report_id
    return ids
