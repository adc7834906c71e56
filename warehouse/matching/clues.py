"""The signs that two channels tell of one game, and finding the games that show them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from comsat.warehouse.matching.reports import Game

_DAY_SECONDS = 26 * 3600  # some sources name no time zone
_SAME_SITTING_SECONDS = 1800
_CLOSE_FRAMES = 300  # a winner lingers, and some sources round to seconds


class Clue(NamedTuple):
    """What two games have in common. `seconds` and `frames` are the most that they may differ."""

    link: bool = False
    folder: bool = False
    map: bool = False
    seconds: int | None = None
    frames: int | None = None

    def holds(self, one: Game, other: Game) -> bool:
        return (
            (not self.link or bool(one.links & other.links))
            and (not self.folder or _in_one_folder(one, other))
            and (not self.map or bool(one.map_key and other.map_key))
            and (not self.seconds or _near(one.seconds, other.seconds, self.seconds))
            and (not self.frames or _near(one.frames, other.frames, self.frames))
            and _could_be(one, other)
        )


# From the surest to the weakest. What one leaves open, a later one may settle.
CLUES = (
    Clue(link=True),
    Clue(link=True, frames=_CLOSE_FRAMES),
    Clue(link=True, folder=True),
    Clue(seconds=_SAME_SITTING_SECONDS),
    Clue(frames=_CLOSE_FRAMES),
    Clue(frames=3),
    Clue(map=True, seconds=_DAY_SECONDS),
)
NO_CLUE = Clue()  # only that nothing tells them apart


def _near(one: int | None, other: int | None, most: int) -> bool:
    return one is not None and other is not None and abs(one - other) <= most


def _in_one_folder(one: Game, other: Game) -> bool:
    folders = sorted((one.reports[0].folder, other.reports[0].folder))
    return folders[1].startswith(folders[0])


def _link_kinds(game: Game) -> frozenset[str]:
    return frozenset(link.split()[0] for link in game.links)


def _could_be(one: Game, other: Game) -> bool:
    """Whether nothing that both state tells them apart."""
    shared_links = one.links & other.links
    if any(link.startswith("name") for link in shared_links):
        return True
    if not shared_links and _link_kinds(one) & _link_kinds(other):
        return False
    return (
        (not one.map_key or not other.map_key or one.map_key == other.map_key)
        and (
            (bool(shared_links) and (one.may_be_cut or other.may_be_cut))
            or not (one.frames and other.frames)
            or _near(one.frames, other.frames, _CLOSE_FRAMES)
        )
        and (not (one.seconds and other.seconds) or _near(one.seconds, other.seconds, _DAY_SECONDS))
    )


class _Stated(NamedTuple):
    """Which facts are known of a game."""

    map: bool
    seconds: bool
    frames: bool

    @classmethod
    def of(cls, game: Game) -> "_Stated":
        return cls(bool(game.map_key), bool(game.seconds), bool(game.frames))


_Bucket = tuple[str | None, int | None, int | None]  # a map, a span of time and a span of lengths


class GameIndex:
    """Games in buckets by the facts that they state, so that no search has to try them all."""

    def __init__(self, games: Sequence[Game], clue: Clue) -> None:
        self._clue = clue
        self._by_link: dict[str, list[Game]] = defaultdict(list)
        self._groups: dict[tuple[_Stated, frozenset[str]], list[Game]] = defaultdict(list)
        self._buckets: dict[object, dict[_Bucket, list[Game]]] = {}
        for game in games:
            for link in game.links:
                self._by_link[link].append(game)
            if not clue.link:
                self._groups[_Stated.of(game), _link_kinds(game)].append(game)

    def fitting(self, game: Game, most: int) -> list[Game]:
        """Up to so many of the games for which the clue holds."""
        linked = (other for link in sorted(game.links) for other in self._by_link.get(link, ()))
        found: list[Game] = []
        for other in chain(linked, self._nearby(game)):
            if other not in found and self._clue.holds(game, other):
                found.append(other)
                if len(found) == most:
                    break
        return found

    def _nearby(self, game: Game) -> Iterator[Game]:
        needed = self._clue.map, self._clue.seconds, self._clue.frames
        for (stated, kinds), group in self._groups.items():
            shared = _Stated(*map(min, stated, _Stated.of(game)))
            is_lacking = any(need and not has for need, has in zip(needed, shared, strict=True))
            if is_lacking or kinds & _link_kinds(game):  # then only the same link will do
                continue
            if (buckets := self._buckets.get((stated, kinds, shared))) is None:
                buckets = self._buckets[stated, kinds, shared] = defaultdict(list)
                for other in group:
                    buckets[self._bucket(other, shared)].append(other)
            map_key, time, length = self._bucket(game, shared)
            for bucket in product([map_key], _with_neighbours(time), _with_neighbours(length)):
                yield from buckets.get(bucket, ())

    def _bucket(self, game: Game, shared: _Stated) -> _Bucket:
        seconds, frames = self._clue.seconds or _DAY_SECONDS, self._clue.frames or _CLOSE_FRAMES
        return (
            game.map_key if shared.map else None,
            game.seconds // seconds if game.seconds and shared.seconds else None,
            game.frames // frames if game.frames and shared.frames else None,
        )


def _with_neighbours(span: int | None) -> list[int | None]:
    return [None] if span is None else [span, span - 1, span + 1]
