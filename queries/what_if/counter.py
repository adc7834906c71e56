"""A build that is evolved against one opponent's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any, Unpack

import polars as pl

from comsat.analytics.books.exporting import Colonies, Target, bot_for
from comsat.analytics.books.playing import play_build
from comsat.analytics.combat.units import left_out
from comsat.analytics.counter import wording
from comsat.analytics.counter.attacks import LAST_FRAME
from comsat.analytics.counter.countering import (
    EVALUATIONS,
    MOST_EVALUATIONS,
    Countered,
    Rated,
    evolve_counter,
)
from comsat.broodwar import Race, format_time
from comsat.broodwar.reprs import short_repr
from comsat.broodwar.serialising import percent, plural
from comsat.parsers import Build
from comsat.parsers.builds.bots import Bot
from comsat.queries.books.entries import Book, plain_words
from comsat.queries.books.ranking import book
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, parameters
from comsat.queries.names import find_player
from comsat.queries.scouting.scout_evidence import read_race
from comsat.queries.session import read_session
from comsat.queries.what_if.counter_file import file_text
from comsat.queries.what_if.counter_games import ENOUGH_GAMES, TheirGames, their_games
from comsat.warehouse.storage.database import PathLike

FEWEST_GAMES_TO_TEST = 5

_LATER_SHARE = 0.25
_BOOK_BUILDS = 8  # of each matchup
_GUN_RUSHES = ("Cannons", "Bunker", "Sunkens")
_TEXT, _NUMBER, _SHARE = pl.String(), pl.Int64(), pl.Float64()
_ATTACKS = pl.Schema(
    {"their_build": _TEXT, "share": _SHARE, "game_id": _TEXT, "frame": _NUMBER}
    | {"recorded": pl.Boolean(), "attackers": _TEXT, "defenders": _TEXT, "chance": _SHARE}
    | {"lost": _TEXT, "finding": _TEXT, "basis": _TEXT}
)
_STEPS = pl.Schema(
    {"name": _TEXT, "level": _NUMBER, "supply": _NUMBER, "frame": _NUMBER}
    | {"complete_frame": _NUMBER}
)
_SCORES = pl.Schema(
    {"against": _TEXT, "games": _NUMBER, "kind": _TEXT, "build": _TEXT, "score": _NUMBER}
    | {"held": _SHARE, "basis": _TEXT}
)


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class CounterBuild:
    """All of it is simulated. docs/counter.md describes the columns.

    `text` is the file for the `bot`, or a timed build. `attacks` has each attack of each build of
    theirs, `steps` the build as it plays, and `scores` sets it beside the best book build. `notes`
    say what it rests on and leaves out.
    """

    opponent: str
    race: Race
    bot: Bot | None
    build: Build
    text: str
    attacks: pl.DataFrame
    steps: pl.DataFrame
    scores: pl.DataFrame
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        tables = {name: getattr(self, name).to_dicts() for name in ("attacks", "steps", "scores")}
        about = {"opponent": self.opponent, "race": self.race, "bot": self.bot and self.bot.name}
        return about | {"basis": "simulated", "notes": self.notes} | tables | {"file": self.text}


def counter(
    db: PathLike,
    opponent: str,
    race: str,
    *,
    player: str | None = None,
    bot: str | Bot | None = None,
    target: Target = "kasobot",
    colonies: Colonies = "sunken",
    evaluations: int = EVALUATIONS,
    seed: int = 0,
    on_progress: Callable[[int, int], None] | None = None,
    **filters: Unpack[Filters],
) -> CounterBuild:
    """Evolve a build of my `race` against the opponent's, trying so many `evaluations`.

    `player` and the filters narrow their games. `bot`, `target` and `colonies` are as for `book`.
    The same games, options and `seed` give the same build.
    """
    mine, chosen = read_race(race), bot_for(target, colonies, bot)
    if chosen:
        chosen.require(mine)
    if not (0 < evaluations <= MOST_EVALUATIONS and 0 <= seed < 2**30):
        raise QueryError(
            f"The evaluations are from 1 to {MOST_EVALUATIONS:,}, and a seed is from 0 to 2^30."
        )
    if parameters(filters)["race"] not in (None, mine[0]):
        raise QueryError(f"A matchup has your race first, and that is {mine}.")
    with read_session(db) as connection:
        opponent = find_player(connection, opponent)
        theirs = their_games(connection, opponent, mine, player, filters)
        books = [
            entry.build
            for initial in sorted({game.race[0] for game in theirs.games})
            for entry in _book(db, mine, f"{mine[0]}v{initial}")
        ] or [entry.build for entry in _book(db, mine, None)]
    games = len(theirs.games)
    later_games = ceil(_LATER_SHARE * games) * (games >= FEWEST_GAMES_TO_TEST)
    found = evolve_counter(
        mine,
        theirs.games,
        books,
        name="_".join(["Counter", *plain_words(opponent)]),
        bot=chosen,
        other_matchups=theirs.other_matchups,
        later_games=later_games,
        evaluations=evaluations,
        seed=seed,
        on_progress=on_progress,
    )
    best = found.seen.counter
    steps = [
        (one.item.name, one.item.level, one.supply, one.frame, one.complete_frame)
        for one in play_build(best.build, bot=chosen).started
    ]
    return CounterBuild(
        *(opponent, mine, chosen, best.build, file_text(best.build, chosen, opponent)),
        pl.DataFrame([*_attack_rows(best)], _ATTACKS, orient="row"),
        pl.DataFrame(steps, _STEPS, orient="row"),
        pl.DataFrame([*_score_rows(found, games, later_games)], _SCORES, orient="row"),
        [*_notes(opponent, mine, theirs, len(books), later_games, found)],
    )


def _book(db: PathLike, race: Race, matchup: str | None) -> Book:
    return book(db, race=race, matchup=matchup, count=_BOOK_BUILDS, until_frame=LAST_FRAME)


def _attack_rows(rated: Rated) -> Iterator[tuple[object, ...]]:
    for theirs, result in zip(rated.their_builds, rated.results, strict=True):
        for fought in result.fights:
            attack, defence = fought.attack, fought.defence
            yield (
                *(theirs.game.name, theirs.share, theirs.game.game_id, attack.frame),
                *(attack.is_recorded, wording.listed(wording.counts_of(fought.attackers))),
                *(wording.listed(wording.defenders_of(fought)) or None, defence.holds),
                *(wording.listed(defence.lost) or None, wording.sentence(fought), "simulated"),
            )


def _score_rows(found: Countered, games: int, later_games: int) -> Iterator[tuple[object, ...]]:
    contests = ("all games", games, found.seen), ("later games, unseen", later_games, found.unseen)
    for against, count, contest in contests:
        for kind, one in zip(("counter", "book"), contest or (), strict=False):
            if one:
                yield against, count, kind, one.build.name, round(one.score), one.holds, "simulated"


def _notes(
    opponent: str, race: Race, theirs: TheirGames, books: int, later_games: int, found: Countered
) -> Iterator[str]:
    others, best = len(theirs.other_matchups), found.seen.counter
    words = f"It rests on {opponent}'s {plural(len(theirs.games) - others, 'build')} against {race}"
    if others == len(theirs.games):
        words = f"{opponent} has no build against {race}, so it rests on {others:,} against others"
    elif others:
        words += (
            f" and, as that is under {ENOUGH_GAMES}, on {others:,} against other races, which count"
            " for less"
        )
    standing = len(best.their_builds)
    yield f"{words}. Recent games count more" + (
        f", and {standing} stand for them all." if standing < len(theirs.games) else "."
    )
    if quiet := sum(build.share for build in best.their_builds if not build.attacks):
        yield f"In {percent(quiet)} of those, they have nothing to attack with in time."
    start = plural(books, "book build") if books else f"bare lists, as no {race} build is known"
    yield f"It began from {start}, and goes on to {format_time(found.end_frame)}."
    if later_games:
        yield (
            f"Their latest {plural(later_games, 'game')} were kept from it until it had been scored"
            " on them. Then it evolved further, on all."
        )
    else:
        yield f"A test on games that it has not seen needs {FEWEST_GAMES_TO_TEST} of theirs."
    if found.seen.book and found.seen.book.score > best.score:
        yield "The book build scores higher. More evaluations or another seed may do better."
    events = [event for build in best.their_builds for event in build.game.events]
    lacking = left_out(*(one.attackers for result in best.results for one in result.fights))
    lacking += ["their rushes with buildings"] * any(e.detail in _GUN_RUSHES for e in events)
    yield f"Left out: {'; '.join([*lacking, 'walls, ramps, micro and their reactions'])}."
