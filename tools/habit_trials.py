"""Real players' habits, and trials of who is who in which the answer is known."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comsat.analytics import summarize
from comsat.analytics.arrays import Booleans, Floats, Integers, Singles
from comsat.analytics.habits.chances import terms_of
from comsat.analytics.habits.counting import LAST_FRAME, habits_by_slot
from comsat.analytics.habits.likeness import (
    MOST_GAMES,
    Metric,
    Profiles,
    likeness,
    profiles_of,
    race_numbers,
)
from comsat.analytics.habits.packing import HABIT_BYTES, Packed, seems_a_bot
from comsat.broodwar import parse_time
from comsat.parsers import read_replay
from comsat.warehouse.matching.copies import checkpoints, lobby_key
from tools.known_players import Seat, people_behind

FOLDS = 8
CUTS = (LAST_FRAME, parse_time("4:00"), parse_time("2:00"), parse_time("1:00"))
_MOST_WEIGHT = 6  # of one person, in games

Metrics = dict[tuple[int, int], Metric]  # by the two folds that each was fitted without


class Corpus(NamedTuple):
    """A row for each player of each game."""

    seats: list[Seat]
    people: list[str | None]
    races: Integers
    habits: dict[int, Packed]  # as if the game had ended at each of `CUTS`; zeros if too short
    folds: Integers
    weights: Floats


class Trials(NamedTuple):
    """A row for each question, and a column for each profile that may be known."""

    asked: Integers  # a seat of the player in question
    terms: Singles  # with a last axis of `TERMS`
    seats: Integers  # one of each column
    names: Integers  # of the columns
    games: Integers  # of the columns
    known: Booleans  # all that there is without the games in question
    right: Booleans  # those of the player's own name
    aliases: Booleans  # those with any game of the same name or person
    race_games: Integers  # how many games of that name and race are known


def read_corpus(folder: Path) -> Corpus:
    seats, rows, seen = [], [], set()
    for file in sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".rep"):
        replay = read_replay(file)
        if (game := (lobby_key(replay), checkpoints(replay)[:40])) in seen:
            continue
        seen.add(game)
        players = {p.slot: p for p in summarize(replay).players if not p.observer and p.race}
        cuts = [habits_by_slot(replay, players, cut) for cut in CUTS]
        for slot in cuts[0]:
            seats.append(Seat(file, players[slot].name, str(players[slot].race), replay.seed))
            rows.append([np.frombuffer(cut.get(slot, bytes(HABIT_BYTES)), "u1") for cut in cuts])
    people = people_behind(seats)
    games = Counter(people)
    return Corpus(
        seats,
        people,
        race_numbers([seat.race for seat in seats]),
        dict(zip(CUTS, np.array(rows).swapaxes(0, 1), strict=True)),
        _folds(seats, people),
        np.array([min(1, _MOST_WEIGHT / games[person]) for person in people]),
    )


def _folds(seats: list[Seat], people: list[str | None]) -> Integers:
    """Seats that share a name or a person are in one fold."""
    circles = {seat.name: seat.name for seat in seats}
    first_names: dict[str, str] = {}
    for seat, person in zip(seats, people, strict=True):
        if person:
            kept, joined = circles[first_names.setdefault(person, seat.name)], circles[seat.name]
            circles = {name: kept if of == joined else of for name, of in circles.items()}
    return np.array([zlib.crc32(circles[seat.name].encode()) % FOLDS for seat in seats], np.int32)


def held_out_metrics(corpus: Corpus, fit: Callable[[Corpus, Booleans], Metric]) -> Metrics:
    """Two players are compared by a metric that has seen neither."""
    return {
        pair: fit(corpus, ~np.isin(corpus.folds, pair)) for pair in combinations(range(FOLDS), 2)
    }


def seats_by_profile(corpus: Corpus, names: Sequence[str | None], cut: int) -> list[list[int]]:
    """The newest first."""
    groups = defaultdict(list)
    for at, name in enumerate(names):
        if name and corpus.habits[cut][at].any():
            groups[name, corpus.races[at]].append(at)
    return [sorted(group, key=lambda at: -corpus.seats[at].began) for group in groups.values()]


def held_out_terms(
    corpus: Corpus,
    metrics: Metrics,
    rows: Sequence[Sequence[int]],
    columns: Sequence[Sequence[int]],
    cuts: tuple[int, int] = (LAST_FRAME, LAST_FRAME),
) -> Singles:
    """For each pair of profiles, which are given as lists of seats."""

    def profiles(metric: Metric, groups: Sequence[Sequence[int]], cut: int) -> Profiles:
        places = np.array([[*group, *[-1] * MOST_GAMES][:MOST_GAMES] for group in groups])
        return profiles_of(metric, corpus.habits[cut], places, corpus.races[places[:, 0]])

    alike = np.zeros((len(rows), len(columns)), np.float32)
    folds = [corpus.folds[[group[0] for group in groups]] for groups in (rows, columns)]
    for pair, metric in metrics.items():
        ours, theirs = (np.flatnonzero(np.isin(fold, pair)) for fold in folds)
        alike[np.ix_(ours, theirs)] = likeness(
            profiles(metric, [rows[at] for at in ours.tolist()], cuts[0]),
            profiles(metric, [columns[at] for at in theirs.tolist()], cuts[1]),
        )
    sides = profiles(metric, rows, cuts[0]), profiles(metric, columns, cuts[1])
    return terms_of(alike, *sides)


def trials_of(
    corpus: Corpus,
    metrics: Metrics,
    names: Sequence[str | None],
    cuts: tuple[int, int] = (LAST_FRAME, LAST_FRAME),
    *,
    halves: bool = False,
) -> Trials:
    """Each game is asked about, or with `halves`, half of each player's games at once.

    `cuts` are where the asked games end, and where the known ones do.
    """
    groups = seats_by_profile(corpus, names, cuts[0])
    if halves:
        questions = [group[: len(group) // 2] for group in groups if len(group) > 2]
    else:
        questions = [[at] for group in groups for at in group]
    profiles = seats_by_profile(corpus, names, cuts[1])
    files = np.unique([str(seat.file) for seat in corpus.seats], return_inverse=True)[1].tolist()
    columns: dict[tuple[int, ...], int] = {}
    chosen, is_bot = [], seems_a_bot(corpus.habits[cuts[1]]).tolist()

    def apart(group: tuple[int, ...]) -> list[tuple[int, ...]]:
        return [(at,) for at in group[:MOST_GAMES]] if is_bot[group[0]] else [group]

    for question in questions:
        left_out = {files[at] for at in question}
        rests = (tuple(at for at in group if files[at] not in left_out) for group in profiles)
        parts = (part for rest in rests if rest for part in apart(rest))
        chosen.append([columns.setdefault(part, len(columns)) for part in parts])
    known = np.zeros((len(questions), len(columns)), bool)
    for row, some in zip(known, chosen, strict=True):
        row[some] = True

    asked = np.array([question[0] for question in questions])
    firsts = np.array([column[0] for column in columns])
    numbers = np.unique([name or "" for name in names], return_inverse=True)[1].astype(np.int32)
    right = known & (numbers[asked, None] == numbers[firsts])
    names_of = defaultdict(set)
    for person, number in zip(corpus.people, numbers, strict=True):
        names_of[person].add(number)
    names_of[None] = set()
    aliases = np.array([np.isin(numbers[firsts], [*names_of[corpus.people[at]]]) for at in asked])
    of_race = right & (corpus.races[asked, None] == corpus.races[firsts])
    games = np.array([min(len(column), MOST_GAMES) for column in columns])
    return Trials(
        asked,
        held_out_terms(corpus, metrics, questions, list(columns), cuts),
        firsts,
        numbers[firsts],
        games,
        known,
        right,
        aliases | right,
        of_race @ games,
    )


def warehouses_of(corpus: Corpus, trials: Trials, size: int | None) -> tuple[Booleans, Booleans]:
    """For each question, the columns of `size` names with the player's own, and without it."""
    strangers = trials.known & ~trials.aliases
    if size is None:
        return trials.known, strangers
    # A small warehouse holds people of one time and kind, so those of the same folder come first.
    folders = np.unique([str(seat.file.parent) for seat in corpus.seats], return_inverse=True)[1]
    folder_of = np.zeros(trials.names.max() + 1, int)
    folder_of[trials.names] = folders[trials.seats]
    random, places = np.random.default_rng(size), np.zeros(strangers.shape, int)
    for place, row, asked in zip(places, strangers, trials.asked, strict=True):
        order = random.permutation(np.unique(trials.names[row]))
        order = order[np.argsort(folder_of[order] != folders[asked], kind="stable")]
        ranks = np.zeros(len(folder_of), int)
        ranks[order] = np.arange(len(order))
        place[:] = ranks[trials.names]
    return trials.right | (strangers & (places < size - 1)), strangers & (places < size)
