"""The made-up ladder's results, and one bot's own records, of the same games as its replays."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from comsat.broodwar import FRAME_MS
from comsat.parsers.records.fields import from_unix
from tools.samples.ladder import Bot, Opening
from tools.samples.maps import SampleMap

_RECORD_KEEPER = "Lingstorm"
_PLANS = {
    "BBS": "FastRush",
    "2Gate": "HeavyRush",
    "SiegeExpand": "Factory",
    "ForgeExpand": "SafeExpand",
    "RaxExpand": "NakedExpand",
    "3HatchMuta": "NakedExpand",
}


class Outcome(NamedTuple):
    number: int
    round: int
    bots: Sequence[Bot]
    openings: Sequence[Opening]
    winner: int
    map: SampleMap
    frames: int
    start_seconds: int

    @property
    def end_seconds(self) -> int:
        return self.start_seconds + self.frames * FRAME_MS // 1000


def record_files(outcomes: Sequence[Outcome]) -> dict[str, bytes]:
    files = defaultdict(list)
    for outcome in outcomes:
        files["results/detailed_results.txt"].append(_result_line(outcome))
        names = [bot.name for bot in outcome.bots]
        if _RECORD_KEEPER in names:
            side = names.index(_RECORD_KEEPER)
            files[f"{_RECORD_KEEPER}/write/history_{names[1 - side]}.txt"].append(
                _history_line(outcome, side)
            )
    return {path: "".join(f"{line}\n" for line in lines).encode() for path, lines in files.items()}


def _result_line(game: Outcome) -> str:
    """As the Tournament Manager wrote them until 2018."""
    winner, loser = game.bots[game.winner].name, game.bots[1 - game.winner].name
    times = (
        f"{from_unix(seconds):%Y%m%d_%H%M%S}" for seconds in (game.start_seconds, game.end_seconds)
    )
    return (
        f"{game.number:7}{game.round:6}{winner:>16}{loser:>16}{'-':>8}{'-':>8}{game.map.file:>26}"
        f"{game.frames:9}{2 * game.frames:9}{game.frames:9}{'    0' * 6}"
        f"  /host  /guest  {'  '.join(times)}"
    )


def _history_line(game: Outcome, side: int) -> str:
    """In Microwave's format, which names its writer."""
    us, them = game.bots[side], game.bots[1 - side]
    cells = (
        *(
            "v2.7",
            game.end_seconds,
            2,
            game.map.file.replace("_", ""),
            us.name,
            us.race,
            them.name,
            them.race,
        ),
        *(
            0,
            int(game.winner == side),
            game.openings[side].name,
            "Unknown",
            _PLANS.get(game.openings[1 - side].name, "Unknown"),
        ),
    )
    return ";".join(map(str, cells))
