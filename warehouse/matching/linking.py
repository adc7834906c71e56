"""Which of the reports about two players are one game.

Each channel (a format and its writer, or the replays) tells of a game once. So reports are first
grouped into games within each channel, and games of different channels are then joined where each
fits only the other. Nothing here depends on the order in which reports came.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from comsat.warehouse.matching.repeats import number_repeats

REPLAY = "replay"

_DAY_SECONDS = 26 * 3600  # some sources name no time zone
_SAME_SITTING_SECONDS = 1800
_CLOSE_FRAMES = 300  # a winner lingers, and some sources round to seconds


class Report(NamedTuple):
    report_id: str
    channel: str
    identity: str
    source_id: str
    position: int
    rolling: bool
    link: str | None
    map_key: str | None
    frames: int | None
    seconds: int | None  # since 1970
    folder: str


@dataclass(slots=True, eq=False)
class Game:
    """`reports` are best first, and each fact is from the best that has it."""

    reports: list[Report]
    ambiguous: bool = False
    links: set[str] = field(default_factory=set)
    map_key: str | None = None
    frames: int | None = None
    seconds: int | None = None

    @property
    def may_be_cut(self) -> bool:
        """A replay stops when its saver crashes, and so does one machine's report."""
        return all(r.channel == REPLAY or r.channel.endswith(" in part") for r in self.reports)

    def gather_facts(self) -> "Game":
        for report in self.reports:
            self.links |= {report.link} if report.link else set()
            self.map_key = self.map_key or report.map_key
            self.frames = self.frames or report.frames
            self.seconds = self.seconds or report.seconds
        return self


def link_reports(reports: list[Report]) -> list[Game]:
    """The games of one pair of players. `reports` come best evidence first."""
    channels: dict[str, list[Report]] = defaultdict(list)
    for report in reports:
        channels[report.channel].append(report)
    first, *others = map(_games_within_channel, channels.values())
    games = [game.gather_facts() for game in first] if others else first
    for new_games in others:
        games += _join(games, [new_game.gather_facts() for new_game in new_games])
    return games


def _games_within_channel(reports: list[Report]) -> list[Game]:
    if reports[0].channel == REPLAY:
        repeats = dict.fromkeys((report.report_id for report in reports), 0)
    else:
        repeats = number_repeats(reports, rolling=reports[0].rolling)
    new_games: dict[tuple[str, int], list[Report]] = defaultdict(list)
    for report in reports:
        new_games[report.identity, repeats[report.report_id]].append(report)
    return [Game(same) for same in new_games.values()]


def _near(one: int | None, other: int | None, most: int) -> bool:
    return one is not None and other is not None and abs(one - other) <= most


def _could_be(one: Game, other: Game) -> bool:
    """Whether nothing that both state tells them apart."""
    if one.links & other.links and any(link.startswith("name") for link in one.links & other.links):
        return True
    kinds = [{link.split()[0] for link in game.links} for game in (one, other)]
    if kinds[0] & kinds[1] and not one.links & other.links:
        return False
    return (
        (not one.map_key or not other.map_key or one.map_key == other.map_key)
        and (
            (bool(one.links & other.links) and (one.may_be_cut or other.may_be_cut))
            or not (one.frames and other.frames)
            or _near(one.frames, other.frames, _CLOSE_FRAMES)
        )
        and (not (one.seconds and other.seconds) or _near(one.seconds, other.seconds, _DAY_SECONDS))
    )


def _in_one_folder(one: Game, other: Game) -> bool:
    folders = sorted((one.reports[0].folder, other.reports[0].folder))
    return folders[1].startswith(folders[0])


# From the surest clue to the weakest. What one leaves open, a later one may settle.
_CLUES: tuple[Callable[[Game, Game], bool], ...] = (
    lambda a, b: bool(a.links & b.links),
    lambda a, b: bool(a.links & b.links) and _near(a.frames, b.frames, _CLOSE_FRAMES),
    lambda a, b: bool(a.links & b.links) and _in_one_folder(a, b),
    lambda a, b: _near(a.seconds, b.seconds, _SAME_SITTING_SECONDS),
    lambda a, b: _near(a.frames, b.frames, _CLOSE_FRAMES),
    lambda a, b: _near(a.frames, b.frames, 3),
    lambda a, b: bool(a.map_key and b.map_key) and _near(a.seconds, b.seconds, _DAY_SECONDS),
)


def _join(games: list[Game], new_games: list[Game]) -> list[Game]:
    """Add each new game to the one game that it fits, and return the rest."""
    pairs = list(_candidates(games, new_games))
    joined: set[Game] = set()
    for clue in _CLUES:
        fitting = [pair for pair in pairs if clue(*pair)]
        rivals = Counter(game for pair in fitting for game in pair)
        for game, new_game in fitting:
            if rivals[game] == rivals[new_game] == 1:
                game.reports += new_game.reports
                game.gather_facts()
                joined |= {game, new_game}
        pairs = [pair for pair in pairs if joined.isdisjoint(pair)]
    for game, new_game in pairs:
        game.ambiguous = new_game.ambiguous = True
    return [new_game for new_game in new_games if new_game not in joined]


def _candidates(games: list[Game], new_games: list[Game]) -> Iterable[tuple[Game, Game]]:
    """The pairs that could be one game, found without trying them all."""
    by_link = defaultdict(list)
    for game in games:
        for link in game.links:
            by_link[link].append(game)
    timed = sorted((game for game in games if game.frames), key=lambda game: game.frames or 0)
    lengths = [game.frames or 0 for game in timed]
    untimed = [game for game in games if not game.frames]
    for new_game in new_games:
        others = games
        if new_game.frames:
            low = bisect_left(lengths, new_game.frames - _CLOSE_FRAMES)
            high = bisect_right(lengths, new_game.frames + _CLOSE_FRAMES)
            others = [
                *(game for link in sorted(new_game.links) for game in by_link[link]),
                *timed[low:high],
                *untimed,
            ]
        elif not (new_game.seconds or new_game.links):  # nothing settles it, so one rival will do
            others = next(([game] for game in games if _could_be(game, new_game)), [])
        yield from ((game, new_game) for game in dict.fromkeys(others) if _could_be(game, new_game))
