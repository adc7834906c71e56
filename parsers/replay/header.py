"""The 633-byte header: the lobby's settings and its slots."""

import struct
from dataclasses import dataclass
from datetime import UTC, datetime

from comsat.broodwar import Race
from comsat.parsers.replay.text import decode_text, until_nul

HEADER_BYTES = 0x279
BETA_HEADER_BYTES = 0x271  # the same, without the last eight
LONG_NAME_BYTES = 96
SLOT_COUNT = 12

GAME_TYPES = {
    2: "Melee",
    3: "Free For All",
    4: "One on One",
    5: "Capture the Flag",
    6: "Greed",
    7: "Slaughter",
    8: "Sudden Death",
    9: "Ladder",
    10: "Use Map Settings",
    11: "Team Melee",
    12: "Team Free For All",
    13: "Team Capture the Flag",
    15: "Top vs Bottom",
}
RACES = {0: Race.ZERG, 1: Race.TERRAN, 2: Race.PROTOSS}

OPENBW_HOST = "openbw game"

_COMPUTER, _HUMAN = 1, 2
_SLOT = struct.Struct("<IIBBB25s")
_FIRST_REPLAYS = datetime(2001, 1, 1, tzinfo=UTC)  # they came with patch 1.08


@dataclass(frozen=True, slots=True)
class Participant:
    """Someone in a slot: a player, a built-in computer, or an observer who took a player's slot.

    Commands carry `player_id`, which computers lack. Start locations, chat and alliances go by
    `slot`. `force` is the lobby's team, which means nothing in a melee game.
    """

    slot: int
    player_id: int | None
    name: str
    raw_name: bytes
    race: Race | None
    force: int
    computer: bool


@dataclass(frozen=True, slots=True)
class Header:
    frames: int
    seed: int
    title: str
    host: str
    game_type: str
    map_name: str
    map_tiles: tuple[int, int]
    participants: tuple[Participant, ...]

    @property
    def started_at(self) -> datetime | None:
        """The retail game seeds itself with the time. OpenBW and BWAPI may use any number."""
        moment = datetime.fromtimestamp(self.seed, UTC)
        believable = moment >= _FIRST_REPLAYS and (moment - datetime.now(UTC)).days < 2
        return moment if believable and self.host != OPENBW_HOST else None


def parse_header(data: bytes, long_names: bytes, *, utf8: bool) -> Header:
    frames, seed = struct.unpack_from("<I3xI", data, 0x01)
    width, height, game_type = struct.unpack_from("<HH4xH", data, 0x34)
    slots = (_participant(data, slot, long_names, utf8) for slot in range(SLOT_COUNT))
    return Header(
        frames=frames,
        seed=seed,
        title=decode_text(data[0x18:0x30], utf8=utf8),
        host=decode_text(data[0x48:0x61], utf8=utf8),
        game_type=GAME_TYPES.get(game_type, f"Type {game_type}"),
        map_name=decode_text(data[0x61:0x81]).strip(),
        map_tiles=(width, height),
        participants=tuple(participant for participant in slots if participant),
    )


def _participant(data: bytes, slot: int, long_names: bytes, utf8: bool) -> Participant | None:
    _, network_id, occupant, race, force, name = _SLOT.unpack_from(data, 0xA1 + slot * _SLOT.size)
    if occupant not in (_COMPUTER, _HUMAN):  # empty slots can have names too
        return None
    # The header's name can be cut short, or have ? in place of what is not Latin.
    name = until_nul(long_names[slot * LONG_NAME_BYTES :][:LONG_NAME_BYTES]) or name
    return Participant(
        slot=slot,
        player_id=network_id & 0xFF if occupant == _HUMAN else None,
        name=decode_text(name, utf8=utf8) or f"Player {slot + 1}",
        raw_name=until_nul(name),
        race=RACES.get(race),
        force=force,
        computer=occupant == _COMPUTER,
    )
