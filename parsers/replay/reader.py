"""A whole replay, from its bytes."""

import os
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple
from uuid import UUID

from comsat.broodwar import format_time
from comsat.broodwar.reprs import short_repr
from comsat.parsers.errors import DamagedReplayError, NotAReplayError, ReplayError
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.blocks import BAD_CHECKSUM, CUT_OFF, Block, BlockReader, checksum
from comsat.parsers.replay.commands import MAX_FRAME, Commands, parse_commands
from comsat.parsers.replay.extras import Extras, parse_extras
from comsat.parsers.replay.game_map import GameMap, parse_map
from comsat.parsers.replay.header import (
    BETA_HEADER_BYTES,
    HEADER_BYTES,
    LONG_NAME_BYTES,
    SLOT_COUNT,
    Participant,
    parse_header,
)
from comsat.parsers.replay.sniff import (
    BETA_SIGNATURE,
    MAX_FILE_BYTES,
    REPLAY_SIGNATURES,
    instead_of_replay,
    is_replay,
)
from comsat.parsers.replay.text import decode_text

MAX_COMMAND_BYTES = 64 << 20
MAX_MAP_BYTES = 32 << 20
_MAX_CHAT_LINES = 20_000
# The checksum of each signature, with which a file begins.
_FIRST_BYTES = tuple(checksum(signature).to_bytes(4, "little") for signature in REPLAY_SIGNATURES)
_BETA_WARNING = (
    "It is from the beta of patch 1.08, when some costs and build times were other than today's, "
    "so its builds are less sure."
)

Generation = Literal["legacy", "1.18-1.20", "1.21+"]


class ChatLine(NamedTuple):
    frame: int
    slot: int
    text: str


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class Replay:
    """What a replay file says. `comsat.analytics.summarize` infers teams and the winner.

    `damaged` means that part of the header, the commands or the map is lost or in doubt, and
    `garbled` that even what was read of the first two may be wrong. `warnings` tells of these and
    of lesser faults. `saver_id` is the `player_id` of whoever saved the file, known from chat.
    """

    generation: Generation
    frames: int
    seed: int
    started_at: datetime | None
    title: str
    host: str
    game_type: str
    lobby_map_name: str
    map: GameMap
    participants: tuple[Participant, ...]
    commands: Commands
    chat: tuple[ChatLine, ...]
    saver_id: int | None
    unit_limit: int
    shieldbattery_id: UUID | None
    damaged: bool
    garbled: bool
    warnings: tuple[str, ...]


def read_replay(path: str | os.PathLike[str]) -> Replay:
    """Read a replay file, as `parse_replay` does. Errors name the file."""
    if Path(path).is_dir():
        raise ReplayError(f"{path}: This is a folder. Name one replay, or ingest the folder.")
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size or MAX_FILE_BYTES  # a pipe has none
            return parse_replay(file.read(min(size, MAX_FILE_BYTES) + 1))
    except OSError as error:
        raise ReplayError(f"{path}: {error.strerror}.") from error
    except ReplayError as error:
        raise type(error)(f"{path}: {error}") from None


def parse_replay(data: bytes) -> Replay:
    """Parse a replay of any generation.

    A damaged or cut-off file gives what can be read, with `warnings`. Raises `NotAReplayError`
    for any other kind of file, and `DamagedReplayError` when the header is lost.
    """
    generation, blocks = open_blocks(data)
    modern = generation != "legacy"
    is_beta = data[12:16] == BETA_SIGNATURE
    header_block = _header_block(blocks, is_beta)
    if len(header_block.data) < (BETA_HEADER_BYTES if is_beta else HEADER_BYTES):
        raise DamagedReplayError(f"The replay's header {header_block.problem}; nothing is left.")
    command_block = blocks.read_sized(MAX_COMMAND_BYTES)
    map_block = (
        Block(b"", "is lost") if blocks.lost else blocks.read_sized(MAX_MAP_BYTES, common=True)
    )
    long_names = Block(b"")
    if modern and not blocks.lost:
        long_names = blocks.read(SLOT_COUNT * LONG_NAME_BYTES)
    extras = parse_extras(data, blocks.offset) if modern and not blocks.lost else Extras()

    names = b"" if long_names.problem else long_names.data
    header = parse_header(header_block.data, names, utf8=modern)
    commands = parse_commands(command_block.data)
    last_frame = int(commands.rows["frame"][-1]) if len(commands) else 0
    # Some tournament clients wrote leftover memory in place of the length.
    length_is_sound = last_frame <= header.frames <= MAX_FRAME
    parts = {"header": header_block, "map": map_block, "list of long names": long_names}
    warnings = _command_warnings(commands, command_block.problem, last_frame)
    damaged = bool(warnings or header_block.problem or map_block.problem)
    warnings += [f"The {part} {block.problem}." for part, block in parts.items() if block.problem]
    if not length_is_sound:
        warnings.append("The header's game length is nonsense; the last command's time is used.")
    if len(commands.of_kind(op.STATE_EDIT)):
        warnings.append("OpenBW edited the game's state, so its rules may not have held.")
    if is_beta:
        warnings.append(_BETA_WARNING)

    chat_rows = commands.of_kind(op.CHAT)[:_MAX_CHAT_LINES]
    return Replay(
        generation=generation,
        frames=header.frames if length_is_sound else last_frame,
        seed=header.seed,
        started_at=header.started_at,
        title=header.title,
        host=header.host,
        game_type=header.game_type,
        lobby_map_name=header.map_name,
        map=parse_map(map_block.data, header.map_name, header.map_tiles),
        participants=header.participants,
        commands=commands,
        chat=tuple(
            ChatLine(frame, slot, decode_text(command_block.data[at + 1 : at + 81], utf8=modern))
            for frame, at, slot in chat_rows[["frame", "offset", "value"]].tolist()
        ),
        # Chat is filed under whoever saved the replay; its payload names the speaker.
        saver_id=int(chat_rows["player_id"][0]) if len(chat_rows) else None,
        unit_limit=extras.unit_limit,
        shieldbattery_id=extras.shieldbattery_id,
        damaged=damaged,
        garbled=BAD_CHECKSUM in (header_block.problem, command_block.problem),
        warnings=tuple(warnings + extras.warnings),
    )


def open_blocks(data: bytes) -> tuple[Generation, BlockReader]:
    """The reader stands at the header."""
    generation = _generation(data)
    start = 20 if generation == "1.21+" else 16
    return generation, BlockReader(data, start, zlib=generation != "legacy")


def _header_block(blocks: BlockReader, is_beta: bool) -> Block:
    """A block does not state its size, but only the right one passes the checksum."""
    if is_beta and copy(blocks).read(HEADER_BYTES).problem:
        return blocks.read(BETA_HEADER_BYTES)
    return blocks.read(HEADER_BYTES)


def _generation(data: bytes) -> Generation:
    magic = data[12:16]
    if magic not in REPLAY_SIGNATURES:
        if len(data) < 16 and data[:4] in _FIRST_BYTES:
            raise DamagedReplayError(f"The replay's header {CUT_OFF}; nothing is left.")
        if is_replay(data):
            signature = magic.decode("ascii", "backslashreplace")
            raise ReplayError(f"The replay is damaged, or of an unknown version: {signature!r}.")
        raise NotAReplayError(f"This is {instead_of_replay(data)}.")
    if len(data) > MAX_FILE_BYTES:
        raise ReplayError(f"The file is above the limit of {MAX_FILE_BYTES >> 20} MB for a replay.")
    if magic == b"seRS":
        return "1.21+"
    return "1.18-1.20" if data[28:29] == b"\x78" else "legacy"


def _command_warnings(commands: Commands, problem: str | None, last_frame: int) -> list[str]:
    reach = f"commands were read up to {format_time(last_frame)}"
    if problem:
        return [f"The command list {problem}; {reach if len(commands) else 'none was read'}."]
    warnings = []
    if commands.unread_records:
        warnings.append(
            f"{commands.unread_records:,} records hold unknown commands, as a mod's would, "
            "and were not read to their end."
        )
    if commands.unread_bytes:
        warnings.append(f"The command list is garbled or too long; {reach}.")
    return warnings
