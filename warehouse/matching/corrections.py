"""Comparing the games of a file with those that it had before it was overwritten."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple

_FEWEST_TELLING_ROWS = 3  # fewer can be alike by chance


class Entry(NamedTuple):
    """One game as one version of a file has it. `content` is a hash of all that it says."""

    report_id: str
    position: int
    line: int
    content: int
    players: list[str]  # sorted
    winner: str | None
    played_at: datetime | None
    map_key: str | None
    frames: int | None
    key: str | None  # the format's own identity for it. A table has none
    details_length: int

    @property
    def moment(self) -> datetime | None:
        """Its time, if that is more than a day."""
        return self.played_at if self.played_at and self.played_at.time() != time.min else None


class Comparison(NamedTuple):
    """What became of the old entries. The first two lists pair each with its successor.

    The `missing` are no longer in the file, and the `abridged` have lost details in a rewrite.
    """

    unchanged: list[tuple[Entry, Entry]]
    corrected: list[tuple[Entry, Entry]]
    abridged: list[Entry]
    missing: list[Entry]
    has_lookalikes: bool  # a missing entry is much like the one now in its place


def compare_versions(old: Sequence[Entry], new: Sequence[Entry]) -> Comparison:
    """Both are in the order of their files."""
    pairs: dict[int, Entry] = {}  # by the old position
    _pair_by(lambda entry: (entry.position, entry.content), old, new, pairs)
    _pair_by(lambda entry: entry.content, old, new, pairs)
    _pair_by(lambda entry: entry.key and (entry.key, *entry.players), old, new, pairs)
    _pair_by(lambda entry: entry.moment and (entry.moment, *entry.players), old, new, pairs)
    is_mostly_same = 2 * len(pairs) >= len(old)
    if is_mostly_same:  # rows may have been sorted anew
        _pair_by(_all_but_the_winner, old, new, pairs)
    editing = _Editing(old, new, is_mostly_same or _is_redated(old, new))
    free, shift, has_lookalikes = _unpaired(new, pairs), 0, False
    for entry in old:
        if entry.position in pairs:
            shift = pairs[entry.position].position - entry.position
        elif other := free.get(entry.position + shift) or free.get(entry.position):
            if _differences(entry, other) > 1:
                continue
            if editing.explains(entry, other):
                pairs[entry.position] = free.pop(other.position)
            else:
                has_lookalikes = True
    result = Comparison([], [], [], [], has_lookalikes)
    for entry in old:
        if (other := pairs.get(entry.position)) is None:
            result.missing.append(entry)
        elif other.content == entry.content:
            result.unchanged.append((entry, other))
        elif _is_abridged(entry, other):
            result.abridged.append(entry)
        else:
            result.corrected.append((entry, other))
    return result


def is_continued(old: Sequence[Entry], new: Sequence[Entry]) -> bool:
    """Whether two files begin with the same games. Among varied ones, one may differ."""
    both = list(zip(old, new, strict=False))
    alike = [one.content for one, other in both if one.content == other.content]
    return bool(alike) and len(both) - len(alike) <= (len(set(alike)) > 1)


def is_much_alike(shorter: Sequence[Entry], longer: Sequence[Entry]) -> bool:
    """Whether two thirds of the rows are the same, with any new ones at the end or on top."""
    for skipped in (0, len(longer) - len(shorter)):
        both = zip(shorter, longer[skipped:], strict=False)
        alike = [one.content for one, other in both if one.content == other.content]
        if 3 * len(alike) >= 2 * len(shorter) and len(set(alike)) >= _FEWEST_TELLING_ROWS:
            return True
    return False


def _is_redated(old: Sequence[Entry], new: Sequence[Entry]) -> bool:
    """Whether a table has the same rows with the year or the time zone put right in all."""
    shifts: set[object] = set()
    for one, other in zip(old, new, strict=False):
        if one.key or not (one.played_at and other.played_at) or _differences(one, other) != 1:
            return False
        if f"{one.played_at:%m-%d %X}" == f"{other.played_at:%m-%d %X}":
            shifts.add(other.played_at.year - one.played_at.year)
        elif abs(other.played_at - one.played_at) < timedelta(days=1):
            shifts.add(other.played_at - one.played_at)
        else:
            return False
    is_shifted = len(shifts) == 1 and all(shifts)
    return is_shifted and len(new) >= len(old) >= _FEWEST_TELLING_ROWS


class _Editing:
    """Whether an entry that is much like the one in its place was edited, or is another game."""

    def __init__(self, old: Sequence[Entry], new: Sequence[Entry], is_mostly_same: bool) -> None:
        self._is_mostly_same, self._last = is_mostly_same, old[-1:]
        # A bot that starts again from an older file writes another last game.
        self._last_edited = min(len(old), len(new)) - 2 if is_continued(old, new) else -1
        old_names, new_names = ({n for entry in some for n in entry.players} for some in (old, new))
        self._names_in_both = old_names & new_names

    def explains(self, old: Entry, new: Entry) -> bool:
        agreements = sum(a is not None and a == b for a, b in _circumstances(old, new))
        names = set(old.players) ^ set(new.players)
        has_other_winner = not names and old.winner != new.winner
        if old.key is not None:  # programs write such files, and repeat games to the frame
            is_other_time = old.played_at != new.played_at
            is_edited = old.position <= self._last_edited or (has_other_winner and agreements > 1)
            return is_edited and not is_other_time
        is_renamed = bool(names) and names.isdisjoint(self._names_in_both)
        was_cut = is_renamed and old in self._last and max(names).startswith(min(names))
        return (
            self._is_mostly_same
            or _differences(old, new) == 0  # a column was added
            or (old.moment is not None and old.moment == new.moment)
            or (has_other_winner and agreements > 1)
            or (is_renamed and agreements > 0)
            or was_cut
        )


def _all_but_the_winner(entry: Entry) -> Hashable:
    facts = entry.played_at, entry.map_key, entry.frames
    return (*facts, *entry.players) if entry.key is None and any(facts) else None


def _unpaired(new: Sequence[Entry], pairs: dict[int, Entry]) -> dict[int, Entry]:
    taken = {entry.position for entry in pairs.values()}
    return {entry.position: entry for entry in new if entry.position not in taken}


def _pair_by(
    mark_of: Callable[[Entry], Hashable],
    old: Sequence[Entry],
    new: Sequence[Entry],
    pairs: dict[int, Entry],
) -> None:
    waiting: dict[Hashable, deque[Entry]] = defaultdict(deque)
    for entry in _unpaired(new, pairs).values():
        if (mark := mark_of(entry)) is not None:
            waiting[mark].append(entry)
    for entry in old:
        if entry.position not in pairs and (alike := waiting.get(mark_of(entry))):
            pairs[entry.position] = alike.popleft()


def _differences(old: Entry, new: Entry) -> int:
    """In how many things both state something else. A misspelt winner is one, not two."""
    gone = [name for name in old.players if name not in new.players]
    come = [name for name in new.players if name not in old.players]
    winner = dict(zip(gone, come, strict=False)).get(old.winner or "", old.winner)
    facts = [(winner, new.winner), *_circumstances(old, new)]
    return len(gone) + sum(None not in pair and pair[0] != pair[1] for pair in facts)


def _circumstances(old: Entry, new: Entry) -> list[tuple[object, object]]:
    return [(old.played_at, new.played_at), (old.map_key, new.map_key), (old.frames, new.frames)]


def _is_abridged(old: Entry, new: Entry) -> bool:
    is_same_game = old.key is not None and (old.key, old.winner) == (new.key, new.winner)
    return is_same_game and old.details_length > new.details_length
